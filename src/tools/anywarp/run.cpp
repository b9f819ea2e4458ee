// `run` and `exec` become the program, so that its process ID, signals and end are exactly its own.

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "runtime/jit/installation.h"
#include "tools/anywarp/commands.h"
#include "tools/anywarp/compiler.h"
#include "tools/driver/arguments.h"
#include "tools/driver/system.h"

namespace anywarp::cli {
namespace {

namespace fs = std::filesystem;

// As a shell has them.
constexpr int kCannotExecuteStatus = 126;
constexpr int kNotFoundStatus = 127;

std::string variable_or(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

int become(const Arguments& command) {
  try {
    driver::become(command);
  } catch (const std::system_error& error) {
    fmt::print(stderr, "anywarp: error: {}\n", error.what());
    return error.code() == std::errc::no_such_file_or_directory ? kNotFoundStatus : kCannotExecuteStatus;
  }
}

/// The directory is removed once this process, whatever it has become, and its descendants have ended in any way. An
/// orphan does that, which waits for a pipe that they all inherit to close.
fs::path make_scratch_directory() {
  const std::string parent = variable_or("TMPDIR", "/tmp");
  std::string path = fs::absolute(parent) / "anywarp-XXXXXX";
  if (mkdtemp(path.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make a directory in " + parent);

  const driver::Pipe alive = driver::make_pipe();
  if (const pid_t child = fork(); child != 0) {
    if (child > 0) waitpid(child, nullptr, 0);
    fcntl(alive.to.number(), F_DUPFD, STDERR_FILENO + 1);
    return path;
  }
  setsid();
  if (fork() == 0) {
    dup2(alive.from.number(), STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) > 0;) {
    }
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
  std::_Exit(EXIT_SUCCESS);
}

std::string search_path_entry(const char* directory) {
  const std::string entry = runtime::installation_root() / directory;
  if (entry.find(':') != std::string::npos)
    throw std::runtime_error(entry + " cannot be put on a search path, because it has a colon in it");
  return entry;
}

void put_first(const char* variable, const char* directory, const char* otherwise = "") {
  const std::string others = variable_or(variable, otherwise);
  setenv(variable, (search_path_entry(directory) + (others.empty() ? "" : ":" + others)).c_str(), 1);
}

/// Leads every way in which builds look for CUDA or ROCm to ours.
void offer_toolkit() {
  put_first("PATH", ANYWARP_BIN_DIR, "/bin:/usr/bin");
  put_first("PATH", ANYWARP_LIBEXEC_DIR "/bin");
  put_first("CMAKE_PREFIX_PATH", ANYWARP_LIBEXEC_DIR);
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "HIP_PATH", "ROCM_HOME", "ROCM_PATH"})
    setenv(variable, (runtime::installation_root() / ANYWARP_LIBEXEC_DIR).c_str(), 1);
  for (const char* variable : {"CUDAToolkit_ROOT", "CUDA_BIN_PATH"}) unsetenv(variable);
  setenv("CUDACXX", "nvcc", 1);
  setenv("HIPCXX", "hip-c++", 1);
  setenv("HIP_PLATFORM", "amd", 1);

  // For other compilers. CMake omits the flags for directories that these name, so they are not the toolkit's own, and
  // what it configures here also builds elsewhere.
  for (const char* variable : {"C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    put_first(variable, ANYWARP_INCLUDE_DIR "/cuda");
    put_first(variable, ANYWARP_INCLUDE_DIR);
  }
  put_first("LIBRARY_PATH", ANYWARP_LIBEXEC_DIR "/search/lib");
  put_first("LD_RUN_PATH", ANYWARP_LIB_DIR);
}

/// Ours becomes the only OpenCL driver.
void offer_libraries() {
  // Programs remember where libanywarp.so was when they were built, and this overrides that.
  const std::string others = variable_or("LD_LIBRARY_PATH", "");
  const std::string libraries = (others.empty() ? "" : others + ":") + search_path_entry(ANYWARP_LIB_DIR);
  setenv("LD_LIBRARY_PATH", libraries.c_str(), 1);
  // A directory is what every OpenCL loader accepts, and older ones add no slash. Its file names the driver without a
  // path, so that the tree can be moved.
  setenv("OCL_ICD_VENDORS", (runtime::installation_root() / ANYWARP_ICD_DIR / "").c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");  // Khronos' loader would put these drivers first.
}

}  // namespace

int run(const Arguments& compiler_arguments, const Arguments& program_arguments) {
  Arguments arguments = with_languages(compiler_arguments);
  const driver::CommandLine command = driver::parse_command_line(arguments);
  if (command.sources.empty() && !command.has_linker_inputs) throw driver::UsageError("name a file to run");
  if (command.goal != driver::Goal::linked || command.has_flag("-shared"))
    throw driver::UsageError("these flags do not build a program; use anywarp-c++ for them");

  fs::path program = command.output;
  if (program.empty()) {
    program = make_scratch_directory() / (command.sources.empty() ? "a.out" : fs::path(command.sources[0].path).stem());
    driver::append(arguments, {"-o", program});
  }
  if (!driver::Process(compiler_command(arguments)).succeeds()) return kFailureStatus;

  offer_libraries();
  Arguments invocation{fs::absolute(program)};
  driver::append(invocation, program_arguments);
  const int status = become(invocation);
  if (status == kCannotExecuteStatus)
    fmt::print(stderr, "  hint: if that file system allows no programs, choose another with TMPDIR or -o\n");
  return status;
}

int exec(const Arguments& command) {
  if (command.empty()) throw driver::UsageError("name a command after --");
  offer_toolkit();
  offer_libraries();
  return become(command);
}

}  // namespace anywarp::cli
