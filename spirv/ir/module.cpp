// Making, interning and annotating symbols. Types and constants are in module_values.cpp.
#include "spirv/ir/module.h"

#include <algorithm>
#include <cassert>

namespace shaderd::spirv {

SpvId Module::reserve(Op op) {
  symbols_.push_back({.op = op});
  return SpvId(symbolCount() - 1);
}

SpvId Module::addSymbol(Op op, SpvId type, Operands operands, SpvId id) {
  assert(std::ranges::none_of(operands, [](Operand operand) { return operand.isId() && operand.id().isLocal(); }));
  id = id ? id : reserve(op);
  // The operands may be those of another symbol, which growing the table would move.
  OperandList words = {op};
  if (type) {
    words.add(type);
  }
  words.add(id);
  words.append(operands);

  Symbol& symbol = symbols_[id.word()];
  symbol.op = op;
  symbol.type = type;
  symbol.first = static_cast<std::uint32_t>(words_.size());
  symbol.size = static_cast<std::uint32_t>(words.size());
  symbol.origin = origin_;
  words_.insert(words_.end(), words.begin(), words.end());
  symbol.narrowTypes = type ? 0 : findNarrowTypes(definitionOf(id));
  hasNarrowTypes_ = hasNarrowTypes_ || symbol.narrowTypes != 0;
  return id;
}

NarrowTypes Module::findNarrowTypes(Definition type) const {
  switch (type.op()) {
    case Op::TypeInt:
      return (type.word(2) == 8 ? kNarrowInt8 : 0) | (type.word(2) == 16 ? kNarrowInt16 : 0);
    case Op::TypeFloat:
      // A type with an encoding of its own has a capability of its own.
      return type.word(2) == 16 && type.size() == 3 ? kNarrowFloat16 : 0;
    case Op::TypeImage:
    case Op::TypePointer:
    case Op::TypeFunction:
      return 0;
    default:
      NarrowTypes held = 0;
      for (const Operand part : type.from(2)) {
        held |= part.isId() ? narrowTypesIn(part.id()) : 0;
      }
      return held;
  }
}

SpvId Module::intern(Op op, SpvId type, Operands operands, Word variant) {
  Fingerprint key = mixFingerprint(static_cast<Fingerprint>(op) << 32 | variant, type.word());
  for (const Operand operand : operands) {
    key = mixFingerprint(key, operand.word);
  }
  SpvId& id = interned_.findOrAdd(key, [&](SpvId known) {
    const Symbol& found = symbolOf(known);
    return found.op == op && found.type == type && found.variant == variant &&
           std::ranges::equal(operandsOf(known), operands);
  });
  if (!id) {
    id = addSymbol(op, type, operands);
    symbols_.back().variant = variant;
    symbols_.back().origin = {};
  }
  return id;
}

SpvId Module::addVariable(StorageClass storage, SpvId pointee, SpvId initializer) {
  OperandList operands = {storage};
  if (initializer) {
    operands.add(initializer);
  }
  return addSymbol(Op::Variable, pointerType(storage, pointee), operands);
}

SpvId Module::string(std::string_view text) {
  OperandList operands;
  operands.addString(text);
  return intern(Op::String, {}, operands);
}

SpvId Module::importSet(std::string_view name) {
  OperandList operands;
  operands.addString(name);
  const std::optional<Kind> set = findInstructionSet(name);
  return intern(Op::ExtInstImport, {}, operands, set ? static_cast<Word>(*set) + 1 : 0);
}

SpvId Module::importSet(Kind set) {
  if (set != Kind::GlslStd450) {
    return importSet(importNameOf(set));
  }
  standardSet_ = standardSet_ ? standardSet_ : importSet(importNameOf(set));
  return standardSet_;
}

std::optional<Kind> Module::setOf(SpvId import) const {
  const Word variant = symbolOf(import).variant;
  return variant != 0 ? std::optional(static_cast<Kind>(variant - 1)) : std::nullopt;
}

AnnotationId Module::annotate(AnnotationId list, Op op, Operands operands) {
  return annotations_.add({op, annotationOperands_.add(operands), origin_, list});
}

AnnotationId Module::withName(AnnotationId list, std::string_view text) {
  OperandList operands;
  operands.addString(text);
  return annotate(list, Op::Name, operands);
}

AnnotationId Module::withDecoration(AnnotationId list, Decoration decoration, Operands operands) {
  OperandList all = {decoration};
  all.append(operands);
  return annotate(list, Op::Decorate, all);
}

std::string Module::nameIn(AnnotationId list) const {
  for (; list; list = annotations_[list].earlier) {
    if (annotations_[list].op == Op::Name) {
      return decodeString(operandsOf(annotations_[list]));
    }
  }
  return "";
}

void Module::name(SpvId symbol, std::string_view text) {
  symbols_[symbol.word()].annotations = withName(annotationsOf(symbol), text);
}

void Module::nameMember(SpvId structure, Word member, std::string_view text) {
  OperandList operands = {member};
  operands.addString(text);
  symbols_[structure.word()].annotations = annotate(annotationsOf(structure), Op::MemberName, operands);
}

void Module::decorate(SpvId symbol, Decoration decoration, Operands operands) {
  symbols_[symbol.word()].annotations = withDecoration(annotationsOf(symbol), decoration, operands);
}

void Module::decorateMember(SpvId structure, Word member, Decoration decoration, Operands operands) {
  OperandList all = {member, decoration};
  all.append(operands);
  symbols_[structure.word()].annotations = annotate(annotationsOf(structure), Op::MemberDecorate, all);
}

std::optional<Word> Module::findDecoration(SpvId symbol, Decoration decoration) const {
  for (AnnotationId list = annotationsOf(symbol); list; list = annotations_[list].earlier) {
    const Operands operands = operandsOf(annotations_[list]);
    if (annotations_[list].op == Op::Decorate && operands[0] == decoration) {
      return operands.size() > 1 ? operands[1].word : 0;
    }
  }
  return std::nullopt;
}

SpvId Module::counterOf(SpvId buffer) const {
  const auto found = counters_.find(buffer);
  return found != counters_.end() ? found->second : SpvId();
}

std::uint32_t Module::addCallSite(const CallSite& site) {
  callSites_.push_back(site);
  return static_cast<std::uint32_t>(callSites_.size() - 1);
}

}  // namespace shaderd::spirv
