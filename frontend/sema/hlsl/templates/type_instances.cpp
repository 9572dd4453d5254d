// The instances of struct and alias templates.

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/incomplete_types.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/templates/first_phase.h"
#include "frontend/sema/hlsl/templates/registry.h"
#include "frontend/sema/hlsl/templates/selection.h"
#include "frontend/sema/hlsl/templates/specializations.h"
#include "frontend/sema/hlsl/templates/templates.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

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
  const DeclIds definitions = declaredIn(checker, instance.owner, checker.names.intern(registry::kStaticDefinitions));
  for (auto id = definitions.rbegin(); id != definitions.rend(); ++id) {
    const Decl& holder = checker.declaration(*id);
    if (!definesMemberOf(checker, holder, arguments, instance, use)) {
      continue;
    }
    InstanceScope scope(checker, holder, holder.parent, use);
    if (!scope.bindArguments(arguments)) {
      scope.keepBody();
      checkGlobalVariables(checker, *holder.pattern->source);
    }
  }
}

const Decl& makeStructInstance(Checker& checker, const Decl& typeTemplate, const Arguments& arguments, Choice choice,
                               SourceRange use) {
  checker.builder.spend(Budget::Instances, 1, checker.site(use));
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

Specifiers expandAlias(Checker& checker, const Decl& alias, Arguments arguments, SourceRange use) {
  InstanceScope scope(checker, alias, alias.parent, use);
  scope.bindArguments(arguments);
  const syntax::Decl& source = *alias.pattern->source;
  const Specifiers specifiers = resolveSpecifiers(checker, source.type, Subject::Type);
  return {applyDeclarator(checker, specifiers.type, checker.syntax()[source.declarators].front()),
          specifiers.qualifiers};
}

}  // namespace

Specifiers instantiateType(Checker& checker, const Decl& typeTemplate, std::span<const TypeArgument> given,
                           SourceRange use) {
  const std::optional<Arguments> arguments = completeArguments(checker, typeTemplate, given, use);
  if (!arguments) {
    return {};
  }
  if (typeTemplate.pattern->source->kind == syntax::DeclKind::Typedef) {
    return expandAlias(checker, typeTemplate, *arguments, use);
  }
  const Decl* known = findStructInstance(checker, typeTemplate, *arguments);
  if (isDefinedStruct(known)) {
    return {known->type};
  }
  if (isInFirstPhase(checker)) {
    return {};
  }
  Choice choice = chooseDefinition(checker, typeTemplate, *arguments, use);
  if (choice.holder == nullptr) {
    return {(known != nullptr ? *known
                              : makeStructInstance(checker, typeTemplate, *arguments, {&typeTemplate, *arguments}, use))
                .type};
  }
  // The instance stays, so its faults must be told even if the use is only a trial.
  const ScopedValue loud(checker.builder.isQuiet, isKnownFaulty(checker, *choice.holder));
  const Decl& instance = makeStructInstance(checker, typeTemplate, *arguments, choice, use);
  defineStaticMembers(checker, instance, std::move(choice.arguments), use);
  return {instance.type};
}

TypeId enclosingInstance(Checker& checker, const Decl& typeTemplate) {
  for (DeclId scope = checker.context.scope; scope; scope = checker.declaration(scope).parent) {
    const Decl& enclosing = checker.declaration(scope);
    if (enclosing.owner == typeTemplate.canonical() || enclosing.canonical() == typeTemplate.canonical()) {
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
