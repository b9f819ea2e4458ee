// A graph as the program builds it. As in CUDA, calls on one graph must not overlap.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "api/cuda/context.h"
#include "api/cuda/graphs/user_objects.h"
#include "api/cuda/graphs/work.h"
#include "api/cuda/handle_table.h"

namespace anywarp::cuda {

struct Node;
using Nodes = std::vector<Node*>;

struct Node : Handled<Node, HandleKind::graph_node> {
  Node(Graph& graph, std::size_t index, Context& context, Work work)
      : graph(graph), index(index), context(&context), work(std::move(work)) {}

  /// Throws if it is of another type.
  template <class T>
  T& as() {
    return required(std::get_if<T>(&work));
  }
  /// The type must be the same. A kernel's hints stay.
  void set(Work other);

  Graph& graph;
  std::size_t index;  ///< In the graph.
  Context* context;
  Work work;
  Nodes dependencies, dependents;
  const void* original = nullptr;  ///< The handle of the node that it is a clone of.
  bool is_enabled = true;
};

class Graph : public Handled<Graph, HandleKind::graph> {
 public:
  /// `dependencies` are different nodes of this graph.
  Node& add(Context& context, Work work, const Nodes& dependencies);
  void remove(Node& node);
  // All or nothing. An edge may close a cycle, which only instantiation refuses.
  void add_edges(const Nodes& from, const Nodes& to);
  void remove_edges(const Nodes& from, const Nodes& to);
  [[nodiscard]] std::unique_ptr<Graph> clone() const;

  [[nodiscard]] Nodes nodes() const;
  [[nodiscard]] Nodes roots() const;
  [[nodiscard]] Nodes leaves() const;
  [[nodiscard]] Node& clone_of(const void* original) const;
  /// Throws unless each handle is of a node of this graph.
  [[nodiscard]] Nodes nodes_of(std::span<const void* const> handles) const;
  /// By index: whether a node is one of `nodes`, or comes before one.
  [[nodiscard]] std::vector<bool> ancestry_of(const Nodes& nodes) const;

  /// Such a graph cannot be cloned, embedded or cut, because its addresses are its own and follow from its edges.
  [[nodiscard]] bool has_memory_nodes() const;
  /// For cloning it or cutting it.
  const Graph& without_memory_nodes() const;

  UserObjectReferences user_objects;
  std::vector<std::shared_ptr<void>> resources;  ///< What captured commands need.
  bool is_child = false;
  bool is_capturing = false;
  std::weak_ptr<void> instance;  ///< Lives as long as the last executable graph that was made of it.

 private:
  std::vector<std::unique_ptr<Node>> nodes_;
};

void destroy_graph(Graph& graph);

}  // namespace anywarp::cuda
