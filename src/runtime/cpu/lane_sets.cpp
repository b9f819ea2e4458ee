#include "runtime/cpu/lane_sets.h"

#include <fmt/format.h>

namespace anywarp::runtime {

std::string as_ranges(const std::vector<std::uint32_t>& threads) {
  constexpr std::size_t kMostRanges = 8;
  std::vector<std::string> ranges;
  for (auto first = threads.begin(); first != threads.end();) {
    auto last = first;
    while (last + 1 != threads.end() && last[1] == *last + 1) ++last;
    if (ranges.size() == kMostRanges)
      return fmt::format("{} and {} more", fmt::join(ranges, ", "), threads.end() - first);
    ranges.push_back(first == last ? fmt::format("{}", *first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

std::string waiting_here(const std::vector<std::uint32_t>& threads) {
  return fmt::format(fmt::runtime(threads.size() == 1 ? "thread {} waits here" : "threads {} wait here"),
                     as_ranges(threads));
}

}  // namespace anywarp::runtime
