#include "frontend/conditions/decision_diagram.h"

#include <algorithm>
#include <cassert>

#include "frontend/support/small_vector.h"

namespace shaderd::conditions {
namespace {

constexpr std::uint64_t kImpossibleCost = UINT64_MAX;

}  // namespace

std::int64_t Interval::representative() const {
  return holdsDefault() ? kDefaultValue : std::clamp<std::int64_t>(1, first, last);
}

void Choices::set(Variable variable, Interval interval) {
  intervals_.resize(std::max<std::size_t>(intervals_.size(), variable.index() + 1));
  intervals_[variable.index()] = interval;
}

std::vector<Variable> Choices::changed() const {
  std::vector<Variable> variables;
  for (std::size_t index = 0; index < intervals_.size(); ++index) {
    if (!intervals_[index].holdsDefault()) {
      variables.emplace_back(index);
    }
  }
  return variables;
}

DecisionDiagram::DecisionDiagram() {
  nodes_.add({});
  nodes_.add({});
}

std::uint32_t DecisionDiagram::costOf(const Choices& choices) const {
  std::uint32_t cost = 0;
  for (const Variable variable : choices.changed()) {
    cost += costs_[variable];
  }
  return cost;
}

Condition DecisionDiagram::test(Variable variable, Interval interval) {
  if (interval.first > interval.last) {
    return kNever;
  }
  SmallVector<Edge, 3> edges;
  if (interval.first != INT64_MIN) {
    edges.push_back({INT64_MIN, kNever});
  }
  edges.push_back({interval.first, kAlways});
  if (interval.last != INT64_MAX) {
    edges.push_back({interval.last + 1, kNever});
  }
  return makeNode(variable, edges);
}

Condition DecisionDiagram::makeNode(Variable variable, std::span<const Edge> edges) {
  assert(edges.front().first == INT64_MIN && std::ranges::is_sorted(edges, {}, &Edge::first));
  assert(std::ranges::all_of(
      edges, [&](const Edge& it) { return it.target <= kAlways || nodes_[it.target].variable < variable; }));
  if (edges.size() == 1) {
    return edges.front().target;
  }
  Hasher hasher;
  hasher.add(variable);
  for (const Edge& edge : edges) {
    hasher.add(edge.first, edge.target);
  }
  Condition& node = uniqueNodes_.findOrAdd(hasher.result(), [&](Condition known) {
    const auto isSame = [](const Edge& one, const Edge& other) {
      return one.first == other.first && one.target == other.target;
    };
    return nodes_[known].variable == variable && std::ranges::equal(edges_[nodes_[known].edges], edges, isSame);
  });
  if (!node) {
    ++work_;
    node = nodes_.add({variable, edges_.add(edges)});
  }
  return node;
}

Condition DecisionDiagram::apply(Operation operation, Condition first, Condition second) {
  if (operation == Operation::Without) {
    if (first == kNever || second == kAlways || first == second) {
      return kNever;
    }
    if (second == kNever) {
      return first;
    }
  } else {
    const Condition neutral = operation == Operation::Both ? kAlways : kNever;
    if (second < first) {
      std::swap(first, second);
    }
    if (first == neutral || first == second) {
      return second;
    }
    if (first <= kAlways) {
      return first;
    }
  }
  FingerprintMap<Condition>& results = results_[static_cast<std::size_t>(operation)];
  const Fingerprint key = fingerprintOf(paired(first, second));
  if (const Condition known = results.find(key)) {
    return known;
  }
  if (++work_ > kMaxWork) {
    return kNever;
  }
  const Condition result = combine(operation, first, second);
  return results.findOrAdd(key) = result;
}

Condition DecisionDiagram::combine(Operation operation, Condition first, Condition second) {
  // The highest number is at the root. A text mostly joins a new test to old conditions, which then stay as they are.
  const auto rankOf = [this](Condition it) { return it > kAlways ? nodes_[it].variable.index() + 1 : 0; };
  const Variable variable = nodes_[rankOf(first) > rankOf(second) ? first : second].variable;
  // The edges are copied, since making a node may move the pool that holds them.
  const auto edgesOf = [&](Condition condition) {
    SmallVector<Edge, 4> edges;
    if (nodes_[condition].variable != variable) {
      edges.push_back({INT64_MIN, condition});
      return edges;
    }
    for (const Edge& edge : edges_[nodes_[condition].edges]) {
      edges.push_back(edge);
    }
    return edges;
  };
  const SmallVector<Edge, 4> left = edgesOf(first);
  const SmallVector<Edge, 4> right = edgesOf(second);
  SmallVector<Edge, 4> merged;
  for (std::size_t inLeft = 0, inRight = 0;;) {
    const Condition target = apply(operation, left[inLeft].target, right[inRight].target);
    if (merged.empty() || merged.back().target != target) {
      merged.push_back({std::max(left[inLeft].first, right[inRight].first), target});
    }
    const bool hasLeft = inLeft + 1 < left.size();
    const bool hasRight = inRight + 1 < right.size();
    if (!hasLeft && !hasRight) {
      return makeNode(variable, merged);
    }
    const bool movesLeft = hasLeft && (!hasRight || left[inLeft + 1].first <= right[inRight + 1].first);
    const bool movesRight = hasRight && (!hasLeft || right[inRight + 1].first <= left[inLeft + 1].first);
    inLeft += movesLeft ? 1 : 0;
    inRight += movesRight ? 1 : 0;
  }
}

bool DecisionDiagram::holds(Condition condition, const Choices& choices) const {
  while (condition > kAlways) {
    const Node& node = nodes_[condition];
    const std::span<const Edge> edges = edges_[node.edges];
    const auto behind = std::ranges::upper_bound(edges, choices[node.variable].representative(), {}, &Edge::first);
    condition = (behind - 1)->target;
  }
  return condition == kAlways;
}

Interval DecisionDiagram::intervalOf(const Node& node, std::uint32_t edge, const Choices& choices) const {
  const std::span<const Edge> edges = edges_[node.edges];
  const Interval allowed = choices[node.variable];
  return {std::max(edges[edge].first, allowed.first),
          std::min(edge + 1 < edges.size() ? edges[edge + 1].first - 1 : INT64_MAX, allowed.last)};
}

std::uint64_t DecisionDiagram::findCheapest(Condition condition, const Choices& choices) const {
  if (condition <= kAlways) {
    return condition == kAlways ? 0 : kImpossibleCost;
  }
  if (cheapest_[condition.index()].search == search_) {
    return cheapest_[condition.index()].cost;
  }
  const Node& node = nodes_[condition];
  Cheapest best{search_, kImpossibleCost};
  for (std::uint32_t edge = 0; edge < node.edges.count; ++edge) {
    const Interval values = intervalOf(node, edge, choices);
    const std::uint64_t rest =
        values.first <= values.last ? findCheapest(edges_[node.edges][edge].target, choices) : kImpossibleCost;
    if (rest == kImpossibleCost) {
      continue;
    }
    const bool changes = !values.holdsDefault() && choices[node.variable].holdsDefault();
    // Of two values that satisfy the condition, a macro is likelier to have the one that is not negative.
    const bool isNegative = !values.holdsDefault() && values.last < 0;
    const std::uint64_t cost = rest + (changes ? 2 * std::uint64_t{costs_[node.variable]} : 0) + (isNegative ? 1 : 0);
    // A tie leaves this macro alone: the one that the text tests first lies below, and tends to be the plainer.
    if (cost < best.cost) {
      best = {search_, cost, edge};
    }
  }
  cheapest_[condition.index()] = best;
  return best.cost;
}

std::optional<Choices> DecisionDiagram::narrow(Condition condition, const Choices& choices) const {
  ++search_;
  cheapest_.resize(nodes_.size());
  if (findCheapest(condition, choices) == kImpossibleCost) {
    return std::nullopt;
  }
  Choices narrowed = choices;
  while (condition != kAlways) {
    const Node& node = nodes_[condition];
    const std::uint32_t edge = cheapest_[condition.index()].edge;
    narrowed.set(node.variable, intervalOf(node, edge, choices));
    condition = edges_[node.edges][edge].target;
  }
  return narrowed;
}

}  // namespace shaderd::conditions
