// The walk over an expression's syntax, and names.
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/calls.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/support/scoped_value.h"

namespace shaderd {
namespace {

bool isReadOnlyVariable(const Qualifiers& qualifiers) {
  const Storage storage = qualifiers.storage;
  return qualifiers.has(Qualifier::Const) || storage == Storage::Input || storage == Storage::Uniform ||
         storage == Storage::PushConstant || storage == Storage::ShaderRecord ||
         (storage == Storage::Buffer && qualifiers.has(Qualifier::ReadOnly));
}

Expr variableUse(ExprKind kind, std::uint32_t id, TypeId type, const Qualifiers& qualifiers, ConstantId constant) {
  Expr use{.kind = kind,
           .precision = qualifiers.precision,
           .flags = {ExprFlag::Place},
           .type = type,
           .constant = constant,
           .detail = id};
  use.flags.set(ExprFlag::ReadOnly, isReadOnlyVariable(qualifiers));
  return use;
}

ExprId useGlobal(Checker& checker, const Decl& variable, SourceRange range) {
  Expr use = variableUse(ExprKind::Global, variable.id.index(), variable.type, variable.qualifiers, variable.constant);
  use.range = range;
  if (variable.kind == DeclKind::Enumerator) {
    use.flags = {};
  } else if (checker.options().hlsl.isBackwardCompatible && variable.qualifiers.storage == Storage::Uniform &&
             !variable.qualifiers.has(Qualifier::Const) && !checker.types[variable.type].holdsObject) {
    use.flags.clear(ExprFlag::ReadOnly);
  }
  return checker.add(use);
}

ExprId useField(Checker& checker, const Decl& field, SourceRange range) {
  const ExprId self = useThis(checker, range);
  const TypeId holder = checker.declaration(field.parent).type;
  const ExprId object = self ? findBase(checker, self, holder) : ExprId();
  if (!object || field.index >= checker.types[holder].fields.size()) {
    return checker.fail(diag::kNeedsObject, range, field.name);
  }
  checker.edit(self).flags.set(ExprFlag::Implicit);
  return buildField(checker, object, field.index, range);
}

ExprId useBlockMember(Checker& checker, const Decl& member, SourceRange range) {
  const Decl& block = checker.declaration(member.owner);
  if (&block == checker.openBlock.variable && member.index >= checker.types[block.type].fields.size()) {
    checker.openBlock.variable->type = checker.types.intern(*checker.openBlock.typeSoFar);
  }
  if (member.index >= checker.types[block.type].fields.size()) {
    return checker.errorAt(range);
  }
  const ExprId object = useGlobal(checker, block, range);
  checker.edit(object).flags.set(ExprFlag::Implicit);
  return buildField(checker, object, member.index, range);
}

std::string_view kindPhrase(DeclKind kind) {
  if (kind == DeclKind::Function || kind == DeclKind::FunctionTemplate) {
    return "a function";
  }
  return kind == DeclKind::Namespace ? "a namespace" : "a type";
}

/// The latest declaration of a name, unless that is a function which shares the name with a variable.
const Decl& declarationAsValue(Checker& checker, const DeclIds& declarations) {
  const Decl& latest = checker.declaration(declarations.front());
  if (latest.kind == DeclKind::Function && checker.rules().scopeRules().separatesFunctionNames) {
    for (const DeclId id : declarations) {
      if (const Decl& other = checker.declaration(id); other.kind != DeclKind::Function) {
        return other;
      }
    }
  }
  return latest;
}

/// Whether `using namespace` has brought two variables together, of which neither hides the other.
bool isAmbiguous(Checker& checker, const Lookup& lookup) {
  if (lookup.declarations.size() < 2) {
    return false;
  }
  const auto isRival = [&checker](const Decl& found) {
    if (found.kind != DeclKind::Variable && found.kind != DeclKind::BlockMember) {
      return false;
    }
    const Decl* space = found.parent ? &checker.declaration(found.parent) : nullptr;
    return space == nullptr || (space->kind == DeclKind::Namespace && !space->parent);
  };
  const Decl& first = checker.declaration(lookup.declarations[0]);
  const Decl& second = checker.declaration(lookup.declarations[1]);
  return !checker.context.scope && first.parent != second.parent && isRival(first) && isRival(second);
}

ExprId checkName(Checker& checker, const syntax::Path& path) {
  if (path.segments.empty()) {
    return checker.errorAt(path.range);
  }
  const SourceRange range = checker.syntax().last(path).identifier.range;
  const Lookup lookup = lookUp(checker, path);
  if (lookup.local) {
    return lookup.enclosingBody != nullptr ? useEnclosingLocal(checker, *lookup.enclosingBody, lookup.local, range)
                                           : useLocal(checker, lookup.local, range);
  }
  if (!lookup.empty()) {
    const Decl& found = declarationAsValue(checker, lookup.declarations);
    if (checker.syntax().simpleName(path) && isAmbiguous(checker, lookup)) {
      checker.report(diag::kHlslAmbiguousName, range, found.name);
    }
    return found.kind == DeclKind::FunctionTemplate ? checker.rules().checkTemplateValue(found, path)
                                                    : useDeclaration(checker, found, range);
  }
  const Name name = joinedName(checker, path);
  if (const ExprId builtin = checker.rules().findBuiltinValue(name, path.range)) {
    return builtin;
  }
  if (checker.rules().classifyBuiltinName(name) == syntax::NameKind::Type) {
    return checker.fail(diag::kNotAValue, path.range, name, "a type");
  }
  reportUndeclared(checker, diag::kUndeclaredName, name, path.range);
  return checker.errorAt(path.range);
}

ExprId checkUnaryExpression(Checker& checker, const syntax::Expr& source) {
  const ExprId operand = checkExpression(checker, source.first);
  if (checker.isError(operand) || (isIncrement(source.operation) && !checkWritable(checker, operand, false))) {
    return checker.errorAt(source.range);
  }
  return checker.rules().checkUnary(source.operation, operand, source);
}

/// An operand that matters only where `condition` is `value`.
ExprId checkBranch(Checker& checker, syntax::ExprId source, ExprId condition, bool value) {
  const ScopedValue liveness(checker.context.liveness, checker.livenessWhere(condition, value));
  return checkExpression(checker, source);
}

ExprId checkSecondOperand(Checker& checker, const syntax::Expr& source, ExprId first) {
  if (source.operation == Operator::LogicalAnd || source.operation == Operator::LogicalOr) {
    return checkBranch(checker, source.second, first, source.operation == Operator::LogicalAnd);
  }
  const bool isAssigned = source.kind == syntax::ExprKind::Assign && source.operation == Operator::None;
  return isAssigned ? checker.rules().checkAssignedValue(source.second, checker.typeIdOf(first))
                    : checkExpression(checker, source.second);
}

ExprId checkTwoOperands(Checker& checker, const syntax::Expr& source) {
  LanguageRules& rules = checker.rules();
  const ExprId first = checkExpression(checker, source.first);
  const ExprId second = checkSecondOperand(checker, source, first);
  if (checker.isError(first) || checker.isError(second)) {
    // An element's type does not depend on its index, so what is done with it can still be checked.
    const Type& type = checker.typeOf(first);
    if (source.kind == syntax::ExprKind::Index && (type.isArray() || type.isVector() || type.isMatrix())) {
      return buildIndex(checker, first, second, type.element, source.range);
    }
    if (source.kind == syntax::ExprKind::Assign) {
      checkWritable(checker, first, source.operation == Operator::None);
    }
    return checker.add({.range = source.range}, {first, second});
  }
  switch (source.kind) {
    case syntax::ExprKind::Binary:
      return rules.checkBinary(source.operation, first, second, source);
    case syntax::ExprKind::Assign:
      return rules.checkAssignment(first, second, source);
    case syntax::ExprKind::Index:
      return rules.checkIndex(first, second, source.range);
    default:
      return checker.add({.kind = ExprKind::Comma, .type = checker.typeIdOf(second), .range = source.range},
                         {first, second});
  }
}

ExprId checkConditionalExpression(Checker& checker, const syntax::Expr& source) {
  const ExprId condition = checkExpression(checker, source.first);
  const ExprId ifTrue = checkBranch(checker, source.second, condition, true);
  const ExprId ifFalse = checkBranch(checker, source.third, condition, false);
  if (checker.isError(condition) || checker.isError(ifTrue) || checker.isError(ifFalse)) {
    return checker.errorAt(source.range);
  }
  return checker.rules().checkConditional(condition, ifTrue, ifFalse, source);
}

ExprId checkMemberExpression(Checker& checker, const syntax::Expr& source) {
  const ExprId object = checkExpression(checker, source.first);
  if (checker.isError(object) || source.path.segments.empty()) {
    return checker.errorAt(source.range);
  }
  return checker.rules().checkMember(object, source.path, source.range);
}

ExprId dispatchExpression(Checker& checker, const syntax::Expr& source) {
  using Kind = syntax::ExprKind;
  switch (source.kind) {
    case Kind::Error:
      return checker.errorAt(source.range);
    case Kind::Number:
      if (const std::optional<ConstantId> known = checker.plainNumbers.find(source.token.name)) {
        return checker.literal(*known, source.range);
      }
      [[fallthrough]];
    case Kind::String:
    case Kind::Character:
      return checker.rules().checkLiteral(source);
    case Kind::True:
    case Kind::False:
      return checker.literal(checker.constants.boolean(source.kind == Kind::True), source.range);
    case Kind::This: {
      const ExprId self = useThis(checker, source.range);
      return self ? self : checker.fail(diag::kNeedsObject, source.range, "this");
    }
    case Kind::Name:
      return checkName(checker, source.path);
    case Kind::Type: {
      const TypeId type = checker.rules().resolveType(checker.syntax()[source.type]);
      return type == kErrorType ? checker.errorAt(source.range)
                                : checker.fail(diag::kNotAValue, source.range, type, "a type");
    }
    case Kind::Unary:
      return checkUnaryExpression(checker, source);
    case Kind::Binary:
    case Kind::Assign:
    case Kind::Index:
    case Kind::Comma:
      return checkTwoOperands(checker, source);
    case Kind::Conditional:
      return checkConditionalExpression(checker, source);
    case Kind::Call:
      return checkCallExpression(checker, source);
    case Kind::Member:
      return checkMemberExpression(checker, source);
    case Kind::Cast:
    case Kind::SizeOf:
    case Kind::List:
      break;
  }
  return checker.rules().checkOtherExpression(source);
}

}  // namespace

ExprId checkExpression(Checker& checker, syntax::ExprId source) {
  if (checker.builder.isCutShort()) {
    return checker.errorAt(checker.syntax()[source].range);
  }
  const ExprId result = dispatchExpression(checker, checker.syntax()[source]);
  if (!checker.isError(result)) {
    checker.rules().inspectExpression(result);
  }
  return result;
}

ExprId useLocal(Checker& checker, LocalId id, SourceRange range) {
  const Local& local = checker.body()[id];
  Expr use = variableUse(ExprKind::Local, id.index(), local.type, local.qualifiers, local.constant);
  use.range = range;
  const ExprId result = checker.add(use);
  checker.addReference({range, Reference::Kind::Local, false, id.index(), result});
  return result;
}

ExprId useEnclosingLocal(Checker& checker, Body& enclosing, LocalId id, SourceRange range) {
  {
    // The use is noted in the body that has the local, where renaming and the warnings look for it.
    const ScopedValue body(checker.context.body, &enclosing);
    useLocal(checker, id, range);
  }
  const Local& local = enclosing[id];
  if (local.constant) {
    return checker.literal(local.constant, range);
  }
  if (local.type == kErrorType) {
    return checker.errorAt(range);
  }
  if (local.qualifiers.storage == Storage::Private) {
    return checker.fail(diag::kUnsupported, range, "a method's use of a static variable of the function around it");
  }
  return checker.fail(local.qualifiers.has(Qualifier::Const) ? diag::kEnclosingRunTimeValue : diag::kEnclosingVariable,
                      range, local.name);
}

ExprId useDeclaration(Checker& checker, const Decl& declaration, SourceRange range) {
  ExprId result;
  switch (declaration.kind) {
    case DeclKind::Variable:
    case DeclKind::Enumerator:
      result = useGlobal(checker, declaration, range);
      break;
    case DeclKind::BlockMember:
      result = useBlockMember(checker, declaration, range);
      break;
    case DeclKind::Field:
      result = useField(checker, declaration, range);
      break;
    default:
      result = checker.fail(diag::kNotAValue, range, declaration.name, kindPhrase(declaration.kind));
      break;
  }
  checker.referTo(declaration.id, range, result);
  return result;
}

ExprId useThis(Checker& checker, SourceRange range) {
  const Decl* function = checker.context.function;
  if (function == nullptr || !function->flags.has(DeclFlag::Method)) {
    return {};
  }
  return checker.add(
      {.kind = ExprKind::This, .flags = {ExprFlag::Place}, .type = function->relatedType, .range = range});
}

}  // namespace shaderd
