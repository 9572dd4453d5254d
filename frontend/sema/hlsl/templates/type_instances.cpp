// The instances of struct and alias templates.
#include <algorithm>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/templates/deduction.h"
#include "frontend/sema/hlsl/templates/registry.h"
#include "frontend/sema/hlsl/templates/specializations.h"
#include "frontend/sema/hlsl/templates/templates.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

using Arguments = std::vector<TypeArgument>;

/// A template or partial specialization, with the arguments for its own parameters.
struct Choice {
  const Decl* holder = nullptr;
  Arguments arguments;
};

/// Defaults may stand on the first declaration or on the latest.
const Decl& declarationWithDefaults(Checker& checker, const Decl& typeTemplate) {
  const Template& pattern = *typeTemplate.pattern;
  const bool hasDefaults = !pattern.parameters.empty() && hasDefaultArgument(*pattern.tree, pattern.parameters.back());
  return hasDefaults ? typeTemplate : checker.declaration(typeTemplate.canonical());
}

std::optional<InstanceScope::Misfit> fitArguments(Checker& checker, const Decl& typeTemplate, Arguments& arguments,
                                                  SourceRange use) {
  InstanceScope scope(checker, declarationWithDefaults(checker, typeTemplate), typeTemplate.parent, use);
  return scope.bindArguments(arguments);
}

/// Adds the defaults, or reports why the arguments do not fit.
std::optional<Arguments> completeArguments(Checker& checker, const Decl& typeTemplate,
                                           std::span<const TypeArgument> given, SourceRange use) {
  if (std::ranges::count(given, kErrorType, &TypeArgument::type) > 0 || !mayInstantiate(checker, use)) {
    return std::nullopt;
  }
  Arguments arguments(given.begin(), given.end());
  const std::optional<InstanceScope::Misfit> misfit = fitArguments(checker, typeTemplate, arguments, use);
  if (!misfit) {
    return arguments;
  }
  if (!misfit->expected.empty()) {
    checker.report(diag::kHlslTemplateArgumentKind, use, typeTemplate.name, misfit->index + 1, misfit->expected);
  } else if (given.empty()) {
    checker.report(diag::kHlslNeedsTemplateArguments, use, typeTemplate.name);
  } else {
    checker.report(diag::kHlslTemplateArgumentCount, use, typeTemplate.name, typeTemplate.pattern->parameters.size(),
                   given.size());
  }
  return std::nullopt;
}

/// The arguments with which a partial specialization spells out `wanted`, if there are any.
std::optional<Arguments> matchSpecialization(Checker& checker, const Decl& typeTemplate, const Decl& partial,
                                             const Arguments& wanted, SourceRange use) {
  Deduction deduction(checker, *partial.pattern, {});
  if (!deduction.matchArguments(specializedArguments(*partial.pattern), wanted)) {
    return std::nullopt;
  }
  Arguments own = deduction.result();
  const ScopedValue quiet(checker.builder.isQuiet, true);
  InstanceScope scope(checker, partial, partial.parent, use);
  if (scope.bindArguments(own)) {
    return std::nullopt;
  }
  std::optional<Arguments> spelled = checkTemplateArguments(checker, specializedArguments(*partial.pattern));
  const bool agrees = spelled && !fitArguments(checker, typeTemplate, *spelled, {}) && *spelled == wanted;
  return agrees ? std::optional(own) : std::nullopt;
}

/// No holder if the template has no definition yet.
Choice chooseDefinition(Checker& checker, const Decl& typeTemplate, const Arguments& arguments, SourceRange use) {
  Choice best;
  for (const DeclId id :
       declaredIn(checker, typeTemplate.canonical(), checker.names.intern(registry::kPartialSpecializations))) {
    const Decl& partial = checker.declaration(id);
    if (best.holder != nullptr && specificityOf(*partial.pattern) <= specificityOf(*best.holder->pattern)) {
      continue;
    }
    if (std::optional<Arguments> own = matchSpecialization(checker, typeTemplate, partial, arguments, use)) {
      best = {&partial, std::move(*own)};
    }
  }
  const std::optional<std::uint64_t> primary = checker.builder.state(registry::kDefinition, typeTemplate.canonical());
  return best.holder == nullptr && primary ? Choice{&checker.declaration(DeclId(*primary)), arguments} : best;
}

/// The instance as it was declared so far, or null.
const Decl* findStructInstance(Checker& checker, const Decl& typeTemplate, const Arguments& arguments) {
  const std::optional<std::uint64_t> known =
      checker.builder.state(registry::kInstance, typeTemplate.canonical(), arguments);
  return known ? &checker.declaration(DeclId(*known)) : nullptr;
}

bool isDefinedStruct(const Decl* instance) {
  return instance != nullptr && instance->flags.has(DeclFlag::Definition);
}

/// The instance's `owner` is its template.
Decl& declareStructInstance(Checker& checker, const Decl& typeTemplate, const Arguments& arguments,
                            const syntax::Decl& source) {
  const Decl* earlier = findStructInstance(checker, typeTemplate, arguments);
  Decl& instance = checker.builder.declare({.kind = DeclKind::Type,
                                            .name = typeTemplate.name,
                                            .parent = typeTemplate.parent,
                                            .owner = typeTemplate.canonical(),
                                            .first = earlier != nullptr ? earlier->canonical() : DeclId(),
                                            .origin = checker.context.origin,
                                            .nameRange = source.name.range,
                                            .range = source.range},
                                           fingerprintOf(arguments));
  instance.flags.set(DeclFlag::Instance, static_cast<bool>(checker.context.origin));
  instance.flags.set(DeclFlag::Definition, source.isDefinition);
  instance.type = incompleteStruct(checker, instance, arguments);
  checker.builder.setState(instance.id.index(), registry::kInstance, typeTemplate.canonical(), arguments);
  return instance;
}

void defineStaticMembers(Checker& checker, const Decl& instance, Arguments arguments, SourceRange use) {
  const std::vector<DeclId> definitions =
      declaredIn(checker, instance.owner, checker.names.intern(registry::kStaticDefinitions));
  for (auto id = definitions.rbegin(); id != definitions.rend(); ++id) {
    const Decl& holder = checker.declaration(*id);
    InstanceScope scope(checker, holder, holder.parent, use);
    if (!scope.bindArguments(arguments)) {
      scope.keepBody();
      checkGlobalVariables(checker, *holder.pattern->source);
    }
  }
}

const Decl& makeStructInstance(Checker& checker, const Decl& typeTemplate, const Arguments& arguments, Choice choice,
                               SourceRange use) {
  InstanceScope scope(checker, *choice.holder, typeTemplate.parent, use);
  scope.bindArguments(choice.arguments);
  scope.keepBody();
  const syntax::Decl& source = *choice.holder->pattern->source;
  Decl& instance = declareStructInstance(checker, typeTemplate, arguments, source);
  if (source.isDefinition) {
    scope.shareArguments(instance.id);
    defineStruct(checker, instance, source, arguments);
  }
  return instance;
}

TypeId expandAlias(Checker& checker, const Decl& alias, Arguments arguments, SourceRange use) {
  InstanceScope scope(checker, alias, alias.parent, use);
  scope.bindArguments(arguments);
  const syntax::Decl& source = *alias.pattern->source;
  const TypeId type = resolveSpecifiers(checker, source.type, Subject::Type).type;
  return applyDeclarator(checker, type, checker.syntax()[source.declarators].front());
}

}  // namespace

TypeId instantiateType(Checker& checker, const Decl& typeTemplate, std::span<const TypeArgument> given,
                       SourceRange use) {
  const std::optional<Arguments> arguments = completeArguments(checker, typeTemplate, given, use);
  if (!arguments) {
    return kErrorType;
  }
  if (typeTemplate.pattern->source->kind == syntax::DeclKind::Typedef) {
    return expandAlias(checker, typeTemplate, *arguments, use);
  }
  const Decl* known = findStructInstance(checker, typeTemplate, *arguments);
  if (isDefinedStruct(known)) {
    return known->type;
  }
  Choice choice = chooseDefinition(checker, typeTemplate, *arguments, use);
  if (choice.holder == nullptr) {
    return (known != nullptr ? *known
                             : makeStructInstance(checker, typeTemplate, *arguments, {&typeTemplate, *arguments}, use))
        .type;
  }
  // The instance stays, so its faults must be told even if the use is only a trial.
  const ScopedValue loud(checker.builder.isQuiet, false);
  const Decl& instance = makeStructInstance(checker, typeTemplate, *arguments, std::move(choice), use);
  defineStaticMembers(checker, instance, *arguments, use);
  return instance.type;
}

TypeId enclosingInstance(Checker& checker, const Decl& typeTemplate) {
  for (DeclId scope = checker.context.scope; scope; scope = checker.declaration(scope).parent) {
    if (const Decl& enclosing = checker.declaration(scope); enclosing.owner == typeTemplate.canonical()) {
      return enclosing.type;
    }
  }
  return {};
}

void specializeStruct(Checker& checker, const Decl& typeTemplate, const syntax::Decl& source) {
  checker.referTo(typeTemplate.id, source.name.range);
  const std::optional<Arguments> given = checkTemplateArguments(checker, checker.syntax().last(source.path).arguments);
  if (given && !source.isDefinition) {
    return;
  }
  const std::optional<Arguments> arguments =
      given ? completeArguments(checker, typeTemplate, *given, source.path.range) : std::nullopt;
  if (!arguments) {
    return;
  }
  if (isDefinedStruct(findStructInstance(checker, typeTemplate, *arguments))) {
    checker.report(diag::kHlslLateSpecialization, source.path.range, typeTemplate.name);
    return;
  }
  defineStruct(checker, declareStructInstance(checker, typeTemplate, *arguments, source), source, *arguments);
}

}  // namespace shaderd::hlsl
