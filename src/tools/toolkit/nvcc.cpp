// nvcc: anywarp-c++ with the options of NVIDIA's compiler, and the output that builds read.

#include <algorithm>
#include <iomanip>
#include <iostream>

#include "tools/driver/arguments.h"
#include "tools/driver/compiler_main.h"
#include "tools/driver/response_files.h"
#include "tools/driver/system.h"
#include "tools/toolkit/nvcc_options.h"

namespace {

namespace fs = std::filesystem;
using namespace anywarp::driver;
using anywarp::nvcc::Question;

// Builds look for the first line, and take the release from the fourth.
constexpr const char* kVersion =
    "nvcc: NVIDIA (R) Cuda compiler driver, as anywarp imitates it\n"
    "This is anywarp's compiler, and no part of NVIDIA's toolkit\n"
    "Built on Clang\n"
    "Cuda compilation tools, release " ANYWARP_CUDA_MAJOR "." ANYWARP_CUDA_MINOR ", V" ANYWARP_CUDA_MAJOR
    "." ANYWARP_CUDA_MINOR
    ".0\n"
    "Build cuda_" ANYWARP_CUDA_MAJOR "." ANYWARP_CUDA_MINOR ".r" ANYWARP_CUDA_MAJOR "." ANYWARP_CUDA_MINOR "/anywarp\n";

void list_architectures(const char* prefix) {
  for (const int number : {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90})
    std::cout << prefix << number << '\n';
}

void answer(Question question) {
  if (question == Question::version) std::cout << kVersion;
  if (question == Question::architectures) list_architectures("compute_");
  if (question == Question::codes) list_architectures("sm_");
  if (question != Question::help) return;
  std::cout << "usage: nvcc [OPTION...] FILE...\n\nThis is anywarp's compiler; see docs/toolchain.md. It takes:\n\n";
#define FLAG(long_name, short_name, ...) std::cout << "--" long_name " (-" short_name ")\n";
#define VALUE(long_name, short_name, ...) std::cout << "--" long_name " VALUE (-" short_name ")\n";
#define LIST(long_name, short_name, ...) std::cout << "--" long_name " VALUE,... (-" short_name ")\n";
#include "tools/toolkit/nvcc_options.def"
}

/// CMake learns from this where the toolkit is, which architecture is the default, and how to link.
void show_steps(const Arguments& arguments, bool links) {
  const fs::path prefix = installation_prefix(), toolkit = prefix / ANYWARP_LIBEXEC_DIR;
  const auto quoted = [](const std::string& word) { return std::quoted(word); };
  const std::string include = "-I" + (toolkit / "include").string(), lib = "-L" + (toolkit / "lib").string();
  std::cerr << "#$ TOP=" << toolkit.string() << "\n#$ NVVMIR_LIBRARY_DIR=" << (toolkit / "nvvm/libdevice").string()
            << "\n#$ PATH=" << (toolkit / "bin").string() << "\n#$ INCLUDES=" << quoted(include)
            << "\n#$ LIBRARIES=" << quoted(lib) << "\n#$ device code: -arch compute_80\n#$ "
            << prefix / ANYWARP_BIN_DIR / "anywarp-c++";
  for (const std::string& argument : arguments) std::cerr << ' ' << quoted(argument);
  if (links) std::cerr << ' ' << quoted(lib) << " -lcudadevrt -lcudart_static";
  std::cerr << '\n';
}

bool run(const Arguments& given) {
  const anywarp::nvcc::Request request = anywarp::nvcc::translate(words_in_variable("NVCC_PREPEND_FLAGS") + given +
                                                                  words_in_variable("NVCC_APPEND_FLAGS"));
  if (request.question != Question::none) {
    answer(request.question);
    return true;
  }
  if (request.is_verbose || request.is_dry_run)
    for (const Arguments& command : request.commands) show_steps(command, request.links);
  if (request.is_dry_run) return true;
  if (!request.has_inputs) throw UsageError("no input files");
  if (!std::ranges::all_of(request.commands, compile)) return false;
  if (!request.runs || !request.links) return true;
  const fs::path program = fs::absolute(request.output.empty() ? "a.out" : request.output);
  become(Arguments{program} + request.run_arguments);
}

}  // namespace

int main(int argc, char** argv) { return compiler_main("nvcc", argc, argv, run); }
