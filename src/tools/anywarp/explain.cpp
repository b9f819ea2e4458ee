// Compiles each kernel as its first launch would, and prints what the vectorizer had to give up.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <set>
#include <sstream>
#include <tuple>

#include "image/bundle.h"
#include "image/opencl_c.h"
#include "runtime/core/settings.h"
#include "runtime/jit/compiler_process.h"
#include "runtime/jit/installation.h"
#include "runtime/jit/program_builder.h"
#include "tools/anywarp/commands.h"
#include "tools/anywarp/compiler.h"
#include "tools/driver/arguments.h"

namespace anywarp::cli {
namespace {

constexpr std::uint32_t kUsualBlockThreads = 256;
constexpr std::uint32_t kCudaWarpSize = 32;

struct Place {
  std::string file;
  int line = 0;
  int column = 0;

  /// From "file:line:column", or from nothing.
  explicit Place(std::string location) : file(std::move(location)) {
    for (int* number : {&column, &line}) {
      const std::size_t colon = file.rfind(':');
      if (colon == std::string::npos) return;
      *number = std::stoi(file.substr(colon + 1));
      file.resize(colon);
    }
  }
  friend auto operator<=>(const Place&, const Place&) = default;
};

/// Without its indentation or line ending. Empty if it cannot be read.
std::string text_of_line(const Place& place) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(place.file, ignored)) return {};
  std::ifstream file(place.file);
  std::string text;
  for (int line = 0; line < place.line; ++line)
    if (!std::getline(file, text)) return {};
  if (constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf"; text.starts_with(kByteOrderMark))
    text.erase(0, kByteOrderMark.size());
  text.erase(0, text.find_first_not_of(" \t"));
  text.erase(text.find_last_not_of(" \t\r") + 1);
  return text;
}

class Report {
 public:
  explicit Report(const ExplainOptions& options) : options_(options) {}

  void add_file(const driver::Source& source, driver::Arguments flags) {
    if (source.is_sycl) flags.emplace_back("-fsycl");
    for (const driver::Chip& chip : source.chips)
      if (!chip.name.empty()) flags.push_back("--offload-arch=" + chip.name);
    driver::append(flags, {"--emit-image", "-o", "-", "-x", source.language, source.path});
    const std::optional<std::string> bytes = compiler_output(flags);
    if (!bytes) {
      failed_ = true;
      return;
    }
    add_image(*bytes, source.language);
  }

  void add_opencl_file(const std::string& path, const driver::Arguments& flags) {
    // A header's name has no escapes.
    clc::Job job{.source = path.find('"') == std::string::npos
                               ? fmt::format("#include \"{}\"\n", path)
                               : fmt::format("#include <{}>\n", std::filesystem::absolute(path).string())};
    for (const std::string& flag : flags) job.options += (std::ostringstream() << std::quoted(flag) << ' ').str();
    job.features.assign(opencl_c::kExtensions.begin(), opencl_c::kExtensions.end());
    job.features.insert(job.features.end(), opencl_c::kFeatures.begin(), opencl_c::kFeatures.end());
    const clc::Reply reply = runtime::build_program(std::move(job));
    fmt::print(stderr, "{}", reply.log);
    if (reply.status == clc::Status::succeeded)
      add_image(reply.binary.contents, "cl");
    else
      failed_ = true;
  }

  /// Returns the exit status.
  [[nodiscard]] int finish() const {
    if (kernels_ == 0 && !failed_) {
      if (!options_.kernel.empty()) throw std::runtime_error("no kernel has '" + options_.kernel + "' in its name");
      fmt::print("no kernels\n");
    }
    if (!hints_.empty()) fmt::print("\nhint: {}\n", fmt::join(hints_, "\nhint: "));
    return failed_ ? kFailureStatus : 0;
  }

 private:
  void add_image(std::string_view bytes, std::string_view language) {
    const std::vector<image::Image> images = image::read_alternatives(bytes);
    const image::Image& image = image::choose(images, runtime::settings().profiles.front().warp_sizes);
    for (const image::Kernel& kernel : image.kernels)
      if (kernel.name.find(options_.kernel) != std::string_view::npos)
        add_kernel(image, kernel, variant_of(kernel, language));
  }

  [[nodiscard]] Variant variant_of(const image::Kernel& kernel, std::string_view language) const {
    const runtime::Settings& settings = runtime::settings();
    Variant variant;
    variant.kernel = kernel.symbol;
    const abi::Dim3 usual{kernel.max_threads != 0 ? std::min(kernel.max_threads, kUsualBlockThreads)
                                                  : kUsualBlockThreads};
    variant.block = kernel.required_block.volume() != 0 ? kernel.required_block : options_.block.value_or(usual);
    variant.warp_size = language == "cuda" ? kCudaWarpSize : settings.profiles.front().warp_sizes.front();
    if (kernel.required_warp_size != 0) variant.warp_size = kernel.required_warp_size;
    variant.gang_width = settings.gang_width;
    variant.isa = settings.isa;
    return variant;
  }

  void add_kernel(const image::Image& image, const image::Kernel& kernel, const Variant& variant) {
    if (kernels_++ != 0) fmt::print("\n");
    try {
      if (!kernel.refusal.empty()) throw std::runtime_error(std::string(kernel.refusal));
      jit::Compiled compiled = compiler_.compile(image, variant);
      fmt::print("{}: width {} (block {}x{}x{}, warp size {}, {})\n", kernel.name, compiled.gang_width, variant.block.x,
                 variant.block.y, variant.block.z, variant.warp_size, runtime::isa_name(variant.isa));
      add_remarks(std::move(compiled.remarks));
    } catch (const std::runtime_error& error) {
      fmt::print("{}: cannot be compiled: {}\n", kernel.name, error.what());
      failed_ = true;
    }
    static_cast<void>(std::fflush(stdout));
  }

  /// Those of one line come together, above its text.
  void add_remarks(std::vector<jit::Remark> remarks) {
    std::ranges::sort(remarks, {},
                      [](const jit::Remark& it) { return std::tuple(Place(it.location), it.kind, it.detail); });
    for (auto remark = remarks.begin(); remark != remarks.end(); ++remark) {
      const Place place(remark->location);
      fmt::print("  {}{}{}: {}\n", remark->location, place.file.empty() ? "" : ": ", remark->kind, remark->detail);
      hints_.insert(remark->hint);
      const Place next(remark + 1 != remarks.end() ? remark[1].location : "");
      if (std::tie(next.file, next.line) == std::tie(place.file, place.line)) continue;
      if (const std::string text = text_of_line(place); !text.empty()) fmt::print("  {:>5} | {}\n", place.line, text);
    }
  }

  const ExplainOptions& options_;
  runtime::CompilerProcess compiler_{runtime::installation_root()};
  std::set<std::string> hints_;
  std::size_t kernels_ = 0;
  bool failed_ = false;
};

}  // namespace

int explain(const Arguments& compiler_arguments, const ExplainOptions& options) {
  const driver::CommandLine command = driver::parse_command_line(with_languages(compiler_arguments));
  const auto is_opencl = [](const std::string& word) { return word.ends_with(".cl") && !word.starts_with('-'); };
  if (std::ranges::none_of(command.sources, &driver::Source::has_kernels) &&
      std::ranges::none_of(compiler_arguments, is_opencl))
    throw driver::UsageError("name a CUDA, HIP, SYCL or OpenCL C source file to explain");
  Report report(options);
  for (const driver::Source& source : command.sources)
    if (source.has_kernels()) report.add_file(source, command.flags);
  for (const std::string& word : compiler_arguments)
    if (is_opencl(word)) report.add_opencl_file(word, command.flags);
  return report.finish();
}

}  // namespace anywarp::cli
