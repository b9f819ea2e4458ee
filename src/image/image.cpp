#include "image/image.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <concepts>

namespace anywarp::image {
namespace {

static_assert(std::endian::native == std::endian::little, "integers are stored as they lie in memory");

constexpr std::string_view kMagic{"ANYWARP\x1a", 8};
constexpr std::size_t kHeaderBytes = 40;
constexpr std::size_t kSectionAlignment = 8;

enum class Section : std::uint8_t { bitcode = 1, kernels = 2, variables = 3 };
/// A section's flag: a reader that does not know the section may ignore it.
constexpr std::uint32_t kOptional = 1;

[[noreturn]] void damaged(const std::string& how) { throw FormatError("the kernel image is damaged: " + how); }

[[noreturn]] void too_new(const std::string& what) {
  throw FormatError("the kernel image was built by a newer anywarp (" + what + "); upgrade anywarp or rebuild");
}

std::size_t padding_after(std::size_t size) { return -size % kSectionAlignment; }

std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// Each record's fields are listed once, for both directions. New fields go at the end.
void transfer(auto& stream, Argument& argument) { stream(argument.offset, argument.size); }
void transfer(auto& stream, Relocation& relocation) { stream(relocation.offset, relocation.target, relocation.addend); }
void transfer(auto& stream, Parameter& parameter) {
  stream(parameter.name, parameter.type_name, parameter.base_type_name, parameter.kind, parameter.access,
         parameter.is_const, parameter.is_restrict, parameter.is_volatile, parameter.pointee_alignment);
}
void transfer(auto& stream, Kernel& kernel) {
  stream(kernel.symbol, kernel.name, kernel.arguments, kernel.max_threads, kernel.min_blocks, kernel.required_warp_size,
         kernel.required_block.x, kernel.required_block.y, kernel.required_block.z, kernel.static_shared_bytes,
         kernel.private_bytes, kernel.can_abort, kernel.refusal);
  if (!stream.done()) stream(kernel.parameters, kernel.attributes, kernel.allows_partial_groups);
  if (!stream.done()) stream(kernel.ignores_groups);
}
void transfer(auto& stream, Variable& variable) {
  stream(variable.symbol, variable.kind, variable.size, variable.alignment, variable.initial_bytes,
         variable.relocations);
}

template <class T>
concept Plain = std::integral<T> || std::is_enum_v<T> || std::same_as<T, Hash>;

class Writer {
 public:
  void operator()(const auto&... fields) { (put(fields), ...); }
  void append(std::string_view bytes) { bytes_ += bytes; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] static bool done() { return false; }

 private:
  void put(const Plain auto& value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }
  void put(std::string_view text) {
    put(std::uint64_t{text.size()});
    append(text);
  }
  template <class Record>
  void put(const std::vector<Record>& records) {
    put(static_cast<std::uint32_t>(records.size()));
    for (Record record : records) {
      Writer fields;
      transfer(fields, record);
      put(std::string_view(fields.bytes()));
    }
  }

  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... fields) { (get(fields), ...); }
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) damaged("it is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  [[nodiscard]] bool done() const { return rest_.empty(); }

 private:
  void get(Plain auto& value) { take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value); }
  void get(bool& value) { value = take(1).front() != 0; }
  void get(std::string_view& text) {
    std::uint64_t size = 0;
    get(size);
    text = take(size);
  }
  template <class Record>
  void get(std::vector<Record>& records) {
    std::uint32_t count = 0;
    get(count);
    for (; count > 0; --count) {
      std::string_view bytes;
      get(bytes);
      Reader fields(bytes);  // what it leaves unread was added by a later release
      transfer(fields, records.emplace_back());
    }
  }

  std::string_view rest_;
};

struct Header {
  std::uint32_t version = 0;
  std::uint32_t reserved = 0;
  std::uint64_t size = 0;
  Hash hash{};
};

Header read_header(std::string_view bytes) {
  if (!bytes.starts_with(kMagic)) throw FormatError("this is not an anywarp kernel image");
  Header header;
  Reader(bytes.substr(kMagic.size()))(header.version, header.reserved, header.size, header.hash);
  if (header.version > kVersion)
    too_new("it has format " + std::to_string(header.version) + ", and this release reads up to " +
            std::to_string(kVersion));
  if (header.version == 0 || header.size < kHeaderBytes) damaged("its header is not valid");
  return header;
}

void write_section(Writer& out, Section tag, std::string_view contents) {
  out(static_cast<std::uint32_t>(tag), std::uint32_t{0}, checksum_of(contents), contents);
  out.append(std::string(padding_after(contents.size()), '\0'));
}

void write_table(Writer& out, Section tag, const auto& records) {
  Writer table;
  table(records);
  write_section(out, tag, table.bytes());
}

void read_section(Reader& in, Image& image) {
  std::uint32_t tag = 0;
  std::uint32_t flags = 0;
  std::uint64_t checksum = 0;
  std::string_view contents;
  in(tag, flags, checksum, contents);
  in.take(padding_after(contents.size()));

  const auto read_table = [&](auto& records) {
    if (checksum_of(contents) != checksum) damaged("a table does not match its checksum");
    Reader{contents}(records);
  };
  switch (tag) {
    case static_cast<std::uint32_t>(Section::bitcode): image.bitcode = contents; break;
    case static_cast<std::uint32_t>(Section::kernels): read_table(image.kernels); break;
    case static_cast<std::uint32_t>(Section::variables): read_table(image.variables); break;
    default:
      if ((flags & kOptional) == 0) too_new("it needs section " + std::to_string(tag));
  }
}

bool describes(const Parameter& parameter, const Argument& argument) {
  return parameter.kind <= Parameter::Kind::sampler && parameter.access <= Parameter::Access::read_write &&
         std::has_single_bit(parameter.pointee_alignment) &&
         (parameter.kind == Parameter::Kind::value || argument.size == sizeof(std::uint64_t));
}

/// The runtime writes where the tables say, so they must not point outside what they describe.
void check_tables(const Image& image) {
  for (const Kernel& kernel : image.kernels) {
    for (const Argument& argument : kernel.arguments)
      if (std::uint64_t{argument.offset} + argument.size > kernel.argument_bytes())
        damaged("the arguments of " + std::string(kernel.name) + " are out of order");
    if (!kernel.parameters.empty() && !std::ranges::equal(kernel.parameters, kernel.arguments, describes))
      damaged("the parameters of " + std::string(kernel.name) + " do not match its arguments");
  }

  for (const Variable& variable : image.variables) {
    const auto fits = [&](const Relocation& relocation) {
      return relocation.target < image.variables.size() && variable.size >= sizeof(std::uint64_t) &&
             relocation.offset <= variable.size - sizeof(std::uint64_t);
    };
    if (variable.kind > Variable::Kind::internal || !std::has_single_bit(variable.alignment) ||
        variable.initial_bytes.size() > variable.size || !std::ranges::all_of(variable.relocations, fits))
      damaged("the entry for variable " + std::string(variable.symbol) + " is not valid");
  }
}

template <class Record>
const Record* find_symbol(const std::vector<Record>& records, std::string_view symbol) {
  const auto found = std::ranges::find(records, symbol, &Record::symbol);
  return found == records.end() ? nullptr : &*found;
}

}  // namespace

Hash hash_of(std::string_view bytes) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
  return std::bit_cast<Hash>(canonical);
}

std::string to_hex(const Hash& hash) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : hash) text += {kDigits[byte / 16], kDigits[byte % 16]};
  return text;
}

const Kernel* Image::find_kernel(std::string_view symbol) const { return find_symbol(kernels, symbol); }

const Variable* Image::find_variable(std::string_view symbol) const { return find_symbol(variables, symbol); }

Image read(std::string_view bytes) {
  const Header header = read_header(bytes);
  Image image;
  image.bytes = Reader(bytes).take(header.size);
  image.hash = header.hash;
  for (Reader sections(image.bytes.substr(kHeaderBytes)); !sections.done();) read_section(sections, image);
  check_tables(image);
  return image;
}

Image read_at(const void* start) {
  const auto* bytes = static_cast<const char*>(start);
  return read({bytes, read_header({bytes, kHeaderBytes}).size});
}

void verify(const Image& image) {
  if (hash_of(image.bytes.substr(kHeaderBytes)) != image.hash) damaged("it does not match its hash");
}

std::string write(const Image& image) {
  Writer sections;
  write_table(sections, Section::kernels, image.kernels);
  write_table(sections, Section::variables, image.variables);
  write_section(sections, Section::bitcode, image.bitcode);

  Writer out;
  out.append(kMagic);
  out(kVersion, std::uint32_t{0}, std::uint64_t{kHeaderBytes + sections.bytes().size()}, hash_of(sections.bytes()));
  out.append(sections.bytes());
  return out.bytes();
}

}  // namespace anywarp::image
