// Readable names for the ids of a module, which an edit in one function leaves alone in the others.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// Types and constants are named after their contents, never their numbers. A temporary is its function's name and
/// a count within that function. A local whose name is taken adds its function's name.
class IdNames {
 public:
  explicit IdNames(const Binary& binary);

  /// With its "%". Empty for an id that nothing defines.
  std::string_view spellingOf(SpvId id) const;
  /// The instruction that defines `id`, or an `OpNop`.
  Instruction definitionOf(SpvId id) const;

 private:
  struct Info {
    const Word* definition = nullptr;
    /// Where its spelling lies in `spellings_`; of size 0 until it has one.
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    /// The name that the module suggests, in `hints_`; 0 for none.
    std::uint32_t hint = 0;
  };

  void collectHints(Instruction instruction);
  void addHint(SpvId id, std::string hint, bool replaces);
  void spell(SpvId id, std::string_view name, std::uint32_t count = 0);
  void nameGlobals();
  void nameLocals();
  void numberTemporaries();
  std::string describe(Instruction instruction, SpvId id) const;
  std::string describeOperands(std::string name, Instruction instruction) const;
  std::string nameOf(SpvId id) const;
  void claim(SpvId id, const std::string& wish);
  /// The id that the instruction defines, if that is within the module's bound.
  SpvId resultOf(Instruction instruction) const;

  std::vector<Info> ids_;
  /// Every id that is defined, in the order of the module.
  std::vector<SpvId> defined_;
  std::string spellings_;
  std::unordered_set<std::string> taken_;
  /// For each name that was wished for more than once, the last suffix that was tried.
  std::unordered_map<std::string, std::uint32_t> repeats_;
  /// The `stem` of every name of the form `stem_123`, which temporaries must stay clear of.
  std::unordered_set<std::string> numberedStems_;
  std::vector<std::string> hints_;
  std::unordered_map<Word, Word> strides_;
};

}  // namespace shaderd::spirv
