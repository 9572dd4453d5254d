#include "frontend/sema/hlsl/templates/first_phase.h"

#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/functions.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/sema/hlsl/templates/dependent_names.h"
#include "frontend/sema/hlsl/templates/pattern.h"
#include "frontend/sema/hlsl/templates/registry.h"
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
    if (const Type& type = checker.types[written];
        !isType && !type.isError() && type.kind != TypeKind::Enum && (!type.isScalar() || isFloat(type.scalar))) {
      checker.report(diag::kHlslValueParameterType, source.range, written);
    }
    if (!name.name) {
      continue;
    }
    const Decl& parameter = checker.declare({.kind = isType ? DeclKind::Alias : DeclKind::Enumerator,
                                             .name = name.name,
                                             .parent = holder.id,
                                             .type = isType ? kErrorType : written,
                                             .nameRange = name.range,
                                             .range = source.range});
    if (checker.scopes.findInInnermost(name.name) != nullptr) {
      checker.report(diag::kRedeclaration, name.range, name.name);
    }
    checker.scopes.bind(name.name, {.declaration = parameter.id});
    bindIn(checker, holder.id, name.name, parameter.id);
  }
}

void checkFunctionFirstPhase(Checker& checker, Decl& holder, const syntax::Decl& source) {
  Decl signature = checkSignature(checker, source);
  holder.type = signature.type;
  holder.parameters = std::move(signature.parameters);
  holder.relatedType = signature.relatedType;
  holder.flags.set(DeclFlag::Method, signature.flags.has(DeclFlag::Method));
  if (source.body) {
    checkFunctionBody(checker, holder, source);
  }
}

/// Whether no arguments could make the error go away.
bool isCertain(const Diagnostic& diagnostic) {
  static constexpr std::array kKinds{&diag::kUndeclaredName,       &diag::kUnknownType,
                                     &diag::kRedeclaration,        &diag::kInvalidArraySize,
                                     &diag::kInvalidNumber,        &diag::kMisplacedJump,
                                     &diag::kHlslEnumWithoutBody,  &diag::kHlslReservedWord,
                                     &diag::kHlslMisplacedKeyword, &diag::kHlslOperatorNotOverloadable,
                                     &diag::kEnclosingVariable,    &diag::kHlslValueParameterType};
  const Message& message = diagnostic.message;
  return std::ranges::count(kKinds, message.kind) > 0 && message.arguments.front().find("::") == std::string::npos;
}

/// A name may also come from a base that depends on a parameter, which is out of sight here.
bool mayInheritNames(const syntax::Tree& tree) {
  return std::ranges::any_of(tree.all<syntax::Decl>(),
                             [](const syntax::Decl& source) { return !source.bases.empty(); }) ||
         std::ranges::any_of(tree.all<syntax::Declarator>(),
                             [](const syntax::Declarator& declarator) { return declarator.path.segments.count > 1; });
}

void keepCertainErrors(Item& item, std::size_t first, const syntax::Tree& tree) {
  const auto firstReport = item.diagnostics.begin() + static_cast<std::ptrdiff_t>(first);
  const auto kept =
      mayInheritNames(tree) ? firstReport : std::stable_partition(firstReport, item.diagnostics.end(), isCertain);
  item.diagnostics.erase(kept, item.diagnostics.end());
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

void checkFirstPhase(Checker& checker, Decl& holder) {
  if (checker.context.origin) {
    return;
  }
  Item& item = checker.builder.item();
  const std::size_t declarationCount = item.declarations.size();
  const std::size_t factCount = item.facts.size();
  const std::size_t diagnosticCount = item.diagnostics.size();
  const std::size_t annotationCount = item.moduleAnnotations.size();
  const syntax::Decl& source = *holder.pattern->source;

  const ScopedValue firstPhase(sharedStateOf(checker).isInFirstPhase, true);
  const BlockScope parameters(checker, source.range.end);
  declareUnknownParameters(checker, holder);
  if (source.kind == syntax::DeclKind::Function) {
    checkFunctionFirstPhase(checker, holder, source);
  } else if (source.kind != syntax::DeclKind::Struct) {
    resolveSpecifiers(checker, source.type, Subject::Global);
  } else if (source.isDefinition) {
    defineStruct(checker, holder, source, {});
  }

  withdrawFromModule(item, declarationCount);
  item.facts.resize(factCount);
  item.moduleAnnotations.resize(annotationCount);
  keepCertainErrors(item, diagnosticCount, checker.syntax());
  if (item.diagnostics.size() > diagnosticCount) {
    checker.builder.setState(1, registry::kIsFaulty, holder.id);
  }
  warnOfUnmarkedDependentNames(checker, holder);
}

bool isKnownFaulty(Checker& checker, const Decl& holder) {
  return checker.builder.state(registry::kIsFaulty, anchorOf(holder)).has_value();
}

bool isInFirstPhase(Checker& checker) {
  return sharedStateOf(checker).isInFirstPhase;
}

}  // namespace shaderd::hlsl
