// Readable names for the ids of a module, which an edit in one function leaves alone in the others.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/support/interner.h"
#include "spirv/module/binary.h"
#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {

/// Types and constants are named after their contents, never their numbers. A temporary is its function's name and
/// a count within that function. A local whose name is taken adds its function's name.
class IdNames {
 public:
  /// The ids that some instructions define.
  struct Group {
    /// In order. Once a function's are named, only its own and those with hints remain.
    std::vector<SpvId> defined;
    /// What the names of a function's temporaries start with, once they have any.
    std::string prefix;
  };

  void setBound(Word bound) { ids_.resize(bound); }
  /// Takes in definitions, and the names that instructions suggest. The words must stay while their ids are in use.
  Group read(std::span<const Word> instructions);
  /// Names all ids anew, and returns whether those that had names kept them. If not, the new names may be wrong.
  bool assign(std::vector<SpvId> globals, std::span<Group* const> functions);

  /// With its "%". Empty for an id that nothing defines.
  std::string_view spellingOf(SpvId id) const {
    const Info info = id.word() < ids_.size() ? ids_[id.word()] : Info();
    return {spellings_.data() + info.first, info.size};
  }
  /// The instruction that defines `id`, or an `OpNop`.
  Instruction definitionOf(SpvId id) const;
  /// The id that the instruction defines, if that is within the module's bound.
  SpvId resultOf(Instruction instruction) const;
  /// The type of the numbers in an `OpSwitch` or a constant.
  Instruction literalTypeOf(Instruction instruction) const;
  /// As `OperandReader` takes it.
  std::size_t caseWordsOf(Instruction instruction) const {
    return instruction.op() == Op::Switch ? caseWordsFor(literalTypeOf(instruction)) : 1;
  }

 private:
  struct Info {
    const Word* definition = nullptr;
    /// Where its spelling lies in `spellings_`; of size 0 until it has one.
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    /// The name that the module suggests, or else a global's description, in `hints_`; 0 for none.
    std::uint32_t hint = 0;
    bool isDescribed = false;
  };

  /// A set of texts.
  class TextSet {
   public:
    /// Returns whether it is new.
    bool insert(std::string_view text) {
      return !std::exchange(texts_.findOrAdd(fingerprintOfText(text)), Id<TextSet>(0));
    }
    void clear() { texts_.clear(); }

   private:
    FingerprintMap<Id<TextSet>> texts_;
  };

  void collectHints(Instruction instruction);
  void addHint(SpvId id, std::string hint, bool replaces);
  void spell(SpvId id, std::string_view name, std::uint32_t count = 0);
  void nameGlobals(std::span<const SpvId> globals);
  void nameLocals(const Group& function);
  void numberTemporaries(Group& function);
  std::string describe(Instruction instruction, SpvId id) const;
  std::string describeExtended(Instruction instruction) const;
  std::string describeOperands(std::string name, Instruction instruction) const;
  std::string nameOf(SpvId id) const;
  /// Adds a number to the wish if it is taken.
  void claim(SpvId id, std::string_view wish);
  bool tryToClaim(SpvId id, std::string_view name);

  std::vector<Info> ids_;
  std::string spellings_;
  bool keepsNames_ = true;
  TextSet taken_;
  /// For each name that was wished for more than once, the last suffix that was tried.
  std::unordered_map<std::string, std::uint32_t> repeats_;
  /// The `stem` of every name of the form `stem_123`, which temporaries must stay clear of.
  TextSet numberedStems_;
  std::vector<std::string> hints_ = {""};
  std::unordered_map<Word, Word> strides_;
};

}  // namespace shaderd::spirv
