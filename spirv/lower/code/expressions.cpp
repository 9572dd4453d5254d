#include "spirv/lower/code/expressions.h"

#include <algorithm>

#include "frontend/builtins/overload.h"
#include "frontend/builtins/rows/row.h"
#include "frontend/support/limits.h"
#include "spirv/lower/code/calls.h"
#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/code/statements.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/operators.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// Lowers one expression, once its origin is set.
class ExpressionLowerer {
 public:
  ExpressionLowerer(Context& context, const Expr& expression)
      : context_(context), expression_(expression), operands_(context.body().operandsOf(expression)) {}

  Value value() {
    switch (expression_.kind) {
      case ExprKind::Local:
        return load(context_, localPlace(context_, expression_.local()));
      case ExprKind::Swizzle:
        return swizzled();
      case ExprKind::Length:
        return convert(context_, length(), expression_.type);
      case ExprKind::Unary:
        return applyUnary(context_, expression_.operation, operand(0));
      case ExprKind::Increment:
        return increment(lowerPlace(context_, operands_[0]));
      case ExprKind::Binary: {
        const Value left = operand(0);
        return applyBinary(context_, expression_.operation, left, operand(1), expression_.type);
      }
      case ExprKind::ShortCircuit:
        return shortCircuit();
      case ExprKind::Conditional:
        return conditional();
      case ExprKind::Select: {
        const SmallVector<Value, 4> values = allOperands();
        return select(context_, values[0], values[1], values[2]);
      }
      case ExprKind::Comma:
        return lowerValue(context_, lowerUpToLastOperand());
      case ExprKind::Assign:
      case ExprKind::CompoundAssign:
        return assign(lowerPlace(context_, operands_[0]));
      case ExprKind::Placeholder:
        return context_.activation().placeholders[expression_.detail];
      case ExprKind::Convert:
        return convert(context_, operand(0), expression_.type);
      case ExprKind::Construct:
        return constructFromOperands(context_, expression_.type, allOperands());
      case ExprKind::Flatten:
        return constructFromLeaves(context_, expression_.type, allOperands());
      case ExprKind::Diagonal:
        return constructDiagonal(context_, expression_.type, operand(0));
      case ExprKind::NonUniform:
        return markNonUniform(context_, operand(0));
      case ExprKind::Call:
        return lowerCall(context_, expression_);
      case ExprKind::BuiltinCall:
        return expression_.isPlace() ? load(context_, place()) : lowerBuiltinCall(context_, expression_);
      case ExprKind::DefaultArgument:
        return defaultArgument();
      default:
        return denotesPlace() ? load(context_, place()) : context_.unsupported("this expression", expression_.type);
    }
  }

  bool denotesPlace() const {
    const bool isAccess = expression_.kind >= ExprKind::Local && expression_.kind <= ExprKind::Dereference;
    if (expression_.kind == ExprKind::Convert) {
      return expression_.isPlace() && expression_.flags.has(ExprFlag::Written);
    }
    const bool isWrite = expression_.kind == ExprKind::Increment || expression_.kind == ExprKind::Assign ||
                         expression_.kind == ExprKind::CompoundAssign;
    const bool mayGivePlace =
        isWrite || expression_.kind == ExprKind::BuiltinCall || expression_.kind == ExprKind::Comma;
    return isAccess || (expression_.isPlace() && mayGivePlace);
  }

  Place place() {
    switch (expression_.kind) {
      case ExprKind::Local:
        return localPlace(context_, expression_.local());
      case ExprKind::Global:
        return globalPlace(context_, expression_.declaration());
      case ExprKind::This:
        return context_.activation().object;
      case ExprKind::Member:
        return fieldOf(context_, wholePlace(), expression_.detail);
      case ExprKind::Index: {
        Place whole = wholePlace();
        return elementOf(context_, std::move(whole), operand(1));
      }
      case ExprKind::Swizzle:
        return componentsOf(context_, wholePlace(), expression_.swizzle(), expression_.type);
      case ExprKind::Dereference:
        return contentsOf(context_, operand(0), expression_.type);
      case ExprKind::Convert:
        return leadingPartOf(context_, lowerPlace(context_, operands_[0]), expression_.type);
      case ExprKind::BuiltinCall:
        return lowerBuiltinPlace(context_, expression_);
      case ExprKind::Comma:
        return lowerPlace(context_, lowerUpToLastOperand());
      default: {
        Place target = lowerPlace(context_, operands_[0]);
        if (expression_.kind == ExprKind::Increment) {
          increment(target);
        } else {
          assign(target);
        }
        return target;
      }
    }
  }

 private:
  Value operand(std::size_t index) { return lowerValue(context_, operands_[index]); }
  const Expr& operandExpression(std::size_t index) const { return context_.body()[operands_[index]]; }

  SmallVector<Value, 4> allOperands() {
    SmallVector<Value, 4> values;
    for (const ExprId id : operands_) {
      values.push_back(lowerValue(context_, id));
    }
    return values;
  }

  /// The first operand. What a buffer is indexed for lies in the buffer, not in the variable that names it.
  Place wholePlace() {
    const bool isBuffer = context_[operandExpression(0).type].object == ObjectKind::StructuredBuffer;
    return isBuffer ? placeOf(context_, operand(0)) : lowerPlace(context_, operands_[0]);
  }

  Value swizzled() {
    if (expression_.swizzle().size() == 1) {
      return load(context_, place());
    }
    return swizzle(context_, operand(0), expression_.swizzle(), expression_.type);
  }

  Value length() {
    const Place whole = lowerPlace(context_, operands_[0]);
    const SpvId type = whole.isMemory() ? whole.pointee : context_.types.lower(whole.type);
    return context_.module.opOf(type) == Op::TypeRuntimeArray ? runtimeLength(context_, whole)
                                                              : lengthOfType(context_, type);
  }

  Value increment(const Place& target) {
    const Operator operation = expression_.operation;
    const bool isUp = operation == Operator::PreIncrement || operation == Operator::PostIncrement;

    const Value before = load(context_, target);
    const bool isReference = context_[before.type].kind == TypeKind::Reference;
    const Value one =
        integerConstant(context_, scalarType(isReference ? Scalar::Int64 : scalarOf(context_, before.type)), 1);
    const Value after = applyBinary(context_, isUp ? Operator::Add : Operator::Subtract, before, one, before.type);
    store(context_, target, after);
    return operation == Operator::PreIncrement || operation == Operator::PreDecrement ? asStored(target, after)
                                                                                      : before;
  }

  Value assign(const Place& target) {
    const ConstantId constant = expression_.kind == ExprKind::Assign ? operandExpression(1).constant : ConstantId();
    const bool isStorage =
        target.isMemory() && target.storage != StorageClass::Function && target.storage != StorageClass::Private;
    Value result = constant && isStorage ? lowerStoredConstant(context_, constant) : operand(1);
    if (expression_.kind == ExprKind::CompoundAssign) {
      const ScopedValue placeholders(context_.activation().placeholders, {load(context_, target), result});
      result = operand(2);
    }
    store(context_, target, result);
    return asStored(target, result);
  }

  /// A bit-field keeps only its own bits.
  Value asStored(const Place& target, const Value& value) {
    return target.kind == Place::Kind::Bits ? extractBits(context_, value, 0, target.bitCount) : value;
  }

  /// Lowers all operands of a comma but the last for their effects, and gives the last.
  ExprId lowerUpToLastOperand() {
    for (const ExprId id : operands_.first(operands_.size() - 1)) {
      lowerForEffect(context_, id);
    }
    return operands_.back();
  }

  /// Whether evaluating an expression needlessly costs less than a branch, and can do no harm.
  bool isTrivial(ExprId id, int depth = 2) const {
    const Expr& expression = context_.body()[id];
    const Type& type = context_[expression.type];
    if (!type.isScalar() && !type.isVector()) {
      return false;
    }
    if (expression.constant || expression.kind == ExprKind::Local) {
      return true;
    }
    const bool isCheap = expression.kind == ExprKind::Swizzle || expression.kind == ExprKind::Unary ||
                         (expression.kind == ExprKind::Binary && isComparison(expression.operation));
    return isCheap && depth > 0 && std::ranges::all_of(context_.body().operandsOf(expression), [&](ExprId part) {
             return isTrivial(part, depth - 1);
           });
  }

  Value shortCircuit() {
    const bool isAnd = expression_.operation == Operator::LogicalAnd;
    const Value left = operand(0);
    if (isTrivial(operands_[1])) {
      return applyBinary(context_, expression_.operation, left, operand(1), expression_.type);
    }
    const std::function<Value()> decided = [&] { return left; };
    const std::function<Value()> right = [&] { return operand(1); };
    return emitChoice(context_, left.id, expression_.type, isAnd ? right : decided, isAnd ? decided : right);
  }

  Value conditional() {
    const Value condition = operand(0);
    if (isTrivial(operands_[1]) && isTrivial(operands_[2])) {
      const Value ifTrue = operand(1);
      return select(context_, condition, ifTrue, operand(2));
    }
    if (expression_.type == kVoidType) {
      emitIf(
          context_, condition.id, [&] { operand(1); }, [&] { operand(2); });
      return {};
    }
    return emitChoice(
        context_, condition.id, expression_.type, [&] { return operand(1); }, [&] { return operand(2); });
  }

  Value defaultArgument() {
    // A default may call a function that has defaults, and so double the code at each step.
    std::size_t& depth = context_.function().openDefaultArguments;
    const ScopedValue deeper(depth, depth + 1);
    if (depth > limits::kNesting || !context_.hasRoom()) {
      context_.report(diag::kSpirvTooLarge);
    }
    if (context_.hasFailed()) {
      return zeroConstant(context_, expression_.type);
    }
    const LocalId parameter(
        static_cast<std::size_t>(context_.program.constants.integerValue(operandExpression(0).constant)));
    const DeclId function = expression_.declaration();
    for (const Decl* owner : {&context_.program[function], &context_.program.definitionOf(function)}) {
      if (owner->body != nullptr && (*owner->body)[parameter].initializer) {
        const ActivationScope scope(context_, *owner);
        return lowerValue(context_, (*owner->body)[parameter].initializer);
      }
    }
    return context_.unsupported("this default argument", expression_.type);
  }

  Context& context_;
  const Expr& expression_;
  std::span<const ExprId> operands_;
};

/// `RelaxedPrecision` lets a driver cut the operands short too, so a built-in whose result has a fixed precision, as
/// `bitCount` has, is still computed at that of its operands.
Precision operationPrecision(const Body& body, const Expr& expression) {
  Precision precision = expression.precision;
  if (expression.kind == ExprKind::BuiltinCall &&
      body.builtinCalls[expression.detail].overload->row->precision != Precision::None) {
    for (const ExprId operand : body.operandsOf(expression)) {
      precision = std::max(precision, body[operand].precision);
    }
  }
  return precision;
}

}  // namespace

Value lowerValue(Context& context, ExprId id) {
  const Expr& expression = context.body()[id];
  const OriginScope origin(context, expression.range);
  const bool isComputed = context.conventions.computesOnSpecializations && !expression.operands.empty() &&
                          context.program.constants.isSpecialized(expression.constant);
  if (expression.constant && !isComputed) {
    return lowerConstant(context, expression.constant);
  }
  const SpvId firstNewId = SpvId::local(context.builder().function().size());
  const Value value = ExpressionLowerer(context, expression).value();
  // An operand's id may be handed on as the result, as by an assignment. It keeps the operand's precision.
  if (SpvId& last = context.function().lastWithPrecision; value.id >= firstNewId && value.id > last) {
    if (isRelaxed(context, expression.type, operationPrecision(context.body(), expression))) {
      context.decorate(value.id, Decoration::RelaxedPrecision);
    }
    last = value.id;
  }
  return value;
}

Place lowerPlace(Context& context, ExprId id) {
  const Expr& expression = context.body()[id];
  ExpressionLowerer lowerer(context, expression);
  if (expression.constant || !lowerer.denotesPlace()) {
    return placeOf(context, lowerValue(context, id));
  }
  const OriginScope origin(context, expression.range);
  return lowerer.place();
}

void lowerForEffect(Context& context, ExprId id) {
  const Type& type = context[context.body()[id].type];
  if (const Expr& expression = context.body()[id]; expression.kind == ExprKind::Comma) {
    for (const ExprId operand : context.body().operandsOf(expression)) {
      lowerForEffect(context, operand);
    }
  } else if (type.isArray() || type.isStruct()) {
    lowerPlace(context, id);
  } else {
    lowerValue(context, id);
  }
}

bool isRelaxed(const Context& context, TypeId id, Precision precision) {
  const Type& type = context[context[id].isArray() ? context.program.types.innermost(id) : id];
  const bool isLow = precision == Precision::Low || precision == Precision::Medium;
  if (type.isNumeric()) {
    return infoOf(type.scalar).isRelaxed || (isLow && type.scalar != Scalar::Bool && widthOf(type.scalar) == 32);
  }
  return isLow && type.isObject() && type.dimension != Dimension::None;
}

void markPrecision(Context& context, SpvId id, TypeId type, Precision precision) {
  if (isRelaxed(context, type, precision)) {
    context.decorate(id, Decoration::RelaxedPrecision);
    SpvId& last = context.function().lastWithPrecision;
    last = std::max(last, id);
  }
}

}  // namespace shaderd::spirv
