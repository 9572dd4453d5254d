// The walk over a call graph, or any other whose nodes are numbered.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace shaderd {

/// The nodes that `roots` reach, in post-order: each once, and after its successors but where they form a cycle.
/// `indexOf(node)` is below `nodeCount`, and `visitSuccessors(node, visit)` calls `visit` with each successor.
template <typename Node, typename IndexOf, typename VisitSuccessors>
std::vector<Node> reachableInPostOrder(std::span<const Node> roots, std::size_t nodeCount, const IndexOf& indexOf,
                                       const VisitSuccessors& visitSuccessors) {
  struct Visit {
    Node node;
    bool isEntered = false;
  };
  std::vector<Node> order;
  std::vector<bool> isSeen(nodeCount);
  std::vector<Visit> stack;
  const auto push = [&](Node node) {
    if (!isSeen[indexOf(node)]) {
      stack.push_back({node});
    }
  };
  std::for_each(roots.rbegin(), roots.rend(), push);
  while (!stack.empty()) {
    const Visit visit = stack.back();
    stack.pop_back();
    if (visit.isEntered) {
      order.push_back(visit.node);
    } else if (!isSeen[indexOf(visit.node)]) {
      isSeen[indexOf(visit.node)] = true;
      stack.push_back({visit.node, true});
      const auto firstSuccessor = static_cast<std::ptrdiff_t>(stack.size());
      visitSuccessors(visit.node, push);
      std::reverse(stack.begin() + firstSuccessor, stack.end());
    }
  }
  return order;
}

}  // namespace shaderd
