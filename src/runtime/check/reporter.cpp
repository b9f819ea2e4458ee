#include "runtime/check/reporter.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <random>
#include <ranges>

#include "runtime/core/print_buffer.h"
#include "runtime/core/settings.h"

namespace anywarp::runtime::check {

Reporter::Reporter() {
  pthread_atfork(nullptr, nullptr, [] {
    Reporter& self = reporter();
    self.inherited_ = self.tallies_.size();
    self.known_.clear();
    self.file_.clear();
  });
}

Reporter::Count& Reporter::add(Finding finding) { return add(std::move(finding), true); }
void Reporter::add_in_silence(Finding finding) { add(std::move(finding), false); }

Reporter::Count& Reporter::add(Finding finding, bool needs_printing) {
  if (std::ranges::any_of(settings().suppressions, [&](const Suppression& each) { return each.matches(finding); }))
    return suppressed_;
  const Lock lock(mutex_);
  const std::uint64_t times = finding.count;
  const Kind kind = finding.kind;
  Count*& count = known_[{finding.kind, finding.identity}];
  if (count == nullptr) {
    count = &tallies_.emplace_back(std::move(finding), needs_printing).count;
    has_news_ = true;
  }
  *count += times;
  if (*count == times && kind != Kind::leak) write_file();  // Its launch may never end.
  return *count;
}

std::vector<Finding> Reporter::findings() const {
  std::vector<Finding> all;
  for (const Tally& tally : tallies_ | std::views::drop(inherited_))
    all.emplace_back(tally.finding).count = tally.count;
  return all;
}

void Reporter::flush() {
  if (!has_news_) return;
  std::string text;
  {
    const Lock lock(mutex_);
    has_news_ = false;
    for (Tally& tally : tallies_ | std::views::drop(inherited_)) {
      tally.finding.count = tally.count;
      if (std::exchange(tally.needs_printing, false)) text += describe(tally.finding);
    }
    write_file();
  }
  print_buffer().deliver_before(text);
}

// Whole each time, since the process may end in any way.
void Reporter::write_file() {
  const std::filesystem::path& directory = settings().report_dir;
  if (directory.empty()) return;
  std::error_code error;
  if (file_.empty()) {
    std::filesystem::create_directories(directory, error);
    // Process ids repeat, between containers and in long runs.
    file_ = directory / fmt::format("process-{}-{:08x}.json", getpid(), std::random_device()());
  }
  const std::filesystem::path draft = file_.string() + ".part";
  if (!(std::ofstream(draft) << to_json(findings()) << std::flush)) error.assign(errno, std::generic_category());
  if (!error) std::filesystem::rename(draft, file_, error);
  if (error) dprintf(STDERR_FILENO, "anywarp: error: cannot write %s: %s\n", file_.c_str(), error.message().c_str());
}

bool Reporter::conclude() {
  has_news_ = true;
  flush();
  Lock lock(mutex_);
  const std::vector<Finding> all = findings();
  lock.unlock();
  const bool has_errors = std::ranges::any_of(all, &Finding::is_error);
  if (has_errors) print_buffer().deliver_before(summarise(all));
  return has_errors;
}

}  // namespace anywarp::runtime::check
