#include "runtime/check/shadow.h"

#include <cstring>

#include "runtime/core/round_up.h"

namespace anywarp::runtime::check {

Shadow::Shadow(std::uintptr_t start, std::size_t bytes) {
  constexpr std::size_t kFew = 1024;
  const std::size_t count = round_up(start % Cell::kWordBytes + bytes, Cell::kWordBytes) / Cell::kWordBytes + 1;
  if (count <= kFew) {
    few_.resize(count);
    cells_ = few_.data();
    return;
  }
  const bool is_large = count * sizeof(Cell) >= 4 * Mapping::kHugePageBytes;
  pages_ = Mapping(count * sizeof(Cell), is_large ? Mapping::Pages::huge : Mapping::Pages::small, Mapping::Use::sparse);
  cells_ = reinterpret_cast<Cell*>(pages_.data());
}

void Shadow::clear(std::size_t offset, std::size_t bytes) const {
  std::memset(static_cast<void*>(cells_ + offset / Cell::kWordBytes), 0,
              round_up(bytes, Cell::kWordBytes) / Cell::kWordBytes * sizeof(Cell));
}

}  // namespace anywarp::runtime::check
