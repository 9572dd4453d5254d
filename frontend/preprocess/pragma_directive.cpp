// `#pragma`, and HLSL's operator `_Pragma`.
#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/preprocess/directive.h"
#include "frontend/preprocess/preamble.h"

namespace shaderd {
namespace {

/// `dxc diagnostic ignored "-Wconversion"` and its like. Nothing for any other pragma.
std::optional<DiagnosticPragma> readDiagnosticPragma(const Directive& directive, std::span<const Token> tokens) {
  using Action = DiagnosticPragma::Action;
  static constexpr auto kActions = std::to_array<std::pair<std::string_view, Action>>({
      {"push", Action::Push},
      {"pop", Action::Pop},
      {"ignored", Action::Ignore},
      {"warning", Action::Warn},
      {"error", Action::Fail},
      {"fatal", Action::Fail},
  });
  const auto wordAt = [&](std::size_t index) {
    return index < tokens.size() ? std::string(tokens[index].spelling(directive.names())) : std::string();
  };
  // FXC's numbers for its warnings of conversions.
  const auto isConversion = [&](const Token& token) {
    return token.spelling(directive.names()) == "3205" || token.spelling(directive.names()) == "3206";
  };
  if (directive.builder.program().options.hlsl.followsFxc && wordAt(0) == "warning" && wordAt(2) == "disable" &&
      std::ranges::any_of(tokens, isConversion)) {
    return DiagnosticPragma{Action::Ignore, directive.range.begin, directive.names().intern("-Wconversion")};
  }
  if (directive.isGlsl() || wordAt(1) != "diagnostic" || (wordAt(0) != "dxc" && wordAt(0) != "clang")) {
    return std::nullopt;
  }
  std::string option = wordAt(3);
  std::erase(option, '"');
  for (const auto& [word, action] : kActions) {
    if (word == wordAt(2)) {
      return DiagnosticPragma{action, directive.range.begin, directive.names().intern(option)};
    }
  }
  return std::nullopt;
}

void applyPragma(const Directive& directive, std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    text += token.spelling(directive.names());
  }
  if (const std::optional<DiagnosticPragma> pragma = readDiagnosticPragma(directive, tokens)) {
    directive.builder.item().diagnosticPragmas.push_back(*pragma);
  } else if (text == "once") {
    directive.builder.setState(1, state::kPragma, text, toValue(&directive.reader.file()));
  } else if (text == "pack_matrix(row_major)" || text == "pack_matrix(column_major)") {
    directive.builder.setState(text == "pack_matrix(row_major)" ? 1 : 0, state::kPacksRowMajor);
  } else if (tokens.size() == 2 && tokens[0].spelling(directive.names()) == kPinPragma) {
    pinMacro(directive.builder, tokens[1].text);
  } else if (text == state::kEndOfLinkedFile) {
    directive.builder.setState(directive.builder.state(state::kEndOfLinkedFile).value_or(0) + 1,
                               state::kEndOfLinkedFile);
  } else {
    directive.builder.setState(1, state::kPragma, text);
  }
}

/// The tokens that a string literal spells, once its quotes are gone and `\"` and `\\` stand for their second
/// characters.
std::vector<Token> tokensInString(NameTable& names, std::string_view literal) {
  std::string text;
  for (std::size_t index = 1; index + 1 < literal.size(); ++index) {
    const bool isEscape = literal[index] == '\\' && (literal[index + 1] == '"' || literal[index + 1] == '\\');
    text += literal[isEscape ? ++index : index];
  }
  std::vector<Token> tokens;
  Lexer lexer(names, text, 0, false);
  for (Token token = lexer.next(); !token.is(TokenKind::EndOfFile); token = lexer.next()) {
    tokens.push_back(token);
  }
  return tokens;
}

}  // namespace

void handlePragma(const Directive& directive) {
  const LineTokens tokens = directive.restOfLine();
  directive.finishLine();
  applyPragma(directive, tokens);
}

void handlePragmaOperator(const Directive& directive) {
  Token literal;
  for (const TokenKind kind : {TokenKind::LeftParen, TokenKind::String, TokenKind::RightParen}) {
    const Token token = directive.expander.next();
    if (!token.is(kind) || token.flags.has(TokenFlag::Malformed)) {
      directive.report(diag::kMalformedDirective, directive.range, "'_Pragma' with a string in parentheses");
      directive.expander.putBack(token);
      return;
    }
    literal = kind == TokenKind::String ? token : literal;
  }
  applyPragma(directive, tokensInString(directive.names(), literal.spelling(directive.names())));
}

}  // namespace shaderd
