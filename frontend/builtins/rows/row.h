// A row of the tables of built-in functions, as it is parsed. docs/builtins.md describes the notation.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/builtins/rows/condition.h"
#include "frontend/model/qualifiers.h"
#include "frontend/model/scalar.h"

namespace shaderd::builtins {

/// A scalar, vector or matrix type, apart from any unit.
struct NumericType {
  Scalar scalar = Scalar::Float;
  /// Zero for a scalar.
  std::uint8_t length = 0;
  /// Zero for a scalar or vector.
  std::uint8_t vectorCount = 0;
};

struct SetMember {
  std::string_view name;
  /// Nothing for a type that is known by its name alone.
  std::optional<NumericType> numeric;
  Condition condition;
};
using TypeSet = std::vector<SetMember>;

/// A type that a call settles.
struct Variable {
  /// Empty for a set without a name, and for a single opaque type.
  std::string_view name;
  /// Empty if any type will do. The table's `Definitions` own them.
  std::span<const SetMember> members;
  /// Whether a call matches only if its arguments' type, or in HLSL their common type, is a member.
  bool isExact = false;

  bool isOverScalars() const { return !members.empty() && members[0].numeric && members[0].numeric->length == 0; }
};

struct SizePattern {
  enum class Kind : std::uint8_t {
    Any,
    Fixed,
    Variable,
    // Those that follow from the row's first image.
    Dimensions,
    Coordinates,
    Extents,
    Compared,
  };

  Kind kind = Kind::Any;
  /// The size, the variable's index, or what is added to the image's size.
  std::uint32_t value = 0;
};

struct TypePattern {
  enum class Kind : std::uint8_t {
    Void,
    String,
    /// The name of one of the shader's functions, which the checker passes as an expression of type `void`.
    Function,
    Numeric,
    /// The variable `index`. An opaque type may have `arguments`.
    Variable,
    // The row's shape with the element `arguments[0]`.
    ScalarOrVector,
    AnyVector,
    AnyMatrix,
    AnyShape,
    /// `arguments[0]`, for an argument that is a scalar.
    OnlyScalar,
    // Of `arguments[0]`, with `size`; a matrix has that many vectors of `innerSize`.
    Vector,
    Matrix,
    Array,
    /// The type of the parameter `index`.
    TypeOf,
    ElementOf,
    Pair,
  };

  Kind kind = Kind::Void;
  NumericType numeric;
  std::uint32_t index = 0;
  SizePattern size;
  SizePattern innerSize;
  std::vector<TypePattern> arguments;

  bool hasRowShape() const { return kind >= Kind::ScalarOrVector && kind <= Kind::AnyShape; }
};

/// A step of a lowering, a rule, or an operand of either.
struct Term {
  enum class Kind : std::uint8_t {
    /// Parameter number `index`.
    Parameter,
    /// The call itself, in a rule.
    Result,
    /// The value of the `Let` with this `index`.
    Local,
    /// `number`, of `type` if it has one.
    Number,
    /// Part `index` of the operand, or its last part.
    Part,
    LastPart,
    /// The union of the enumerants `names` of the grammar's kind `name`.
    Enumerant,
    /// One of `names`, chosen by the row's element type.
    Instruction,
    /// The C++ routine or rule `name`.
    Routine,
    /// A `type` made of the operands.
    Conversion,
    Let,
    /// Stores the operand in parameter number `index`.
    Store,
  };

  Kind kind = Kind::Number;
  std::uint32_t index = 0;
  double number = 0;
  bool hasFraction = false;
  std::string_view name;
  std::vector<std::string_view> names;
  /// The label of a routine's operand.
  std::string_view role;
  std::optional<TypePattern> type;
  std::vector<Term> operands;

  /// The name among an instruction's choices for an element type.
  std::string_view choose(Scalar element) const;
};

enum class Passing : std::uint8_t {
  In,
  Out,
  InOut,
  Reference,
  Object,
  /// An input that the lowering evaluates only when a routine asks for its value or its place.
  Lazy,
};

struct RowParameter {
  std::string_view name;
  TypePattern type;
  /// The type as the row spells it.
  std::string_view spelling;
  Passing passing = Passing::In;
  bool isConstant = false;
  /// Where a constant parameter takes other values too.
  std::optional<Condition> dynamicCondition;
  bool isOptional = false;
  bool isVariadic = false;
  std::optional<double> defaultValue;
  /// What it takes to pass an optional parameter.
  Condition condition;

  bool isWritten() const { return passing == Passing::Out || passing == Passing::InOut; }
};

struct TemplateParameter {
  std::uint32_t variable = 0;
  std::optional<NumericType> defaultType;
};

struct Row {
  std::string_view name;
  std::string_view documentation;
  /// With `{0}` for the name; empty if there is no reference page.
  std::string_view link;
  Condition condition;

  TypePattern result;
  std::string_view resultSpelling;
  Precision precision = Precision::None;
  bool isAssignable = false;
  /// A method's object comes first, as it does among the operands of a call.
  std::vector<RowParameter> parameters;
  std::vector<Variable> variables;
  std::vector<TemplateParameter> templateParameters;

  std::vector<Term> rules;
  /// None if SPIR-V has no form for the function.
  std::vector<Term> steps;
  bool runsPerComponent = false;

  bool isMethod() const { return !parameters.empty() && parameters[0].passing == Passing::Object; }
};

}  // namespace shaderd::builtins
