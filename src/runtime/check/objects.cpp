#include "runtime/check/objects.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cctype>

#include "runtime/core/error.h"
#include "runtime/core/round_up.h"
#include "runtime/core/settings.h"

namespace anywarp::runtime::check {
namespace {

constexpr std::size_t kSpaceBytes = std::size_t{1} << 43, kLeastGap = std::size_t{1} << 20;
// Of what has been freed.
constexpr std::size_t kMostRemembered = 1 << 14, kMostKeptBytes = std::size_t{64} << 20;

/// On each side of a hidden object. Programs pass pointers that lie well outside their arrays, and index back in.
std::size_t gap_for(std::size_t bytes) { return round_up(2 * bytes + 1, kLeastGap); }
std::size_t room_for(std::size_t bytes) { return 2 * gap_for(bytes) + round_up(bytes, kLeastGap); }

}  // namespace

void Region::add_history(Finding& finding) const {
  for (const auto& [backtrace, deed] : {std::pair(&allocated_by, "allocated"), {&freed_by, "freed"}}) {
    if (*backtrace == Backtrace()) continue;
    const std::string place = backtrace->location();
    if (!place.empty() && std::isdigit(static_cast<unsigned char>(place.back())) != 0 && place.find(':') != place.npos)
      finding.notes.push_back({place, fmt::format("it was {} here", deed)});
    else if (!place.empty())
      finding.notes.push_back({"", fmt::format("it was {} in {}; build with -g for the line", deed, place)});
  }
}

Objects::Objects()
    : space_(static_cast<std::byte*>(
          mmap(nullptr, kSpaceBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (space_ == MAP_FAILED)
    end_for_bad_setting("--check (ANYWARP_CHECK): it needs 8 TiB of addresses, though not of memory; raise ulimit -v");
  const std::size_t skipped = -number(space_) % kLeastGap;
  free_space_.add(space_ + skipped, kSpaceBytes - skipped);
}

bool Objects::is_device_address(std::uintptr_t address) const { return address - number(space_) < kSpaceBytes; }

std::shared_ptr<std::byte> Objects::add_hidden(std::shared_ptr<std::byte> storage, std::size_t bytes,
                                               std::string name) {
  Lock lock(mutex_);
  const std::byte* const room = free_space_.take(room_for(bytes));
  // So that the distance between two objects is no multiple of their size.
  const std::size_t stagger = hidden_count_++ % 251 * 4096;
  lock.unlock();
  if (room == nullptr) throw Error(Errc::out_of_memory, "the checker has no addresses left for so many allocations");
  return add(number(room) + gap_for(bytes) + stagger, bytes, std::move(storage), std::move(name));
}

std::shared_ptr<std::byte> Objects::add_visible(const std::shared_ptr<std::byte>& storage, std::size_t bytes,
                                                std::string name) {
  std::byte* const start = storage.get() + kMargin;
  std::fill_n(reinterpret_cast<std::uint32_t*>(start), round_up(bytes, Cell::kWordBytes) / Cell::kWordBytes,
              Object::kUnwritten);
  return add(number(start), bytes, {storage, start}, std::move(name));
}

std::shared_ptr<void> Objects::add_registered(void* start, std::size_t bytes) {
  if (const auto known = at(number(start)); known && known->object && known->region.holds(number(start), 1))
    return nullptr;
  return add(number(start), bytes, {std::shared_ptr<void>(), static_cast<std::byte*>(start)}, "registered memory");
}

std::shared_ptr<std::byte> Objects::add(std::uintptr_t start, std::size_t bytes, std::shared_ptr<std::byte> storage,
                                        std::string name) {
  Entry entry{{start, bytes, std::move(name), Backtrace::here()},
              std::make_shared<Object>(start, bytes, std::move(storage))};
  Lock lock(mutex_);
  entries_.emplace(start, std::move(entry));
  lock.unlock();
  return {reinterpret_cast<std::byte*>(start), [this](const std::byte* gone) { remove(number(gone)); }};
}

void Objects::rename(const void* start, std::string name) {
  const Lock lock(mutex_);
  if (const auto found = find(number(start)); found != entries_.end())
    found->second.region = {found->second.region.start, found->second.region.bytes, std::move(name)};
}

void Objects::remove(std::uintptr_t start) {
  const Backtrace caller = Backtrace::here();
  std::vector<std::shared_ptr<void>> released;  // after the lock
  const Lock lock(mutex_);
  const auto found = entries_.find(start);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  const std::shared_ptr<Object> object = std::exchange(entry.object, nullptr);
  released.push_back(object);
  object->is_freed = true;
  if (object->storage.use_count() == 0) {
    entries_.erase(found);  // It is the program's again.
    return;
  }
  entry.region.freed_by = caller;
  if (is_device_address(start)) {
    freed_hidden_.push_back(start);
    if (freed_hidden_.size() <= kMostRemembered) return;
    const auto oldest = entries_.extract(freed_hidden_.front());
    freed_hidden_.pop_front();
    const std::size_t bytes = oldest.mapped().region.bytes;
    free_space_.add(reinterpret_cast<std::byte*>(oldest.key() / kLeastGap * kLeastGap - gap_for(bytes)),
                    room_for(bytes));
    return;
  }
  entry.kept = object->storage;
  kept_bytes_ += entry.region.bytes;
  freed_visible_.push_back(start);
  for (; freed_visible_.size() > kMostRemembered || kept_bytes_ > kMostKeptBytes; freed_visible_.pop_front()) {
    const auto oldest = entries_.extract(freed_visible_.front());
    released.push_back(std::move(oldest.mapped().kept));
    kept_bytes_ -= oldest.mapped().region.bytes;
  }
}

Objects::Entries::iterator Objects::find(std::uintptr_t address) {
  const auto after = entries_.upper_bound(address);
  if (after == entries_.begin()) return entries_.end();
  return std::prev(after)->second.region.holds(address, 0) ? std::prev(after) : entries_.end();
}

std::optional<Objects::Entry> Objects::at(std::uintptr_t address) {
  const Lock lock(mutex_);
  const auto found = find(address);
  return found != entries_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Objects::Entry> Objects::nearest(std::uintptr_t address) {
  const Lock lock(mutex_);
  const Entry* best = nullptr;
  std::size_t least = is_device_address(address) ? kSpaceBytes : kMargin;
  const auto consider = [&](const Entry& entry, std::size_t distance) {
    if (distance > (entry.is_registered() ? 0 : least) ||
        is_device_address(entry.region.start) != is_device_address(address))
      return;
    best = &entry;
    least = distance;
  };
  const auto after = entries_.upper_bound(address);
  if (after != entries_.end()) consider(after->second, after->first - address);
  if (after != entries_.begin()) {
    const Entry& before = std::prev(after)->second;
    consider(before, address - std::min(address, before.region.start + before.region.bytes - 1));
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

std::vector<Region> Objects::living() {
  std::vector<Region> all;
  const Lock lock(mutex_);
  for (const auto& [start, entry] : entries_)
    if (entry.object) all.push_back(entry.region);
  return all;
}

const void* Objects::storage_of(const void* address) {
  const auto entry = is_device_address(number(address)) ? at(number(address)) : std::nullopt;
  return entry && entry->object ? entry->object->storage.get() + (number(address) - entry->region.start) : address;
}

}  // namespace anywarp::runtime::check
