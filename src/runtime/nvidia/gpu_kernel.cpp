#include "runtime/nvidia/gpu_kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "runtime/core/error.h"
#include "runtime/core/settings.h"
#include "runtime/core/timeline.h"
#include "runtime/jit/compiler_process.h"
#include "runtime/jit/fork_gate.h"
#include "runtime/jit/installation.h"

namespace anywarp::runtime::nvidia {
namespace {

CompilerProcess* compiler = nullptr;  // Never destroyed, for launches during exit.

[[gnu::constructor(101)]] void create_compiler() {
  compiler = new CompilerProcess(installation_root());
  disconnect_after_fork(*compiler);
}

abi::GpuCode fetch(const image::Image& image, const Variant& variant, const std::string& fingerprint) {
  const auto no_fork = hold_off_fork();
  const KernelCache::Key key(compiler->identity() + fingerprint, KernelCache::Kind::ptx);
  return abi::decode_gpu_code(compiler->compile_through(KernelCache(settings().cache_dir), key, image, variant).code);
}

/// The driver turns the PTX into machine code, and keeps that in a cache of its own.
Function load(Gpu& gpu, abi::GpuCode code, const std::string& name) {
  Context& context = gpu.context;
  std::array<char, 4096> log{};
  constexpr std::array kOptions{JitOption::error_log, JitOption::error_log_bytes, JitOption::optimization};
  const auto number = [](std::uintptr_t value) { return reinterpret_cast<void*>(value); };
  std::array<void*, kOptions.size()> values{log.data(), number(log.size() - 1), number(settings().gpu_optimization)};
  ModuleHandle module = nullptr;
  const std::string ptx = std::exchange(code.ptx, {});
  const Result result =
      context.attempt(&Driver::load_module, &module, ptx.c_str(), kOptions.size(), kOptions.data(), values.data());
  if (result != Result::success && log.front() != 0) throw KernelRefused(log.data());
  if (result != Result::success) context.handle_error(result);

  Function function{std::move(code), name};
  context.require(&Driver::find_function, &function.handle, module, function.code.symbol.c_str());
  const auto ask = [&](FunctionAttribute attribute) {
    int value = 0;
    context.require(&Driver::get_function_attribute, &value, attribute, function.handle);
    return value;
  };
  function.registers = ask(FunctionAttribute::registers);
  // Each API has its own rule for when a kernel may have more than the usual.
  context.require(&Driver::set_function_attribute, function.handle, FunctionAttribute::most_dynamic_shared_bytes,
                  gpu.info().max_block_shared_bytes - ask(FunctionAttribute::static_shared_bytes));
  return function;
}

const Function& find_or_load(Gpu& gpu, const Kernel& kernel, Variant variant) try {
  if (!kernel.entry().refusal.empty()) throw KernelRefused(std::string(kernel.entry().refusal));
  variant.kernel = kernel.entry().symbol;
  const std::string fingerprint = jit::fingerprint(kernel.module().image().hash, variant);
  std::unique_lock lock(gpu.functions_mutex);
  if (const auto found = gpu.functions.find(fingerprint); found != gpu.functions.end()) return found->second;
  lock.unlock();
  const timeline::Compiling span(kernel.name());
  Function function = load(gpu, fetch(kernel.module().image(), variant, fingerprint), kernel.name());
  lock.lock();
  return gpu.functions.try_emplace(fingerprint, std::move(function)).first->second;
} catch (const Error&) {
  throw;
} catch (const std::runtime_error& error) {
  throw Error(Errc::kernel_unavailable, fmt::format("cannot compile kernel {}: {}", kernel.name(), error.what()));
}

}  // namespace

const Function& GpuKernel::function_for(const Launch& launch) const {
  Variant variant = variant_of(launch);
  const std::uint64_t units = gpu_.info().units;
  variant.gpu = {
      .capability = gpu_.capability,
      // The program chose its grid by the registers of another variant, so this one is made to fit.
      .min_blocks = static_cast<std::uint32_t>(launch.cooperative ? (launch.grid.volume() + units - 1) / units : 0),
      .stack_bytes = gpu_.stack_bytes,
      .stops_without_trap = entry().can_abort && launch.conventions.on_fault == FaultPolicy::report_once,
      .print_returns_length = launch.conventions.print_result == PrintResult::length};
  return function_for(std::move(variant));
}

const Function& GpuKernel::function_for(Variant variant) const {
  Context::check_usable();
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(launched_, variant, &std::pair<Variant, const Function*>::first);
  if (found != launched_.end()) return *found->second;
  lock.unlock();
  const Function& function = find_or_load(gpu_, *this, variant);
  lock.lock();
  launched_.emplace_back(std::move(variant), &function);
  return function;
}

std::uint32_t GpuKernel::registers() const {
  const image::Kernel& it = entry();
  const abi::Dim3 usual{std::min(256U, max_block_threads(*this))};
  return function_for(Variant{.kernel = {},
                              .block = it.required_block.x != 0 ? it.required_block : usual,
                              .warp_size = it.required_warp_size != 0 ? it.required_warp_size : 32,
                              .gpu = GpuVariant{.capability = gpu_.capability}})
      .registers;
}

}  // namespace anywarp::runtime::nvidia
