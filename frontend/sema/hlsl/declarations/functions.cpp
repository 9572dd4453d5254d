#include "frontend/sema/hlsl/declarations/functions.h"

#include <algorithm>

#include <string>
#include <unordered_set>
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/incomplete_types.h"
#include "frontend/sema/hlsl/declarations/matrix_order.h"
#include "frontend/sema/hlsl/declarations/operator_functions.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/expressions/initializers.h"
#include "frontend/sema/hlsl/templates/templates.h"

namespace shaderd::hlsl {
namespace {

void checkDefault(Checker& checker, const syntax::Declarator& declarator, Parameter& parameter) {
  parameter.hasDefault = true;
  const ExprId value = checkInitializer(checker, declarator.initializer, parameter.type);
  // The core checks a default without a value again with the body, and would repeat the error.
  const bool isReported = checker.isError(value) && !checker.builder.isQuiet;
  parameter.defaultValue = isReported ? checker.constants.integer(0) : checker[value].constant;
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
  if (!checker.types[checker.types.innermost(parameter.type)].flags.has(TypeFlag::Incomplete)) {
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

/// Only the declaration inside the struct says whether a member is static.
bool adoptMemberDeclaration(Checker& checker, Decl& function) {
  const Decl* earlier = findEarlierFunction(checker, function);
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
  const Decl* earlier = findEarlierFunction(checker, function);
  return earlier != nullptr && earlier->content != function.content && earlier->flags.has(DeclFlag::Definition);
}

/// `in` and `out` tell overloads apart.
bool overloadsByDirection(Checker& checker, const Decl& function) {
  const Decl* earlier = findEarlierFunction(checker, function);
  return earlier != nullptr && !haveSameOutputs(*earlier, function);
}

bool isNamedAsStruct(Checker& checker, const Decl& function) {
  const DeclIds earlier = declaredIn(checker, function.parent, function.name);
  return earlier.size() == 1 && checker.declaration(earlier.front()).kind == DeclKind::Type;
}

void checkDefaultsAreTrailing(Checker& checker, const Decl& function, const syntax::Decl& source) {
  const auto firstDefault = std::ranges::find(function.parameters, true, &Parameter::hasDefault);
  const auto gap = std::find_if(firstDefault, function.parameters.end(),
                                [](const Parameter& parameter) { return !parameter.hasDefault; });
  if (gap != function.parameters.end() && findEarlierFunction(checker, function) == nullptr) {
    const auto index = static_cast<std::size_t>(gap - function.parameters.begin());
    checker.report(diag::kHlslMissingDefault, checker.syntax()[checker.syntax()[source.members][index]].range,
                   index + 1);
  }
}

/// What a function's head may not say, whatever else declares it.
void checkHead(Checker& checker, const Decl& function, const syntax::Decl& source) {
  if (source.isConst && !function.flags.has(DeclFlag::Method)) {
    checker.report(diag::kHlslMisplacedKeyword, function.nameRange, "const", "a function that has no object");
  }
  const auto isShared = [](const Parameter& it) { return isSharedReference(it) && !it.qualifiers.annotations; };
  if (std::ranges::any_of(function.parameters, isShared) &&
      (function.qualifiers.has(Qualifier::Export) ||
       checker.program.findAttribute(function.qualifiers.annotations, "noinline") != nullptr)) {
    checker.report(diag::kHlslMisplacedKeyword, function.nameRange, "groupshared",
                   "a parameter of a function that is not inlined");
  }
  const std::string& name = checker.names[function.name];
  const bool isOperator = name.starts_with("operator") && name.find_first_of("+-*/%&|^<>=!~[,") != std::string::npos;
  std::unordered_set<Name> names;
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const SourceRange range = checker.syntax()[checker.syntax()[source.members][index]].range;
    // A body's parameters clash as its locals.
    if (!source.body && parameter.name && !names.insert(parameter.name).second) {
      checker.report(diag::kRedeclaration, range, parameter.name);
    }
    if (isOperator && parameter.hasDefault) {
      checker.report(diag::kHlslUnexpectedInitializer, range, "an operator's parameter");
    }
  }
}

void checkRedeclaration(Checker& checker, const Decl& function, const syntax::Decl& source, bool isQualified) {
  const Decl* earlier = findEarlierFunction(checker, function);
  if (earlier == nullptr || !haveSameOutputs(*earlier, function) ||
      (source.body && earlier->flags.has(DeclFlag::Definition))) {
    return;
  }
  if (isQualified && !source.body && !source.isTemplate) {
    checker.report(diag::kHlslMisplacedDeclaration, function.nameRange, "a member without a body", "outside its scope");
  } else if (function.qualifiers.has(Qualifier::Static) &&
             !checker.declaration(earlier->canonical()).qualifiers.has(Qualifier::Static)) {
    checker.report(diag::kHlslDiffersFromEarlier, function.nameRange, function.name, "being 'static'")
        .note(diag::kPreviousDeclaration, Site::nameOf(earlier->id), checker.names[function.name]);
  }
  for (std::size_t index = 0; index < function.parameters.size() && checker.context.function == nullptr; ++index) {
    if (function.parameters[index].hasDefault && earlier->parameters[index].hasDefault) {
      checker
          .report(diag::kHlslRepeatedDefault, checker.syntax()[checker.syntax()[source.members][index]].range,
                  index + 1)
          .note(diag::kPreviousDeclaration, Site::nameOf(earlier->id), checker.names[function.name]);
    }
  }
}

/// The result's type, with the keywords that go with it.
Specifiers checkResult(Checker& checker, const syntax::Decl& source, const syntax::Declarator& declarator) {
  const syntax::Tree& tree = checker.syntax();
  if (source.type && tree[source.type].definition && tree[tree[source.type].definition].isDefinition) {
    checker.report(diag::kHlslMisplacedDeclaration, tree[source.type].range, "a type", "in a function's result");
  }
  Specifiers result = resolveSpecifiers(checker, source.type, Subject::Function);
  result.type = applyDeclarator(checker, result.type, declarator);
  // A prototype may return a struct that is not yet defined.
  if (source.body ? result.type != kVoidType && !isBeingDefined(checker, result.type) : result.type == kStringType) {
    result.type = checkStorable(checker, result.type, declarator.name);
  }
  result.qualifiers.flags.clear(Qualifier::Const);
  resolveMatrixOrder(checker, result.type, result.qualifiers);
  return result;
}

}  // namespace

Decl* declareFromSource(Checker& checker, const syntax::Decl& source) {
  const auto quiet = quietIfMalformed(checker, source);
  const syntax::Path& path = checker.syntax()[source.declarators].front().path;
  const bool isQualified = path.segments.count > 1;
  const std::optional<DeclId> parent = isQualified ? parentFor(checker, path) : checker.context.scope;
  const ScopedValue scope(checker.context.scope, parent.value_or(DeclId()));
  Decl signature = checkSignature(checker, source);
  if (!parent || !signature.name || (isQualified && !adoptMemberDeclaration(checker, signature))) {
    return nullptr;
  }
  if (checker.options().hlsl.enables16BitTypes) {
    signature.content = minimumPrecisionSpellings(checker, source);
    if (source.body && isMergedOverload(checker, signature)) {
      checker.report(diag::kHlslMergedOverload, signature.nameRange, signature.name);
      return nullptr;
    }
  }
  checkRedeclaration(checker, signature, source, isQualified);
  // A prototype inside a function declares one of the enclosing namespace.
  const ScopedValue outside(checker.context.function, nullptr);
  const bool isNew = overloadsByDirection(checker, signature) || isNamedAsStruct(checker, signature);
  Decl& function = isNew ? declareNamed(checker, std::move(signature)) : declareFunction(checker, std::move(signature));
  awaitDefinitions(checker, function);
  checkFunctionInterface(checker, function, source);
  return &function;
}

void checkFunction(Checker& checker, const syntax::Decl& source) {
  Decl* function = source.declarators.empty() ? nullptr : declareFromSource(checker, source);
  if (function != nullptr && source.body) {
    checkFunctionBody(checker, *function, source);
  }
}

Decl checkSignature(Checker& checker, const syntax::Decl& source) {
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  const syntax::Identifier& name = declarator.name;
  const Specifiers result = checkResult(checker, source, declarator);
  Decl function{.kind = DeclKind::Function,
                .name = name.name,
                .parent = checker.context.scope,
                .type = result.type,
                .qualifiers = result.qualifiers,
                .origin = checker.context.origin,
                .nameRange = name.range,
                .range = source.range};
  function.flags.set(DeclFlag::Definition, static_cast<bool>(source.body));
  const Decl* parent = function.parent ? &checker.declaration(function.parent) : nullptr;
  if (parent != nullptr && isStructScope(*parent) && !function.qualifiers.has(Qualifier::Static)) {
    function.flags.set(DeclFlag::Method);
    function.relatedType = parent->type;
  }
  if (!source.isTemplate) {
    checkOperatorName(checker, source, function.flags.has(DeclFlag::Method));
  }
  applyInterface(checker, {Subject::Function, name, function.type, source.attributes, declarator.bindings},
                 function.qualifiers);
  function.parameters.reserve(source.members.count);
  for (const syntax::DeclId id : checker.syntax()[source.members]) {
    Parameter& parameter = function.parameters.emplace_back(checkParameter(checker, checker.syntax()[id]));
    // A body inside a struct's braces is checked once that struct is whole.
    if (source.body && !isBeingDefined(checker, parameter.type) &&
        !requireComplete(checker, parameter.type, {parameter.name, checker.syntax()[id].range})) {
      parameter.type = kErrorType;
    }
  }
  checkDefaultsAreTrailing(checker, function, source);
  checkHead(checker, function, source);
  return function;
}

}  // namespace shaderd::hlsl
