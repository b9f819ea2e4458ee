// Warp operations among threads that have stopped for them.
#pragma once

#include <anywarp/ops.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "image/kernel_abi.h"
#include "runtime/cpu/lane_sets.h"

namespace anywarp::runtime {

/// One warp's part of a frame's `abi::Exchange`.
class WarpExchange {
 public:
  WarpExchange(const abi::KernelCode& code, std::byte* frame, std::uint32_t first_thread) {
    const abi::Exchange exchange(code.threads);
    std::byte* start = frame + code.exchange_offset;
    named_ = reinterpret_cast<std::uint64_t*>(start + abi::Exchange::lanes()) + first_thread;
    values_ = reinterpret_cast<std::uint64_t*>(start + exchange.value()) + first_thread;
    operands_ = reinterpret_cast<std::uint32_t*>(start + exchange.operand()) + first_thread;
  }

  /// The lanes that `lane` waits for, or `__ANYWARP_ACTIVE_LANES`.
  [[nodiscard]] std::uint64_t named_by(unsigned lane) const { return named_[lane]; }
  /// Those of `lanes` that name any.
  [[nodiscard]] std::uint64_t naming(std::uint64_t lanes) const {
    std::uint64_t found = 0;
    for_each_lane(lanes, [&](unsigned lane) { found |= named_[lane] != __ANYWARP_ACTIVE_LANES ? lane_bit(lane) : 0; });
    return found;
  }
  [[nodiscard]] std::uint32_t operand_of(unsigned lane) const { return operands_[lane]; }

  /// Replaces the value of each lane that is `present` by its result.
  void perform(abi::Wait operation, std::uint64_t present) {
    if (operation == abi::Wait::warp_barrier) return;
    std::array<std::uint64_t, 64> results{};
    const unsigned first = std::countr_zero(present);
    for_each_lane(present, [&](unsigned lane) {
      results[lane] =
          lane != first && have_one_result(operation, lane, first) ? results[first] : result(operation, lane, present);
    });
    for_each_lane(present, [&](unsigned lane) { values_[lane] = results[lane]; });
  }

 private:
  static std::uint32_t combine(std::uint32_t reduction, std::uint32_t a, std::uint32_t b) {
    const auto less_signed = [](std::uint32_t x, std::uint32_t y) { return (x ^ 1U << 31) < (y ^ 1U << 31); };
    switch (reduction) {
      case __anywarp_reduce_add: return a + b;
      case __anywarp_reduce_smin: return std::min(a, b, less_signed);
      case __anywarp_reduce_smax: return std::max(a, b, less_signed);
      case __anywarp_reduce_umin: return std::min(a, b);
      case __anywarp_reduce_umax: return std::max(a, b);
      case __anywarp_reduce_and: return a & b;
      case __anywarp_reduce_or: return a | b;
      default: return a ^ b;
    }
  }

  [[nodiscard]] bool have_one_result(abi::Wait operation, unsigned one, unsigned other) const {
    return (operation == abi::Wait::ballot || (operation == abi::Wait::reduce && operands_[one] == operands_[other])) &&
           named_[one] == named_[other];
  }

  [[nodiscard]] std::uint64_t result(abi::Wait operation, unsigned lane, std::uint64_t present) const {
    if (operation == abi::Wait::read_lane) return present & lane_bit(operands_[lane]) ? values_[operands_[lane]] : 0;

    const std::uint64_t group = named_[lane] == __ANYWARP_ACTIVE_LANES ? present : present & named_[lane];
    std::uint64_t result = 0;
    for_each_lane(group, [&](unsigned other) {
      const std::uint64_t value = values_[other];
      if (operation == abi::Wait::reduce) {
        const bool is_first = other == static_cast<unsigned>(std::countr_zero(group));
        result = is_first ? value : combine(operands_[lane], result, value);
      } else if (operation == abi::Wait::ballot ? value != 0 : value == values_[lane]) {
        result |= lane_bit(other);
      }
    });
    return result;
  }

  const std::uint64_t* named_;
  std::uint64_t* values_;
  const std::uint32_t* operands_;
};

}  // namespace anywarp::runtime
