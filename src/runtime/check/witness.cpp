#include "runtime/check/witness.h"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "runtime/cpu/kernel_thread.h"

namespace anywarp::runtime::check {

void shielded(const std::function<void()>& step) {
  KernelThread* const thread = PerThread<KernelThread>::find();
  thread != nullptr ? thread->shielded(step) : step();
}

std::string location_of(const abi::Site& site) { return {site.frames, std::strcspn(site.frames, "\t")}; }

void Witness::place(Finding& finding, const Command& command, std::uint64_t block, Deed deed) {
  finding = {.kind = finding.kind, .identity = command.name};
  if (command.tables == nullptr) return;
  finding.kernel = command.name;
  const abi::Dim3 outer = command.grid.position(block), inner = command.block.position(deed.thread);
  finding.who =
      fmt::format("block ({},{},{}), thread ({},{},{})", outer.x, outer.y, outer.z, inner.x, inner.y, inner.z);
  if (deed.site >= command.tables->site_count) return;
  const abi::Site& site = command.tables->sites[deed.site];
  finding.identity = finding.location = location_of(site);

  std::istringstream frames(site.frames);
  std::string callee;
  for (std::string location, function; std::getline(frames, location, '\t') && std::getline(frames, function);
       callee = function)
    if (!callee.empty()) {
      finding.notes.push_back({location, fmt::format("{} is called from here", callee)});
      finding.identity += " from " + location;
    }
  if (finding.location.empty()) finding.identity = command.name;
}

void Witness::add_finding(Kind kind, Deed deed, std::uint32_t variety, const std::function<void(Finding&)>& describe) {
  Reporter::Count*& count = counts_[{kind, deed.site, variety}];
  if (count != nullptr) {
    ++*count;
    return;
  }
  Finding finding{kind};
  place(finding, command, block, deed);
  describe(finding);
  count = &reporter().add(std::move(finding));
}

}  // namespace anywarp::runtime::check
