// Counting, finding, reversing and packing bits. Vulkan's bit instructions take 32-bit integers only.
#include <array>
#include <climits>

#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"

namespace shaderd::spirv {
namespace {

constexpr std::uint32_t kWordBits = 32;
constexpr std::uint32_t kPackedBytes = 4;

/// The bits of an integer as `uint`s. Only one of 64 bits has a `high` word; one of 16 is filled with zeros.
struct Words {
  Value low;
  Value high;
};

Words wordsOf(Context& context, Value x) {
  const TypeId words = withScalar(context, x.type, Scalar::Uint);
  const unsigned width = widthOf(scalarOf(context, x.type));
  if (width < kWordBits) {
    x = convert(context, x, withScalar(context, x.type, Scalar::Uint16));
  }
  Words result{.low = convert(context, x, words)};
  if (width > kWordBits) {
    result.high = convert(context, combine(context, Operator::ShiftRight, x, kWordBits), words);
  }
  return result;
}

Outcome bitCount(const RoutineCall& call) {
  Context& context = call.context;
  const Words words = wordsOf(context, call[0].value());
  const Value low = context.emit(Op::BitCount, call.type, {words.low.id});
  if (!words.high.id) {
    return low;
  }
  return combine(context, Operator::Add, low, context.emit(Op::BitCount, call.type, {words.high.id}));
}

/// A position in the high word, counted from the low one. All ones, which means none, stays so.
Value findInHighWord(Context& context, GlslStd450 instruction, const Value& word) {
  return combine(context, Operator::BitOr, emitStandard(context, instruction, word.type, {word.id}), kWordBits);
}

Outcome highestBit(const RoutineCall& call) {
  Context& context = call.context;
  Value x = call[0].value();
  const Scalar scalar = scalarOf(context, x.type);
  if (widthOf(scalar) <= kWordBits) {
    const GlslStd450 instruction = isSigned(scalar) ? GlslStd450::FindSMsb : GlslStd450::FindUMsb;
    x = convert(context, x, withScalar(context, x.type, isSigned(scalar) ? Scalar::Int : Scalar::Uint));
    return emitStandard(context, instruction, call.type, {x.id});
  }
  if (isSigned(scalar)) {
    x = combine(context, Operator::BitXor, x, combine(context, Operator::ShiftRight, x, widthOf(scalar) - 1));
  }
  const Words words = wordsOf(context, x);
  const Value low = emitStandard(context, GlslStd450::FindUMsb, call.type, {words.low.id});
  const Value high = findInHighWord(context, GlslStd450::FindUMsb, words.high);
  return emitStandard(context, GlslStd450::SMax, call.type, {low.id, high.id});
}

Outcome lowestBit(const RoutineCall& call) {
  Context& context = call.context;
  const Words words = wordsOf(context, call[0].value());
  const Value low = emitStandard(context, GlslStd450::FindILsb, call.type, {words.low.id});
  if (!words.high.id) {
    return low;
  }
  const Value high = findInHighWord(context, GlslStd450::FindILsb, words.high);
  return emitStandard(context, GlslStd450::UMin, call.type, {low.id, high.id});
}

Outcome reversedBits(const RoutineCall& call) {
  Context& context = call.context;
  const Words words = wordsOf(context, call[0].value());
  const Value low = context.emit(Op::BitReverse, words.low.type, {words.low.id});
  if (const unsigned width = widthOf(scalarOf(context, call.type)); width < kWordBits) {
    return convert(context, combine(context, Operator::ShiftRight, low, kWordBits - width), call.type);
  }
  if (!words.high.id) {
    return convert(context, low, call.type);
  }
  const Value upper = combine(context, Operator::ShiftLeft, convert(context, low, call.type), kWordBits);
  const Value high = context.emit(Op::BitReverse, words.high.type, {words.high.id});
  return combine(context, Operator::BitOr, upper, convert(context, high, call.type));
}

/// The bytes of a word, each widened by the word's sign.
Value bytesOf(Context& context, const Value& word) {
  std::array<Value, kPackedBytes> bytes;
  for (std::uint32_t index = 0; index < kPackedBytes; ++index) {
    bytes[index] = extractBits(context, word, index * CHAR_BIT, CHAR_BIT);
  }
  return construct(context, context.program.types.vector(scalarOf(context, word.type), kPackedBytes), bytes);
}

Outcome packBytes(const RoutineCall& call) {
  Context& context = call.context;
  const Value bytes = wordsOf(context, call[0].value()).low;
  Value word = extract(context, bytes, 0);
  for (std::uint32_t index = 1; index < kPackedBytes; ++index) {
    word = insertBits(context, word, extract(context, bytes, index), index * CHAR_BIT, CHAR_BIT);
  }
  return convert(context, word, call.type);
}

Outcome unpackBytes(const RoutineCall& call) {
  Context& context = call.context;
  const TypeId wordType = isSigned(scalarOf(context, call.type)) ? kIntType : kUintType;
  return convert(context, bytesOf(context, convert(context, call[0].value(), wordType)), call.type);
}

/// Sum `n` compares the reference with the source's bytes from `n` on.
Outcome maskedDifferences(const RoutineCall& call) {
  Context& context = call.context;
  const Value reference = call[0].value();
  const Value source = call[1].value();
  Value sums = call[2].value();
  const Value low = bytesOf(context, extract(context, source, 0));
  const Value high = bytesOf(context, extract(context, source, 1));
  for (std::uint32_t index = 0; index < kPackedBytes; ++index) {
    const Value wanted = extractBits(context, reference, index * CHAR_BIT, CHAR_BIT);
    const Value found =
        context.emit(Op::VectorShuffle, call.type, {low.id, high.id, index, index + 1, index + 2, index + 3});
    const Value difference = combine(context, Operator::Subtract, found, wanted);
    const Value distance = emitStandard(context, GlslStd450::SAbs, call.type, {difference.id});
    const Value counts = compareWith(context, Operator::NotEqual, wanted, 0);
    sums = select(context, counts, combine(context, Operator::Add, sums, distance), sums);
  }
  return sums;
}

constexpr std::array kBitRoutines = {
    Routine{"bitCount", bitCount},
    Routine{"highestBit", highestBit},
    Routine{"lowestBit", lowestBit},
    Routine{"reversedBits", reversedBits},
    Routine{"packBytes", packBytes},
    Routine{"unpackBytes", unpackBytes},
    Routine{"maskedDifferences", maskedDifferences},
};

}  // namespace

std::span<const Routine> hlslBitRoutines() {
  return kBitRoutines;
}

}  // namespace shaderd::spirv
