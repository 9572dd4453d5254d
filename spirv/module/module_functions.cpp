// A module's functions, and how they and the sections come together.
#include <algorithm>
#include <numeric>
#include <utility>

#include "spirv/module/module.h"

namespace shaderd::spirv {

FunctionDraft Module::takeDraft() {
  if (spareDrafts_.empty()) {
    return {};
  }
  FunctionDraft draft = std::move(spareDrafts_.back());
  spareDrafts_.pop_back();
  return draft;
}

void Module::giveBack(FunctionDraft draft) {
  for (Code* part : {&draft.names, &draft.annotations, &draft.head, &draft.parameters, &draft.variables, &draft.body}) {
    part->clear();
  }
  spareDrafts_.push_back(std::move(draft));
}

void Module::addFunction(Function function) {
  function.edition = ++lastEdition_;
  functions_.push_back(std::move(function));
}

Function Module::replaceWithLastFunction() {
  Function last = std::move(functions_.back());
  functions_.pop_back();
  Function& earlier = *std::ranges::find(functions_, last.id, &Function::id);
  return std::exchange(earlier, std::move(last));
}

bool Module::settle() {
  // In the order of the source, so that adding a call does not move its callee.
  functionOrder_.resize(functions_.size());
  std::iota(functionOrder_.begin(), functionOrder_.end(), 0);
  std::ranges::stable_sort(functionOrder_, {}, [this](std::uint32_t index) {
    const Origin origin = functions_[index].origin;
    return std::pair(origin.item, origin.begin);
  });
  for (const Piece& piece : pieces().pieces) {
    requirements_.useAll(piece.words);
  }
  declarations_ = requirements_.declare();
  return bound() <= Binary::kMaxBound && std::ranges::none_of(sections_, &Code::hasOverflowed) &&
         std::ranges::none_of(functions_, &Function::hasOverflowed);
}

ModulePieces Module::pieces() const {
  ModulePieces result{Word{1} << 16 | static_cast<Word>(version_) << 8, bound()};
  result.pieces.reserve(1 + kSectionCount + 3 * functions_.size());
  const auto add = [&](const Code& code, std::uint32_t edition) {
    result.pieces.push_back({code.words(), keepsOrigins ? code.origins() : std::span<const Origin>(), edition});
  };
  const auto addPartOfEachFunction = [&](Code Function::*part) {
    for (const std::uint32_t index : functionOrder_) {
      add(functions_[index].*part, functions_[index].edition);
    }
  };
  add(declarations_, 0);
  for (const Code& part : sections_) {
    // Sections only grow.
    add(part, static_cast<std::uint32_t>(part.words().size()));
    if (&part == &section(Section::Names)) {
      addPartOfEachFunction(&Function::names);
    } else if (&part == &section(Section::Annotations)) {
      addPartOfEachFunction(&Function::annotations);
    }
  }
  result.globals = result.pieces.size() - 1;
  addPartOfEachFunction(&Function::code);
  return result;
}

}  // namespace shaderd::spirv
