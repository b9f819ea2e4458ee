// The handler records one command group.
#pragma once

#include <sycl/detail/access_record.hpp>
#include <sycl/detail/byte_count.hpp>
#include <sycl/detail/command_group.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/invoke.hpp>
#include <sycl/exception.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/kernel.hpp>
#include <sycl/specialization_constant.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace sycl {

class event;

class handler {
 public:
  handler(const handler&) = delete;
  handler& operator=(const handler&) = delete;

  // Kernels.

  template <class Name = detail::Unnamed, class Function>
  void single_task(const Function& function) {
    detail::launch<Name>(*this, detail::TaskEntry<Function>{function}, {});
  }

  // One overload for each dimension, so that a number or a list in braces converts. `rest` is any reductions and then
  // the function object.
#define ANYWARP_PARALLEL_FOR(Space, ...)                                                            \
  template <class Name = detail::Unnamed, __VA_ARGS__>                                              \
  std::enable_if_t<detail::kEndsInKernel<Rest...>> parallel_for(Space space, const Rest&... rest) { \
    using detail::launch_over;                                                                      \
    launch_over<Name>(*this, space, rest...);                                                       \
  }
  ANYWARP_PARALLEL_FOR(range<1>, class... Rest)
  ANYWARP_PARALLEL_FOR(range<2>, class... Rest)
  ANYWARP_PARALLEL_FOR(range<3>, class... Rest)
  ANYWARP_PARALLEL_FOR(nd_range<Dimensions>, int Dimensions, class... Rest)
#undef ANYWARP_PARALLEL_FOR

  template <class Name = detail::Unnamed, class Function, int Dimensions>
  void parallel_for(range<Dimensions> size, id<Dimensions> offset, const Function& function) {
    detail::launch<Name>(*this, detail::OffsetRangeEntry<Dimensions, Function>{function, size, offset},
                         detail::shape_of(detail::LaunchShape::Kind::range, size));
  }

  template <class Name = detail::Unnamed, class Function, int Dimensions>
  void parallel_for_work_group(range<Dimensions> groups, const Function& function) {
    detail::launch<Name>(*this, detail::HierarchicalEntry<Dimensions, Function>{function},
                         detail::shape_of(detail::LaunchShape::Kind::hierarchical, groups));
  }

  template <class Name = detail::Unnamed, class Function, int Dimensions>
  void parallel_for_work_group(range<Dimensions> groups, range<Dimensions> group_size, const Function& function) {
    detail::launch<Name>(*this, detail::HierarchicalEntry<Dimensions, Function>{function},
                         detail::shape_of(detail::LaunchShape::Kind::hierarchical, groups, group_size));
  }

  // Explicit operations on accessors. Each requires its accessors, so they may be placeholders.

  template <class T, int N, access_mode Mode, target Target, access::placeholder P>
  void require(const accessor<T, N, Mode, Target, P>& placeholder) {
    detail::require(*this, access_of(placeholder).get());
  }

  template <class T, int N, access_mode Mode, target Target, access::placeholder P, class U>
  void copy(const accessor<T, N, Mode, Target, P>& from, U* to) {
    detail::copy_region(*this, detail::source_region(from), to);
  }
  template <class T, int N, access_mode Mode, target Target, access::placeholder P, class U>
  void copy(const accessor<T, N, Mode, Target, P>& from, std::shared_ptr<U> to) {
    copy(from, to.get());
    detail::keep_until_end(*this, std::move(to));
  }
  template <class U, class T, int N, access_mode Mode, target Target, access::placeholder P>
  void copy(const U* from, const accessor<T, N, Mode, Target, P>& to) {
    detail::copy_region(*this, from, detail::destination_region(to));
  }
  template <class U, class T, int N, access_mode Mode, target Target, access::placeholder P>
  void copy(std::shared_ptr<U> from, const accessor<T, N, Mode, Target, P>& to) {
    copy(from.get(), to);
    detail::keep_until_end(*this, std::move(from));
  }
  template <class T, int N, access_mode Mode, target Target, access::placeholder P, class U, int M, access_mode ToMode,
            target ToTarget, access::placeholder Q>
  void copy(const accessor<T, N, Mode, Target, P>& from, const accessor<U, M, ToMode, ToTarget, Q>& to) {
    detail::copy_region(*this, detail::source_region(from), detail::destination_region(to));
  }

  template <class T, int N, access_mode Mode, target Target, access::placeholder P>
  void fill(const accessor<T, N, Mode, Target, P>& to, const detail::Given<T>& value) {
    detail::fill_region(*this, detail::destination_region(to), std::addressof(value), sizeof(T));
  }

  template <class T, int N, access_mode Mode, target Target, access::placeholder P>
  void update_host(const accessor<T, N, Mode, Target, P>& of) {
    detail::update_host(*this, access_of(of).get());
  }

  // Kernel bundles and specialization constants.

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable>& bundle);

  template <auto& Id>
  void set_specialization_constant(detail::ValueOf<Id> value) {
    set_constant(&Id, std::addressof(value), sizeof value);
  }
  template <auto& Id>
  detail::ValueOf<Id> get_specialization_constant() const {
    detail::ValueBytes<detail::ValueOf<Id>> found;
    get_constant(&Id, found.bytes, sizeof found.bytes);
    return found.value();
  }

  // The specification keeps these for built-in kernels and those of a native API, and there are none of either.

  void single_task(const kernel&) { refuse_kernel_object(); }
  template <int Dimensions>
  void parallel_for(range<Dimensions>, const kernel&) {
    refuse_kernel_object();
  }
  template <int Dimensions>
  void parallel_for(nd_range<Dimensions>, const kernel&) {
    refuse_kernel_object();
  }
  template <class T>
  void set_arg(int /*index*/, T&&) {
    refuse_kernel_object();
  }
  template <class... Arguments>
  void set_args(Arguments&&...) {
    refuse_kernel_object();
  }

  // Unified shared memory.

  void memcpy(void* to, const void* from, std::size_t bytes);
  template <class T>
  void copy(const T* from, T* to, std::size_t count) {
    memcpy(to, from, detail::byte_count(range(count), sizeof(T)));
  }

  void memset(void* to, int value, std::size_t bytes) { fill(to, static_cast<unsigned char>(value), bytes); }
  template <class T>
  void fill(void* to, const T& pattern, std::size_t count) {
    fill_bytes(to, std::addressof(pattern), sizeof(T), count);
  }

  // These are hints. A GPU takes either as a prefetch, and the CPU has no use for them.
  void prefetch(const void* start, std::size_t bytes);
  void mem_advise(const void* start, std::size_t bytes, int /*advice*/) { prefetch(start, bytes); }

  // Host tasks.

  template <class Function>
  void host_task(Function&& function) {
    using Task = std::decay_t<Function>;
    set_host_task([task = std::make_shared<Task>(std::forward<Function>(function))] {
      if constexpr (std::is_invocable_v<Task&>)
        (*task)();
      else
        (*task)(detail::Maker::make<interop_handle>(backend::ext_anywarp_runtime));
    });
  }

  // Dependencies.

  void depends_on(const event& earlier);
  void depends_on(const std::vector<event>& earlier);

  friend detail::library::CommandGroup& group_of(const handler& it) noexcept { return it.group_; }

 private:
  friend class queue;

  explicit handler(detail::library::CommandGroup& group) : group_(group) {}

  [[noreturn]] static void refuse_kernel_object();
  void set_constant(const void* id, const void* value, std::size_t bytes);
  void get_constant(const void* id, void* value, std::size_t bytes) const;
  void fill_bytes(void* to, const void* pattern, std::size_t pattern_bytes, std::size_t count);
  void set_host_task(std::function<void()> task);

  detail::library::CommandGroup& group_;
};

}  // namespace sycl
