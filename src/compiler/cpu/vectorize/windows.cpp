#include "compiler/cpu/vectorize/windows.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

bool are_distinct(ArrayRef<int> places) { return DenseSet<int>(places.begin(), places.end()).size() == places.size(); }

}  // namespace

std::optional<Window> Window::find(Gang& gang, const Record& record) {
  const std::int64_t bytes = record.field_bytes;
  // Smaller elements have no quick shuffle.
  if (bytes < 4 || !gang.shapes.of(getLoadStorePointerOperand(record.place)).is_varying(gang.builder.width()))
    return std::nullopt;
  const std::optional<SmallVector<std::int64_t>> offsets = Addresses(gang, *record.place).constant_offsets();
  if (!offsets || any_of(*offsets, [&](std::int64_t offset) { return offset % bytes != 0; })) return std::nullopt;
  const std::int64_t lowest = *min_element(*offsets), highest = *max_element(*offsets);
  if ((highest - lowest) / bytes >= kWidestStride * std::ssize(*offsets) * std::ssize(record.fields))
    return std::nullopt;

  SmallVector<int> places;
  for (const std::int64_t field : seq(std::ssize(record.fields)))
    for (const std::int64_t offset : *offsets) places.push_back(static_cast<int>(((offset - lowest) / bytes) + field));
  if (isa<StoreInst>(record.place) && !are_distinct(places)) return std::nullopt;
  const std::int64_t own_field = llvm::find(record.fields, record.place) - record.fields.begin();
  return Window(gang, record, std::move(places), lowest - (own_field * bytes));
}

Window::Window(Gang& gang, const Record& record, SmallVector<int> places, std::int64_t offset)
    : gang_(gang),
      b_(gang.builder),
      record_(record),
      places_(std::move(places)),
      size_(*max_element(places_) + 1),
      offset_(offset),
      can_mask_(gang.kernel.target.has_masked_access(record.field_bytes) && are_distinct(places_)) {}

int Window::usual_length() const {
  return static_cast<int>(
      std::min(4 * gang_.kernel.target.register_lanes() / record_.field_bytes, bit_floor<unsigned>(size_)));
}

/// The longest whose pieces have no gaps.
int Window::unbroken_length() const {
  int length = usual_length();
  while (any_of(pieces_of(length), [](const Piece& piece) { return is_contained(piece.holders, kNone); })) length /= 2;
  return length;
}

/// The last overlaps the one before, so as to reach no further than the lanes do.
SmallVector<Window::Piece> Window::pieces_of(int length) const {
  SmallVector<Piece> pieces;
  for (int start = 0; start < size_; start += length)
    pieces.push_back({std::min(start, size_ - length), SmallVector<int, 16>(length, kNone)});
  for (const auto [value, place] : enumerate(places_)) {
    Piece& piece = pieces[place / length];
    piece.holders[place - piece.start] = static_cast<int>(value);
  }
  erase_if(pieces, [&](const Piece& piece) { return count(piece.holders, kNone) == length; });
  return pieces;
}

Value* Window::address_of(const Piece& piece) {
  return b_.CreatePtrAdd(start_, b_.getInt64(std::int64_t{piece.start} * record_.field_bytes));
}

Value* Window::mask_of(const Piece& piece, Value* lanes) {
  const auto width = static_cast<int>(b_.width());
  const auto lane_of = [&](int holder) { return holder == kNone ? width : holder % width; };
  return b_.CreateShuffleVector(lanes, Constant::getNullValue(lanes->getType()),
                                to_vector(map_range(piece.holders, lane_of)));
}

/// `lanes` is null if all are active. Then whatever lies between their places may be read too.
Value* Window::load(Value* lanes) {
  const int length = usual_length();
  auto* type = FixedVectorType::get(b_.getIntNTy(8 * record_.field_bytes), length);
  SmallVector<int> sources(bit_ceil(places_.size()), PoisonMaskElem);
  Parts loaded;
  for (const Piece& piece : pieces_of(length)) {
    for (const auto [source, place] : zip(sources, places_))
      if (place >= piece.start && place < piece.start + length && piece.holders[place - piece.start] != kNone)
        source = static_cast<int>(loaded.size() * length) + place - piece.start;
    Value* elements = nullptr;
    if (lanes)
      elements = b_.CreateMaskedLoad(type, address_of(piece), Align(1), mask_of(piece, lanes));
    else
      elements = b_.CreateAlignedLoad(type, address_of(piece), Align(1));
    loaded.push_back(b_.conceal(elements));
  }
  return b_.CreateShuffleVector(b_.concatenate(loaded), sources);
}

Value* Window::store(Value* lanes, int length) {
  Parts fields;
  for (const Instruction* field : record_.fields)
    fields.push_back(b_.CreateBitOrPointerCast(gang_.values.vector(field->getOperand(0)),
                                               b_.widen(b_.getIntNTy(8 * record_.field_bytes))));
  Value* values = b_.concatenate(fields);
  for (const Piece& piece : pieces_of(length))
    b_.CreateMaskedStore(b_.CreateShuffleVector(values, piece.holders), address_of(piece), Align(1),
                         mask_of(piece, lanes));
  return nullptr;
}

Value* Window::emit(function_ref<Value*()> otherwise) {
  start_ = b_.CreatePtrAdd(Addresses(gang_, *record_.place).first_by_pattern(), b_.getInt64(offset_));
  const bool is_store = isa<StoreInst>(record_.place);
  const auto masked = [&] {
    if (!can_mask_) return otherwise();
    return is_store ? store(b_.mask(), usual_length()) : load(b_.mask());
  };
  if (is_store && gang_.kernel.target.has_mask_registers()) return masked();
  const auto whole = [&] {
    return is_store ? store(Constant::getAllOnesValue(b_.mask()->getType()), unbroken_length()) : load(nullptr);
  };
  return b_.choose(b_.all(b_.mask()), whole, masked, Odds::fair);
}

}  // namespace anywarp::cpu
