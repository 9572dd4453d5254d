#include "frontend/sema/hlsl/templates/selection.h"

#include <algorithm>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/calls.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/templates/deduction.h"
#include "frontend/sema/hlsl/templates/registry.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

/// Defaults may stand on the first declaration or on the latest.
const Decl& declarationWithDefaults(Checker& checker, const Decl& primary) {
  const Template& pattern = *primary.pattern;
  const bool hasDefaults = !pattern.parameters.empty() && hasDefaultArgument(*pattern.tree, pattern.parameters.back());
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): declarations belong to their items.
  return hasDefaults ? primary : checker.declaration(primary.canonical());
}

std::optional<InstanceScope::Misfit> fitArguments(Checker& checker, const Decl& primary, Arguments& arguments,
                                                  SourceRange use) {
  InstanceScope scope(checker, declarationWithDefaults(checker, primary), primary.parent, use);
  return scope.bindArguments(arguments);
}

/// The arguments with which a partial specialization spells out `wanted`, if there are any.
std::optional<Arguments> matchSpecialization(Checker& checker, const Decl& primary, const Decl& partial,
                                             const Arguments& wanted, SourceRange use) {
  Deduction deduction(checker, partial, {});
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
  const bool agrees = spelled && !fitArguments(checker, primary, *spelled, {}) && *spelled == wanted;
  return agrees ? std::optional(own) : std::nullopt;
}

}  // namespace

std::optional<Arguments> completeArguments(Checker& checker, const Decl& primary, std::span<const TypeArgument> given,
                                           SourceRange use) {
  if (std::ranges::count(given, kErrorType, &TypeArgument::type) > 0 || !mayInstantiate(checker, use)) {
    return std::nullopt;
  }
  Arguments arguments(given.begin(), given.end());
  const std::optional<InstanceScope::Misfit> misfit = fitArguments(checker, primary, arguments, use);
  if (!misfit) {
    return arguments;
  }
  if (!misfit->expected.empty()) {
    checker.report(diag::kHlslTemplateArgumentKind, use, primary.name, misfit->index + 1, misfit->expected);
  } else if (given.empty()) {
    checker.report(diag::kHlslNeedsTemplateArguments, use, primary.name);
  } else {
    checker.report(diag::kHlslTemplateArgumentCount, use, primary.name, primary.pattern->parameters.size(),
                   given.size());
  }
  return std::nullopt;
}

bool definesMemberOf(Checker& checker, const Decl& definition, Arguments own, const Decl& instance, SourceRange use) {
  if (declaredIn(checker, instance.owner, checker.names.intern(registry::kPartialSpecializations)).empty()) {
    return true;
  }
  const syntax::Tree& tree = *definition.pattern->tree;
  const std::span<const syntax::Segment> path =
      tree[tree[definition.pattern->source->declarators].front().path.segments];
  const ScopedValue quiet(checker.builder.isQuiet, true);
  InstanceScope scope(checker, definition, definition.parent, use);
  if (scope.bindArguments(own)) {
    return false;
  }
  std::optional<Arguments> spelled = checkTemplateArguments(checker, path[path.size() - 2].arguments);
  return spelled && !fitArguments(checker, checker.declaration(instance.owner), *spelled, {}) &&
         *spelled == checker.types[instance.type].arguments;
}

Choice chooseDefinition(Checker& checker, const Decl& primary, const Arguments& arguments, SourceRange use) {
  Choice best;
  for (const DeclId id :
       declaredIn(checker, primary.canonical(), checker.names.intern(registry::kPartialSpecializations))) {
    const Decl& partial = checker.declaration(id);
    if (best.holder != nullptr && specificityOf(*partial.pattern) <= specificityOf(*best.holder->pattern)) {
      continue;
    }
    if (std::optional<Arguments> own = matchSpecialization(checker, primary, partial, arguments, use)) {
      best = {&partial, std::move(*own)};
    }
  }
  const std::optional<std::uint64_t> definition = checker.builder.state(registry::kDefinition, primary.canonical());
  return best.holder == nullptr && definition ? Choice{&checker.declaration(DeclId(*definition)), arguments} : best;
}

}  // namespace shaderd::hlsl
