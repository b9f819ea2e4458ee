// What a command line of anywarp-c++ asks for. Options that it has no business with are kept, in order, for Clang.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/driver/arguments.h"
#include "tools/driver/chips.h"

namespace anywarp::driver {

/// A command that cannot be carried out as it stands.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// For a flag, chip or library of a vendor's that anywarp lacks.
inline UsageError unsupported(const std::string& what) {
  return UsageError{what + " is not supported; see docs/compatibility.md"};
}

/// Where to stop. If several are asked for, the earliest wins.
enum class Goal : std::uint8_t {
  dependencies,
  preprocessed,
  syntax,
  image,
  assembly,
  object,
  device_linked,
  archive,
  linked
};

enum class Sides : std::uint8_t { both, host, device };

struct Source {
  std::string path;
  std::string language;       ///< As Clang's `-x` names it.
  std::size_t link_position;  ///< Its place in `CommandLine::link_arguments`, for its object to take.
  bool is_sycl = false;
  std::vector<Chip> chips{Chip()};                       ///< Its device code is compiled once for each.
  std::map<std::string, std::string> rewritten_files{};  ///< What Clang is to read in place of some of the user's.

  /// Whether it is compiled a second time, for the device.
  [[nodiscard]] bool has_device_code() const { return language == "cuda" || language == "hip"; }
  [[nodiscard]] bool has_kernels() const { return has_device_code() || is_sycl; }
  [[nodiscard]] bool is_header() const { return language.ends_with("-header"); }
};

struct DependencyOptions {
  bool wanted = false;
  bool system_headers = true;
  std::string file;   ///< -MF
  Arguments targets;  ///< Each -MT or -MQ, followed by its value.
};

struct SyclOptions {
  bool is_on = false;
  bool is_quiet = false;  ///< About kernels.
};

struct CommandLine {
  Goal goal = Goal::linked;
  Sides sides = Sides::both;
  std::string output;  ///< Empty if there is no -o.
  std::vector<Source> sources;
  Arguments flags;           ///< For every compilation.
  Arguments link_arguments;  ///< The flags and all inputs.
  Arguments linker_files;    ///< The inputs that are not sources.
  DependencyOptions dependencies;
  SyclOptions sycl;
  Arguments targets;  ///< Of --offload-arch and -fsycl-targets. For SYCL, they decide only what is warned of.
  bool is_relocatable = false;
  bool links_device_code = true;
  bool has_line_tables = false;
  bool has_linker_inputs = false;
  bool debug_device_code = false;  ///< -G, or -g with no optimisation asked for.
  bool help = false;
  bool version = false;

  [[nodiscard]] bool has_flag(std::string_view flag) const;
  [[nodiscard]] bool links_statically() const { return has_flag("-static") || has_flag("-static-pie"); }
};

/// Whether the next argument is the value of this option of Clang's.
bool takes_value(std::string_view option);

/// `arguments` does not include the program's name. Throws `UsageError`.
CommandLine parse_command_line(const Arguments& arguments);

/// `arguments`, with the flags that `choose` gives for each source in front of it. A `-x` among those holds for that
/// source alone. Arguments that name any language are left as they are.
Arguments with_chosen_languages(const Arguments& arguments,
                                const std::function<Arguments(const Source&, const CommandLine&)>& choose);

}  // namespace anywarp::driver
