// The commands that anywarp-c++ runs: which program, and with which flags.
#pragma once

#include <filesystem>

#include "tools/driver/command_line.h"

namespace anywarp::driver {

class Toolchain {
 public:
  /// `prefix` is the root of the tree that anywarp is installed in.
  Toolchain(std::filesystem::path prefix, const CommandLine& command) : prefix_(std::move(prefix)), command_(command) {}

  static Arguments clang();

  /// The flag that gives it to the plugin, as compiler/sycl/compilation.h lists.
  static std::string sycl_plugin_argument(const std::string& argument);

  // These name the source, but neither the goal nor the output.
  [[nodiscard]] Arguments host_pass(const Source& source) const;
  [[nodiscard]] Arguments device_pass(const Source& source, const Chip& chip) const;

  /// Reads bitcode from standard input, and writes the image to standard output.
  [[nodiscard]] Arguments image_builder(const Source& source, const Chip& chip) const;
  /// Links the relocatable device code in `files`. Writes the host's bitcode that holds the image to standard output,
  /// or nothing if there is no such code.
  [[nodiscard]] Arguments device_linker(const Arguments& files) const;
  [[nodiscard]] static Arguments object_from_bitcode(const std::string& input, const std::string& output);
  [[nodiscard]] static Arguments archiver(const std::string& archive, const Arguments& objects);
  /// `arguments` are the user's, with objects in place of sources.
  [[nodiscard]] Arguments link(const Arguments& arguments) const;

 private:
  [[nodiscard]] Arguments sycl_flags() const;
  [[nodiscard]] Arguments relocation_flags(const Source& source) const;
  [[nodiscard]] Arguments image_tool() const;
  [[nodiscard]] Arguments pass(const Source& source, Sides side, const Arguments& defaults,
                               const Arguments& overrides) const;

  std::filesystem::path prefix_;
  const CommandLine& command_;
};

}  // namespace anywarp::driver
