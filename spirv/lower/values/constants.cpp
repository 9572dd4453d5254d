#include "spirv/lower/values/constants.h"

#include <algorithm>
#include <vector>

#include "spirv/lower/values/operators.h"
#include "spirv/lower/values/references.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

Value componentConstant(Context& context, Scalar scalar, Component component) {
  const TypeId type = scalarType(scalar);
  return {context.module.scalarConstant(context.types.lower(type), encodeComponent(component, scalar)), type};
}

/// Takes the components that it needs from the front of `components`.
Value buildConstant(Context& context, TypeId id, std::span<const Component>& components) {
  const Type& type = context[id];
  const std::span<const Component> own =
      components.first(std::min<std::size_t>(type.componentCount, components.size()));
  const bool isZero = std::ranges::all_of(own, [](Component component) { return component.bits == 0; });
  const bool isNumber = type.isNumeric() || type.kind == TypeKind::Enum || type.object == ObjectKind::Cooperative;
  if (own.empty() || (isZero && !isNumber)) {
    components = components.subspan(own.size());
    return zeroConstant(context, id);
  }
  if (type.componentCount == 1 && !type.isArray() && !type.isStruct()) {
    components = components.subspan(1);
    const Value scalar = componentConstant(context, isNumber ? scalarOf(context, id) : Scalar::Uint64, own.front());
    return convert(context, scalar, id);
  }
  std::vector<Value> parts(partCount(type));
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    parts[index] = buildConstant(context, partType(type, index), components);
  }
  return construct(context, id, parts);
}

/// One that the host sets.
Value declareSpecConstant(Context& context, const Constant& constant) {
  const Specialization& specialization = *constant.specialization;
  const Decl* variable = specialization.declaration ? &context.program[specialization.declaration] : nullptr;
  const OriginScope origin(context, variable != nullptr ? context.originOf(*variable) : Origin());
  const SpvId type = context.types.lower(constant.type);
  const Scalar scalar = context[constant.type].scalar;
  const Component value = constant.components.front();
  Module& module = context.module;
  const SpvId id =
      scalar == Scalar::Bool
          ? module.addSymbol(value.asBool() ? Op::SpecConstantTrue : Op::SpecConstantFalse, type, {})
          : module.addSymbol(Op::SpecConstant, type, module.literalOf(type, encodeComponent(value, scalar)));
  module.decorate(id, Decoration::SpecId, {specialization.detail});
  if (variable != nullptr) {
    module.name(id, context.text(variable->name));
  }
  return {id, constant.type};
}

Value computeSpecConstant(Context& context, const Constant& constant) {
  const Specialization& specialization = *constant.specialization;
  std::vector<Value> operands;
  for (const ConstantId operand : specialization.operands) {
    operands.push_back(lowerConstant(context, operand));
  }
  const SpecializationScope specializing(context);
  switch (specialization.kind) {
    case ExprKind::Member:
      return extract(context, operands[0], specialization.detail);
    case ExprKind::Index:
      return extractDynamic(context, operands[0], operands[1]);
    case ExprKind::Swizzle:
      return swizzle(context, operands[0], {specialization.detail}, constant.type);
    case ExprKind::Unary:
      return applyUnary(context, specialization.operation, operands[0]);
    case ExprKind::Binary:
    case ExprKind::ShortCircuit:
      return applyBinary(context, specialization.operation, operands[0], operands[1], constant.type);
    case ExprKind::Conditional:
    case ExprKind::Select:
      return select(context, operands[0], operands[1], operands[2]);
    case ExprKind::Convert:
      return convert(context, operands[0], constant.type);
    case ExprKind::Construct:
      return constructFromOperands(context, constant.type, operands);
    case ExprKind::Length:
      return convert(context, lengthOfType(context, context.types.lower(TypeId(specialization.detail))), constant.type);
    default:
      return context.unsupported("this operation on specialization constants", constant.type);
  }
}

Value lowerNewConstant(Context& context, const Constant& constant) {
  if (!constant.specialization) {
    std::span<const Component> components = constant.components;
    return buildConstant(context, constant.type, components);
  }
  const bool isSetByHost = constant.specialization->kind == ExprKind::Literal;
  return isSetByHost ? declareSpecConstant(context, constant) : computeSpecConstant(context, constant);
}

}  // namespace

Value lowerConstant(Context& context, ConstantId id) {
  std::vector<Value>& values = context.symbols.constants;
  if (id.index() < values.size() && values[id.index()].id) {
    return values[id.index()];
  }
  const Constant& constant = context.program.constants[id];
  if (constant.type == kStringType) {
    return {context.module.string(context.text(constant.components.front().asString())), kStringType};
  }
  const Value value = lowerNewConstant(context, constant);
  // What SPIR-V cannot specialize is computed where it is used, and so cannot be shared.
  if (context.module.isConstant(value.id) && !context[constant.type].holdsObject) {
    values.resize(context.program.constants.size());
    values[id.index()] = {value.id, constant.type};
  }
  return value;
}

Value lowerStoredConstant(Context& context, ConstantId id) {
  const Constant& constant = context.program.constants[id];
  const Type& type = context[constant.type];
  if (constant.specialization || (!type.isScalar() && !type.isVector()) || !isNarrow(type.scalar)) {
    return lowerConstant(context, id);
  }
  const Scalar integer = isSigned(type.scalar) ? Scalar::Int : Scalar::Uint;
  const TypeId wide = context.program.types.withScalar(constant.type, isFloat(type.scalar) ? Scalar::Float : integer);
  std::span<const Component> components = constant.components;
  const Op narrowing = isSigned(type.scalar) ? Op::SConvert : Op::UConvert;
  return context.emit(isFloat(type.scalar) ? Op::FConvert : narrowing, constant.type,
                      {buildConstant(context, wide, components).id});
}

Value numberConstant(Context& context, TypeId type, double number) {
  const Scalar scalar = scalarOf(context, type);
  const Component component = convertComponent(Component::ofFloat(number), Scalar::Double, scalar);
  return splat(context, type, componentConstant(context, scalar, component));
}

Value integerConstant(Context& context, TypeId type, std::int64_t number) {
  const Scalar scalar = scalarOf(context, type);
  const Component component = convertComponent(Component::ofInteger(number), Scalar::Int64, scalar);
  return splat(context, type, componentConstant(context, scalar, component));
}

Value zeroConstant(Context& context, TypeId id) {
  const Type& type = context[id];
  if (type.isNumeric() || type.kind == TypeKind::Enum) {
    return integerConstant(context, id, 0);
  }
  if (type.kind == TypeKind::Reference || type.object == ObjectKind::Pointer) {
    return convert(context, integerConstant(context, context.program.types.vector(Scalar::Uint, 2), 0), id);
  }
  // A resource has no zero: it stays unset, which is an error only if it is used.
  return fromStored(context, context.module.nullConstant(context.types.lower(context.types.stored(id))), id);
}

std::optional<std::int64_t> knownInteger(const Context& context, const Value& value) {
  const std::optional<std::uint64_t> bits = context.module.constantBits(value.id);
  const Scalar scalar = context[value.type].scalar;
  if (!bits || isFloat(scalar)) {
    return std::nullopt;
  }
  return fit({*bits}, scalar).asSigned();
}

void addLiteral(const Context& context, ConstantId id, OperandList& operands) {
  const Constant& constant = context.program.constants[id];
  if (constant.type == kStringType) {
    operands.addString(context.text(constant.components.front().asString()));
    return;
  }
  const Scalar scalar = context[context.program.types.innermost(constant.type)].scalar;
  for (const Component component : constant.components) {
    const std::uint64_t bits = encodeComponent(component, scalar);
    operands.add(bits);
    if (widthOf(scalar) == 64) {
      operands.add(bits >> 32);
    }
  }
}

}  // namespace shaderd::spirv
