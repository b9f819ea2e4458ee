// The memory that kernels may use, as *objects*: each allocation, device variable and registered range. Thread-safe.
//
// The address of device memory is not where its bytes are. So the host faults on it as it would with a GPU, objects can
// lie far apart, and an address that has been freed is not given out again for a long time.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "runtime/check/backtrace.h"
#include "runtime/check/clock.h"
#include "runtime/check/finding.h"
#include "runtime/check/shadow.h"
#include "runtime/core/mutex.h"
#include "runtime/cpu/free_ranges.h"

namespace anywarp::runtime::check {

inline std::uintptr_t number(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

/// What reports say of an object, also when it has been freed.
struct Region {
  std::uintptr_t start = 0;
  std::size_t bytes = 0;
  std::string name;  ///< "device memory", "the variable x"
  Backtrace allocated_by{}, freed_by{};

  [[nodiscard]] bool holds(std::uintptr_t address, std::size_t count) const {
    return count <= bytes && address - start <= bytes - count;
  }
  /// Says where it was allocated, and freed.
  void add_history(Finding& finding) const;
};

struct Object {
  /// Memory that the host can write starts with this in each word, which is how it is known to be uninitialised.
  static constexpr std::uint32_t kUnwritten = 0xFFA5C3E1;

  Object(std::uintptr_t start, std::size_t bytes, std::shared_ptr<std::byte> storage)
      : storage(std::move(storage)), shadow(start, bytes) {}

  const std::shared_ptr<std::byte> storage;
  const Shadow shadow;
  std::atomic<bool> is_freed = false;
  std::mutex releases_mutex;
  std::unordered_map<const Cell*, Clock> releases;
};

class Objects {
 public:
  /// Around memory that the host can reach, so that a pointer just outside one object is not inside another.
  static constexpr std::size_t kMargin = 256;

  struct Entry {
    Region region;
    std::shared_ptr<Object> object;  ///< Null once it has been freed.
    std::shared_ptr<void> kept{};    ///< Freed memory, whose address must not come back soon.

    [[nodiscard]] bool is_registered() const { return object && object->storage.use_count() == 0; }
  };

  Objects();

  // Each object lasts as long as the pointer that is returned.

  /// Gives `storage` an address that only kernels and copies can use.
  std::shared_ptr<std::byte> add_hidden(std::shared_ptr<std::byte> storage, std::size_t bytes, std::string name);
  /// `storage` has a margin on each side of `bytes`.
  std::shared_ptr<std::byte> add_visible(const std::shared_ptr<std::byte>& storage, std::size_t bytes,
                                         std::string name);
  /// The program's own memory. Null if it is part of an object already.
  std::shared_ptr<void> add_registered(void* start, std::size_t bytes);
  void rename(const void* start, std::string name);

  /// The one that has `address` inside it or at its end.
  std::optional<Entry> at(std::uintptr_t address);
  /// The same, or else one that is close.
  std::optional<Entry> nearest(std::uintptr_t address);
  std::vector<Region> living();

  [[nodiscard]] bool is_device_address(std::uintptr_t address) const;
  /// Where the bytes at `address` really are.
  const void* storage_of(const void* address);

 private:
  using Entries = std::map<std::uintptr_t, Entry>;

  std::shared_ptr<std::byte> add(std::uintptr_t start, std::size_t bytes, std::shared_ptr<std::byte> storage,
                                 std::string name);
  void remove(std::uintptr_t start);
  Entries::iterator find(std::uintptr_t address);

  std::byte* space_;  ///< Addresses for hidden memory. Nothing is ever mapped there.
  Mutex mutex_;
  FreeRanges free_space_;
  Entries entries_;
  std::deque<std::uintptr_t> freed_hidden_, freed_visible_;  ///< The oldest first.
  std::size_t hidden_count_ = 0;
  std::size_t kept_bytes_ = 0;
};

inline Objects& objects() { return immortal<Objects>(); }

}  // namespace anywarp::runtime::check
