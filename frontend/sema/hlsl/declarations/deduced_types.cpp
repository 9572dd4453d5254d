#include "frontend/sema/hlsl/declarations/deduced_types.h"

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/library/library.h"

namespace shaderd::hlsl {

VariableHeads::VariableHeads(Checker& checker, syntax::TypeId source, Subject subject)
    : checker_(checker),
      source_(source),
      subject_(subject),
      isDeduced_(source && checker.names[checker.syntax().simpleName(checker.syntax()[source].path)] == "auto"),
      stated_(isDeduced_ ? Specifiers() : resolveSpecifiers(checker, source, subject)) {}

VariableHead VariableHeads::of(const syntax::Declarator& declarator) const {
  if (!isDeduced_) {
    return {applyDeclarator(checker_, stated_.type, declarator), stated_.qualifiers};
  }
  const ExprId value = checkDecidingValue(declarator);
  Specifiers specifiers{withoutLiteral(checker_.types, checker_.typeIdOf(value))};
  applyKeywords(checker_, checker_.syntax()[source_], subject_, specifiers);
  return {applyDeclarator(checker_, specifiers.type, declarator), specifiers.qualifiers, value};
}

ExprId VariableHeads::checkDecidingValue(const syntax::Declarator& declarator) const {
  const syntax::Identifier& name = declarator.name;
  if (!declarator.initializer || !declarator.dimensions.empty() ||
      checker_.syntax()[declarator.initializer].kind == syntax::ExprKind::List) {
    return checker_.fail(diag::kHlslUndeducedType, name.range, name.name, "it needs one value, and no brackets");
  }
  const ExprId value = checkExpression(checker_, declarator.initializer);
  if (checker_.typeIdOf(value) == kStringType || checker_.typeOf(value).object == ObjectKind::Intermediate ||
      isStateSubobject(checker_, checker_.typeIdOf(value))) {
    return checker_.fail(diag::kHlslUndeducedType, name.range, name.name, "no variable has the type of its value");
  }
  return value;
}

}  // namespace shaderd::hlsl
