// A finished module: the words of a .spv file, and where each instruction came from.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/module/instruction.h"

namespace shaderd::spirv {

struct Binary {
  static constexpr Word kMagicNumber = 0x07230203;
  static constexpr std::size_t kHeaderWords = 5;
  /// The specification's limit on ids.
  static constexpr Word kMaxBound = 0x3FFFFF;

  std::vector<Word> words;
  /// One for each instruction, or none for a module that was read from a file or made without them.
  std::vector<Origin> origins;

  Word versionWord() const { return words[1]; }
  Word generator() const { return words[2]; }
  Word bound() const { return words[3]; }
  void setBound(Word bound) { words[3] = bound; }
  InstructionRange instructions() const { return InstructionRange(std::span(words).subspan(kHeaderWords)); }

  /// The contents of a .spv file: a view of `words`.
  std::string_view bytes() const;
};

/// Reads a .spv file of either byte order. If its header or word counts are unsound, `problem` says how.
std::optional<Binary> readBinary(std::string_view bytes, std::string& problem);

}  // namespace shaderd::spirv
