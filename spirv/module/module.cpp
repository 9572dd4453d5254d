// The sections of a module, and interning.
#include "spirv/module/module.h"

#include <algorithm>
#include <utility>

namespace shaderd::spirv {
namespace {

constexpr std::size_t kInitialSlots = 256;

std::uint32_t hashGlobal(Op op, SpvId type, Operands operands, Word variant) {
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  std::uint64_t hash = (static_cast<std::uint64_t>(op) << 32 | variant) * kMultiplier;
  hash = (hash ^ type.word()) * kMultiplier;
  for (const Operand operand : operands) {
    hash = (hash ^ hash >> 32 ^ operand.word) * kMultiplier;
  }
  return static_cast<std::uint32_t>(hash >> 32);
}

bool holds(std::span<const Word> words, Operands operands) {
  return std::ranges::equal(words, operands, {}, {}, &Operand::word);
}

/// The kind of an enumerant's first parameter, which decides the instruction that carries it.
template <typename Enum>
Kind firstParameterKind(Enum enumerant) {
  const Entry* entry = findEntry(enumerant);
  return entry == nullptr || entry->operands().empty() ? Kind::LiteralInteger : entry->operands().front().kind;
}

}  // namespace

Module::Module(Version version) : version_(version), requirements_(version), slots_(kInitialSlots) {
  ids_.push_back({});
  require(Capability::Shader);
}

void Module::require(Capability capability) {
  noteEffect("capability", capability);
  requirements_.require(capability);
}

void Module::requireExtension(std::string_view name) {
  noteEffect("extension", name);
  requirements_.requireExtension(name);
}

void Module::use(const Entry& entry) {
  if (requirements_.use(entry)) {
    noteEffect("entry", entry.name());
  }
}

void Module::define(SpvId id, Op op, SpvId type) {
  ids_[id.word()].op = static_cast<std::uint16_t>(op);
  ids_[id.word()].type = type;
}

Instruction Module::definitionOf(SpvId global) const {
  static constexpr Word kNothing = Word{1} << Instruction::kCountShift;
  return Instruction(isGlobal(global) ? &section(Section::Globals).words()[ids_[global.word()].offset] : &kNothing);
}

void Module::add(Section section, Op op, Operands operands) {
  noteUnrepeatableEffect();
  code(section).add(op, {}, {}, operands, origin_);
}

SpvId Module::addGlobal(Op op, SpvId type, Operands operands, SpvId id) {
  noteUnrepeatableEffect();
  return defineGlobal(id ? id : newId(), op, type, operands, origin_);
}

SpvId Module::defineGlobal(SpvId id, Op op, SpvId type, Operands operands, const Origin& origin) {
  Code& globals = code(Section::Globals);
  ids_[id.word()] = {.offset = static_cast<std::uint32_t>(globals.words().size())};
  define(id, op, type);
  globals.add(op, type, id, operands, origin);
  return id;
}

bool Module::isDefinedAs(SpvId id, Op op, SpvId type, Operands operands) const {
  return opOf(id) == op && typeOf(id) == type && holds(definitionOf(id).from(type ? 3 : 2), operands);
}

SpvId Module::intern(Op op, SpvId type, Operands operands, Word variant) {
  const std::uint32_t hash = hashGlobal(op, type, operands, variant);
  const std::size_t mask = slots_.size() - 1;
  std::size_t index = hash & mask;
  for (; slots_[index].id; index = (index + 1) & mask) {
    const Slot& slot = slots_[index];
    if (slot.hash == hash && slot.variant == variant && isDefinedAs(slot.id, op, type, operands)) {
      return noteUse(slot.id);
    }
  }
  const SpvId id = addInterned(op, type, operands, variant);
  slots_[index] = {hash, variant, id};
  if (++internedCount_ * 2 > slots_.size()) {
    growSlots();
  }
  return noteUse(id);
}

SpvId Module::addInterned(Op op, SpvId type, Operands operands, Word variant) {
  // What is shared belongs to no one place in the source.
  const SpvId id = defineGlobal(newId(), op, type, operands, {});
  ids_[id.word()].isPlain = variant == 0 && isPlainDefinition(definitionOf(id));
  hasNarrowTypes_ = hasNarrowTypes_ || ((op == Op::TypeInt || op == Op::TypeFloat) && operands[0].word < 32);
  return id;
}

bool Module::isPlainDefinition(Instruction definition) const {
  const auto arePlain = [this](std::span<const Word> ids) {
    return std::ranges::all_of(ids, [this](Word id) { return isPlain(SpvId(id)); });
  };
  switch (isMovable(definition) ? definition.op() : Op::Nop) {
    case Op::Nop:
      return false;
    case Op::TypeVoid:
    case Op::TypeBool:
      return true;
    case Op::TypeInt:
    case Op::TypeFloat:
      return definition.word(2) == 32;
    case Op::TypeVector:
    case Op::TypeMatrix:
      return isPlain(definition.id(2)) && definition.word(3) <= 4;
    case Op::TypePointer:
      return isPlain(definition.id(3)) && definition.word(2) <= static_cast<Word>(StorageClass::Function);
    case Op::TypeArray:
    case Op::TypeFunction:
      return arePlain(definition.from(2));
    case Op::ConstantComposite:
      return isPlain(definition.id(1)) && arePlain(definition.from(3));
    default:
      return isPlain(definition.id(1));
  }
}

void Module::growSlots() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    std::size_t index = slot.hash & mask;
    while (slot.id && slots_[index].id) {
      index = (index + 1) & mask;
    }
    if (slot.id) {
      slots_[index] = slot;
    }
  }
}

SpvId Module::addVariable(StorageClass storage, SpvId pointee, SpvId initializer) {
  OperandList operands = {storage};
  if (initializer) {
    operands.add(initializer);
  }
  return addGlobal(Op::Variable, pointerType(storage, pointee), operands);
}

SpvId Module::internString(Section which, Op op, std::string_view text) {
  OperandList operands;
  operands.addString(text);
  for (const Instruction instruction : section(which).instructions()) {
    if (instruction.op() == op && holds(instruction.from(2), operands)) {
      return noteUse(instruction.id(1));
    }
  }
  const SpvId id = newId(op);
  code(which).add(op, {}, id, operands, {});
  return noteUse(id);
}

SpvId Module::importSet(std::string_view name) {
  if (name.starts_with("SPV_")) {
    requireExtension(name);
  } else if (name.starts_with("NonSemantic.") && version_ < Version::V1_6) {
    requireExtension("SPV_KHR_non_semantic_info");
  }
  return internString(Section::Imports, Op::ExtInstImport, name);
}

SpvId Module::string(std::string_view text) {
  return internString(Section::Sources, Op::String, text);
}

void addName(Code& code, SpvId id, std::string_view text, Origin origin) {
  OperandList operands = {id};
  operands.addString(text);
  code.add(Op::Name, {}, {}, operands, origin);
}

void Module::name(SpvId id, std::string_view text) {
  noteUnrepeatableEffect();
  addName(code(Section::Names), id, text, origin_);
}

void Module::nameMember(SpvId structure, Word member, std::string_view text) {
  OperandList operands = {structure, member};
  operands.addString(text);
  add(Section::Names, Op::MemberName, operands);
}

void addDecoration(Code& code, SpvId id, Decoration decoration, Operands operands, Origin origin) {
  Op op = Op::Decorate;
  if (!operands.empty()) {
    const Kind kind = firstParameterKind(decoration);
    if (categoryOf(kind) == Category::Id) {
      op = Op::DecorateId;
    } else if (kind == Kind::LiteralString && decoration != Decoration::LinkageAttributes) {
      op = Op::DecorateString;
    }
  }
  OperandList all = {id, decoration};
  all.append(operands);
  code.add(op, {}, {}, all, origin);
}

void Module::decorate(SpvId id, Decoration decoration, Operands operands) {
  noteUnrepeatableEffect();
  addDecoration(code(Section::Annotations), id, decoration, operands, origin_);
}

void Module::decorateMember(SpvId structure, Word member, Decoration decoration, Operands operands) {
  const Kind kind = firstParameterKind(decoration);
  Op op = kind == Kind::LiteralString ? Op::MemberDecorateString : Op::MemberDecorate;
  if (categoryOf(kind) == Category::Id) {
    op = Op::MemberDecorateIdEXT;
  }
  OperandList all = {structure, member, decoration};
  all.append(operands);
  add(Section::Annotations, op, all);
}

bool Module::hasDecoration(SpvId global, Decoration decoration) const {
  for (const Instruction instruction : section(Section::Annotations).instructions()) {
    if (instruction.op() == Op::Decorate && instruction.id(1) == global &&
        instruction.word(2) == static_cast<Word>(decoration)) {
      noteEffect("has", global.word(), decoration);
      return true;
    }
  }
  noteEffect("lacks", global.word(), decoration);
  return false;
}

void Module::addMode(SpvId function, ExecutionMode mode, Operands operands) {
  noteUnrepeatableEffect();
  OperandList all = {function, mode};
  all.append(operands);
  for (const Instruction instruction : section(Section::Modes).instructions()) {
    if (holds(instruction.from(1), all)) {
      return;
    }
  }
  const bool takesIds = categoryOf(firstParameterKind(mode)) == Category::Id;
  add(Section::Modes, takesIds ? Op::ExecutionModeId : Op::ExecutionMode, all);
}

}  // namespace shaderd::spirv
