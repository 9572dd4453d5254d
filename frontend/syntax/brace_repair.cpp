#include "frontend/syntax/brace_repair.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace shaderd::syntax {
namespace {

struct OpenBrace {
  std::size_t opener;
  std::uint16_t indentation;
  /// The indentation of the first line inside the braces.
  std::optional<std::uint16_t> innerIndentation;
  /// The first line inside it that is indented as if it came after it.
  std::optional<std::size_t> outdent;
  /// The first such line that looks like the rest of `};` or `} name;`, which counts even among members at the margin.
  std::optional<std::size_t> remnant;

  std::optional<std::size_t> likelyEnd() const { return remnant ? remnant : outdent; }
};

bool looksLikeRemnant(std::span<const Token> tokens, std::size_t index) {
  const bool isNameAlone = tokens[index].is(TokenKind::Identifier) && index + 1 < tokens.size() &&
                           tokens[index + 1].is(TokenKind::Semicolon);
  return isNameAlone || tokens[index].is(TokenKind::Semicolon);
}

void noteLine(OpenBrace& open, std::span<const Token> tokens, std::size_t index) {
  const std::uint16_t indentation = tokens[index].indentation;
  if (indentation > open.indentation && indentation >= open.innerIndentation.value_or(0)) {
    open.innerIndentation = open.innerIndentation.value_or(indentation);
    return;
  }
  open.outdent = open.outdent.value_or(index);
  if (!open.remnant && indentation <= open.indentation + 1 && looksLikeRemnant(tokens, index)) {
    open.remnant = index;
  }
}

bool endsStatement(const Token& token) {
  return token.is(TokenKind::Semicolon) || token.is(TokenKind::LeftBrace) || token.is(TokenKind::RightBrace);
}

}  // namespace

MissingBrace findMissingBrace(std::span<const Token> tokens, const NameTable& names) {
  std::vector<OpenBrace> open;
  std::size_t statementStart = 0;
  std::size_t index = 0;
  for (; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.is(TokenKind::RightBrace) && !open.empty()) {
      if (token.startsLine() && token.indentation < open.back().indentation) {
        break;
      }
      open.pop_back();
    } else if (token.startsLine() && index == statementStart && !open.empty()) {
      const std::string_view word = names[token.text];
      if (word != "case" && word != "default") {
        noteLine(open.back(), tokens, index);
      }
    }
    if (token.is(TokenKind::LeftBrace)) {
      open.push_back({index, std::min(token.indentation, tokens[statementStart].indentation)});
    }
    statementStart = endsStatement(token) ? index + 1 : statementStart;
  }

  for (auto brace = open.rbegin(); brace != open.rend(); ++brace) {
    // A brace that the mismatched `}` does close is not the one that lacks a partner.
    const bool isClosed = index < tokens.size() && brace->indentation <= tokens[index].indentation && !brace->remnant &&
                          tokens[brace->outdent.value_or(index)].indentation <= brace->indentation;
    if (brace->likelyEnd() && !isClosed) {
      return {brace->opener, *brace->likelyEnd()};
    }
  }
  return {open.empty() ? 0 : open.back().opener, index};
}

}  // namespace shaderd::syntax
