// A work-item of a kernel over a `range`.
#pragma once

#include <sycl/detail/conditional_members.hpp>
#include <sycl/detail/maker.hpp>
#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions, bool WithOffset>
class item {
 public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  id<Dimensions> get_id() const noexcept { return id_; }
  std::size_t get_id(int dimension) const noexcept { return id_[dimension]; }
  std::size_t operator[](int dimension) const noexcept { return id_[dimension]; }
  range<Dimensions> get_range() const noexcept { return range_; }
  std::size_t get_range(int dimension) const noexcept { return range_[dimension]; }
  std::size_t get_linear_id() const noexcept { return detail::linear(id_ - offset_, range_); }

  template <bool Has = WithOffset, std::enable_if_t<Has, int> = 0>
  id<Dimensions> get_offset() const noexcept {
    return offset_;
  }

  template <bool Other, std::enable_if_t<Other && !WithOffset, int> = 0>
  operator item<Dimensions, Other>() const noexcept {
    return detail::Maker::make<item<Dimensions, true>>(id_, range_);
  }

  operator detail::ResultIf<Dimensions == 1, std::size_t>() const noexcept { return id_[0]; }

  friend bool operator==(const item& x, const item& y) noexcept {
    return x.id_ == y.id_ && x.range_ == y.range_ && x.offset_ == y.offset_;
  }
  friend bool operator!=(const item& x, const item& y) noexcept { return !(x == y); }

 private:
  friend struct detail::Maker;

  /// `index` includes the offset.
  item(const id<Dimensions>& index, const range<Dimensions>& sizes, const id<Dimensions>& offset = {}) noexcept
      : id_(index), range_(sizes), offset_(offset) {}

  id<Dimensions> id_;
  range<Dimensions> range_;
  id<Dimensions> offset_;
};

}  // namespace sycl
