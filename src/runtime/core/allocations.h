// The memory that users have asked for, by address. There is one table, as all devices share one address space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "runtime/core/device.h"
#include "runtime/core/mutex.h"

namespace anywarp::runtime {

struct Allocation {
  enum class Origin : std::uint8_t {
    allocated,
    registered,  ///< The program's own memory.
    variable,
  };

  std::byte* start = nullptr;
  std::size_t bytes = 0;
  Device* device = nullptr;
  MemoryKind kind = MemoryKind::device;
  Origin origin = Origin::allocated;
  unsigned flags = 0;         ///< For the API to give back.
  std::uint64_t context = 0;  ///< The driver API's that owns it, or 0.
  std::uint64_t sycl_context = 0;
  bool blocks_host = false;  ///< A transfer that is not asynchronous is done when it returns, whatever the kind.
  std::uint64_t id = 0;      ///< The table gives it, and never the same twice.

  /// How many of its bytes lie at or after `address`, which is inside it.
  [[nodiscard]] std::size_t bytes_from(const void* address) const {
    return start + bytes - static_cast<const std::byte*>(address);
  }
};

class Allocations {
 public:
  /// Holds `memory`, if there is any, until the entry is removed. False if it overlaps another.
  bool add(const Allocation& allocation, std::shared_ptr<std::byte> memory = nullptr);
  /// Returns what was held, or nothing if no entry starts there.
  std::optional<std::shared_ptr<std::byte>> remove(const void* start);
  /// Lets `edit` alter the entry that contains `address`, bar its place. False if there is none.
  bool change(const void* address, const std::function<void(Allocation&)>& edit);
  /// All but variables.
  void remove_all_of(const Device& device);

  [[nodiscard]] std::optional<Allocation> containing(const void* address);
  /// Entries that are added from now on have greater ones.
  [[nodiscard]] std::uint64_t last_id();

 private:
  struct Entry {
    Allocation allocation;
    std::shared_ptr<std::byte> memory;
  };

  Mutex mutex_;
  std::map<const void*, Entry> by_end_;
  std::uint64_t last_id_ = 0;
};

inline Allocations& allocations() { return immortal<Allocations>(); }

}  // namespace anywarp::runtime
