#include "tools/toolkit/nvcc_options.h"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <utility>

#include "tools/driver/arguments.h"
#include "tools/driver/response_files.h"
#include "tools/driver/system.h"

namespace anywarp::nvcc {
namespace {

namespace fs = std::filesystem;
using namespace driver;

constexpr int kMaxOptionsFiles = 1000;

/// GCC's tuning flags that Clang refuses.
constexpr std::array kGccOnlyPrefixes{
    "-fconcepts",        "-fipa-",     "-floop-",           "-fmax-errors=", "-fno-gnu-unique", "-fno-ipa-",
    "-fno-lifetime-dse", "-fno-tree-", "-fno-var-tracking", "-fopt-info",    "-ftree-",         "-fvar-tracking",
    "-mno-avx256-split-"};
/// Given to the host's compiler, these say nothing of the device's arithmetic.
constexpr std::array kHostArithmeticPrefixes{"-Ofast", "-fassociative-math", "-ffast-math",       "-ffinite-math-only",
                                             "-ffp-",  "-fno-signed-zeros",  "-freciprocal-math", "-funsafe-math-"};

/// A comma separates values unless it is escaped, or within quotes or parentheses.
Arguments split_list(std::string_view list) {
  Arguments values(1);
  bool is_quoted = false;
  int depth = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (list.substr(at).starts_with("\\,")) {
      values.back() += list[++at];
    } else if (list[at] == ',' && !is_quoted && depth == 0) {
      values.emplace_back();
    } else {
      is_quoted ^= list[at] == '"';
      if (!is_quoted && (list[at] == '(' || list[at] == ')')) depth += list[at] == '(' ? 1 : -1;
      values.back() += list[at];
    }
  }
  std::erase(values, "");
  return values;
}

class Translator {
 public:
  explicit Translator(const Arguments& arguments) : pending_(arguments.begin(), arguments.end()) {}

  Request translate() && {
    while (!pending_.empty()) {
      option_ = next();
      if (option_.starts_with('@'))
        read_options(option_.substr(1));
      else if (option_ == "-" || !option_.starts_with('-'))
        add_input();
      else if (!take_option() && !take_joined_option())
        forward_unknown();
    }
    if (!unknown_.empty() && !forwards_unknown_) throw driver::unsupported("the option '" + unknown_ + "'");
    finish();
    return std::move(request_);
  }

 private:
  /// `--name value` or `--name=value`. Either name goes with either number of dashes.
  bool take_option() {
    const std::size_t equals = option_.find('='), start = option_.starts_with("--") ? 2 : 1;
    const std::string name = option_.substr(start, equals - start);
    const auto given = [&] { return equals == std::string::npos ? next() : option_.substr(equals + 1); };
#define FLAG(long_name, short_name, ...)                                          \
  if (equals == std::string::npos && (name == long_name || name == short_name)) { \
    __VA_ARGS__;                                                                  \
    return true;                                                                  \
  }
#define EACH(long_name, short_name, values, ...)               \
  if (name == long_name || name == short_name) {               \
    for ([[maybe_unused]] const std::string& value : values) { \
      __VA_ARGS__;                                             \
    }                                                          \
    return true;                                               \
  }
#define VALUE(long_name, short_name, ...) EACH(long_name, short_name, Arguments{given()}, __VA_ARGS__)
#define LIST(long_name, short_name, ...) EACH(long_name, short_name, split_list(given()), __VA_ARGS__)
// NOLINTBEGIN(misc-redundant-expression): some options have one name twice
#include "tools/toolkit/nvcc_options.def"
    // NOLINTEND(misc-redundant-expression)
    return false;
  }

  /// An option of one letter needs nothing between it and its value.
  bool take_joined_option() {
    const bool is_number = option_.find_first_not_of("0123456789", 2) == std::string::npos;
    const std::size_t length = option_.starts_with("-isystem") ? 8 : 2;
    if (length == 2 && std::string_view(is_number ? "DILOUlmot" : "DILUlo").find(option_[1]) == std::string_view::npos)
      return false;
    option_.insert(length, "=");
    return take_option();
  }

  void forward_unknown() {
    if (unknown_.empty()) unknown_ = option_;
    pass_to_host_as_it_is(option_);
    if (driver::takes_value(option_)) pass(next());
  }

  void add_input() {
    const std::string extension = fs::path(option_).extension();
    if (extension == ".ptx" || extension == ".cubin" || extension == ".fatbin")
      throw driver::unsupported("'" + option_ + "': linking NVIDIA's device code");
    request_.has_inputs = true;
    inputs_.push_back(arguments_.size());
    pass(option_);
  }

  void finish() {
    // Clang stands in for two compilers, whose pragmas and warning options it does not all know.
    Arguments start{"-D__NVCC__", "-D__CUDACC_VER_MAJOR__=" ANYWARP_CUDA_MAJOR,
                    "-D__CUDACC_VER_MINOR__=" ANYWARP_CUDA_MINOR, "-D__CUDACC_VER_BUILD__=0"};
    // Host code that was tested with GCC often overflows unawares, where Clang would make more of that.
    driver::append(start, {"-Xarch_host", "-fwrapv"});
    driver::append(arguments_,
                   {"-Wno-unknown-pragmas", "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument"});
    if (!language_.empty()) driver::append(start, {"-x", language_});
    if (is_relocatable_) start.emplace_back("-fgpu-rdc");
    if (is_per_thread_) start.emplace_back("-fgpu-default-stream=per-thread");

    if (request_.output.empty() && !product_.empty() && !output_directory_.empty())
      request_.output = output_directory_ / product_;
    for (const Arguments& command : commands()) request_.commands.push_back(start + command);
  }

  /// anywarp-c++ can be told the name of only one output, so each input that needs a name gets a command of its own.
  [[nodiscard]] std::vector<Arguments> commands() const {
    const Arguments output = request_.output.empty() ? Arguments() : Arguments{"-o", request_.output};
    const bool needs_names = !output_directory_.empty() || extension_ != ".o";
    const bool is_named = lists_dependencies_ ? has_target_ : !output.empty();
    // With several inputs, anywarp-c++ refuses -o.
    if (extension_.empty() || !needs_names || is_named || inputs_.empty() || (!output.empty() && inputs_.size() > 1))
      return {arguments_ + output};
    if (has_dependency_file_ && inputs_.size() > 1)
      throw UsageError("-MF names one file, but there are " + std::to_string(inputs_.size()) + " to compile");

    std::vector<Arguments> each;
    for (const std::size_t input : inputs_) {
      Arguments command;
      for (std::size_t i = 0; i < arguments_.size(); ++i)
        if (i == input || std::ranges::count(inputs_, i) == 0) command.push_back(arguments_[i]);
      const fs::path name = output_directory_ / fs::path(arguments_[input]).filename().replace_extension(extension_);
      each.push_back(command + Arguments{lists_dependencies_ ? "-MQ" : "-o", name} + output);
    }
    return each;
  }

  /// For a phase that makes a file of each input. With no `extension` it writes to stdout, or nothing.
  void stop(const char* flag, const char* extension) {
    pass(flag);
    request_.links = false;
    extension_ = extension;
    product_.clear();
  }

  /// For a phase that makes one file of all.
  void stop_with(const char* flag, const char* product) {
    stop(flag, "");
    product_ = product;
  }

  void list_dependencies(const char* flag) {
    stop(flag, ".o");
    lists_dependencies_ = true;
  }

  void pass(std::string argument) { arguments_.push_back(std::move(argument)); }

  void pass_to_host_as_it_is(const std::string& flag) {
    if (starts_with_any(flag, kGccOnlyPrefixes)) return;
    if (starts_with_any(flag, kHostArithmeticPrefixes)) pass("-Xarch_host");
    pass(flag);
  }

  // nvcc hands these to a shell, so one value may be several words.
  void pass_to_host(const std::string& value) {
    for (const std::string& word : driver::split_words(value)) pass_to_host_as_it_is(word);
  }
  void pass_to_linker(const std::string& value) {
    for (const std::string& word : driver::split_words(value)) driver::append(arguments_, {"-Xlinker", word});
  }

  void read_options(const std::string& path) {
    if (++options_files_ > kMaxOptionsFiles) throw UsageError("the options file '" + path + "' includes itself");
    const Arguments words = driver::split_words(driver::read_file(path));
    pending_.insert(pending_.begin(), words.begin(), words.end());
  }

  /// All get the same code, which runs on every device.
  static void check_architecture(std::string_view name) {
    for (const std::string_view prefix : {"sm_", "compute_", "lto_"})
      if (name.starts_with(prefix) && name.find_first_of("123456789") == prefix.size()) return;
    if (name != "all" && name != "all-major" && name != "native")
      throw driver::unsupported("the architecture '" + std::string(name) + "'");
  }

  /// `arch=compute_70,code=[sm_70,compute_70]`
  static void check_generated_code(std::string specification) {
    std::erase_if(specification,
                  [](char letter) { return std::string_view("[]\"\\ ").find(letter) != std::string_view::npos; });
    for (const std::string& part : split_list(specification)) check_architecture(part.substr(part.find('=') + 1));
  }

  std::string one_of(const std::string& value, const Arguments& choices) const {
    if (std::ranges::count(choices, value) != 0) return value;
    std::string message = "'" + value + "' is not valid for " + option_.substr(0, option_.find('=')) + "; use ";
    for (const std::string& choice : choices) message.append(choice).append(&choice == &choices.back() ? "" : " or ");
    throw UsageError(message);
  }

  bool is_true(const std::string& value) const { return one_of(value, {"true", "false"}) == "true"; }

  std::string next() {
    if (pending_.empty()) throw UsageError("'" + option_ + "' needs a value");
    std::string argument = std::move(pending_.front());
    pending_.pop_front();
    return argument;
  }

  std::deque<std::string> pending_;
  std::string option_;
  Request request_;
  Arguments arguments_;
  std::vector<std::size_t> inputs_;  ///< Their places in `arguments_`.
  std::string language_, extension_, product_ = "a.out", unknown_;
  fs::path output_directory_;
  int options_files_ = 0;
  bool is_relocatable_ = false, is_per_thread_ = false, forwards_unknown_ = false;
  bool lists_dependencies_ = false, has_target_ = false, has_dependency_file_ = false;
};

}  // namespace

Request translate(const Arguments& arguments) { return Translator(arguments).translate(); }

}  // namespace anywarp::nvcc
