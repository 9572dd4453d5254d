// A built-in function with the types of one call.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/builtins/availability.h"
#include "frontend/model/program.h"

namespace shaderd {

namespace builtins {

struct Clause;
struct Row;

/// What the variables of a row stand for. Those that are not yet bound have no id, or zero.
struct Bindings {
  static constexpr std::size_t kMaxVariables = 8;
  static constexpr std::size_t kMaxSizes = 4;

  std::array<TypeId, kMaxVariables> variables;
  std::array<std::uint32_t, kMaxSizes> sizes{};
  /// A type that has the row's shape, with any element.
  TypeId shape;
  /// The first argument that is an image.
  TypeId image;
};

}  // namespace builtins

/// A row with its variables bound: one concrete signature.
struct BuiltinOverload {
  const builtins::Row* row = nullptr;
  std::string_view name;
  /// A method's object, which is the call's first operand and is not among `parameters`.
  TypeId object;
  TypeId result;
  /// Exactly one per argument of the call: optional and variadic parameters are already settled.
  std::vector<Parameter> parameters;
  /// `Place`, with or without `ReadOnly`, for a subscript.
  Flags<ExprFlag, std::uint8_t> resultFlags;

  builtins::Bindings bindings;
  /// The conditions of the row, of its optional parameters that are passed, and of the members of sets that are bound.
  std::vector<const builtins::Clause*> requirements;

  bool isAvailable(Dialect& dialect) const;

  /// Operands count a method's object, as a row's parameters do.
  std::size_t operandCount() const { return parameters.size() + (object ? 1 : 0); }
  TypeId operandType(std::size_t index) const;
  /// The component type by which the row chooses among instructions.
  Scalar element(const Program& program) const;

  /// One sentence.
  std::string_view documentation() const;
  /// The address of the reference page; empty if there is none.
  std::string link() const;
};

}  // namespace shaderd
