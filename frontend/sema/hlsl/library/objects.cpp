// Subscripts, members and conversions of HLSL's objects.
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/library/intermediates.h"
#include "frontend/sema/hlsl/library/library.h"

namespace shaderd::hlsl {
namespace {

bool isIntermediate(const Checker& checker, const Type& type, std::string_view name) {
  return type.object == ObjectKind::Intermediate && checker.names[type.name] == name;
}

bool holdsOneStruct(const Type& type) {
  return type.object == ObjectKind::ConstantBuffer || type.object == ObjectKind::TextureBuffer;
}

/// Whether a resource heap can hold it.
bool isHeapResource(const Type& type) {
  switch (type.object) {
    case ObjectKind::Texture:
    case ObjectKind::StorageImage:
    case ObjectKind::ConstantBuffer:
    case ObjectKind::TextureBuffer:
    case ObjectKind::StructuredBuffer:
    case ObjectKind::ByteAddressBuffer:
    case ObjectKind::AccelerationStructure:
      return true;
    default:
      return false;
  }
}

/// `sampler2D` and its like, which old code mixes freely with `sampler`.
bool isLegacySampler(const Type& type) {
  return type.object == ObjectKind::CombinedSampler && type.arguments.empty();
}

/// Calls one of the rows whose names are hidden, with `type` as its template argument.
ExprId callConversion(Checker& checker, std::string_view name, TypeId type, ExprId operand, SourceRange range) {
  return resolveCall(checker, {.name = checker.names.intern(name),
                               .nameRange = {range.end, range.end},
                               .range = range,
                               .hasTemplateArguments = true,
                               .templateArguments = {{.type = type}},
                               .arguments = {operand}});
}

/// The number of components in the position of a texel or element.
std::uint32_t positionSize(const Type& object) {
  const std::uint32_t layer = object.flags.has(TypeFlag::Arrayed) ? 1 : 0;
  if (object.dimension == Dimension::Three) {
    return 3;
  }
  return (object.dimension == Dimension::Two ? 2 : 1) + layer;
}

/// Unlike an argument, a subscript is neither widened nor cut short.
bool checkPositionSize(Checker& checker, ExprId object, ExprId position) {
  const std::uint32_t size = positionSize(checker.typeOf(object));
  const Type& type = checker.typeOf(position);
  if (type.isNumeric() && type.componentCount != size) {
    checker.report(diag::kPositionSize, checker.rangeOf(position), checker.typeIdOf(object),
                   checker.types.scalarOrVector(Scalar::Uint, size), checker.typeIdOf(position));
    return false;
  }
  return true;
}

/// An `int` stays as it is, so that a negative constant is reported as such.
ExprId elementIndex(Checker& checker, ExprId index) {
  return checker.typeIdOf(index) == kIntType ? index : coerce(checker, index, kUintType, "an index");
}

ExprId subscriptIntermediate(Checker& checker, ExprId object, ExprId index, std::string_view result,
                             SourceRange range) {
  index = coerce(checker, index, kUintType, "an index");
  if (checker.isError(index)) {
    return checker.errorAt(range);
  }
  return checker.add({.kind = ExprKind::Index, .type = intermediateType(checker, result), .range = range},
                     {object, index});
}

ExprId subscriptTexture(Checker& checker, ExprId texture, ExprIds indices, SourceRange range) {
  const Name name = checker.names.intern("operator[]");
  if (!checker.builtins.exists(name, checker.typeIdOf(texture))) {
    return checker.fail(diag::kNotIndexable, range, checker.typeIdOf(texture));
  }
  if (!checkPositionSize(checker, texture, indices.back())) {
    return checker.errorAt(range);
  }
  // No text names the function, so there is nothing for an editor to point at.
  const SourceRange nameRange{range.end, range.end};
  return resolveCall(
      checker,
      {.name = name, .nameRange = nameRange, .range = range, .object = texture, .arguments = std::move(indices)});
}

ExprId subscriptElements(Checker& checker, ExprId object, ExprId index, SourceRange range) {
  index = checkPositionSize(checker, object, index) ? elementIndex(checker, index) : checker.errorAt(range);
  if (checker.isError(index)) {
    return checker.errorAt(range);
  }
  const Type& type = checker.typeOf(object);
  const ExprId element = buildIndex(checker, object, index, type.element, range);
  if (!checker.isError(element)) {
    // The elements lie in memory of their own, whatever holds the buffer.
    checker.edit(element).flags.set(ExprFlag::Place);
    checker.edit(element).flags.set(ExprFlag::ReadOnly, !type.flags.has(TypeFlag::Writable));
  }
  return element;
}

/// Gives `heap[index]` its type; in a choice, each of the two.
ExprId convertDescriptor(Checker& checker, ExprId value, TypeId to) {
  Expr expression = checker[value];
  const Body& body = checker.body();
  if (expression.kind == ExprKind::Index) {
    const bool isSampler = isIntermediate(checker, checker.typeOf(value), kSamplerDescriptor);
    return callConversion(checker, isSampler ? "__samplerDescriptor" : "__resourceDescriptor", to,
                          body.operand(value, 1), expression.range);
  }
  if (expression.kind != ExprKind::Conditional && expression.kind != ExprKind::Select) {
    return checker.fail(diag::kUnsupported, expression.range, "passing on a descriptor that has no type yet");
  }
  const ExprId ifTrue = convertDescriptor(checker, body.operand(value, 1), to);
  const ExprId ifFalse = convertDescriptor(checker, body.operand(value, 2), to);
  if (checker.isError(ifTrue) || checker.isError(ifFalse)) {
    return checker.errorAt(expression.range);
  }
  expression.type = to;
  return checker.add(expression, {body.operand(value, 0), ifTrue, ifFalse});
}

/// Pointers differ only in alignment, or in that one was written before its struct was defined.
bool pointsToSameType(const Checker& checker, const Type& first, const Type& second) {
  const Type& firstPointee = checker.types[first.element];
  const Type& secondPointee = checker.types[second.element];
  const bool isIncomplete = (firstPointee.flags | secondPointee.flags).has(TypeFlag::Incomplete);
  return first.element == second.element || (isIncomplete && firstPointee.declaration == secondPointee.declaration);
}

}  // namespace

ExprId subscriptObject(Checker& checker, ExprId object, ExprId index, SourceRange range) {
  const Type& type = checker.typeOf(object);
  if (type.object == ObjectKind::Patch ||
      (type.object == ObjectKind::StructuredBuffer && !type.flags.has(TypeFlag::Counted))) {
    return subscriptElements(checker, object, index, range);
  }
  if (isIntermediate(checker, type, kResourceHeap)) {
    return subscriptIntermediate(checker, object, index, kResourceDescriptor, range);
  }
  if (isIntermediate(checker, type, kSamplerHeap)) {
    return subscriptIntermediate(checker, object, index, kSamplerDescriptor, range);
  }
  if (isIntermediate(checker, type, kTextureSlices)) {
    return subscriptIntermediate(checker, object, index, kTextureSlice, range);
  }
  if (isIntermediate(checker, type, kTextureSlice) && checker[object].kind == ExprKind::Index) {
    const Body& body = checker.body();
    const ExprId slices = body.operand(object, 0);
    if (checker[slices].kind == ExprKind::Convert) {
      return subscriptTexture(checker, body.operand(slices), {body.operand(object, 1), index}, range);
    }
  }
  return subscriptTexture(checker, object, {index}, range);
}

ExprId findObjectMember(Checker& checker, ExprId object, const syntax::Identifier& member, SourceRange range) {
  const Type& type = checker.typeOf(object);
  if (type.object == ObjectKind::Patch && checker.names[member.name] == "Length") {
    const ExprId length = checker.literal(checker.constants.integer(type.count, Scalar::Uint), range);
    return withEffectsOf(checker, object, length, range);
  }
  const bool isSampled = type.object == ObjectKind::Texture || type.object == ObjectKind::CombinedSampler;
  const bool hasLevels = isSampled && type.dimension != Dimension::Cube && type.dimension != Dimension::Buffer;
  const bool hasSamples = type.flags.has(TypeFlag::Multisampled) && type.object != ObjectKind::SubpassInput;
  if ((!hasLevels && !hasSamples) || checker.names[member.name] != (hasSamples ? "sample" : "mips")) {
    return {};
  }
  return checker.add({.kind = ExprKind::Convert, .type = intermediateType(checker, kTextureSlices), .range = range},
                     {object});
}

ExprId contentsOf(Checker& checker, ExprId value) {
  const Type& type = checker.typeOf(value);
  if (!holdsOneStruct(type)) {
    return value;
  }
  return checker.add({.kind = ExprKind::Dereference,
                      .flags = {ExprFlag::Place, ExprFlag::ReadOnly, ExprFlag::Implicit},
                      .type = type.element,
                      .range = checker.rangeOf(value)},
                     {value});
}

bool isObjectConvertible(Checker& checker, TypeId from, TypeId to) {
  const Type& source = checker.types[from];
  const Type& target = checker.types[to];
  if (holdsOneStruct(source)) {
    return source.element == to || (target.isStruct() && isConvertible(checker, source.element, to));
  }
  if (source.object == ObjectKind::Pointer && target.object == ObjectKind::Pointer) {
    return pointsToSameType(checker, source, target) && source.flags == target.flags &&
           (source.count == 0 || target.count <= source.count);
  }
  // The buffer that is bound decides the order of its matrices, whatever a variable that stands for it says.
  if (source.object == ObjectKind::StructuredBuffer && source.name == target.name) {
    return source.element == target.element;
  }
  if (source.object == ObjectKind::Sampler) {
    return !source.flags.has(TypeFlag::Shadow) && isLegacySampler(target);
  }
  // In Vulkan the two heaps are only two bindings, and either can hold anything.
  const bool mayMix = checker.options().targetsSpirv();
  const bool isSampler = target.object == ObjectKind::Sampler;
  if (isIntermediate(checker, source, kSamplerDescriptor)) {
    return isSampler || (mayMix && isHeapResource(target));
  }
  return isIntermediate(checker, source, kResourceDescriptor) && (isHeapResource(target) || (mayMix && isSampler));
}

ExprId convertObject(Checker& checker, ExprId value, TypeId to) {
  const Type& source = checker.typeOf(value);
  if (holdsOneStruct(source)) {
    return coerce(checker, contentsOf(checker, value), to, "the buffer's contents");
  }
  const SourceRange range = checker.rangeOf(value);
  if (source.object == ObjectKind::Sampler) {
    return callConversion(checker, "__withoutTexture", to, value, range);
  }
  if (source.object != ObjectKind::Intermediate) {
    return buildConversion(checker, value, to);
  }
  return convertDescriptor(checker, value, to);
}

ExprId castObject(Checker& checker, ExprId value, TypeId type, SourceRange range) {
  const TypeId address = scalarType(Scalar::Uint64);
  const Type& source = checker.typeOf(value);
  const Type& target = checker.types[type];
  if (source.object == ObjectKind::Pointer && target.isScalar() && !isFloat(target.scalar)) {
    const ExprId integer = buildConversion(checker, value, address);
    return checker.add({.kind = ExprKind::Convert, .type = type, .range = range}, {integer});
  }
  if (target.object == ObjectKind::Pointer && source.isScalar() && isInteger(source.scalar)) {
    const ExprId integer = buildConversion(checker, value, address);
    return checker.add({.kind = ExprKind::Convert, .type = type, .range = range}, {integer});
  }
  if (source.isObject() && isObjectConvertible(checker, checker.typeIdOf(value), type)) {
    return convertObject(checker, value, type);
  }
  return {};
}

}  // namespace shaderd::hlsl
