#include "spirv/tools/remap.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "frontend/support/hash.h"
#include "spirv/tools/module_view.h"

namespace shaderd::spirv {
namespace {

using Row = ModuleView::Row;

/// What the host can see stays, used or not.
bool isAlwaysKept(const Row& row, bool hasEntryPoint) {
  constexpr std::array kVisible = {Op::Variable, Op::SpecConstant, Op::SpecConstantTrue, Op::SpecConstantFalse,
                                   Op::SpecConstantComposite};
  if (row.function) {
    return !hasEntryPoint;
  }
  const Op op = row.instruction.op();
  return row.result ? std::ranges::find(kVisible, op) != kVisible.end() : !isAnnotation(op);
}

/// The id with which a row stays or goes.
SpvId ownerOf(const Row& row) {
  if (row.function) {
    return row.function;
  }
  return isAnnotation(row.instruction.op()) ? row.instruction.id(1) : row.result;
}

Binary removeUnused(const Binary& binary) {
  const ModuleView view(binary);
  const bool hasEntryPoint =
      std::ranges::any_of(view.rows(), [](const Row& row) { return row.instruction.op() == Op::EntryPoint; });
  std::unordered_multimap<Word, const Row*> rowsByOwner;
  std::vector<const Row*> pending;
  for (const Row& row : view.rows()) {
    rowsByOwner.emplace(ownerOf(row).word(), &row);
    if (isAlwaysKept(row, hasEntryPoint)) {
      pending.push_back(&row);
    }
  }
  std::vector<bool> isUsed(binary.bound());
  while (!pending.empty()) {
    const Instruction instruction = pending.back()->instruction;
    pending.pop_back();
    for (const std::size_t index : view.idWords(instruction)) {
      if (const Word id = instruction.word(index); !isUsed[id]) {
        isUsed[id] = true;
        const auto [first, last] = rowsByOwner.equal_range(id);
        std::for_each(first, last, [&](const auto& owned) { pending.push_back(owned.second); });
      }
    }
  }
  Binary result = emptyCopyOf(binary);
  for (const Row& row : view.rows()) {
    if (!ownerOf(row) || isUsed[ownerOf(row).word()]) {
      append(result, row.instruction, row.origin);
    }
  }
  return result;
}

/// Globals get ids from their content and annotations. A function's own ids count up from a start that its name and
/// type give, so that a function has the same bytes in every module, wherever it stands.
class Renumbering {
 public:
  Renumbering(const Binary& binary, const ModuleView& view)
      : view_(view), hashes_(binary.bound()), ids_(binary.bound()), isTaken_(kFirstRange) {
    std::size_t count = 0;
    for (const Row& row : view.rows()) {
      count += row.result ? 1 : 0;
      const SpvId subject = isAnnotation(row.instruction.op()) ? row.instruction.id(1) : row.result;
      if (subject && (!row.function || row.function == subject)) {
        hashes_[subject.word()] = hashOf(row.instruction, subject);
      }
    }
    while (isTaken_.size() < 2 * count && 2 * isTaken_.size() <= Binary::kMaxBound) {
      isTaken_.resize(2 * isTaken_.size());
    }
    isTaken_[0] = true;
    for (const Row& row : view.rows()) {
      if (row.result && (!row.function || row.function == row.result)) {
        assign(row.result, hashes_[row.result.word()]);
      }
    }
    Fingerprint next = 0;
    for (const Row& row : view.rows()) {
      if (row.function && row.result) {
        next =
            row.function == row.result ? mixFingerprint(hashes_[row.result.word()], 0) : assign(row.result, next) + 1;
      }
    }
  }

  Word operator[](Word id) const { return ids_[id]; }
  Word bound() const { return std::ranges::max(ids_) + 1; }

 private:
  static constexpr std::size_t kFirstRange = 1 << 14;

  Fingerprint hashOf(Instruction instruction, SpvId subject) const {
    const std::vector<std::size_t> idWords = view_.idWords(instruction);
    Fingerprint hash = hashes_[subject.word()];
    for (std::size_t index = 0; index < instruction.size(); ++index) {
      const Word word = instruction.word(index);
      hash = mixFingerprint(hash, std::ranges::binary_search(idWords, index) ? hashes_[word] : word);
    }
    return hash;
  }

  /// Takes the first free id from `wish` on.
  Word assign(SpvId old, Fingerprint wish) {
    auto id = static_cast<Word>(wish % isTaken_.size());
    while (isTaken_[id]) {
      id = (id + 1) % isTaken_.size();
    }
    isTaken_[id] = true;
    return ids_[old.word()] = id;
  }

  const ModuleView& view_;
  std::vector<Fingerprint> hashes_;
  std::vector<Word> ids_;
  std::vector<bool> isTaken_;
};

}  // namespace

std::optional<Binary> remap(const Binary& binary) {
  if (!ModuleView(binary).isUnderstood() || binary.bound() > Binary::kMaxBound / 2) {
    return std::nullopt;
  }
  const Binary used = removeUnused(binary);
  const ModuleView view(used);
  const Renumbering renumbering(used, view);
  Binary result = used;
  result.setBound(renumbering.bound());
  for (const Row& row : view.rows()) {
    Word* words = result.words.data() + (row.instruction.from(0).data() - used.words.data());
    for (const std::size_t index : view.idWords(row.instruction)) {
      words[index] = renumbering[words[index]];
    }
  }
  return result;
}

}  // namespace shaderd::spirv
