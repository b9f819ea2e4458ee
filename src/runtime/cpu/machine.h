// What devices of every kind share of the host: its scheduler and its memory.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include "runtime/cpu/scheduler.h"

namespace anywarp::runtime {

/// How long `exit` and `fork` wait for queued commands. A kernel that waits for the host would hold them for ever.
inline constexpr std::chrono::seconds kExitPatience(2);

Scheduler& host_scheduler();

std::size_t machine_memory_bytes();
/// It counts against no device's memory.
std::shared_ptr<std::byte> allocate_ordinary_memory(std::size_t bytes);

}  // namespace anywarp::runtime
