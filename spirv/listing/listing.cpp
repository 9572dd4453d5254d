#include "spirv/listing/listing.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "frontend/lex/printable.h"
#include "spirv/listing/id_names.h"
#include "spirv/listing/literal_text.h"
#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kLongestComment = 200;

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

/// Cuts between characters, so that UTF-8 stays whole.
std::string_view shorten(std::string_view text) {
  std::size_t size = std::min(text.size(), kLongestComment);
  while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) {
    --size;
  }
  return text.substr(0, size);
}

/// Whether this is one of the common instructions that need no decoding. One that has a result has a type too.
bool hasOnlyIds(Instruction instruction) {
  const Op op = instruction.op();
  return (op == Op::Load && instruction.size() == 4) || (op == Op::Store && instruction.size() == 3) ||
         op == Op::AccessChain || op == Op::CompositeConstruct || op == Op::Branch || op == Op::FunctionCall ||
         op == Op::FunctionParameter || (op >= Op::ConvertFToU && op <= Op::FConvert) ||
         (op >= Op::SNegate && op <= Op::BitCount);
}

class Lister {
 public:
  Lister(const Binary& binary, const LineFinder& findLine) : binary_(binary), findLine_(findLine), names_(binary) {}

  Listing list() {
    constexpr std::size_t kLettersPerWord = 14;
    text().reserve(binary_.words.size() * kLettersPerWord);
    listing_.lines.reserve(binary_.origins.size() * 3 / 2);
    writeHeader();
    std::size_t index = 0;
    for (const Instruction instruction : binary_.instructions()) {
      if (instruction.op() == Op::Function) {
        writeComment("");
        isInFunctions_ = true;
        commented_ = {};
      }
      follow(index < binary_.origins.size() ? binary_.origins[index] : Origin());
      // Variables all come first, away from the rest of their lines.
      if (isInFunctions_ && instruction.op() != Op::Variable) {
        quoteSource();
      }
      writeInstruction(instruction);
      listing_.lines.push_back(current_);
      text() += '\n';
      ++index;
    }
    return std::move(listing_);
  }

 private:
  std::string& text() { return listing_.text; }

  void writeComment(std::string_view comment) {
    text() += comment;
    text() += '\n';
    listing_.lines.push_back({.isComment = true});
  }

  /// The id bound is left out: it would change with every edit.
  void writeHeader() {
    const Word version = binary_.versionWord();
    writeComment("; SPIR-V");
    writeComment("; Version: " + std::to_string(version >> 16 & 0xFF) + "." + std::to_string(version >> 8 & 0xFF));
  }

  /// Moves to the source of the next instruction.
  void follow(Origin origin) {
    if (origin != origin_) {
      origin_ = origin;
      source_ = origin && findLine_ ? findLine_(origin) : std::nullopt;
      current_ = source_ ? Listing::Line{source_->place, source_->begin, source_->end} : Listing::Line();
    }
  }

  void quoteSource() {
    if (!source_ || source_->place == commented_) {
      return;
    }
    commented_ = source_->place;
    text() += "; ";
    if (!source_->fileName.empty()) {
      text() += printable(source_->fileName);
      text() += ": ";
    }
    writeComment(printable(shorten(trim(source_->text))));
    listing_.lines.back() = {current_.place, current_.begin, current_.end, true};
  }

  void writeId(SpvId id) {
    const std::string_view spelling = names_.spellingOf(id);
    if (spelling.empty()) {
      text() += '%';
      appendNumber(text(), id.word());
    }
    text() += spelling;
  }

  /// Writes all that comes before the opcode's name.
  void writeResult(SpvId id) {
    constexpr std::string_view kNoResult = "               Op";
    constexpr std::string_view kEquals = " = Op";
    if (!id) {
      text() += kNoResult;
      return;
    }
    const std::size_t width = names_.spellingOf(id).size() + kEquals.size();
    text() += kNoResult.substr(0, kNoResult.size() - std::min(width, kNoResult.size()));
    writeId(id);
    text() += kEquals;
  }

  void writeRawWords(std::span<const Word> words, std::string_view prefix) {
    for (const Word word : words) {
      text() += prefix;
      appendNumber(text(), word);
    }
  }

  void writeInstruction(Instruction instruction) {
    const Entry* opcode = findEntry(instruction.op());
    if (opcode == nullptr) {
      writeResult({});
      text() += "Unknown(" + std::to_string(static_cast<Word>(instruction.op())) + ", " +
                std::to_string(instruction.size()) + ")";
      writeRawWords(instruction.from(1), " ");
      return;
    }
    writeResult(opcode->hasResult ? instruction.id(opcode->hasResultType ? 2 : 1) : SpvId());
    text() += opcode->name();
    if (hasOnlyIds(instruction)) {
      const std::size_t result = opcode->hasResult ? 2 : 0;
      for (std::size_t index = 1; index < instruction.size(); ++index) {
        if (index != result) {
          text() += ' ';
          writeId(instruction.id(index));
        }
      }
      return;
    }
    const bool hasWideCases = instruction.op() == Op::Switch && literalTypeOf(instruction).word(2) > 32;
    OperandReader reader(instruction, *opcode, hasWideCases ? 2 : 1);
    while (const std::optional<DecodedOperand> operand = reader.next()) {
      if (operand->kind != Kind::IdResult) {
        text() += ' ';
        writeOperand(instruction, *operand);
      }
    }
    writeRawWords(reader.rest(), " !");
  }

  /// The type of the numbers in an `OpSwitch` or a constant.
  Instruction literalTypeOf(Instruction instruction) const {
    const Instruction typed = instruction.op() == Op::Switch ? names_.definitionOf(instruction.id(1)) : instruction;
    return names_.definitionOf(typed.id(1));
  }

  void writeOperand(Instruction instruction, const DecodedOperand& operand) {
    const Word word = operand.words.front();
    const Category category = categoryOf(operand.kind);
    if (category == Category::Id) {
      writeId(SpvId(word));
    } else if (category == Category::ValueEnum) {
      writeEnumerant(operand.kind, word);
    } else if (category == Category::BitEnum) {
      writeMask(operand.kind, word);
    } else if (operand.kind == Kind::LiteralString) {
      writeString(operand.words);
    } else if (operand.kind == Kind::LiteralContextDependentNumber) {
      appendTypedNumber(text(), literalTypeOf(instruction), operand.words);
    } else if (operand.kind == Kind::LiteralSpecConstantOpInteger) {
      writeEnumerant(Kind::Op, word);
    } else if (operand.kind == Kind::LiteralExtInstInteger) {
      writeExtendedInstruction(instruction.id(3), word);
    } else {
      appendNumber(text(), word);
    }
  }

  /// A string may span lines, each of which belongs to the instruction.
  void writeString(std::span<const Word> words) {
    const std::size_t start = text().size();
    appendQuoted(text(), words);
    const auto breaks = std::count(text().begin() + static_cast<std::ptrdiff_t>(start), text().end(), '\n');
    listing_.lines.insert(listing_.lines.end(), static_cast<std::size_t>(breaks), current_);
  }

  void writeEnumerant(Kind kind, Word value) {
    if (const Entry* entry = findEntry(kind, value)) {
      text() += entry->name();
    } else {
      text() += '!';
      appendNumber(text(), value);
    }
  }

  void writeMask(Kind kind, Word mask) {
    std::string names;
    for (Word bits = mask; bits != 0; bits &= bits - 1) {
      const Entry* entry = findEntry(kind, Word{1} << std::countr_zero(bits));
      if (entry == nullptr) {
        names.clear();
        break;
      }
      names += names.empty() ? "" : "|";
      names += entry->name();
    }
    if (names.empty()) {
      writeEnumerant(kind, mask);
    }
    text() += names;
  }

  void writeExtendedInstruction(SpvId import, Word number) {
    const auto [set, isNew] = sets_.try_emplace(import.word());
    if (isNew) {
      set->second = findInstructionSet(decodeString(names_.definitionOf(import).from(2)));
    }
    const std::optional<Kind> kind = set->second;
    if (const Entry* entry = kind ? findEntry(*kind, number) : nullptr) {
      text() += entry->name();
    } else {
      appendNumber(text(), number);
    }
  }

  const Binary& binary_;
  const LineFinder& findLine_;
  IdNames names_;
  Listing listing_;
  Origin origin_;
  Listing::Line current_;
  std::optional<SourceLine> source_;
  LinePlace commented_;
  bool isInFunctions_ = false;
  std::unordered_map<Word, std::optional<Kind>> sets_;
};

}  // namespace

std::vector<std::uint32_t> Listing::linesFor(LinePlace place) const {
  std::vector<std::uint32_t> found;
  for (std::uint32_t index = 0; index < lines.size(); ++index) {
    if (lines[index].place == place && !lines[index].isComment) {
      found.push_back(index);
    }
  }
  return found;
}

Listing makeListing(const Binary& binary, const LineFinder& findLine) {
  return Lister(binary, findLine).list();
}

}  // namespace shaderd::spirv
