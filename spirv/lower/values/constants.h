// Constants and specialization constants.
#pragma once

#include <cstdint>
#include <optional>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

Value lowerConstant(Context& context, ConstantId id);
/// For a store to a buffer or an output: a narrow value is converted from 32 bits, which needs no more than storage.
Value lowerStoredConstant(Context& context, ConstantId id);
/// A numeric constant with `number` in every component.
Value numberConstant(Context& context, TypeId type, double number);
Value integerConstant(Context& context, TypeId type, std::int64_t number);
/// All zeros.
Value zeroConstant(Context& context, TypeId id);
/// The value of an integer or `bool` scalar that is a plain constant.
std::optional<std::int64_t> knownInteger(const Context& context, const Value& value);

/// Appends a constant as literal words: a string, or each component.
void addLiteral(const Context& context, ConstantId id, OperandList& operands);

}  // namespace shaderd::spirv
