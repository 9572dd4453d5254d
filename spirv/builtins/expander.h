// Runs the steps of a row for one call.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "spirv/builtins/routines.h"

namespace shaderd::spirv {

class BuiltinExpander {
 public:
  /// Evaluates the call's arguments, in order.
  BuiltinExpander(Context& context, const Expr& call);

  Context& context() const { return context_; }
  Outcome run();

  /// `numberType` is the type of a number that has none of its own; with no id, an `int` or a `float`.
  Outcome evaluate(const builtins::Term& term, TypeId numberType = {});
  Value valueOf(const Outcome& outcome);
  /// The type that a term names, or else the result's.
  TypeId typeOf(const builtins::Term& term) const;
  /// A type with the row's shape, as far as the present run of the steps goes.
  TypeId shape() const { return bindings_.shape; }
  /// See `BuiltinCall`.
  bool storesColumns() const { return storesColumns_; }

  /// One argument of the call.
  struct Slot {
    ExprId expression;
    std::optional<Value> value;
    /// Few arguments have one, and it is large.
    std::unique_ptr<Place> place;

    /// What the runs for each part of the shape have stored so far.
    std::vector<Value> storedParts;
  };

  /// Null unless the term is a parameter that the call passes.
  Slot* slotOf(const builtins::Term& term);
  bool isAbsent(const builtins::Term& term) const;
  /// The arguments from a parameter on.
  std::vector<Value> valuesFrom(std::size_t parameter);
  void assign(std::size_t parameter, const Value& value);

 private:
  const builtins::RowParameter& parameterAt(std::size_t index) const;
  void prepare(Slot& slot, builtins::Passing passing);
  Outcome evaluateParameter(std::size_t index);
  Value evaluateNumber(const builtins::Term& term, TypeId numberType);
  Value evaluatePart(const builtins::Term& term);
  Value evaluateConversion(const builtins::Term& term);
  Value evaluateInstruction(const builtins::Term& term);
  Outcome evaluateEnumerant(const builtins::Term& term);
  Outcome evaluateRoutine(const builtins::Term& term);
  void addOperand(const builtins::Term& term, TypeId numberType, OperandList& operands);

  Outcome runSteps();
  bool runsInParts() const;
  /// Runs the steps once for each vector or component of the shape.
  Outcome runInParts();

  Context& context_;
  const BuiltinOverload& overload_;
  const builtins::Row& row_;
  Scalar element_;
  builtins::Bindings bindings_;
  TypeId result_;
  bool storesColumns_;
  std::vector<Slot> slots_;
  std::vector<Outcome> locals_;
  /// How many levels deep `runInParts` is.
  int partDepth_ = 0;
};

}  // namespace shaderd::spirv
