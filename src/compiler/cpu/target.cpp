#include "compiler/cpu/target.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <array>

#include "compiler/cpu/machine_passes.h"
#include "compiler/ir/diagnostics.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

struct Level {
  StringLiteral cpu;
  StringLiteral features;
  unsigned register_lanes;
};

constexpr std::array<Level, 3> kLevels{{
    {"x86-64", "", 4},
    {"x86-64-v3", "+fast-gather", 8},
    {"x86-64-v4", "+fast-gather", 16},
}};

const Level& level_of(Isa isa) { return kLevels[static_cast<size_t>(isa)]; }

std::unique_ptr<TargetMachine> make_machine(const Level& level) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  const Triple triple("x86_64-unknown-linux-gnu");
  std::string error;
  const llvm::Target* target = TargetRegistry::lookupTarget(triple, error);
  if (!target) throw ir::CompileError(error);
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(triple, level.cpu, level.features, {}, Reloc::PIC_));
}

unsigned lanes_of(const Value* vector) { return cast<FixedVectorType>(vector->getType())->getNumElements(); }

/// `vector` as registers of `lanes` each; one that is too short is padded.
SmallVector<Value*> split(IRBuilderBase& builder, Value* vector, unsigned lanes) {
  const unsigned used = std::min(lanes, lanes_of(vector));
  SmallVector<Value*> pieces;
  for (unsigned first = 0; first < lanes_of(vector); first += lanes)
    pieces.push_back(builder.CreateShuffleVector(vector, createSequentialMask(first, used, lanes - used)));
  return pieces;
}

Value* join(IRBuilderBase& builder, ArrayRef<Value*> pieces, unsigned lanes) {
  return pieces.size() > 1 ? concatenateVectors(builder, pieces) : split(builder, pieces.front(), lanes).front();
}

}  // namespace

TargetMachine& Target::machine() const {
  // A machine caches its subtarget, which is slow to build.
  static std::array<std::unique_ptr<TargetMachine>, kLevels.size()> machines;
  auto& machine = machines[static_cast<size_t>(isa_)];
  if (!machine) machine = make_machine(level_of(isa_));
  return *machine;
}

void Target::adopt(Module& module) const {
  module.setTargetTriple(machine().getTargetTriple());
  module.setDataLayout(machine().createDataLayout());
  for (Function& function : module)
    if (!function.isIntrinsic()) adopt(function);
}

void Target::adopt(Function& function) const {
  function.addFnAttr("target-cpu", level_of(isa_).cpu);
  function.addFnAttr("target-features", level_of(isa_).features);
  function.addFnAttr("prefer-vector-width", "512");
  function.addFnAttr("min-legal-vector-width", "512");
  // A large stack frame must not step over the guard page.
  function.addFnAttr("probe-stack", "inline-asm");
  function.setUWTableKind(UWTableKind::Async);
}

std::string Target::emit_object(Module& module) const {
  SmallString<0> object;
  raw_svector_ostream stream(object);
  MachinePasses passes;
  machine().addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::ObjectFile);
  passes.run(module);
  return std::string(object);
}

unsigned Target::register_lanes() const { return level_of(isa_).register_lanes; }

bool Target::has_masked_access(std::uint64_t bytes) const {
  return has_gather(bytes) || (isa_ == Isa::avx512 && bytes <= 2);
}
bool Target::has_gather(std::uint64_t bytes) const { return isa_ != Isa::baseline && (bytes == 4 || bytes == 8); }
bool Target::has_scatter(std::uint64_t bytes) const { return isa_ == Isa::avx512 && has_gather(bytes); }

void Target::drain_streams(IRBuilderBase& builder) { builder.CreateIntrinsic(Intrinsic::x86_sse_sfence, {}); }

Value* Target::permute(IRBuilderBase& builder, Value* values, Value* sources) const {
  const unsigned width = lanes_of(values);
  if (isa_ == Isa::baseline) {
    Value* result = values;
    for (unsigned lane = 0; lane < width; ++lane) {
      Value* source = builder.CreateExtractElement(sources, lane);
      result = builder.CreateInsertElement(result, builder.CreateExtractElement(values, source), lane);
    }
    return result;
  }

  // One instruction picks from a register, or with AVX-512 from two. Selects choose among those picks.
  const unsigned lanes = width > 8 ? register_lanes() : 8;
  const SmallVector<Value*> tables = split(builder, values, lanes);
  const unsigned tables_per_pick = lanes == 16 && tables.size() > 1 ? 2 : 1;
  const auto pick = [&](unsigned table, Value* indices) {
    if (tables_per_pick == 2)
      return builder.CreateIntrinsic(Intrinsic::x86_avx512_vpermi2var_d_512,
                                     {tables[table], indices, tables[table + 1]});
    return builder.CreateIntrinsic(lanes == 16 ? Intrinsic::x86_avx512_permvar_si_512 : Intrinsic::x86_avx2_permd,
                                   {tables[table], indices});
  };
  SmallVector<Value*> pieces;
  for (Value* indices : split(builder, sources, lanes)) {
    Value* piece = pick(0, indices);
    for (unsigned table = tables_per_pick; table < tables.size(); table += tables_per_pick) {
      Value* first_source = ConstantInt::get(indices->getType(), std::uint64_t{table} * lanes);
      piece = builder.CreateSelect(builder.CreateICmpSGE(indices, first_source), pick(table, indices), piece);
    }
    pieces.push_back(piece);
  }
  return join(builder, pieces, width);
}

Value* Target::reciprocal_sqrt(IRBuilderBase& builder, Value* x) const {
  Type* type = x->getType();
  if (isa_ != Isa::avx512)
    return builder.CreateFDiv(ConstantFP::get(type, 1), builder.CreateUnaryIntrinsic(Intrinsic::sqrt, x));
  // The same instructions for a scalar, so that the result does not depend on a value's shape.
  if (!type->isVectorTy())
    return builder.CreateExtractElement(reciprocal_sqrt(builder, builder.CreateVectorSplat(1, x)), std::uint64_t{0});

  SmallVector<Value*> pieces;
  for (Value* piece : split(builder, x, 16)) {
    const auto constant = [&](double value) { return ConstantFP::get(piece->getType(), value); };
    // A 14-bit estimate y, and one Newton step: y + y/2 * (1 - x*y*y).
    Value* y =
        builder.CreateIntrinsic(Intrinsic::x86_avx512_rsqrt14_ps_512, {piece, constant(0), builder.getInt16(0xffff)});
    Value* error = builder.CreateFMA(builder.CreateFNeg(builder.CreateFMul(piece, y)), y, constant(1));
    Value* refined = builder.CreateFMA(builder.CreateFMul(y, constant(0.5)), error, y);
    // For zero and infinity the estimate is exact, and the step gives NaN.
    pieces.push_back(builder.CreateSelect(builder.CreateFCmpORD(error, error), refined, y));
  }
  return join(builder, pieces, lanes_of(x));
}

}  // namespace anywarp::cpu
