// Runs a command as each profile, at each of its warp sizes, in the usual order of threads and in others.

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "runtime/core/settings.h"
#include "runtime/core/sweep_log.h"
#include "runtime/jit/installation.h"
#include "runtime/profiles/read_profile.h"
#include "tools/anywarp/commands.h"
#include "tools/driver/arguments.h"
#include "tools/driver/system.h"

namespace anywarp::cli {
namespace {

constexpr std::size_t kLinesShown = 20;
constexpr std::array kSweptVariables{"ANYWARP_LIKE", "ANYWARP_WARP_SIZE", "ANYWARP_ORDER"};

struct Setup {
  std::string profile;
  std::uint32_t warp_size, order;
};

struct Run {
  Arguments invocation;  ///< What follows `anywarp`.
  int status = 0;        ///< As `waitpid` gives it.
  std::string output{}, messages{};
  std::set<std::uint32_t> sizes_run{}, sizes_refused{};
  bool differs = false;
};

std::vector<Setup> plan(const SweepOptions& options) {
  const runtime::Settings settings = runtime::read_settings();
  if (settings.device == runtime::Settings::Device::gpu)
    throw driver::UsageError("--device gpu (ANYWARP_DEVICE): a sweep runs on the CPU; use cpu");
  std::vector<runtime::Profile> profiles = settings.profiles;
  if (profiles.front().source.empty()) profiles = runtime::built_in_profiles();

  std::vector<Setup> setups;
  for (const runtime::Profile& profile : profiles) {
    for (const std::uint32_t size : settings.warp_sizes.empty() ? profile.warp_sizes : settings.warp_sizes) {
      setups.push_back({profile.source, size, 0});
      for (std::uint32_t seed = 0; seed < options.orders; ++seed)
        setups.push_back({profile.source, size, std::max(settings.order, 1U) + seed});
    }
  }
  return setups;
}

/// With the settings that are not swept too, so that it can be pasted into another shell.
Arguments invocation_of(const Setup& setup, const Arguments& command) {
  runtime::Settings alone;
  alone.profiles.front().source = setup.profile;
  Arguments words{"exec", "--like", like_value(alone), "--warp-size", std::to_string(setup.warp_size)};
  if (setup.order != 0) driver::append(words, {"--order", std::to_string(setup.order)});
  for (const runtime::SettingDefinition& setting : runtime::setting_definitions()) {
    const char* const value = std::getenv(setting.variable);
    if (value == nullptr || *value == '\0') continue;
    if (*setting.syntax != '\0')
      driver::append(words, {setting.option, value});
    else if (*value == '1')
      words.emplace_back(setting.option);
  }
  words.emplace_back("--");
  driver::append(words, command);
  return words;
}

Run carry_out(Arguments invocation, const std::string& log) {
  driver::write_file(log, "");
  const driver::Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null");
  const driver::Descriptor output = driver::make_buffer(), messages = driver::make_buffer();
  Arguments command{runtime::installation_root() / ANYWARP_BIN_DIR / "anywarp"};
  driver::append(command, invocation);
  Run run{std::move(invocation),
          driver::Process(command, {{&nothing, STDIN_FILENO}, {&output, STDOUT_FILENO}, {&messages, STDERR_FILENO}})
              .wait()};
  run.output = output.read_all();
  run.messages = messages.read_all();

  std::istringstream notes(driver::read_file(log));
  char note = 0;
  for (std::uint32_t size = 0; notes >> note >> size;)
    (note == static_cast<char>(runtime::SweepNote::ran) ? run.sizes_run : run.sizes_refused).insert(size);
  return run;
}

/// CUDA's kernels always have 32, and others may require a size. A run that ends badly after some kernel ran has
/// failed.
bool is_not_built(const Run& run, const Setup& setup) {
  if (run.sizes_run.contains(setup.warp_size)) return false;
  return run.sizes_run.empty() ? !run.sizes_refused.empty() : run.status == 0 && !run.differs;
}

std::string verdict_on(const Run& run, const Setup& setup) {
  if (is_not_built(run, setup))
    return run.sizes_run.empty() ? fmt::format("not built (it requires {})", fmt::join(run.sizes_refused, ", "))
                                 : fmt::format("not built (it ran at {})", fmt::join(run.sizes_run, ", "));
  if (WIFSIGNALED(run.status)) return fmt::format("FAILED ({})", driver::signal_name(WTERMSIG(run.status)));
  if (run.status != 0) return fmt::format("FAILED (status {})", WEXITSTATUS(run.status));
  if (run.differs) return "FAILED (output differs)";
  return run.sizes_run.empty() ? "passed (no kernel ran)" : "passed";
}

std::string for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::strchr("%+,-./:=@_", letter) != nullptr;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(std::move(line));
  return lines;
}

void explain(const Run& run, const std::string& good_output) {
  fmt::print("\nanywarp");
  for (const std::string& word : run.invocation) fmt::print(" {}", for_shell(word));
  fmt::print("\n");
  if (run.differs) {
    const auto got = lines_of(run.output), wanted = lines_of(good_output);
    const auto [ours, theirs] = std::ranges::mismatch(got, wanted);
    fmt::print("  line {} is:  {}\n  instead of: {}\n", ours - got.begin() + 1, ours != got.end() ? *ours : "(the end)",
               theirs != wanted.end() ? *theirs : "(the end)");
    return;
  }
  for (const std::vector<std::string>& lines : {lines_of(run.output), lines_of(run.messages)})
    for (const std::string& line : std::span(lines).last(std::min(lines.size(), kLinesShown)))
      fmt::print("  | {}\n", line);
}

}  // namespace

int sweep(const Arguments& command, const SweepOptions& options) try {
  if (command.empty()) throw driver::UsageError("name a command after --");
  const std::vector<Setup> setups = plan(options);
  for (const char* const variable : kSweptVariables) unsetenv(variable);
  driver::catch_signals();
  driver::TemporaryDirectory scratch;
  const std::string log = scratch.new_path("sizes");
  setenv(runtime::kSweepLogVariable, log.c_str(), 1);

  const std::size_t width = std::max<std::size_t>(
      std::ranges::max(setups, {}, [](const Setup& each) { return each.profile.size(); }).profile.size(), 7);
  const auto print_row = [&](const auto&... cells) {
    fmt::print("{1:{0}}  {2:<9}  {3:<8}  {4}\n", width, cells...);
    std::fflush(stdout);
  };
  print_row("profile", "warp size", "order", "result");
  std::optional<std::string> good_output;
  std::vector<Run> failures;
  std::size_t not_built = 0;
  for (const Setup& setup : setups) {
    Run run = carry_out(invocation_of(setup, command), log);
    if (run.status == 0 && (!run.sizes_run.empty() || run.sizes_refused.empty())) {
      if (!good_output) good_output = run.output;
      run.differs = options.compares_output && run.output != *good_output;
    }
    print_row(setup.profile, setup.warp_size, setup.order != 0 ? fmt::format("seed {}", setup.order) : "usual",
              verdict_on(run, setup));
    if (is_not_built(run, setup))
      ++not_built;
    else if (run.status != 0 || run.differs)
      failures.push_back(std::move(run));
  }
  for (const Run& run : failures) explain(run, good_output.value_or(""));
  fmt::print("\n{} passed, {} failed, {} not built\n", setups.size() - failures.size() - not_built, failures.size(),
             not_built);
  return failures.empty() && not_built != setups.size() ? 0 : kFailureStatus;
} catch (const driver::Interrupted&) {
  driver::raise_caught_signal();
  return kFailureStatus;
}

}  // namespace anywarp::cli
