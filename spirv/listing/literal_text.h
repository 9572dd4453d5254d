// Numbers and strings, spelled so that spirv-as reads the same bits back.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "spirv/module/instruction.h"

namespace shaderd::spirv {

void appendNumber(std::string& out, std::uint64_t value);

/// Appends a literal of the integer or floating-point type that `type` defines.
void appendTypedNumber(std::string& out, Instruction type, std::span<const Word> words);

void appendQuoted(std::string& out, std::span<const Word> words);

}  // namespace shaderd::spirv
