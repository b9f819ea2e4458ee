#include "runtime/cpu/machine.h"

#include <pthread.h>
#include <unistd.h>

#include <cstdlib>

#include "runtime/core/settings.h"
#include "runtime/cpu/device_memory.h"
#include "runtime/cpu/kernel_thread.h"

namespace anywarp::runtime {
namespace {

struct Machine {
  Machine() {
    std::atexit([] { immortal<Machine>().scheduler.drain(kExitPatience); });
  }

  static void before_fork() {
    Scheduler::hold_submissions();
    if (Machine* const machine = immortal_if_made<Machine>) machine->scheduler.drain(kExitPatience);
  }

  static void after_fork_in_child() {
    Scheduler::forget_holds();
    Machine* const machine = immortal_if_made<Machine>;
    if (machine == nullptr) return;
    machine->scheduler.forget_threads();
    KernelThread::forget_other_threads();
  }

  Scheduler scheduler{settings().threads};
  DeviceMemory host_memory{machine_memory_bytes()};
};

// These come after the mutexes' own handlers, so a fork drains before it locks, and unlocks before it forgets.
[[gnu::constructor(103)]] void handle_forks() {
  pthread_atfork(Machine::before_fork, Scheduler::release_submissions, Machine::after_fork_in_child);
}

}  // namespace

Scheduler& host_scheduler() { return immortal<Machine>().scheduler; }

std::size_t machine_memory_bytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::shared_ptr<std::byte> allocate_ordinary_memory(std::size_t bytes) {
  return immortal<Machine>().host_memory.allocate(bytes);
}

}  // namespace anywarp::runtime
