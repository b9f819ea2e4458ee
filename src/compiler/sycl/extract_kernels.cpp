// The plugin's pass. It runs before any other, while the host's module is still as Clang wrote it: it moves the kernels
// to an image, and leaves the host with that image and a table of what each kernel requires.

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/IPO/Internalize.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/frontend/build_image.h"
#include "compiler/ir/ops.h"
#include "compiler/sycl/passes.h"

using namespace llvm;

namespace anywarp::sycl {
namespace {

void drop_unused(Module& module) {
  ModuleAnalysisManager analyses;
  GlobalDCEPass().run(module, analyses);
}

/// The template argument of its `kernel_name`. The demangler gives up on some lambdas in generic lambdas.
std::string name_of(const Annotation& entry) {
  const std::string tag = demangle(entry.arguments[1]->getName());
  const StringRef argument = StringRef(tag).split('<').second.rsplit('>').first.rtrim();
  return argument.empty() ? tag : argument.str();
}

/// The host's entry takes a reference, and a kernel takes the bytes.
Function* wrap_entry(Module& device, const Kernel& kernel) {
  IRBuilder<> builder(device.getContext());
  Function* entry = device.getFunction(kernel.entry->function->getName());
  Function* function = Function::Create(entry->getFunctionType(), GlobalValue::ExternalLinkage, kernel.symbol, device);
  function->setCallingConv(CallingConv::PTX_Kernel);
  function->setConvergent();
  function->addFnAttr(frontend::kNameAttribute, kernel.name);
  function->addParamAttrs(0, AttrBuilder(device.getContext())
                                 .addByValAttr(ArrayType::get(builder.getInt8Ty(), kernel.entry->number(2)))
                                 .addAlignmentAttr(kernel.entry->number(3)));
  // Its line table stands for the kernel's.
  function->setSubprogram(entry->getSubprogram());
  entry->setSubprogram(nullptr);
  function->splice(function->end(), entry);
  entry->getArg(0)->replaceAllUsesWith(function->getArg(0));
  entry->eraseFromParent();
  return function;
}

/// Bitcode with `roots` alone, which are weak: a file may be in several of a program's libraries.
std::string object_of(const Module& device, ArrayRef<Function*> roots) {
  const std::unique_ptr<Module> object = CloneModule(device);
  internalizeModule(*object, [](const GlobalValue&) { return false; });
  for (const Function* root : roots) object->getFunction(root->getName())->setLinkage(GlobalValue::WeakAnyLinkage);
  drop_unused(*object);
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(*object, stream);
  return bitcode;
}

File extract(const Module& host, const Annotations& annotations) {
  File file;
  SmallSetVector<Function*, 8> exported;
  for (const Annotation* external : annotations.of_kind("external"))
    if (!external->function->isDeclaration()) exported.insert(external->function);
  SmallVector<Function*> roots(exported.getArrayRef());
  for (const Annotation* entry : annotations.of_kind("kernel")) {
    file.kernels.push_back({entry, name_of(*entry), "kernel_" + utohexstr(entry->key)});
    roots.push_back(entry->function);
  }
  if (roots.empty()) return file;

  const std::unique_ptr<Module> device = copy_device_code(host, roots, annotations);
  for (Function*& root : roots) root = device->getFunction(root->getName());
  fault_at_host_code(roots, annotations);

  SmallVector<Function*> linked_later(ArrayRef(roots).take_front(exported.size()));
  file.object_needs = needs_of(linked_later, annotations);
  for (Kernel& kernel : file.kernels) {
    Function* function = wrap_entry(*device, kernel);
    kernel.needs = needs_of(function, annotations);
    // The launch takes its warp size from the image. The library alone checks the size of work-groups, which only some
    // kinds of launch have.
    frontend::require_warp_size(*function, std::min<std::uint64_t>(kernel.needs.sub_group_size, UINT32_MAX));
    if (kernel.needs.calls_other_files) linked_later.push_back(function);
  }
  if (!linked_later.empty()) file.object = object_of(*device, linked_later);
  for (Function* kernel : drop_begin(linked_later, exported.size())) kernel->eraseFromParent();
  file.image = frontend::build_image(*device, {.device_library = options().device_library});
  return file;
}

/// The maths library's names end in a type. What the headers call of it, the host's library has too.
bool is_maths(const Function& function) {
  return is_contained({"f16", "f32", "f64", "i64", "u64"}, function.getName().rsplit('_').second);
}

/// What the host shares with kernels may name the device's functions, in branches that it never takes.
void leave_device_code(Module& host, const File& file) {
  for (const Kernel& kernel : file.kernels)
    kernel.entry->function->replaceAllUsesWith(Constant::getNullValue(kernel.entry->function->getType()));
  drop_unused(host);
  for (Function& function : host) {
    if (!function.isDeclaration() || !ir::is_provided_by_device(function) || is_maths(function)) continue;
    function.setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> builder(BasicBlock::Create(host.getContext(), "", &function));
    builder.CreateIntrinsic(Intrinsic::trap, {});
    builder.CreateUnreachable();
  }
}

struct ExtractKernels : PassInfoMixin<ExtractKernels> {
  explicit ExtractKernels(OptimizationLevel level) : is_optimized(level != OptimizationLevel::O0) {}

  PreservedAnalyses run(Module& host, ModuleAnalysisManager& /*analyses*/) const {
    try {
      const Annotations annotations(host);
      File file = extract(host, annotations);
      file.is_optimized = is_optimized;
      if (!file.image.empty()) register_file(host, file);
      leave_device_code(host, file);
      if (options().strips_line_tables) StripDebugInfo(host);
      if (!options().image_file.empty()) write_image(file.image);
    } catch (const std::exception& error) {
      diagnose(Severity::error, {}, error.what());
    }
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  static void write_image(StringRef image) {
    if (Error error = writeToOutput(options().image_file, [&](raw_ostream& stream) {
          stream << image;
          return Error::success();
        }))
      throw std::runtime_error(toString(std::move(error)));
  }

  bool is_optimized;
};

void add_passes(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager& passes, OptimizationLevel level) { passes.addPass(ExtractKernels(level)); });
}

}  // namespace

}  // namespace anywarp::sycl

// NOLINTNEXTLINE(readability-identifier-naming): the name that Clang looks up
extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "anywarp-sycl", LLVM_VERSION_STRING, anywarp::sycl::add_passes};
}
