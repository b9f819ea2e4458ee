// Queues, and their shortcuts for command groups of one line.
#pragma once

#include <sycl/context.hpp>
#include <sycl/detail/invoke_arguments.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/handler.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace sycl {

namespace property::queue {

struct enable_profiling : detail::Property {
  static constexpr std::string_view kName = "queue::enable_profiling";
};

struct in_order : detail::Property {
  static constexpr std::string_view kName = "queue::in_order";
};

}  // namespace property::queue

template <>
struct is_property_of<property::queue::enable_profiling, queue> : std::true_type {};
template <>
struct is_property_of<property::queue::in_order, queue> : std::true_type {};

class queue : public detail::BackendObject<queue, detail::library::Queue>, public detail::WithProperties<queue> {
 public:
  explicit queue(const property_list& properties = {}) : queue(device(), properties) {}
  explicit queue(const async_handler& on_error, const property_list& properties = {})
      : queue(device(), on_error, properties) {}
  explicit queue(const device& target, const property_list& properties = {})
      : queue(target, async_handler(), properties) {}
  explicit queue(const device& target, const async_handler& on_error, const property_list& properties = {});
  explicit queue(const context& owner, const device& target, const property_list& properties = {})
      : queue(owner, target, async_handler(), properties) {}
  explicit queue(const context& owner, const device& target, const async_handler& on_error,
                 const property_list& properties = {});

  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit queue(const Selector& selector, const property_list& properties = {})
      : queue(device(selector), properties) {}
  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit queue(const Selector& selector, const async_handler& on_error, const property_list& properties = {})
      : queue(device(selector), on_error, properties) {}
  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit queue(const context& owner, const Selector& selector, const property_list& properties = {})
      : queue(owner, device(selector), properties) {}
  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit queue(const context& owner, const Selector& selector, const async_handler& on_error,
                 const property_list& properties = {})
      : queue(owner, device(selector), on_error, properties) {}

  context get_context() const;
  device get_device() const;
  bool is_in_order() const;

  /// If it throws, nothing has changed.
  template <class Function>
  event submit(Function function) {
    return submit_group([](void* erased, handler& group) { (*static_cast<Function*>(erased))(group); },
                        std::addressof(function));
  }
  /// The specification lets an implementation never fall back, and this one never does.
  template <class Function>
  event submit(Function function, const queue& /*secondary*/) {
    return submit(std::move(function));
  }

  void wait();
  void throw_asynchronous();
  void wait_and_throw() {
    wait();
    throw_asynchronous();
  }

  // Kernels.

  template <class KernelName = detail::Unnamed, class KernelType>
  event single_task(const KernelType& function) {
    return single_task<KernelName>(Events(), function);
  }
  template <class KernelName = detail::Unnamed, class KernelType>
  event single_task(event earlier, const KernelType& function) {
    return single_task<KernelName>(Events{std::move(earlier)}, function);
  }
  template <class KernelName = detail::Unnamed, class KernelType>
  event single_task(const std::vector<event>& earlier, const KernelType& function) {
    return submit_after(earlier, [&](handler& group) { group.single_task<KernelName>(function); });
  }

// A range's dimensions are not deduced, so that a number or a list in braces can stand for it.
#define ANYWARP_PARALLEL_FOR(Range, ...)                                                                               \
  template <class KernelName = detail::Unnamed, __VA_ARGS__>                                                           \
  std::enable_if_t<detail::kEndsInKernel<Rest...>, event> parallel_for(Range items, Rest&&... rest) {                  \
    return parallel_for<KernelName>(items, Events(), std::forward<Rest>(rest)...);                                     \
  }                                                                                                                    \
  template <class KernelName = detail::Unnamed, __VA_ARGS__>                                                           \
  std::enable_if_t<detail::kEndsInKernel<Rest...>, event> parallel_for(Range items, event earlier, Rest&&... rest) {   \
    return parallel_for<KernelName>(items, Events{std::move(earlier)}, std::forward<Rest>(rest)...);                   \
  }                                                                                                                    \
  template <class KernelName = detail::Unnamed, __VA_ARGS__>                                                           \
  std::enable_if_t<detail::kEndsInKernel<Rest...>, event> parallel_for(Range items, const std::vector<event>& earlier, \
                                                                       Rest&&... rest) {                               \
    return submit_after(earlier,                                                                                       \
                        [&](handler& group) { group.parallel_for<KernelName>(items, std::forward<Rest>(rest)...); });  \
  }

  ANYWARP_PARALLEL_FOR(range<1>, class... Rest)
  ANYWARP_PARALLEL_FOR(range<2>, class... Rest)
  ANYWARP_PARALLEL_FOR(range<3>, class... Rest)
  ANYWARP_PARALLEL_FOR(nd_range<Dimensions>, int Dimensions, class... Rest)
#undef ANYWARP_PARALLEL_FOR

  // Unified shared memory.

  event memcpy(void* to, const void* from, std::size_t bytes, const std::vector<event>& earlier = {});
  event memcpy(void* to, const void* from, std::size_t bytes, event earlier) {
    return memcpy(to, from, bytes, Events{std::move(earlier)});
  }

  template <class T>
  event copy(const T* from, T* to, std::size_t count, const std::vector<event>& earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.copy(from, to, count); });
  }
  template <class T>
  event copy(const T* from, T* to, std::size_t count, event earlier) {
    return copy(from, to, count, Events{std::move(earlier)});
  }

  event memset(void* to, int value, std::size_t bytes, const std::vector<event>& earlier = {});
  event memset(void* to, int value, std::size_t bytes, event earlier) {
    return memset(to, value, bytes, Events{std::move(earlier)});
  }

  template <class T>
  event fill(void* to, const T& pattern, std::size_t count, const std::vector<event>& earlier = {}) {
    return submit_after(earlier, [&](handler& group) { group.fill(to, pattern, count); });
  }
  template <class T>
  event fill(void* to, const T& pattern, std::size_t count, event earlier) {
    return fill(to, pattern, count, Events{std::move(earlier)});
  }

  event prefetch(const void* start, std::size_t bytes, const std::vector<event>& earlier = {});
  event prefetch(const void* start, std::size_t bytes, event earlier) {
    return prefetch(start, bytes, Events{std::move(earlier)});
  }

  event mem_advise(const void* start, std::size_t bytes, int advice, const std::vector<event>& earlier = {});
  event mem_advise(const void* start, std::size_t bytes, int advice, event earlier) {
    return mem_advise(start, bytes, advice, Events{std::move(earlier)});
  }

  // Explicit operations on accessors, which must be placeholders.

  /// One side is an accessor. The other is one too, or a pointer, or a shared pointer.
  template <class From, class To>
  event copy(From from, To to) {
    return submit([&](handler& group) { group.copy(from, to); });
  }

  template <class T, int N, access_mode Mode, target Target, access::placeholder P>
  event fill(const accessor<T, N, Mode, Target, P>& to, const detail::Given<T>& value) {
    return submit([&](handler& group) { group.fill(to, value); });
  }

  template <class T, int N, access_mode Mode, target Target, access::placeholder P>
  event update_host(const accessor<T, N, Mode, Target, P>& of) {
    return submit([&](handler& group) { group.update_host(of); });
  }

 private:
  friend WithProperties;

  using Events = std::vector<event>;

  const property_list& properties() const;
  event submit_group(void (*record)(void* function, handler& group), void* function);

  template <class Function>
  event submit_after(const Events& earlier, const Function& function) {
    return submit([&](handler& group) {
      group.depends_on(earlier);
      function(group);
    });
  }
};

}  // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::HandleHash<sycl::queue> {};
