// What the user can set. Each setting is an environment variable and an option of the `anywarp` command.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "image/variant.h"
#include "runtime/check/suppressions.h"
#include "runtime/core/profile.h"

namespace anywarp::runtime {

struct Settings {
  enum class Device : std::uint8_t { cpu, gpu };
  enum class OnAbort : std::uint8_t { abort, error };

  std::optional<Device> device;  ///< The only kind that is visible. Unset: every kind.
  bool hides_gpus = false;       ///< By `device`, or by a setting that only the CPU can follow.
  /// One for each device that the CPU appears as: those of `--like`, or else its own. `warp_sizes` has been applied.
  std::vector<Profile> profiles{Profile()};
  std::vector<std::uint32_t> warp_sizes;  ///< As `--warp-size` gave them, if it did.
  std::uint32_t threads = 1;              ///< How many run kernels at once; at least 1.
  std::optional<OnAbort> on_abort;        ///< Unset: the rule of the API.
  std::filesystem::path cache_dir;        ///< Absolute, or empty if the user has no home to keep a cache in.
  std::uint32_t gang_width = 0;           ///< For `Variant::gang_width`.
  std::filesystem::path trace_file;       ///< Absolute, or empty. `%p` in it stands for the process id.
  Isa isa = Isa::baseline;                ///< For `Variant::isa`. The host can run it.
  std::uint32_t gpu_optimization = 4;     ///< The level of the driver's own optimiser; 4 is its default.
  std::uint32_t order = 0;                ///< The seed for the order of threads and blocks, or 0 for the usual one.
  std::optional<std::chrono::duration<double>> timeout;  ///< For a launch.

  bool is_checked = false;
  std::filesystem::path report_dir, suppressions_file;  ///< Absolute, or empty.
  std::vector<check::Suppression> suppressions;
};

/// This process's settings, read from the environment at the first call. A bad value ends the process with a message
/// and status 2. Works before `main` and during exit.
const Settings& settings();

[[noreturn]] void end_for_bad_setting(const std::string& message);

/// A row of the one table that declares the settings.
struct SettingDefinition {
  const char* option;    ///< "--warp-size"
  const char* variable;  ///< "ANYWARP_WARP_SIZE"
  const char* syntax;    ///< "N[,N...]", or empty for an option that sets its variable to 1.
  const char* help;
  /// Throws `std::invalid_argument`, with a message that says what is wrong with `value` and lists the good ones.
  void (*apply)(Settings&, std::string_view value);
};

std::span<const SettingDefinition> setting_definitions();

/// The defaults for this host, overridden by the environment as it is now; an empty variable counts as unset. Throws
/// `std::invalid_argument`, naming the variable.
Settings read_settings();

/// A value of `--like` that gives the same profiles in any working directory. Empty if there are none.
std::string like_value(const Settings& settings);

/// As `--isa` spells it.
std::string_view isa_name(Isa isa);

/// How many such elements a register of `settings().isa` holds, up to the 16 of the longest vector type.
std::uint32_t native_width(std::size_t element_bytes);

}  // namespace anywarp::runtime
