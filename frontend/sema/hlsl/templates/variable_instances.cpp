// The instances of variable templates.
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/templates/first_phase.h"
#include "frontend/sema/hlsl/templates/registry.h"
#include "frontend/sema/hlsl/templates/selection.h"
#include "frontend/sema/hlsl/templates/templates.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

DeclId instantiateVariable(Checker& checker, const Decl& primary, const Arguments& arguments, SourceRange use) {
  if (const std::optional<std::uint64_t> known = checker.builder.state(registry::kInstance, primary.id, arguments)) {
    return DeclId(*known);
  }
  Choice choice = chooseDefinition(checker, primary, arguments, use);
  if (choice.holder == nullptr || isInFirstPhase(checker)) {
    return {};
  }
  const ScopedValue loud(checker.builder.isQuiet, isKnownFaulty(checker, *choice.holder));
  InstanceScope scope(checker, *choice.holder, primary.parent, use);
  scope.bindArguments(choice.arguments);
  scope.keepBody();
  const syntax::Decl& source = *choice.holder->pattern->source;
  syntax::Declarator declarator = checker.syntax()[source.declarators].front();
  declarator.path = {};
  const Specifiers specifiers = resolveSpecifiers(checker, source.type, Subject::Global);
  const TypeId type = applyDeclarator(checker, specifiers.type, declarator);
  const DeclId instance = checkGlobalVariable(checker, source, declarator, type, specifiers.qualifiers);
  checker.builder.setState(instance.index(), registry::kInstance, primary.id, arguments);
  return instance;
}

}  // namespace

ExprId useTemplateAsValue(Checker& checker, const Decl& found, const syntax::Path& path) {
  const syntax::Segment& segment = checker.syntax().last(path);
  if (found.pattern->source->kind != syntax::DeclKind::Variables) {
    return useDeclaration(checker, found, segment.identifier.range);
  }
  checker.referTo(found.id, segment.identifier.range);
  const std::optional<Arguments> given = checkTemplateArguments(checker, segment.arguments);
  const std::optional<Arguments> arguments =
      given ? completeArguments(checker, found, *given, path.range) : std::nullopt;
  const DeclId instance = arguments ? instantiateVariable(checker, found, *arguments, path.range) : DeclId();
  return instance ? useDeclaration(checker, checker.declaration(instance), path.range) : checker.errorAt(path.range);
}

}  // namespace shaderd::hlsl
