// Using anywarp-c++ on the user's behalf.
#pragma once

#include <optional>
#include <string>

#include "tools/driver/command_line.h"

namespace anywarp::cli {

/// The command that runs anywarp-c++ with `arguments`.
driver::Arguments compiler_command(const driver::Arguments& arguments);

/// What it writes to stdout. Nothing if it failed; it has then said why.
std::optional<std::string> compiler_output(const driver::Arguments& arguments);

/// `arguments`, with a language named for each C++ file that includes CUDA's, HIP's or SYCL's headers, however
/// indirectly. Arguments that name any language are left as they are.
driver::Arguments with_languages(const driver::Arguments& arguments);

}  // namespace anywarp::cli
