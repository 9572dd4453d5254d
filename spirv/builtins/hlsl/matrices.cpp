// Linear algebra. An HLSL row is a SPIR-V column, so every product has its operands exchanged.
// SPIR-V has instructions only for floats and sizes from two up; the rest is spelled out.
#include <array>
#include <vector>

#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"

namespace shaderd::spirv {
namespace {

bool isSpirvMatrix(const Context& context, TypeId type) {
  return isTrueMatrix(context.program.types, context[type]);
}

/// A vector or matrix whose parts `makePart` gives by their index.
template <typename MakePart>
Value assemble(Context& context, TypeId type, const MakePart& makePart) {
  std::vector<Value> parts;
  for (std::uint32_t index = 0; index < context[type].count; ++index) {
    parts.push_back(makePart(index));
  }
  return construct(context, type, parts);
}

Value dotOf(Context& context, const Value& left, const Value& right) {
  const Type& type = context[left.type];
  if (isFloat(type.scalar) && type.componentCount > 1) {
    return context.emit(Op::Dot, scalarType(type.scalar), {left.id, right.id});
  }
  const Value products = combine(context, Operator::Multiply, left, right);
  Value sum = extract(context, products, 0);
  for (std::uint32_t index = 1; index < type.componentCount; ++index) {
    sum = combine(context, Operator::Add, sum, extract(context, products, index));
  }
  return sum;
}

Value rowTimesMatrix(Context& context, const Value& row, const Value& matrix) {
  const Type& type = context[matrix.type];
  if (isSpirvMatrix(context, matrix.type)) {
    return context.emit(Op::MatrixTimesVector, type.element, {matrix.id, row.id});
  }
  const auto weightedRow = [&](std::uint32_t index) {
    const Value weight = extract(context, row, index);
    return combine(context, Operator::Multiply, extract(context, matrix, index), weight);
  };
  Value sum = weightedRow(0);
  for (std::uint32_t index = 1; index < type.count; ++index) {
    sum = combine(context, Operator::Add, sum, weightedRow(index));
  }
  return sum;
}

Outcome scale(const RoutineCall& call) {
  const Value scaled = call[0].value();
  return combine(call.context, Operator::Multiply, scaled, call[1].value());
}

Outcome dotProduct(const RoutineCall& call) {
  const Value left = call[0].value();
  return dotOf(call.context, left, call[1].value());
}

Outcome vectorTimesMatrix(const RoutineCall& call) {
  const Value row = call[0].value();
  return rowTimesMatrix(call.context, row, call[1].value());
}

Outcome matrixTimesVector(const RoutineCall& call) {
  Context& context = call.context;
  const Value matrix = call[0].value();
  const Value column = call[1].value();
  if (isSpirvMatrix(context, matrix.type)) {
    return context.emit(Op::VectorTimesMatrix, call.type, {column.id, matrix.id});
  }
  return assemble(context, call.type,
                  [&](std::uint32_t row) { return dotOf(context, extract(context, matrix, row), column); });
}

Outcome matrixTimesMatrix(const RoutineCall& call) {
  Context& context = call.context;
  const Value left = call[0].value();
  const Value right = call[1].value();
  if (isSpirvMatrix(context, left.type) && isSpirvMatrix(context, right.type)) {
    return context.emit(Op::MatrixTimesMatrix, call.type, {right.id, left.id});
  }
  return assemble(context, call.type,
                  [&](std::uint32_t row) { return rowTimesMatrix(context, extract(context, left, row), right); });
}

Outcome transposed(const RoutineCall& call) {
  Context& context = call.context;
  const Value matrix = call[0].value();
  if (isSpirvMatrix(context, matrix.type)) {
    return context.emit(Op::Transpose, call.type, {matrix.id});
  }
  std::vector<Value> components;
  flatten(context, matrix, components);
  const Type& result = context[call.type];
  return assemble(context, call.type, [&](std::uint32_t column) {
    return assemble(context, result.element,
                    [&](std::uint32_t row) { return components[row * result.count + column]; });
  });
}

Outcome determinantOf(const RoutineCall& call) {
  const Value matrix = call[0].value();
  if (!isSpirvMatrix(call.context, matrix.type)) {
    return convert(call.context, matrix, call.type);
  }
  return emitStandard(call.context, GlslStd450::Determinant, call.type, {matrix.id});
}

constexpr std::array kMatrixRoutines = {
    Routine{"scale", scale},
    Routine{"dotProduct", dotProduct},
    Routine{"vectorTimesMatrix", vectorTimesMatrix},
    Routine{"matrixTimesVector", matrixTimesVector},
    Routine{"matrixTimesMatrix", matrixTimesMatrix},
    Routine{"transposed", transposed},
    Routine{"determinantOf", determinantOf},
};

}  // namespace

std::span<const Routine> hlslMatrixRoutines() {
  return kMatrixRoutines;
}

}  // namespace shaderd::spirv
