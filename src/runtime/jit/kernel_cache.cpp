#include "runtime/jit/kernel_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <system_error>
#include <thread>
#include <vector>

#include "image/image.h"

namespace anywarp::runtime {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::size_t kHashDigits = 32;
// A shard holds the keys that start alike, and has its share of the capacity, so a store looks at only a few files.
constexpr std::size_t kShardDigits = 2;
constexpr std::uint64_t kShards = 256;
// An entry's modification time is when it was last used, to within this; most hits then write nothing.
constexpr std::time_t kUseResolutionSeconds = 3600;

std::string hash(std::string_view bytes) { return image::to_hex(image::hash_of(bytes)); }

const char* extension(KernelCache::Kind kind) {
  return kind == KernelCache::Kind::kernel ? ".so" : kind == KernelCache::Kind::ptx ? ".ptx" : ".build";
}

/// Follows the contents, where the dynamic loader does not look. It covers the key, so a misplaced entry fails it too.
std::string checksum(const KernelCache::Key& key, std::string_view contents) {
  return hash(key.hex() + hash(contents));
}

bool is_private(const struct stat& status) {
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// Nobody else can replace what we put in it. Debian gives each user a group of the same number, and no other member.
bool is_safe_parent(const struct stat& status) {
  const bool others_write =
      (status.st_mode & S_IWOTH) != 0 || ((status.st_mode & S_IWGRP) != 0 && status.st_gid != geteuid());
  return (status.st_uid == geteuid() || status.st_uid == 0) && (!others_write || (status.st_mode & S_ISVTX) != 0);
}

bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

void make_private_directories(const fs::path& path) {
  if (mkdir(path.c_str(), S_IRWXU) == 0 || errno != ENOENT || !path.has_relative_path()) return;
  make_private_directories(path.parent_path());
  mkdir(path.c_str(), S_IRWXU);
}

struct StoredFile {
  fs::path path;
  std::uint64_t bytes;
  std::time_t last_used;
};

/// The entries, and what processes that were killed while writing one have left.
std::vector<StoredFile> files_of_shard(const fs::path& shard) {
  std::vector<StoredFile> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(shard)) {
    const fs::path& path = entry.path();
    struct stat status{};
    if (is_hex(path.stem().native(), kHashDigits) && lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode))
      files.push_back({path, static_cast<std::uint64_t>(status.st_size), status.st_mtime});
  }
  return files;
}

std::vector<StoredFile> all_files(const fs::path& kernels) {
  std::vector<StoredFile> files;
  if (!fs::is_directory(kernels)) return files;
  for (const fs::directory_entry& shard : fs::directory_iterator(kernels))
    if (is_hex(shard.path().filename().native(), kShardDigits) && shard.is_directory())
      std::ranges::move(files_of_shard(shard), std::back_inserter(files));
  return files;
}

void shrink_shard(const fs::path& shard, std::uint64_t limit) {
  std::vector<StoredFile> files = files_of_shard(shard);
  std::ranges::sort(files, std::greater(), &StoredFile::last_used);
  std::uint64_t total = 0;
  for (const StoredFile& file : files) {
    total += file.bytes;
    if (total > limit) unlink(file.path.c_str());
  }
}

/// Each key has a byte of one file to lock. The lock belongs to the open file, so it also holds between threads, and
/// ends with its process.
bool try_lock(const File& locks, const KernelCache::Key& key) {
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_start = std::stoll(key.hex().substr(0, 15), nullptr, 16);
  range.l_len = 1;
  if (fcntl(locks.descriptor(), F_OFD_SETLK, &range) == 0) return true;
  if (errno == EAGAIN || errno == EACCES || errno == EINTR) return false;
  throw std::system_error(errno, std::generic_category());
}

}  // namespace

KernelCache::Key::Key(std::string_view inputs, Kind kind) : hex_(hash(inputs)), kind_(kind) {}

KernelCache::Claim::~Claim() {
  // Closing is not enough while a process that is being spawned holds a copy of the descriptor.
  struct flock everything{};
  everything.l_type = F_UNLCK;
  if (locks_.descriptor() >= 0) fcntl(locks_.descriptor(), F_OFD_SETLK, &everything);
}

KernelCache::KernelCache(fs::path directory, std::uint64_t capacity)
    : directory_(std::move(directory)), capacity_(capacity) {}

std::optional<std::string> KernelCache::refusal() const {
  if (directory_.empty()) return std::nullopt;
  for (const auto& [path, is_safe] : {std::pair{directory_, &is_safe_parent}, std::pair{kernels(), &is_private}}) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || is_safe(status)) continue;
    return fmt::format("{} {}", path.native(),
                       status.st_uid != geteuid() ? "belongs to another user" : "can be written by other users");
  }
  return std::nullopt;
}

void KernelCache::warn_if_refused() const {
  static std::atomic<bool> warned = false;
  if (const auto reason = refusal(); reason && !warned.exchange(true))
    dprintf(STDERR_FILENO, "anywarp: warning: kernels are not cached, because %s\n", reason->c_str());
}

fs::path KernelCache::path(const Key& key) const {
  return kernels() / key.hex().substr(0, kShardDigits) / (key.hex() + extension(key.kind()));
}

std::optional<std::string> KernelCache::find(const Key& key) const try {
  // An ordinary miss is not worth an exception, the first of which costs a process about a millisecond.
  if (!usable() || access(path(key).c_str(), R_OK) != 0) return std::nullopt;
  const File file = File::open(path(key), O_RDONLY | O_NONBLOCK);
  const struct stat status = file.status();
  if (!is_private(status) || static_cast<std::uint64_t>(status.st_size) > kCapacity) return std::nullopt;

  std::string bytes = file.read(0, status.st_size);
  if (bytes.size() < kHashDigits) return std::nullopt;
  const std::size_t size = bytes.size() - kHashDigits;
  if (!bytes.ends_with(checksum(key, std::string_view(bytes).substr(0, size)))) return std::nullopt;
  bytes.resize(size);

  if (std::time(nullptr) - status.st_mtime > kUseResolutionSeconds) futimens(file.descriptor(), nullptr);
  return bytes;
} catch (const std::system_error&) {
  return std::nullopt;
}

KernelCache::Claim KernelCache::claim(const Key& key, std::chrono::milliseconds patience) const try {
  if (!usable()) return Claim();
  make_private_directories(kernels());
  File locks = File::open(kernels() / "locks", O_RDWR | O_CREAT);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (auto pause = 1ms; !try_lock(locks, key); pause = std::min(2 * pause, 16ms)) {
    if (std::chrono::steady_clock::now() >= deadline) return Claim();
    std::this_thread::sleep_for(pause);
  }
  return Claim(std::move(locks));
} catch (const std::system_error&) {
  return Claim();
}

bool KernelCache::store(const Key& key, std::string_view contents) const {
  if (!usable()) return false;
  const fs::path entry = path(key);
  std::string draft = fs::path(entry).replace_extension("XXXXXX");
  try {
    make_private_directories(entry.parent_path());
    const std::uint64_t share = capacity_ / kShards;
    shrink_shard(entry.parent_path(), share - std::min<std::uint64_t>(share, contents.size() + kHashDigits));
    // There is no fsync: an entry that a power cut has damaged fails its checksum.
    File(mkostemp(draft.data(), O_CLOEXEC), "write to the cache")
        .write(std::string(contents) + checksum(key, contents));
    fs::rename(draft, entry);
    return true;
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    return false;
  }
}

KernelCache::Usage KernelCache::usage() const {
  Usage usage;
  if (directory_.empty()) return usage;
  for (const StoredFile& file : all_files(kernels())) {
    usage.kernels +=
        file.path.extension() == extension(Kind::kernel) || file.path.extension() == extension(Kind::ptx) ? 1 : 0;
    usage.builds += file.path.extension() == extension(Kind::build) ? 1 : 0;
    usage.bytes += file.bytes;
  }
  return usage;
}

void KernelCache::clear() const {
  if (directory_.empty()) return;
  for (const StoredFile& file : all_files(kernels())) fs::remove(file.path);
}

}  // namespace anywarp::runtime
