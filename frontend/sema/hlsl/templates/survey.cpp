#include "frontend/sema/hlsl/templates/survey.h"

#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/functions.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/sema/hlsl/templates/pattern.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

/// Each has the error type, so nothing is concluded of what depends on it.
void declareUnknownParameters(Checker& checker, const Decl& holder) {
  const syntax::Tree& tree = checker.syntax();
  for (const syntax::DeclId id : holder.pattern->parameters) {
    const syntax::Decl& source = tree[id];
    const bool isType = source.kind == syntax::DeclKind::TypeParameter;
    const syntax::Identifier& name = isType ? source.name : tree[source.declarators].front().name;
    const TypeId written = resolveSpecifiers(checker, source.type, Subject::Type).type;
    if (!name.name) {
      continue;
    }
    const Decl& parameter = checker.declare({.kind = isType ? DeclKind::Alias : DeclKind::Enumerator,
                                             .name = name.name,
                                             .parent = holder.id,
                                             .type = isType ? kErrorType : written,
                                             .nameRange = name.range,
                                             .range = source.range});
    checker.scopes.bind(name.name, {.declaration = parameter.id});
    bindIn(checker, holder.id, name.name, parameter.id);
  }
}

void surveyFunction(Checker& checker, Decl& holder, const syntax::Decl& source) {
  Decl signature = checkSignature(checker, source);
  holder.type = signature.type;
  holder.parameters = std::move(signature.parameters);
  holder.relatedType = signature.relatedType;
  holder.flags.set(DeclFlag::Method, signature.flags.has(DeclFlag::Method));
  if (source.body) {
    checkFunctionBody(checker, holder, source);
  }
}

/// Keeps what was declared from number `first` on out of the module.
void withdrawFromModule(Item& item, std::size_t first) {
  for (std::size_t index = first; index < item.declarations.size(); ++index) {
    Decl& declaration = *item.declarations[index];
    declaration.flags.clear(DeclFlag::Definition);
    declaration.qualifiers.storage = Storage::None;
    declaration.initializer = {};
  }
}

}  // namespace

void surveyTemplate(Checker& checker, Decl& holder) {
  if (!checker.options().recordsReferences || checker.context.origin) {
    return;
  }
  Item& item = checker.builder.item();
  const std::size_t declarationCount = item.declarations.size();
  const std::size_t factCount = item.facts.size();
  const std::size_t annotationCount = item.moduleAnnotations.size();
  const syntax::Decl& source = *holder.pattern->source;

  const ScopedValue surveying(sharedStateOf(checker).isSurveying, true);
  const ScopedValue quiet(checker.builder.isQuiet, true);
  const BlockScope parameters(checker, source.range.end);
  declareUnknownParameters(checker, holder);
  if (source.kind == syntax::DeclKind::Function) {
    surveyFunction(checker, holder, source);
  } else if (source.kind != syntax::DeclKind::Struct) {
    resolveSpecifiers(checker, source.type, Subject::Type);
  } else if (source.isDefinition) {
    defineStruct(checker, holder, source, {});
  }

  withdrawFromModule(item, declarationCount);
  item.facts.resize(factCount);
  item.moduleAnnotations.resize(annotationCount);
}

bool isSurveying(Checker& checker) {
  return sharedStateOf(checker).isSurveying;
}

}  // namespace shaderd::hlsl
