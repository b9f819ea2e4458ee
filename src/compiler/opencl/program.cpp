#include "compiler/opencl/program.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Linker/Linker.h>

#include "compiler/frontend/build_image.h"
#include "compiler/ir/diagnostics.h"
#include "compiler/ir/ops.h"
#include "compiler/opencl/options.h"
#include "compiler/opencl/passes.h"
#include "compiler/opencl/run_clang.h"
#include "image/image.h"

using namespace llvm;

namespace anywarp::opencl {
namespace {

/// One call's work. Its steps leave the result `failed` until one of them gives it an output.
class Job {
 public:
  explicit Job(const Target& target) : target_(target) {
    context_.setDiscardValueNames(true);
    context_.setDiagnosticHandlerCallBack(add_to_log, &result_.log);  // LLVM's own would end the process
  }

  Result run(function_ref<void()> steps) {
    try {
      steps();
    } catch (const OptionError& error) {
      result_.status = Result::Status::bad_options;
      log_error(error.what());
    } catch (const std::exception& error) {
      log_error(error.what());
    }
    return std::move(result_);
  }

  /// Null if the source has errors.
  std::unique_ptr<Module> translate(std::string_view source, std::span<const Header> headers,
                                    std::string_view options) {
    Translation translation = run_clang(source, headers, parse_compile_options(options), target_, context_);
    result_.log += translation.log;
    result_.is_repeatable = !translation.reads_clock;
    return std::move(translation.module);
  }

  /// Null if the inputs conflict.
  std::unique_ptr<Module> join(std::span<const std::string> inputs) {
    if (inputs.empty()) throw ir::CompileError("there is nothing to link");
    std::unique_ptr<Module> whole = read(inputs.front());
    Linker linker(*whole);
    for (const std::string& input : inputs.subspan(1))
      if (linker.linkInModule(read(input))) return nullptr;
    return whole;
  }

  void yield_bitcode(const Module& module) {
    raw_string_ostream stream(result_.output);
    WriteBitcodeToFile(module, stream);
    result_.status = Result::Status::ok;
  }

  void yield_image(Module& module) {
    place_local_arguments(module);
    raise_services(module);
    const auto link_language_library = [&] { link_builtins(module, target_.library_directory + "/opencl.a"); };
    module.setModuleFlag(Module::Max, ir::kVotesWaitFlag, 1);
    std::string stored = frontend::build_image(module, {.device_library = target_.library_directory + "/devicelib.bc",
                                                        .link_language_library = link_language_library});

    bool is_whole = true;
    for (const image::Kernel& kernel : image::read(stored).kernels) {
      if (kernel.refusal.empty()) continue;
      log_error(Twine("in kernel ") + kernel.name + ": " + kernel.refusal);
      is_whole = false;
    }
    if (!is_whole) return;
    result_.output = std::move(stored);
    result_.is_image = true;
    result_.status = Result::Status::ok;
  }

 private:
  static void add_to_log(const DiagnosticInfo* diagnostic, void* log) {
    raw_string_ostream stream(*static_cast<std::string*>(log));
    DiagnosticPrinterRawOStream printer(stream);
    stream << LLVMContext::getDiagnosticMessagePrefix(diagnostic->getSeverity()) << ": ";
    diagnostic->print(printer);
    stream << "\n";
  }

  void log_error(const Twine& message) { result_.log += ("error: " + message + "\n").str(); }

  std::unique_ptr<Module> read(const std::string& bitcode) {
    Expected<std::unique_ptr<Module>> module = parseBitcodeFile(MemoryBufferRef(bitcode, "object"), context_);
    if (!module) throw ir::CompileError("an object or library cannot be read: " + toString(module.takeError()));
    return std::move(*module);
  }

  const Target& target_;
  Result result_;
  LLVMContext context_;
};

}  // namespace

Result build(std::string_view source, std::string_view options, const Target& target) {
  Job job(target);
  return job.run([&] {
    if (const auto module = job.translate(source, {}, options)) job.yield_image(*module);
  });
}

Result compile(std::string_view source, std::span<const Header> headers, std::string_view options,
               const Target& target) {
  Job job(target);
  return job.run([&] {
    if (const auto module = job.translate(source, headers, options)) job.yield_bitcode(*module);
  });
}

Result link(std::span<const std::string> inputs, std::string_view options, const Target& target) {
  Job job(target);
  return job.run([&] {
    const bool creates_library = parse_link_options(options).creates_library;
    const auto module = job.join(inputs);
    if (!module) return;
    if (creates_library)
      job.yield_bitcode(*module);
    else
      job.yield_image(*module);
  });
}

}  // namespace anywarp::opencl
