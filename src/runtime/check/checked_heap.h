// What `malloc` in a checked kernel allocates from: each piece is an object. Thread-safe.
#pragma once

#include <utility>

#include "runtime/check/objects.h"
#include "runtime/core/round_up.h"

namespace anywarp::runtime::check {

class CheckedHeap {
 public:
  /// Null if that would make more than `capacity`.
  void* allocate(std::size_t bytes, std::size_t capacity) {
    if (bytes > capacity || !reserve(room_for(bytes), capacity)) return nullptr;
    const std::shared_ptr<std::byte> storage(new std::byte[room_for(bytes)], std::default_delete<std::byte[]>());
    const std::shared_ptr<std::byte> piece = objects().add_hidden(storage, bytes, "memory from a kernel's malloc");
    const Lock lock(mutex_);
    return pieces_.try_emplace(piece.get(), piece, bytes).first->second.first.get();
  }

  /// False if `memory` is not allocated.
  bool release(void* memory) {
    Lock lock(mutex_);
    const auto piece = pieces_.extract(memory);
    lock.unlock();
    if (piece) used_ -= room_for(piece.mapped().second);
    return !piece.empty();
  }

  void reset() {
    Lock lock(mutex_);
    const auto pieces = std::exchange(pieces_, {});
    used_ = 0;
    lock.unlock();
  }

 private:
  bool reserve(std::size_t room, std::size_t capacity) {
    for (std::size_t used = used_; used + room <= capacity;)
      if (used_.compare_exchange_weak(used, used + room)) return true;
    return false;
  }

  static std::size_t room_for(std::size_t bytes) {
    return round_up(std::max<std::size_t>(bytes, 1), alignof(std::max_align_t));
  }

  Mutex mutex_;
  std::atomic<std::size_t> used_ = 0;
  std::unordered_map<const void*, std::pair<std::shared_ptr<std::byte>, std::size_t>> pieces_;  ///< With their bytes.
};

}  // namespace anywarp::runtime::check
