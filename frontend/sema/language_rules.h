// What differs between GLSL and HLSL. The checker's core does the rest, and calls here.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/model/program.h"
#include "frontend/support/small_vector.h"
#include "frontend/syntax/tree.h"

namespace shaderd {

class Checker;
class UnitContext;
struct BuiltinOverload;
struct BuiltinRule;
struct CallSite;

/// The statements of a block, while it is checked.
using StmtIds = SmallVector<StmtId, 8>;

/// Lower is better; an exact match is zero.
using ConversionCost = std::uint64_t;

struct ScopeRules {
  /// Whether the outermost block of a function, or of a loop, is the scope of its parameters or its variable too.
  bool functionSharesScope = true;
  bool loopSharesScope = true;
  /// Whether a `for` loop's variable lives on after it.
  bool loopVariableLeaks = false;
  /// Whether a `switch` may start with statements that no label leads to, and have labels inside plain blocks.
  bool allowsCodeBeforeLabel = false;
  /// Whether a `void` function may `return` a call of another.
  bool allowsReturningVoid = false;
  /// Whether a global variable and a function may have the same name.
  bool separatesFunctionNames = false;
};

/// One per unit. It may cache what depends on the options alone; all else belongs in the checker's recorded state.
///
/// Unless noted, operands are checked and free of errors, and a hook that refuses reports why and returns
/// `Checker::errorAt`. A hook with a body has the core's behaviour as its default, which an override may call.
class LanguageRules {
 public:
  virtual ~LanguageRules() = default;

  /// Source that declares what the language provides in its own terms. It is read before every unit.
  virtual std::string_view preamble() const { return {}; }

  // Words.

  /// Asked of the first words of every statement, so it must be quick.
  virtual syntax::WordKind classifyWord(Name word) = 0;
  /// For a name that no declaration has, with its namespace if any ("vk::SampledTexture2D"): `Type` or `TypeTemplate`
  /// if it is a built-in type here, and `FunctionTemplate` if it is a built-in function that takes template arguments.
  virtual syntax::NameKind classifyBuiltinName(Name name) = 0;
  /// The statement that a word is on its own, such as `discard`.
  virtual std::optional<StmtKind> keywordStatement(Name word, SourceRange range) = 0;

  // Declarations and types.

  virtual void checkGlobalDeclaration(const syntax::Decl& declaration) = 0;
  /// Appends a `Declare` statement for each variable.
  virtual void checkLocalDeclaration(const syntax::Decl& declaration, StmtIds& statements) = 0;
  /// At the end of the root file.
  virtual void checkEndOfFile(SourceRange /*range*/) {}
  /// The type of a `Type` expression or a cast.
  virtual TypeId resolveType(const syntax::Type& type) = 0;
  /// The type that a path names, built in or declared, with its template arguments applied. If it names none, returns
  /// no id and reports nothing. Asked of the name in every call, so it must be quick.
  virtual TypeId findType(const syntax::Path& path) = 0;
  /// See `BuiltinHost`.
  virtual TypeId findBuiltinType(std::string_view name, std::span<const TypeArgument> arguments) = 0;
  /// The variable or constant that the language provides under a name that no declaration has, or no id.
  virtual ExprId findBuiltinValue(Name name, SourceRange range) = 0;
  virtual ScopeRules scopeRules() = 0;

  // Conversions.

  /// Nothing if there is no implicit conversion. The types differ.
  virtual std::optional<ConversionCost> conversionCost(TypeId from, TypeId to) = 0;
  /// Whether one overload beats another, given each one's cost per argument. By default: none worse and one better.
  virtual bool isBetterMatch(std::span<const ConversionCost> first, std::span<const ConversionCost> second);
  /// Applies an implicit conversion that exists, with any warnings.
  virtual ExprId applyConversion(ExprId value, TypeId to);
  /// Makes a scalar `bool` of a statement's condition.
  virtual ExprId checkCondition(ExprId value) = 0;

  /// Makes a scalar integer of what a `switch` selects on. By default: one as it is, or what converts to `int`.
  virtual ExprId checkSelector(ExprId value);

  // Expressions.

  /// A `Number`, `String` or `Character`.
  virtual ExprId checkLiteral(const syntax::Expr& literal) = 0;
  /// For an increment, the core has already checked that `operand` can be written.
  virtual ExprId checkUnary(Operator operation, ExprId operand, const syntax::Expr& source) = 0;
  /// Also types the computation of a compound assignment, with placeholders for operands.
  virtual ExprId checkBinary(Operator operation, ExprId left, ExprId right, const syntax::Expr& source) = 0;
  virtual ExprId checkConditional(ExprId condition, ExprId ifTrue, ExprId ifFalse, const syntax::Expr& source) = 0;
  /// `Type(arguments)`
  virtual ExprId checkConstructor(TypeId type, std::span<const ExprId> arguments, SourceRange range) = 0;
  /// A `Cast`, `SizeOf` or `List` where an expression is expected. Its operands are not yet checked.
  virtual ExprId checkOtherExpression(const syntax::Expr& source) = 0;
  /// The right side of `target = ...`, where `type` is the target's. By default, an expression like any other.
  virtual ExprId checkAssignedValue(syntax::ExprId source, TypeId type);
  /// By default: fields, static members, and swizzles of scalars and vectors.
  virtual ExprId checkMember(ExprId object, const syntax::Path& member, SourceRange range);
  /// By default: arrays, vectors and matrices, with an integer index.
  virtual ExprId checkIndex(ExprId base, ExprId index, SourceRange range);
  /// Plain, or compound if `source` has an operation.
  virtual ExprId checkAssignment(ExprId target, ExprId value, const syntax::Expr& source);
  /// By default: gathers the overloads of the name and calls the best.
  virtual ExprId checkCall(CallSite& call);

  // Calls of built-in functions.

  /// The rules that only this language's rows name.
  virtual std::span<const BuiltinRule> builtinRules() const = 0;
  /// Told that a call of `name` `needs` a newer shader model or SPIR-V. By default an error.
  virtual void requireNewerTarget(std::string_view name, std::string_view needs, SourceRange range);
  /// Told of each call that is available here, before the rules of its row.
  virtual void inspectBuiltinCall(const BuiltinOverload& overload, ExprId call) = 0;

  // Templates.

  /// The instance of a function template that a call would use, as a function without a body; none if deduction fails.
  virtual DeclId specialize(const Decl& /*functionTemplate*/, const CallSite& /*call*/) { return {}; }
  /// A use of a template's name as a value, as for a variable template. By default an error.
  virtual ExprId checkTemplateValue(const Decl& found, const syntax::Path& path);
  /// Told of each function that is called, so that an instance can get its body.
  virtual void requireDefinition(const Decl& /*function*/, SourceRange /*call*/) {}

  // Further rules on what the core has built.

  /// Told of every expression of the source once it is checked, unless it has an error.
  virtual void inspectExpression(ExprId /*expression*/) {}
  /// Told of every place that is written, after the core's checks.
  virtual void inspectWrite(ExprId /*place*/) {}
  /// Told of every statement but declarations.
  virtual void inspectStatement(StmtId /*statement*/, const syntax::Stmt& /*source*/) {}
  /// Told of every function once its body is checked, and while that is still the checker's current one.
  virtual void inspectFunction(const Decl& /*function*/, SourceRange /*closingBrace*/) {}
  virtual AnnotationsId checkStatementAttributes(const syntax::Stmt& statement) = 0;

  /// The rules of the unit as a whole, which include finding its entry points. The checker is not available here, and
  /// function bodies must not be read: this runs again only when a declaration, a fact or a module annotation changes.
  virtual void checkUnit(UnitContext& unit) = 0;

 private:
  friend class Checker;
  /// For the defaults.
  Checker* core_ = nullptr;
};

std::unique_ptr<LanguageRules> makeGlslRules(Checker& checker);
std::unique_ptr<LanguageRules> makeHlslRules(Checker& checker);

}  // namespace shaderd
