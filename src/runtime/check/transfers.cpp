#include "runtime/check/transfers.h"

#include <fmt/format.h>

#include "runtime/check/accesses.h"
#include "runtime/check/bounds.h"

namespace anywarp::runtime::check {
namespace {

class Transfer {
 public:
  Transfer(const Command& command, const Extent& extent, const Backtrace& caller)
      : witness_(command), extent_(extent), caller_(caller) {
    accesses.order.restart(0);
  }

  /// Untracked for the host's own memory, and none if it must not be touched.
  std::optional<View> view_of(const Rows& rows, std::string_view deed) {
    const auto start = reinterpret_cast<std::uintptr_t>(rows.start);
    const Touch touch{start, start, address_in(rows, extent_.height - 1, extent_.depth - 1) - start + extent_.width};
    const auto entry = objects().nearest(start);
    if (!entry) return View();
    if (entry->object && entry->region.holds(start, touch.bytes)) return View::of(*entry);
    // Part of an array may have been registered.
    if (entry->is_registered()) return View();
    witness_.report(entry->object ? Kind::out_of_bounds : Kind::use_after_free, {}, 0, [&](Finding& finding) {
      finding.identity = finding.location = caller_.location();
      describe_miss(finding, fmt::format("{}'s {}", witness_.command.name, deed), touch, entry->region);
    });
    return std::nullopt;
  }

  void for_each_row(const auto& visit) const {
    for (std::size_t z = 0; z < extent_.depth; ++z)
      for (std::size_t y = 0; y < extent_.height; ++y)
        visit([&](const View& view, const Rows& rows) {
          return Accesses::Span{view, address_in(rows, y, z), extent_.width};
        });
  }

 private:
  static std::uintptr_t address_in(const Rows& rows, std::size_t y, std::size_t z) {
    return reinterpret_cast<std::uintptr_t>(rows.start) + z * rows.slice_pitch + y * rows.row_pitch;
  }

  Witness witness_;
  const Extent extent_;
  const Backtrace& caller_;

 public:
  Accesses accesses{witness_, 1};
};

}  // namespace

void check_and_run(const Command& command, const Copy& copy, const Backtrace& caller) {
  if (copy.extent.bytes() == 0) return;
  Transfer transfer(command, copy.extent, caller);
  const std::optional<View> from = transfer.view_of(copy.from, "read"), to = transfer.view_of(copy.to, "write");
  if (from && to)
    transfer.for_each_row(
        [&](const auto& row) { transfer.accesses.copy({}, row(*from, copy.from), {}, row(*to, copy.to)); });
}

void check_and_run(const Command& command, const Fill& fill, const Backtrace& caller) {
  if (fill.extent.bytes() == 0) return;
  Transfer transfer(command, fill.extent, caller);
  if (const std::optional<View> to = transfer.view_of(fill.to, "write"))
    transfer.for_each_row(
        [&](const auto& row) { transfer.accesses.fill({}, row(*to, fill.to), fill.value, fill.value_bytes); });
}

}  // namespace anywarp::runtime::check
