// A kernel on its way through the NVIDIA back end, and the steps that it takes. compile.cpp has their order.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "image/gpu_abi.h"
#include "image/variant.h"

namespace anywarp::nvptx {

inline constexpr unsigned kGlobalAddressSpace = 1;
inline constexpr unsigned kHardwareLanes = 32;

struct Kernel {
  llvm::Module& module;
  const Variant& variant;
  const GpuVariant& gpu;
  llvm::TargetMachine& machine;
  llvm::Function* entry = nullptr;
  abi::GpuCode code{};
};

/// Loads the field at `offset` of the `abi::GpuLaunch`. Only before `pass_parameter`.
llvm::Value* load_from_launch(llvm::IRBuilderBase& builder, llvm::Type* type, std::size_t offset);
/// The lanes of the real warp that make up the thread's own.
llvm::Value* own_segment(llvm::IRBuilderBase& builder, unsigned warp_size);

llvm::TargetMachine& machine_for(std::uint32_t capability);
std::string emit_ptx(llvm::Module& module, llvm::TargetMachine& machine);

void replace_maths(Kernel& kernel);
/// `unaliased` are the numbers of the arguments that were declared `__restrict__`.
void mark_read_only_loads(Kernel& kernel, llvm::ArrayRef<unsigned> unaliased);
/// For operations that name no lanes, those of the real warp that take part. The hardware decides for any other.
using ActiveLanes = llvm::DenseMap<const llvm::Instruction*, llvm::Value*>;
ActiveLanes track_lanes(Kernel& kernel);
void lower_warp_ops(Kernel& kernel, const ActiveLanes& active);
void lower_launch(Kernel& kernel);
void stop_without_trap(Kernel& kernel);
void call_services(Kernel& kernel);
void pass_parameter(Kernel& kernel);
void link_library(Kernel& kernel);
void simplify(Kernel& kernel);
void optimize(Kernel& kernel);
void reject_undefined(const Kernel& kernel);
void leave_constant_space(Kernel& kernel);
void flatten_recursion(Kernel& kernel);
void align_barriers(Kernel& kernel);
void pad_initializers(Kernel& kernel);
void lower_instructions(Kernel& kernel);

}  // namespace anywarp::nvptx
