// Builds one item: preprocesses, parses and checks it.
#pragma once

#include <memory>
#include <optional>

#include "frontend/preprocess/preprocessor.h"
#include "frontend/sema/checker.h"
#include "frontend/syntax/parser.h"
#include "frontend/unit/unit.h"

namespace shaderd {

class ItemMaker final : private syntax::ParserHost {
 public:
  /// Also gives the program its preamble.
  ItemMaker(Program& program, FileSystem& files);

  /// Follows a change of the program's root and options. Returns where the text of the preamble starts to differ, if it
  /// does. No item may be placed in it.
  std::optional<std::uint32_t> retarget(FileSystem& files);

  struct Result {
    std::unique_ptr<Item> item;
    /// Nothing after the unit's last item.
    std::optional<ReadPosition> next;
  };
  /// The environment must stand before the item, and is left there.
  Result make(ReadPosition cursor, bool isFirst, WorkCounters& work);

  Environment& environment() { return builder_.environment(); }
  ItemBuilder& builder() { return builder_; }
  const ItemBuilder& builder() const { return builder_; }
  LanguageRules& rules() { return checker_.rules(); }
  SourceReader& reader() { return preprocessor_.reader(); }
  const SourceReader& reader() const { return preprocessor_.reader(); }

 private:
  /// Returns whether the unit's text ended.
  bool checkDeclarations(WorkCounters& work);

  void appendTokens(std::vector<Token>& tokens) override;
  syntax::WordKind classifyWord(Name word) override { return rules().classifyWord(word); }
  syntax::NameKind classifyName(std::span<const Name> path) override;

  ItemBuilder builder_;
  Preprocessor preprocessor_;
  Checker checker_;
  syntax::Parser parser_;
  const std::shared_ptr<SourceFile> preamble_;
  /// Reused for each declaration.
  const std::shared_ptr<syntax::Tree> tree_ = std::make_shared<syntax::Tree>();
};

}  // namespace shaderd
