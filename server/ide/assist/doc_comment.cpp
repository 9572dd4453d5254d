// Only a lexer can tell a comment from what looks like one. It starts at a token near the declaration.
#include "server/ide/assist/doc_comment.h"

#include <algorithm>

#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "server/ide/assist/comments.h"

namespace shaderd::server {
namespace {

/// Reads an item's tokens as they are written, each with the space before it.
class SpacedTokens {
 public:
  /// `start` is an offset in the item at which no token or comment is under way.
  SpacedTokens(const Item& item, std::uint32_t start) {
    const Location location = item.locate({start, start});
    text_ = location.file->text.from(location.begin);
    start_ = start + lengthOfByteOrderMark(text_);
    text_.remove_prefix(start_ - start);
    token_.range = {start_, start_};
    lexer_ = Lexer(names_, text_, start_, false);
    lexer_.setSkimming(true);
  }

  const Token& next() {
    const std::uint32_t spaceStart = token_.range.end;
    token_ = lexer_.next();
    space_ = text_.substr(spaceStart - start_, token_.range.begin - spaceStart);
    return token_;
  }
  std::string_view spaceBefore() const { return space_; }

 private:
  NameTable names_;
  std::string_view text_;
  std::uint32_t start_ = 0;
  Lexer lexer_;
  Token token_;
  std::string_view space_;
};

/// The end of the item's last name between `earliest` and `latest`, or else `earliest`.
std::uint32_t endOfLastName(const Item& item, std::uint32_t earliest, std::uint32_t latest) {
  std::uint32_t found = earliest;
  const auto offer = [&](SourceRange name) { found = name.end <= latest ? std::max(found, name.end) : found; };
  for (const auto& declaration : item.declarations) {
    if (!declaration->origin) {
      offer(declaration->nameRange);
    }
  }
  for (const auto& body : item.bodies) {
    if (body->origin) {
      continue;
    }
    for (const Local& local : body->locals) {
      offer(local.nameRange);
    }
    for (const Reference& reference : body->references) {
      offer(reference.range);
    }
  }
  return found;
}

/// The comment above the line in which a declaration starts, unless another starts there before it.
std::string commentAbove(const Item& item, std::uint32_t begin) {
  const Location location = item.locate({begin, begin});
  const SourceText& text = location.file->text;
  const std::uint32_t column = location.begin - text.lineStart(text.lineOf(location.begin));
  const std::uint32_t base = item.segmentAt(begin).base;
  const std::uint32_t start = endOfLastName(item, base, begin - std::min(begin, column));

  SpacedTokens tokens(item, start);
  bool startsLine = start == base && (item.startsLine || base != 0);
  std::vector<std::string_view> comments;
  while (true) {
    const Token& token = tokens.next();
    if (startsLine || token.startsLine()) {
      comments = findComments(tokens.spaceBefore(), startsLine).leading;
    }
    if (token.range.begin >= begin || token.is(TokenKind::EndOfFile)) {
      return textOfComments(comments);
    }
    if (token.is(TokenKind::Semicolon) || token.is(TokenKind::LeftBrace)) {
      comments.clear();
    }
    startsLine = false;
  }
}

/// The comment that ends the line of a declaration's name, unless it follows something inside or after the declaration.
std::string commentBehind(const Item& item, std::uint32_t nameBegin, std::uint32_t end) {
  SpacedTokens tokens(item, nameBegin);
  Token last = tokens.next();
  int depth = 0;
  bool hasEnded = false;
  while (depth >= 0) {
    const Token& token = tokens.next();
    if (token.startsLine() || token.is(TokenKind::EndOfFile)) {
      const bool isOwn = depth == 0 || (depth == 1 && last.is(TokenKind::LeftBrace));
      return isOwn ? textOfComments(findComments(tokens.spaceBefore(), false).trailing) : "";
    }
    if (hasEnded && !token.is(TokenKind::Semicolon)) {
      break;
    }
    depth += token.is(TokenKind::LeftParen) || token.is(TokenKind::LeftBrace) ? 1 : 0;
    // A parenthesis may have been opened before the name, by a macro or a `for`.
    depth -= (token.is(TokenKind::RightParen) && depth > 0) || token.is(TokenKind::RightBrace) ? 1 : 0;
    const bool mayEnd = token.is(TokenKind::Semicolon) || token.is(TokenKind::RightBrace);
    hasEnded = mayEnd && depth == 0 && token.range.end >= end;
    last = token;
  }
  return {};
}

}  // namespace

std::string docCommentAt(const Item& item, SourceRange declaration, SourceRange name) {
  if (item.locate(declaration).file == nullptr) {
    return {};
  }
  const std::string above = commentAbove(item, declaration.begin);
  return above.empty() ? commentBehind(item, std::max(name.begin, declaration.begin), declaration.end) : above;
}

std::string docCommentOf(const Program& program, const Decl& declaration) {
  const auto ownComment = [&program](const Decl& own) {
    const Item* item = program.sourceOf(own);
    return item != nullptr ? docCommentAt(*item, own.range, own.nameRange) : "";
  };
  std::string comment = ownComment(declaration);
  if (comment.empty() && declaration.kind == DeclKind::Function) {
    comment = ownComment(declaration.first ? program[declaration.first] : program.definitionOf(declaration.id));
  }
  return comment;
}

}  // namespace shaderd::server
