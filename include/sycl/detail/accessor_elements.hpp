// An accessor as a container: subscripts, iterators and sizes, whether its elements are a buffer's or local.
#pragma once

#include <sycl/detail/accessor_handle.hpp>
#include <sycl/detail/box_iterator.hpp>
#include <sycl/detail/conditional_members.hpp>
#include <sycl/detail/exposed.hpp>
#include <sycl/id.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

namespace sycl::detail {

/// An accessor without dimensions reaches the first element of a line.
template <int Dimensions>
inline constexpr int kAtLeastOne = Dimensions == 0 ? 1 : Dimensions;

namespace exposed {

/// What is left of an accessor after all but `Dimensions` of its subscripts.
template <class T, int Dimensions, access_mode Mode, addrspace Space>
struct Subscripts {
  ValueIn<T, Mode>* first;
  std::size_t row_length;

  decltype(auto) operator[](std::size_t index) const noexcept {
    if constexpr (Dimensions == 2)
      return Subscripts<T, 1, Mode, Space>{first + index * row_length, 1};
    else if constexpr (Mode == access_mode::atomic)
      return atomic<T, Space>(multi_ptr<T, Space>(first + index));
    else
      return first[index];
  }
};

/// A `Layout` has the `size` of a box, the address of its `first()` element, and the `array()` that it is part of.
template <class Derived, class T, int Dimensions, access_mode Mode, addrspace Space, class Layout>
class AccessorElements : public AccessorHandle<Derived> {
  static_assert(Dimensions >= 0 && Dimensions <= 3, "an accessor has at most three dimensions");
  static_assert(!std::is_const_v<T> || Mode == access_mode::read, "an accessor to const elements can only read");

  static constexpr int kRank = kAtLeastOne<Dimensions>;
  using Reached = std::conditional_t<Mode == access_mode::atomic, atomic<T, Space>, ValueIn<T, Mode>&>;
  template <class Value>
  using Iterator = std::conditional_t<kRank == 1, Value*, BoxIterator<Value, kRank>>;
  template <int N>
  using IfAssignable = std::enable_if_t<N == 0 && Mode != access_mode::read && Mode != access_mode::atomic, int>;

 public:
  using value_type = ValueIn<T, Mode>;
  using reference = value_type&;
  using const_reference = const T&;
  using iterator = Iterator<value_type>;
  using const_iterator = Iterator<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value_type, Space, IsDecorated>;

  size_type size() const noexcept { return layout_.size.size(); }
  size_type byte_size() const noexcept { return size() * sizeof(T); }
  size_type max_size() const noexcept { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const noexcept { return size() == 0; }
  size_type get_count() const noexcept { return size(); }
  size_type get_size() const noexcept { return byte_size(); }
  range<kRank> get_range() const noexcept { return layout_.size; }

  void swap(Derived& other) noexcept { std::swap(static_cast<Derived&>(*this), other); }

  // Not a template, so that the built-in operators find it.
  operator ResultIf<Dimensions == 0, Reached>() const noexcept { return reach(0); }

  template <int N = Dimensions, IfAssignable<N> = 0>
  const Derived& operator=(const value_type& value) const {
    reach(0) = value;
    return static_cast<const Derived&>(*this);
  }
  template <int N = Dimensions, IfAssignable<N> = 0>
  const Derived& operator=(value_type&& value) const {
    reach(0) = std::move(value);
    return static_cast<const Derived&>(*this);
  }

  Reached operator[](id<kRank> index) const noexcept {
    static_assert(Dimensions > 0, "an accessor without dimensions takes no subscript");
    return reach(linear(index, layout_.array()));
  }

  // A template, so that an `item<1>`, which converts to a number as well as to an `id`, takes the other.
  template <int N = Dimensions, std::enable_if_t<(N > 0), int> = 0>
  decltype(auto) operator[](std::size_t index) const noexcept {
    if constexpr (N == 1) {
      return reach(index);
    } else {
      id<N> start;
      start[0] = index;
      return Subscripts<T, N - 1, Mode, Space>{first() + linear(start, layout_.array()), layout_.array()[N - 1]};
    }
  }

  iterator begin() const noexcept {
    if constexpr (kRank == 1)
      return first();
    else
      return {first(), layout_.size, layout_.array()};
  }
  iterator end() const noexcept { return begin() + static_cast<difference_type>(size()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

  friend const Layout& layout_of(const AccessorElements& elements) noexcept { return elements.layout_; }

 protected:
  AccessorElements() = default;
  AccessorElements(AccessRef access, const Layout& layout) noexcept
      : AccessorHandle<Derived>(std::move(access)), layout_(layout) {}

  value_type* first() const noexcept { return static_cast<value_type*>(layout_.first()); }

  Layout layout_;

 private:
  Reached reach(std::size_t index) const noexcept { return Subscripts<T, 1, Mode, Space>{first(), 1}[index]; }
};

}  // namespace exposed

}  // namespace sycl::detail
