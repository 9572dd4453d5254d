// The typed tree: expressions, statements and locals, the same for both languages.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "frontend/model/operation.h"
#include "frontend/model/type.h"
#include "frontend/support/model_ids.h"
#include "frontend/text/source_range.h"

namespace shaderd {

struct BuiltinOverload;

enum class ExprFlag : std::uint8_t {
  /// It denotes memory. A place that is used as a value is loaded.
  Place,
  /// A place that may not be written.
  ReadOnly,
  /// A place that is written here, or a part of which is.
  Written,
  /// A `Written` place that is not also read.
  Overwritten,
  /// The checker put it in: it has its operand's range and no text of its own.
  Implicit,
};

struct Expr {
  ExprKind kind = ExprKind::Error;
  Operator operation = Operator::None;
  /// The precision at which GLSL evaluates it.
  Precision precision = Precision::None;
  Flags<ExprFlag, std::uint8_t> flags;
  TypeId type = kErrorType;
  /// Its value, if that is known before run time. It then stands for the whole subtree, which has no side effects.
  ConstantId constant;
  std::uint32_t detail = 0;
  List<ExprId> operands;
  SourceRange range;

  bool isError() const { return type == kErrorType; }
  bool isPlace() const { return flags.has(ExprFlag::Place); }
  /// Whether it denotes a part of its first operand.
  bool isPart() const { return kind == ExprKind::Member || kind == ExprKind::Index || kind == ExprKind::Swizzle; }
  LocalId local() const { return LocalId(detail); }
  DeclId declaration() const { return DeclId(detail); }
  Swizzle swizzle() const { return {detail}; }
};
static_assert(sizeof(Expr) == 32);

enum class StmtKind : std::uint8_t {
  /// `children` in order.
  Block,
  Expression,
  /// `local` comes into being; its initializer is `Local::initializer`.
  Declare,
  /// If `expression` then `body`, else `otherwise` if there is one.
  If,
  /// While `expression` (or for ever, without one): `body`, then `step`. `otherwise`, if any, runs before each test.
  /// A `for` is a block of its initialization and its loop.
  Loop,
  DoWhile,
  /// On `expression`; `children` are `Case` statements.
  Switch,
  /// A label with the constant `expression` (none for `default`) and `children`, which may fall through to the next.
  Case,
  Break,
  Continue,
  /// With `expression`, of the function's type, if it returns one.
  Return,
  /// GLSL's `discard`.
  Discard,
  /// HLSL's `discard`, and GLSL's `demote`: execution goes on as a helper.
  Demote,
  TerminateInvocation,
  IgnoreIntersection,
  TerminateRay,
};

struct Stmt {
  StmtKind kind = StmtKind::Block;
  SourceRange range;
  ExprId expression;
  ExprId step;
  StmtId body;
  StmtId otherwise;
  LocalId local;
  List<StmtId> children;
  /// Its `attributes` are hints: "unroll", "loop", "dont_unroll", "flatten", "branch", ...
  AnnotationsId annotations;
};

/// A parameter or a local variable. An HLSL static local has `Storage::Private`.
struct Local {
  Name name;
  TypeId type;
  Qualifiers qualifiers;
  /// The value of a `const` that is known before run time.
  ConstantId constant;
  /// For a parameter, its default.
  ExprId initializer;
  SourceRange nameRange;
  /// It can be named from `nameRange` up to here.
  std::uint32_t scopeEnd = 0;
};

/// What a name in the source refers to.
struct Reference {
  enum class Kind : std::uint8_t {
    /// `target` is a `LocalId`.
    Local,
    /// `target` is a `DeclId`: a variable, function, type, field, namespace or macro.
    Declaration,
    /// `target` is the `TypeId` of a type that the language provides.
    BuiltinType,
    /// `target` indexes `Body::builtinCalls`.
    BuiltinFunction,
  };

  SourceRange range;
  Kind kind = Kind::Local;
  bool isDeclaration = false;
  std::uint32_t target = 0;
  /// The expression that the name is, if it is one.
  ExprId expression;
};

struct BuiltinCall {
  /// Lives as long as the unit.
  const BuiltinOverload* overload = nullptr;
  /// Whether a matrix that the call loads from an address, or stores at one, is `column_major`.
  bool storesColumns = false;
};

/// The code of one function; or the expressions of an item that lie outside its functions.
struct Body {
  IdVector<ExprId, Expr> expressions;
  IdVector<StmtId, Stmt> statements;
  /// A function's parameters come first.
  IdVector<LocalId, Local> locals;
  ListPool<ExprId> operandLists;
  ListPool<StmtId> statementLists;
  std::vector<BuiltinCall> builtinCalls;
  std::vector<Reference> references;

  /// Derived when a function is finished: the callee of each call, and whether any expression's type holds an object.
  std::vector<DeclId> callees;
  bool mayUseObjects = true;

  /// A function's block.
  StmtId root;
  DeclId function;
  /// For a template's instance, the template: ranges are then relative to that declaration's item.
  DeclId origin;

  /// Keeps the memory.
  void clear() {
    expressions.clear();
    statements.clear();
    locals.clear();
    operandLists.clear();
    statementLists.clear();
    builtinCalls.clear();
    references.clear();
  }

  const Expr& operator[](ExprId id) const { return expressions[id]; }
  const Stmt& operator[](StmtId id) const { return statements[id]; }
  const Local& operator[](LocalId id) const { return locals[id]; }
  std::span<const ExprId> operandsOf(const Expr& expression) const { return operandLists[expression.operands]; }
  ExprId operand(ExprId id, std::size_t index = 0) const { return operandsOf(expressions[id])[index]; }
  std::span<const StmtId> childrenOf(const Stmt& statement) const { return statementLists[statement.children]; }
  /// What a chain of members, indices and swizzles starts from.
  ExprId rootOf(ExprId place) const {
    while (expressions[place].isPart()) {
      place = operand(place);
    }
    return place;
  }
};

}  // namespace shaderd
