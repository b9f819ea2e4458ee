#include "tools/driver/command_line.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <ranges>
#include <string_view>

#include "tools/driver/response_files.h"
#include "tools/driver/vendor_toolkits.h"

namespace anywarp::driver {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Clang's options whose value is the next argument, which must not be taken for an input.
constexpr std::array kTakesValue{"-B"sv,           "-D"sv,
                                 "-F"sv,           "-L"sv,
                                 "-MJ"sv,          "-T"sv,
                                 "-U"sv,           "-Xarch_device"sv,
                                 "-Xarch_host"sv,  "-Xassembler"sv,
                                 "-Xclang"sv,      "-Xlinker"sv,
                                 "-Xcuda-ptxas"sv, "-Xpreprocessor"sv,
                                 "-e"sv,           "-idirafter"sv,
                                 "-imacros"sv,     "-include"sv,
                                 "-include-pch"sv, "-iprefix"sv,
                                 "-iquote"sv,      "-isysroot"sv,
                                 "-ivfsoverlay"sv, "-iwithprefix"sv,
                                 "-mllvm"sv,       "-iwithprefixbefore"sv,
                                 "-rpath"sv,       "-target"sv,
                                 "-u"sv,           "-z"sv,
                                 "--param"sv,      "--serialize-diagnostics"sv,
                                 "--sysroot"sv,    "-cxx-isystem"sv};

/// Options that find a vendor's toolkit or tune its machine code, which an image has no use for.
constexpr std::array kIgnoredPrefixes{"--cuda-path=",
                                      "--gpu-max-threads-per-block=",
                                      "--hip-device-lib",
                                      "--hip-link",
                                      "--hip-path=",
                                      "--hip-version=",
                                      "--no-gpu-bundle-output",
                                      "--no-offload-compress",
                                      "--offload-compress",
                                      "--offload-jobs=",
                                      "--rocm-device-lib-path=",
                                      "--rocm-path=",
                                      "-mamdgpu-",
                                      "-mcode-object-",
                                      "-mcumode",
                                      "-mno-amdgpu-",
                                      "-mno-cumode",
                                      "-mno-sram",
                                      "-mno-tgsplit",
                                      "-mno-unsafe-fp-atomics",
                                      "-mno-xnack",
                                      "-mprintf-kind=",
                                      "-msram",
                                      "-mtgsplit",
                                      "-munsafe-fp-atomics",
                                      "-mxnack",
                                      "-parallel-jobs="};

bool is_one_of(std::string_view text, const auto& choices) { return std::ranges::find(choices, text) != choices.end(); }

/// Empty for what only the linker can read.
std::string language_of(const fs::path& path, const std::string& forced) {
  const std::string extension = path.extension();
  if (is_one_of(extension, std::array{".o"sv, ".a"sv, ".so"sv}) ||
      path.filename().string().find(".so.") != std::string::npos)
    return "";
  if (!forced.empty()) return forced;
  if (extension == ".cu" || extension == ".CU") return "cuda";
  if (extension == ".hip" || extension == ".HIP") return "hip";
  if (extension == ".c") return "c";
  if (extension == ".s") return "assembler";
  if (extension == ".S") return "assembler-with-cpp";
  if (extension == ".i") return "cpp-output";
  if (extension == ".ii") return "c++-cpp-output";
  if (is_one_of(extension, std::array{".h"sv, ".hh"sv, ".hpp"sv, ".hxx"sv})) return "c++-header";
  if (is_one_of(extension, std::array{".cpp"sv, ".cc"sv, ".cxx"sv, ".c++"sv, ".cp"sv, ".C"sv, ".CPP"sv})) return "c++";
  return "";
}

class Parser {
 public:
  explicit Parser(Arguments arguments) : arguments_(std::move(arguments)) {}

  CommandLine parse() && {
    while (next_ < arguments_.size()) {
      argument_ = arguments_[next_++];
      if (argument_ == "-" || !argument_.starts_with('-'))
        add_input();
      else if (!take_goal() && !take_dependency_option() && !take_sycl_option() && !take_own_option() &&
               !take_device_option() && !take_search_option())
        keep_for_clang();
    }
    command_.debug_device_code |= debug_ && !optimize_;
    for (Source& source : command_.sources) {
      source.is_sycl = command_.sycl.is_on && source.language.starts_with("c++");
      if (source.language == "hip") source.chips = chips_for(command_.targets, wide_waves_);
    }
    return std::move(command_);
  }

 private:
  void add_input() {
    std::string language = language_of(argument_, forced_language_);
    if (argument_ == "-" && language.empty()) {
      if (!is_one_of("-E", arguments_)) throw UsageError("-x is needed to name the language of standard input");
      language = "c++";
    }
    command_.has_linker_inputs |= language.empty();
    if (language.empty())
      command_.linker_files.push_back(argument_);
    else
      command_.sources.push_back({argument_, std::move(language), command_.link_arguments.size()});
    command_.link_arguments.push_back(argument_);
  }

  bool take_goal() {
    static constexpr std::array kGoals{std::pair{"-E"sv, Goal::preprocessed},
                                       std::pair{"-fsyntax-only"sv, Goal::syntax},
                                       std::pair{"--emit-image"sv, Goal::image},
                                       std::pair{"-S"sv, Goal::assembly},
                                       std::pair{"-c"sv, Goal::object},
                                       std::pair{"--device-link"sv, Goal::device_linked},
                                       std::pair{"--emit-static-lib"sv, Goal::archive}};
    const auto* found = std::ranges::find(kGoals, argument_, &std::pair<std::string_view, Goal>::first);
    if (found != kGoals.end()) command_.goal = std::min(command_.goal, found->second);
    return found != kGoals.end();
  }

  bool take_dependency_option() {
    DependencyOptions& options = command_.dependencies;
    const auto want = [&] {
      options.wanted = true;
      options.system_headers = !argument_.starts_with("-MM") && !argument_.starts_with("-Wp,-MM");
    };
    if (argument_ == "-M" || argument_ == "-MM") {
      want();
      command_.goal = Goal::dependencies;
    } else if (argument_ == "-MD" || argument_ == "-MMD") {
      want();
    } else if (argument_.starts_with("-Wp,-MD,") || argument_.starts_with("-Wp,-MMD,")) {
      want();
      options.file = argument_.substr(argument_.find("D,") + 2);
    } else if (const auto file = value_of("-MF")) {
      options.file = *file;
    } else if (const auto target = value_of("-MT")) {
      options.targets.insert(options.targets.end(), {"-MT", *target});
    } else if (const auto quoted = value_of("-MQ")) {
      options.targets.insert(options.targets.end(), {"-MQ", *quoted});
    } else {
      return false;
    }
    return true;
  }

  bool take_own_option() {
    if (const auto output = value_of("-o"))
      command_.output = *output;
    else if (const auto language = value_of("-x"))
      force_language(*language);
    else if (argument_ == "--cuda-host-only" || argument_ == "--offload-host-only")
      command_.sides = Sides::host;
    else if (argument_ == "--cuda-device-only" || argument_ == "--offload-device-only")
      command_.sides = Sides::device;
    else if (argument_ == "--help")
      command_.help = true;
    else if (argument_ == "--version")
      command_.version = true;
    else
      return false;
    return true;
  }

  bool take_device_option() {
    const auto begins = [&](std::string_view prefix) { return argument_.starts_with(prefix); };
    if (begins("--offload-arch=") || begins("--cuda-gpu-arch=") || begins("--amdgpu-target=")) {
      add_targets();
    } else if (argument_ == "-mwavefrontsize64" || argument_ == "-mno-wavefrontsize64") {
      wide_waves_ = !begins("-mno-");
    } else if (is_one_of(argument_, std::array{"-fgpu-rdc"sv, "-fcuda-rdc"sv, "-fno-gpu-rdc"sv, "-fno-cuda-rdc"sv})) {
      command_.is_relocatable = !begins("-fno-");
    } else if (argument_ == "--no-device-link") {
      command_.links_device_code = false;
    } else if (argument_ == "-fgpu-default-stream=per-thread") {
      add_flag("-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
      add_flag("-DHIP_API_PER_THREAD_DEFAULT_STREAM");
    } else if (begins("-Xoffload-linker") || (argument_ == "-mllvm" && next_is_for_amd_back_end())) {
      next_value();
    } else {
      return starts_with_any(argument_, kIgnoredPrefixes);
    }
    return true;
  }

  [[nodiscard]] bool next_is_for_amd_back_end() const {
    return next_ < arguments_.size() && arguments_[next_].find("-amdgpu-") != std::string::npos;
  }

  void add_targets() {
    for (const auto name : std::views::split(std::string_view(argument_).substr(argument_.find('=') + 1), ','))
      command_.targets.emplace_back(name.begin(), name.end());
  }

  bool take_sycl_option() {
    SyclOptions& options = command_.sycl;
    if (argument_.starts_with("-fsycl-targets=")) {
      add_targets();
    } else if (argument_ == "-fsycl" || argument_ == "-fno-sycl") {
      options.is_on = argument_ == "-fsycl";
    } else if (argument_ == "-Wno-kernel-code") {
      options.is_quiet = true;
    } else if (argument_.starts_with("-Xsycl-target-") || argument_ == "-Xs") {
      next_value();
    } else if (argument_ == "-fsycl-device-only" || argument_.starts_with("-fsycl-link")) {
      if (argument_ != "-fsycl-link-huge-device-code")
        throw UsageError(argument_ + ": kernels are compiled with the host's code; --emit-image writes them alone");
    } else {
      // The rest tune what DPC++ does with an image, and change no result.
      return argument_.starts_with("-fsycl-") || argument_.starts_with("-fno-sycl-") ||
             argument_.starts_with("-sycl-std=") || argument_.starts_with("-Xs");
    }
    return true;
  }

  /// These never lead to a vendor's toolkit.
  bool take_search_option() {
    for (const std::string option : {"-I", "-isystem"}) {
      if (const auto directory = value_of(option)) {
        if (!holds_vendor_headers(*directory)) add_flag(option + *directory);
        return true;
      }
    }
    const auto library = value_of("-l");
    if (library && is_missing_vendor_library(*library)) throw unsupported("the library '" + *library + "'");
    if (library && !is_vendor_runtime(*library)) command_.link_arguments.push_back("-l" + *library);
    command_.has_linker_inputs |= library.has_value();
    return library.has_value();
  }

  void keep_for_clang() {
    if (argument_ == "-G" || argument_ == "--device-debug") {
      command_.debug_device_code = true;
      argument_ = "-g";
    }
    if (argument_.starts_with("-O")) optimize_ = argument_ != "-O0";
    if (is_one_of(argument_, std::array{"-g"sv, "-g2"sv, "-g3"sv, "-ggdb"sv, "-ggdb2"sv, "-ggdb3"sv})) debug_ = true;
    if (argument_ == "-g0") debug_ = command_.has_line_tables = false;
    command_.has_line_tables |=
        debug_ || argument_.starts_with("-gdwarf") ||
        is_one_of(argument_, std::array{"-g1"sv, "-ggdb1"sv, "-glldb"sv, "-gline-tables-only"sv});
    add_flag(argument_);
    if (takes_value(argument_)) add_flag(next_value());
  }

  void force_language(const std::string& name) {
    forced_language_ = name == "cu" ? "cuda" : name;
    if (name == "none") forced_language_.clear();
  }

  void add_flag(const std::string& flag) {
    command_.flags.push_back(flag);
    command_.link_arguments.push_back(flag);
  }

  /// The value, joined or separate, if the current argument is `option`.
  std::optional<std::string> value_of(std::string_view option) {
    if (!argument_.starts_with(option)) return std::nullopt;
    return argument_ == option ? next_value() : argument_.substr(option.size());
  }

  std::string next_value() {
    if (next_ == arguments_.size()) throw UsageError("'" + argument_ + "' needs a value");
    return arguments_[next_++];
  }

  Arguments arguments_;
  std::size_t next_ = 0;
  std::string argument_;
  std::string forced_language_;
  bool debug_ = false;
  bool optimize_ = false;
  bool wide_waves_ = false;
  CommandLine command_;
};

void check(const CommandLine& command) {
  const bool one_output_each = command.goal <= Goal::object && command.goal != Goal::syntax;
  if (one_output_each && !command.output.empty() && command.sources.size() > 1)
    throw UsageError("-o names one file, but there are " + std::to_string(command.sources.size()) + " to compile");
  if (command.goal > Goal::object && command.sides != Sides::both && !command.sources.empty())
    throw UsageError("only one side of the program is to be compiled, so it cannot be linked; add -c, -S or -E");
  if (command.goal == Goal::image && command.sides != Sides::both)
    throw UsageError("--emit-image cannot be combined with a choice of host or device");

  std::error_code error;
  // A linker would say so itself.
  if (command.goal == Goal::device_linked || command.goal == Goal::archive)
    for (const std::string& path : command.linker_files)
      if (!fs::exists(path, error)) throw UsageError("no such file or directory: '" + path + "'");

  for (const Source& source : command.sources) {
    if (source.path != "-" && !fs::exists(source.path, error))
      throw UsageError("no such file or directory: '" + source.path + "'");
    if (fs::is_directory(source.path, error)) throw UsageError("'" + source.path + "' is a directory");
    if (fs::is_regular_file(source.path, error) && fs::equivalent(source.path, command.output, error))
      throw UsageError("'" + source.path + "' is both an input and the output");
    if (command.goal == Goal::linked && source.has_kernels() && command.links_statically())
      throw UsageError("'" + source.path + "' needs libanywarp.so, so the program cannot be linked statically");
    if (command.goal == Goal::image && !source.has_kernels())
      throw UsageError("'" + source.path + "' is not CUDA, HIP or SYCL, so it has no image; add -x or -fsycl");
  }
}

}  // namespace

bool CommandLine::has_flag(std::string_view flag) const { return is_one_of(flag, flags); }

bool takes_value(std::string_view option) { return is_one_of(option, kTakesValue); }

CommandLine parse_command_line(const Arguments& arguments) {
  CommandLine command = Parser(expand_response_files(arguments)).parse();
  check(command);
  return command;
}

Arguments with_chosen_languages(const Arguments& arguments,
                                const std::function<Arguments(const Source&, const CommandLine&)>& choose) {
  if (any_starts_with(arguments, "-x")) return arguments;
  const CommandLine command = parse_command_line(arguments);
  Arguments result;
  for (const std::string& word : arguments) {
    const auto source = std::ranges::find(command.sources, word, &Source::path);
    const Arguments flags = source != command.sources.end() ? choose(*source, command) : Arguments();
    append(result, flags);
    result.push_back(word);
    if (!flags.empty()) append(result, {"-x", "none"});
  }
  return result;
}

}  // namespace anywarp::driver
