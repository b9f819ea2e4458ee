// An array that commands reach through accessors, from which the runtime learns their order.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/byte_count.hpp>
#include <sycl/detail/memory_handle.hpp>
#include <sycl/memory_properties.hpp>
#include <sycl/span.hpp>

#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace sycl {
namespace detail {

template <class Iterator>
using CategoryOf = typename std::iterator_traits<Iterator>::iterator_category;

template <class Allocator>
using IfAllocator = decltype(std::declval<Allocator&>().allocate(std::size_t()));

/// Whether a box is one run of its array's elements.
template <int Dimensions>
bool is_contiguous(const range<Dimensions>& box, const range<Dimensions>& array) noexcept {
  bool has_several = false;
  for (int d = 0; d < Dimensions; ++d) {
    if (has_several && box[d] != array[d]) return box.size() == 0;
    has_several |= box[d] > 1;
  }
  return true;
}

}  // namespace detail

template <class T, int Dimensions, class Allocator>
class buffer : public detail::MemoryHandle<buffer<T, Dimensions, Allocator>, Allocator> {
  using Base = detail::MemoryHandle<buffer, Allocator>;
  using Mutable = std::remove_const_t<T>;
  using Range = range<Dimensions>;

  template <class Container>
  using IfContainer =
      std::enable_if_t<Dimensions == 1 && std::is_same_v<const detail::RangeElement<Container>, const T>, int>;
  template <class Iterator>
  using IfIterator = std::enable_if_t<Dimensions == 1, detail::CategoryOf<Iterator>*>;
  template <class U, int N>
  using Reinterpreted =
      buffer<U, N, typename std::allocator_traits<Allocator>::template rebind_alloc<std::remove_const_t<U>>>;

 public:
  using value_type = T;
  using reference = T&;
  using const_reference = const T&;
  using allocator_type =
      detail::Given<Allocator>;  // Only the guides below deduce it, so a property is not taken for one.

  buffer(const range<Dimensions>& size, const allocator_type& allocator, const property_list& properties = {})
      : buffer(detail::HostMemory(), size, allocator, properties) {}
  buffer(const range<Dimensions>& size, const property_list& properties = {}) : buffer(size, Allocator(), properties) {}

  buffer(Mutable* data, const Range& size, const allocator_type& allocator, const property_list& properties = {})
      : buffer(host(data), size, allocator, properties) {}
  buffer(Mutable* data, const Range& size, const property_list& properties = {})
      : buffer(data, size, Allocator(), properties) {}

  // Templates, so that `nullptr` takes the two above.
  template <class = void>
  buffer(const Mutable* data, const Range& size, const allocator_type& allocator, const property_list& properties = {})
      : buffer(host(data), size, allocator, properties) {}
  template <class = void>
  buffer(const Mutable* data, const Range& size, const property_list& properties = {})
      : buffer(data, size, Allocator(), properties) {}

  template <class Container, IfContainer<Container> = 0>
  buffer(Container& container, const allocator_type& allocator, const property_list& properties = {})
      : buffer(std::data(container), Range(std::size(container)), allocator, properties) {}
  template <class Container, IfContainer<Container> = 0>
  buffer(Container& container, const property_list& properties = {}) : buffer(container, Allocator(), properties) {}

  buffer(const std::shared_ptr<T>& data, const Range& size, const allocator_type& allocator,
         const property_list& properties = {})
      : buffer(host(data.get(), data), size, allocator, properties) {}
  buffer(const std::shared_ptr<T>& data, const Range& size, const property_list& properties = {})
      : buffer(data, size, Allocator(), properties) {}
  buffer(const std::shared_ptr<T[]>& data, const Range& size, const allocator_type& allocator,
         const property_list& properties = {})
      : buffer(host(data.get(), data), size, allocator, properties) {}
  buffer(const std::shared_ptr<T[]>& data, const Range& size, const property_list& properties = {})
      : buffer(data, size, Allocator(), properties) {}

  template <class Iterator, IfIterator<Iterator> = nullptr>
  buffer(Iterator first, Iterator last, const allocator_type& allocator, const property_list& properties = {})
      : buffer(copy_of(first, last, allocator, properties)) {}
  template <class Iterator, IfIterator<Iterator> = nullptr>
  buffer(Iterator first, Iterator last, const property_list& properties = {})
      : buffer(first, last, Allocator(), properties) {}

  buffer(buffer& parent, const id<Dimensions>& origin, const range<Dimensions>& size)
      : buffer(parent.part(origin, size), size, parent.get_allocator()) {}

  Range get_range() const { return range_; }
  std::size_t size() const noexcept { return range_.size(); }
  std::size_t byte_size() const noexcept { return size() * sizeof(T); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  bool is_sub_buffer() const { return detail::is_sub_buffer(this->object()); }

  template <access_mode Mode = detail::kDefaultMode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group) {
    return {*this, group};
  }
  template <access_mode Mode = detail::kDefaultMode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group, Range size, id<Dimensions> offset = {}) {
    return {*this, group, size, offset};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return *this;
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(Range size, id<Dimensions> offset = {}) {
    return {*this, size, offset};
  }
  template <class... Arguments>
  auto get_access(Arguments&&... arguments) {
    return accessor(*this, arguments...);
  }
  template <class... Arguments>
  auto get_host_access(Arguments&&... arguments) {
    return host_accessor(*this, arguments...);
  }

  template <class Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    detail::set_final_data(this->object(), detail::copy_to<Mutable>(destination, size()));
  }
  void set_write_back(bool flag = true) { detail::set_write_back(this->object(), flag); }

  template <class U, int N>
  Reinterpreted<U, N> reinterpret(range<N> size) const {
    if (detail::byte_count(size, sizeof(U)) != byte_size())
      detail::fail(errc::invalid, "a reinterpreted buffer must have as many bytes as the original");
    using Other = typename Reinterpreted<U, N>::allocator_type;
    if constexpr (std::is_constructible_v<Other, Allocator>)
      return {object_of(*this), size, Other(this->get_allocator())};
    else
      return {object_of(*this), size, Other()};
  }
  template <class U, int N = Dimensions,
            std::enable_if_t<N == 1 || (N == Dimensions && sizeof(U) == sizeof(T)), int> = 0>
  Reinterpreted<U, N> reinterpret() const {
    if constexpr (N == 1)
      return reinterpret<U, 1>(byte_size() / sizeof(U));
    else
      return reinterpret<U, N>(range_);
  }

 private:
  template <class, int, class>
  friend class buffer;

  buffer(detail::HostMemory memory, const Range& size, const Allocator& allocator, const property_list& properties)
      : Base(detail::byte_count(size, sizeof(T)), alignof(T), std::move(memory), allocator, properties), range_(size) {}
  template <class Object, std::enable_if_t<std::is_same_v<Object, detail::BufferRef>, int> = 0>
  buffer(Object object, const Range& size, const Allocator& allocator)
      : Base(std::move(object), allocator), range_(size) {}

  template <class U>
  static detail::HostMemory host(U* data, std::shared_ptr<const void> owner = nullptr) {
    using detail::HostUse;
    constexpr HostUse kIfMutable = std::is_const_v<U> ? HostUse::initial_value : HostUse::read_write;
    return {data, std::is_const_v<T> ? HostUse::read_only : kIfMutable, std::move(owner)};
  }

  template <class Iterator>
  static buffer copy_of(Iterator first, Iterator last, const Allocator& allocator, const property_list& properties) {
    if constexpr (std::is_convertible_v<detail::CategoryOf<Iterator>, std::forward_iterator_tag>) {
      buffer copy(Range(static_cast<std::size_t>(std::distance(first, last))), allocator, properties);
      std::uninitialized_copy(first, last, static_cast<Mutable*>(detail::initial_contents(copy.object())));
      return copy;
    } else {
      const std::vector<Mutable> elements(first, last);
      return copy_of(elements.begin(), elements.end(), allocator, properties);
    }
  }

  detail::BufferRef part(const id<Dimensions>& origin, const Range& size) const {
    if (!detail::fits(origin, size, range_)) detail::fail(errc::invalid, "the sub-buffer goes beyond its parent");
    if (!detail::is_contiguous(size, range_))
      detail::fail(errc::invalid, "a sub-buffer must be a contiguous part of its parent");
    return detail::make_sub_buffer(object_of(*this), detail::linear(origin, range_) * sizeof(T),
                                   size.size() * sizeof(T));
  }

  Range range_;
};

template <class Iterator, class Allocator, class = detail::IfAllocator<Allocator>>
buffer(Iterator, Iterator, Allocator, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1, Allocator>;
template <class Iterator>
buffer(Iterator, Iterator, const property_list& = {}) -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;
template <class T, int Dimensions, class Allocator, class = detail::IfAllocator<Allocator>>
buffer(const T*, const range<Dimensions>&, Allocator, const property_list& = {}) -> buffer<T, Dimensions, Allocator>;
template <class T, int Dimensions>
buffer(const T*, const range<Dimensions>&, const property_list& = {}) -> buffer<T, Dimensions>;
template <class T>
buffer(const T*, std::size_t, const property_list& = {}) -> buffer<T, 1>;
template <class T, int Dimensions, class Allocator, class = detail::IfAllocator<Allocator>>
buffer(const std::shared_ptr<T>&, const range<Dimensions>&, Allocator, const property_list& = {})
    -> buffer<std::remove_extent_t<T>, Dimensions, Allocator>;
template <class Container, class Allocator, class = detail::IfAllocator<Allocator>>
buffer(Container&, Allocator, const property_list& = {})
    -> buffer<std::remove_const_t<detail::RangeElement<Container>>, 1, Allocator>;
template <class Container>
buffer(Container&, const property_list& = {}) -> buffer<std::remove_const_t<detail::RangeElement<Container>>, 1>;

template <class T, int Dimensions, class Allocator>
struct is_property_of<property::buffer::use_host_ptr, buffer<T, Dimensions, Allocator>> : std::true_type {};
template <class T, int Dimensions, class Allocator>
struct is_property_of<property::buffer::use_mutex, buffer<T, Dimensions, Allocator>> : std::true_type {};
template <class T, int Dimensions, class Allocator>
struct is_property_of<property::buffer::context_bound, buffer<T, Dimensions, Allocator>> : std::true_type {};

}  // namespace sycl

template <class T, int Dimensions, class Allocator>
struct std::hash<sycl::buffer<T, Dimensions, Allocator>>
    : sycl::detail::HandleHash<sycl::buffer<T, Dimensions, Allocator>> {};
