// Built-in functions and methods, as the checker sees them.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/builtins/availability.h"
#include "frontend/builtins/overload.h"
#include "frontend/builtins/signatures.h"
#include "frontend/model/program.h"
#include "frontend/support/name_memo.h"
#include "frontend/support/small_vector.h"

namespace shaderd {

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
  /// What HLSL's integer literals become where no other argument decides.
  Scalar literalInteger = Scalar::Int;
};

/// One per unit. It owns the overloads that it hands out, and caches them; they never depend on the `Dialect`.
class BuiltinFunctions {
 public:
  explicit BuiltinFunctions(const Program& program) : program_(program) {}

  /// Whether any row has this name, available or not.
  bool exists(Name name, TypeId object = {}) const;
  /// Whether a free function of this name is available.
  bool isAvailable(Name name, Dialect& dialect) const;
  /// Whether a function or method of this name takes template arguments.
  bool isTemplate(Name name) const;
  /// Whether a function of this name takes the name of one of the shader's functions as an argument.
  bool takesFunctions(Name name) const;

  /// The signatures that the call might mean, available or not. The checker filters and ranks them.
  std::span<const BuiltinOverload* const> candidates(const BuiltinQuery& query, BuiltinHost& host);

  /// The generic signatures of a name, for messages: the available ones, or all if none is.
  std::vector<std::string> describe(Name name, TypeId object, Dialect& dialect) const;

  /// The value of a call with plain constant arguments, if the function can be folded.
  ConstantId fold(const BuiltinOverload& overload, std::span<const ConstantId> arguments) const;

 private:
  std::span<const builtins::Row> rowsNamed(Name name) const;

  const Program& program_;
  mutable NameMemo<bool> takesFunctions_;
  std::deque<BuiltinOverload> overloads_;
  struct Candidates {
    Name name;
    TypeId object;
    Scalar literalInteger;
    SmallVector<TypeId, 4> arguments;
    std::vector<TypeArgument> templateArguments;
    std::vector<const BuiltinOverload*> overloads;
  };
  /// By the fingerprint of the query.
  Interner<Id<Candidates>, Candidates> candidates_;
};

}  // namespace shaderd
