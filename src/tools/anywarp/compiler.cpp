#include "tools/anywarp/compiler.h"

#include <unistd.h>

#include "runtime/jit/installation.h"
#include "tools/driver/arguments.h"
#include "tools/driver/response_files.h"
#include "tools/driver/system.h"

namespace anywarp::cli {
namespace {

using namespace driver;

/// The flags that select the language of the headers that a file includes.
Arguments language_flags(const Source& source, Arguments flags) {
  append(flags, {"-E", "-H", "-fno-caret-diagnostics", "-o", "/dev/null", source.path});
  // This gets the names of the headers, found or not. Errors are for the real compilation to report.
  const Descriptor messages = make_buffer();
  static_cast<void>(Process(compiler_command(flags), {{&messages, STDERR_FILENO}}).succeeds());
  const std::string headers = messages.read_all();
  const auto includes = [&](const char* header) { return headers.find(header) != std::string::npos; };
  if (includes("sycl/sycl.hpp") || includes("CL/sycl.hpp")) return {"-fsycl"};
  if (includes(ANYWARP_INCLUDE_DIR "/hip/")) return {"-x", "hip"};
  if (includes(ANYWARP_INCLUDE_DIR "/cuda/")) return {"-x", "cuda"};
  return {};
}

}  // namespace

Arguments compiler_command(const Arguments& arguments) {
  Arguments command{runtime::installation_root() / ANYWARP_BIN_DIR / "anywarp-c++"};
  append(command, arguments);
  return command;
}

std::optional<std::string> compiler_output(const Arguments& arguments) {
  const Descriptor output = make_buffer();
  if (!Process(compiler_command(arguments), {{&output, STDOUT_FILENO}}).succeeds()) return std::nullopt;
  return output.read_all();
}

Arguments with_languages(const Arguments& arguments) {
  return with_chosen_languages(expand_response_files(arguments), [](const Source& source, const CommandLine& command) {
    return source.language == "c++" ? language_flags(source, command.flags) : Arguments();
  });
}

}  // namespace anywarp::cli
