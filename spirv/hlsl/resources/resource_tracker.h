// Variables that hold a resource, or an array of them. SPIR-V has none, so each read is traced back to the assignments
// that reach it. They must all name one global; only the indices into it live in real variables.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "spirv/hlsl/resources/block_graph.h"
#include "spirv/lower/context.h"

namespace shaderd::spirv {

class ResourceTracker final : public PlaceHandler {
 public:
  explicit ResourceTracker(Context& context) : context_(context) {}

  Place declare(TypeId type, std::string name, bool isStatic);
  /// Checks the reads in loops against the assignments that were written after them.
  void finish();

  Value load(const Place& place) override;
  void store(const Place& place, Value value) override;
  std::optional<Place> element(const Place& place, Value index) override;

 private:
  /// An element of an array variable; nothing for the whole variable.
  using Part = std::optional<std::int64_t>;

  struct Assignment {
    SpvId function;
    SpvId block;
    Part part;
    /// Nothing if what was assigned held no resource.
    std::optional<Place> resource;
    Origin origin;
  };

  struct Variable {
    TypeId type;
    std::string name;
    bool isStatic = false;
    std::deque<Assignment> assignments;
    /// By part and by position among the indices.
    std::map<std::pair<Part, std::size_t>, Place> indices;
  };

  struct Read {
    const Variable* variable;
    Part part;
    SpvId function;
    SpvId block;
    SpvId base;
    Origin origin;
  };

  using Assignments = std::vector<const Assignment*>;

  Part partOf(const Place& place) const;
  static const Assignment* lastIn(const Variable& variable, Part part, SpvId block);
  static Assignments reachingStartOf(const Variable& variable, Part part, SpvId block, const BlockGraph& graph);
  Assignments reachingHere(const Variable& variable, Part part);
  Place rebuild(Variable& variable, const Assignments& reaching);
  Value loadElements(const Place& place);
  const Place& indexVariable(Variable& variable, Part part, std::size_t position);
  void reportClash(const Variable& variable, const Assignments& clashing);
  bool isInLoop() const;

  Context& context_;
  std::deque<Variable> variables_;
  /// By function.
  std::map<SpvId, BlockGraph> graphs_;
  std::vector<Read> readsInLoops_;
};

}  // namespace shaderd::spirv
