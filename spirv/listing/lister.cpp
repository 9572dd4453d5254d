#include "spirv/listing/lister.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "spirv/listing/passage_writer.h"

namespace shaderd::spirv {
namespace {

/// Visits each instruction with its first word and its origin.
template <typename Visit>
void forEachInstruction(const Piece& piece, const Visit& visit) {
  std::size_t index = 0;
  for (std::size_t at = 0; at < piece.words.size(); at += Instruction(&piece.words[at]).size(), ++index) {
    visit(&piece.words[at], index < piece.origins.size() ? piece.origins[index] : Origin());
  }
}

/// The id bound is left out: it would change with every edit.
void writeHeader(Word version, PassageWriter& writer) {
  writer.writeComment("; SPIR-V");
  writer.writeComment("; Version: " + std::to_string(version >> 16 & 0xFF) + "." + std::to_string(version >> 8 & 0xFF));
}

}  // namespace

Listing Lister::list(const ModulePieces& module, const LineFinder& findLine,
                     std::span<const std::uint32_t> changedItems) {
  survey(module);
  if (std::vector<std::uint32_t> order = orderGlobals(); order != listedGlobals_) {
    listedGlobals_ = std::move(order);
    surveys_[module.globals].passage.reset();
  }
  if (!assignNames(module.globals)) {
    *this = Lister(order_);
    return list(module, findLine);
  }
  const auto hasChanged = [&](std::uint32_t item) { return std::ranges::binary_search(changedItems, item); };
  for (Survey& function : std::span(surveys_).subspan(module.globals + 1)) {
    if (std::ranges::any_of(function.items, hasChanged)) {
      function.passage.reset();
    }
  }
  PassageWriter writer(names_, findLine);
  writePassages(module, writer);

  Listing listing;
  listing.passages.reserve(surveys_.size());
  for (const Survey& piece : surveys_) {
    listing.passages.push_back(piece.passage);
  }
  return listing;
}

void Lister::survey(const ModulePieces& module) {
  surveys_.resize(module.pieces.size());
  marks_.resize(module.bound);
  names_.setBound(module.bound);
  std::vector<std::size_t> replaced;
  for (std::size_t index = 0; index < module.pieces.size(); ++index) {
    const Piece& piece = module.pieces[index];
    if (surveys_[index].edition != piece.edition) {
      surveys_[index] = {piece.edition, names_.read(piece.words)};
      replaced.push_back(index);
    }
  }
  findGlobals(module.pieces[module.globals]);
  for (const std::size_t index : replaced) {
    if (index != module.globals) {
      findUses(module.pieces[index], surveys_[index]);
    }
  }
}

void Lister::findGlobals(const Piece& piece) {
  globals_.clear();
  forEachInstruction(piece, [&](const Word* first, Origin origin) {
    const Instruction instruction(first);
    if (order_ == GlobalOrder::OfUse && isMovable(instruction)) {
      marks_[names_.resultOf(instruction).word()].movable = globals_.size();
    }
    globals_.push_back({first, origin});
  });
}

template <typename Visit>
void Lister::forEachNewMovable(Instruction instruction, const Visit& visit) {
  forEachId(instruction, names_.caseWordsOf(instruction), [&](SpvId id, Kind kind) {
    if (kind == Kind::IdResult || id.word() >= marks_.size()) {
      return;
    }
    if (Mark& mark = marks_[id.word()]; mark.movable && std::exchange(mark.walk, walk_) != walk_) {
      visit(id);
    }
  });
}

void Lister::findUses(const Piece& piece, Survey& survey) {
  ++walk_;
  forEachInstruction(piece, [&](const Word* first, Origin origin) {
    if (origin && (survey.items.empty() || survey.items.back() != origin.item)) {
      survey.items.push_back(origin.item);
    }
    if (order_ == GlobalOrder::OfUse) {
      forEachNewMovable(Instruction(first), [&](SpvId id) { survey.movables.push_back(id); });
    }
  });
}

std::vector<std::uint32_t> Lister::orderGlobals() {
  std::vector<std::uint32_t> order;
  if (order_ == GlobalOrder::OfModule) {
    order.resize(globals_.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
  }
  ++walk_;
  for (std::uint32_t index = 0; index < globals_.size(); ++index) {
    if (!isMovable(Instruction(globals_[index].first))) {
      place(index, order);
    }
  }
  for (const Survey& piece : surveys_) {
    for (const SpvId id : piece.movables) {
      if (Mark& mark = marks_[id.word()]; std::exchange(mark.walk, walk_) != walk_) {
        place(mark.movable.value_or(0), order);
      }
    }
  }
  return order;
}

void Lister::place(std::uint32_t global, std::vector<std::uint32_t>& order) {
  forEachNewMovable(Instruction(globals_[global].first),
                    [&](SpvId part) { place(marks_[part.word()].movable.value_or(0), order); });
  order.push_back(global);
}

bool Lister::assignNames(std::size_t globalsPiece) {
  std::vector<SpvId> globals;
  for (const Survey& piece : std::span(surveys_).first(globalsPiece)) {
    globals.insert(globals.end(), piece.ids.defined.begin(), piece.ids.defined.end());
  }
  for (const std::uint32_t global : listedGlobals_) {
    if (const SpvId id = names_.resultOf(Instruction(globals_[global].first))) {
      globals.push_back(id);
    }
  }
  std::vector<IdNames::Group*> functions;
  for (Survey& function : std::span(surveys_).subspan(globalsPiece + 1)) {
    functions.push_back(&function.ids);
  }
  return names_.assign(std::move(globals), functions);
}

void Lister::writePassages(const ModulePieces& module, PassageWriter& writer) {
  writtenFunctionCount_ = 0;
  for (std::size_t index = 0; index < surveys_.size(); ++index) {
    if (surveys_[index].passage) {
      continue;
    }
    if (index == 0) {
      writeHeader(module.versionWord, writer);
    }
    if (index == module.globals) {
      for (const std::uint32_t global : listedGlobals_) {
        writer.write(Instruction(globals_[global].first), globals_[global].origin);
      }
    } else {
      forEachInstruction(module.pieces[index],
                         [&](const Word* first, Origin origin) { writer.write(Instruction(first), origin); });
    }
    surveys_[index].passage = writer.finish();
    writtenFunctionCount_ += index > module.globals ? 1 : 0;
  }
}

}  // namespace shaderd::spirv
