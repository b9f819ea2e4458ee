// A graph that can be launched: a snapshot, with a plan and the queues for it. A launch gives each node to a queue, so
// later changes affect only later launches.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "api/cuda/graphs/matching.h"
#include "api/cuda/graphs/plan.h"
#include "api/cuda/streams.h"

namespace anywarp::cuda {

class Executable : public Handled<Executable, HandleKind::executable_graph> {
 public:
  Executable(Graph& graph, unsigned long long flags);

  /// After what is in `stream`, and after its own earlier launches.
  void launch(const Stream& stream);

  /// Its counterpart of a node of the graph that it was made of.
  Node& node(const void* original);
  void set(Node& node, Work work);
  /// Only kernels, copies and fills can be switched off.
  bool& is_enabled(const void* original);

  /// Takes the parameters of a graph of the same shape, or else stays as it is.
  Verdict update(const Graph& graph);

  const unsigned long long flags;

 private:
  /// What must last until a launch has ended.
  struct Needs {
    std::vector<UserObjectReferences> user_objects;
    std::vector<std::shared_ptr<void>> resources;
  };

  Verdict update(Graph& mine, const Graph& theirs);
  void take_stock();
  void run(const Stream& first_lane);

  std::shared_ptr<Graph> graph_;
  Plan plan_;
  std::unordered_map<const void*, Node*> by_original_;
  Nodes memory_nodes_, event_nodes_;
  std::shared_ptr<Needs> needs_;

  std::mutex mutex_;
  std::vector<Stream> lanes_;  ///< The launching stream stands in for the first, if it is of the same device.
  std::shared_ptr<runtime::Marker> last_end_;
  std::uint64_t last_stream_ = 0;
};

}  // namespace anywarp::cuda
