// One directive, as its handler sees it, and the handlers.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontend/preprocess/macro_expander.h"

namespace shaderd {

using LineTokens = SmallVector<Token, 32>;

/// The lexer is inside the directive's line, after its name. A handler need not read to the end of the line.
struct Directive {
  ItemBuilder& builder;
  SourceReader& reader;
  MacroExpander& expander;
  FileSystem& files;
  /// From the `#` to the end of the name.
  SourceRange range;
  Name name;

  NameTable& names() const { return builder.program().names; }
  std::string_view nameText() const { return names()[name]; }
  bool isGlsl() const { return builder.program().options.language == Language::Glsl; }

  /// A comment that never ends is reported, and ends the line.
  Token nextToken() const {
    const Token token = reader.lexer().next();
    return token.is(TokenKind::UnterminatedComment) ? passUnterminatedComment(token) : token;
  }
  Token passUnterminatedComment(const Token& comment) const;
  LineTokens restOfLine() const;
  /// Reports `token` unless it is the end of the line.
  void expectEnd(const Token& token) const;
  /// Reports, and returns a token with no text, unless the next one is an identifier.
  Token expectIdentifier(std::string_view what) const;
  /// Skips the rest of the line and its end.
  void skipLine() const;
  /// Adds the text from `begin` up to the lexer to `Item::directives`.
  void noteText(std::uint32_t begin) const;
  /// As `skipLine`, for a directive that takes effect. Returns its whole range.
  SourceRange finishLine() const;

  template <typename... Arguments>
  Diagnostic& report(const DiagnosticKind& kind, SourceRange at, const Arguments&... arguments) const {
    Diagnostic* cause = reportCause(kind, at);
    return cause != nullptr ? *cause : builder.report(kind, {{}, at}, arguments...);
  }
  /// A comment that never ends, or a no-break space or a curly quote in `at`, explains a syntax error better than what
  /// was expected in its place. Null if `kind` is no syntax error, or there is no such cause.
  Diagnostic* reportCause(const DiagnosticKind& kind, SourceRange at) const;
};

/// Reports a line continuation that was just read, in a version of GLSL that has none.
void checkContinuation(ItemBuilder& builder, SourceReader& reader);

// Each of these leaves the lexer at the start of a line.

void handleDefine(const Directive& directive);
void handleUndef(const Directive& directive);
/// `#if`, `#ifdef` and `#ifndef`.
void handleIf(const Directive& directive);
/// `#elif`, `#else` and `#endif`, at the end of the branch that was taken.
void handleBranchEnd(const Directive& directive);
void handleInclude(const Directive& directive);
void handlePragma(const Directive& directive);
void handleLine(const Directive& directive);
/// `#error` and `#warning`.
void handleMessage(const Directive& directive);
void handleExtension(const Directive& directive);
/// A `#version` that is not the first thing in the unit.
void handleLateVersion(const Directive& directive);
void handleVersion(const Directive& directive);

/// Takes the operand of a `_Pragma` from the expander, and carries it out. `directive.range` is that of the word.
void handlePragmaOperator(const Directive& directive);

/// Evaluates up to `most` integer expressions that follow each other on the rest of the line, and then a string if
/// `string` is given. Fewer come back after an error.
std::vector<std::int64_t> evaluateLine(const Directive& directive, std::size_t most, Token* string = nullptr);
/// Whether an `#include` here would find a file. `range` is that of the file's name.
bool hasInclude(const Directive& directive, std::string_view spelling, bool isAngled, SourceRange range);
/// Whether a name is HLSL's operator `__has_include`, which counts as a macro.
inline bool isHasInclude(const Directive& directive, const Token& name) {
  return !directive.isGlsl() && directive.names()[name.text] == "__has_include";
}
/// Has the later definitions of a macro passed over.
void pinMacro(ItemBuilder& builder, Name name);
/// Whether a name is a macro, as `defined` sees it.
bool isDefined(const Directive& directive, const Token& name);

}  // namespace shaderd
