// From Clang's device code to an image. Every language comes through here.
#pragma once

#include <llvm/IR/Module.h>

#include <cstdint>
#include <string>

namespace anywarp::frontend {

/// On a kernel whose symbol does not tell what people call it.
inline constexpr llvm::StringLiteral kNameAttribute = "anywarp.name";

struct ImageOptions {
  std::string device_library;  ///< The path of its bitcode.
  bool lockstep = false;       ///< The language lets the lanes of a warp count on lockstep.
  bool keep_locals = false;    ///< Leave local variables in memory, where a debugger looks for them.
  /// Adds the functions of the language's own library, which may call the device library and anything that is raised.
  llvm::function_ref<void()> link_language_library{};
};

/// A `warp_size` of 0 requires nothing.
void require_warp_size(llvm::Function& kernel, std::uint32_t warp_size);

/// Turns `module`, which nothing may have optimised, into kernel IR, and returns the stored form of its image.
///
/// A kernel that uses an undefined function or variable gets a `refusal` in the table. Throws `ir::CompileError` if
/// the module as a whole is at fault.
std::string build_image(llvm::Module& module, const ImageOptions& options);

}  // namespace anywarp::frontend
