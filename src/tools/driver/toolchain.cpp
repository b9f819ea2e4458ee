#include "tools/driver/toolchain.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <string_view>
#include <utility>

#include "tools/driver/compiler_main.h"

namespace anywarp::driver {
namespace {

/// Clang's own model of the device, which decides `__CUDA_ARCH__` and which builtins exist. The devices' reported
/// `ptxVersion` must agree with it.
constexpr const char* kArchitecture = "--offload-arch=sm_80";

/// The tarball carries its own. Any other tree has the one that it was built with.
std::filesystem::path llvm_root() {
  const std::filesystem::path bundled = installation_prefix() / ANYWARP_BUNDLED_DIR;
  return exists(bundled) ? bundled : ANYWARP_LLVM_ROOT;
}

/// Clang's stderr is a buffer of ours, so it cannot tell.
bool terminal_has_colour() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

Arguments offload_flags(const Source& source) {
  Arguments flags{"-std=gnu++17", kArchitecture, "-nogpuinc", "-nogpulib", "--cuda-feature=+ptx80",
                  // Selects the launch sequence of CUDA 9.2 and later.
                  "-Xclang", "-target-sdk-version=12.0",
                  // Clang's wrappers make <algorithm>, <complex> and <new> usable in device code.
                  "-isystem", llvm_root() / ANYWARP_CLANG_RESOURCE_DIR / "include/cuda_wrappers"};
  // Vendors' compilers only warn of these.
  append(flags, {"-Wno-error=c++11-narrowing", "-Wno-error=register", "-Wno-error=reserved-user-defined-literal",
                 "-Wno-error=missing-template-arg-list-after-template-kw", "-Wno-error=invalid-constexpr"});
  flags.emplace_back("-Wno-deprecated-attributes");  // The vendors' compilers want `__device__` on deduction guides.
  if (source.language == "hip")
    append(flags, {"--offload=nvptx64-nvidia-cuda", "-include", "anywarp/prelude.h"});
  else
    append(flags, {"-include", "anywarp/prelude.h", "-include", "cuda/cuda_runtime.h"});
  for (const auto& [original, rewritten] : source.rewritten_files)
    append(flags, {"-Xclang", "-remap-file", "-Xclang", std::string(original).append(";").append(rewritten)});
  if (terminal_has_colour()) flags.emplace_back("-fcolor-diagnostics");
  return flags;
}

/// The sub-group sizes that a target of `--offload-arch` or `-fsycl-targets` can run.
std::vector<int> sub_group_sizes_of(std::string_view target) {
  const auto mentions = [&](std::string_view part) { return target.find(part) != std::string_view::npos; };
  if (mentions("sm_") || mentions("nvptx")) return {4, 8, 16, 32};
  if (mentions("gfx1")) return {32, 64};
  if (mentions("gfx")) return {64};
  if (mentions("intel_gpu") || mentions("spir64_gen")) return {8, 16, 32};
  return {4, 8, 16, 32, 64};
}

/// One command may compile both C and C++, and Clang refuses the other's standard.
bool is_other_standard(const std::string& flag, const Source& source) {
  const bool is_c = source.language == "c" || source.language == "cpp-output";
  return (flag.starts_with("-std=") || flag.starts_with("--std=")) && is_c == (flag.find("++") != std::string::npos);
}

/// Instrumentation, hardening and the like, which mean nothing in kernel IR.
bool is_for_host_only(const std::string& flag) {
  constexpr std::array kPrefixes{"--coverage", "-fcf-protection", "-fcoverage-", "-finstrument-", "-flto",
                                 "-fopenmp",   "-fprofile-",      "-fsanitize",  "-fstack-",      "-ftest-coverage",
                                 "-ftrapv",    "-frounding-math", "-gsplit-",    "-gz",           "-pg"};
  return starts_with_any(flag, kPrefixes);
}

/// The user's flags, as one pass over `source` is to get them.
Arguments flags_for(const Arguments& flags, const Source& source, Sides side) {
  Arguments chosen;
  bool is_value = false;  // of an option such as -Xclang, which says itself where it goes
  for (const std::string& flag : flags) {
    const bool is_own_option = !std::exchange(is_value, flag.starts_with("-X"));
    if (is_own_option && is_other_standard(flag, source)) continue;
    if (is_own_option && source.has_device_code() && is_for_host_only(flag)) {
      if (side == Sides::device) continue;
      // Next to --offload, Clang would take it to ask for OpenMP on the device.
      if (flag.starts_with("-fopenmp")) chosen.emplace_back("-Xarch_host");
    }
    chosen.push_back(flag);
  }
  return chosen;
}

}  // namespace

Arguments Toolchain::clang() {
  // Paths at which there can be nothing keep it from looking for a vendor's toolkit.
  return {llvm_root() / "bin/clang++", "-Qunused-arguments", "--cuda-path=/dev/null", "--rocm-path=/dev/null"};
}

Arguments Toolchain::pass(const Source& source, Sides side, const Arguments& defaults,
                          const Arguments& overrides) const {
  const std::filesystem::path headers = prefix_ / ANYWARP_INCLUDE_DIR;
  Arguments command = clang();
  append(command, {"-isystem", headers, "-isystem", headers / "cuda"});
  append(command, {"-isystem", prefix_ / ANYWARP_LIBEXEC_DIR / "include"});  // for the headers of missing libraries
  if (source.has_device_code()) append(command, offload_flags(source) + relocation_flags(source));
  append(command, defaults);
  append(command, flags_for(command_.flags, source, side));
  append(command, overrides);
  append(command, {"-x", source.language, source.path});
  return command;
}

Arguments Toolchain::host_pass(const Source& source) const {
  Arguments defaults;
  if (command_.goal == Goal::linked && command_.has_flag("-shared")) defaults.emplace_back("-fPIC");
  // The line table lets the checker say where memory was allocated.
  if (source.has_device_code())
    append(defaults, {"--offload-host-only", "-gline-tables-only",
                      "-fpass-plugin=" + (prefix_ / ANYWARP_LIB_DIR / "anywarp/host-plugin.so").string()});
  if (source.language == "hip") append(defaults, host_macros(source.chips));
  Arguments overrides = source.is_sycl ? sycl_flags() : Arguments();
  // The device linker reads only real objects.
  if (source.has_device_code() && command_.is_relocatable) overrides.emplace_back("-fno-lto");
  return pass(source, Sides::host, defaults, overrides);
}

Arguments Toolchain::relocation_flags(const Source& source) const {
  if (!command_.is_relocatable) return {};
  // Both sides add this id to the names of the file's static kernels and variables.
  std::string identity = std::filesystem::absolute(source.path);
  for (const std::string& flag : command_.flags) identity.append(1, '\0').append(flag);
  return {"--no-offload-new-driver", "-Xclang", "-fgpu-rdc",
          "-cuid=" + std::to_string(std::hash<std::string>()(identity))};
}

std::string Toolchain::sycl_plugin_argument(const std::string& argument) { return "-fplugin-arg-anywarp-" + argument; }

Arguments Toolchain::sycl_flags() const {
  const std::filesystem::path libraries = prefix_ / ANYWARP_LIB_DIR / "anywarp";
  const std::string plugin = libraries / "sycl-plugin.so";
  Arguments flags{"-fplugin=" + plugin,
                  "-fpass-plugin=" + plugin,
                  sycl_plugin_argument("library=" + (libraries / "devicelib.bc").string()),
                  "-DSYCL_LANGUAGE_VERSION=202012L",
                  "-D__SYCL_SINGLE_SOURCE__=1",
                  "-D__SYCL_UNNAMED_LAMBDA__=1"};
  if (!command_.has_line_tables) append(flags, {"-gline-tables-only", sycl_plugin_argument("strip")});
  if (command_.sycl.is_quiet) flags.push_back(sycl_plugin_argument("quiet"));

  std::set<int> sizes;
  for (const std::string& target : command_.targets.empty() ? Arguments{"any"} : command_.targets)
    std::ranges::copy(sub_group_sizes_of(target), std::inserter(sizes, sizes.end()));
  for (const int size : sizes) flags.push_back(sycl_plugin_argument("size=" + std::to_string(size)));
  return flags;
}

Arguments Toolchain::device_pass(const Source& source, const Chip& chip) const {
  // GPU code puns types freely, and vendors' compilers let it.
  Arguments defaults{"--offload-device-only", "-ffp-contract=fast-honor-pragmas", "-fno-strict-aliasing"};
  if (source.language == "hip")
    append(defaults, Arguments{"-U__CUDA_ARCH__", "-U__NVPTX__", "-U__PTX__"} + device_macros(chip));

  // Nothing may exploit undefined behaviour before the image builder has defined it.
  Arguments overrides{"-Xclang", "-disable-llvm-passes", "-fno-strict-float-cast-overflow",
                      "-fno-delete-null-pointer-checks", "-fno-finite-loops"};
  // Lanes pass uninitialised values to shuffles, and functions forget to return what nobody reads.
  append(overrides, {"-Xclang", "-no-enable-noundef-analysis", "-fno-strict-return"});
  append(overrides, {"-fno-math-errno", "-Wno-option-ignored"});
  if (!command_.is_relocatable) overrides.emplace_back("-fuse-cuid=none");
  // With no passes to run, -O2 only makes Clang emit what an optimiser needs, such as the lifetimes of variables.
  append(overrides, command_.debug_device_code
                        ? Arguments{"-O0"}
                        : Arguments{"-O2", "-g0", "-Xclang", "-debug-info-kind=line-tables-only"});
  return pass(source, Sides::device, defaults, overrides);
}

Arguments Toolchain::image_tool() const {
  Arguments command{prefix_ / ANYWARP_LIBEXEC_DIR / "anywarp-image", "--device-library",
                    prefix_ / ANYWARP_LIB_DIR / "anywarp/devicelib.bc"};
  if (command_.has_flag("-w")) command.emplace_back("--quiet");
  return command;
}

Arguments Toolchain::image_builder(const Source& source, const Chip& chip) const {
  Arguments command = image_tool() + Arguments{"--warp-size", std::to_string(chip.warp_size)};
  if (source.language == "hip") command.emplace_back("--lockstep");
  if (command_.debug_device_code) command.emplace_back("--keep-locals");
  return command;
}

Arguments Toolchain::device_linker(const Arguments& files) const {
  return image_tool() + Arguments{"--link", "--"} + files;
}

Arguments Toolchain::object_from_bitcode(const std::string& input, const std::string& output) {
  return clang() + Arguments{"-w", "-fPIC", "-c", "-x", "ir", input, "-o", output};
}

Arguments Toolchain::archiver(const std::string& archive, const Arguments& objects) {
  // L takes the members of an archive in place of it.
  return Arguments{llvm_root() / "bin/llvm-ar", "qcsL", "--", archive} + objects;
}

Arguments Toolchain::link(const Arguments& arguments) const {
  Arguments command = clang();
  // Our libraries under their vendors' names come before any toolkit that the build knows of.
  append(command, {"-fuse-ld=lld", "-L", prefix_ / ANYWARP_LIBEXEC_DIR / "lib"});
  append(command, arguments);
  if (!command_.output.empty()) append(command, {"-o", command_.output});
  if (command_.has_flag("-r") || command_.links_statically()) return command;

  const std::filesystem::path libraries = prefix_ / ANYWARP_LIB_DIR;
  append(command, {"-L", libraries, "-Wl,--push-state,-Bdynamic,--as-needed", "-lanywarp", "-Wl,--pop-state",
                   "-Xlinker", "-rpath", "-Xlinker", libraries});
  return command;
}

}  // namespace anywarp::driver
