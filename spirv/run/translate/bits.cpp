#include "spirv/run/translate/bits.h"

#include <array>
#include <cmath>

#include "frontend/model/arithmetic.h"
#include "spirv/run/refusal.h"
#include "spirv/run/translate/translation.h"

namespace shaderd::spirv::run {
namespace {

/// The same bits, as components of `scalar`.
Registers reinterpretBits(Numbers& numbers, const Vector& components, SpvId scalar) {
  const Word from = std::min<Word>(numbers.widthOf(components.front().type), 32);
  const Word to = std::min<Word>(numbers.widthOf(scalar), 32);
  Registers result;
  Word position = 0;
  for (const Register place : Numbers::gather(components)) {
    const Number word = numbers.wordIn(place);
    for (Word shift = 0; from > to && shift < from; shift += to) {
      result.push_back((word >> shift & numbers.word(lowBits(to))).low);
    }
    if (from <= to && position % to == 0) {
      result.push_back(place);
    } else if (from < to) {
      result.back() = (numbers.wordIn(result.back()) | word << position % to).low;
    }
    position += from;
  }
  return result;
}

Vector unpackFractions(const Number& packed, Word count, bool hasSign) {
  Numbers& numbers = *packed.numbers;
  const Word width = 32 / count;
  const Number greatest = numbers.real(static_cast<double>(lowBits(hasSign ? width - 1 : width)));
  Vector components;
  for (Word index = 0; index < count; ++index) {
    const Number field =
        (packed << (32 - width * (index + 1)))
            .apply(hasSign ? Op::ShiftRightArithmetic : Op::ShiftRightLogical, numbers.word(32 - width));
    const Number fraction = numbers.apply(Op::ConvertSToF, greatest.type, {field}) / greatest;
    components.push_back(hasSign ? fraction.apply(GlslStd450::FMax, numbers.real(-1)) : fraction);
  }
  return components;
}

Vector convertAll(Vector components, Op conversion, SpvId type) {
  for (Number& component : components) {
    const bool isSameWidth = component.numbers->widthOf(component.type) == component.numbers->widthOf(type);
    component = isSameWidth ? component.as(type) : component.numbers->apply(conversion, type, {component});
  }
  return components;
}

/// Long multiplication with two digits, each half as wide as the operands.
Number highHalfOfProduct(const Number& left, const Number& right, bool isSigned) {
  const Word half = left.numbers->widthOf(left.type) / 2;
  const auto high = [&](const Number& it) { return it.apply(Op::ShiftRightLogical, left.like(half)); };
  const auto low = [&](const Number& it) { return high(it << half); };
  const Number first = high(left) * low(right) + high(low(left) * low(right));
  const Number second = low(left) * high(right) + low(first);
  const Number product = high(left) * high(right) + high(first) + high(second);
  const auto ifNegative = [](const Number& it, const Number& then) {
    return it.test(Op::SLessThan, it.like(0)).select(then, it.like(0));
  };
  return isSigned ? product - ifNegative(left, right) - ifNegative(right, left) : product;
}

/// The members of the result's struct, for one component.
std::array<Number, 2> splitResult(Operation operation, const Number& left, const Number& right) {
  Numbers& numbers = *left.numbers;
  if (operation == GlslStd450::ModfStruct) {
    const Number whole = left.apply(GlslStd450::Trunc);
    return {left.test(Op::FOrdEqual, whole).select(left.like(0), left - whole), whole};
  }
  if (operation == GlslStd450::FrexpStruct) {
    // No narrower float is subnormal as a double, whose exponent is in its upper word.
    const Number wide = convertAll({left}, Op::FConvert, numbers.module().floatType(64)).front();
    const Number field = numbers.wordIn(wide.high) >> 20 & numbers.word(0x7FF);
    const Number exponent = field.test(Op::IEqual, numbers.word(0)).select(field, field - numbers.word(1022));
    return {left.apply(GlslStd450::Ldexp, exponent.apply(Op::SNegate)), exponent};
  }
  if (operation == Op::IAddCarry || operation == Op::ISubBorrow) {
    const Number result = operation == Op::IAddCarry ? left + right : left - right;
    const Number wraps =
        operation == Op::IAddCarry ? result.test(Op::ULessThan, left) : left.test(Op::ULessThan, right);
    return {result, wraps.select(left.like(1), left.like(0))};
  }
  if (numbers.widthOf(left.type) != 32) {
    return {left * right, highHalfOfProduct(left, right, operation == Op::SMulExtended)};
  }
  const Vector wide = convertAll({left, right}, operation == Op::SMulExtended ? Op::SConvert : Op::UConvert,
                                 numbers.module().uintType(64));
  const Number product = wide[0] * wide[1];
  return {numbers.wordIn(product.low), numbers.wordIn(product.high)};
}

Registers translatePair(Translation& translation, const Current& inst) {
  const Vector left = translation.componentsOf(inst[0]);
  const Vector right = translation.componentsOf(inst.operands.back().id());
  Vector members(2 * left.size());
  for (std::size_t index = 0; index < left.size(); ++index) {
    const std::array<Number, 2> pair = splitResult(inst.operation, left[index], right[index]);
    members[index] = pair[0];
    members[left.size() + index] = pair[1];
  }
  return Numbers::gather(members);
}

/// Sums in 64 bits, which holds all but the products of 64-bit numbers; those wrap.
Registers translateIntegerDot(Translation& translation, const Current& inst) {
  Numbers& numbers = translation.numbers;
  const bool saturates = inst.op >= Op::SDotAccSat;
  const bool isUnsigned = inst.op == Op::UDot || inst.op == Op::UDotAccSat;
  const bool isMixed = inst.op == Op::SUDot || inst.op == Op::SUDotAccSat;
  const SpvId wide = translation.module.intType(64);
  const auto widen = [&](SpvId value, bool hasSign) {
    const SpvId byte = translation.module.uintType(8);
    const Vector given = translation.componentsOf(value);
    return convertAll(given.size() == 1 ? numbers.split(byte, reinterpretBits(numbers, given, byte)) : given,
                      hasSign ? Op::SConvert : Op::UConvert, wide);
  };
  const Vector left = widen(inst[0], !isUnsigned);
  const Vector right = widen(inst[1], !isUnsigned && !isMixed);
  Number sum = saturates
                   ? convertAll({translation.numberOf(inst[2])}, isUnsigned ? Op::UConvert : Op::SConvert, wide).front()
                   : numbers.constant(wide, 0);
  for (std::size_t index = 0; index < left.size(); ++index) {
    sum = sum + left[index] * right[index];
  }
  if (const Word width = numbers.widthOf(inst.type); saturates && isUnsigned) {
    sum = sum.apply(GlslStd450::UMin, numbers.constant(wide, lowBits(width)));
  } else if (saturates) {
    sum = sum.apply(GlslStd450::SClamp, numbers.constant(wide, ~lowBits(width - 1)),
                    numbers.constant(wide, lowBits(width - 1)));
  }
  return Numbers::gather(convertAll({sum}, Op::UConvert, inst.type));
}

Translated translatePacking(Translation& translation, const Current& inst, GlslStd450 instruction) {
  Numbers& numbers = translation.numbers;
  Module& module = translation.module;
  switch (instruction) {
    case GlslStd450::PackUnorm4x8:
    case GlslStd450::PackUnorm2x16:
    case GlslStd450::PackSnorm4x8:
    case GlslStd450::PackSnorm2x16:
      return Registers{packFractions(translation.componentsOf(inst[0]), instruction == GlslStd450::PackSnorm4x8 ||
                                                                            instruction == GlslStd450::PackSnorm2x16)
                           .low};
    case GlslStd450::UnpackUnorm4x8:
    case GlslStd450::UnpackUnorm2x16:
    case GlslStd450::UnpackSnorm4x8:
    case GlslStd450::UnpackSnorm2x16:
      return Numbers::gather(
          unpackFractions(translation.numberOf(inst[0]), module.partCount(inst.type),
                          instruction == GlslStd450::UnpackSnorm4x8 || instruction == GlslStd450::UnpackSnorm2x16));
    case GlslStd450::PackHalf2x16:
      return reinterpretBits(numbers, convertAll(translation.componentsOf(inst[0]), Op::FConvert, module.floatType(16)),
                             inst.type);
    case GlslStd450::UnpackHalf2x16: {
      const SpvId half = module.floatType(16);
      const Vector halves = numbers.split(half, reinterpretBits(numbers, translation.componentsOf(inst[0]), half));
      return Numbers::gather(convertAll(halves, Op::FConvert, module.floatType()));
    }
    case GlslStd450::PackDouble2x32:
    case GlslStd450::UnpackDouble2x32:
      return translation.registersOf(inst[0]);
    case GlslStd450::ModfStruct:
    case GlslStd450::FrexpStruct:
      return translatePair(translation, inst);
    default:
      return std::nullopt;
  }
}

}  // namespace

Number packFractions(const Vector& components, bool hasSign) {
  Numbers& numbers = *components.front().numbers;
  const auto width = static_cast<Word>(32 / components.size());
  const Number greatest = numbers.real(static_cast<double>(lowBits(hasSign ? width - 1 : width)));
  Number packed;
  for (Word index = 0; index < components.size(); ++index) {
    const Number fraction =
        components[index].apply(GlslStd450::NClamp, numbers.real(hasSign ? -1 : 0), numbers.real(1));
    const Number whole =
        numbers.apply(Op::ConvertFToS, numbers.module().uintType(), {(fraction * greatest).apply(GlslStd450::Round)});
    const Number field = (hasSign ? whole & numbers.word(lowBits(width)) : whole) << index * width;
    packed = index == 0 ? field : packed | field;
  }
  return packed;
}

Number toWord(const Number& integer) {
  Module& module = integer.numbers->module();
  const bool hasSign = module.definitionOf(integer.type).word(3) != 0;
  return convertAll({integer}, hasSign ? Op::SConvert : Op::UConvert, module.uintType()).front();
}

Translated translateBits(Translation& translation, const Current& inst) {
  switch (inst.op) {
    case Op::Bitcast:
      return reinterpretBits(translation.numbers, translation.componentsOf(inst[0]),
                             translation.module.scalarOf(inst.type));
    case Op::IAddCarry:
    case Op::ISubBorrow:
    case Op::UMulExtended:
    case Op::SMulExtended:
      return translatePair(translation, inst);
    case Op::ExtInst:
      return translatePacking(translation, inst, static_cast<GlslStd450>(inst.operation.detail));
    default:
      return inst.op >= Op::SDot && inst.op <= Op::SUDotAccSat ? Translated(translateIntegerDot(translation, inst))
                                                               : std::nullopt;
  }
}

}  // namespace shaderd::spirv::run
