// Pages of our own, between inaccessible ones: a kernel that overruns them faults, and cannot damage the host's heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace anywarp::runtime {

class Mapping {
 public:
  enum class Pages : std::uint8_t { small, huge };
  /// A sparse one may be larger than the machine's memory.
  enum class Use : std::uint8_t { whole, sparse };
  static constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

  Mapping() = default;
  /// Throws `std::bad_alloc`. A page takes no memory until it is touched.
  explicit Mapping(std::size_t bytes, Pages pages = Pages::small, Use use = Use::whole);

  [[nodiscard]] std::byte* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return data_ ? data_.get_deleter().usable_bytes : 0; }

 private:
  struct Unmap {
    void* start;
    std::size_t bytes;
    std::size_t usable_bytes;

    void operator()(std::byte*) const;
  };

  std::unique_ptr<std::byte, Unmap> data_;
};

}  // namespace anywarp::runtime
