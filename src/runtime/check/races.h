// Finds two accesses to a byte that nothing orders, of which one writes and not both are atomic.
#pragma once

#include "runtime/check/block_order.h"
#include "runtime/check/witness.h"

namespace anywarp::runtime::check {

class Races {
 public:
  /// An access to one word.
  struct Access {
    Stamp stamp;
    std::uint32_t site;
    const View& view;
    std::uintptr_t address;
  };

  Races(Witness& witness, BlockOrder& order) : witness_(witness), order_(order) {}

  /// A read, or any atomic access.
  [[gnu::always_inline]] void share(Cell& cell, const Access& access) {
    const Stamp oldest = cell.stamps[Cell::oldest].get(), newest = cell.stamps[Cell::newest].get();
    const bool has_writers = Stamp(oldest.bits() | newest.bits() | access.stamp.bits()).writes();
    if (!order_.is_plainly_before(cell.stamps[Cell::write].get(), access.stamp)) [[unlikely]]
      examine(cell, Cell::write, Access(access));
    if (has_writers && !examine_sharers(cell, Access(access))) [[unlikely]]
      return;

    if (!order_.is_plainly_before(oldest, access.stamp)) return cell.record(Cell::newest, access.stamp, access.site);
    // A thread's own read does not stand for its atomic write.
    const auto is_worth_more = [&](Stamp own) __attribute__((always_inline)) {
      return has_writers && own.writes() && !access.stamp.writes() && !order_.is_before_all(own);
    };
    if (!order_.is_plainly_before(newest, access.stamp) || is_worth_more(newest)) {
      cell.record(Cell::oldest, newest, cell.sites[Cell::newest].get());
      return cell.record(Cell::newest, access.stamp, access.site);
    }
    if (is_worth_more(oldest)) return cell.record(Cell::newest, access.stamp, access.site);
    cell.record(Cell::oldest, merged(oldest, access.stamp), access.site);
    cell.stamps[Cell::newest].set({});
  }

  /// Before a write that is not atomic. `changes_nothing()` tells whether it writes what is there.
  [[gnu::always_inline]] void check_write(const Cell& cell, const Access& access, const auto& changes_nothing) {
    const Stamp last = cell.stamps[Cell::write].get();
    if (!order_.is_plainly_before(last, access.stamp) || is_simultaneous(cell, last, access)) [[unlikely]] {
      // Any number of threads may set a flag.
      if (changes_nothing() && !order_.is_before(last, access.stamp)) return;
      if (!changes_nothing()) examine(cell, Cell::write, Access(access));
    }
    if (!order_.is_plainly_before(cell.stamps[Cell::oldest].get(), access.stamp) ||
        !order_.is_plainly_before(cell.stamps[Cell::newest].get(), access.stamp)) [[unlikely]]
      examine_sharers(cell, Access(access));
  }

  /// Once the value is in memory, where the next writer may compare with it.
  [[gnu::always_inline]] static void note_write(Cell& cell, Stamp stamp, std::uint32_t site) {
    cell.record(Cell::write, merged(cell.stamps[Cell::write].get(), stamp), site);
    cell.has_release.set(false);
  }

 private:
  /// One thread's accesses to the bytes of a word are remembered as one.
  static Stamp merged(Stamp old, Stamp current) {
    return (old.bits() ^ current.bits()) <= Stamp::kBytes ? current.on(old.bytes()) : current;
  }

  /// Lockstep does not order the lanes of one instruction.
  [[nodiscard, gnu::always_inline]] bool is_simultaneous(const Cell& cell, Stamp last, const Access& access) const {
    return order_.is_lockstep() && (access.view.space == View::Space::shared || last.manner() == abi::Manner::plain) &&
           cell.sites[Cell::write].get() == access.site &&
           last.bits() >> Stamp::kClockShift == access.stamp.bits() >> Stamp::kClockShift &&
           last.thread() != access.stamp.thread() && (last.thread() ^ access.stamp.thread()) < order_.warp_size() &&
           last.clock() != Stamp::kLastClock;
  }

  void examine(const Cell& cell, Cell::Slot slot, const Access& access);
  /// False if they are all over, as its thread has taken the last ticket.
  bool examine_sharers(const Cell& cell, const Access& access);
  void report(Stamp earlier, std::uint32_t earlier_site, const Access& access);

  Witness& witness_;
  BlockOrder& order_;
};

}  // namespace anywarp::runtime::check
