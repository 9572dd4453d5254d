#include "spirv/debug/source_files.h"

#include <algorithm>

#include "frontend/lex/characters.h"
#include "spirv/module/instruction.h"

namespace shaderd::spirv {

std::vector<const SourceFile*> filesOf(const Program& program) {
  std::vector<const SourceFile*> files = {program.root.get()};
  for (const auto& item : program.items) {
    for (const Inclusion& inclusion : item->inclusions) {
      if (inclusion.file != nullptr && std::ranges::find(files, inclusion.file) == files.end()) {
        files.push_back(inclusion.file);
      }
    }
  }
  return files;
}

std::vector<std::string> piecesOfText(const SourceFile& file) {
  // This leaves room for the other operands of `OpSource`.
  constexpr std::size_t kLongestPiece = (Instruction::kMaxWords - 8) * sizeof(Word);
  std::string whole(file.text.all());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    // A zero would end the string, and debuggers count lines by their line feeds.
    whole[at] = whole[at] == '\0' ? ' ' : whole[at] == '\r' && whole[at + 1] != '\n' ? '\n' : whole[at];
  }
  std::vector<std::string> pieces;
  for (std::string_view rest = whole; pieces.empty() || !rest.empty();) {
    const std::size_t size = startOfCharacter(rest, std::min(rest.size(), kLongestPiece));
    pieces.emplace_back(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return pieces;
}

SourceLanguage sourceLanguageOf(const Program& program) {
  if (program.options.language == Language::Hlsl) {
    return SourceLanguage::HLSL;
  }
  return program.version.isEs() ? SourceLanguage::ESSL : SourceLanguage::GLSL;
}

}  // namespace shaderd::spirv
