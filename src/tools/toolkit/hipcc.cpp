// hipcc: anywarp-c++ with the habits of AMD's compiler, and the output that builds read. Under the names of AMD's Clang
// it leaves C++ files C++, and optimises only on request.

#include <algorithm>
#include <iostream>

#include "tools/driver/compiler_main.h"
#include "tools/driver/response_files.h"
#include "tools/driver/system.h"
#include "tools/driver/toolchain.h"

namespace {

using namespace anywarp::driver;

bool has(const Arguments& arguments, std::string_view flag) { return std::ranges::count(arguments, flag) != 0; }

/// C++ and CUDA files are HIP, unless a language is named.
Arguments with_languages(const Arguments& arguments) {
  return with_chosen_languages(arguments, [](const Source& source, const CommandLine& /*command*/) {
    return source.language == "c++" || source.language == "cuda" ? Arguments{"-x", "hip"} : Arguments();
  });
}

bool run_clang(const Arguments& given) {
  Arguments arguments = expand_response_files(given);
  // A code object, for hipModuleLoad.
  const bool wants_machine_code = has(arguments, "-c") && !has(arguments, "-emit-llvm");
  for (std::string& word : arguments) {
    const bool is_device_only = word == "--cuda-device-only" || word == "--offload-device-only";
    if (word == "--genco" || word == "-genco" || (is_device_only && wants_machine_code)) word = "--emit-image";
    if (word == "--use_fast_math" || word == "-use_fast_math") word = "-fapprox-func";
  }
  // CMake learns from this where the toolkit is, and which architecture is the default.
  if (has(arguments, "-v"))
    std::cerr << "Found HIP installation: " << (installation_prefix() / ANYWARP_LIBEXEC_DIR).string()
              << ", version " ANYWARP_HIP_VERSION "\nanywarp's default is -target-cpu native (any warp size)\n";
  if (!arguments.empty()) arguments.insert(arguments.begin(), "-D__HIP_PLATFORM_AMD__=1");
  return compile(arguments);
}

bool run_preprocessor(const Arguments& given) {
  return Process(Toolchain::clang() + Arguments{"--driver-mode=cpp"} + given).succeeds();
}

bool run_hipcc(const Arguments& given) {
  Arguments arguments = expand_response_files(given);
  if (has(arguments, "--version") || has(arguments, "--short-version")) {
    if (has(arguments, "--version")) std::cout << "HIP version: ";
    std::cout << ANYWARP_HIP_VERSION "-0\n";
    return !has(arguments, "--version") || compile({"--version"});
  }
  if (arguments.empty()) throw UsageError("no input files");
  append(arguments, words_in_variable("HIPCC_COMPILE_FLAGS_APPEND"));
  if (!has(arguments, "-c")) append(arguments, words_in_variable("HIPCC_LINK_FLAGS_APPEND"));
  if (!any_starts_with(arguments, "-O") && !has(arguments, "-g")) arguments.emplace_back("-O3");
  return run_clang(with_languages(arguments));
}

}  // namespace

int main(int argc, char** argv) {
  const std::string name = std::filesystem::path(argv[0]).filename();
  if (name.ends_with("clang-cpp")) return compiler_main(name.c_str(), argc, argv, run_preprocessor);
  return compiler_main(name.c_str(), argc, argv, name.find("clang") == std::string::npos ? run_hipcc : run_clang);
}
