// The defaults of the languages' hooks.
#include "frontend/sema/language_rules.h"

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/core/calls.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/support/format.h"

namespace shaderd {

bool LanguageRules::isBetterMatch(std::span<const ConversionCost> first, std::span<const ConversionCost> second) {
  bool isBetterSomewhere = false;
  for (std::size_t index = 0; index < first.size(); ++index) {
    if (first[index] > second[index]) {
      return false;
    }
    isBetterSomewhere = isBetterSomewhere || first[index] < second[index];
  }
  return isBetterSomewhere;
}

ExprId LanguageRules::applyConversion(ExprId value, TypeId to) {
  return buildConversion(*core_, value, to);
}

ExprId LanguageRules::checkSelector(ExprId value) {
  const Type& type = core_->typeOf(value);
  if (type.kind == TypeKind::Enum) {
    return buildConversion(*core_, value, type.element);
  }
  if (type.isScalar() && isInteger(type.scalar) && !isLiteral(type.scalar)) {
    return value;
  }
  if (isConvertible(*core_, core_->typeIdOf(value), kIntType)) {
    return applyConversion(value, kIntType);
  }
  return core_->fail(diag::kInvalidSelector, core_->rangeOf(value), core_->typeIdOf(value));
}

ExprId LanguageRules::checkMember(ExprId object, const syntax::Path& member, SourceRange range) {
  return checkPlainMember(*core_, object, member, range);
}

ExprId LanguageRules::checkIndex(ExprId base, ExprId index, SourceRange range) {
  const Type& type = core_->typeOf(base);
  if (!type.isArray() && !type.isVector() && !type.isMatrix()) {
    return core_->fail(diag::kNotIndexable, core_->rangeOf(base), core_->typeIdOf(base));
  }
  if (const Type& indexType = core_->typeOf(index); !indexType.isScalar() || !isInteger(indexType.scalar)) {
    return core_->fail(diag::kIndexNotInteger, core_->rangeOf(index), core_->typeIdOf(index));
  }
  return buildIndex(*core_, base, index, type.element, range);
}

ExprId LanguageRules::checkAssignment(ExprId target, ExprId value, const syntax::Expr& source) {
  return checkPlainAssignment(*core_, target, value, source);
}

ExprId LanguageRules::checkTemplateValue(const Decl& found, const syntax::Path& path) {
  return useDeclaration(*core_, found, path.range);
}

ExprId LanguageRules::checkAssignedValue(syntax::ExprId source, TypeId /*type*/) {
  return checkExpression(*core_, source);
}

ExprId LanguageRules::checkCall(CallSite& call) {
  return resolveCall(*core_, call);
}

void LanguageRules::requireNewerTarget(std::string_view name, std::string_view needs, SourceRange range) {
  core_->report(diag::kNeedsVersion, range, inQuotes(name), needs);
}

}  // namespace shaderd
