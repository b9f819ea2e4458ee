#include "compiler/ir/diagnostics.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace anywarp::ir {
namespace {

std::string prefixed(const std::string& location, const Twine& reason) {
  return location.empty() ? reason.str() : location + ": " + reason.str();
}

}  // namespace

// Clang splits off as much of an absolute path as the two share.
std::string path_of(const DILocation& at) {
  const DICompileUnit* unit = at.getScope()->getSubprogram()->getUnit();
  const bool whole = at.getFilename().starts_with("/") || at.getDirectory().empty() ||
                     (unit && at.getDirectory() == unit->getDirectory());
  return whole ? at.getFilename().str() : (at.getDirectory() + "/" + at.getFilename()).str();
}

bool is_users_line(StringRef file, unsigned line) {
  return line != 0 && !file.contains("include/anywarp/") && !file.contains("/include/c++/") &&
         !file.contains("/cuda_wrappers/");
}

std::string source_location(const Instruction& instruction) {
  // Code that the optimiser merged or moved has no line, but what precedes it is close.
  for (const Instruction* near = &instruction; near; near = near->getPrevNode())
    for (const DILocation* at = near->getDebugLoc().get(); at; at = at->getInlinedAt())
      if (const std::string path = path_of(*at); is_users_line(path, at->getLine()))
        return (path + ":" + Twine(at->getLine()) + ":" + Twine(at->getColumn())).str();
  return {};
}

CompileError::CompileError(const Instruction& at, const Twine& reason)
    : std::runtime_error(prefixed(source_location(at), reason)) {}

void require_valid(const Module& module) {
  std::string complaint;
  raw_string_ostream stream(complaint);
  if (verifyModule(module, &stream)) throw CompileError("internal error: invalid IR: " + complaint);
}

}  // namespace anywarp::ir
