// Numbers, arrays, structs and references. Objects are in object_types.cpp.
#include "spirv/lower/types/types.h"

#include <algorithm>

#include "frontend/model/buffer_layouts.h"
#include "frontend/model/describe.h"
#include "frontend/model/member_offsets.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/context.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/transposed_matrices.h"
#include "spirv/lower/types/implicit_lengths.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// One of the specification's universal limits.
constexpr std::size_t kMaxStructMembers = 16383;

std::optional<FPEncoding> encodingOf(Scalar scalar) {
  switch (scalar) {
    case Scalar::BFloat16:
      return FPEncoding::BFloat16KHR;
    case Scalar::FloatE5M2:
      return FPEncoding::Float8E5M2EXT;
    case Scalar::FloatE4M3:
      return FPEncoding::Float8E4M3EXT;
    case Scalar::FloatE3M2:
      return FPEncoding::Float6E3M2EXT;
    case Scalar::FloatE2M3:
      return FPEncoding::Float6E2M3EXT;
    case Scalar::FloatE2M1:
      return FPEncoding::Float4E2M1EXT;
    case Scalar::FloatUE8M0:
      return FPEncoding::Float8UnsignedE8M0EXT;
    case Scalar::FloatMxInt8:
      return FPEncoding::MXInt8EXT;
    default:
      return std::nullopt;
  }
}

void checkOffsets(Context& context, TypeId structure, Layout layout) {
  // Direct3D allows offsets that only the scalar layout has, and its valid shaders must compile.
  const bool allowsScalarLayout = !context.program.options.targetsSpirv();
  if (const auto fault = findOffsetFault(context.types.layouts(), structure, layout, allowsScalarLayout)) {
    const Field& field = context[structure].fields[fault->field];
    const OriginScope origin(
        context, field.declaration ? context.originOf(context.program[field.declaration]) : context.module.origin());
    context.unsupported("'" + context.text(field.name) + "', which " + fault->reason);
  }
}

void omitFields(StructLayout& slots, const std::vector<bool>& isOmitted) {
  std::uint32_t memberCount = 0;
  for (std::size_t field = 0; field < isOmitted.size(); ++field) {
    slots.fields[field].member = isOmitted[field] ? FieldSlot::kNoMember : memberCount++;
  }
}

}  // namespace

bool hasPreciseField(const TypeTable& types, TypeId type) {
  const auto isPrecise = [](const Field& field) { return field.qualifiers.has(Qualifier::Precise); };
  return !types[type].isNumeric() &&
         types.contains(type, [&](const Type& part) { return std::ranges::any_of(part.fields, isPrecise); });
}

Types::Types(Context& context)
    : context_(context),
      program_(context.program),
      module_(context.module),
      layouts_(context.program),
      transposedVectors_(makeTransposedVectors(context)) {}

SpvId Types::lowerPlain(TypeId type) {
  const SpvId id = lowerUncached(type, {});
  if (type.index() >= plain_.size()) {
    plain_.resize(program_.types.size());
  }
  plain_[type.index()] = id;
  definePendingReferences();
  return id;
}

SpvId Types::lower(TypeId type, Layout layout) {
  const Type& described = program_.types[type];
  if (!layout.isExplicit() || described.kind == TypeKind::Reference || described.isObject()) {
    return lower(type);
  }
  return lowerLaidOut(type, layout);
}

SpvId Types::lowerLaidOut(TypeId type, Layout layout) {
  const std::uint64_t key = std::uint64_t{type.index()} << 32 | layout.key();
  if (const auto found = laidOut_.find(key); found != laidOut_.end()) {
    return found->second;
  }
  const SpvId id = laidOut_[key] = lowerUncached(type, layout);
  definePendingReferences();
  return id;
}

SpvId Types::lowerUncached(TypeId id, Layout layout) {
  const Type& type = program_.types[id];
  switch (type.kind) {
    case TypeKind::Scalar:
    case TypeKind::Enum:
      return lowerScalar(type.scalar, layout);
    case TypeKind::Vector:
      return lowerVector(type, layout);
    case TypeKind::Matrix:
      return lowerMatrix(id, layout);
    case TypeKind::Array: {
      const ScopedValue open(openStructs_, openStructs_ + 1);
      const SpvId element = lower(type.element, layout);
      if (program_.types[type.element].isUnsizedArray()) {
        context_.unsupported("an array of arrays that have no length");
      }
      return lowerArray(element, lengthOf(type), layout.isExplicit() ? layouts_.extentOf(id, layout).stride : 0);
    }
    case TypeKind::Struct: {
      const ScopedValue open(openStructs_, openStructs_ + 1);
      return addStruct(id, layout);
    }
    case TypeKind::Reference:
      return lowerReference(id);
    case TypeKind::Object:
      return type.object == ObjectKind::Pointer ? lowerReference(id) : lowerObject(id, ImageFormat::Unknown);
    case TypeKind::String:
      if (openStructs_ > 0) {
        context_.unsupported("a state subobject as data of the shader");
      }
      return module_.voidType();
    default:
      return module_.voidType();
  }
}

SpvId Types::lowerScalar(Scalar scalar, Layout layout) {
  if (scalar == Scalar::Bool) {
    return layout.isExplicit() ? module_.uintType() : module_.boolType();
  }
  if (const std::optional<FPEncoding> encoding = encodingOf(scalar)) {
    return module_.intern(Op::TypeFloat, {}, {widthOf(scalar), *encoding});
  }
  if (isFloat(scalar)) {
    return module_.floatType(widthOf(scalar));
  }
  return isSigned(scalar) ? module_.intType(widthOf(scalar)) : module_.uintType(widthOf(scalar));
}

SpvId Types::lowerVector(const Type& type, Layout layout) {
  const SpvId component = lowerScalar(type.scalar, layout);
  if (type.specializedCount) {
    const SpvId vector = module_.intern(Op::TypeVectorIdEXT, {}, {component, lengthOf(type)});
    module_.needsOf(vector).require(Capability::LongVectorEXT);
    return vector;
  }
  return module_.vectorType(component, type.count);
}

SpvId Types::lowerMatrix(TypeId id, Layout layout) {
  const Type& type = program_.types[id];
  const std::uint32_t stride = layout.isExplicit() ? layouts_.extentOf(id, layout).stride : 0;
  const SpvId scalar = lowerScalar(type.scalar, layout);
  switch (formOf(program_.types, type, layout)) {
    case MatrixForm::Matrix:
      return module_.matrixType(lower(type.element, layout), type.count);
    case MatrixForm::Vector:
      return module_.vectorType(scalar, type.componentCount);
    case MatrixForm::Scalars:
      return lowerArray(scalar, module_.uintConstant(type.componentCount), stride);
    case MatrixForm::Vectors:
      return lowerArray(lower(type.element, layout), lengthOf(type), stride);
    case MatrixForm::TransposedVectors:
      break;
  }
  // The struct tells the columns from rows that have the same type, here and to whoever reflects on the module.
  const SpvId columns =
      lowerArray(module_.vectorType(scalar, type.count), lengthOf(program_.types[type.element]), stride);
  const OriginScope shared(context_, Origin());
  const SpvId holder = module_.addSymbol(Op::TypeStruct, {}, {columns});
  module_.name(holder, describeType(program_, id));
  module_.nameMember(holder, 0, "columns");
  module_.decorateMember(holder, 0, Decoration::Offset, {0});
  slots_[holder.word()].fields.push_back({.member = 0});
  return holder;
}

SpvId Types::lowerArray(SpvId element, SpvId length, std::uint32_t stride) {
  const SpvId array = module_.arrayType(element, length, stride);
  if (stride != 0) {
    strides_[array.word()] = stride;
  }
  return array;
}

SpvId Types::lengthOf(const Type& array) {
  if (array.specializedCount) {
    const SpvId length = lowerConstant(context_, array.specializedCount).id;
    if (module_.isConstant(length)) {
      return length;
    }
    context_.unsupported("a length that is computed from specialization constants in this way");
  }
  return array.count != 0 ? module_.uintConstant(array.count) : SpvId();
}

SpvId Types::wrapInArrays(TypeId type, SpvId element) {
  const Type& array = program_.types[type];
  if (!array.isArray()) {
    return element;
  }

  const SpvId inner = wrapInArrays(array.element, element);
  return module_.arrayType(inner, lengthOf(array));
}

SpvId Types::addStruct(TypeId type, Layout layout, const std::vector<bool>& isOmitted) {
  const Type& structure = program_.types[type];
  StructLayout slots = layouts_.structOf(type, layout);
  omitFields(slots, isOmitted);
  OperandList members;
  ++openStructs_;
  for (const FieldSlot& slot : slots.fields) {
    if (slot.member == members.size()) {
      members.add(lower(slot.type, slot.layout));
    }
  }
  --openStructs_;
  const OriginScope origin(context_,
                           structure.declaration ? context_.originOf(program_[structure.declaration]) : Origin());
  if (layout.isExplicit()) {
    checkOffsets(context_, type, layout);
  }
  if (members.size() > kMaxStructMembers) {
    context_.unsupported("a struct with more than " + std::to_string(kMaxStructMembers) + " members");
  }
  const SpvId id = module_.addSymbol(Op::TypeStruct, {}, members);
  slots_[id.word()] = std::move(slots);
  module_.name(id, context_.text(structure.name));
  decorateMembers(id, structure, layout);
  definePendingReferences();
  return id;
}

void Types::decorateMembers(SpvId structure, const Type& type, Layout layout) {
  const StructLayout& slots = *slotsOf(structure);
  Word member = 0;
  for (std::size_t index = 0; index < type.fields.size(); ++index) {
    const Field& field = type.fields[index];
    if (slots.fields[index].member != member) {
      continue;
    }
    const OriginScope origin(context_, field.declaration ? context_.originOf(program_[field.declaration]) : Origin());
    if (field.name) {
      module_.nameMember(structure, member, context_.text(field.name));
    }
    if (layout.isExplicit()) {
      module_.decorateMember(structure, member, Decoration::Offset, {slots.fields[index].offset});
      decorateMatrix(structure, member, field.type, slots.fields[index].layout);
    }
    if (isRelaxed(context_, field.type, field.qualifiers.precision)) {
      module_.decorateMember(structure, member, Decoration::RelaxedPrecision);
    }
    applyAnnotations(context_, program_.annotationsOf(field.qualifiers).spirv, {structure, member});
    ++member;
  }
}

void Types::decorateMatrix(SpvId structure, Word member, TypeId type, Layout layout) {
  const TypeId matrix = program_.types.innermost(type);
  if (program_.types[matrix].isMatrix() &&
      formOf(program_.types, program_.types[matrix], layout) == MatrixForm::Matrix) {
    module_.decorateMember(structure, member, layout.isRowMajor ? Decoration::RowMajor : Decoration::ColMajor);
    module_.decorateMember(structure, member, Decoration::MatrixStride, {layouts_.extentOf(matrix, layout).stride});
  }
}

const StructLayout* Types::slotsOf(SpvId structure) const {
  const auto found = slots_.find(structure.word());
  return found != slots_.end() ? &found->second : nullptr;
}

std::uint32_t Types::strideOf(SpvId array) const {
  const auto found = strides_.find(array.word());
  return found != strides_.end() ? found->second : 0;
}

TypeId Types::pointeeOf(TypeId reference) const {
  const Type& type = program_.types[reference];
  if (!type.isObject()) {
    return program_.pointee(reference);
  }
  const Type& element = program_.types[type.element];
  return element.flags.has(TypeFlag::Incomplete) ? program_.definitionOf(element.declaration).type : type.element;
}

Layout Types::pointeeLayout(TypeId reference) const {
  const Type& type = program_.types[reference];
  if (type.isObject()) {
    return elementLayout(program_.options.hlsl, type);
  }
  return blockLayout(program_, program_.definitionOf(type.declaration).qualifiers);
}

std::uint32_t Types::pointeeAlignment(TypeId reference) {
  const Type& type = program_.types[reference];
  if (type.isObject()) {
    return type.count != 0 ? type.count : layouts_.extentOf(pointeeOf(reference), pointeeLayout(reference)).alignment;
  }
  return referenceAlignment(program_, program_.definitionOf(type.declaration));
}

SpvId Types::lowerReference(TypeId reference) {
  const TypeId pointee = pointeeOf(reference);
  if (pointee && !program_.types[pointee].isStruct()) {
    return module_.pointerType(StorageClass::PhysicalStorageBuffer, lower(pointee, pointeeLayout(reference)));
  }
  // The block may hold this very reference, or the struct that is being lowered.
  const SpvId id = module_.reserve(Op::TypePointer);
  pendingReferences_.push_back(reference);
  return id;
}

void Types::definePendingReferences() {
  if (openStructs_ != 0 || pendingReferences_.empty()) {
    return;
  }
  const ScopedValue open(openStructs_, 1U);
  while (!pendingReferences_.empty()) {
    const TypeId reference = pendingReferences_.back();
    pendingReferences_.pop_back();
    const TypeId pointee = pointeeOf(reference);
    const OriginScope origin(context_, Origin());
    const SpvId block = pointee ? addStruct(sizedBlock(program_, pointee, Storage::Buffer), pointeeLayout(reference))
                                : module_.tupleType({});
    module_.decorate(block, Decoration::Block);
    if (program_.types[reference].kind == TypeKind::Reference && pointee) {
      const std::vector<Field>& fields = program_.types[pointee].fields;
      for (Word member = 0; member < fields.size(); ++member) {
        decorateQualifiers(context_, {block, member}, fields[member].qualifiers.flags);
      }
    }
    module_.addSymbol(Op::TypePointer, {}, {StorageClass::PhysicalStorageBuffer, block}, lower(reference));
  }
}

}  // namespace shaderd::spirv
