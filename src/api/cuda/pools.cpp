#include "api/cuda/pools.h"

#include <algorithm>
#include <map>
#include <vector>

#include "api/cuda/graphs/capture.h"
#include "api/cuda/graphs/graph_memory.h"
#include "api/cuda/handle_table.h"
#include "api/cuda/memory.h"
#include "api/cuda/peers.h"
#include "api/cuda/spare_memory.h"
#include "runtime/core/error.h"
#include "runtime/core/settings.h"

namespace anywarp::cuda {
namespace {

/// The checker tells allocations apart by their addresses, so under it a pool uses nothing twice.
bool recycles() { return !runtime::settings().is_checked; }

struct Gauge {
  std::uint64_t current = 0, high = 0;

  void raise(std::uint64_t bytes) { high = std::max(high, current += bytes); }
};

struct Pool : Handled<Pool, HandleKind::pool> {
  explicit Pool(Context& context, std::size_t max_bytes = 0)
      : context(context), max_bytes(max_bytes != 0 ? max_bytes : SIZE_MAX) {}

  [[nodiscard]] bool may_reuse(const Range& range, const Stream& stream) const {
    return !range.freed_at || range.moment.stream == stream.state->id() ||
           (follows_events != 0 && stream.state->follows(range.moment)) ||
           (is_opportunistic != 0 && range.freed_at->reached());
  }

  void trim(std::size_t bytes_to_keep, std::vector<Chunk>& released) {
    spare.settle();
    if (reserved.current > bytes_to_keep)
      reserved.current -= spare.release(reserved.current - bytes_to_keep, SIZE_MAX, released);
  }

  Context& context;
  const std::size_t max_bytes;
  bool is_destroyed = false;
  int follows_events = 1, is_opportunistic = 1, adds_dependencies = 1;
  std::uint64_t threshold = 0;
  Gauge used, reserved;
  std::map<int, cudaMemAccessFlags> access;  ///< By ordinal.
  SpareMemory spare;
};

struct Pools {
  struct OfDevice {
    Pool* standard = nullptr;
    Pool* chosen = nullptr;
  };

  Pool& add(Context& context, std::size_t max_bytes = 0) {
    return *all.emplace_back(std::make_shared<Pool>(context, max_bytes));
  }
  Pool& standard_of(Context& context) {
    Pool*& pool = of_device[&context].standard;
    return *(pool != nullptr ? pool : pool = &add(context));
  }
  Pool& current_of(Context& context) {
    Pool* const chosen = of_device[&context].chosen;
    return chosen != nullptr ? *chosen : standard_of(context);
  }

  runtime::Mutex mutex;                    ///< Also for every pool.
  std::vector<std::shared_ptr<Pool>> all;  ///< A destroyed one stays until it has no memory.
  std::map<const Context*, OfDevice> of_device;
};

Pools& pools() { return runtime::immortal<Pools>(); }

/// The lock. Memory goes back to the device after it is given up, since that can be slow.
struct Locked {
  std::vector<Chunk> released;
  runtime::Lock lock{pools().mutex};

  static Pool& pool(const void* handle) {
    Pool& pool = Pool::of(handle);
    require(!pool.is_destroyed);
    return pool;
  }
};

/// The deleter of a pool's allocation.
struct Lease {
  Pool* pool;
  Range range;
  std::size_t asked_bytes;

  void operator()(std::byte* /*start*/) {
    const Locked locked;
    pool->used.current -= asked_bytes;
    if (recycles())
      pool->spare.add(std::move(range));
    else
      pool->reserved.current -= range.bytes;
  }
};

std::optional<Range> grow(Pool& pool, std::size_t bytes) {
  if (bytes > pool.max_bytes - pool.reserved.current) return std::nullopt;
  try {
    const Chunk chunk{pool.context.device.allocate(bytes, MemoryKind::device), bytes};
    pool.reserved.raise(bytes);
    return Range{chunk.memory.get(), bytes, chunk};
  } catch (const runtime::Error& error) {
    if (error.cause() != runtime::Errc::out_of_memory) throw;
    return std::nullopt;
  }
}

Range find_room(Pool& pool, std::size_t bytes, const Stream& stream, Locked& locked) {
  // A small allocation must not pin a chunk that is about to be given back.
  constexpr std::size_t kLeastShare = 4;
  std::optional<Range> range = pool.spare.take(bytes, [&](const Range& it) {
    return (it.chunk.bytes <= pool.threshold || it.chunk.bytes / kLeastShare <= bytes) && pool.may_reuse(it, stream);
  });
  if (range) return *range;

  // Smaller chunks make way, or ever larger requests would pile them up.
  pool.reserved.current -= pool.spare.release(bytes, bytes - 1, locked.released);
  if ((range = grow(pool, bytes))) return *range;

  for (const auto& each : pools().all) each->trim(0, locked.released);
  locked.released.clear();
  if ((range = grow(pool, bytes))) return *range;

  range = pool.spare.take(bytes,
                          [&](const Range& it) { return pool.adds_dependencies != 0 || pool.may_reuse(it, stream); });
  require(range.has_value(), Status::ErrorMemoryAllocation);
  if (range->freed_at) stream.queue->wait_for(*range->freed_at);
  return *range;
}

void* allocate_in_graph(const Context& context, std::size_t bytes, const Stream& stream) {
  cudaMemAllocNodeParams parameters{};
  parameters.poolProps.allocType = cudaMemAllocationTypePinned;
  parameters.poolProps.location = {cudaMemLocationTypeDevice, context.ordinal};
  parameters.bytesize = bytes;
  capture(stream, [&](const Graph& graph, const Nodes& dependencies) {
    AllocateWork work = allocate_work(graph, dependencies, parameters);
    parameters.dptr = work.parameters.dptr;
    return work;
  });
  return parameters.dptr;
}

int* switch_of(Pool& pool, int attribute) {
  switch (attribute) {
    case cudaMemPoolReuseFollowEventDependencies: return &pool.follows_events;
    case cudaMemPoolReuseAllowOpportunistic: return &pool.is_opportunistic;
    case cudaMemPoolReuseAllowInternalDependencies: return &pool.adds_dependencies;
    default: return nullptr;
  }
}

void close(Pool& pool) {
  pool.is_destroyed = true;
  pool.threshold = 0;
  if (Pool*& chosen = pools().of_device[&pool.context].chosen; chosen == &pool) chosen = nullptr;
}

}  // namespace

std::vector<cudaMemAccessDesc> read_accesses(const void* array, std::size_t count) {
  require(array != nullptr || count == 0);
  require(count <= static_cast<std::size_t>(device_count()), Status::ErrorInvalidValue, Status::ErrorInvalidDevice);
  std::vector<cudaMemAccessDesc> accesses(count);
  if (count != 0) std::memcpy(accesses.data(), array, count * sizeof(cudaMemAccessDesc));
  return accesses;
}

Context& context_for_pool(const cudaMemPoolProps& properties) {
  require(properties.allocType == cudaMemAllocationTypePinned &&
          properties.location.type == cudaMemLocationTypeDevice && properties.location.id >= 0 &&
          properties.location.id < device_count());
  require(properties.handleTypes == cudaMemHandleTypeNone, Status::ErrorNotSupported);
  return context_at(properties.location.id).usable();
}

void check_access(const Context& owner, const cudaMemAccessDesc& access) {
  const bool grants = access.flags != cudaMemAccessFlagsProtNone;
  require(access.location.type == cudaMemLocationTypeDevice &&
          (!grants || access.flags == cudaMemAccessFlagsProtRead || access.flags == cudaMemAccessFlagsProtReadWrite));
  const Context& user = context_at(access.location.id);
  require(&user == &owner ? access.flags == cudaMemAccessFlagsProtReadWrite : !grants || can_be_peers(user, owner),
          Status::ErrorInvalidDevice);
}

void* create_pool(const cudaMemPoolProps& properties) {
  Context& context = context_for_pool(properties);
  const Locked locked;
  return pools().add(context, properties.maxSize).handle();
}

void destroy_pool(const void* pool) {
  {
    const Locked locked;
    Pool& it = Locked::pool(pool);
    require(&it != pools().of_device[&it.context].standard);
    close(it);
  }
  release_spare_memory();
}

void destroy_pools_of(const Context& context) {
  {
    const Locked locked;
    for (const auto& pool : pools().all)
      if (&pool->context == &context) close(*pool);
    pools().of_device.erase(&context);
  }
  release_spare_memory();
}

void* default_pool(Context& context) {
  const Locked locked;
  return pools().standard_of(context).handle();
}

void* current_pool(Context& context) {
  const Locked locked;
  return pools().current_of(context).handle();
}

void select_pool(Context& context, const void* pool) {
  const Locked locked;
  Pool& it = Locked::pool(pool);
  require(&it.context == &context, Status::ErrorInvalidDevice);
  pools().of_device[&context].chosen = &it;
}

void* allocate_in_order(std::size_t bytes, const Stream& stream) {
  return allocate_in_order(bytes, stream, current_pool(*stream.context));
}

void* allocate_in_order(std::size_t bytes, const Stream& stream, const void* pool) {
  Locked locked;
  Pool& it = Locked::pool(pool);
  Context& context = it.context;
  if (bytes == 0) return nullptr;
  require(bytes <= context.device.info().memory_bytes, Status::ErrorMemoryAllocation);
  if (stream.is_capturing) {
    locked.lock.unlock();
    return allocate_in_graph(context, bytes, stream);
  }
  constexpr std::size_t kUnit = runtime::Device::kAlignment;
  Range range = find_room(it, recycles() ? (bytes + kUnit - 1) / kUnit * kUnit : bytes, stream, locked);
  range.freed_at = nullptr;
  it.used.raise(bytes);
  locked.lock.unlock();

  std::byte* const start = range.start;
  const std::shared_ptr<std::byte> memory(start, Lease{&it, std::move(range), bytes});
  require(runtime::allocations().add({start, bytes, &context.device}, memory), Status::ErrorMemoryAllocation);
  return start;
}

void free_in_order(void* pointer, const Stream& stream) {
  if (pointer == nullptr) return;
  if (stream.is_capturing)
    return capture(stream,
                   [&](const Graph& graph, const Nodes& /*dependencies*/) { return free_work(graph, pointer); });
  if (auto memory = free_graph_memory(pointer)) return stream.queue->keep_alive(std::move(memory));

  const std::shared_ptr<std::byte> memory = take_device_memory(pointer);
  Lease* const lease = std::get_deleter<Lease>(memory);
  if (lease == nullptr) return stream.queue->keep_alive(memory);
  if (!recycles()) return stream.queue->keep_alive(std::move(lease->range.chunk.memory));
  lease->range.freed_at = stream.position();
  lease->range.moment = stream.state->now();
}

void release_spare_memory() {
  if (runtime::immortal_if_made<Pools> == nullptr) return;
  Locked locked;
  for (const auto& pool : pools().all) pool->trim(pool->threshold, locked.released);
  std::erase_if(pools().all, [](const auto& pool) { return pool->is_destroyed && pool->reserved.current == 0; });
}

void trim_pool(const void* pool, std::size_t bytes_to_keep) {
  Locked locked;
  Pool& it = Locked::pool(pool);
  it.spare.settle();
  while (it.reserved.current > bytes_to_keep) {
    const std::size_t released = it.spare.release(1, it.reserved.current - bytes_to_keep, locked.released);
    if (released == 0) break;
    it.reserved.current -= released;
  }
}

std::shared_ptr<std::byte> allocate_beside_pools(Context& context, std::size_t bytes, MemoryKind kind) try {
  return context.device.allocate(bytes, kind);
} catch (const runtime::Error& error) {
  if (error.cause() != runtime::Errc::out_of_memory) throw;
  {
    Locked locked;
    for (const auto& pool : pools().all) pool->trim(0, locked.released);
  }
  return context.device.allocate(bytes, kind);
}

void get_pool_attribute(const void* pool, int attribute, void* value) {
  const Locked locked;
  Pool& it = Locked::pool(pool);
  switch (attribute) {
    case cudaMemPoolAttrReleaseThreshold: return store(value, it.threshold);
    case cudaMemPoolAttrReservedMemCurrent: return store(value, it.reserved.current);
    case cudaMemPoolAttrReservedMemHigh: return store(value, it.reserved.high);
    case cudaMemPoolAttrUsedMemCurrent: return store(value, it.used.current);
    case cudaMemPoolAttrUsedMemHigh: return store(value, it.used.high);
    default: return store(value, required(switch_of(it, attribute)));
  }
}

void set_pool_attribute(const void* pool, int attribute, const void* value) {
  const Locked locked;
  Pool& it = Locked::pool(pool);
  if (attribute == cudaMemPoolAttrReleaseThreshold) {
    it.threshold = load<std::uint64_t>(value);
  } else if (attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh) {
    require(load<std::uint64_t>(value) == 0);
    Gauge& gauge = attribute == cudaMemPoolAttrUsedMemHigh ? it.used : it.reserved;
    gauge.high = gauge.current;
  } else {
    int& setting = required(switch_of(it, attribute));
    setting = load<int>(value) != 0 ? 1 : 0;
  }
}

cudaMemAccessFlags pool_access(const void* pool, cudaMemLocation location) {
  require(location.type == cudaMemLocationTypeDevice && location.id >= 0 && location.id < device_count());
  const Locked locked;
  Pool& it = Locked::pool(pool);
  return location.id == it.context.ordinal ? cudaMemAccessFlagsProtReadWrite : it.access[location.id];
}

void set_pool_access(const void* pool, std::span<const cudaMemAccessDesc> accesses) {
  const Locked locked;
  Pool& it = Locked::pool(pool);
  for (const cudaMemAccessDesc& access : accesses) check_access(it.context, access);
  for (const cudaMemAccessDesc& access : accesses) it.access[access.location.id] = access.flags;
}

}  // namespace anywarp::cuda
