// Built-in functions and methods, as the checker sees them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/builtins/availability.h"
#include "frontend/model/program.h"

namespace shaderd {

struct BuiltinRow;

/// A row with its variables bound: one concrete signature.
struct BuiltinOverload {
  const BuiltinRow* row = nullptr;
  std::string_view name;
  const Availability* availability = nullptr;
  /// A method's object, which is the call's first operand and is not among `parameters`.
  TypeId object;
  TypeId result;
  /// Exactly one per argument of the call: optional and variadic parameters are already settled.
  std::vector<Parameter> parameters;
  /// `Place`, with or without `ReadOnly`, for a subscript.
  Flags<ExprFlag, std::uint8_t> resultFlags;
};

/// What the tables need from the checker.
class BuiltinHost : public Dialect {
 public:
  /// The type that a row calls `name`: a built-in type, or one of the language's preamble. None if there is no such.
  virtual TypeId findBuiltinType(std::string_view name, std::span<const TypeArgument> arguments) = 0;
};

struct BuiltinQuery {
  /// With its namespace, if any: "vk::RawBufferLoad". A subscript is "operator[]".
  Name name;
  /// None for a free function.
  TypeId object;
  std::span<const TypeArgument> templateArguments;
  std::span<const TypeId> arguments;
};

/// One per unit. It owns the overloads that it hands out, and caches them; they never depend on the `Dialect`.
class BuiltinFunctions {
 public:
  explicit BuiltinFunctions(const Program& program);
  ~BuiltinFunctions();

  /// Whether any row has this name, available or not.
  bool exists(Name name, TypeId object = {});

  /// The signatures that the call might mean, available or not. The checker filters and ranks them.
  std::span<const BuiltinOverload* const> candidates(const BuiltinQuery& query, BuiltinHost& host);

  /// The generic signatures of a name, for messages.
  std::vector<std::string> describe(Name name, TypeId object, Dialect& dialect);

  /// The value of a call with plain constant arguments, if the function can be folded.
  ConstantId fold(const BuiltinOverload& overload, std::span<const ConstantId> arguments);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shaderd
