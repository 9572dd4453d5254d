// A module's types and constants: making them, and asking about them.
#include <algorithm>
#include <bit>

#include "frontend/support/scoped_value.h"
#include "spirv/ir/module.h"

namespace shaderd::spirv {

SpvId Module::vectorType(SpvId component, Word count) {
  return count == 1 ? component : intern(Op::TypeVector, {}, {component, count});
}

SpvId Module::arrayType(SpvId element, SpvId length, Word stride) {
  const Word countBefore = symbolCount();
  const SpvId type = length ? intern(Op::TypeArray, {}, {element, length}, stride)
                            : intern(Op::TypeRuntimeArray, {}, {element}, stride);
  if (stride != 0 && symbolCount() != countBefore) {
    const ScopedValue shared(origin_, Origin());
    decorate(type, Decoration::ArrayStride, {stride});
  }
  return type;
}

SpvId Module::pointerType(StorageClass storage, SpvId pointee) {
  if (storage != StorageClass::Function || !pointee.isSymbol()) {
    return intern(Op::TypePointer, {}, {storage, pointee});
  }
  if (!symbolOf(pointee).functionPointer) {
    const SpvId pointer = intern(Op::TypePointer, {}, {storage, pointee});
    symbols_[pointee.word()].functionPointer = pointer;
  }
  return symbolOf(pointee).functionPointer;
}

SpvId Module::partType(SpvId type, Word index) const {
  const Definition definition = definitionOf(type);
  if (definition.op() == Op::TypePointer) {
    return definition.id(3);
  }
  return definition.id(definition.op() == Op::TypeStruct ? 2 + index : 2);
}

Word Module::partCount(SpvId type) const {
  const Definition definition = definitionOf(type);
  switch (definition.op()) {
    case Op::TypeVector:
    case Op::TypeMatrix:
      return definition.word(3);
    case Op::TypeArray:
    case Op::TypeVectorIdEXT:
      return static_cast<Word>(constantBits(definition.id(3)).value_or(1));
    case Op::TypeStruct:
      return static_cast<Word>(definition.size() - 2);
    default:
      return 1;
  }
}

bool Module::hasFixedParts(SpvId type) const {
  const Op op = opOf(type);
  return op == Op::TypeVector || op == Op::TypeMatrix || op == Op::TypeStruct ||
         (op == Op::TypeArray && isKnown(definitionOf(type).id(3)));
}

SpvId Module::scalarOf(SpvId type) const {
  switch (opOf(type)) {
    case Op::TypeVector:
    case Op::TypeMatrix:
    case Op::TypeVectorIdEXT:
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV:
      return scalarOf(partType(type));
    default:
      return type;
  }
}

StorageClass Module::storageOf(SpvId pointerType) const {
  return static_cast<StorageClass>(definitionOf(pointerType).word(2));
}

SpvId Module::boolConstant(bool value) {
  return intern(value ? Op::ConstantTrue : Op::ConstantFalse, boolType(), {});
}

SpvId Module::intConstant(std::int32_t value) {
  if (const auto index = static_cast<std::size_t>(value); index < memberIndices_.size()) {
    SpvId& known = memberIndices_[index];
    return known = known ? known : intern(Op::Constant, intType(), {value});
  }
  return intern(Op::Constant, intType(), {value});
}

SpvId Module::uintConstant(std::uint32_t value) {
  return intern(Op::Constant, uintType(), {value});
}

SpvId Module::floatConstant(float value) {
  return intern(Op::Constant, floatType(), {std::bit_cast<Word>(value)});
}

SpvId Module::scalarConstant(SpvId type, std::uint64_t bits) {
  if (opOf(type) == Op::TypeBool) {
    return boolConstant(bits != 0);
  }
  return intern(Op::Constant, type, literalOf(type, bits));
}

OperandList Module::literalOf(SpvId type, std::uint64_t bits) const {
  constexpr Word kWordBits = 32;
  const Definition definition = definitionOf(type);
  const Word width = definition.word(2);
  auto low = static_cast<Word>(bits);
  if (width > kWordBits) {
    return {low, bits >> kWordBits};
  }
  if (width != 0 && width < kWordBits) {
    const Word mask = (Word{1} << width) - 1;
    const bool isSigned = definition.op() == Op::TypeInt && definition.word(3) != 0;
    const bool isNegative = isSigned && (low >> (width - 1) & 1) != 0;
    low = isNegative ? low | ~mask : low & mask;
  }
  return {low};
}

SpvId Module::compositeConstant(SpvId type, Operands parts) {
  const bool isSpecialized = std::ranges::any_of(parts, [&](Operand part) { return isSpecConstant(part.id()); });
  return intern(isSpecialized ? Op::SpecConstantComposite : Op::ConstantComposite, type, parts);
}

SpvId Module::byMemoryModel(Operand glsl450, Operand vulkan) {
  return intern(Op::ByMemoryModel, uintType(), {glsl450, vulkan});
}

bool Module::isConstant(SpvId id) const {
  const Op op = opOf(id);
  return (op >= Op::ConstantTrue && op <= Op::ConstantNull) || op == Op::ConstantCompositeReplicateEXT ||
         isSpecConstant(id);
}

bool Module::isSpecConstant(SpvId id) const {
  const Op op = opOf(id);
  return (op >= Op::SpecConstantTrue && op <= Op::SpecConstantOp) || op == Op::SpecConstantCompositeReplicateEXT ||
         op == Op::ConstantSizeOfEXT;
}

std::optional<std::uint64_t> Module::constantBits(SpvId id) const {
  switch (opOf(id)) {
    case Op::ConstantTrue:
      return 1;
    case Op::ConstantFalse:
      return 0;
    case Op::ConstantNull:
      return isScalar(typeOf(id)) ? std::optional(0) : std::nullopt;
    case Op::Constant:
      return definitionOf(id).word(3) | std::uint64_t{definitionOf(id).word(4)} << 32;
    default:
      return std::nullopt;
  }
}

}  // namespace shaderd::spirv
