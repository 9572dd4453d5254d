// The instances of function templates, and the methods of struct templates.
#include <algorithm>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/functions.h"
#include "frontend/sema/hlsl/templates/deduction.h"
#include "frontend/sema/hlsl/templates/first_phase.h"
#include "frontend/sema/hlsl/templates/registry.h"
#include "frontend/sema/hlsl/templates/selection.h"
#include "frontend/sema/hlsl/templates/specializations.h"
#include "frontend/sema/hlsl/templates/templates.h"

namespace shaderd::hlsl {
namespace {

bool isSound(const Decl& signature) {
  return signature.type != kErrorType && std::ranges::count(signature.parameters, kErrorType, &Parameter::type) == 0;
}

/// No id if the arguments cannot be deduced or make no sense in the signature, which is no error. Only a
/// specialization knows its `result`.
DeclId instantiateSignature(Checker& checker, const Decl& functionTemplate, std::span<const TypeArgument> given,
                            std::span<const TypeId> argumentTypes, SourceRange use, TypeId result = {}) {
  const Template& pattern = *functionTemplate.pattern;
  const std::span<const syntax::DeclId> parameters = (*pattern.tree)[pattern.source->members];
  if (isInFirstPhase(checker) || pattern.source->kind != syntax::DeclKind::Function ||
      argumentTypes.size() > parameters.size() || !mayInstantiate(checker, use)) {
    return {};
  }
  Deduction deduction(checker, functionTemplate, given);
  for (std::size_t index = 0; index < argumentTypes.size(); ++index) {
    if (!deduction.matchFunctionParameter((*pattern.tree)[parameters[index]], argumentTypes[index])) {
      return {};
    }
  }
  if (result && !deduction.matchType((*pattern.tree)[pattern.source->type], result)) {
    return {};
  }
  std::vector<TypeArgument> arguments = deduction.result();
  const ScopedValue quiet(checker.builder.isQuiet, true);
  InstanceScope scope(checker, functionTemplate, functionTemplate.parent, use);
  if (scope.bindArguments(arguments)) {
    return {};
  }
  const DeclId primary = functionTemplate.canonical();
  if (const std::optional<std::uint64_t> known = checker.builder.state(registry::kInstance, primary, arguments)) {
    return DeclId(*known);
  }
  Decl signature = checkSignature(checker, *pattern.source);
  if (!isSound(signature)) {
    return {};
  }
  checker.builder.spend(Budget::Instances, 1, checker.site(signature.nameRange));
  signature.flags.clear(DeclFlag::Definition);
  signature.flags.set(DeclFlag::Instance);
  signature.pattern =
      std::make_shared<Template>(Template{pattern.tree, pattern.source, pattern.parameters, primary, arguments});
  signature.content = fingerprintOf(functionTemplate.content, primary, arguments);
  const DeclId instance = checker.builder.declare(std::move(signature), fingerprintOf(primary, arguments)).id;
  checker.builder.setState(instance.index(), registry::kInstance, primary, arguments);
  return instance;
}

void defineAs(Checker& checker, const Decl& instance, Decl definition, const syntax::Decl& source,
              InstanceScope* scope) {
  definition.first = instance.canonical();
  definition.flags.set(DeclFlag::Definition);
  definition.flags.set(DeclFlag::Method, instance.flags.has(DeclFlag::Method));
  definition.flags.set(DeclFlag::Instance, scope != nullptr);
  definition.relatedType = instance.relatedType;
  Decl& declared = checker.builder.declare(std::move(definition), fingerprintOf(instance.id));
  if (scope != nullptr) {
    scope->shareArguments(declared.id);
  }
  checkFunctionBody(checker, declared, source);
}

/// Makes the body from one pattern, unless its signature turns out to be that of another overload.
bool defineFrom(Checker& checker, const Decl& instance, const Decl& holder, std::vector<TypeArgument> arguments,
                SourceRange use) {
  const syntax::Decl& source = *holder.pattern->source;
  InstanceScope scope(checker, holder, instance.parent, use);
  const ScopedValue quiet(checker.builder.isQuiet, true);
  if (!source.body || scope.bindArguments(arguments)) {
    return false;
  }
  Decl definition = checkSignature(checker, source);
  if (!haveSameParameterTypes(definition, instance)) {
    return false;
  }
  checker.builder.isQuiet = isKnownFaulty(checker, holder);
  claimDefinition(checker, instance);
  defineAs(checker, instance, std::move(definition), source, &scope);
  return true;
}

/// A member that is defined outside its struct template has the parameters of that template, or of its
/// partial specialization, before its own.
void defineFromOutside(Checker& checker, const Decl& instance, SourceRange use) {
  if (!instance.parent || !checker.declaration(instance.parent).owner) {
    return;
  }
  const Decl& parent = checker.declaration(instance.parent);
  const Arguments ofParent = checker.types[parent.type].arguments;
  Arguments arguments = chooseDefinition(checker, checker.declaration(parent.owner), ofParent, use).arguments;
  arguments.insert(arguments.end(), instance.pattern->arguments.begin(), instance.pattern->arguments.end());
  for (const DeclId id : declaredIn(checker, parent.owner, checker.names.intern(registry::kMethodDefinitions))) {
    const Decl& holder = checker.declaration(id);
    if (holder.name == instance.name && definesMemberOf(checker, holder, arguments, parent, use) &&
        defineFrom(checker, instance, holder, arguments, use)) {
      return;
    }
  }
}

}  // namespace

DeclId instanceForCall(Checker& checker, const Decl& functionTemplate, const CallSite& call) {
  std::vector<TypeId> types;
  types.reserve(call.arguments.size());
  for (const ExprId argument : call.arguments) {
    types.push_back(checker.typeIdOf(argument));
  }
  return instantiateSignature(checker, functionTemplate, call.templateArguments, types, call.range);
}

void warnOfLiteralDeduction(Checker& checker, const CallSite& call, ExprId result) {
  if (checker[result].kind != ExprKind::Call) {
    return;
  }
  const Template* instance = checker.declaration(checker[result].declaration()).pattern.get();
  if (instance == nullptr || !instance->primary) {
    return;
  }
  const Decl& functionTemplate = checker.declaration(instance->primary);
  const syntax::Tree& tree = *functionTemplate.pattern->tree;
  const std::span<const syntax::DeclId> parameters = tree[functionTemplate.pattern->source->members];
  Deduction deduction(checker, functionTemplate, call.templateArguments);
  for (std::size_t index = 0; index < std::min(call.arguments.size(), parameters.size()); ++index) {
    deduction.matchFunctionParameter(tree[parameters[index]], checker.typeIdOf(call.arguments[index]));
  }
  if (deduction.hasLiteralGivenWay()) {
    checker.report(diag::kRefusedByDxc, call.range,
                   "to deduce one type from a literal and another value; give the literal a suffix or a cast");
  }
}

void keepMostSpecialized(Checker& checker, CallSite& call) {
  const auto isTemplate = [&](DeclId id) { return checker.declaration(id).kind == DeclKind::FunctionTemplate; };
  if (call.declarations.size() < 2 || std::ranges::count_if(call.declarations, isTemplate) < 2) {
    return;
  }
  struct Candidate {
    DeclId declaration;
    const Decl* instance;
    int specificity;
  };
  std::vector<Candidate> candidates;
  for (const DeclId id : call.declarations) {
    if (const DeclId instance = isTemplate(id) ? instanceForCall(checker, checker.declaration(id), call) : DeclId()) {
      candidates.push_back({id, &checker.declaration(instance), specificityOf(*checker.declaration(id).pattern)});
    }
  }
  for (const Candidate& candidate : candidates) {
    const bool isBeaten = std::ranges::any_of(candidates, [&](const Candidate& other) {
      return other.specificity > candidate.specificity && haveSameParameterTypes(*other.instance, *candidate.instance);
    });
    if (isBeaten) {
      call.declarations.removeIf([&](DeclId other) { return other == candidate.declaration; });
    }
  }
}

void defineInstance(Checker& checker, const Decl& function, SourceRange use) {
  if (!function.pattern || isInFirstPhase(checker) ||
      checker.builder.state(registry::kIsDefined, function.canonical()) ||
      checker.builder.state(registry::kIsSpecialized, function.canonical()) || !mayInstantiate(checker, use)) {
    return;
  }
  const Template& pattern = *function.pattern;
  const std::optional<std::uint64_t> definition =
      pattern.primary ? checker.builder.state(registry::kDefinition, pattern.primary) : std::nullopt;
  const Decl& holder = definition ? checker.declaration(DeclId(*definition)) : function;
  if (!defineFrom(checker, function, holder, pattern.arguments, use)) {
    defineFromOutside(checker, function, use);
  }
}

void deferDefinition(Checker& checker, Decl& method, const syntax::Decl& source) {
  method.flags.clear(DeclFlag::Definition);
  method.flags.set(DeclFlag::Instance);
  attachPattern(checker, method, source, {});
}

bool claimDefinition(Checker& checker, const Decl& instance) {
  if (checker.builder.state(registry::kIsDefined, instance.canonical())) {
    return false;
  }
  checker.builder.setState(1, registry::kIsDefined, instance.canonical());
  return true;
}

void specializeFunction(Checker& checker, const syntax::Decl& source) {
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  const syntax::Identifier& name = declarator.name;
  const std::optional<DeclId> parent = parentFor(checker, declarator.path);
  if (!parent || !name.name) {
    return;
  }
  const DeclIds declarations = lookUpIn(checker, *parent, name.name).declarations;
  const auto isTemplate = [&](DeclId id) { return checker.declaration(id).kind == DeclKind::FunctionTemplate; };
  if (declarator.path.segments.count > 1 && std::ranges::none_of(declarations, isTemplate)) {
    checkFunction(checker, source);
    return;
  }
  const std::optional<std::vector<TypeArgument>> given =
      declarator.path.segments.empty()
          ? std::vector<TypeArgument>()
          : checkTemplateArguments(checker, checker.syntax().last(declarator.path).arguments);
  const ScopedValue scope(checker.context.scope, *parent);
  Decl signature = checkSignature(checker, source);
  if (!given || !isSound(signature)) {
    return;
  }
  std::vector<TypeId> types;
  for (const Parameter& parameter : signature.parameters) {
    types.push_back(parameter.type);
  }
  for (const DeclId id : declarations) {
    const DeclId found = isTemplate(id) ? instantiateSignature(checker, checker.declaration(id), *given, types,
                                                               name.range, signature.type)
                                        : DeclId();
    if (!found || !haveSameParameterTypes(checker.declaration(found), signature) ||
        checker.declaration(found).type != signature.type) {
      continue;
    }
    checker.referTo(id, name.range);
    if (source.body && !claimDefinition(checker, checker.declaration(found))) {
      checker.report(diag::kHlslLateSpecialization, name.range, name.name);
    } else if (source.body) {
      defineAs(checker, checker.declaration(found), std::move(signature), source, nullptr);
    } else if (!source.keyword.name) {
      // Without `<>` it is an explicit instantiation.
      defineInstance(checker, checker.declaration(found), name.range);
    } else {
      checker.builder.setState(1, registry::kIsSpecialized, checker.declaration(found).canonical());
    }
    return;
  }
  checker.report(diag::kHlslNothingToSpecialize, name.range, name.name);
}

}  // namespace shaderd::hlsl
