#include "runtime/core/fault.h"

#include <anywarp/ops.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <ranges>

#include "runtime/core/print_buffer.h"

namespace anywarp::runtime {
namespace {

FaultKind fault_kind(std::uint32_t kind) {
  switch (kind) {
    case __anywarp_assertion: return FaultKind::assertion;
    case __anywarp_abort: return FaultKind::abort;
    case __anywarp_bad_call: return FaultKind::bad_call;
    default: return FaultKind::trap;
  }
}

std::string bounded(std::string_view text) {
  return std::string(text.substr(0, Fault::kMostBytes)) + (text.size() > Fault::kMostBytes ? "..." : "");
}

}  // namespace

std::string headline(const Fault& fault) {
  const auto with_message = [&](std::string_view text) {
    return fault.message.empty() ? std::string(text) : fmt::format("{}: {}", text, fault.message);
  };
  switch (fault.kind) {
    case FaultKind::assertion: return fmt::format("Assertion `{}' failed.", fault.message);
    case FaultKind::abort: return with_message("the kernel called abort");
    case FaultKind::trap: return with_message("the kernel trapped");
    case FaultKind::bad_call: return with_message("call through an invalid function pointer");
    case FaultKind::bad_address: return with_message("illegal memory access");
    case FaultKind::bad_free: return with_message("free of memory that malloc did not return, or that is already free");
    case FaultKind::stack_overflow: return "stack overflow";
    case FaultKind::deadlock: return "deadlock: the threads of a block wait for each other";
    case FaultKind::timeout: return "the kernel has run for longer than --timeout (ANYWARP_TIMEOUT) allows";
    case FaultKind::out_of_memory: return "out of memory for the shared and private variables of a block";
    case FaultKind::device_failure: return with_message("the GPU failed");
    case FaultKind::lost_in_fork:
    case FaultKind::none: break;
  }
  return fault.message;
}

Fault fault_from_kernel(std::uint32_t kind, std::string_view message, std::string_view file, std::uint32_t line,
                        std::string_view function, std::string_view location) {
  return {.kind = fault_kind(kind),
          .message = bounded(message),
          .location = file.empty() ? bounded(location) : fmt::format("{}:{}", bounded(file), line),
          .function = bounded(function)};
}

std::string describe(const Fault& fault, std::string_view kernel) {
  std::string text = "anywarp: error: ";
  if (!fault.location.empty()) text += fault.location + ": ";
  if (!fault.function.empty()) text += fault.function + ": ";
  text += headline(fault);
  if (!kernel.empty()) text += fmt::format("\n  in kernel {}", kernel);
  if (const auto& at = fault.block) text += fmt::format(", block ({},{},{})", at->x, at->y, at->z);
  if (const auto& at = fault.thread) text += fmt::format(", thread ({},{},{})", at->x, at->y, at->z);
  text += '\n';
  for (const auto line : std::views::split(fault.notes, '\n'))
    if (!line.empty()) text += fmt::format("  {}\n", std::string_view(line.begin(), line.end()));
  return text;
}

void FaultState::raise(const Fault& fault, std::string_view kernel, FaultPolicy policy) {
  const std::string text = describe(fault, kernel);
  PrintBuffer& output = print_buffer();

  Lock lock(mutex_);
  if (aborting_) {
    // Another launch is ending the process. This one must not seem to have finished meanwhile.
    lock.unlock();
    for (;;) pause();
  }
  if (disabled_by_ != FaultKind::none) return;

  output.deliver_before(text);

  switch (policy) {
    case FaultPolicy::abort_process:
      aborting_ = true;
      lock.unlock();  // The program's handler may fork.
      std::abort();
    case FaultPolicy::disable_device: disabled_by_ = fault.kind; break;
    case FaultPolicy::report_once:
      if (unreported_ == FaultKind::none) unreported_ = fault.kind;
      break;
  }
}

FaultKind FaultState::peek() const {
  const FaultKind lasting = disabled_by_;
  return lasting != FaultKind::none ? lasting : unreported_.load();
}

FaultKind FaultState::take() {
  if (const FaultKind lasting = disabled_by_; lasting != FaultKind::none) return lasting;
  return unreported_ == FaultKind::none ? FaultKind::none : unreported_.exchange(FaultKind::none);
}

}  // namespace anywarp::runtime
