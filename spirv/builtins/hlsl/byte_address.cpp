// Values of any type in a byte-address buffer, which SPIR-V sees as an array of 32-bit words.
// They lie as they would in one of Direct3D's structured buffers.
#include <array>
#include <climits>
#include <vector>

#include "frontend/model/buffer_layouts.h"
#include "spirv/builtins/expander.h"
#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"

namespace shaderd::spirv {
namespace {

constexpr std::uint32_t kWordBytes = 4;
constexpr std::uint32_t kHalfWordMask = 0xFFFF;
/// Each scalar takes instructions of its own.
constexpr std::uint32_t kMaxScalars = 1 << 16;

/// Where a value lies, relative to the address of the call.
struct Position {
  std::uint32_t offset = 0;
  Layout layout;
  /// Between the components of a row of a column-major matrix; otherwise zero.
  std::uint32_t componentStride = 0;
};

class ByteAccess {
 public:
  /// Operand 0 is the buffer, and 1 the address.
  explicit ByteAccess(const RoutineCall& call)
      : context_(call.context),
        storesColumns_(call.expander.storesColumns()),
        buffer_(call[0].place()),
        address_(call[1].value()),
        firstWord_(combine(context_, Operator::ShiftRight, address_, 2)) {}

  Position start() const {
    Layout layout = byteAddressLayout(context_.program.options);
    layout.isRowMajor = storesColumns_;
    return {0, layout};
  }
  Place word(const Value& index);
  Place alignedWord(std::uint32_t offset) { return word(plus(firstWord_, offset / kWordBytes)); }

  Value read(TypeId id, const Position& position);
  void write(const Value& value, const Position& position);

 private:
  /// A 16-bit value may lie in either half of its word.
  struct HalfWord {
    Place word;
    Value shift;
  };

  Value plus(const Value& base, std::uint32_t amount) {
    return amount == 0 ? base : combine(context_, Operator::Add, base, amount);
  }
  static bool isLeaf(const Type& type) {
    return !type.isArray() && !type.isStruct() && !type.isVector() && !type.isMatrix();
  }
  Position positionOfPart(TypeId id, const Position& whole, std::uint32_t index);
  const FieldSlot& slotOf(TypeId structure, const Position& position, std::uint32_t field) {
    return context_.types.layouts().structOf(structure, position.layout).fields[field];
  }
  HalfWord halfWord(std::uint32_t offset);
  Value readLeaf(TypeId id, std::uint32_t offset);
  void writeLeaf(const Value& value, std::uint32_t offset);
  void writeStruct(const Value& value, const Position& position);

  Context& context_;
  bool storesColumns_;
  Place buffer_;
  Value address_;
  Value firstWord_;
};

Place ByteAccess::word(const Value& index) {
  if (!buffer_.isMemory()) {
    context_.report(diag::kSpirvUnsetResource);
    return addLocal(context_, kUintType);
  }
  return step(context_, step(context_, buffer_, context_.module.intConstant(0), {}), index.id, kUintType);
}

Position ByteAccess::positionOfPart(TypeId id, const Position& whole, std::uint32_t index) {
  const Type& type = context_[id];
  Layouts& layouts = context_.types.layouts();
  if (type.isStruct()) {
    const std::uint32_t offset = layouts.structOf(id, whole.layout).fields[index].offset;
    return {whole.offset + offset, whole.layout.within(type.fields[index].qualifiers)};
  }
  if (type.isArray()) {
    return {whole.offset + index * layouts.extentOf(id, whole.layout).stride, whole.layout};
  }
  const std::uint32_t scalarBytes = widthOf(type.scalar) / CHAR_BIT;
  if (type.isVector()) {
    return {whole.offset + index * (whole.componentStride != 0 ? whole.componentStride : scalarBytes), whole.layout};
  }
  if (whole.layout.isRowMajor && !context_.program.options.hlsl.hasRowMajorRawBuffers) {
    return {whole.offset + index * scalarBytes, whole.layout, type.count * scalarBytes};
  }
  return {whole.offset + index * context_[type.element].count * scalarBytes, whole.layout};
}

ByteAccess::HalfWord ByteAccess::halfWord(std::uint32_t offset) {
  const Value address = plus(address_, offset);
  const Value byte = combine(context_, Operator::BitAnd, address, kWordBytes - 1);
  return {word(combine(context_, Operator::ShiftRight, address, 2)),
          combine(context_, Operator::Multiply, byte, CHAR_BIT)};
}

Value ByteAccess::read(TypeId id, const Position& position) {
  const Type& type = context_[id];
  if (isLeaf(type)) {
    return readLeaf(id, position.offset);
  }
  std::vector<Value> parts;
  for (std::uint32_t index = 0; index < partCount(type); ++index) {
    const std::uint32_t bitWidth = type.isStruct() ? type.fields[index].bitWidth : 0;
    if (bitWidth == 0) {
      parts.push_back(read(partType(type, index), positionOfPart(id, position, index)));
      continue;
    }
    const FieldSlot& slot = slotOf(id, position, index);
    const Value bits = read(slot.type, positionOfPart(id, position, index));
    parts.push_back(extractBitField(context_, bits, partType(type, index), slot.firstBit, bitWidth));
  }
  return construct(context_, id, parts);
}

Value ByteAccess::readLeaf(TypeId id, std::uint32_t offset) {
  const Type& type = context_[id];
  if (type.object == ObjectKind::Pointer) {
    return convert(context_, readLeaf(scalarType(Scalar::Uint64), offset), id);
  }
  if (type.isObject()) {
    return context_.unsupported("an object in a byte-address buffer", id);
  }
  if (widthOf(type.scalar) < kWordBytes * CHAR_BIT) {
    const HalfWord half = halfWord(offset);
    const Value bits = combine(context_, Operator::ShiftRight, load(context_, half.word), half.shift);
    return bitcast(context_, convert(context_, bits, scalarType(Scalar::Uint16)), id);
  }
  const Value low = load(context_, alignedWord(offset));
  if (widthOf(type.scalar) == kWordBytes * CHAR_BIT) {
    return type.scalar == Scalar::Bool ? convert(context_, low, id) : bitcast(context_, low, id);
  }
  const std::array words = {low, load(context_, alignedWord(offset + kWordBytes))};
  return bitcast(context_, construct(context_, context_.program.types.vector(Scalar::Uint, 2), words), id);
}

void ByteAccess::write(const Value& value, const Position& position) {
  const Type& type = context_[value.type];
  if (isLeaf(type)) {
    writeLeaf(value, position.offset);
  } else if (type.isStruct()) {
    writeStruct(value, position);
  } else {
    for (std::uint32_t index = 0; index < partCount(type); ++index) {
      write(extract(context_, value, index), positionOfPart(value.type, position, index));
    }
  }
}

/// Bit-fields that share an integer are gathered in it, and the last one's store has them all.
void ByteAccess::writeStruct(const Value& value, const Position& position) {
  const Type& type = context_[value.type];
  Value gathered;
  for (std::uint32_t index = 0; index < type.fields.size(); ++index) {
    Value field = extract(context_, value, index);
    if (const std::uint32_t bitWidth = type.fields[index].bitWidth; bitWidth != 0) {
      const FieldSlot& slot = slotOf(value.type, position, index);
      const Value before = slot.firstBit == 0 ? zeroConstant(context_, slot.type) : gathered;
      gathered = insertBits(context_, before, field, slot.firstBit, bitWidth);
      field = gathered;
    }
    write(field, positionOfPart(value.type, position, index));
  }
}

void ByteAccess::writeLeaf(const Value& value, std::uint32_t offset) {
  const Type& type = context_[value.type];
  if (type.object == ObjectKind::Pointer) {
    writeLeaf(convert(context_, value, scalarType(Scalar::Uint64)), offset);
  } else if (type.isObject()) {
    context_.unsupported("an object in a byte-address buffer");
  } else if (widthOf(type.scalar) < kWordBytes * CHAR_BIT) {
    // Another thread may be writing the word's other half.
    const HalfWord half = halfWord(offset);
    const Value bits = convert(context_, bitcast(context_, value, scalarType(Scalar::Uint16)), kUintType);
    const Value mask =
        combine(context_, Operator::ShiftLeft, integerConstant(context_, kUintType, kHalfWordMask), half.shift);
    emitRelaxedAtomic(context_, Op::AtomicAnd, half.word, applyUnary(context_, Operator::BitNot, mask));
    emitRelaxedAtomic(context_, Op::AtomicOr, half.word, combine(context_, Operator::ShiftLeft, bits, half.shift));
  } else if (widthOf(type.scalar) == kWordBytes * CHAR_BIT) {
    const Value bits =
        type.scalar == Scalar::Bool ? convert(context_, value, kUintType) : bitcast(context_, value, kUintType);
    store(context_, alignedWord(offset), bits);
  } else {
    write(bitcast(context_, value, context_.program.types.vector(Scalar::Uint, 2)), {offset, {}});
  }
}

Outcome loadBytes(const RoutineCall& call) {
  if (call.context[call.type].componentCount > kMaxScalars) {
    return call.context.unsupported("loading a value of this size from a byte-address buffer", call.type);
  }
  ByteAccess access(call);
  return access.read(call.type, access.start());
}

Outcome storeBytes(const RoutineCall& call) {
  const Value value = call[2].value();
  if (call.context[value.type].componentCount > kMaxScalars) {
    return call.context.unsupported("storing a value of this size in a byte-address buffer");
  }
  ByteAccess access(call);
  access.write(value, access.start());
  return {};
}

Outcome wordAt(const RoutineCall& call) {
  return ByteAccess(call).alignedWord(0);
}

/// The words have no sign of their own. An unsuffixed literal has none either, unless it is negative.
bool comparesAsSigned(const Context& context, ExprId argument) {
  const Body& body = context.body();
  const Expr& converted = body[argument];
  const bool isImplicit = converted.kind == ExprKind::Convert && converted.flags.has(ExprFlag::Implicit);
  const Expr& written = isImplicit ? body[body.operand(argument)] : converted;
  if (written.constant && context[written.type].scalar == Scalar::LiteralInt) {
    return context.program.constants.integerValue(written.constant) < 0;
  }
  return isSigned(context[converted.type].scalar);
}

template <Op Signed, Op Unsigned>
Outcome boundWord(const RoutineCall& call) {
  Context& context = call.context;
  const Op op = comparesAsSigned(context, call[2].expression()) ? Signed : Unsigned;
  const Place word = ByteAccess(call).alignedWord(0);
  return emitRelaxedAtomic(context, op, word, convert(context, call[2].value(), kUintType));
}

constexpr std::array kByteAddressRoutines = {
    Routine{"lowerWord", boundWord<Op::AtomicSMin, Op::AtomicUMin>},
    Routine{"raiseWord", boundWord<Op::AtomicSMax, Op::AtomicUMax>},
    Routine{"loadBytes", loadBytes},
    Routine{"storeBytes", storeBytes},
    Routine{"wordAt", wordAt},
};

}  // namespace

std::span<const Routine> hlslByteAddressRoutines() {
  return kByteAddressRoutines;
}

}  // namespace shaderd::spirv
