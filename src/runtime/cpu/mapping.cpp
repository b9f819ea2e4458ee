#include "runtime/cpu/mapping.h"

#include <sys/mman.h>

#include <limits>
#include <new>

#include "runtime/core/round_up.h"

namespace anywarp::runtime {

Mapping::Mapping(std::size_t bytes, Pages pages, Use use) {
  constexpr std::size_t kGuardBytes = std::size_t{64} << 10;
  if (bytes > std::numeric_limits<std::size_t>::max() / 2) throw std::bad_alloc();
  const std::size_t alignment = pages == Pages::huge ? kHugePageBytes : kGuardBytes;
  const std::size_t usable = round_up(bytes, kGuardBytes), total = alignment + usable + 2 * kGuardBytes;

  void* const start =
      mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | (use == Use::sparse ? MAP_NORESERVE : 0), -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  const std::uintptr_t first = round_up(reinterpret_cast<std::uintptr_t>(start) + kGuardBytes, alignment);
  data_ = {reinterpret_cast<std::byte*>(first), Unmap{start, total, usable}};
  if (mprotect(data(), usable, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
  if (pages == Pages::huge) madvise(data(), usable, MADV_HUGEPAGE);
}

void Mapping::Unmap::operator()(std::byte* /*data*/) const { munmap(start, bytes); }

}  // namespace anywarp::runtime
