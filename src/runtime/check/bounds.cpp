#include "runtime/check/bounds.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <ranges>

#include "runtime/cpu/kernel_thread.h"

namespace anywarp::runtime::check {
namespace {

using Space = View::Space;

/// Of a decoy. A larger access is a copy, which is left out.
constexpr std::size_t kScratchBytes = 4096, kNullPageBytes = 4096;
/// An address that is this far past some shared memory was meant for it.
constexpr std::size_t kNearBytes = 64 << 10;

std::string_view deed_of(const abi::Site& site) { return !site.writes ? "read" : site.reads ? "update" : "write"; }

std::string bytes_text(std::size_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

std::string named(std::string_view kind, std::string_view name) {
  return name.empty() ? fmt::format("a {}", kind) : fmt::format("the {} {}", kind, name);
}

/// An overflow starts in the margin round an object. So an access that lands in another is taken for one through a
/// shifted pointer, unless that is to the very start of an object that we placed.
bool is_in_by_chance(const Touch& touch, const Region& of_base) {
  if (of_base.holds(touch.address, touch.bytes)) return false;
  const auto own = objects().at(touch.base), other = objects().at(touch.address);
  if (!own || !other || !other->object) return false;
  return touch.base != of_base.start || (own->is_registered() && other->is_registered());
}

}  // namespace

void describe_miss(Finding& finding, std::string_view deed, const Touch& touch, const Region& region) {
  const auto offset = static_cast<std::ptrdiff_t>(touch.address - region.start);
  const bool is_freed = finding.kind == Kind::use_after_free;
  finding.headline =
      fmt::format("{} of {} {}", deed, bytes_text(touch.bytes), is_freed ? "after free" : "out of bounds");
  finding.notes.push_back({"", fmt::format("it is at offset {} of {}, which {} {}", offset, region.name,
                                           is_freed ? "had" : "has", bytes_text(region.bytes))});
  region.add_history(finding);
  finding.hint = is_freed ? "free it only when every command that uses it has finished"
                 : offset < 0
                     ? "look for an index that is negative, or that has overflowed"
                     : "check the index against the length; a grid often has more threads than there are elements";
}

Bounds::Bounds(Witness& witness, const Frame& frame)
    : witness_(witness),
      frame_(frame),
      shadow_(0, frame.code.frame_bytes + frame.launch.dynamic_shared_bytes),
      private_(frame_view(frame.code.checks->private_offset, frame.code.frame_bytes - frame.code.checks->private_offset,
                          Space::private_memory)),
      shared_(shared_arrays()),
      recent_(frame.code.checks->site_count) {}

View Bounds::frame_view(std::size_t offset, std::size_t bytes, Space space) const {
  return {number(frame_.start) + offset, bytes, 0, shadow_.cells() + offset / Cell::kWordBytes, space};
}

void Bounds::restart() const {
  shadow_.clear(0, frame_.code.checks->private_offset);
  shadow_.clear(frame_.code.frame_bytes, frame_.launch.dynamic_shared_bytes);
}

/// In the order of their addresses.
std::vector<Bounds::Found> Bounds::shared_arrays() const {
  std::vector<Found> all;
  const auto add = [&](std::size_t offset, std::size_t bytes, std::string name) {
    all.push_back({{number(frame_.start) + offset, bytes, std::move(name)}, frame_view(offset, bytes, Space::shared)});
  };
  for (const auto& [name, offset, bytes] : std::span(frame_.code.checks->shared, frame_.code.checks->shared_count))
    add(offset, bytes, named("shared variable", name));
  for (const auto& [offset, bytes] : frame_.shared_parts) add(frame_.code.frame_bytes + offset, bytes, "a local array");
  if (frame_.shared_parts.empty())
    add(frame_.code.frame_bytes, frame_.launch.dynamic_shared_bytes, "the dynamic shared memory");
  return all;
}

std::optional<Bounds::Found> Bounds::in_frame(std::uintptr_t address) const {
  if (address - number(frame_.start) > frame_.code.frame_bytes + frame_.launch.dynamic_shared_bytes)
    return std::nullopt;
  if (private_.holds(address, 1)) return Found{{private_.start, private_.bytes, "private memory"}, private_};
  // The end of one may be the start of the next.
  for (const Found& array : shared_ | std::views::reverse)
    if (array.region.holds(address, 0)) return array;
  return std::nullopt;
}

std::optional<Region> Bounds::nearest(std::uintptr_t address) const {
  for (const Found& array : shared_ | std::views::reverse)
    if (address - array.region.start < array.region.bytes + kNearBytes) return array.region;
  const auto entry = objects().nearest(address);
  return entry ? std::optional(entry->region) : std::nullopt;
}

/// Its arguments, its tables and texts, and the variables of functions that were not inlined.
std::optional<Bounds::Found> Bounds::among_kernels_own(std::uintptr_t address) const {
  dl_find_object code{};
  _dl_find_object(const_cast<abi::KernelCode*>(&frame_.code), &code);
  const std::uintptr_t stack_limit = KernelThread::current().stack_limit();
  const std::array<Region, 3> regions{{
      {number(frame_.launch.arguments), frame_.argument_bytes, "the kernel's arguments"},
      {number(code.dlfo_map_start), number(code.dlfo_map_end) - number(code.dlfo_map_start), "the kernel's constants"},
      {stack_limit, stack_top_ - stack_limit, "private memory"},
  }};
  for (const Region& region : regions)
    if (region.bytes != 0 && region.holds(address, 0)) return Found{region, View{region.start, region.bytes}};
  return std::nullopt;
}

std::optional<Bounds::Found> Bounds::find(std::uintptr_t address) const {
  if (auto found = in_frame(address)) return found;
  if (const auto entry = objects().at(address))
    return Found{entry->region, entry->object ? std::optional(View::of(*entry)) : std::nullopt};
  return among_kernels_own(address);
}

const View& Bounds::look_up(Deed deed, const Touch& touch) {
  const abi::Site& site = witness_.site(deed.site);
  const bool is_known_variable = site.base != abi::Site::Base::any;
  if (is_known_variable && View{touch.base, site.variable_bytes}.holds(touch.address, touch.bytes))
    return private_.holds(touch.base, 1) ? private_ : untracked_;

  const View* view = nullptr;
  const auto step = [&] {
    if (!is_known_variable) return void(view = &judge(deed, touch));
    const auto* const kind = site.base == abi::Site::Base::private_variable ? "private variable" : "constant";
    view = &refuse(deed, touch, Kind::out_of_bounds, {touch.base, site.variable_bytes, named(kind, site.variable)});
  };
  shielded(std::cref(step));
  return *view;
}

/// A pointer that is outside its object may be meant to be indexed back into it.
const View& Bounds::judge(Deed deed, const Touch& touch) {
  std::optional<Found> found = find(touch.base);
  if (!found || is_in_by_chance(touch, found->region)) found = find(touch.address);
  if (!found) {
    if (const auto near = nearest(touch.address)) return refuse(deed, touch, Kind::out_of_bounds, *near);
    report_stray(deed, touch);
    return untracked_;
  }
  if (!found->view) return refuse(deed, touch, Kind::use_after_free, found->region);
  if (!found->view->holds(touch.address, touch.bytes)) return refuse(deed, touch, Kind::out_of_bounds, found->region);
  const std::shared_ptr<Object>& object = found->view->object;
  return (recent_[deed.site] = {touch.base, object ? &object->is_freed : &kNever, *found->view}).view;
}

const View& Bounds::refuse(Deed deed, const Touch& touch, Kind kind, const Region& region) {
  witness_.report(kind, deed, 0,
                  [&](Finding& finding) { describe_miss(finding, deed_of(witness_.site(deed.site)), touch, region); });
  scratch_.assign(kScratchBytes, {});
  decoy_.to_storage = number(scratch_.data()) - touch.address;
  return decoy_;
}

void Bounds::report_misaligned(Deed deed, const Touch& touch) {
  const abi::Site& site = witness_.site(deed.site);
  witness_.report(Kind::misaligned, deed, 0, [&](Finding& finding) {
    finding.headline =
        fmt::format("misaligned {}: the address must be a multiple of {}", deed_of(site), site.alignment);
    if (const auto found = find(touch.address)) {
      finding.notes.push_back(
          {"", fmt::format("it is at offset {} of {}", touch.address - found->region.start, found->region.name)});
      found->region.add_history(finding);
    }
    finding.hint = "align the offset before casting the pointer, or use memcpy through a char*";
  });
}

/// The access goes ahead, and faults if it would have without the checker.
void Bounds::report_stray(Deed deed, const Touch& touch) {
  witness_.report(Kind::host_pointer, deed, 0, [&](Finding& finding) {
    const bool is_null = touch.base < kNullPageBytes;
    finding.headline = fmt::format("{} of {} through a {}", deed_of(witness_.site(deed.site)), bytes_text(touch.bytes),
                                   is_null ? "null pointer" : "host pointer");
    finding.notes.push_back(
        {"", fmt::format("the address {:#x} is in no memory that the device has been given", touch.address)});
    finding.hint = is_null ? "see whether the allocation succeeded, and whether this pointer was set"
                           : "copy the data to device memory, or allocate it as managed or pinned memory";
  });
}

}  // namespace anywarp::runtime::check
