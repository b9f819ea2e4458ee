// Turns what a check has seen in a block, or in a copy, into a finding.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "runtime/check/commands.h"
#include "runtime/check/reporter.h"

namespace anywarp::runtime::check {

/// Runs `step`, which may lock or allocate, where kernel code may be the caller.
void shielded(const std::function<void()>& step);

/// The innermost "file:line:column" of a site.
std::string location_of(const abi::Site& site);

/// An operation of one thread.
struct Deed {
  std::uint32_t thread, site;
};

class Witness {
 public:
  explicit Witness(const Command& command) : command(command) {}

  [[nodiscard]] const abi::Site& site(std::uint32_t index) const { return sites_[index]; }

  /// `describe` is called only the first time for a kind, a site and `variety`. The finding that it gets has its place.
  void report(Kind kind, Deed deed, std::uint32_t variety, const auto& describe) {
    const auto add = [&] { add_finding(kind, deed, variety, std::cref(describe)); };
    shielded(std::cref(add));
  }

  /// Says where and who, in a finding that has no notes yet.
  static void place(Finding& finding, const Command& command, std::uint64_t block, Deed deed);

  const Command& command;
  std::uint64_t block = 0;  ///< Its rank.

 private:
  /// The one site of a command that is no launch.
  static constexpr abi::Site kNoSite{"", "", 0, 0, 1, 0, {}, {}, false, false, false, false, false, false};

  void add_finding(Kind kind, Deed deed, std::uint32_t variety, const std::function<void(Finding&)>& describe);

  const abi::Site* const sites_ = command.tables != nullptr ? command.tables->sites : &kNoSite;
  std::map<std::tuple<Kind, std::uint32_t, std::uint32_t>, Reporter::Count*> counts_;
};

}  // namespace anywarp::runtime::check
