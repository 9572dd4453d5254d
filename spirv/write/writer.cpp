#include "spirv/write/writer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/support/prefetch.h"
#include "spirv/write/preamble.h"

namespace shaderd::spirv {

Writer::Result Writer::write(const Shader& shader) {
  SymbolOrder reached(module_);
  Needs needs = gatherNeeds(module_, shader, reached);
  const Forms forms = chooseForms(shader, needs);
  addNeedsOfForms(module_, shader, reached.rows(), forms, needs);
  const Requirements requirements = requirementsOf(needs, forms.version);
  if (const std::string_view extension = requirements.findForbidden(); !extension.empty()) {
    return {.failure = Finding{{&diag::kSpirvForbiddenExtension, {}, {std::string(extension)}}}};
  }
  if (const std::optional<VersionNeed> need = requirements.findTooNew()) {
    const std::string minor = std::to_string(static_cast<int>(need->version));
    return {.failure = Finding{{&diag::kSpirvTooOld, {}, {std::string(need->name), minor}}}};
  }

  Result result{.isRenumbered = !ids_ || ids_->forms() != forms};
  if (result.isRenumbered) {
    ids_.emplace(module_, forms);
    functions_.clear();
  }
  const std::vector<const CachedFunction*> functions = encodeFunctions(shader);
  SymbolOrder symbols(module_, &*ids_);
  for (const SymbolOrder::Row& row : reached.rows()) {
    symbols.add(row.symbol);
  }
  for (const CachedFunction* function : functions) {
    symbols.add(function->encoded.addedSymbols);
  }

  Sections sections;
  writePreamble(module_, shader, needs, symbols.rows(), *ids_, sections.preamble);
  for (const SymbolOrder::Row& row : symbols.rows()) {
    writeSymbol(row, sections);
  }
  writeUseDecorations(needs, symbols.rows(), sections);

  hasOverflowed_ = ids_->bound() > Binary::kMaxBound;
  std::vector<Piece>& pieces = result.pieces.pieces;
  pieces.reserve(sections_.size() + 3 * functions.size());
  const auto addPartOfEachFunction = [&](Code EncodedFunction::*part, std::uint32_t offset) {
    for (const CachedFunction* function : functions) {
      pieces.push_back(pieceOf(function->encoded.*part, function->revision + offset));
    }
  };
  pieces.push_back(pieceOf(std::move(sections.preamble), sections_[0]));
  pieces.push_back(pieceOf(std::move(sections.names), sections_[1]));
  addPartOfEachFunction(&EncodedFunction::names, 0);
  pieces.push_back(pieceOf(std::move(sections.decorations), sections_[2]));
  addPartOfEachFunction(&EncodedFunction::decorations, 1);
  result.pieces.globals = pieces.size();
  pieces.push_back(pieceOf(std::move(sections.globals), sections_[3]));
  addPartOfEachFunction(&EncodedFunction::code, 2);

  result.pieces.versionWord = Word{1} << 16 | static_cast<Word>(forms.version) << 8;
  result.pieces.bound = ids_->bound();
  if (hasOverflowed_) {
    result.failure = Finding{{&diag::kSpirvTooLarge}};
  }
  return result;
}

std::vector<const Writer::CachedFunction*> Writer::encodeFunctions(const Shader& shader) {
  std::vector<const CachedFunction*> functions;
  functions.reserve(shader.functions.size());
  functions_.reserve(shader.functions.size());
  for (const FunctionRef& function : shader.functions) {
    CachedFunction& cached = functions_[function->id];
    if (cached.source != function) {
      if (functions.size() + 1 < shader.functions.size()) {
        const Function& next = *shader.functions[functions.size() + 1];
        prefetch(std::span(next.insts));
        prefetch(std::span(next.operands));
      }
      cached = {function, encodeFunction(module_, *function, *ids_, locator_, keepsOrigins_), lastRevision_ + 1};
      lastRevision_ += 3;
    }
    functions.push_back(&cached);
  }
  return functions;
}

void Writer::writeSymbol(const SymbolOrder::Row& row, Sections& sections) {
  const Op op = module_.opOf(row.symbol);
  const SpvId id = ids_->idOf(row.symbol);
  if (row.isForward) {
    sections.globals.add(Op::TypeForwardPointer, {}, id, {StorageClass::PhysicalStorageBuffer}, {});
    return;
  }
  if (op == Op::String || op == Op::ExtInstImport) {
    return;
  }
  OperandList operands(module_.operandsOf(row.symbol));
  for (Operand& operand : operands) {
    operand = operand.isId() ? ids_->idOf(operand.id()) : operand;
  }
  const SpvId type = module_.typeOf(row.symbol);
  if (op == Op::Variable) {
    operands[0] = module_.storageOf(ids_->substitute(type));
  }
  sections.globals.add(op, type ? ids_->idOf(type) : SpvId(), id, operands, module_.originOf(row.symbol));
  ids_->writeAnnotations(id, module_.annotationsOf(row.symbol), sections.names, sections.decorations);
}

void Writer::writeUseDecorations(const Needs& needs, std::span<const SymbolOrder::Row> symbols, Sections& sections) {
  if (needs.decorations.empty()) {
    return;
  }
  std::vector<bool> isDefined(module_.symbolCount());
  for (const SymbolOrder::Row& row : symbols) {
    isDefined[row.symbol.word()] = true;
  }
  std::set<std::pair<SpvId, Decoration>> written;
  for (const Needs::SymbolDecoration& use : needs.decorations) {
    if (isDefined[use.symbol.word()] && !module_.hasDecoration(use.symbol, use.decoration) &&
        written.emplace(use.symbol, use.decoration).second) {
      OperandList operands = {use.decoration};
      operands.append(use.operands);
      ids_->writeDecoration(ids_->idOf(use.symbol), Op::Decorate, operands, use.origin, sections.decorations);
    }
  }
}

Piece Writer::pieceOf(const Code& code, std::uint32_t revision) {
  hasOverflowed_ = hasOverflowed_ || code.hasOverflowed();
  return {code.words(), keepsOrigins_ ? code.origins() : std::span<const Origin>(), revision};
}

Piece Writer::pieceOf(Code code, CachedSection& cached) {
  if (cached.revision == 0 || !(code == cached.code)) {
    cached = {std::move(code), ++lastRevision_};
  }
  return pieceOf(cached.code, cached.revision);
}

}  // namespace shaderd::spirv
