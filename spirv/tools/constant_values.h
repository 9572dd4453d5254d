// The values of a module's constants, with each specialization constant at its default.
#pragma once

#include <map>
#include <vector>

#include "frontend/model/constant.h"
#include "spirv/tools/module_view.h"

namespace shaderd::spirv {

/// Only integers, truth values and what is made of them come out right.
class ConstantValues {
 public:
  explicit ConstantValues(const ModuleView& view);

  /// Of a scalar. 0 for an id that is no constant.
  Word wordOf(SpvId id) const { return static_cast<Word>(valueOf(id).component.bits); }

 private:
  struct Value {
    Component component;
    /// Those of a composite.
    std::vector<std::size_t> parts;
  };
  /// An index in `values_`.
  using ValueId = std::size_t;

  ValueId idOf(SpvId id) const;
  const Value& valueOf(SpvId id) const { return values_[idOf(id)]; }
  ValueId add(Value value);
  /// Anything but a composite is its own part, which serves for null constants and for scalar conditions.
  ValueId partOf(ValueId whole, Word index) const;
  /// An integer as wide as the components of `type`.
  Scalar scalarOf(SpvId type, bool isSigned) const;

  ValueId evaluate(Instruction constant);
  ValueId evaluateOperation(Instruction operation);
  ValueId evaluateComponent(Instruction operation, Word index);

  const ModuleView& view_;
  /// The first is zero.
  std::vector<Value> values_ = {{}};
  std::map<SpvId, ValueId> ids_;
};

}  // namespace shaderd::spirv
