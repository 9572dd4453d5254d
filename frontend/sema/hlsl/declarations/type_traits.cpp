#include "frontend/sema/hlsl/declarations/type_traits.h"

#include <algorithm>
#include <vector>
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"

namespace shaderd::hlsl {

TypeId unevaluatedType(Checker& checker, syntax::ExprId source) {
  const std::size_t factCount = checker.builder.item().facts.size();
  const ExprId value = checkExpression(checker, source);
  // The operand is not evaluated, so the facts that it added to this function go. A template's instance keeps its own.
  std::vector<Fact>& facts = checker.builder.item().facts;
  const DeclId function = checker.context.function != nullptr ? checker.context.function->canonical() : DeclId();
  const auto isOwn = [function](const Fact& fact) { return fact.function == function; };
  facts.erase(std::remove_if(facts.begin() + static_cast<std::ptrdiff_t>(factCount), facts.end(), isOwn), facts.end());
  return checker.typeIdOf(value);
}

TypeId instantiateIsSame(Checker& checker, std::span<const TypeArgument> arguments, SourceRange range) {
  if (arguments.size() != 2) {
    checker.report(diag::kHlslTemplateArgumentCount, range, kIsSameTrait, 2, arguments.size());
    return kErrorType;
  }
  const bool isSame = arguments.front() == arguments.back();
  const Name name = checker.names.intern(isSame ? "std::true_type" : "std::false_type");
  const DeclId scope = checker.builder.declareBuiltIn({.kind = DeclKind::Type, .name = name});
  const Name value = checker.names.intern("value");
  if (declaredIn(checker, scope, value).empty()) {
    bindIn(checker, scope, value,
           checker.builder.declareBuiltIn({.kind = DeclKind::Enumerator,
                                           .name = value,
                                           .parent = scope,
                                           .type = kBoolType,
                                           .constant = checker.constants.boolean(isSame)}));
  }
  return checker.types.intern({.kind = TypeKind::Struct, .name = name, .declaration = scope});
}

}  // namespace shaderd::hlsl
