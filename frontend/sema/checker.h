// The checker's state: where it is, what is in scope, and the tree that it is building.
// The checking itself is free functions, a file per construct, in `core/`, `glsl/` and `hlsl/`.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/environment/item_builder.h"
#include "frontend/sema/language_rules.h"
#include "frontend/sema/scopes.h"

namespace shaderd {

/// Where the checker is. A function's body has its own, and so has a template's instance.
struct CheckerContext {
  std::shared_ptr<const syntax::Tree> syntax;
  Body* body = nullptr;
  /// The function whose body this is.
  const Decl* function = nullptr;
  /// The innermost namespace or type; none at global scope.
  DeclId scope;
  /// Inside an instance: the template, to whose item all ranges are relative.
  DeclId origin;
  /// The local names before this one belong to an outer context and are out of sight.
  std::size_t firstLocalName = 0;
  int loopDepth = 0;
  int switchDepth = 0;
  /// How many conditionals, loops and switches enclose the current statement.
  int controlFlowDepth = 0;
  bool isInLoopInitialization = false;
  /// By the conditions around the current code.
  Liveness liveness = Liveness::Live;
  /// Whether a `return` that is not dead stands before it.
  bool mayHaveReturned = false;
};

/// A block whose members are in scope while its type is still being built, as in a `cbuffer`.
struct OpenBlock {
  Decl* variable = nullptr;
  const Type* typeSoFar = nullptr;
};

/// The block scopes around a local struct, which its members see behind their own names.
struct EnclosingScopes {
  /// Where the locals lie.
  Body* body = nullptr;
  /// The numbers of the bindings that are in sight.
  std::size_t firstName = 0;
  std::size_t endName = 0;
};

/// Functions that stand earlier in the source, but are not declared until their name is looked up.
class WaitingFunctions {
 public:
  virtual ~WaitingFunctions() = default;

  virtual void declareNamed(DeclId scope, Name name) = 0;
};

class Checker final : public BuiltinHost {
 public:
  explicit Checker(ItemBuilder& itemBuilder);
  ~Checker() override;

  ItemBuilder& builder;
  const Program& program;
  NameTable& names;
  const TypeTable& types;
  const ConstantTable& constants;
  BuiltinFunctions builtins;
  Scopes scopes;
  /// What the namespaces that a block scope uses are bound under.
  const Name usedNamespacesName = names.intern("<used namespaces>");
  CheckerContext context;
  OpenBlock openBlock;
  /// By the declaration of each local struct of this item.
  std::unordered_map<DeclId, EnclosingScopes> enclosingScopes;
  /// Null outside the braces of a struct or a buffer.
  WaitingFunctions* waitingFunctions = nullptr;
  /// The values of the numbers whose spelling means the same, and is right, anywhere in the unit.
  NameMemo<ConstantId> plainNumbers;
  /// The uses that led to the instances being checked, the outermost first.
  std::vector<Site> instantiations;

  LanguageRules& rules() { return *rules_; }
  const syntax::Tree& syntax() const { return *context.syntax; }
  Body& body() const { return *context.body; }

  /// Not for the stage or the entry point, which change in a unit's life: see `ItemBuilder`.
  const Options& options() const override { return program.options; }
  Stage stage() const override { return builder.stage(); }
  GlslVersion version() override { return builder.version(); }
  bool isEnabled(std::string_view extension) override;
  TypeId findBuiltinType(std::string_view name, std::span<const TypeArgument> arguments) override;

  // For the unit.

  void beginItem();
  void checkTopLevel(const std::shared_ptr<const syntax::Tree>& tree, syntax::DeclId declaration);
  void checkEndOfFile(SourceRange range);
  void endItem();
  /// Makes a namespace the scope of the top-level declarations that follow.
  void setGlobalScope(DeclId scope);
  DeclId globalScope();

  // Declarations.

  /// Records the read; `program[id]` must not be used while checking.
  const Decl& declaration(DeclId id) { return builder.declaration(id); }
  /// Adds a declaration to the item, and a reference at its name. It does not bring the name into scope: see
  /// `lookup.h`.
  Decl& declare(Decl declaration, Fingerprint discriminator = 0);
  AnnotationsId intern(Annotations annotations) { return program.annotations.intern(std::move(annotations)); }
  const Annotations& annotationsOf(const Qualifiers& qualifiers) const { return program.annotationsOf(qualifiers); }

  // The tree. Adding to it invalidates references and spans into it, so expressions are handed out by value.

  /// Starts a body that the item will own, for `context.body`.
  Body* newBody();
  /// Starts a function's body in memory that earlier ones have grown. `finishBody` gives it memory of its exact size.
  Body* beginBody(DeclId function);
  void finishBody(Body& body);
  Expr operator[](ExprId id) const { return body()[id]; }
  Expr& edit(ExprId id) const { return body().expressions[id]; }
  TypeId typeIdOf(ExprId id) const { return body()[id].type; }
  const Type& typeOf(ExprId id) const { return types[typeIdOf(id)]; }
  SourceRange rangeOf(ExprId id) const { return body()[id].range; }
  bool isError(ExprId id) const { return body()[id].isError(); }

  /// Adds an expression. Unless `expression` has them, derives its precision from the operands, and its constant too.
  ExprId add(Expr expression, std::span<const ExprId> operands);
  ExprId add(const Expr& expression, std::initializer_list<ExprId> operands) {
    return add(expression, std::span(operands.begin(), operands.size()));
  }
  ExprId add(Expr expression) const {
    expression.operands = {};
    return body().expressions.add(expression);
  }
  ExprId literal(ConstantId value, SourceRange range);
  ExprId errorAt(SourceRange range) { return add({.range = range}); }
  StmtId addStatement(const Stmt& statement) const { return body().statements.add(statement); }

  void addReference(const Reference& reference) const {
    if (options().recordsReferences) {
      body().references.push_back(reference);
    }
  }
  void referTo(DeclId declaration, SourceRange range, ExprId expression = {}) const;
  void referToBuiltinType(TypeId type, SourceRange range) const;
  /// The liveness of code that runs where `condition`, which may have an error, is `value`.
  Liveness livenessWhere(ExprId condition, bool value) const;
  /// Fills in the fact's function, liveness and site.
  void addFact(Fact fact, SourceRange range);

  // Diagnostics.

  Site site(SourceRange range) const { return {context.origin, range}; }

  /// The arguments are strings, names, types or integers. The result is valid until the next report.
  template <typename... Arguments>
  Diagnostic& report(const DiagnosticKind& kind, SourceRange range, const Arguments&... arguments) {
    return withInstantiations(builder.report(kind, site(range), arguments...));
  }
  /// Reports, and returns an expression with the error.
  template <typename... Arguments>
  ExprId fail(const DiagnosticKind& kind, SourceRange range, const Arguments&... arguments) {
    report(kind, range, arguments...);
    return errorAt(range);
  }

  /// Whether a feature may be used here. If not, reports what it needs, with a fix. `subject` is a phrase that can
  /// start a sentence: "'subgroupAdd'", "a 'switch' statement".
  bool require(const Availability& availability, SourceRange range, std::string_view subject);
  /// The same for a name, which the message quotes.
  bool require(const Availability& availability, SourceRange range, Name name);

 private:
  Diagnostic& withInstantiations(Diagnostic& diagnostic) const;
  void reportObstacle(Obstacle obstacle, const Availability& availability, SourceRange range, std::string_view subject);

  std::unique_ptr<LanguageRules> rules_;
  std::vector<Body> spareBodies_;
};

/// Enters another context, in which no local name of the present one is in sight, until the end of the C++ scope.
class ContextSwitch {
 public:
  ContextSwitch(Checker& checker, CheckerContext context);
  ContextSwitch(const ContextSwitch&) = delete;
  ContextSwitch& operator=(const ContextSwitch&) = delete;
  ~ContextSwitch();

 private:
  Checker& checker_;
  CheckerContext saved_;
};

/// Opens a block scope until the end of the C++ scope.
class BlockScope {
 public:
  /// `end` is where the scope ends in the source.
  BlockScope(Checker& checker, std::uint32_t end) : scopes_(checker.scopes) { scopes_.open(end); }
  BlockScope(const BlockScope&) = delete;
  BlockScope& operator=(const BlockScope&) = delete;
  ~BlockScope() { scopes_.close(); }

 private:
  Scopes& scopes_;
};

}  // namespace shaderd
