#include "frontend/sema/hlsl/declarations/functions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/expressions/initializers.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/sema/hlsl/templates/templates.h"

namespace shaderd::hlsl {
namespace {

/// An operator that can be overloaded, and how many parameters it takes besides its object.
struct OverloadableOperator {
  std::string_view spelling;
  std::uint32_t fewest = 1;
  std::uint32_t most = 1;
};

constexpr std::array<OverloadableOperator, 23> kOverloadableOperators{{
    {"+", 0, 1},
    {"-", 0, 1},
    {"!", 0, 0},
    {"~", 0, 0},
    {"*", 0, 1},
    {"/"},
    {"%"},
    {"&", 0, 1},
    {"|"},
    {"^"},
    {"<<"},
    {">>"},
    {"<"},
    {">"},
    {"<="},
    {">="},
    {"=="},
    {"!="},
    {"&&"},
    {"||"},
    {","},
    {"[]"},
    {"()", 0, UINT32_MAX},
}};

/// What follows "operator" in an operator function's name.
std::optional<std::string_view> operatorOf(std::string_view name) {
  constexpr std::string_view kPrefix = "operator";
  if (!name.starts_with(kPrefix)) {
    return std::nullopt;
  }
  name.remove_prefix(kPrefix.size());
  const bool isIdentifier =
      !name.empty() && (std::isalnum(static_cast<unsigned char>(name.front())) != 0 || name.front() == '_');
  return isIdentifier ? std::nullopt : std::optional(name);
}

void checkDefault(Checker& checker, const syntax::Declarator& declarator, Parameter& parameter) {
  parameter.hasDefault = true;
  const ExprId value = checkInitializer(checker, declarator.initializer, parameter.type);
  parameter.defaultValue = checker[value].constant;
}

Parameter checkParameter(Checker& checker, const syntax::Decl& source) {
  const Specifiers specifiers = resolveSpecifiers(checker, source.type, Subject::Parameter);
  Parameter parameter{.type = specifiers.type, .qualifiers = specifiers.qualifiers};
  Qualifiers& qualifiers = parameter.qualifiers;
  if (qualifiers.storage == Storage::Workgroup) {
    qualifiers.flags |= {Qualifier::In, Qualifier::Out, Qualifier::ByReference};
    qualifiers.storage = Storage::None;
  }
  if (!qualifiers.has(Qualifier::Out)) {
    qualifiers.flags.set(Qualifier::In);
  }
  if (source.declarators.empty()) {
    return parameter;
  }
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  const syntax::Identifier name{declarator.name.name, declarator.name.name ? declarator.name.range : source.range};
  parameter.name = name.name;
  parameter.type = applyDeclarator(checker, parameter.type, declarator);
  if (!checker.types[parameter.type].flags.has(TypeFlag::Incomplete) && parameter.type != kStringType) {
    parameter.type = checkStorable(checker, parameter.type, name);
  }
  resolveMatrixOrder(checker, parameter.type, qualifiers);
  applyInterface(checker, {Subject::Parameter, name, parameter.type, source.attributes, declarator.bindings},
                 qualifiers);
  if (declarator.initializer) {
    checkDefault(checker, declarator, parameter);
  }
  return parameter;
}

/// The declaration in the function's own scope that it repeats or defines, or null.
const Decl* findEarlierDeclaration(Checker& checker, const Decl& function) {
  for (const DeclId id : declaredIn(checker, function.parent, function.name)) {
    const Decl& earlier = checker.declaration(id);
    if (earlier.kind == DeclKind::Function && haveSameParameterTypes(earlier, function)) {
      return &earlier;
    }
  }
  return nullptr;
}

/// Only the declaration inside the struct says whether a member is static.
bool adoptMemberDeclaration(Checker& checker, Decl& function) {
  const Decl* earlier = findEarlierDeclaration(checker, function);
  if (earlier == nullptr) {
    const Name scope = function.parent ? checker.declaration(function.parent).name : Name();
    checker.report(diag::kHlslUndeclaredMember, function.nameRange, function.name, scope);
    return false;
  }
  function.flags.set(DeclFlag::Method, earlier->flags.has(DeclFlag::Method));
  function.qualifiers.flags.set(Qualifier::Static, earlier->qualifiers.has(Qualifier::Static));
  function.relatedType = earlier->relatedType;
  if (earlier->pattern && function.flags.has(DeclFlag::Definition)) {
    claimDefinition(checker, *earlier);
  }
  return true;
}

/// With 16-bit types a minimum-precision type is the plain one, yet functions may overload on the two.
Fingerprint minimumPrecisionSpellings(const Checker& checker, const syntax::Decl& source) {
  const syntax::Tree& tree = checker.syntax();
  Hasher hasher;
  for (const syntax::DeclId parameter : tree[source.members]) {
    const Name type = tree[parameter].type ? tree.simpleName(tree[tree[parameter].type].path) : Name();
    hasher.add(checker.names[type].starts_with("min1") ? type : Name());
  }
  return hasher.result();
}

bool isMergedOverload(Checker& checker, const Decl& function) {
  const Decl* earlier = findEarlierDeclaration(checker, function);
  return earlier != nullptr && earlier->content != function.content && earlier->flags.has(DeclFlag::Definition);
}

/// `in` and `out` tell overloads apart.
bool overloadsByDirection(Checker& checker, const Decl& function) {
  const Decl* earlier = findEarlierDeclaration(checker, function);
  const auto isOutput = [](const Parameter& parameter) { return parameter.qualifiers.has(Qualifier::Out); };
  return earlier != nullptr && !std::ranges::equal(earlier->parameters, function.parameters, {}, isOutput, isOutput);
}

void checkDefaultsAreTrailing(Checker& checker, const Decl& function, const syntax::Decl& source) {
  const auto firstDefault = std::ranges::find(function.parameters, true, &Parameter::hasDefault);
  const auto gap = std::find_if(firstDefault, function.parameters.end(),
                                [](const Parameter& parameter) { return !parameter.hasDefault; });
  if (gap != function.parameters.end() && findEarlierDeclaration(checker, function) == nullptr) {
    const auto index = static_cast<std::size_t>(gap - function.parameters.begin());
    checker.report(diag::kHlslMissingDefault, checker.syntax()[checker.syntax()[source.members][index]].range,
                   index + 1);
  }
}

/// A `switch` over an enum may cover every value without a `default`.
bool switchesOverEnum(const Checker& checker) {
  return std::ranges::any_of(checker.body().statements, [&](const Stmt& statement) {
    return statement.kind == StmtKind::Switch && checker[statement.expression].kind == ExprKind::Convert &&
           checker.typeOf(checker.body().operand(statement.expression)).kind == TypeKind::Enum;
  });
}

/// A half-typed statement may be the very `return` that is missing.
bool hasSyntaxError(const syntax::Tree& tree) {
  return std::ranges::any_of(tree.all<syntax::Stmt>(), &syntax::Stmt::isMalformed);
}

}  // namespace

void checkFunction(Checker& checker, const syntax::Decl& source) {
  if (source.declarators.empty()) {
    return;
  }
  Decl* function = nullptr;
  {
    const auto quiet = quietIfMalformed(checker, source);
    const syntax::Path& path = checker.syntax()[source.declarators].front().path;
    const bool isQualified = path.segments.count > 1;
    const std::optional<DeclId> parent = isQualified ? parentFor(checker, path) : checker.context.scope;
    const ScopedValue scope(checker.context.scope, parent.value_or(DeclId()));
    Decl signature = checkSignature(checker, source);
    if (!parent || !signature.name || (isQualified && !adoptMemberDeclaration(checker, signature))) {
      return;
    }
    // A prototype inside a function declares one of the enclosing namespace.
    const ScopedValue outside(checker.context.function, nullptr);
    if (checker.options().hlsl.enables16BitTypes) {
      signature.content = minimumPrecisionSpellings(checker, source);
      if (source.body && isMergedOverload(checker, signature)) {
        checker.report(diag::kHlslMergedOverload, signature.nameRange, signature.name);
        return;
      }
    }
    function = overloadsByDirection(checker, signature) ? &declareNamed(checker, std::move(signature))
                                                        : &declareFunction(checker, std::move(signature));
    checkFunctionInterface(checker, *function, source);
  }
  if (source.body) {
    checkFunctionBody(checker, *function, source);
  }
}

Decl checkSignature(Checker& checker, const syntax::Decl& source) {
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  const syntax::Identifier& name = declarator.name;
  if (source.type && checker.syntax()[source.type].definition &&
      checker.syntax()[checker.syntax()[source.type].definition].isDefinition) {
    checker.report(diag::kHlslMisplacedDeclaration, checker.syntax()[source.type].range, "a type",
                   "in a function's result");
  }
  const Specifiers specifiers = resolveSpecifiers(checker, source.type, Subject::Function);
  Decl function{.kind = DeclKind::Function,
                .name = name.name,
                .parent = checker.context.scope,
                .type = applyDeclarator(checker, specifiers.type, declarator),
                .qualifiers = specifiers.qualifiers,
                .origin = checker.context.origin,
                .nameRange = name.range,
                .range = source.range};
  function.qualifiers.flags.clear(Qualifier::Const);
  function.flags.set(DeclFlag::Definition, static_cast<bool>(source.body));
  const Decl* parent = function.parent ? &checker.declaration(function.parent) : nullptr;
  if (parent != nullptr && isStructScope(*parent) && !function.qualifiers.has(Qualifier::Static)) {
    function.flags.set(DeclFlag::Method);
    function.relatedType = parent->type;
  }
  if (!source.isTemplate) {
    checkOperatorName(checker, source, function.flags.has(DeclFlag::Method));
  }
  resolveMatrixOrder(checker, function.type, function.qualifiers);
  applyInterface(checker, {Subject::Function, name, function.type, source.attributes, declarator.bindings},
                 function.qualifiers);
  for (const syntax::DeclId parameter : checker.syntax()[source.members]) {
    function.parameters.push_back(checkParameter(checker, checker.syntax()[parameter]));
    if (source.body && !requireComplete(checker, function.parameters.back().type,
                                        {function.parameters.back().name, checker.syntax()[parameter].range})) {
      function.parameters.back().type = kErrorType;
    }
  }
  checkDefaultsAreTrailing(checker, function, source);
  return function;
}

bool haveSameParameterTypes(const Decl& first, const Decl& second) {
  return std::ranges::equal(first.parameters, second.parameters, {}, &Parameter::type, &Parameter::type);
}

void checkOperatorName(Checker& checker, const syntax::Decl& source, bool isMethod) {
  const syntax::Identifier& name = checker.syntax()[source.declarators].front().name;
  const std::optional<std::string_view> spelling = operatorOf(checker.names[name.name]);
  if (!spelling || !requireYear(checker, 2021, name.range, "overloading an operator")) {
    return;
  }
  const auto* row = std::ranges::find(kOverloadableOperators, *spelling, &OverloadableOperator::spelling);
  if (row == kOverloadableOperators.end()) {
    checker.report(diag::kHlslOperatorNotOverloadable, name.range,
                   spelling->empty() ? "a conversion" : "'" + checker.names[name.name] + "'");
  } else if (!isMethod) {
    checker.report(diag::kHlslOperatorNotMember, name.range, name.name);
  } else if (source.members.count < row->fewest || source.members.count > row->most) {
    checker.report(diag::kHlslOperatorArity, name.range, name.name, source.members.count);
  }
}

void checkReturns(Checker& checker, const Decl& function, SourceRange closingBrace) {
  const Body& body = checker.body();
  const bool hasResult = function.type != kVoidType && function.type != kErrorType;
  if (hasResult && body.root && canFallThrough(checker.program, body, body.root) && !switchesOverEnum(checker) &&
      !hasSyntaxError(checker.syntax())) {
    checker.report(diag::kHlslMissingReturn, closingBrace, function.name);
  }
}

}  // namespace shaderd::hlsl
