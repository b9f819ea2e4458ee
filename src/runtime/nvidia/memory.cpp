#include "runtime/nvidia/memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/core/error.h"
#include "runtime/core/round_up.h"

namespace anywarp::runtime::nvidia {
namespace {

constexpr std::size_t kArenaBytes = std::size_t{4} << 20, kLargestPiece = kArenaBytes / 4;
/// So that a program which never waits for the whole GPU does not hoard its memory, or the host's.
constexpr std::size_t kMostFreedBytes = std::size_t{2} << 30;

}  // namespace

std::byte* Memory::ask_driver(std::size_t bytes) {
  void* start = nullptr;
  if (kind_ == MemoryKind::device) {
    context_.require(&Driver::allocate, &start, bytes);
  } else if (kind_ == MemoryKind::host) {
    context_.require(&Driver::allocate_host, &start, bytes, kPortableAndMapped);
  } else {
    // The driver would allow more, and could then spend all its time moving pages.
    if (const std::size_t free = free_bytes(context_); bytes > free)
      throw Error(Errc::out_of_memory, fmt::format("cannot allocate {} bytes: {} are free", bytes, free));
    context_.require(&Driver::allocate_managed, &start, bytes, kAttachGlobally);
  }
  return static_cast<std::byte*>(start);
}

std::shared_ptr<std::byte> Memory::allocate_large(std::size_t bytes) {
  Lock lock(mutex_);
  const auto reused = freed_.extract(bytes);
  if (reused) freed_bytes_ -= bytes;
  lock.unlock();
  if (!reused && freed_bytes_ > kMostFreedBytes) return_freed();
  return {reused ? reused.mapped() : ask_driver(bytes), [this, bytes](std::byte* start) {
            const Lock lock(mutex_);
            freed_.emplace(bytes, start);
            freed_bytes_ += bytes;
          }};
}

void Memory::return_freed() {
  if (freed_bytes_ == 0) return;
  Lock lock(mutex_);
  const auto pieces = std::exchange(freed_, {});
  freed_bytes_ = 0;
  lock.unlock();
  for (const auto& [bytes, start] : pieces)
    context_.release(kind_ == MemoryKind::host ? &Driver::free_host : &Driver::free, start);
}

std::shared_ptr<std::byte> Memory::allocate(std::size_t bytes) {
  Context::check_usable();
  if (bytes > kLargestPiece) return allocate_large(bytes);
  bytes = round_up(std::max<std::size_t>(bytes, 1), Device::kAlignment);
  Lock lock(mutex_);
  std::byte* start = nullptr;
  while ((start = free_.take(bytes)) == nullptr) {
    lock.unlock();
    std::byte* const arena = ask_driver(kArenaBytes);
    lock.lock();
    free_.add(arena, kArenaBytes - Device::kAlignment);  // With a gap, since no copy may span two of the driver's.
  }
  return {start, [this, bytes](std::byte* freed) {
            const Lock lock(mutex_);
            free_.add(freed, bytes);
          }};
}

std::size_t free_bytes(Context& context) {
  std::size_t free = 0, total = 0;
  context.require(&Driver::memory_info, &free, &total);
  return free;
}

std::shared_ptr<void> register_host_memory(Context& context, void* start, std::size_t bytes) {
  const Result result = context.attempt(&Driver::register_host, start, bytes, kPortableAndMapped);
  if (result == Result::success)
    return {start, [&context](void* held) { context.release(&Driver::unregister_host, held); }};
  if (result != Result::already_registered) context.handle_error(result);  // Another GPU has done it for all.
  return nullptr;
}

}  // namespace anywarp::runtime::nvidia
