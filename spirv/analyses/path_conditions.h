// The condition under which control reaches each instruction.
//
// Conditions are those of a decision diagram. Its variables are the values that the function tests, told apart by how
// they are computed, so that `x > 0` and a later `x <= 0` exclude each other. A loop is followed through its first
// iteration alone; of what it hands on, nothing is known.
#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/conditions/decision_diagram.h"
#include "spirv/ir/function.h"

namespace shaderd::spirv {

using conditions::Condition;

class PathConditions {
 public:
  PathConditions(Module& module, const Function& function);

  conditions::DecisionDiagram& diagram() { return diagram_; }
  Condition at(SpvId local) const { return paths_[local.position()]; }
  /// Under which a phi behind the marker takes its value for that edge.
  Condition ofEdge(SpvId edge, SpvId marker);
  /// Under which a `bool` is true.
  Condition truthOf(SpvId value);
  /// Identifies the value that a test compares with a constant, if that is likely to have only the few values that the
  /// code names: it is tested for equality, or it is a setting. Zero for any other test.
  Fingerprint selectorOf(SpvId test) const;

 private:
  void visitValue(SpvId id, SpvId marker);
  Condition enter(SpvId marker, SpvId construct);
  Condition selects(SpvId construct, SpvId label);
  Condition findTruth(SpvId id);
  Condition compare(SpvId id);
  /// Under which a number lies in the interval.
  Condition test(SpvId value, conditions::Interval interval, int depth = 0);
  /// Whether a value is computed from uniforms alone, in a few steps.
  bool isSetting(SpvId value, int depth = 0) const;
  conditions::Interval boundsOf(SpvId value) const;
  Condition testUnknown(Fingerprint key, conditions::Interval interval);

  SpvId firstOf(SpvId value) const { return value.isLocal() ? firsts_[value.position()] : value; }
  Fingerprint keyOf(SpvId value) const;

  Module& module_;
  const Function& function_;
  conditions::DecisionDiagram diagram_;
  std::unordered_map<Fingerprint, conditions::Variable> variables_;
  // By instruction.
  std::vector<Condition> paths_;
  std::vector<Condition> truths_;
  /// What a value is in the first iteration of the loops around it, if that is simpler; else the value.
  std::vector<SpvId> firsts_;
  std::vector<Fingerprint> keys_;
  /// For a phi that joins the arms of a branch, its marker.
  std::vector<SpvId> joins_;
};

}  // namespace shaderd::spirv
