#include "spirv/listing/id_names.h"

#include <algorithm>
#include <cctype>

#include "frontend/lex/characters.h"
#include "spirv/listing/literal_text.h"
#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kLongestDescription = 56;

/// Keeps to the characters that spirv-as allows in an id.
std::string sanitize(std::string text) {
  for (char& letter : text) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0) {
      letter = '_';
    }
  }
  if (!text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0) {
    text.insert(0, "_");
  }
  return text;
}

/// Cuts a long description short, and tells it from others by a hash of the whole.
std::string abbreviate(std::string text) {
  if (text.size() <= kLongestDescription) {
    return text;
  }
  std::uint32_t hash = 2166136261U;
  for (const char letter : text) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  }
  text.resize(kLongestDescription - 8);
  text += "_h";
  appendNumber(text, hash % 1000000);
  return text;
}

std::string describeInteger(Word width, bool isSigned) {
  const std::string sign = isSigned ? "" : "u";
  switch (width) {
    case 8:
      return sign + "char";
    case 16:
      return sign + "short";
    case 32:
      return sign + "int";
    case 64:
      return sign + "long";
    default:
      return sign + "int" + std::to_string(width);
  }
}

std::string describeFloat(Instruction type) {
  if (const Entry* encoding = type.size() > 3 ? findEntry(Kind::FPEncoding, type.word(3)) : nullptr) {
    return std::string(encoding->name());
  }
  if (type.word(2) == 16) {
    return "half";
  }
  return type.word(2) == 64 ? "double" : "float";
}

std::string describeNumber(Instruction type, std::span<const Word> words) {
  std::string text;
  appendTypedNumber(text, type, words);
  std::erase_if(text, [](char letter) { return letter == '+' || letter == '!'; });
  for (char& letter : text) {
    letter = letter == '-' ? 'n' : letter;
  }
  return text;
}

}  // namespace

IdNames::Group IdNames::read(std::span<const Word> instructions) {
  Group group;
  const Word* place = instructions.data();
  for (const Instruction instruction : InstructionRange(instructions)) {
    if (const SpvId id = resultOf(instruction)) {
      ids_[id.word()].definition = place;
      group.defined.push_back(id);
    } else {
      collectHints(instruction);
    }
    place += instruction.size();
  }
  return group;
}

bool IdNames::assign(std::vector<SpvId> globals, std::span<Group* const> functions) {
  // Only a damaged module defines an id twice, and so names it twice in the first round.
  const bool isFirstRound = spellings_.empty();
  taken_.clear();
  repeats_.clear();
  numberedStems_.clear();
  for (const Group* function : functions) {
    if (!function->defined.empty()) {
      globals.push_back(function->defined.front());
    }
  }
  nameGlobals(globals);
  for (const Group* function : functions) {
    nameLocals(*function);
  }
  for (Group* function : functions) {
    numberTemporaries(*function);
  }
  return std::exchange(keepsNames_, true) || isFirstRound;
}

SpvId IdNames::resultOf(Instruction instruction) const {
  const Entry* opcode = findEntry(instruction.op());
  const SpvId id = opcode != nullptr && opcode->hasResult ? instruction.id(opcode->hasResultType ? 2 : 1) : SpvId();
  return id.word() < ids_.size() ? id : SpvId();
}

Instruction IdNames::definitionOf(SpvId id) const {
  static constexpr Word kNothing = Word{1} << Instruction::kCountShift;
  const Word* definition = id.word() < ids_.size() ? ids_[id.word()].definition : nullptr;
  return Instruction(definition != nullptr ? definition : &kNothing);
}

void IdNames::addHint(SpvId id, std::string hint, bool replaces) {
  if (id.word() < ids_.size() && !hint.empty() && (replaces || ids_[id.word()].hint == 0)) {
    ids_[id.word()].hint = static_cast<std::uint32_t>(hints_.size());
    hints_.push_back(sanitize(std::move(hint)));
  }
}

void IdNames::collectHints(Instruction instruction) {
  if (instruction.op() == Op::Name) {
    addHint(instruction.id(1), decodeString(instruction.from(2)), true);
  } else if (instruction.op() == Op::EntryPoint) {
    addHint(instruction.id(2), decodeString(instruction.from(3)), false);
  } else if (instruction.op() == Op::Decorate) {
    const auto decoration = static_cast<Decoration>(instruction.word(2));
    const Entry* builtIn = decoration == Decoration::BuiltIn ? findEntry(Kind::BuiltIn, instruction.word(3)) : nullptr;
    if (builtIn != nullptr) {
      addHint(instruction.id(1), "gl_" + std::string(builtIn->name()), false);
    } else if (decoration == Decoration::ArrayStride) {
      strides_[instruction.word(1)] = instruction.word(3);
    }
  }
}

void IdNames::spell(SpvId id, std::string_view name, std::uint32_t count) {
  Info& info = ids_[id.word()];
  if (info.size != 0) {
    keepsNames_ = keepsNames_ && spellingOf(id).substr(1) == name;
    return;
  }
  info.first = static_cast<std::uint32_t>(spellings_.size());
  spellings_ += '%';
  spellings_ += name;
  if (count != 0) {
    appendNumber(spellings_, count);
  }
  info.size = static_cast<std::uint32_t>(spellings_.size()) - info.first;
}

void IdNames::claim(SpvId id, std::string_view wish) {
  if (tryToClaim(id, wish.empty() ? "_" : wish)) {
    return;
  }
  std::uint32_t& repeats = repeats_[std::string(wish)];
  while (!tryToClaim(id, std::string(wish) + "_v" + std::to_string(++repeats + 1))) {
  }
}

bool IdNames::tryToClaim(SpvId id, std::string_view name) {
  if (!taken_.insert(name)) {
    return false;
  }
  const auto stemEnd = std::find_if_not(name.rbegin(), name.rend(), isDigit);
  if (stemEnd != name.rbegin() && stemEnd != name.rend() && *stemEnd == '_') {
    numberedStems_.insert(name.substr(0, name.rend() - stemEnd - 1));
  }
  spell(id, name);
  return true;
}

void IdNames::nameGlobals(std::span<const SpvId> globals) {
  // Variables choose first: a block's type often has the name of its variable, and it is the variable that is sought.
  const auto choosesFirst = [this](SpvId id) {
    const Info& info = ids_[id.word()];
    return info.hint != 0 && !info.isDescribed && definitionOf(id).op() == Op::Variable;
  };
  for (const SpvId id : globals) {
    if (choosesFirst(id)) {
      claim(id, hints_[ids_[id.word()].hint]);
    }
  }
  for (const SpvId id : globals) {
    if (choosesFirst(id)) {
      continue;
    }
    if (ids_[id.word()].hint == 0) {
      addHint(id, abbreviate(sanitize(describe(definitionOf(id), id))), true);
      ids_[id.word()].isDescribed = true;
    }
    claim(id, hints_[ids_[id.word()].hint]);
  }
}

void IdNames::nameLocals(const Group& function) {
  std::string qualified;
  for (std::size_t index = 1; index < function.defined.size(); ++index) {
    const SpvId id = function.defined[index];
    const std::string& hint = hints_[ids_[id.word()].hint];
    if (hint.empty() || tryToClaim(id, hint)) {
      continue;
    }
    qualified = hint;
    qualified += '_';
    qualified += spellingOf(function.defined.front()).substr(1);
    claim(id, qualified);
  }
}

void IdNames::numberTemporaries(Group& function) {
  if (function.defined.empty()) {
    return;
  }
  std::string prefix = nameOf(function.defined.front());
  while (!numberedStems_.insert(prefix)) {
    prefix += 't';
  }
  prefix += '_';
  if (!function.prefix.empty()) {
    keepsNames_ = keepsNames_ && prefix == function.prefix;
    return;
  }
  function.prefix = prefix;
  std::uint32_t count = 0;
  std::vector<SpvId> named;
  for (const SpvId id : function.defined) {
    if (ids_[id.word()].size != 0) {
      named.push_back(id);
    } else {
      spell(id, prefix, ++count);
    }
  }
  function.defined = std::move(named);
}

Instruction IdNames::literalTypeOf(Instruction instruction) const {
  const Instruction typed = instruction.op() == Op::Switch ? definitionOf(instruction.id(1)) : instruction;
  return definitionOf(typed.id(1));
}

std::string IdNames::nameOf(SpvId id) const {
  if (const std::string_view spelling = spellingOf(id); !spelling.empty()) {
    return std::string(spelling.substr(1));
  }
  const bool hasHint = id.word() < ids_.size() && ids_[id.word()].hint != 0;
  return hasHint ? hints_[ids_[id.word()].hint] : "forward";
}

std::string IdNames::describe(Instruction instruction, SpvId id) const {
  const auto operand = [&](std::size_t index) { return nameOf(instruction.id(index)); };
  const auto stride = strides_.find(id.word());
  const std::string strideSuffix = stride != strides_.end() ? "_stride" + std::to_string(stride->second) : "";
  switch (instruction.op()) {
    case Op::ExtInstImport:
      return decodeString(instruction.from(2));
    case Op::String:
      return "_str_" + decodeString(instruction.from(2));
    case Op::ExtInst:
      return describeExtended(instruction);
    case Op::TypeVoid:
      return "void";
    case Op::TypeBool:
      return "bool";
    case Op::TypeInt:
      return describeInteger(instruction.word(2), instruction.word(3) != 0);
    case Op::TypeFloat:
      return describeFloat(instruction);
    case Op::TypeVector:
      return "v" + std::to_string(instruction.word(3)) + operand(2);
    case Op::TypeMatrix:
      return "mat" + std::to_string(instruction.word(3)) + operand(2);
    case Op::TypeArray:
      return "_arr_" + operand(2) + "_" + operand(3) + strideSuffix;
    case Op::TypeRuntimeArray:
      return "_runtimearr_" + operand(2) + strideSuffix;
    case Op::TypePointer:
      return describeOperands("_ptr", instruction);
    case Op::TypeFunction:
      return describeOperands("_fn", instruction);
    case Op::TypeSampledImage:
      return "_sampled" + operand(2);
    case Op::ConstantTrue:
      return "true";
    case Op::ConstantFalse:
      return "false";
    case Op::Constant:
      return operand(1) + "_" +
             (instruction.size() > 3 ? describeNumber(definitionOf(instruction.id(1)), instruction.from(3)) : "");
    case Op::ConstantComposite:
      return describeOperands(operand(1), instruction);
    case Op::ConstantNull:
      return operand(1) + "_null";
    case Op::Undef:
      return operand(1) + "_undef";
    case Op::SpecConstantOp:
    case Op::SpecConstantComposite:
      return describeOperands("_spec", instruction);
    case Op::Variable:
      return "_" + nameOf(definitionOf(instruction.id(1)).id(3));
    case Op::Function:
      return "function";
    default:
      std::string name(findEntry(instruction.op())->name());
      name.erase(0, name.starts_with("Type") ? 4 : 0);
      name.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(name.front())));
      return describeOperands("_" + name, instruction);
  }
}

/// Debug information, which goes by its instruction and the first string that it has: `DebugLocalVariable_colour`.
std::string IdNames::describeExtended(Instruction instruction) const {
  const std::optional<Kind> set = findInstructionSet(decodeString(definitionOf(instruction.id(3)).from(2)));
  const Entry* entry = set ? findEntry(*set, instruction.word(4)) : nullptr;
  if (entry == nullptr) {
    return describeOperands("_extInst", instruction);
  }
  const Instruction first = definitionOf(instruction.id(5));
  return std::string(entry->name()) + (first.op() == Op::String ? "_" + decodeString(first.from(2)) : "");
}

std::string IdNames::describeOperands(std::string name, Instruction instruction) const {
  OperandReader reader(instruction, *findEntry(instruction.op()));
  while (const std::optional<DecodedOperand> operand = reader.next()) {
    const Word word = operand->words.front();
    const Kind kind = operand->kind == Kind::LiteralSpecConstantOpInteger ? Kind::Op : operand->kind;
    if (kind == Kind::IdResult || kind == Kind::IdResultType) {
      continue;
    }
    name += '_';
    if (categoryOf(kind) == Category::Id) {
      // The parts of a constant are known by their values: its own name tells their type.
      const Instruction part = definitionOf(SpvId(word));
      const bool isValue = instruction.op() == Op::ConstantComposite && part.op() == Op::Constant && part.size() > 3;
      name += isValue ? describeNumber(definitionOf(part.id(1)), part.from(3)) : nameOf(SpvId(word));
    } else if (const Entry* enumerant = findEntry(kind, word)) {
      name += enumerant->name();
    } else {
      appendNumber(name, word);
    }
  }
  return name;
}

}  // namespace shaderd::spirv
