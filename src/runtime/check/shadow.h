// What the checker remembers of each word of memory: whether it is initialised, and who last used it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "image/check_abi.h"
#include "runtime/cpu/mapping.h"

namespace anywarp::runtime::check {

/// Who made an access, when and how. Each block of each command has a *serial* number of its own, and each warp a clock
/// that advances when it synchronises. Later stamps of a block compare greater, and 0 is no access.
class Stamp {
 public:
  static constexpr unsigned kMannerShift = 4, kThreadShift = 7, kClockShift = 17, kSerialShift = 35;
  static constexpr std::uint64_t kBytes = 0xf, kWrites = 0x40;
  static constexpr std::uint32_t kThreads = 1 << (kClockShift - kThreadShift);
  static constexpr std::uint32_t kLastClock = (1 << (kSerialShift - kClockShift)) - 1;
  static constexpr std::uint64_t kLastSerial = UINT64_MAX >> kSerialShift;

  constexpr Stamp() = default;
  explicit constexpr Stamp(std::uint64_t bits) : bits_(bits) {}

  [[nodiscard]] Stamp in_manner(abi::Manner manner, bool writes) const {
    return Stamp(bits_ | static_cast<unsigned>(manner) << kMannerShift | (writes ? kWrites : 0));
  }
  [[nodiscard]] Stamp on(unsigned bytes) const { return Stamp(bits_ | bytes); }

  [[nodiscard]] std::uint64_t bits() const { return bits_; }
  /// Of a word, one bit for each.
  [[nodiscard]] unsigned bytes() const { return bits_ & kBytes; }
  [[nodiscard]] abi::Manner manner() const { return static_cast<abi::Manner>(bits_ >> kMannerShift & 3); }
  [[nodiscard]] bool is_atomic() const { return manner() >= abi::Manner::block_atomic; }
  [[nodiscard]] bool writes() const { return (bits_ & kWrites) != 0; }
  [[nodiscard]] std::uint32_t thread() const { return bits_ >> kThreadShift & (kThreads - 1); }
  [[nodiscard]] std::uint32_t clock() const { return bits_ >> kClockShift & kLastClock; }
  [[nodiscard]] std::uint64_t serial() const { return bits_ >> kSerialShift; }

 private:
  std::uint64_t bits_ = 0;
};

/// A field that the threads of other blocks may be using at the same time.
template <class T>
class Racy {
 public:
  [[nodiscard]] T get() const { return std::bit_cast<T>(__atomic_load_n(&bits_, __ATOMIC_ACQUIRE)); }
  void set(T value) { __atomic_store_n(&bits_, std::bit_cast<Bits>(value), __ATOMIC_RELEASE); }
  void toggle(T bits) { __atomic_fetch_xor(&bits_, bits, __ATOMIC_RELAXED); }

 private:
  using Bits = std::conditional_t<std::is_integral_v<T>, T, std::uint64_t>;

  Bits bits_;
};

/// For one word. It starts as zeros.
struct Cell {
  static constexpr std::size_t kWordBytes = 4;
  static constexpr std::uint16_t kUnknownSite = UINT16_MAX;

  /// The last write that was not atomic, and then the oldest and the newest of the other accesses that may still
  /// matter.
  enum Slot : std::uint8_t { write, oldest, newest };

  void record(Slot slot, Stamp stamp, std::uint32_t site) {
    sites[slot].set(std::min<std::uint32_t>(site, kUnknownSite));
    stamps[slot].set(stamp);
  }

  std::array<Racy<Stamp>, 3> stamps;
  std::array<Racy<std::uint16_t>, 3> sites;
  Racy<std::uint8_t> changed;  ///< The bytes that are not as initialised as they started.
  Racy<bool> has_release;      ///< An atomic write has left a clock for those who read this word.
};

static_assert(sizeof(Cell) == 32);

/// The cells of some memory.
class Shadow {
 public:
  Shadow(std::uintptr_t start, std::size_t bytes);

  [[nodiscard]] Cell* cells() const { return cells_; }
  /// Forgets all about `bytes` at `offset`.
  void clear(std::size_t offset, std::size_t bytes) const;

 private:
  Mapping pages_;
  std::vector<Cell> few_;
  Cell* cells_;
};

/// Calls `visit(cell, its bytes that are touched, how far into the access the word starts)`. `cells` begin with the
/// word that has the address `first`.
[[gnu::always_inline]] inline void for_each_word(Cell* cells, std::uintptr_t first, std::uintptr_t address,
                                                 std::size_t bytes, const auto& visit) {
  constexpr std::ptrdiff_t kWord = Cell::kWordBytes;
  Cell* cell = cells + (address / kWord - first / kWord);
  if (bytes == kWord && address % kWord == 0) [[likely]]
    return visit(*cell, unsigned{Stamp::kBytes}, std::ptrdiff_t{0});
  if (bytes == 2 * kWord && address % kWord == 0) {
    visit(cell[0], unsigned{Stamp::kBytes}, std::ptrdiff_t{0});
    return visit(cell[1], unsigned{Stamp::kBytes}, kWord);
  }
  const auto end = static_cast<std::ptrdiff_t>(bytes);
  for (std::ptrdiff_t at = -static_cast<std::ptrdiff_t>(address % kWord); at < end; at += kWord) {
    const unsigned below_end = (1U << std::min(end - at, kWord)) - 1;
    visit(*cell++, below_end & Stamp::kBytes << std::max<std::ptrdiff_t>(-at, 0), at);
  }
}

}  // namespace anywarp::runtime::check
