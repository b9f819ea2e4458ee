// Loads and stores, by the shape of their address:
//
//   the same in each run        a scalar access for each run; a store takes the last active lane's value
//   a small stride              a masked vector access for each run, and a shuffle unless it is contiguous
//   whole lines of a stream     a store that goes round the cache
//   a row for each lane         see walks.h
//   constant offsets            see windows.h
//   anything else               a gather or scatter, or a loop over lanes if the machine has none
//
// A shape that is only likely is tested, with the last of these in reserve.
#include "compiler/cpu/analysis/slopes.h"
#include "compiler/cpu/vectorize/addresses.h"
#include "compiler/cpu/vectorize/streams.h"
#include "compiler/cpu/vectorize/walks.h"
#include "compiler/cpu/vectorize/windows.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

class Access {
 public:
  Access(Gang& gang, Instruction& access)
      : gang_(gang),
        b_(gang.builder),
        access_(access),
        pointer_(getLoadStorePointerOperand(&access)),
        stored_(isa<StoreInst>(access) ? access.getOperand(0) : nullptr),
        type_(getLoadStoreType(&access)),
        size_(static_cast<std::int64_t>(access.getDataLayout().getTypeStoreSize(type_))),
        alignment_(getLoadStoreAlignment(&access)),
        addresses_(gang, access),
        shape_(addresses_.shape()) {}

  Parts emit() {
    if (gang_.shapes.is_uniform(pointer_)) {
      if (!stored_) return {emit_once(gang_, access_)};
      emit_copy(gang_, access_,
                {gang_.values.in_lane(stored_, b_.last_lane(b_.mask())), gang_.values.scalar(pointer_)});
      return {};
    }
    const bool is_scalar = type_->isIntOrPtrTy() || type_->isFloatingPointTy();
    if (is_scalar && repeats() && !addresses_.is_guess()) {
      const Parts results = by_runs(addresses_.runs().firsts);
      return stored_ || !gang_.shapes.of(&access_).is_varying(b_.width()) ? results : Parts{spread_runs(results)};
    }
    const bool fills_elements =
        is_scalar && isPowerOf2_64(size_) && size_ <= 8 && GangBuilder::stored_type(type_) == type_;
    if (access_.isAtomic() || !fills_elements) {
      gang_.kernel.remark(Remark::Kind::lane_by_lane, access_,
                          std::string(access_.isAtomic() ? "an atomic " : "an odd-sized ") + access_.getOpcodeName());
      return emit_lane_by_lane(gang_, access_);
    }

    // Masked accesses cannot be volatile, but nothing moves across these.
    const auto pin = [&] {
      if (access_.isVolatile()) b_.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    };
    pin();
    Value* result = as_vector();
    pin();
    return stored_ ? Parts{} : Parts{result};
  }

 private:
  [[nodiscard]] bool repeats() const {
    return shape_.run > 1 && shape_.stride == 0 && !access_.isAtomic() && !access_.isVolatile();
  }

  /// Whether it steps through an argument's array. Zen 5 does not prefetch for masked loads, which then take twice as
  /// long.
  [[nodiscard]] bool reads_stream() const {
    const auto* argument = dyn_cast<LoadInst>(getUnderlyingObject(pointer_, /*MaxLookup=*/0));
    const Loop* loop = gang_.shapes.schedule().loops().getLoopFor(access_.getParent());
    return argument && is_launch_constant(*argument) && (!loop || Slopes(*loop).of(pointer_));
  }

  /// That the shape holds.
  [[nodiscard]] Odds odds() const { return addresses_.is_guess() ? Odds::fair : Odds::overwhelming; }

  Parts by_runs(const Parts& firsts) {
    Parts results;
    // A run that is wholly idle may hold any address.
    Value* harmless = b_.new_variable(type_);
    cast<AllocaInst>(harmless)->setAlignment(alignment_);
    harmless = b_.CreateAddrSpaceCast(harmless, pointer_->getType());
    for (const auto& [index, first] : enumerate(firsts)) {
      const auto part_of = [&](Value* vector) { return b_.slice(vector, index * shape_.run, shape_.run); };
      Value* mask = part_of(b_.mask());
      Value* address = b_.CreateSelect(b_.any(mask), first, harmless);
      if (stored_)
        b_.CreateAlignedStore(b_.CreateExtractElement(part_of(gang_.values.vector(stored_)), b_.last_lane(mask)),
                              address, alignment_);
      else
        results.push_back(b_.CreateAlignedLoad(type_, address, alignment_));
    }
    return results;
  }

  Value* spread_runs(Parts scalars) {
    for (Value*& each : scalars) each = b_.CreateVectorSplat(shape_.run, each);
    return b_.concatenate(scalars);
  }

  Value* as_vector() {
    if (gang_.walks.contains(&access_)) return emit_walk(gang_, cast<LoadInst>(access_), [&] { return scattered(); });
    if (auto window = Window::find(gang_, {{&access_}, &access_, static_cast<unsigned>(size_)})) {
      const auto as = [&](Type* type, Value* values) {
        return values ? b_.CreateBitOrPointerCast(values, b_.widen(type)) : nullptr;
      };
      return as(type_, window->emit([&] { return as(b_.getIntNTy(8 * size_), scattered()); }));
    }
    const bool is_likely_broadcast = repeats() && !stored_;
    if (!is_likely_broadcast && !is_strided(gang_, shape_, size_)) {
      remark_on_scattered(gang_, access_);
      return scattered();
    }
    const Addresses::Runs runs = addresses_.runs();
    const Parts& starts = runs.firsts;
    if (is_likely_broadcast)
      return b_.choose(runs.hold, [&] { return spread_runs(by_runs(starts)); }, [&] { return scattered(); }, odds());
    const Target& target = gang_.kernel.target;
    Value* is_whole = b_.CreateLogicalAnd(runs.hold, b_.all(b_.mask()));
    const auto plain = [&] { return strided(starts, Constant::getAllOnesValue(b_.mask()->getType())); };
    const auto masked = [&] {
      if (!target.has_masked_access(size_)) return scattered();
      return b_.choose(runs.hold, [&] { return strided(starts, b_.mask()); }, [&] { return broken(); }, odds());
    };
    const auto cached = [&] {
      const bool is_contiguous = shape_.stride == size_;
      const bool mask_is_free = (target.has_mask_registers() && (stored_ || (is_contiguous && !reads_stream()))) ||
                                (isa<Constant>(b_.mask()) && target.has_masked_access(size_));
      return mask_is_free ? masked() : b_.choose(is_whole, plain, masked, Odds::fair);
    };
    const bool fills_lines = shape_.stride == size_ && shape_.run * size_ % kLineBytes == 0;
    if (!fills_lines || !access_.hasMetadata(kStreams)) return cached();
    return b_.choose(
        b_.CreateLogicalAnd(is_whole, should_stream(gang_, starts)), [&] { return streamed(starts); }, cached,
        Odds::even);
  }

  Value* streamed(const Parts& starts) {
    for (const auto& [index, start] : enumerate(starts))
      store_round_cache(b_, b_.slice(gang_.values.vector(stored_), index * shape_.run, shape_.run), start);
    return nullptr;
  }

  /// Loads `count` elements as two vectors that overlap, so as to read no further. Returns those at `places`.
  Value* load_span(Value* start, int count, SmallVector<int> places) {
    const auto half = static_cast<int>(PowerOf2Ceil(count) / 2);
    const auto load = [&](int from) {
      return b_.CreateAlignedLoad(FixedVectorType::get(type_, half), b_.CreatePtrAdd(start, b_.getInt64(from * size_)),
                                  commonAlignment(alignment_, size_));
    };
    for (int& place : places) place += place < half ? 0 : (2 * half) - count;
    Value* first = b_.conceal(load(0));
    return b_.CreateShuffleVector(first, b_.conceal(load(count - half)), places);
  }

  Value* strided(const Parts& firsts, Value* mask) {
    const auto run = static_cast<int>(shape_.run);
    const auto step = static_cast<int>(shape_.stride / size_);
    const int lowest = std::min(0, step * (run - 1));
    // Between the lanes of a run and the elements of the memory that it covers. `run` is a lane that is never active.
    SmallVector<int> element_of, lane_of(PowerOf2Ceil(std::abs(step) * run), run);
    for (const int lane : seq(run)) lane_of[element_of.emplace_back((lane * step) - lowest)] = lane;
    const auto spread = [&](Value* lanes) {
      return step == 1 ? lanes : b_.CreateShuffleVector(lanes, Constant::getNullValue(lanes->getType()), lane_of);
    };

    Parts results;
    for (const auto& [index, first] : enumerate(firsts)) {
      const auto part_of = [&](Value* vector) { return spread(b_.slice(vector, index * run, run)); };
      Value* start = b_.CreatePtrAdd(first, b_.getInt64(lowest * size_));
      // The first lane may be idle, so more than an element's alignment is not known.
      const Align alignment = commonAlignment(alignment_, size_);
      if (stored_) {
        Value* values = b_.slice(gang_.values.vector(stored_), index * run, run);
        if (step != 1 && size_ < 4) values = b_.conceal(values);
        b_.CreateMaskedStore(spread(values), start, alignment, part_of(mask));
        continue;
      }
      if (std::abs(step) > 1 && PatternMatch::match(mask, PatternMatch::m_AllOnes())) {
        results.push_back(load_span(start, (std::abs(step) * (run - 1)) + 1, element_of));
        continue;
      }
      Value* elements =
          b_.CreateMaskedLoad(FixedVectorType::get(type_, lane_of.size()), start, alignment, part_of(mask));
      // LLVM 22 folds a masked load into a later user with the same mask: into a select even past a store, and into a
      // shuffle, which then reads the idle lanes' places too.
      if (!PatternMatch::match(mask, PatternMatch::m_AllOnes())) elements = b_.conceal(elements);
      results.push_back(b_.CreateShuffleVector(elements, element_of));
    }
    return stored_ ? nullptr : b_.concatenate(results);
  }

  /// A wrong guess is often wrong in only a few places, as where a flat index passes from one row to the next.
  Value* broken() {
    if (shape_.stride != size_ || !addresses_.is_guess()) return scattered();
    const std::optional<Addresses::Pieces> pieces = addresses_.pieces(size_);
    if (!pieces) return scattered();
    Value* count = b_.CreateUnaryIntrinsic(Intrinsic::ctpop, pieces->firsts);
    return b_.choose(
        b_.CreateAnd(pieces->hold, b_.CreateICmpULE(count, b_.getInt64(b_.width() / kShortestRun))),
        [&] { return piece_by_piece(*pieces); }, [&] { return scattered(); }, Odds::even);
  }

  Value* piece_by_piece(const Addresses::Pieces& pieces) {
    AllocaInst* result = b_.new_variable(b_.widen(type_));
    b_.CreateStore(Constant::getNullValue(b_.widen(type_)), result);
    Value* active = b_.to_bits(b_.mask());
    b_.for_each_bit(pieces.firsts, [&](Value* lane) {
      Value* first = b_.CreateShl(b_.getInt64(1), lane);
      Value* later = b_.CreateXor(b_.CreateAnd(pieces.firsts, b_.CreateNeg(first)), first);
      Value* mask = b_.to_mask(b_.CreateAnd(active, b_.CreateSub(b_.CreateAnd(later, b_.CreateNeg(later)), first)));
      Value* start = b_.CreateGEP(type_, pieces.address_in(lane), b_.CreateNeg(lane));
      const Align alignment = commonAlignment(alignment_, size_);
      if (stored_)
        b_.CreateMaskedStore(gang_.values.vector(stored_), start, alignment, mask);
      else
        b_.CreateStore(b_.CreateMaskedLoad(b_.widen(type_), start, alignment, mask, b_.read(result)), result);
    });
    return stored_ ? nullptr : b_.read(result);
  }

  Value* scattered() {
    const Target& target = gang_.kernel.target;
    if (stored_ && target.has_scatter(size_)) {
      b_.CreateMaskedScatter(gang_.values.vector(stored_), addresses_.for_gather(), alignment_, b_.mask());
      return nullptr;
    }
    // Zeros in idle lanes, or the gather would wait for whatever its register last held.
    if (!stored_ && target.has_gather(size_))
      return b_.CreateMaskedGather(b_.widen(type_), addresses_.for_gather(), alignment_, b_.mask(),
                                   Constant::getNullValue(b_.widen(type_)));
    const Parts results = emit_lane_by_lane(gang_, access_);
    return stored_ ? nullptr : results.front();
  }

  Gang& gang_;
  GangBuilder& b_;
  Instruction& access_;
  Value* pointer_;
  Value* stored_;  ///< Null for a load.
  Type* type_;
  std::int64_t size_;
  Align alignment_;
  Addresses addresses_;
  Shape shape_;
};

}  // namespace

bool is_strided(const Gang& gang, const Shape& address, std::int64_t bytes) {
  const std::int64_t widest = gang.kernel.target.has_masked_access(bytes) ? kWidestStride : 1;
  return address.stride != 0 && address.stride % bytes == 0 && std::abs(address.stride / bytes) <= widest;
}

bool is_scattered(Gang& gang, Instruction& access) {
  const Shape shape = Addresses(gang, access).shape();
  const auto bytes = static_cast<std::int64_t>(access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access)));
  return shape.run == 1 || (shape.stride != 0 && !is_strided(gang, shape, bytes));
}

void remark_on_scattered(Gang& gang, const Instruction& access) {
  const std::int64_t stride = gang.shapes.of(getLoadStorePointerOperand(&access)).stride;
  gang.kernel.remark(isa<StoreInst>(access) ? Remark::Kind::scatter : Remark::Kind::gather, access,
                     stride == 0 ? "the addresses follow no pattern"
                                 : "neighbouring threads are " + std::to_string(stride) + " bytes apart");
}

void emit_prefetch(Gang& gang, CallInst& call) {
  Value* address = call.getArgOperand(0);
  const Shape shape = gang.shapes.of(address);
  if (shape.is_varying(gang.builder.width()) || shape.stride < 0 || shape.stride > kLineBytes) return;
  Parts operands(call.operand_values());
  for (Value* first : gang.values.firsts(address, shape.run)) {
    for (std::int64_t offset = 0; offset <= shape.stride * (shape.run - 1); offset += kLineBytes) {
      operands.front() = gang.builder.CreatePtrAdd(first, gang.builder.getInt64(offset));
      emit_copy(gang, call, operands);
    }
  }
}

Parts emit_access(Gang& gang, Instruction& access) { return Access(gang, access).emit(); }

}  // namespace anywarp::cpu
