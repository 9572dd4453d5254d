// Reading a pixel shader's input somewhere else than at the pixel: at a vertex, a sample, an offset or the centroid.
#include <vector>

#include "spirv/hlsl/library_hooks.h"
#include "spirv/hlsl/stages/entry_wrappers.h"
#include "spirv/hlsl/stages/input_tracing.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

bool selectsFromInput(const Expr& expression) {
  return expression.kind == ExprKind::Swizzle || expression.kind == ExprKind::Index ||
         expression.kind == ExprKind::Convert;
}

/// Has `read` give the whole input below any swizzles, indices and conversions, and then applies those.
template <typename Read>
Value selectFrom(Context& context, ExprId attribute, const Read& read) {
  const Body& body = context.body();
  const Expr& expression = body[attribute];
  if (!selectsFromInput(expression)) {
    return convert(context, read(attribute), expression.type);
  }
  const Value whole = selectFrom(context, body.operand(attribute), read);
  if (expression.kind == ExprKind::Index) {
    return extractDynamic(context, whole, lowerValue(context, body.operand(attribute, 1)));
  }
  return expression.kind == ExprKind::Swizzle ? swizzle(context, whole, expression.swizzle(), expression.type)
                                              : convert(context, whole, expression.type);
}

Value interpolate(Context& context, const Place& input, GlslStd450 instruction, SpvId operand) {
  const Type& type = context[input.type];
  if (type.isArray() || type.isMatrix()) {
    std::vector<Value> parts;
    for (std::uint32_t index = 0; index < type.count; ++index) {
      const Place part = elementOf(context, input, integerConstant(context, kUintType, index));
      parts.push_back(interpolate(context, part, instruction, operand));
    }
    return construct(context, input.type, parts);
  }
  if (!isFloat(type.scalar) || widthOf(type.scalar) == 64) {
    return load(context, input);
  }
  if (widthOf(type.scalar) == 16) {
    return context.unsupported("interpolating a 16-bit input anew", input.type);
  }
  OperandList operands = {pointerTo(context, input)};
  if (operand) {
    operands.add(operand);
  }
  return {context.function->emitGlsl(instruction, input.pointee, operands), input.type};
}

}  // namespace

Value attributeAtVertex(Context& context, ExprId attribute, const Value& vertex) {
  return selectFrom(context, attribute, [&](ExprId input) {
    const StageSlot* slot = context.extension<EntryWrappers>().traceSlot(input);
    if (slot == nullptr || !slot->isPerVertex) {
      return context.unsupported("'GetAttributeAtVertex' of what is not one input of the entry point",
                                 context.body()[input].type);
    }
    return load(context, elementOf(context, slot->variable, vertex));
  });
}

Value interpolateAttribute(Context& context, ExprId attribute, GlslStd450 instruction, SpvId operand) {
  return selectFrom(context, attribute, [&](ExprId input) {
    const Expr& expression = context.body()[input];
    Place variable;
    if (expression.kind == ExprKind::Global) {
      variable = globalPlace(context, expression.declaration());
    } else if (const StageSlot* slot = context.extension<EntryWrappers>().traceSlot(input);
               slot != nullptr && !slot->isPerVertex && !slot->firstComponent) {
      variable = slot->variable;
    }
    if (!variable.isMemory() || variable.storage != StorageClass::Input) {
      return context.unsupported("interpolating what is not one input of the entry point", expression.type);
    }
    return interpolate(context, variable, instruction, operand);
  });
}

}  // namespace shaderd::spirv
