// Speaking of IR in the user's terms.
#pragma once

#include <llvm/IR/Instruction.h>

#include <stdexcept>
#include <string>

namespace anywarp::ir {

/// Relative to where the compiler ran, or absolute.
std::string path_of(const llvm::DILocation& at);

/// Whether a line table's entry is a real line, and not one of anywarp's own headers.
bool is_users_line(llvm::StringRef file, unsigned line);

/// The "file:line:column" of the user's code that `instruction` came from, looking out through inlined code of
/// anywarp's and the C++ library's headers. Empty if there is no line table.
std::string source_location(const llvm::Instruction& instruction);

/// A kernel that cannot be compiled. The message starts with the source line at fault, where there is one.
class CompileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  CompileError(const llvm::Instruction& at, const llvm::Twine& reason);
};

/// Throws `CompileError`. Code generation does not check its input, and a refusal is better than a wrong answer.
void require_valid(const llvm::Module& module);

}  // namespace anywarp::ir
