// The steps from a host's module to the kernels that it carries. extract_kernels.cpp runs them.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compiler/sycl/annotations.h"

namespace anywarp::sycl {

/// The functions that some roots reach, nearest first, each with a call by which they do. A root has none.
using Reached = llvm::MapVector<llvm::Function*, llvm::CallInst*>;

/// What some code asks of the device and the launch.
struct Needs {
  std::uint64_t aspects = 0;
  std::uint64_t sub_group_size = 0;
  llvm::SmallVector<std::uint64_t, 3> work_group_size{};
  llvm::SmallVector<const Annotation*> constants{};
  bool calls_other_files = false;
};

struct Kernel {
  const Annotation* entry;
  std::string name;
  std::string symbol;
  Needs needs{};
};

/// All that the library is told.
struct File {
  bool is_optimized = false;
  std::vector<Kernel> kernels{};
  std::string image{};
  std::string object{};
  Needs object_needs{};
};

/// A module with `roots` and what they reach, as a device's front end would have written it.
std::unique_ptr<llvm::Module> copy_device_code(const llvm::Module& host, llvm::ArrayRef<llvm::Function*> roots,
                                               const Annotations& annotations);
/// Makes a fault of whatever `roots` reach that a kernel may not run, and warns of it.
void fault_at_host_code(llvm::ArrayRef<llvm::Function*> roots, const Annotations& annotations);
/// Diagnoses attributes that are not valid, or that no target can meet.
Needs needs_of(llvm::ArrayRef<llvm::Function*> roots, const Annotations& annotations);
void register_file(llvm::Module& host, const File& file);

}  // namespace anywarp::sycl
