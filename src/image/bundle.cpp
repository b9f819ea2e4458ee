#include "image/bundle.h"

#include <algorithm>

namespace anywarp::image {
namespace {

constexpr std::string_view kMagic{"ANYWBN\n\x1a", 8};
constexpr std::uint32_t kBundleVersion = 1;
constexpr std::size_t kAlignment = 8;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t flags;
  std::uint64_t size;
  Hash hash;
};

struct MemberHeader {
  std::uint32_t warp_size;
  std::uint32_t reserved;
  std::uint64_t size;
};

[[noreturn]] void damaged(const std::string& how) { throw FormatError("the bundle of kernels is damaged: " + how); }

std::string_view take(std::string_view& bytes, std::uint64_t size) {
  if (size > bytes.size()) damaged("it is cut short");
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return taken;
}

template <class Record>
Record take(std::string_view& bytes) {
  Record record{};
  take(bytes, sizeof record).copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

std::string_view bytes_of(const auto& record) { return {reinterpret_cast<const char*>(&record), sizeof record}; }

}  // namespace

std::string Bundle::linked_symbol() const { return "__anywarp_device_link_" + to_hex(hash); }

bool is_bundle(std::string_view bytes) { return bytes.starts_with(kMagic); }

Bundle read_bundle(std::string_view bytes) {
  if (!is_bundle(bytes)) damaged("its header is not valid");
  std::string_view rest = bytes;
  const auto header = take<Header>(rest);
  if (header.version > kBundleVersion)
    throw FormatError("the bundle of kernels was built by a newer anywarp; upgrade anywarp or rebuild");
  if (header.version == 0 || header.size <= sizeof header) damaged("its header is not valid");

  Bundle bundle{.flags = header.flags, .members = {}, .bytes = take(bytes, header.size), .hash = header.hash};
  for (rest = bundle.bytes.substr(sizeof header); !rest.empty();) {
    const auto member = take<MemberHeader>(rest);
    bundle.members.push_back({member.warp_size, take(rest, member.size)});
    take(rest, -member.size % kAlignment);
  }
  return bundle;
}

void verify(const Bundle& bundle) {
  if (hash_of(bundle.bytes.substr(sizeof(Header))) != bundle.hash) damaged("it does not match its hash");
}

std::string write(const Bundle& bundle) {
  if (bundle.flags == 0 && bundle.members.size() == 1) return std::string(bundle.members.front().bytes);
  std::string members;
  for (const auto& [warp_size, bytes] : bundle.members) {
    members += bytes_of(MemberHeader{warp_size, 0, bytes.size()});
    members.append(bytes).append(-bytes.size() % kAlignment, '\0');
  }
  Header header{{}, kBundleVersion, bundle.flags, sizeof header + members.size(), hash_of(members)};
  std::ranges::copy(kMagic, header.magic.begin());
  return std::string(bytes_of(header)) + members;
}

std::vector<Image> read_alternatives(std::string_view bytes) {
  if (!is_bundle(bytes)) return {read(bytes)};
  const Bundle bundle = read_bundle(bytes);
  if ((bundle.flags & Bundle::relocatable) != 0) throw FormatError("this device code has not been linked");
  std::vector<Image> images;
  images.reserve(bundle.members.size());
  for (const Bundle::Member& member : bundle.members) images.push_back(read(member.bytes));
  return images;
}

std::vector<Image> read_alternatives_at(const void* start) {
  const auto* const bytes = static_cast<const char*>(start);
  if (!is_bundle({bytes, kMagic.size()})) return {read_at(start)};
  std::string_view header(bytes, sizeof(Header));
  return read_alternatives({bytes, take<Header>(header).size});
}

std::uint32_t warp_size_of(const Image& image) {
  return image.kernels.empty() ? 0 : image.kernels.front().required_warp_size;
}

const Image& choose(std::span<const Image> alternatives, std::span<const std::uint32_t> warp_sizes) {
  // Code for any size runs at the default one, so only code for just that size comes before it.
  const auto rank = [&](const Image& image) {
    const std::uint32_t size = warp_size_of(image);
    return size == 0 ? 1 : 2 * (std::ranges::find(warp_sizes, size) - warp_sizes.begin());
  };
  return *std::ranges::min_element(alternatives, {}, rank);
}

}  // namespace anywarp::image
