// Devices, queues, events, host tasks and unified shared memory.

#include <cuda/cuda.h>

#include <atomic>
#include <future>
#include <optional>
#include <stdexcept>
#include <thread>

#include "sycl/runtime/support.h"

namespace {

using sycl::aspect;
using sycl::info::event_command_status;
namespace info = sycl::info;

using Commands = WithQueue;
using Usm = WithQueue;
using FaultsAsErrors = WithQueue;

struct Declared {
  Declared(const Declared& other);
};

}  // namespace

template <>
struct sycl::is_device_copyable<Declared> : std::true_type {};

namespace {

static_assert(sycl::is_device_copyable_v<std::tuple<int, std::optional<Declared>>>);
static_assert(sycl::is_device_copyable_v<const Declared[2][3]>);
static_assert(sycl::is_device_copyable_v<std::array<std::string, 0>>);
static_assert(!sycl::is_device_copyable_v<std::pair<int, std::string>>);

sycl::event run_on_host(sycl::queue& queue, const std::function<void()>& task,
                        const std::vector<sycl::event>& earlier = {}) {
  return queue.submit([&](sycl::handler& group) {
    group.depends_on(earlier);
    group.host_task(task);
  });
}

/// Appends a decimal digit to `*number`.
sycl::event append(sycl::queue& queue, int* number, int digit, const std::vector<sycl::event>& earlier = {}) {
  return queue.single_task(earlier, [=] { *number = *number * 10 + digit; });
}

event_command_status status_of(const sycl::event& event) {
  return event.get_info<info::event::command_execution_status>();
}

/// A host task that ends when it is told to.
class Gate {
 public:
  explicit Gate(sycl::queue& queue)
      : passed(run_on_host(queue, [opened = opened_.get_future().share()] { opened.wait(); })) {}

  void open() { opened_.set_value(); }

 private:
  std::promise<void> opened_;

 public:
  const sycl::event passed;
};

sycl::async_handler appending_messages_to(std::string& messages) {
  return [&messages](const sycl::exception_list& errors) {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception& known) {
        messages += known.what();
      }
    }
  };
}

std::function<void()> throwing(const char* message) {
  return [=] { throw std::runtime_error(message); };
}

TEST(Devices, EveryKindOfSelectorFindsTheCpu) {
  const sycl::device cpu;
  EXPECT_TRUE(cpu.is_cpu());
  EXPECT_EQ(sycl::device(cpu.is_gpu() ? sycl::gpu_selector_v : sycl::cpu_selector_v), cpu);
  EXPECT_EQ(sycl::cpu_selector().select_device(), cpu);
  EXPECT_EQ(sycl::device(sycl::aspect_selector(aspect::cpu, aspect::fp64)), cpu);
  EXPECT_EQ(sycl::queue([](auto& any) { return any.is_cpu(); }).get_device(), cpu);
  EXPECT_EQ(sycl::platform().get_devices(info::device_type::automatic), std::vector{cpu});
  EXPECT_REFUSAL(runtime, sycl::device(sycl::aspect_selector({}, {aspect::cpu})));
}

TEST(Devices, AskingForAGpuTellsOfProfiles) {
  testing::internal::CaptureStderr();
  EXPECT_REFUSAL(runtime, sycl::queue(sycl::gpu_selector{}));
  EXPECT_NE(testing::internal::GetCapturedStderr().find("--like"), std::string::npos);
}

TEST(Devices, WhatTheyCannotDoIsRefused) {
  const sycl::device cpu;
  EXPECT_REFUSAL(feature_not_supported, cpu.create_sub_devices<info::partition_property::partition_equally>(1));
  EXPECT_REFUSAL(invalid, cpu.get_info<info::device::parent_device>());
  EXPECT_REFUSAL(invalid, sycl::context(std::vector<sycl::device>{}));
  EXPECT_REFUSAL(invalid, sycl::exception(sycl::errc::kernel).get_context());
}

TEST_F(Commands, QueuesShareAContextUnlessTheyAreGivenOne) {
  EXPECT_EQ(sycl::queue().get_context(), queue.get_context());
  EXPECT_NE(sycl::queue(sycl::context(), sycl::device()).get_context(), queue.get_context());
}

TEST_F(Commands, EventsOrderThemAcrossQueuesAndHoldUpNoOthers) {
  sycl::queue other;
  Gate gate(queue);
  const sycl::event first = append(other, cells, 1, {gate.passed});
  const sycl::event second = append(queue, cells, 2, {first});
  append(queue, cells + 1, 7).wait();
  EXPECT_EQ(status_of(gate.passed), event_command_status::running);
  EXPECT_EQ(status_of(second), event_command_status::submitted);
  EXPECT_EQ(second.get_wait_list(), std::vector{first});
  gate.open();
  second.wait();
  EXPECT_EQ(status_of(first), event_command_status::complete);
  EXPECT_EQ(cells[0], 12);
  EXPECT_EQ(cells[1], 7);
}

TEST_F(Commands, AnInOrderQueueLosesNothingOfWhatThreadsSubmitAtOnce) {
  sycl::queue ordered(sycl::property::queue::in_order{});
  const auto count = [&] {
    for (int i = 0; i < 500; ++i) ordered.single_task([cell = cells] { ++*cell; });
  };
  std::thread other(count);
  count();
  other.join();
  ordered.wait();
  EXPECT_EQ(cells[0], 1000);
}

TEST_F(Commands, WhatFollowsAHeldOneIsHeldAndOutlivesItsQueue) {
  sycl::buffer<int> buffer(1);
  auto view = std::make_optional(buffer.get_host_access());
  sycl::event last;
  {
    sycl::queue ordered(sycl::property::queue::in_order{});
    ordered.submit([&](sycl::handler& group) {
      group.host_task([cell = cells, in = sycl::accessor(buffer, group, sycl::read_only_host_task)] { *cell = in[0]; });
    });
    last = append(ordered, cells, 2);
  }
  append(queue, cells, 3, {last});
  (*view)[0] = 1;
  std::jthread releaser([&] { view.reset(); });
  queue.wait();
  EXPECT_EQ(cells[0], 123);
}

TEST_F(Commands, AGroupThatThrowsDoesNothing) {
  EXPECT_REFUSAL(invalid, queue.submit([&](sycl::handler& group) {
    group.fill(cells, 1, 1);
    group.fill(cells, 2, 1);
  }));
  EXPECT_REFUSAL(invalid, queue.memcpy(cells, nullptr, 1));
  queue.wait();
  EXPECT_EQ(cells[0], 0);
}

TEST_F(Commands, ProfilingTimesEncloseTheActionAlone) {
  using namespace info::event_profiling;
  const auto now = [] { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); };
  sycl::queue timed(sycl::property::queue::enable_profiling{});
  Gate gate(queue);
  std::uint64_t during = 0;
  const sycl::event task = run_on_host(timed, [&] { during = now(); }, {gate.passed});
  const std::uint64_t opened = now();
  gate.open();
  const std::uint64_t end = task.get_profiling_info<command_end>();
  const std::vector times{task.get_profiling_info<command_submit>(), opened, task.get_profiling_info<command_start>(),
                          during, end};
  EXPECT_TRUE(std::is_sorted(times.begin(), times.end())) << testing::PrintToString(times);
  EXPECT_REFUSAL(invalid, gate.passed.get_profiling_info<command_start>());
}

TEST_F(Commands, AHostTaskMayBeMoveOnlyAndIsDestroyedBeforeItIsComplete) {
  auto shared = std::make_shared<int>(5);
  const sycl::event done = queue.submit([&](sycl::handler& group) {
    group.host_task([shared, cell = cells, own = std::make_unique<int>(4)](sycl::interop_handle) { *cell = *own; });
  });
  done.wait();
  EXPECT_EQ(cells[0], 4);
  EXPECT_EQ(shared.use_count(), 1);
}

TEST_F(Commands, AHostTaskMayWaitForAnotherQueueButNotForItsOwn) {
  sycl::queue other;
  run_on_host(queue, [&] {
    append(other, cells, 1).wait();
    append(other, cells, 2);
    other.wait();
    cells[1] = cells[0];
    EXPECT_REFUSAL(invalid, queue.wait());
  }).wait_and_throw();
  EXPECT_EQ(cells[1], 12);
}

TEST(AsyncErrors, EachGoesOnceToItsQueuesHandlerOrElseItsContexts) {
  std::string of_context, of_queue;
  const sycl::context context(appending_messages_to(of_context));
  sycl::queue plain(context, sycl::device()), handled(context, sycl::device(), appending_messages_to(of_queue));
  const sycl::event last = run_on_host(handled, throwing("b"), {run_on_host(plain, throwing("a"))});
  last.wait();
  EXPECT_EQ(of_context + of_queue, "");
  last.wait_and_throw();
  handled.throw_asynchronous();
  EXPECT_EQ(of_context, "a");
  EXPECT_EQ(of_queue, "b");
}

TEST(AsyncErrors, AQueueReportsWhatIsLeftWhenItIsDestroyed) {
  std::string messages;
  {
    sycl::queue queue(appending_messages_to(messages));
    run_on_host(queue, throwing("left")).wait();
  }
  EXPECT_EQ(messages, "left");
}

TEST(AsyncErrorsDeathTest, WithoutAHandlerOneEndsTheProcess) {
  sycl::queue queue;
  EXPECT_DEATH(run_on_host(queue, throwing("unheard")).wait_and_throw(), "no async_handler: unheard");
}

TEST_F(FaultsAsErrors, AFailedKernelIsAnAsynchronousErrorAndTheQueueGoesOn) {
  std::string messages;
  sycl::queue handled(appending_messages_to(messages));
  handled.single_task<class Doomed>([] { std::abort(); });
  handled.wait_and_throw();
  EXPECT_NE(messages.find("Doomed failed"), std::string::npos) << messages;
  append(handled, cells, 1).wait_and_throw();
  EXPECT_EQ(cells[0], 1);
}

TEST_F(Usm, AnAllocationIsKnownThroughoutAndOnlyToItsContext) {
  using sycl::usm::alloc;
  for (const alloc kind : {alloc::host, alloc::device, alloc::shared}) {
    char* const start = sycl::aligned_alloc<char>(1 << 16, 10, queue, kind);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(start) % (1 << 16), 0U);
    EXPECT_EQ(sycl::get_pointer_type(start + 9, queue.get_context()), kind);
    EXPECT_EQ(sycl::get_pointer_type(start + 10, queue.get_context()), alloc::unknown);
    EXPECT_EQ(sycl::get_pointer_device(start, queue.get_context()), queue.get_device());
    EXPECT_REFUSAL(invalid, sycl::get_pointer_device(start, sycl::context()));
    EXPECT_REFUSAL(invalid, sycl::free(start + 1, queue));
    sycl::free(start, queue);
    EXPECT_REFUSAL(invalid, sycl::free(start, queue));
  }
}

TEST_F(Usm, WhatCannotBeAllocatedIsNull) {
  EXPECT_EQ(sycl::malloc_device<double>(SIZE_MAX / 4, queue), nullptr);
  EXPECT_EQ(sycl::malloc_shared(SIZE_MAX, queue), nullptr);
  EXPECT_EQ(sycl::aligned_alloc_host(48, 1, queue), nullptr);
  EXPECT_REFUSAL(memory_allocation, sycl::usm_allocator<int, sycl::usm::alloc::host>(queue).allocate(SIZE_MAX / 8));
}

TEST_F(Usm, ACountWhoseBytesWouldWrapIsRefused) {
  constexpr std::size_t kCount = (std::size_t{1} << 62) + 1;
  EXPECT_REFUSAL(memory_allocation, queue.copy(cells, cells + 1, kCount));
  EXPECT_REFUSAL(memory_allocation, queue.fill(cells, 7, kCount));
}

TEST_F(Usm, MemoryFromCudasDriverApiIsNotUsm) {
  CUcontext primary = nullptr;
  void* memory = nullptr;
  ASSERT_EQ(cuInit(0), CUDA_SUCCESS);
  ASSERT_EQ(cuDevicePrimaryCtxRetain(&primary, 0), CUDA_SUCCESS);
  ASSERT_EQ(cuCtxPushCurrent(primary), CUDA_SUCCESS);
  ASSERT_EQ(cuMemAllocHost(&memory, 4), CUDA_SUCCESS);
  EXPECT_EQ(sycl::get_pointer_type(memory, queue.get_context()), sycl::usm::alloc::unknown);
  EXPECT_REFUSAL(invalid, sycl::free(memory, queue));
  EXPECT_EQ(cuMemFreeHost(memory), CUDA_SUCCESS);
}

TEST_F(Usm, FillRepeatsAPatternOfAnySizeAndNoFurther) {
  const auto check = [&](auto pattern, std::size_t count) {
    const std::size_t bytes = count * pattern.size();
    std::vector<char, sycl::usm_allocator<char, sycl::usm::alloc::shared>> memory(bytes + 1, 'x', queue);
    queue.fill(memory.data(), pattern, count).wait();
    std::string expected;
    for (std::size_t i = 0; i < count; ++i) expected.append(pattern.data(), pattern.size());
    EXPECT_TRUE(std::string(memory.data(), memory.size()) == expected + 'x') << pattern.size() << " by " << count;
  };
  for (const std::size_t count : {0, 1, 4096, 10007}) {
    check(std::array{'a', 'b', 'c'}, count);
    check(std::array{'a', 'b', 'a', 'b', 'a', 'b'}, count);
    check(std::array{'a', 'b', 'c', 'd', 'a', 'b', 'c', 'e'}, count);
  }
}

TEST_F(Usm, ShortcutsWaitForTheirEvents) {
  Gate gate(queue);
  const sycl::event set = queue.memset(cells, 1, sizeof(int), gate.passed);
  const sycl::event hinted = queue.prefetch(cells, sizeof(int), set);
  const sycl::event copied = queue.copy(cells, cells + 1, 1, {hinted, sycl::event()});
  gate.open();
  copied.wait();
  EXPECT_EQ(cells[1], 0x01010101);
}

}  // namespace
