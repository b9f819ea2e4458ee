#include "runtime/cpu/device_memory.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/core/device.h"
#include "runtime/core/error.h"
#include "runtime/core/round_up.h"

namespace anywarp::runtime {
namespace {

constexpr std::size_t kArenaBytes = 4 * Mapping::kHugePageBytes;
constexpr std::size_t kMostSpareBytes = std::size_t{64} << 20;

constexpr std::size_t kPageBytes = 4096;
/// Its multiples visit all 16 aligned places in a page, and neighbours among them lie far apart.
constexpr std::size_t kStagger = 5 * Device::kAlignment;
constexpr unsigned kStaggerCount = kPageBytes / Device::kAlignment;
/// Whole pages more, for the sets of the second-level cache.
constexpr std::size_t kLargeStagger = 2 * kPageBytes + kStagger;

}  // namespace

std::shared_ptr<std::byte> DeviceMemory::allocate(std::size_t bytes) {
  if (bytes > available_bytes())
    throw Error(Errc::out_of_memory, fmt::format("cannot allocate {} bytes: {} are free", bytes, available_bytes()));
  bytes = round_up(std::max<std::size_t>(bytes, 1), Device::kAlignment);
  return bytes < Mapping::kHugePageBytes ? allocate_in_arena(bytes) : allocate_alone(bytes);
}

std::size_t DeviceMemory::available_bytes() const { return capacity_ - std::min(used_.load(), capacity_); }

std::shared_ptr<std::byte> DeviceMemory::allocate_in_arena(std::size_t bytes) {
  if (bytes % kPageBytes == 0) bytes += kStagger;
  Lock lock(mutex_);
  std::byte* start = nullptr;
  while ((start = free_.take(bytes)) == nullptr) {
    // A program with little data should not pay for clearing a huge page.
    const Mapping& arena = arenas_.empty() ? arenas_.emplace_back(Mapping::kHugePageBytes / 8)
                                           : arenas_.emplace_back(kArenaBytes, Mapping::Pages::huge);
    free_.add(arena.data(), arena.size());
  }
  lock.unlock();
  used_ += bytes;
  return {start, [this, bytes](std::byte* freed) {
            used_ -= bytes;
            const Lock lock(mutex_);
            free_.add(freed, bytes);
          }};
}

std::shared_ptr<std::byte> DeviceMemory::allocate_alone(std::size_t bytes) {
  Mapping mapping = reuse_or_map(round_up(bytes + kStaggerCount * kLargeStagger, Mapping::kHugePageBytes / 8));
  std::byte* const start = mapping.data() + large_count_++ % kStaggerCount * kLargeStagger;
  used_ += bytes;
  return {start, [this, bytes, mapping = std::move(mapping)](std::byte*) mutable {
            used_ -= bytes;
            keep_for_reuse(std::move(mapping));
          }};
}

Mapping DeviceMemory::reuse_or_map(std::size_t bytes) {
  const Lock lock(mutex_);
  const auto spare = std::ranges::find(spares_, bytes, &Mapping::size);
  if (spare == spares_.end()) return Mapping(bytes, Mapping::Pages::huge);
  Mapping mapping = std::move(*spare);
  spares_.erase(spare);
  spare_bytes_ -= bytes;
  return mapping;
}

void DeviceMemory::keep_for_reuse(Mapping mapping) {
  if (mapping.size() > kMostSpareBytes) return;
  const Lock lock(mutex_);
  spare_bytes_ += spares_.emplace_back(std::move(mapping)).size();
  for (; spare_bytes_ > kMostSpareBytes; spares_.pop_front()) spare_bytes_ -= spares_.front().size();
}

}  // namespace anywarp::runtime
