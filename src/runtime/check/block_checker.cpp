#include "runtime/check/block_checker.h"

#include <sched.h>

#include "runtime/check/accesses.h"
#include "runtime/check/convergence.h"

namespace anywarp::runtime::check {
namespace {

using abi::Manner;

/// An atomic access to global memory and its checking are one step, under the lock that its address picks.
struct alignas(64) WordLock {
  std::atomic<const void*> holder = nullptr;
};

std::array<WordLock, 256> word_locks;

class BlockChecker final : public BlockObserver {
 public:
  BlockChecker(const Command& command, const Bounds::Frame& frame)
      : witness_(command),
        bounds_(witness_, frame),
        accesses_(witness_, frame.code.warp_size),
        convergence_(witness_, frame.code.warp_size) {
    *reinterpret_cast<BlockChecker**>(frame.start) = this;
  }

  static BlockChecker& of(std::byte* frame) { return **reinterpret_cast<BlockChecker**>(frame); }

  void start(std::uint64_t block) override {
    witness_.block = block;
    bounds_.restart();
    accesses_.order.restart(block);
    convergence_.restart();
  }
  void enter(const void* stack) override { bounds_.note_stack(stack); }
  void leave() override { unlock(); }

  void barrier(std::span<const std::uint64_t> living) override {
    const auto step = [&] {
      convergence_.barrier(living);
      accesses_.order.barrier();
    };
    shielded(std::cref(step));
  }

  void warp_operation(const WarpOperation& operation) override {
    convergence_.warp_operation(operation);
    if (operation.kind != abi::Wait::warp_barrier) return;
    const auto step = [&] {
      for (std::uint64_t rest = operation.present; rest != 0;) {
        const std::uint64_t named = operation.exchange.named_by(std::countr_zero(rest));
        const std::uint64_t lanes = named == __ANYWARP_ACTIVE_LANES ? rest : (named & rest) | (rest & -rest);
        if (named != __ANYWARP_ACTIVE_LANES || accesses_.order.is_lockstep())
          accesses_.order.warp_barrier(operation.first_thread, lanes, lanes == operation.living);
        rest &= ~lanes;
      }
    };
    shielded(std::cref(step));
  }

  [[gnu::always_inline]] abi::Access load(Deed deed, const void* base, void* address) {
    const Accesses::Span span = span_for(deed, base, address, witness_.site(deed.site).bytes);
    std::byte* const place = span.view.storage_of(span.address);
    if (span.view.can_race()) [[likely]]
      return {place, taint_of(deed, accesses_.read(deed, span))};
    return {place, span.view.cells != nullptr ? private_taint(span.view, span.address, span.bytes) : 0};
  }

  [[gnu::always_inline]] void* store(Deed deed, const void* base, void* address, std::uint64_t value,
                                     abi::Taint taint) {
    const Accesses::Span span = span_for(deed, base, address, witness_.site(deed.site).bytes);
    std::byte* const place = span.view.storage_of(span.address);
    if (!span.view.can_race()) {
      if (span.view.cells != nullptr) set_private_taint(span.view, span.address, span.bytes, taint);
      return place;
    }
    const unsigned garbage = garbage_stored(deed, taint);
    const bool has_value = span.bytes <= sizeof value;
    const auto changes_nothing = [&] {
      return has_value && !witness_.site(deed.site).computes && std::memcmp(place, &value, span.bytes) == 0;
    };
    const auto deliver = [&] {
      if (!span.view.is_global() || !has_value) return;
      span.bytes == Cell::kWordBytes ? std::memcpy(place, &value, Cell::kWordBytes)
                                     : std::memcpy(place, &value, span.bytes);
    };
    accesses_.write(deed, span, Manner::plain, garbage, changes_nothing, deliver);
    return place;
  }

  void* begin_atomic(Deed deed, const void* base, void* address) {
    const Accesses::Span span = span_for(deed, base, address, witness_.site(deed.site).bytes);
    std::byte* const place = span.view.storage_of(span.address);
    if (span.view.is_global()) lock(word_locks[span.address / sizeof(std::uint64_t) % word_locks.size()]);
    atomic_ = {&span.view, span.address};
    if (!span.view.can_race()) return place;
    if (witness_.site(deed.site).manner == Manner::is_volatile)
      std::memcpy(&atomic_.old, place, std::min(span.bytes, sizeof atomic_.old));
    span.view.for_each_word(span.address, std::min(span.bytes, sizeof atomic_.old),
                            [&](const Cell& cell, unsigned bytes, std::ptrdiff_t at) {
                              const unsigned own = uninitialised_bytes(span.view, cell, span.address + at, bytes);
                              atomic_.garbage |= in_access(own, at);
                            });
    return place;
  }

  abi::Taint end_atomic(Deed deed, std::uint32_t has_written, abi::Taint taint) {
    const abi::Site& site = witness_.site(deed.site);
    if (atomic_.view->space == View::Space::private_memory && has_written != 0)
      set_private_taint(*atomic_.view, atomic_.address, site.bytes, taint);
    if (atomic_.view->can_race()) check_atomic(deed, has_written != 0, garbage_stored(deed, taint));
    unlock();
    const abi::Taint found = site.reads ? taint_of(deed, atomic_.garbage) : 0;
    if (found == 0 || !site.computes) return found;
    report_use(witness_, deed, found);
    return 0;
  }

  void copy(Deed deed, const void* to_base, void* to_address, const void* from_base, void* from_address,
            std::uint64_t bytes) {
    if (bytes == 0) return;
    const Touch to{number(to_base), number(to_address), bytes}, from{number(from_base), number(from_address), bytes};
    const Deed writing{deed.thread, deed.site + 1};
    const View &source = bounds_.view_for(deed, from), &target = bounds_.view_for(writing, to);
    if (!bounds_.is_decoy(source) && !bounds_.is_decoy(target))
      accesses_.copy(deed, {source, from.address, from.bytes}, writing, {target, to.address, to.bytes});
  }

  void fill(Deed deed, const void* base, void* address, std::uint32_t value, std::uint64_t bytes) {
    if (bytes == 0) return;
    const Touch to{number(base), number(address), bytes};
    if (const View& target = bounds_.view_for(deed, to); !bounds_.is_decoy(target))
      accesses_.fill(deed, {target, to.address, to.bytes}, value, 1);
  }

  void fence(Deed deed) {
    const auto step = [&] { accesses_.order.fence(deed.thread, witness_.site(deed.site)); };
    shielded(std::cref(step));
  }

  void use(Deed deed, abi::Taint taint) { report_use(witness_, deed, taint); }
  void arrive(Deed deed, abi::Taint taint) { convergence_.arrive(deed, taint); }
  abi::Taint receive(Deed deed) { return convergence_.received(deed.thread); }
  void contend(Deed deed, std::uint64_t lanes) { convergence_.contend(deed, lanes); }

 private:
  /// The one between its two hooks.
  struct Atomic {
    const View* view = nullptr;
    std::uintptr_t address = 0;
    std::uint64_t old = 0;
    unsigned garbage = 0;
  };

  [[gnu::always_inline]] Accesses::Span span_for(Deed deed, const void* base, const void* address, std::size_t bytes) {
    convergence_.note_access(deed);
    return {bounds_.view_for(deed, {number(base), number(address), bytes}), number(address), bytes};
  }

  static abi::Taint taint_of(Deed deed, unsigned garbage) {
    return garbage != 0 ? deed.site << abi::kTaintSiteShift | garbage : 0;
  }

  /// A mere copy stays uninitialised. Anything else is reported here, and not again.
  [[gnu::always_inline]] unsigned garbage_stored(Deed deed, abi::Taint taint) {
    if (taint == 0) [[likely]]
      return 0;
    if ((taint & abi::kTaintIsUsed) == 0 && !witness_.site(deed.site).computes) return taint & abi::kTaintedBytes;
    report_use(witness_, deed, taint);
    return 0;
  }

  void check_atomic(Deed deed, bool has_written, unsigned garbage) {
    const abi::Site& site = witness_.site(deed.site);
    const Accesses::Span span{*atomic_.view, atomic_.address, site.bytes};
    BlockOrder& order = accesses_.order;
    Cell& first = span.view.cells[span.address / Cell::kWordBytes - span.view.start / Cell::kWordBytes];
    const bool synchronises = order.matters(deed.thread, site, first);

    const auto acquire = [&] { order.acquire(deed.thread, site, span.view, first); };
    if (synchronises && site.reads) shielded(std::cref(acquire));
    if (!has_written) return void(accesses_.read(deed, span, site.manner));

    const Manner manner =
        site.manner == Manner::is_volatile && order.has_fenced(deed.thread) ? Manner::atomic : site.manner;
    const auto changes_nothing = [&] {
      return site.bytes <= sizeof atomic_.old &&
             std::memcmp(span.view.storage_of(span.address), &atomic_.old, site.bytes) == 0;
    };
    accesses_.write(deed, span, manner, garbage, changes_nothing, [] {});
    const auto release = [&] { order.release(deed.thread, site, span.view, first); };
    if (synchronises && manner != Manner::is_volatile) shielded(std::cref(release));
  }

  /// The thread may be made to leave at any point, and `unlock` then finds out whether it got the lock.
  void lock(WordLock& word) {
    held_ = &word;
    for (const void* nobody = nullptr; !word.holder.compare_exchange_weak(nobody, this); nobody = nullptr)
      sched_yield();
  }
  void unlock() {
    if (held_ != nullptr && held_->holder.load(std::memory_order_relaxed) == this)
      held_->holder.store(nullptr, std::memory_order_release);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    held_ = nullptr;
  }

  Witness witness_;
  Bounds bounds_;
  Accesses accesses_;
  Convergence convergence_;
  Atomic atomic_;
  WordLock* held_ = nullptr;
};

/// The function that kernel code calls for a member of the frame's checker.
template <auto kMember, class Result, class... Arguments>
Result hook(std::byte* frame, std::uint32_t thread, std::uint32_t site, Arguments... arguments) {
  return (BlockChecker::of(frame).*kMember)({thread, site}, arguments...);
}

}  // namespace

const abi::CheckHooks kHooks{
    .load = hook<&BlockChecker::load>,
    .store = hook<&BlockChecker::store>,
    .begin_atomic = hook<&BlockChecker::begin_atomic>,
    .end_atomic = hook<&BlockChecker::end_atomic>,
    .copy = hook<&BlockChecker::copy>,
    .fill = hook<&BlockChecker::fill>,
    .fence = hook<&BlockChecker::fence>,
    .use = hook<&BlockChecker::use>,
    .arrive = hook<&BlockChecker::arrive>,
    .receive = hook<&BlockChecker::receive>,
    .contend = hook<&BlockChecker::contend>,
};

std::unique_ptr<BlockObserver> make_block_checker(const Command& command, const Bounds::Frame& frame) {
  return std::make_unique<BlockChecker>(command, frame);
}

}  // namespace anywarp::runtime::check
