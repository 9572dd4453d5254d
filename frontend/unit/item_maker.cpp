#include "frontend/unit/item_maker.h"

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/preprocess/preamble.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/support/limits.h"

namespace shaderd {
ItemMaker::ItemMaker(Program& program, FileSystem& files)
    : builder_(program),
      preprocessor_(builder_, files),
      checker_(builder_),
      parser_(builder_, *this),
      preamble_(std::make_shared<SourceFile>(
          SourceFile{std::string(kPreamblePath), SourceText(preambleText(program.options, rules().preamble()))})) {
  program.preamble = preamble_;
  reader().retain(program.root);
}

std::optional<std::uint32_t> ItemMaker::retarget(FileSystem& files) {
  preprocessor_.setFileSystem(files);
  reader().retain(builder_.program().root);
  std::string text = preambleText(builder_.program().options, rules().preamble());
  if (text == preamble_->text.all()) {
    return std::nullopt;
  }
  const auto sameLength = std::ranges::mismatch(text, preamble_->text.all()).in1 - text.begin();
  preamble_->text = SourceText(std::move(text));
  return static_cast<std::uint32_t>(sameLength);
}

ItemMaker::Result ItemMaker::make(ReadPosition cursor, bool isFirst, WorkCounters& work) {
  auto item = std::make_unique<Item>();
  builder_.begin(*item);
  bool isLast = false;
  if (cursor.file->text.size() > limits::kFileBytes) {
    builder_.cutShort("the size of this file", limits::kFileBytes, {{}, SourceRange()});
  }
  if (isFirst) {
    preprocessor_.readFirstItem(std::move(cursor));
  } else if (preprocessor_.beginItem(std::move(cursor)) == Preprocessor::ItemKind::Code) {
    isLast = checkDeclarations(work);
  }
  ReadPosition next = preprocessor_.endItem();
  builder_.finish();

  ++work.itemsLexed;
  for (const TextSegment& segment : item->segments) {
    work.bytesLexed += segment.span.location().end - segment.span.location().begin;
  }
  return {std::move(item), isLast || builder_.isCutShort() ? std::nullopt : std::optional(std::move(next))};
}

bool ItemMaker::checkDeclarations(WorkCounters& work) {
  checker_.beginItem();
  parser_.beginItem();
  bool isLast = false;
  do {
    const syntax::DeclId declaration = parser_.parseTopLevel(*tree_);
    isLast = !declaration;
    if (isLast) {
      checker_.checkEndOfFile(tree_->tokens().back().range);
    } else {
      ++work.declarationsParsed;
      // A template keeps its tree, so it gets a copy.
      const bool isKept = std::ranges::any_of(tree_->all<syntax::Decl>(), &syntax::Decl::isTemplate);
      checker_.checkTopLevel(isKept ? std::make_shared<syntax::Tree>(*tree_) : tree_, declaration);
      ++work.declarationsChecked;
    }
  } while (!isLast && (parser_.hasLookahead() || !preprocessor_.isAtBoundary()));
  checker_.endItem();
  return isLast;
}

void ItemMaker::appendTokens(std::vector<Token>& tokens) {
  const std::size_t first = tokens.size();
  preprocessor_.appendRun(tokens);
  Token& last = tokens.back();
  if (!builder_.spend(Budget::Tokens, tokens.size() - first, {{}, last.range})) {
    last = {.flags = {TokenFlag::FollowsError}, .range = last.range};
  }
}

syntax::NameKind ItemMaker::classifyName(std::span<const Name> path) {
  return shaderd::classifyName(checker_, path);
}

}  // namespace shaderd
