#include "runtime/core/settings.h"

#include <fmt/format.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "runtime/core/choices.h"
#include "runtime/core/host.h"
#include "runtime/profiles/read_profile.h"

namespace anywarp::runtime {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

// The names of an enumeration are in the order of its values.
constexpr std::array kDevices{"cpu"sv, "gpu"sv};
constexpr std::array kOnAborts{"abort"sv, "error"sv};
constexpr std::array kIsas{"baseline"sv, "avx2"sv, "avx512"sv};
constexpr std::array kSwitch{"0"sv, "1"sv};
constexpr std::array kGangWidths{"auto"sv, "1"sv, "2"sv, "4"sv, "8"sv, "16"sv, "32"sv, "64"sv};
constexpr std::array kLevels{"0"sv, "1"sv, "2"sv, "3"sv, "4"sv};
constexpr std::uint32_t kMaxThreads = 8192;
constexpr int kBadSettingStatus = 2;

/// 0 if `text` is anything but a number.
std::uint32_t number(std::string_view text) {
  std::uint32_t value = 0;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
  return end == text.data() + text.size() ? value : 0;
}

/// The items between commas. `\,` is a comma within one.
std::vector<std::string> items_of(std::string_view list) {
  std::vector<std::string> items(1);
  for (const char next : list) {
    if (next != ',')
      items.back() += next;
    else if (items.back().ends_with('\\'))
      items.back().back() = next;
    else
      items.emplace_back();
  }
  return items;
}

void set_device(Settings& settings, std::string_view value) {
  settings.device = static_cast<Settings::Device>(choose(value, kDevices));
}

void set_warp_sizes(Settings& settings, std::string_view list) {
  auto& sizes = settings.warp_sizes;
  sizes.clear();
  for (const std::string& item : items_of(list)) {
    const std::uint32_t size = number(kWarpSizes[choose(item, kWarpSizes)]);
    if (std::ranges::find(sizes, size) == sizes.end()) sizes.push_back(size);
  }
}

void set_like(Settings& settings, std::string_view list) {
  settings.profiles.clear();
  for (const std::string& item : items_of(list)) settings.profiles.push_back(read_profile(item));
}

void set_threads(Settings& settings, std::string_view value) {
  settings.threads = number(value);
  if (settings.threads == 0 || settings.threads > kMaxThreads)
    reject(value, fmt::format("a number from 1 to {}", kMaxThreads));
}

void set_on_abort(Settings& settings, std::string_view value) {
  settings.on_abort = static_cast<Settings::OnAbort>(choose(value, kOnAborts));
}

fs::path absolute_path(std::string_view value) {
  std::error_code error;
  fs::path path = fs::absolute(value, error);
  if (error) reject(value, "a path");
  return path;
}

void set_cache_dir(Settings& settings, std::string_view value) { settings.cache_dir = absolute_path(value); }
void set_trace(Settings& settings, std::string_view value) { settings.trace_file = absolute_path(value); }
void set_check(Settings& settings, std::string_view value) { settings.is_checked = choose(value, kSwitch) == 1; }
void set_report_dir(Settings& settings, std::string_view value) { settings.report_dir = absolute_path(value); }

void set_suppressions(Settings& settings, std::string_view value) {
  settings.suppressions_file = absolute_path(value);
  settings.suppressions = check::read_suppressions(value);
}

void set_timeout(Settings& settings, std::string_view value) {
  double seconds = 0;
  const char* const end = std::from_chars(value.data(), value.data() + value.size(), seconds).ptr;
  if (end != value.data() + value.size() || !(seconds > 0)) reject(value, "a number of seconds above 0");
  settings.timeout.emplace(seconds);
}

void set_order(Settings& settings, std::string_view value) {
  settings.order = number(value);
  if (settings.order == 0 && value != "0") reject(value, fmt::format("a number from 0 to {}", UINT32_MAX));
}

void set_gang_width(Settings& settings, std::string_view value) {
  settings.gang_width = number(kGangWidths[choose(value, kGangWidths)]);
}

void set_gpu_optimization(Settings& settings, std::string_view value) {
  settings.gpu_optimization = choose(value, kLevels);
}

void set_isa(Settings& settings, std::string_view value) {
  settings.isa = static_cast<Isa>(choose(value, kIsas));
  if (settings.isa > host_isa()) {
    const auto supported = std::span(kIsas).first(static_cast<std::size_t>(host_isa()) + 1);
    throw std::invalid_argument(fmt::format("this CPU lacks {}; use {}", value, alternatives(supported)));
  }
}

constexpr auto kDefinitions = std::to_array<SettingDefinition>({
    {"--device", "ANYWARP_DEVICE", "cpu|gpu", "Make only this kind of device visible", set_device},
    {"--warp-size", "ANYWARP_WARP_SIZE", "N[,N...]",
     "Offer only these of 4, 8, 16, 32 and 64, the first by default; CUDA code always gets 32", set_warp_sizes},
    {"--like", "ANYWARP_LIKE", "NAME[,NAME...]",
     "Appear as one GPU for each of these: nvidia, amd-cdna, amd-rdna, intel or a file", set_like},
    {"--threads", "ANYWARP_THREADS", "N",
     "Run kernels on N threads; default: what the affinity mask and the container's quota allow", set_threads},
    {"--on-abort", "ANYWARP_ON_ABORT", "abort|error",
     "After a fault in a kernel, abort the process or return an error; default: the API's rule", set_on_abort},
    {"--check", "ANYWARP_CHECK", "", "Look for bad accesses, uninitialised values, races and divergence", set_check},
    {"--report-dir", "ANYWARP_REPORT_DIR", "DIR", "Check, and leave a report there from each process", set_report_dir},
    {"--suppressions", "ANYWARP_SUPPRESSIONS", "FILE", "Leave out the checker's findings that this file lists",
     set_suppressions},
    {"--timeout", "ANYWARP_TIMEOUT", "SECONDS", "End a kernel that runs for longer, and show where its threads are",
     set_timeout},
    {"--order", "ANYWARP_ORDER", "SEED", "Run threads and blocks in another legal order; 0 is the usual one",
     set_order},
    {"--trace", "ANYWARP_TRACE", "FILE",
     "Write a timeline for Perfetto, and print the time by kernel; %p is the process id", set_trace},
    {"--cache-dir", "ANYWARP_CACHE_DIR", "DIR", "Keep compiled kernels here; default: $XDG_CACHE_HOME/anywarp",
     set_cache_dir},
    {"--gang-width", "ANYWARP_GANG_WIDTH", "auto|N",
     "For debugging: how many threads share vector instructions; 1 runs them one by one", set_gang_width},
    {"--isa", "ANYWARP_ISA", "baseline|avx2|avx512",
     "For testing: the instructions that kernels use; default: the best that this CPU has", set_isa},
    {"--gpu-optimization", "ANYWARP_GPU_OPTIMIZATION", "N",
     "For debugging: how hard a GPU's driver optimises, from 0 to 4; default: 4", set_gpu_optimization},
});

/// A set-user-ID program ignores the environment, which could otherwise choose the code that it loads.
std::string_view variable(const char* name) {
  const char* const value = secure_getenv(name);
  return value != nullptr ? value : "";
}

/// The XDG Base Directory Specification has relative paths ignored.
fs::path default_cache_dir() {
  if (const fs::path caches = variable("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "anywarp";
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache/anywarp";
  return {};
}

void reconcile(Settings& settings) {
  const auto keep_to_cpu = [&](std::string_view reason) {
    if (settings.device == Settings::Device::gpu)
      throw std::invalid_argument(fmt::format("--device gpu (ANYWARP_DEVICE): {}; use cpu", reason));
    settings.hides_gpus = true;
  };
  settings.hides_gpus = settings.device == Settings::Device::cpu;
  if (!settings.profiles.front().source.empty()) keep_to_cpu("the GPUs of --like (ANYWARP_LIKE) run on the CPU");
  if (std::ranges::count(settings.warp_sizes, 64) != 0)
    keep_to_cpu("an NVIDIA GPU has no warp size 64 (ANYWARP_WARP_SIZE)");
  settings.is_checked |= !settings.report_dir.empty();
  if (settings.is_checked) keep_to_cpu("the checker (ANYWARP_CHECK) runs on the CPU");
  if (settings.timeout) keep_to_cpu("only the CPU can follow --timeout (ANYWARP_TIMEOUT)");
  if (settings.order != 0) {
    keep_to_cpu("only the CPU can follow --order (ANYWARP_ORDER)");
    settings.gang_width = 1;
  }
  if (settings.warp_sizes.empty()) return;
  for (Profile& profile : settings.profiles) profile.warp_sizes = settings.warp_sizes;
}

}  // namespace

std::span<const SettingDefinition> setting_definitions() { return kDefinitions; }

std::string_view isa_name(Isa isa) { return kIsas[static_cast<std::size_t>(isa)]; }

std::uint32_t native_width(std::size_t element_bytes) {
  const std::size_t register_bytes = std::size_t{16} << static_cast<unsigned>(settings().isa);
  return std::min<std::size_t>(register_bytes / element_bytes, 16);
}

std::string like_value(const Settings& settings) {
  std::string value;
  for (const Profile& profile : settings.profiles) {
    if (!value.empty()) value += ',';
    for (const char next : profile.source) value += next == ',' ? "\\," : std::string(1, next);
  }
  return value;
}

Settings read_settings() {
  Settings settings;
  settings.threads = host_threads();
  settings.cache_dir = default_cache_dir();
  settings.isa = host_isa();
  for (const SettingDefinition& definition : kDefinitions) {
    try {
      if (const auto value = variable(definition.variable); !value.empty()) definition.apply(settings, value);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("{}: {}", definition.variable, error.what()));
    }
  }
  reconcile(settings);
  return settings;
}

void end_for_bad_setting(const std::string& message) {
  // Not exit(): the program's destructors would call the runtime, which is waiting for our caller.
  std::fflush(stdout);
  dprintf(STDERR_FILENO, "anywarp: error: %s\n", message.c_str());
  std::_Exit(kBadSettingStatus);
}

const Settings& settings() {
  // Unlike the guard of a static variable, pthread_once recovers from a fork that interrupts it.
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static const Settings* instance = nullptr;
  pthread_once(&once, [] {
    try {
      instance = new Settings(read_settings());
    } catch (const std::invalid_argument& error) {
      end_for_bad_setting(error.what());
    }
  });
  return *instance;
}

}  // namespace anywarp::runtime
