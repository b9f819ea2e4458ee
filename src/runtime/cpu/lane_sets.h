// Sets of a warp's lanes, with a bit for each, and how reports name sets of lanes or threads.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace anywarp::runtime {

constexpr std::uint64_t lane_bit(unsigned lane) { return std::uint64_t{1} << lane; }

constexpr std::uint64_t first_lanes(std::uint32_t count) {
  return count >= 64 ? ~std::uint64_t{0} : lane_bit(count) - 1;
}

void for_each_lane(std::uint64_t lanes, auto&& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

/// "0-15, 32-47" for ascending `threads`.
std::string as_ranges(const std::vector<std::uint32_t>& threads);
/// "threads 0-127 wait here"
std::string waiting_here(const std::vector<std::uint32_t>& threads);

}  // namespace anywarp::runtime
