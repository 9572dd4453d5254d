// Arithmetic that is more than one instruction, or not the same one for every type.
#include <array>
#include <limits>

#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"

namespace shaderd::spirv {
namespace {

constexpr double kSmallestNormalHalf = 0x1p-14;

Outcome signOf(const RoutineCall& call) {
  Context& context = call.context;
  const Value x = call[0].value();
  const Scalar scalar = scalarOf(context, x.type);
  if (isUnsigned(scalar)) {
    return convert(context, compareWith(context, Operator::NotEqual, x, 0), call.type);
  }
  const GlslStd450 instruction = isFloat(scalar) ? GlslStd450::FSign : GlslStd450::SSign;
  return convert(context, emitStandard(context, instruction, x.type, {x.id}), call.type);
}

/// `mad` promises one result for the same operands everywhere, so the driver may not rearrange it.
Outcome multiplyAdd(const RoutineCall& call) {
  Context& context = call.context;
  const Value factor = call[0].value();
  const Value other = call[1].value();
  const Value addend = call[2].value();
  if (!isFloat(scalarOf(context, call.type))) {
    return combine(context, Operator::Add, combine(context, Operator::Multiply, factor, other), addend);
  }
  const Value result = emitStandard(context, GlslStd450::Fma, call.type, {factor.id, other.id, addend.id});
  context.decorate(result.id, Decoration::NoContraction);
  return result;
}

Outcome smallestNormal(const RoutineCall& call) {
  const bool isHalf = scalarOf(call.context, call.type) == Scalar::Float16;
  return numberConstant(call.context, call.type, isHalf ? kSmallestNormalHalf : std::numeric_limits<float>::min());
}

template <Op Reduction>
Outcome testComponents(const RoutineCall& call) {
  Context& context = call.context;
  const Value x = call[0].value();
  return reduceConditions(context, Reduction, convert(context, x, withScalar(context, x.type, Scalar::Bool)));
}

constexpr std::array kArithmeticRoutines = {
    Routine{"signOf", signOf},
    Routine{"multiplyAdd", multiplyAdd},
    Routine{"smallestNormal", smallestNormal},
    Routine{"allOf", testComponents<Op::All>},
    Routine{"anyOf", testComponents<Op::Any>},
};

}  // namespace

Value reduceConditions(Context& context, Op op, const Value& conditions) {
  const Type& type = context[conditions.type];
  if (type.componentCount == 1) {
    return convert(context, conditions, kBoolType);
  }
  if (type.isVector()) {
    return context.emit(op, kBoolType, {conditions.id});
  }
  std::vector<Value> rows;
  for (std::uint32_t row = 0; row < type.count; ++row) {
    rows.push_back(reduceConditions(context, op, extract(context, conditions, row)));
  }
  return reduceConditions(context, op,
                          construct(context, context.program.types.vector(Scalar::Bool, type.count), rows));
}

std::span<const Routine> hlslArithmeticRoutines() {
  return kArithmeticRoutines;
}

}  // namespace shaderd::spirv
