// Kernels with reductions. Each is one launch:
//
//   1. A thread combines what its work-items give into partial results of its own.
//   2. A block combines its threads', stores them in scratch memory, and counts itself as done.
//   3. The first warp of the last block to be done combines the blocks' results, and updates the variables.
//
// No step depends on which block is last, so floating-point results are the same in every run.
#pragma once

#include <sycl/detail/collective.hpp>
#include <sycl/detail/entries.hpp>
#include <sycl/detail/exposed.hpp>
#include <sycl/detail/invoke_arguments.hpp>
#include <sycl/reducer.hpp>

#include <cstddef>
#include <new>
#include <utility>

namespace sycl::detail {

/// A block's place among those of its launch.
struct BlockPlace {
  std::size_t rank = linear(ask<id<3>, __anywarp_group_id>(), ask<range<3>, __anywarp_group_count>());
  std::size_t count = ask<range<3>, __anywarp_group_count>().size();
};

namespace exposed {

/// What `sycl::reduction` returns: `Count` variables, which are an array if `Dimensions` is 1.
template <class T, class Function, int Dimensions, std::size_t Count, bool HasIdentity>
struct Reduction : ReductionTag {
  using Part = Partial<T, HasIdentity>;
  using Reducer = reducer<T, Function, Dimensions, HasIdentity>;
  static constexpr std::size_t kBlockBytes = Count * sizeof(Part);

  T* variables;
  Combiner<T, Function, HasIdentity> combiner;
  bool keeps_old_values;
  Part* block_parts = nullptr;  ///< For each variable, one for each block. A launch of one block needs none.

  /// A thread's.
  union Parts {
    explicit Parts(const Part& empty) {
      for (Part& part : each) new (&part) Part(empty);
    }
    Part each[Count > 0 ? Count : 1];
  };

  Reducer reducer_of(Parts& parts) const { return Maker::make<Reducer>(&combiner, +parts.each); }

  void end_block(const Parts& parts, const BlockPlace& block) const {
    for (std::size_t i = 0; i < Count; ++i) {
      const Part part = total<Block>(parts.each[i]);
      if (Block::rank() != 0) continue;
      if (block.count == 1)
        update(i, part);
      else
        block_parts[i * block.count + block.rank] = part;
    }
  }

  /// For one warp.
  void end_launch(std::size_t blocks) const {
    for (std::size_t i = 0; i < Count; ++i) {
      Part own = combiner.empty;
      for (std::size_t first = 0; first < blocks; first += Warp::size())
        if (const std::size_t block = first + Warp::rank(); block < blocks)
          own.merge(block_parts[i * blocks + block], combiner.function);
      own = total<Warp>(own);
      if (Warp::rank() == 0) update(i, own);
    }
  }

  template <class Team>
  Part total(const Part& own) const {
    return reduce<Team>(own, [this](Part x, const Part& y) {
      x.merge(y, combiner.function);
      return x;
    });
  }

  void update(std::size_t index, const Part& total) const {
    Part result = keeps_old_values ? Part{variables[index]} : combiner.empty;
    result.merge(total, combiner.function);
    variables[index] = result.value;
  }
};

}  // namespace exposed

/// One of several things, which can be told apart when they are bases of one class.
template <std::size_t Index, class T>
struct Nth {
  T value;
};

template <class Indices, class... Each>
struct ReductionsOf;

template <std::size_t... Index, class... Each>
struct ReductionsOf<std::index_sequence<Index...>, Each...> : Nth<Index, Each>... {
  unsigned* blocks_done = nullptr;

  template <class Visit>
  void for_each(const Visit& visit) {
    (visit(this->Nth<Index, Each>::value), ...);
  }

  /// Calls `work` with the thread's reducers, and then does its share of the rest.
  template <class Work>
  void run(const Work& work) const {
    run(work, this->Nth<Index, Each>::value..., typename Each::Parts(this->Nth<Index, Each>::value.combiner.empty)...);
  }

  // Each reducer and each thread's results is an object of its own, so that all can be kept in registers.
  template <class Work>
  void run(const Work& work, const Each&... each, typename Each::Parts&&... parts) const {
    work(each.reducer_of(parts)...);

    const BlockPlace block;
    (each.end_block(parts, block), ...);
    if (block.count == 1 || warp_rank() != 0) return;
    const bool is_last = Warp::rank() == 0 && __atomic_add_fetch(blocks_done, 1, __ATOMIC_ACQ_REL) == block.count;
    Warp::barrier();
    if (shuffle(is_last, 0)) (each.end_launch(block.count), ...);
  }
};

template <class... Each>
using Reductions = ReductionsOf<std::index_sequence_for<Each...>, Each...>;

/// A *tile* is one block's worth of neighbouring work-items from one row of the range. Each block takes a run of tiles,
/// so its threads stream through memory together, and combine their results only once.
template <int Dimensions, class Function, class... Each>
struct ReducingRangeEntry {
  Function function;
  Reductions<Each...> reductions;
  range<Dimensions> size;
  range<Dimensions> tiles;
  std::size_t tiles_in_block;

  void operator()() const {
    reductions.run([this](auto&&... reducers) {
      constexpr int kLast = Dimensions - 1;
      using Item = ItemFor<Dimensions, Function, typename Each::Reducer&...>;
      const std::size_t first = __anywarp_group_id(0) * tiles_in_block;
      const std::size_t end = first + tiles_in_block < tiles.size() ? first + tiles_in_block : tiles.size();
      for (std::size_t tile = first; tile < end; ++tile) {
        id<Dimensions> index = delinearize(tile, tiles);
        index[kLast] *= __anywarp_block_size(0);
        if (!is_among_first(size[kLast] - index[kLast], 0)) continue;
        index[kLast] += __anywarp_thread_id(0);
        call(function, Maker::make<Item>(index, size), reducers...);
      }
    });
  }
};

template <int Dimensions, class Function, class... Each>
struct ReducingNdRangeEntry {
  Function function;
  Reductions<Each...> reductions;
  bool is_empty;  ///< Then one group runs, only to give variables their identities.

  void operator()() const {
    reductions.run([this](auto&&... reducers) {
      if (!is_empty) call(function, Maker::make<nd_item<Dimensions>>(Maker{}), reducers...);
    });
  }
};

}  // namespace sycl::detail
