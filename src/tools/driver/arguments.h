// The words of a command.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace anywarp::driver {

using Arguments = std::vector<std::string>;

inline void append(Arguments& command, const Arguments& more) {
  command.insert(command.end(), more.begin(), more.end());
}

inline Arguments operator+(Arguments command, const Arguments& more) {
  append(command, more);
  return command;
}

bool starts_with_any(std::string_view word, const auto& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

inline bool any_starts_with(const Arguments& words, std::string_view prefix) {
  return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(prefix); });
}

}  // namespace anywarp::driver
