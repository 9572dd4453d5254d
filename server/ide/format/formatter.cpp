#include "server/ide/format/formatter.h"

#include <algorithm>
#include <optional>

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/ide/format/branch_states.h"
#include "server/ide/format/indenter.h"
#include "server/ide/format/parsed_text.h"
#include "server/ide/format/raw_tokens.h"
#include "server/ide/format/token_uses.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using Role = RawToken::Role;

bool isActiveCode(const RawToken& token) {
  return token.role == Role::Code && !token.isInactive;
}

bool endsOperand(const RawToken& token) {
  return (token.is(TokenKind::Identifier) && !isAmong(token.text, "return case else operator")) ||
         token.is(TokenKind::Number) || token.is(TokenKind::RightBracket);
}

/// Whether more lines of code start with a tab than with a space.
bool isIndentedWithTabs(const SourceText& text, const std::vector<RawToken>& tokens) {
  int lead = 0;
  std::uint32_t nextLineStart = 0;
  for (const RawToken& token : tokens) {
    if (token.begin >= nextLineStart && token.role == Role::Code) {
      const std::uint32_t line = text.lineOf(token.begin);
      const std::string_view indentation = text.slice(text.lineStart(line), token.begin);
      lead += static_cast<int>(indentation.starts_with('\t')) - static_cast<int>(indentation.starts_with(' '));
      nextLineStart = text.lineStart(line + 1);
    }
  }
  return lead > 0;
}

class Formatter {
 public:
  Formatter(const ParsedText& parsed, const SourceFile& file, const FormatStyle& style)
      : text_(file.text.all()),
        style_(style),
        width_(style.indentWidth.value_or(4)),
        tokens_(readRawTokens(file, parsed.skipped)),
        uses_(findTokenUses(tokens_, parsed.expressionEnds)),
        usesTabs_(style.usesTabs.value_or(!style.indentWidth && isIndentedWithTabs(file.text, tokens_))),
        isFrozen_(tokens_.size()) {
    for (const std::uint32_t offset : parsed.syntaxErrors) {
      freezeStatementAt(offset);
    }
    for (const SourceRange use : parsed.literalMacroUses) {
      freezeArguments(use);
    }
  }

  std::vector<Respacing> run() && {
    if (!areBracesBalanced()) {
      return {};
    }
    BranchStates<Indenter> branches;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      while (nextCode_ < index || (nextCode_ < tokens_.size() && !isActiveCode(tokens_[nextCode_]))) {
        ++nextCode_;
      }
      respaceBefore(index);
      branches.pass(tokens_[index], indenter_);
      if (isActiveCode(tokens_[index])) {
        indenter_.take(tokens_[index]);
      }
    }
    return std::move(changes_);
  }

 private:
  /// Of the statement at hand. Its level is less than the statement's if that follows an `if (...)` or a `{` on the
  /// line.
  struct FirstLine {
    int oldColumns = 0;
    int level = 0;
  };

  /// Without this, all that follows the fault would be indented wrongly.
  bool areBracesBalanced() const {
    int depth = 0;
    BranchStates<int> branches;
    for (const RawToken& token : tokens_) {
      branches.pass(token, depth);
      if (token.is(TokenKind::LeftBrace) && isActiveCode(token)) {
        ++depth;
      } else if (token.is(TokenKind::RightBrace) && isActiveCode(token) && --depth < 0) {
        return false;
      }
    }
    return depth == 0;
  }

  void freezeArguments(SourceRange use) {
    auto token = std::ranges::upper_bound(tokens_, use.begin, {}, &RawToken::begin);
    for (; token != tokens_.end() && token->begin < use.end; ++token) {
      isFrozen_[token - tokens_.begin()] = true;
    }
  }

  void freezeStatementAt(std::uint32_t offset) {
    const auto isBoundary = [this](std::size_t index) {
      const RawToken& token = tokens_[index];
      return token.is(TokenKind::Semicolon) || token.is(TokenKind::LeftBrace) || token.is(TokenKind::RightBrace);
    };
    const auto at =
        static_cast<std::size_t>(std::ranges::upper_bound(tokens_, offset, {}, &RawToken::end) - tokens_.begin());
    std::size_t index = std::min(at, tokens_.size());
    while (index > 0 && !isBoundary(index - 1)) {
      --index;
    }
    for (; index < tokens_.size() && (index <= at || !isBoundary(index - 1)); ++index) {
      isFrozen_[index] = true;
    }
  }

  void respaceBefore(std::size_t index) {
    const RawToken& token = tokens_[index];
    const std::uint32_t begin = index > 0 ? tokens_[index - 1].end : lengthOfByteOrderMark(text_);
    const std::string_view gap = text_.substr(begin, token.begin - begin);
    const std::size_t lastLineEnd = gap.find_last_of("\r\n");
    const bool startsLine = index == 0 || lastLineEnd != std::string_view::npos;
    const std::string_view oldIndentation = gap.substr(lastLineEnd + 1);
    if (token.isInactive || gap.find('\\') != std::string_view::npos) {
      return;
    }
    std::string wanted =
        startsLine ? lineEndsOf(gap) + indentationOf(index, oldIndentation) : spacingBefore(index, gap);
    if (wanted != gap && !isFrozen_[index]) {
      changes_.push_back({begin, token.begin, std::move(wanted)});
    }
  }

  /// The line ends as they are, without trailing space or too many blank lines.
  std::string lineEndsOf(std::string_view gap) const {
    std::string ends;
    int count = 0;
    for (std::size_t at = 0;
         (at = gap.find_first_of("\r\n", at)) != std::string_view::npos && count++ <= style_.mostBlankLines;) {
      const std::size_t length = gap.substr(at, 2) == "\r\n" ? 2 : 1;
      ends += gap.substr(at, length);
      at += length;
    }
    return ends;
  }

  int columnsOf(std::string_view indentation) const {
    int columns = 0;
    for (const char c : indentation) {
      columns += c == '\t' ? width_ - columns % width_ : 1;
    }
    return columns;
  }

  std::string indentationOf(std::size_t index, std::string_view old) {
    const RawToken& token = tokens_[index];
    const bool spansLines = token.text.find_first_of("\r\n") != std::string_view::npos;
    if (token.role == Role::Directive || (token.role == Role::Comment && spansLines)) {
      return std::string(old);
    }
    // A comment lines up with the code after it; before a `}` it still lies inside the block.
    const auto code = tokens_.begin() + static_cast<std::ptrdiff_t>(nextCode_);
    const bool leadsCode = code != tokens_.end() && (token.role == Role::Code || !code->is(TokenKind::RightBrace));
    const Indenter::Indentation found = indenter_.of(leadsCode ? *code : RawToken{.kind = TokenKind::Identifier});
    int level = found.level;
    int extra = 0;
    // The part of `extra` that tabs may stand for. Alignment with spaces stays that.
    int tabbed = 0;
    if (!found.isContinuation) {
      firstLine_ = token.role == Role::Code ? FirstLine{columnsOf(old), level} : firstLine_;
    } else if (extra = columnsOf(old) - firstLine_.oldColumns; extra > 0) {
      // A line that was aligned by hand keeps its distance from the statement's first; any other gets one level.
      level = firstLine_.level;
      tabbed = std::max(columnsOf(old.substr(0, old.find(' '))) - firstLine_.oldColumns, 0);
    } else {
      extra = token.is(TokenKind::RightParen) || token.is(TokenKind::RightBracket) ? 0 : width_;
      tabbed = extra;
    }
    const int tabs = usesTabs_ ? level + tabbed / width_ : 0;
    const int spaces = (level - tabs) * width_ + extra;
    return std::string(static_cast<std::size_t>(tabs), '\t').append(static_cast<std::size_t>(spaces), ' ');
  }

  /// Wider gaps stay where a space belongs, since they are someone's alignment.
  std::string spacingBefore(std::size_t index, std::string_view gap) const {
    const RawToken& token = tokens_[index];
    const RawToken& before = tokens_[index - 1];
    if (!style_.spacesOperators || token.role != Role::Code || before.role != Role::Code) {
      return std::string(gap);
    }
    const bool isSeparator = token.is(TokenKind::Comma) || token.is(TokenKind::Semicolon);
    if (isSeparator && (endsOperand(before) || before.is(TokenKind::RightParen))) {
      return {};
    }
    const bool followsSeparator = (before.is(TokenKind::Comma) || before.is(TokenKind::Semicolon)) && !isSeparator &&
                                  !token.is(TokenKind::RightParen);
    const bool isSign = token.is(TokenKind::Plus) || token.is(TokenKind::Minus);
    const bool followsKeyword = (token.is(TokenKind::LeftParen) && isAmong(before.text, "if for while switch")) ||
                                (isSign && isAmong(before.text, "return case"));
    const TokenUse useBefore = uses_[index - 1];
    const bool startsBody = (useBefore == TokenUse::EndsHeader && !isSeparator && !token.is(TokenKind::RightParen)) ||
                            (useBefore == TokenUse::OpensBlock && !token.is(TokenKind::RightBrace));
    const bool endsBody = uses_[index] == TokenUse::ClosesBlock && useBefore != TokenUse::OpensBlock;
    const bool followsCloser =
        token.is(TokenKind::Identifier) && (before.is(TokenKind::RightBrace) || before.is(TokenKind::RightBracket));
    const bool wantsSpace = followsSeparator || followsKeyword || startsBody || endsBody || followsCloser ||
                            uses_[index] == TokenUse::OpensBlock || uses_[index] == TokenUse::Infix ||
                            useBefore == TokenUse::Infix;
    return wantsSpace && gap.empty() ? " " : std::string(gap);
  }

  std::string_view text_;
  FormatStyle style_;
  int width_;
  std::vector<RawToken> tokens_;
  std::vector<TokenUse> uses_;
  bool usesTabs_;
  std::vector<bool> isFrozen_;
  /// The first token of active code from the one at hand on.
  std::size_t nextCode_ = 0;
  Indenter indenter_;
  FirstLine firstLine_;
  std::vector<Respacing> changes_;
};

}  // namespace

std::vector<Respacing> findRespacings(const conditions::Shader& shader, const SourceFile& file,
                                      const FormatStyle& style) {
  return Formatter(parseAllBranches(shader, file), file, style).run();
}

std::string applyRespacings(std::string_view text, const std::vector<Respacing>& changes) {
  std::string result;
  std::uint32_t copied = 0;
  for (const Respacing& change : changes) {
    result.append(text.substr(copied, change.begin - copied)).append(change.text);
    copied = change.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace shaderd::server
