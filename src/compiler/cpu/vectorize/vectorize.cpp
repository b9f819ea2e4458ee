// Turn each region from a function for one thread into a function for a gang.

#include "compiler/cpu/passes.h"
#include "compiler/cpu/vectorize/linearize.h"
#include "compiler/cpu/vectorize/walks.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

void enter(Gang& gang, const Region& region) {
  GangBuilder& builder = gang.builder;
  const auto argument = [&](Parameter which) -> Value* { return parameter(gang.function, which); };
  for (const Argument& own : region.function->args()) gang.values.define(&own, {gang.function.getArg(own.getArgNo())});
  // The mask changes nothing, but lets the folder see that a lane's id is a constant.
  if (builder.width() > 1)
    gang.values.define(
        parameter(*region.function, Parameter::thread),
        {builder.CreateZExt(builder.CreateAnd(argument(Parameter::thread), -builder.width()), builder.getInt64Ty())});

  builder.set_mask(builder.to_mask(region.has_all_lanes ? builder.getInt64(-1) : argument(Parameter::mask)));
  gang.is_whole = builder.new_variable(builder.getInt1Ty());
  builder.CreateStore(builder.CreateICmpEQ(argument(Parameter::mask), argument(Parameter::company)), gang.is_whole);
  gang.parked_count = builder.new_variable(builder.getInt32Ty());
  builder.CreateStore(builder.getInt32(0), gang.parked_count);
}

Function* vectorize(Kernel& kernel, const Region& region, const SlotShapes& slots) {
  Function* function = Function::Create(ir::function_type("ipppiiiillpppp", kernel.module.getContext()),
                                        GlobalValue::InternalLinkage, "gang", kernel.module);
  function->addFnAttr(Attribute::NullPointerIsValid);
  const ShapeAnalysis shapes(*region.function, {.width = kernel.gang_width}, slots);
  Gang gang(kernel, shapes, *function);
  enter(gang, region);
  find_walks(gang);
  linearize(gang, region);
  return function;
}

void inline_late(Module& module) {
  for (Function& callee : make_early_inc_range(module)) {
    if (!callee.hasFnAttribute(kInlinedLate)) continue;
    for (User* user : SmallVector<User*>(callee.users())) {
      auto& call = cast<CallInst>(*user);
      call.setDebugLoc({});  // Its own lines are complete as they are.
      InlineFunctionInfo inlined;
      InlineFunction(call, inlined);
    }
    callee.eraseFromParent();
  }
}

}  // namespace

void vectorize(Kernel& kernel) {
  lay_out_slots(kernel);
  const SlotShapes slots = kernel.slot_shapes();
  for (Region& region : kernel.regions) {
    Function* scalar = std::exchange(region.function, vectorize(kernel, region, slots));
    scalar == kernel.entry ? scalar->deleteBody() : scalar->eraseFromParent();
  }
  inline_late(kernel.module);
  ir::replace_calls(kernel.module, ir::Op::rsqrt, [&](IRBuilder<>& builder, CallInst& call) {
    return kernel.target.reciprocal_sqrt(builder, call.getArgOperand(0));
  });
}

}  // namespace anywarp::cpu
