#include "runtime/cpu/kernel_heap.h"

#include <algorithm>
#include <new>

#include "runtime/core/error.h"
#include "runtime/core/round_up.h"

namespace anywarp::runtime {

void* KernelHeap::allocate(std::size_t bytes) try {
  constexpr std::size_t kAlignment = 16;
  const Lock lock(mutex_);
  if (bytes > state_.capacity) return nullptr;
  if (state_.memory.data() == nullptr) {
    state_.memory = Mapping(state_.capacity);
    state_.free.add(state_.memory.data(), state_.capacity);
  }
  bytes = round_up(std::max<std::size_t>(bytes, 1), kAlignment);
  std::byte* const start = state_.free.take(bytes);
  if (start != nullptr) state_.sizes.emplace(start, bytes);
  return start;
} catch (const std::bad_alloc&) {
  return nullptr;
}

bool KernelHeap::release(void* memory) {
  const Lock lock(mutex_);
  const auto entry = state_.sizes.extract(memory);
  if (entry) state_.free.add(static_cast<std::byte*>(memory), entry.mapped());
  return !entry.empty();
}

std::size_t KernelHeap::capacity() {
  const Lock lock(mutex_);
  return state_.capacity;
}

void KernelHeap::set_capacity(std::size_t bytes) {
  const Lock lock(mutex_);
  if (!state_.sizes.empty()) throw Error(Errc::invalid_value, "the heap cannot be resized while it is in use");
  state_ = {.capacity = bytes};
}

void KernelHeap::reset() {
  const Lock lock(mutex_);
  state_ = {};
}

}  // namespace anywarp::runtime
