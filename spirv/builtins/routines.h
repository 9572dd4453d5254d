// The C++ routines that the lowerings of built-in functions name, and what they are given.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "frontend/builtins/overload.h"
#include "frontend/builtins/rows/row.h"
#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// What a term gives: nothing, for an absent parameter; a value; a place, which an instruction takes as a pointer; or
/// one or more words of an instruction.
using Outcome = std::variant<std::monostate, Value, Place, Word, std::vector<Operand>>;

class BuiltinExpander;

/// An operand of a routine. A term other than a parameter is evaluated each time that it is asked for.
class Argument {
 public:
  Argument(BuiltinExpander& expander, const builtins::Term* term) : expander_(&expander), term_(term) {}

  /// False for a role that the row leaves out, and for an optional parameter that the call does.
  explicit operator bool() const;

  Outcome evaluate() const;
  /// Of type `void` if absent.
  Value value() const;
  /// For an `out`, `inout`, `ref` or `lazy` parameter, the argument's place; for a resource, the one it stands for.
  Place place() const;
  /// The value of an enumerant that is a literal word.
  Word word() const;
  /// Stores to an `out` parameter, converting. Does nothing if it is absent.
  void assign(const Value& value) const;
  /// The values of a variadic parameter.
  std::vector<Value> values() const;

  const builtins::Term& term() const { return *term_; }
  /// The argument's expression, if the operand is a parameter.
  ExprId expression() const;
  /// A parameter's type.
  TypeId type() const;

 private:
  BuiltinExpander* expander_;
  const builtins::Term* term_;
};

struct RoutineCall {
  Context& context;
  BuiltinExpander& expander;
  const BuiltinOverload& overload;
  const builtins::Term& term;
  /// The one in angle brackets, or else the call's result type.
  TypeId type;

  std::size_t size() const { return term.operands.size(); }
  /// Absent beyond the last.
  Argument operator[](std::size_t index) const;
  Argument role(std::string_view name) const;
};

struct Routine {
  std::string_view name;
  Outcome (*run)(const RoutineCall& call);
};

/// Null if there is no such routine.
const Routine* findRoutine(std::string_view name, Language language);

// The tables, one per file.

std::span<const Routine> generalRoutines();
std::span<const Routine> memoryRoutines();
std::span<const Routine> imageRoutines();
std::span<const Routine> stageRoutines();
std::span<const Routine> cooperativeRoutines();
/// Defined in `hlsl/`.
std::span<const Routine> hlslRoutines();

}  // namespace shaderd::spirv
