#include "server/ide/assist/cursor_context.h"

#include <algorithm>
#include <cctype>

#include "frontend/lex/lexer.h"

namespace shaderd::server {
namespace {

bool endsStatement(const WrittenToken& token) {
  return token.is(TokenKind::Semicolon) || token.is(TokenKind::LeftBrace) || token.is(TokenKind::RightBrace);
}

/// `space` holds nothing but white space and comments.
bool endsInComment(std::string_view space) {
  for (std::size_t start = space.find('/'); start != std::string_view::npos; start = space.find('/', start)) {
    const std::string_view closer = space.substr(start).starts_with("//") ? "\n" : "*/";
    const std::size_t end = space.find(closer, start + 2);
    if (end == std::string_view::npos) {
      return true;
    }
    start = end + closer.size();
  }
  return false;
}

/// Parentheses that a statement leaves open end with it, but for those of a `for`.
void trackBrackets(CursorContext& place) {
  const auto closeUpToBrace = [&place] {
    while (!place.openBrackets.empty() && !place.opener().is(TokenKind::LeftBrace)) {
      place.openBrackets.pop_back();
    }
  };
  const auto close = [&place](TokenKind opener) {
    if (place.opener().is(opener)) {
      place.openBrackets.pop_back();
    }
  };
  switch (place.previous().kind) {
    case TokenKind::LeftParen:
    case TokenKind::LeftBracket:
    case TokenKind::LeftBrace:
      place.openBrackets.push_back(place.tokens.size() - 1);
      break;
    case TokenKind::RightParen:
      close(TokenKind::LeftParen);
      break;
    case TokenKind::RightBracket:
      close(TokenKind::LeftBracket);
      break;
    case TokenKind::RightBrace:
      closeUpToBrace();
      close(TokenKind::LeftBrace);
      break;
    case TokenKind::Semicolon:
      if (place.opener(1).text != "for") {
        closeUpToBrace();
      }
      break;
    default:
      break;
  }
}

void readTokens(CursorContext& place, const TextSegment& segment) {
  const std::string_view text = place.file.text.from(segment.span.location().begin);
  const auto textOf = [&](SourceRange range) { return text.substr(range.begin - segment.base, range.length()); };
  NameTable names;
  Lexer lexer(names, text, segment.base, place.item.startsLine || segment.base != 0);
  std::uint32_t readUpTo = segment.base;
  for (Token token = lexer.next(); token.range.begin < place.offset; token = lexer.next()) {
    if (token.is(TokenKind::EndOfFile)) {
      break;
    }
    readUpTo = std::min(token.range.end, place.offset);
    const WrittenToken written{token.kind, textOf(token.range), token.range};
    const bool reachesOn = token.range.end > place.offset || token.flags.has(TokenFlag::Malformed);
    place.isInString = token.is(TokenKind::String) && reachesOn && token.range.end >= place.offset;
    place.isInComment = token.is(TokenKind::UnterminatedComment);
    if (token.is(TokenKind::EndOfLine)) {
      lexer.leaveDirective();
      place.directive.clear();
    } else if (!place.directive.empty() || (token.is(TokenKind::Hash) && token.startsLine())) {
      lexer.enterDirective();
      place.directive.push_back(written);
    } else {
      place.tokens.push_back(written);
      trackBrackets(place);
    }
  }
  place.isInComment |= endsInComment(textOf({readUpTo, place.offset}));
}

/// Declarations come in the order of their starts, so the last that holds an open brace is the innermost.
void findScope(CursorContext& place) {
  const auto holdsOpenBrace = [&place](SourceRange range) {
    return std::ranges::any_of(place.openBrackets, [&](std::size_t index) {
      return place.tokens[index].is(TokenKind::LeftBrace) && range.contains(place.tokens[index].range.begin);
    });
  };
  for (const auto& declaration : place.item.declarations) {
    const DeclKind kind = declaration->kind;
    const Body* body = kind == DeclKind::Function || kind == DeclKind::FunctionTemplate ? declaration->body : nullptr;
    const bool isScope = kind == DeclKind::Type || kind == DeclKind::TypeTemplate || kind == DeclKind::Namespace;
    if (declaration->origin) {
      continue;
    }
    if (body != nullptr && body->root && holdsOpenBrace((*body)[body->root].range)) {
      place.body = body;
      place.scope = declaration->id;
    } else if (isScope && holdsOpenBrace(declaration->range)) {
      place.scope = declaration->id;
    }
  }
}

std::optional<CursorContext> readItem(const Program& program, const SourceFile& file, const Item& item,
                                      std::uint32_t offset) {
  const TextSegment* last = nullptr;
  for (const TextSegment& segment : item.segments) {
    const Location whole = segment.span.location();
    const bool isLater = last == nullptr || whole.begin > last->span.location().begin;
    if (whole.file == &file && whole.begin <= offset && isLater) {
      last = &segment;
    }
  }
  if (last == nullptr) {
    return std::nullopt;
  }
  CursorContext place{program, file, item, offset, last->base + offset - last->span.location().begin};
  readTokens(place, *last);
  findScope(place);
  return place;
}

bool isUnfinished(const CursorContext& place) {
  return !place.directive.empty() || !place.openBrackets.empty() || !place.statement().empty();
}

}  // namespace

WrittenToken CursorContext::opener(std::size_t distance) const {
  return openBrackets.empty() ? WrittenToken() : at(openBrackets.back() - distance);
}

std::span<const WrittenToken> CursorContext::statement() const {
  return {std::find_if(tokens.rbegin(), tokens.rend(), endsStatement).base(), tokens.end()};
}

std::optional<CursorContext> findCursorContext(const Program& program, const SourceFile& file, std::uint32_t offset) {
  const Item* item = program.positionAt(file, offset).item;
  if (item == nullptr) {
    return std::nullopt;
  }
  std::optional<CursorContext> place = readItem(program, file, *item, offset);
  // The parser ends an unfinished declaration at its last token, though the user is still typing it.
  if (place && place->tokens.empty() && place->directive.empty()) {
    constexpr std::uint32_t kItemsAtOneOffset = 3;
    for (std::uint32_t back = 1; back <= std::min(item->index, kItemsAtOneOffset); ++back) {
      std::optional<CursorContext> earlier = readItem(program, file, *program.items[item->index - back], offset);
      if (earlier && isUnfinished(*earlier)) {
        return earlier;
      }
      if (earlier && !earlier->tokens.empty()) {
        break;
      }
    }
  }
  return place;
}

Location wordAround(const SourceFile& file, std::uint32_t offset) {
  const auto isInWord = [](unsigned char character) { return std::isalnum(character) != 0 || character == '_'; };
  const std::uint32_t lineStart = file.text.lineStart(file.text.lineOf(offset));
  const std::string_view text = file.text.from(lineStart);
  Location word{&file, offset, offset};
  while (word.begin > lineStart && isInWord(text[word.begin - lineStart - 1])) {
    --word.begin;
  }
  while (word.end - lineStart < text.size() && isInWord(text[word.end - lineStart])) {
    ++word.end;
  }
  return word;
}

}  // namespace shaderd::server
