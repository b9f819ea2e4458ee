// A CUDA or HIP file is compiled by three processes, which run at once:
//
//   clang (device) --bitcode--> anywarp-image --image--> clang (host) --> object
//
// The host pass embeds the image, but opens it only when it has parsed the whole file. So it is given a pipe.
// Relocatable device code skips anywarp-image: its bitcode is embedded, and becomes an image when it is linked.
// A SYCL file takes only the host pass, whose plugin makes the image.

#include "tools/driver/driver.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <deque>
#include <map>
#include <optional>

#include "image/bundle.h"
#include "tools/driver/accommodate.h"
#include "tools/driver/link.h"
#include "tools/driver/messages.h"
#include "tools/driver/system.h"
#include "tools/driver/toolchain.h"

namespace anywarp::driver {
namespace {

namespace fs = std::filesystem;

constexpr int kImageDescriptor = 3;

std::string in_current_directory(const Source& source, const char* extension) {
  return fs::path(source.path).filename().replace_extension(extension);
}

void report(std::string diagnostics) {
  for (const char* complaint : {"unknown argument", "unsupported option"})
    if (const std::size_t at = diagnostics.find(complaint); at != std::string::npos)
      diagnostics.insert(std::min(diagnostics.find('\n', at), diagnostics.size()), " (see docs/compatibility.md)");
  static_cast<void>(std::fputs(diagnostics.c_str(), stderr));
}

struct DeviceResult {
  std::optional<std::string> code;  ///< What the host pass embeds. Missing if it failed; empty if the goal needs none.
  std::string diagnostics;
};

struct Attempt {
  bool succeeded = false;
  std::string diagnostics;
};

class Driver {
 public:
  Driver(const CommandLine& command, const fs::path& prefix) : command_(command), tools_(prefix, command) {}

  bool build() {
    Arguments link_arguments = command_.link_arguments;
    bool succeeded = true;
    for (const Source& source : command_.sources) {
      const std::string output = output_for(source);
      succeeded &= compile(readable_twice(source), output);
      collect_dependencies(source);
      link_arguments[source.link_position] = output;
    }
    for (const auto& [path, rules] : dependency_files_) write_file(path, rules);
    return succeeded && (!links() || link(command_, tools_, link_arguments));
  }

 private:
  /// Headers alone are precompiled, even without -c.
  [[nodiscard]] bool links() const {
    return command_.goal > Goal::object &&
           (command_.has_linker_inputs || !std::ranges::all_of(command_.sources, &Source::is_header));
  }

  bool compile(Source source, const std::string& output) {
    if (source.is_sycl && command_.goal == Goal::image)
      return run_alone(tools_.host_pass(source) + Arguments{Toolchain::sycl_plugin_argument("image=" + output)}, source,
                       "/dev/null");
    if (!source.has_device_code()) return run_alone(tools_.host_pass(source), source, output);
    if (command_.sides == Sides::device)
      return run_alone(tools_.device_pass(source, source.chips.front()) + Arguments{"-emit-llvm"}, source, output);
    if (command_.sides == Sides::host || command_.goal == Goal::preprocessed)
      return run_alone(tools_.host_pass(source), source, output);

    Attempt attempt;
    do {
      pending_rules_.clear();
      attempt = command_.goal == Goal::image ? emit_image(source, output) : compile_both_sides(source, output);
    } while (!attempt.succeeded && accommodate(source, attempt.diagnostics, temporaries_));
    report(attempt.diagnostics);
    // A host pass that needs no image may have finished before the device pass failed.
    if (!attempt.succeeded && output != "-" && fs::is_regular_file(output)) fs::remove(output);
    return attempt.succeeded;
  }

  bool run_alone(const Arguments& pass, const Source& source, const std::string& output) {
    return Process(pass + goal_flags(output) + dependency_flags(source)).succeeds();
  }

  Attempt emit_image(const Source& source, const std::string& output) {
    const DeviceResult device = compile_device_side(source);
    if (device.code) write_file(output, *device.code);
    return {device.code.has_value(), device.diagnostics};
  }

  Attempt compile_both_sides(const Source& source, const std::string& output) {
    const Descriptor host_diagnostics = make_buffer();
    Pipe image = make_pipe();
    const Arguments embed{"-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                          "/dev/fd/" + std::to_string(kImageDescriptor)};
    Process host(tools_.host_pass(source) + embed + goal_flags(output) + dependency_flags(source),
                 {{&host_diagnostics, STDERR_FILENO}, {&image.from, kImageDescriptor}});
    image.from.close();

    const DeviceResult device = compile_device_side(source);
    // The device pass has parsed the host's code too, so it has found nearly all that is wrong.
    if (!device.code) return {false, device.diagnostics};
    image.to.write_all(*device.code);
    image.to.close();
    const bool succeeded = host.succeeds();
    return {succeeded, merge_diagnostics(host_diagnostics.read_all(), device.diagnostics)};
  }

  DeviceResult compile_device_side(const Source& source) {
    image::Bundle bundle;
    if (command_.is_relocatable)
      bundle.flags = image::Bundle::relocatable | (source.language == "hip" ? image::Bundle::lockstep : 0) |
                     (command_.debug_device_code ? image::Bundle::keep_locals : 0);
    std::deque<std::string> codes;
    std::string diagnostics;
    for (const Chip& chip : source.chips) {
      DeviceResult result = compile_for_chip(source, chip);
      diagnostics = merge_diagnostics(diagnostics, result.diagnostics);
      if (!result.code) return {std::nullopt, diagnostics};
      bundle.members.push_back({chip.warp_size, codes.emplace_back(std::move(*result.code))});
    }
    return {command_.goal < Goal::image ? "" : image::write(bundle), diagnostics};
  }

  /// Clang's device can have the host's layout of `long double` or can compute with it, but not both. Only a file that
  /// needs the second gives up the first.
  DeviceResult compile_for_chip(const Source& source, const Chip& chip) {
    const Arguments pass = tools_.device_pass(source, chip) + dependency_flags(source);
    const Arguments builder = tools_.image_builder(source, chip);
    DeviceResult result = run_device_side(pass + Arguments{"-Xclang", "-mlong-double-80"}, builder);
    if (result.code || result.diagnostics.find("type support, but target") == std::string::npos) return result;
    result = run_device_side(pass, builder);
    if (result.code && !command_.has_flag("-w"))
      result.diagnostics += source.path +
                            ": warning: long double is treated as double in device code, so the host and the device "
                            "cannot share one, or a structure that holds one\n";
    return result;
  }

  DeviceResult run_device_side(const Arguments& pass, const Arguments& image_builder) {
    const Descriptor diagnostics = make_buffer(), code = make_buffer();
    const Arguments to_bitcode{"-c", "-emit-llvm", "-o", "-"};
    if (command_.goal < Goal::image || command_.is_relocatable) {
      Process clang(pass + (command_.goal < Goal::image ? goal_flags("-") : to_bitcode),
                    {{&code, STDOUT_FILENO}, {&diagnostics, STDERR_FILENO}});
      return {clang.succeeds() ? std::optional(code.read_all()) : std::nullopt, diagnostics.read_all()};
    }

    Pipe bitcode = make_pipe();
    Process clang(pass + to_bitcode, {{&bitcode.to, STDOUT_FILENO}, {&diagnostics, STDERR_FILENO}});
    Process builder(image_builder, {{&bitcode.from, STDIN_FILENO}, {&code, STDOUT_FILENO}});
    bitcode.from.close();
    // The builder sees the end of its input only once that is known to be whole.
    if (!clang.succeeds()) return {std::nullopt, diagnostics.read_all()};
    bitcode.to.close();
    if (!builder.succeeds()) return {std::nullopt, diagnostics.read_all()};
    return {code.read_all(), diagnostics.read_all()};
  }

  Source readable_twice(Source source) {
    if (!source.has_device_code() || (source.path != "-" && fs::is_regular_file(source.path))) return source;
    const std::string copy = temporaries_.new_path("input");
    write_file(copy, read_file(source.path));
    source.path = copy;
    return source;
  }

  std::string output_for(const Source& source) {
    if (links()) return temporaries_.new_path(in_current_directory(source, ".o"));
    if (command_.goal == Goal::dependencies || command_.goal == Goal::syntax) return "-";
    if (!command_.output.empty()) return command_.output;
    if (command_.goal == Goal::preprocessed) return "-";
    if (command_.goal == Goal::image) return in_current_directory(source, ".image");
    const bool is_ir = command_.has_flag("-emit-llvm") || command_.sides == Sides::device;
    if (command_.goal == Goal::assembly) return in_current_directory(source, is_ir ? ".ll" : ".s");
    if (source.is_header()) return source.path + ".pch";
    return in_current_directory(source, is_ir ? ".bc" : ".o");
  }

  [[nodiscard]] Arguments goal_flags(const std::string& output) const {
    switch (command_.goal) {
      case Goal::dependencies: return {"-E", "-o", "/dev/null"};
      case Goal::preprocessed: return {"-E", "-o", output};
      case Goal::syntax: return {"-fsyntax-only"};
      case Goal::assembly: return {"-S", "-o", output};
      default: return {"-c", "-o", output};
    }
  }

  /// Each pass writes its own rules, since each may include different files.
  Arguments dependency_flags(const Source& source) {
    const DependencyOptions& options = command_.dependencies;
    if (!options.wanted) return {};
    const bool output_is_target = !command_.output.empty() && command_.goal > Goal::syntax;
    const Arguments implied_target{"-MQ", output_is_target ? command_.output : in_current_directory(source, ".o")};
    pending_rules_.push_back(temporaries_.new_path("rules.d"));
    const std::string mode = options.system_headers ? "-M" : "-MM";
    return Arguments{command_.goal == Goal::dependencies ? mode : mode + "D", "-MF", pending_rules_.back()} +
           (options.targets.empty() ? implied_target : options.targets);
  }

  void collect_dependencies(const Source& source) {
    std::string previous;
    for (const std::string& path : std::exchange(pending_rules_, {})) {
      if (!fs::exists(path)) continue;
      std::string rules = read_file(path);
      if (rules != previous) dependency_files_[dependency_file_for(source)] += rules;
      previous = std::move(rules);
    }
  }

  [[nodiscard]] std::string dependency_file_for(const Source& source) const {
    if (!command_.dependencies.file.empty()) return command_.dependencies.file;
    if (command_.goal == Goal::dependencies) return command_.output.empty() ? "-" : command_.output;
    if (command_.output.empty()) return in_current_directory(source, ".d");
    return fs::path(command_.output).replace_extension(".d");
  }

  const CommandLine& command_;
  Toolchain tools_;
  TemporaryDirectory temporaries_;
  std::vector<std::string> pending_rules_;
  std::map<std::string, std::string> dependency_files_;
};

}  // namespace

bool build(const CommandLine& command, const fs::path& prefix) {
  if (command.sources.empty() && !command.has_linker_inputs) {
    if (command.flags.empty()) throw UsageError("no input files");
    return Process(Toolchain::clang() + command.flags).succeeds();  // a question, such as -dumpmachine
  }
  if (command.sources.empty() && command.goal <= Goal::object)
    throw UsageError("none of the inputs is a source file; name a language with -x");
  return Driver(command, prefix).build();
}

}  // namespace anywarp::driver
