// Loads and stores of whole records. Field by field, each would be a gather. Instead the gang moves all its records as
// plain vectors, and shuffles turn those into one vector for each field, or back.
//
// Where the lanes' records are not side by side, or some lanes are idle, a loop copies them to or from a buffer in
// which they are.
#include "compiler/cpu/vectorize/addresses.h"
#include "compiler/cpu/vectorize/streams.h"
#include "compiler/cpu/vectorize/transpose.h"
#include "compiler/cpu/vectorize/windows.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

constexpr unsigned kLargestField = 8;

std::int64_t bytes_of(const Record& record) {
  return static_cast<std::int64_t>(record.fields.size() * record.field_bytes);
}

/// How many fields of that size one instruction can shuffle.
unsigned row_length(const Target& target, unsigned field_bytes) {
  return (field_bytes < 4 ? kPieceBytes : 4 * target.register_lanes()) / field_bytes;
}

std::optional<Window> window_for(Gang& gang, const Record& record) {
  std::optional<Window> window = Window::find(gang, record);
  return window && window->can_mask() ? window : std::nullopt;
}

class RecordAccess {
 public:
  RecordAccess(Gang& gang, const Record& record)
      : gang_(gang),
        b_(gang.builder),
        record_(record),
        pointer_(getLoadStorePointerOperand(record.place)),
        addresses_(gang, *record.place),
        shape_(addresses_.shape()),
        is_dense_(shape_.stride == bytes_of(record)),
        run_(std::min(is_dense_ ? shape_.run : b_.width(), row_length(gang.kernel.target, record.field_bytes))),
        pitch_(is_dense_ ? record.fields.size() : PowerOf2Ceil(record.fields.size())),
        row_type_(FixedVectorType::get(b_.getIntNTy(8 * record.field_bytes), run_)),
        runs_(is_dense_ ? addresses_.runs() : Addresses::Runs{{}, b_.getFalse()}),
        is_direct_(b_.CreateFreeze(b_.CreateLogicalAnd(runs_.hold, b_.all(b_.mask())))) {
    if (!is_dense_) remark_on_scattered(gang, *record.place);
  }

  void load() {
    copy_unless_direct();
    SmallVector<Parts> runs_of_field(pitch_);
    for (const unsigned run : seq(b_.width() / run_)) {
      Parts rows;
      for (Value* address : row_addresses(run)) rows.push_back(b_.CreateAlignedLoad(row_type_, address, Align(1)));
      for (const auto& [runs, field] : zip(runs_of_field, to_fields(b_, rows))) runs.push_back(field);
    }
    for (const auto& [field, runs] : zip(record_.fields, runs_of_field))
      gang_.values.define(field, {b_.CreateBitOrPointerCast(b_.concatenate(runs), b_.widen(field->getType()))});
  }

  void store() {
    Parts rows, addresses;
    for (const unsigned run : seq(b_.width() / run_)) {
      Parts fields(pitch_, Constant::getNullValue(row_type_));
      for (const auto& [field, access] : zip(fields, record_.fields))
        field = b_.CreateBitOrPointerCast(b_.slice(gang_.values.vector(access->getOperand(0)), run * run_, run_),
                                          row_type_);
      rows.append(to_rows(b_, fields));
      addresses.append(row_addresses(run));
    }
    const auto streamed = [&] {
      for (const auto& [row, address] : zip(rows, addresses)) store_round_cache(b_, row, address);
      return nullptr;
    };
    const auto cached = [&] {
      for (const auto& [row, address] : zip(rows, addresses)) b_.CreateAlignedStore(row, address, Align(1));
      copy_unless_direct();
      return nullptr;
    };
    b_.choose(streams(), streamed, cached, Odds::even);
  }

 private:
  Value* streams() {
    if (!is_dense_ || shape_.run * shape_.stride % kLineBytes != 0 || !record_.place->hasMetadata(kStreams))
      return b_.getFalse();
    Parts starts;
    for (Value* first : runs_.firsts) starts.push_back(first_field(first));
    return b_.CreateLogicalAnd(is_direct_, should_stream(gang_, starts));
  }

  /// From the address of the field at the record's `place`.
  Value* first_field(Value* address) {
    const std::int64_t index = find(record_.fields, record_.place) - record_.fields.begin();
    return b_.CreatePtrAdd(address, b_.getInt64(-index * record_.field_bytes));
  }

  Value* in_buffer(Value* lane) {
    if (!gang_.record_buffer)
      gang_.record_buffer =
          b_.new_variable(FixedVectorType::get(b_.getInt8Ty(), b_.width() * Record::kMostFields * kLargestField));
    Value* offset = b_.CreateMul(lane, b_.getInt64(std::uint64_t{pitch_} * record_.field_bytes));
    return b_.CreateAddrSpaceCast(b_.CreatePtrAdd(gang_.record_buffer, offset), pointer_->getType());
  }

  Parts row_addresses(unsigned run) {
    const unsigned lane = run * run_, within = is_dense_ ? lane % shape_.run : lane;
    Value* start = in_buffer(b_.getInt64(lane - within));
    // Frozen, or LLVM makes a select for each row.
    if (is_dense_)
      start = b_.CreateFreeze(b_.CreateSelect(is_direct_, first_field(runs_.firsts[lane / shape_.run]), start));
    Parts addresses;
    for (const std::uint64_t row : seq(pitch_))
      addresses.push_back(
          b_.CreatePtrAdd(start, b_.getInt64(((within * pitch_) + (row * run_)) * record_.field_bytes)));
    return addresses;
  }

  void copy_unless_direct() {
    const auto copy = [&](Value* lane, Value* address) {
      Value *from = first_field(address), *to = in_buffer(lane);
      if (isa<StoreInst>(record_.place)) std::swap(from, to);
      b_.CreateMemCpyInline(to, Align(1), from, Align(1), b_.getInt64(bytes_of(record_)));
    };
    const auto copy_each = [&] {
      if (shape_.run == b_.width() && !shape_.guarded && !addresses_.is_guess()) {
        Value* first = gang_.values.firsts(pointer_, shape_.run).front();
        b_.for_each_lane(
            [&](Value* lane) { copy(lane, b_.CreatePtrAdd(first, b_.CreateMul(lane, b_.getInt64(shape_.stride)))); });
      } else {
        map_lanes(gang_, pointer_, b_.getVoidTy(), [&](Value* lane, ArrayRef<Value*> address) {
          copy(lane, address.front());
          return nullptr;
        });
      }
      return nullptr;
    };
    b_.choose(is_direct_, [] { return nullptr; }, copy_each, Odds::fair);
  }

  Gang& gang_;
  GangBuilder& b_;
  const Record& record_;
  Value* pointer_;
  Addresses addresses_;
  Shape shape_;
  bool is_dense_;   ///< The records of a run lie side by side.
  unsigned run_;    ///< In lanes.
  unsigned pitch_;  ///< From one record to the next, in fields.
  Type* row_type_;
  Addresses::Runs runs_;
  Value* is_direct_;  ///< The buffer is not needed this time.
};

}  // namespace

bool is_best_moved_whole(Gang& gang, const Record& record) {
  const Shape shape = Addresses(gang, *record.place).shape();
  if (gang.builder.width() == 1 || (shape.run > 1 && shape.stride == 0)) return false;
  if (shape.stride == bytes_of(record) || window_for(gang, record)) return true;
  if (is_strided(gang, shape, record.field_bytes)) return false;
  const Target& target = gang.kernel.target;
  // Two gathers cost less than the loop.
  return record.fields.size() > 2 || !(isa<StoreInst>(record.place) ? target.has_scatter(record.field_bytes)
                                                                    : target.has_gather(record.field_bytes));
}

void emit_record(Gang& gang, const Record& record) {
  if (std::optional<Window> window = window_for(gang, record)) {
    GangBuilder& b = gang.builder;
    Value* values = window->emit(nullptr);
    if (!values) return;
    for (const auto [index, field] : enumerate(record.fields))
      gang.values.define(
          field, {b.CreateBitOrPointerCast(b.slice(values, index * b.width(), b.width()), b.widen(field->getType()))});
    return;
  }
  RecordAccess access(gang, record);
  isa<StoreInst>(record.place) ? access.store() : access.load();
}

}  // namespace anywarp::cpu
