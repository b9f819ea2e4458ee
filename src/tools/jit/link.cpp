#include "tools/jit/link.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <lld/Common/Driver.h>
#include <llvm/Object/ObjectFile.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "image/file.h"

LLD_HAS_DRIVER(elf)

/// Stands for the parts of LLVM that CMakeLists.txt keeps out.
extern "C" void anywarp_left_out() {}

namespace anywarp::jit {
namespace {

/// Where the dynamic loader finds it, which needs no development package.
const char* path_of_library(const char* name) {
  void* const handle = dlopen(name, RTLD_LAZY);
  const link_map* map = nullptr;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0)
    throw std::runtime_error(dlerror());
  return map->l_name;
}

bool has_undefined_symbols(std::string_view object) {
  using llvm::object::SymbolRef;
  const auto file = cantFail(llvm::object::ObjectFile::createELFObjectFile({object, "kernel.o"}));
  return llvm::any_of(file->symbols(), [](const SymbolRef& symbol) {
    return (cantFail(symbol.getFlags()) & SymbolRef::SF_Undefined) != 0;
  });
}

}  // namespace

std::string link_kernel(std::string_view object) {
  const File input = File::in_memory("kernel.o", object);
  const std::string input_path = "/proc/self/fd/" + std::to_string(input.descriptor());
  // Given a name for its output, LLD wants a directory to write in.
  const File output = File::in_memory("kernel.so");
  dup2(output.descriptor(), STDOUT_FILENO);

  std::vector arguments{"ld.lld", "-shared", "-o", "-", "--threads=1", "--eh-frame-hdr", "--no-undefined"};
  // A process may have only so many mappings, and each of these saves one.
  arguments.insert(arguments.end(), {"--no-rosegment", "-znorelro"});
  // A name of the program's must not take the place of one of the kernel's.
  arguments.insert(arguments.end(), {"-Bsymbolic", input_path.c_str(), "--as-needed"});
  // Code generation calls these for what the instruction set lacks. Reading them takes longer than the rest of the
  // link.
  if (has_undefined_symbols(object))
    for (const char* library : {LIBM_SO, LIBC_SO, LIBGCC_S_SO}) arguments.push_back(path_of_library(library));

  std::string complaint;
  llvm::raw_string_ostream errors(complaint);
  const lld::Result result = lld::lldMain(arguments, errors, errors, {{lld::Gnu, &lld::elf::link}});
  if (!result.canRunAgain) {
    static_cast<void>(std::fputs(complaint.c_str(), stderr));
    std::_Exit(EXIT_FAILURE);
  }
  if (result.retCode != 0) throw std::runtime_error(llvm::StringRef(complaint).rtrim().str());
  return output.read_all();
}

}  // namespace anywarp::jit
