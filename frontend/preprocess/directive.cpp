// What all directives share, and the small ones.
#include "frontend/preprocess/directive.h"

#include <algorithm>
#include <string>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/lex/characters.h"
#include "frontend/preprocess/predefined_macros.h"

namespace shaderd {

Token Directive::passUnterminatedComment(const Token& comment) const {
  report(diag::kUnterminatedComment, {comment.range.begin, comment.range.begin + 2});
  return reader.lexer().next();
}

LineTokens Directive::restOfLine() const {
  LineTokens tokens;
  for (Token token = nextToken(); !token.is(TokenKind::EndOfLine); token = nextToken()) {
    if (builder.spend(Budget::Tokens, 1, {{}, token.range})) {
      tokens.push_back(token);
    }
  }
  return tokens;
}

void Directive::expectEnd(const Token& token) const {
  if (!token.is(TokenKind::EndOfLine)) {
    report(isGlsl() ? diag::kExtraTokens : diag::kIgnoredTokens, token.range, name);
  }
}

Token Directive::expectIdentifier(std::string_view what) const {
  Token token = nextToken();
  if (!token.is(TokenKind::Identifier)) {
    report(diag::kMalformedDirective, token.range, what);
    token.text = {};
  }
  return token;
}

Diagnostic* Directive::reportCause(const DiagnosticKind& kind, SourceRange at) const {
  if (kind.code != diag::kMalformedDirective.code && kind.code != diag::kUnknownDirective.code) {
    return nullptr;
  }
  std::vector<Diagnostic>& earlier = builder.item().diagnostics;
  if (!earlier.empty() && earlier.back().message.kind == &diag::kUnterminatedComment) {
    return &earlier.back();
  }
  const Location location = reader.locate(at);
  std::string_view text = location.file != nullptr ? location.file->text.slice(location.begin, location.end) : "";
  while (!text.empty()) {
    const CodePoint character = decodeCharacter(text);
    at.end = at.begin + static_cast<std::uint32_t>(character.length);
    if (!lookAlikeName(character.value).empty()) {
      return &builder.report(diag::kInvalidCharacter, {{}, at}, describeCharacter(text));
    }
    at.begin = at.end;
    text.remove_prefix(character.length);
  }
  return nullptr;
}

void Directive::skipLine() const {
  Lexer& lexer = reader.lexer();
  lexer.setSkimming(true);
  while (!nextToken().is(TokenKind::EndOfLine)) {
    lexer.skipPlainText();
  }
  lexer.setSkimming(false);
  lexer.leaveDirective();
}

void Directive::noteText(std::uint32_t begin) const {
  // A `#define` that goes on for longer has a list of values in a comment, or a body that no test uses.
  constexpr std::uint32_t kMaxDefineLength = 256;
  const std::uint32_t end = reader.lexer().offset();
  const Location line = reader.locate({begin, nameText() == "define" ? std::min(end, begin + kMaxDefineLength) : end});
  builder.item().directives = fingerprintOf(builder.item().directives, line.file->text.slice(line.begin, line.end));
}

SourceRange Directive::finishLine() const {
  skipLine();
  noteText(range.begin);
  checkContinuation(builder, reader);
  return {range.begin, reader.lexer().offset()};
}

void handleLine(const Directive& directive) {
  Token fileName;
  const std::vector<std::int64_t> values = evaluateLine(directive, 2, &fileName);
  const std::uint32_t end = directive.reader.lexer().offset();
  directive.finishLine();
  if (values.empty()) {
    return;
  }
  // Before these versions the number is that of the directive's own line.
  const bool namesOwnLine = directive.isGlsl() && !directive.builder.version().atLeast(330, 100);
  setLineNumber(directive.builder, directive.reader, end, namesOwnLine ? values[0] + 1 : values[0]);
  if (values.size() > 1) {
    fileName.text = directive.names().intern(std::to_string(static_cast<std::uint32_t>(values[1])));
  }
  if (fileName.text) {
    setFileName(directive.builder, directive.reader, fileName.text);
  }
}

void handleMessage(const Directive& directive) {
  const LineTokens tokens = directive.restOfLine();
  const SourceRange range = tokens.empty() ? directive.range : join(directive.range, tokens.back().range);
  const DiagnosticKind& kind = directive.nameText() == "error" ? diag::kErrorDirective : diag::kWarningDirective;
  directive.report(kind, range, spell(tokens, directive.names()));
  directive.finishLine();
}

void checkContinuation(ItemBuilder& builder, SourceReader& reader) {
  const std::optional<std::uint32_t> offset = reader.lexer().takeContinuation();
  const Program& program = builder.program();
  if (!offset || program.options.language != Language::Glsl || &reader.file() == program.preamble.get() ||
      builder.version().atLeast(420, 300) ||
      builder.behaviorOf("GL_ARB_shading_language_420pack") != ExtensionBehavior::Disable) {
    return;
  }
  const Site site{{}, SourceRange{*offset, *offset + 1}};
  if (builder.version().isEs()) {
    builder.report(diag::kGlslEarlyPreprocessing, site, "a line continuation", "'#version 300 es'");
  } else {
    builder.report(diag::kGlslUnportablePreprocessing, site, "a line continuation",
                   "'#version 420' or GL_ARB_shading_language_420pack");
  }
}

}  // namespace shaderd
