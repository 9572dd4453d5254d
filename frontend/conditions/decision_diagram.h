// Conditions over integer variables, as a reduced ordered decision diagram.
//
// A node tests one variable, and has an edge for each interval of its values that leads somewhere else. Variables are
// tested in the order of their numbers, and equal nodes are one. So equal conditions have equal ids, and a condition
// that nothing satisfies is `kNever`. Intervals spare the caller from knowing a variable's values in advance: a macro
// ranges over whatever it is compared with.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/support/interner.h"

namespace shaderd::conditions {

using Condition = Id<struct ConditionTag>;
using Variable = Id<struct VariableTag>;

inline constexpr Condition kNever{0};
inline constexpr Condition kAlways{1};

/// The value that a variable has unless a configuration says otherwise.
inline constexpr std::int64_t kDefaultValue = INT64_MIN;

/// Both ends belong to it.
struct Interval {
  std::int64_t first = INT64_MIN;
  std::int64_t last = INT64_MAX;

  bool holdsDefault() const { return first == kDefaultValue; }
  /// The default if it may be, and else the value nearest to 1.
  std::int64_t representative() const;
};

/// The values that each variable may still take. It stands for the configuration of their representatives.
class Choices {
 public:
  Interval operator[](Variable variable) const {
    return variable.index() < intervals_.size() ? intervals_[variable.index()] : Interval();
  }
  void set(Variable variable, Interval interval);
  /// The variables that cannot have their default, in order.
  std::vector<Variable> changed() const;

 private:
  std::vector<Interval> intervals_;
};

class DecisionDiagram {
 public:
  /// Past this many nodes and operations together, every new condition comes out as `kNever`.
  static constexpr std::size_t kMaxWork = 1'000'000;

  DecisionDiagram();

  /// `cost` is that of giving it another value than its default.
  Variable addVariable(std::uint32_t cost) { return costs_.add(cost); }
  std::uint32_t costOf(const Choices& choices) const;

  /// Whether a variable lies in an interval, which may be empty.
  Condition test(Variable variable, Interval interval);
  Condition both(Condition first, Condition second) { return apply(Operation::Both, first, second); }
  Condition either(Condition first, Condition second) { return apply(Operation::Either, first, second); }
  /// The first and not the second.
  Condition without(Condition first, Condition second) { return apply(Operation::Without, first, second); }
  Condition negate(Condition condition) { return without(kAlways, condition); }
  bool implies(Condition first, Condition second) { return without(first, second) == kNever; }

  bool holds(Condition condition, const Choices& choices) const;
  /// Narrows `choices` at the least cost so that the condition holds for all that they leave. Nothing if it cannot.
  std::optional<Choices> narrow(Condition condition, const Choices& choices) const;

  bool isExhausted() const { return work_ > kMaxWork; }

 private:
  enum class Operation : std::uint8_t { Both, Either, Without };

  /// It covers the values from `first` up to the next edge's.
  struct Edge {
    std::int64_t first;
    Condition target;
  };
  struct Node {
    /// None for the two constants, which so come after all variables.
    Variable variable;
    List<Edge> edges;
  };
  struct Cheapest {
    std::uint64_t search = 0;
    std::uint64_t cost = 0;
    std::uint32_t edge = 0;
  };

  Condition makeNode(Variable variable, std::span<const Edge> edges);
  Condition apply(Operation operation, Condition first, Condition second);
  Condition combine(Operation operation, Condition first, Condition second);
  Interval intervalOf(const Node& node, std::uint32_t edge, const Choices& choices) const;
  std::uint64_t findCheapest(Condition condition, const Choices& choices) const;

  IdVector<Variable, std::uint32_t> costs_;
  IdVector<Condition, Node> nodes_;
  ListPool<Edge> edges_;
  FingerprintMap<Condition> uniqueNodes_;
  /// By operation, and by its two operands as one word, whose fingerprint cannot collide.
  std::array<FingerprintMap<Condition>, 3> results_;
  std::size_t work_ = 0;

  /// By node, for the search of that number.
  mutable std::vector<Cheapest> cheapest_;
  mutable std::uint64_t search_ = 0;
};

}  // namespace shaderd::conditions
