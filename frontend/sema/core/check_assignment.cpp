// Places, and writing to them.
#include <string>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/support/format.h"

namespace shaderd {
namespace {

bool repeatsComponent(Swizzle swizzle) {
  std::uint32_t seen = 0;
  for (std::uint32_t position = 0; position < swizzle.size(); ++position) {
    const std::uint32_t bit = 1U << swizzle[position];
    if ((seen & bit) != 0) {
      return true;
    }
    seen |= bit;
  }
  return false;
}

/// The variable's name, or for an anonymous block the member's.
std::string describePlace(Checker& checker, ExprId place) {
  Name name;
  for (; checker[place].isPart(); place = checker.body().operand(place)) {
    if (checker[place].kind == ExprKind::Member) {
      name = checker.typeOf(checker.body().operand(place)).fields[checker[place].detail].name;
    }
  }
  const Expr root = checker[place];
  if (root.kind == ExprKind::Local) {
    name = checker.body()[root.local()].name;
  } else if (root.kind == ExprKind::Global && !root.flags.has(ExprFlag::Implicit)) {
    name = checker.declaration(root.declaration()).name;
  }
  return name ? inQuotes(checker.names[name]) : "this";
}

/// Points at the innermost field that is `readonly`, or else at the variable.
void noteReadOnlyDeclaration(Checker& checker, ExprId place, Diagnostic& diagnostic) {
  for (; checker[place].isPart(); place = checker.body().operand(place)) {
    const Expr part = checker[place];
    const Field* field =
        part.kind == ExprKind::Member ? &checker.typeOf(checker.body().operand(place)).fields[part.detail] : nullptr;
    if (field != nullptr && field->declaration && field->qualifiers.has(Qualifier::ReadOnly)) {
      diagnostic.note(diag::kDeclaredHere, Site::nameOf(field->declaration), checker.names[field->name]);
      return;
    }
  }
  if (const Expr root = checker[place]; root.kind == ExprKind::Local) {
    const Local& local = checker.body()[root.local()];
    diagnostic.note(diag::kDeclaredHere, checker.site(local.nameRange), checker.names[local.name]);
  } else if (root.kind == ExprKind::Global) {
    const Decl& variable = checker.declaration(root.declaration());
    if (variable.name && !variable.isBuiltIn()) {
      diagnostic.note(diag::kDeclaredHere, Site::nameOf(variable.id), checker.names[variable.name]);
    }
  }
}

std::string_view reasonForReadOnly(const Qualifiers& qualifiers, bool holdsObject) {
  if (qualifiers.has(Qualifier::Const)) {
    return "constant";
  }
  if (qualifiers.storage == Storage::Input) {
    return "an input";
  }
  const bool isUniform = qualifiers.storage == Storage::Uniform || qualifiers.storage == Storage::PushConstant;
  return isUniform && !holdsObject ? "a uniform" : "read-only";
}

}  // namespace

Qualifiers qualifiersOf(Checker& checker, ExprId place) {
  QualifierFlags ofFields;
  for (; checker[place].isPart(); place = checker.body().operand(place)) {
    if (checker[place].kind == ExprKind::Member) {
      ofFields |= checker.typeOf(checker.body().operand(place)).fields[checker[place].detail].qualifiers.flags;
    }
  }
  Qualifiers qualifiers;
  if (const Expr root = checker[place]; root.kind == ExprKind::Local) {
    qualifiers = checker.body()[root.local()].qualifiers;
  } else if (root.kind == ExprKind::Global) {
    qualifiers = checker.declaration(root.declaration()).qualifiers;
  }
  qualifiers.flags |= ofFields;
  return qualifiers;
}

bool checkWritable(Checker& checker, ExprId place, bool isOverwrite) {
  const Expr target = checker[place];
  if (target.isError()) {
    return false;
  }
  if (!target.isPlace()) {
    checker.report(diag::kNotAPlace, target.range);
    return false;
  }
  if (target.flags.has(ExprFlag::ReadOnly)) {
    const bool holdsObject = checker.typeOf(checker.body().rootOf(place)).holdsObject;
    Diagnostic& diagnostic = checker.report(diag::kReadOnly, target.range, describePlace(checker, place),
                                            reasonForReadOnly(qualifiersOf(checker, place), holdsObject));
    noteReadOnlyDeclaration(checker, place, diagnostic);
    return false;
  }
  for (ExprId part = place;;) {
    Expr& expression = checker.edit(part);
    if (expression.kind == ExprKind::Swizzle && repeatsComponent(expression.swizzle())) {
      checker.report(diag::kRepeatedComponent, expression.range);
      return false;
    }
    expression.flags.set(ExprFlag::Written);
    expression.flags.set(ExprFlag::Overwritten, isOverwrite);
    // A conversion that is a place keeps the leading part of its operand, and a comma is its last operand.
    if (!expression.isPart() && expression.kind != ExprKind::Convert && expression.kind != ExprKind::Comma) {
      break;
    }
    const std::span<const ExprId> operands = checker.body().operandsOf(expression);
    part = expression.kind == ExprKind::Comma ? operands.back() : operands.front();
  }
  checker.rules().inspectWrite(place);
  return true;
}

ExprId checkPlainAssignment(Checker& checker, ExprId target, ExprId value, const syntax::Expr& source) {
  const bool isCompound = source.operation != Operator::None;
  if (!checkWritable(checker, target, !isCompound)) {
    return checker.errorAt(source.range);
  }
  const TypeId type = checker.typeIdOf(target);
  if (!isCompound) {
    value = coerce(checker, value, type, "the assignment");
    return checker.add({.kind = ExprKind::Assign, .type = checker.typeIdOf(value), .range = source.range},
                       {target, value});
  }

  const auto placeholderFor = [&checker](ExprId operand, std::uint32_t number) {
    const Expr original = checker[operand];
    return checker.add({.kind = ExprKind::Placeholder,
                        .precision = original.precision,
                        .flags = {ExprFlag::Implicit},
                        .type = original.type,
                        .constant = original.constant,
                        .detail = number,
                        .range = original.range});
  };
  const ExprId current = placeholderFor(target, 0);
  const ExprId computed = checker.rules().checkBinary(source.operation, current, placeholderFor(value, 1), source);
  const ExprId result = coerce(checker, computed, type, "the assignment");
  return checker.add({.kind = ExprKind::CompoundAssign,
                      .operation = source.operation,
                      .type = checker.typeIdOf(result),
                      .range = source.range},
                     {target, value, result});
}

}  // namespace shaderd
