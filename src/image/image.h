// The image: kernel IR with the tables that describe it, as stored in users' executables.
// Every later release must read what this one writes. docs/image-format.md gives the bytes.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "image/kernel_abi.h"

namespace anywarp::image {

/// The newest format that this release reads, and the one that it writes.
inline constexpr std::uint32_t kVersion = 1;

/// Bytes that are not an image, are damaged, or come from a newer release. The message says which.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a parameter lies in a launch's argument buffer.
struct Argument {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  friend bool operator==(const Argument&, const Argument&) = default;
};

/// How OpenCL C declares a parameter.
struct Parameter {
  /// These numbers are stored. All but a `value` take 8 bytes, and a `local` is an offset into dynamic shared memory.
  enum class Kind : std::uint8_t { value = 0, global = 1, constant = 2, local = 3, image = 4, sampler = 5 };
  enum class Access : std::uint8_t { none = 0, read_only = 1, write_only = 2, read_write = 3 };

  std::string_view name;
  std::string_view type_name;       ///< As declared, without qualifiers: "uint*", "real4", "image2d_t".
  std::string_view base_type_name;  ///< The same, with typedefs resolved.
  Kind kind = Kind::value;
  Access access = Access::none;  ///< To an image.
  bool is_const = false;
  bool is_restrict = false;
  bool is_volatile = false;
  std::uint32_t pointee_alignment = 1;  ///< A `local`'s offset must be a multiple of it.

  friend bool operator==(const Parameter&, const Parameter&) = default;
};

struct Kernel {
  std::string_view symbol;  ///< In the bitcode, and as the host pass registers it.
  std::string_view name;    ///< For people: "reduce<float>".
  std::vector<Argument> arguments;
  std::uint32_t max_threads = 0;         ///< In a block, from the launch bounds; 0 for no limit.
  std::uint32_t min_blocks = 0;          ///< On a multiprocessor, from the launch bounds; only a hint.
  std::uint32_t required_warp_size = 0;  ///< 0 for any. A language's own promise (CUDA's 32) is not recorded here.
  abi::Dim3 required_block{0, 0, 0};     ///< All 0 for any.
  std::uint64_t static_shared_bytes = 0;
  std::uint64_t private_bytes = 0;  ///< For a thread: an estimate, made before optimisation.
  bool can_abort = false;           ///< It reaches an assert, an abort, a trap or an indirect call.
  std::string_view refusal;         ///< Why it cannot be compiled, starting with the line at fault; or empty.

  // Only OpenCL C fills in the next three.
  std::vector<Parameter> parameters{};  ///< One for each argument.
  std::string_view attributes{};        ///< As declared, with spaces between: "reqd_work_group_size(8,1,1)".
  bool allows_partial_groups = false;   ///< A range need not be a multiple of its group's size.

  bool ignores_groups = false;  ///< Nothing that it does can tell how its range is divided into groups.

  [[nodiscard]] std::uint32_t argument_bytes() const {
    return arguments.empty() ? 0 : arguments.back().offset + arguments.back().size;
  }
  friend bool operator==(const Kernel&, const Kernel&) = default;
};

/// The 8 bytes at `offset` in a variable start as the address of `variables[target]`, plus `addend`.
struct Relocation {
  std::uint64_t offset = 0;
  std::uint32_t target = 0;
  std::int64_t addend = 0;

  friend bool operator==(const Relocation&, const Relocation&) = default;
};

struct Variable {
  /// These numbers are stored. An `internal` variable is one that the host cannot name.
  enum class Kind : std::uint8_t { device = 0, constant = 1, managed = 2, internal = 3 };

  std::string_view symbol;  ///< As the host pass registers it.
  Kind kind = Kind::device;
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  std::string_view initial_bytes;  ///< The rest, up to `size`, start as zeros.
  std::vector<Relocation> relocations;

  friend bool operator==(const Variable&, const Variable&) = default;
};

using Hash = std::array<std::uint8_t, 16>;

/// XXH3-128, in canonical byte order.
Hash hash_of(std::string_view bytes);
/// In lower case.
std::string to_hex(const Hash& hash);

/// A view: all strings and the bitcode point into the bytes that were read, which must outlive it.
struct Image {
  std::string_view bytes;  ///< The whole stored image. Set by `read`.
  Hash hash{};             ///< Of everything below; it identifies the image in caches. Set by `read`.
  std::string_view bitcode;
  std::vector<Kernel> kernels;
  std::vector<Variable> variables;  ///< The bitcode refers to them by index.

  /// Null if there is none.
  [[nodiscard]] const Kernel* find_kernel(std::string_view symbol) const;
  [[nodiscard]] const Variable* find_variable(std::string_view symbol) const;
};

/// Reads the image at the start of `bytes`, checking its tables but not touching its bitcode. Throws `FormatError`.
Image read(std::string_view bytes);
/// The same, where only the start is known, as for an image in an executable.
Image read_at(const void* start);
/// Throws `FormatError` unless all of the image, bitcode too, is as it was written. Call it before compiling.
void verify(const Image& image);

std::string write(const Image& image);

}  // namespace anywarp::image
