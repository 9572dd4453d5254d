// The kinds of typed expression, and the operators that they apply.
#pragma once

#include <cstdint>
#include <string_view>

namespace shaderd {

enum class Operator : std::uint8_t {
  None,

  Plus,
  Negate,
  LogicalNot,
  BitNot,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,

  Add,
  Subtract,
  Multiply,
  Divide,
  /// The result takes the sign of the dividend (HLSL).
  Remainder,
  /// The result takes the sign of the divisor (GLSL).
  Modulo,
  /// The product of linear algebra, with a matrix on at least one side (GLSL).
  MatrixMultiply,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  LogicalAnd,
  LogicalOr,
  LogicalXor,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  // One `bool` for two whole values of any type (GLSL).
  AllEqual,
  AnyNotEqual,
};

std::string_view spellingOf(Operator operation);

inline bool isComparison(Operator operation) {
  return operation >= Operator::Less;
}
inline bool isShift(Operator operation) {
  return operation == Operator::ShiftLeft || operation == Operator::ShiftRight;
}
inline bool isBitwise(Operator operation) {
  return operation >= Operator::BitAnd && operation <= Operator::BitXor;
}
inline bool isLogical(Operator operation) {
  return operation >= Operator::LogicalAnd && operation <= Operator::LogicalXor;
}
inline bool isIncrement(Operator operation) {
  return operation >= Operator::PreIncrement && operation <= Operator::PostDecrement;
}

/// What an expression does with its `operands` and its `detail`. Operands are evaluated in order unless noted.
enum class ExprKind : std::uint8_t {
  Error,
  /// Only its `constant`.
  Literal,
  /// `detail` is a `LocalId`.
  Local,
  /// `detail` is the `DeclId` of a variable or an enumerator.
  Global,
  /// The object of the method that is being run.
  This,
  /// Field number `detail` of a struct or block. A member of an anonymous block or a `cbuffer` has the block's
  /// variable as its operand; an inherited one goes through the base's field.
  Member,
  /// Element [1] of [0], which is an array, vector, matrix, patch, structured buffer or cooperative value.
  Index,
  /// Components of a scalar, vector or matrix: `detail` is a packed `Swizzle`.
  Swizzle,
  /// The contents of a buffer reference, `vk::BufferPointer`, `ConstantBuffer` or `TextureBuffer`.
  Dereference,
  /// The length, as an `int`, of an operand whose length is not a constant.
  Length,

  /// `operation` on each component.
  Unary,
  /// `++` or `--` on a place.
  Increment,
  /// `operation` on each component. Operands have one component type, but for shifts, and one shape, but that either
  /// may be a scalar. With a buffer reference, `Add` and `Subtract` are pointer arithmetic on 64-bit integers.
  Binary,
  /// `LogicalAnd` or `LogicalOr` of two scalars, where the second is evaluated only if needed.
  ShortCircuit,
  /// [0] ? [1] : [2], evaluating one branch.
  Conditional,
  /// [0] ? [1] : [2], evaluating both; a condition that is not a scalar selects by component.
  Select,
  /// The value of the last operand, or its place if the expression is one.
  Comma,
  /// Stores [1], of the same type, in the place [0], and yields it.
  Assign,
  /// Finds the place [0], evaluates [1], stores [2] in the place and yields it. In [2], `Placeholder` 0 is the
  /// place's value and `Placeholder` 1 is the value of [1].
  CompoundAssign,
  /// See `CompoundAssign`; `detail` is 0 or 1.
  Placeholder,

  /// The one conversion, implicit or not. A single component fills every component of the result; a matrix gives its
  /// upper left to a smaller matrix; anything else is flattened and gives its leading components. Each component is
  /// converted by value. References convert to and from each other, `uint64_t` and `uvec2`. An unchanged type is a
  /// copy. A struct that starts with bit-fields gives a single component their whole word.
  Convert,
  /// A vector or matrix from the leading components of all operands, which have its component type; an array or struct
  /// from one operand per element or field; a combined sampler from a texture and a sampler.
  Construct,
  /// Any type from all the operands' components, flattened and each converted (HLSL's initializer lists).
  Flatten,
  /// A matrix with a scalar on its diagonal, or with another matrix laid over the identity (GLSL).
  Diagonal,
  /// The operand, marked as not uniform.
  NonUniform,

  /// Calls the function `detail`, by the `DeclId` of its first declaration, with one operand per parameter; a method
  /// that is not static has its object before them. Inputs have their parameter's type. An `out` or `inout` operand is
  /// a place of any type that converts, and is copied as `Convert` would.
  Call,
  /// Calls `Body::builtinCalls[detail]`, with operands as for `Call`. With the `Place` flag it is a texel subscript.
  BuiltinCall,
  /// The default, where it is not a constant, of a parameter of the function `detail`. [0] is the parameter's number.
  DefaultArgument,
};

/// Up to four components of a scalar, vector or matrix, by their indices in its flattened form.
struct Swizzle {
  std::uint32_t packed = 0;

  std::uint32_t size() const { return packed >> 16; }
  std::uint32_t operator[](std::uint32_t position) const { return (packed >> (4 * position)) & 0xF; }
  void push(std::uint32_t component) { packed += (component << (4 * size())) + (1U << 16); }
};

}  // namespace shaderd
