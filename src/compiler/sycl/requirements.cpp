// Work out what a kernel requires, from its attributes and from the code that it reaches.

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <sycl/detail/device_code.hpp>

#include "compiler/ir/ops.h"
#include "compiler/sycl/passes.h"

using namespace llvm;

namespace anywarp::sycl {
namespace {

using ::sycl::aspect;

std::uint64_t bit_of(aspect which) { return std::uint64_t{1} << static_cast<unsigned>(which); }

/// Only computing counts. The host's calling convention moves small vectors and structs as doubles, and printf widens
/// every float to one.
std::uint64_t aspects_used_by(const Instruction& instruction) {
  if (instruction.isAtomic() && !isa<FenceInst>(instruction)) {
    const Value* value =
        isa<LoadInst>(instruction) ? &instruction : instruction.getOperand(isa<StoreInst>(instruction) ? 0 : 1);
    return instruction.getDataLayout().getTypeSizeInBits(value->getType()) == 64 ? bit_of(aspect::atomic64) : 0;
  }
  const auto* call = dyn_cast<CallInst>(&instruction);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  const bool computes =
      callee ? callee->isIntrinsic() || ir::is_provided_by_device(*callee)
             : isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(instruction) && !isa<BitCastInst>(instruction);
  if (!computes) return 0;
  const auto of_type = [](const Value* value) {
    const Type* type = value->getType()->getScalarType();
    return (type->isDoubleTy() ? bit_of(aspect::fp64) : 0) | (type->isHalfTy() ? bit_of(aspect::fp16) : 0);
  };
  std::uint64_t aspects = isa<FPExtInst>(instruction) ? 0 : of_type(&instruction);
  for (const Value* operand : instruction.operand_values()) aspects |= of_type(operand);
  return aspects;
}

/// The sizes that all of `attributes` give, or none if they are not valid.
SmallVector<std::uint64_t, 3> sizes_in(ArrayRef<const Annotation*> attributes, StringRef name, size_t most) {
  if (attributes.empty()) return {};
  const SmallVector<std::int64_t, 3> sizes = attributes.front()->numbers();
  const auto refuse = [&](const Annotation& attribute, const Twine& reason) {
    diagnose(Severity::error, attribute.place, name + " " + reason);
    return SmallVector<std::uint64_t, 3>();
  };
  if (sizes.empty() || sizes.size() > most || *min_element(sizes) <= 0)
    return refuse(*attributes.front(), most == 1 ? "takes one positive size" : "takes one to three positive sizes");
  for (const Annotation* other : attributes)
    if (other->numbers() != sizes) return refuse(*other, "is given two different values");
  return {sizes.begin(), sizes.end()};
}

/// `function` is the call operator of the user's kernel.
void add_attributes(const Function& function, const Annotations& annotations, Needs& needs) {
  for (const Annotation* attribute : annotations.on(function, "device_has"))
    for (const std::int64_t listed : attribute->numbers()) needs.aspects |= bit_of(static_cast<aspect>(listed));

  if (auto sizes = sizes_in(annotations.on(function, "work_group_size"), "reqd_work_group_size", 3); !sizes.empty())
    needs.work_group_size = std::move(sizes);

  const auto attributes = annotations.on(function, "sub_group_size");
  for (const std::uint64_t size : sizes_in(attributes, "reqd_sub_group_size", 1)) {
    needs.sub_group_size = size;
    if (is_contained(options().sub_group_sizes, size)) continue;
    const auto digits = [](std::uint64_t number) { return utostr(number); };
    diagnose(Severity::warning, attributes.front()->place,
             "no target has sub-group size " + Twine(size) + ", so submitting this kernel will throw; they have " +
                 join(to_vector(map_range(options().sub_group_sizes, digits)), ", "));
  }
}

/// Needs direct calls.
Reached reach(ArrayRef<Function*> roots) {
  Reached reached;
  for (Function* root : roots) reached.insert({root, nullptr});
  for (size_t next = 0; next < reached.size(); ++next)
    for (Instruction& instruction : instructions(reached.begin()[next].first))
      if (auto* call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction())
        reached.insert({call->getCalledFunction(), call});
  return reached;
}

}  // namespace

Needs needs_of(ArrayRef<Function*> roots, const Annotations& annotations) {
  Needs needs;
  for (const auto& [function, call] : reach(roots)) {
    for (const Instruction& instruction : instructions(function)) needs.aspects |= aspects_used_by(instruction);
    for (const Annotation* used : annotations.on(*function, "aspect"))
      needs.aspects |= bit_of(static_cast<aspect>(used->number(0)));
    append_range(needs.constants, annotations.on(*function, "constant"));
    needs.calls_other_files |= function->isDeclaration() && !annotations.on(*function, "external").empty();
    if (call && !annotations.on(*call->getFunction(), "invoke").empty()) add_attributes(*function, annotations, needs);
  }
  return needs;
}

}  // namespace anywarp::sycl
