#include "frontend/preprocess/preprocessor.h"

#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/lex/characters.h"

namespace shaderd {
namespace {

struct DirectiveRow {
  std::string_view name;
  void (*handle)(const Directive&);
  bool isGlslOnly = false;
};

constexpr auto kDirectives = std::to_array<DirectiveRow>({
    {"define", handleDefine},
    {"undef", handleUndef},
    {"if", handleIf},
    {"ifdef", handleIf},
    {"ifndef", handleIf},
    {"elif", handleBranchEnd},
    {"else", handleBranchEnd},
    {"endif", handleBranchEnd},
    {"include", handleInclude},
    {"pragma", handlePragma},
    {"line", handleLine},
    {"error", handleMessage},
    {"warning", handleMessage},
    {"version", handleLateVersion, true},
    {"extension", handleExtension, true},
});

bool startsDirective(const Token& token) {
  return token.is(TokenKind::Hash) && token.startsLine();
}

}  // namespace

Preprocessor::Preprocessor(ItemBuilder& builder, FileSystem& files)
    : builder_(builder), files_(files), reader_(builder), expander_(builder, reader_, [this] {
        std::optional<Token> token = step();
        while (!token) {
          token = step();
        }
        return *token;
      }) {}

void Preprocessor::readFirstItem(Cursor cursor) {
  expander_.beginItem();
  reader_.begin(std::move(cursor));
  SourceRange consumed;
  if (const Token first = reader_.lexer().next(); startsDirective(first)) {
    if (const Directive directive = beginDirective(first); directive.isGlsl() && directive.nameText() == "version") {
      handleVersion(directive);
      consumed.end = reader_.lexer().offset();
      if (builder_.version().atLeast(0, 300) && reader_.physicalLine(first.range.begin) != 1) {
        directive.report(diag::kVersionNotOnFirstLine, directive.range);
      }
    }
  }
  reader_.enterFile(builder_.program().preamble, Frame::Kind::Preamble, consumed);
}

Preprocessor::ItemKind Preprocessor::beginItem(Cursor cursor) {
  expander_.beginItem();
  reader_.begin(std::move(cursor));
  const std::optional<Token> first = step();
  if (!first) {
    return ItemKind::Directive;
  }
  expander_.putBack(*first);
  return ItemKind::Code;
}

Token Preprocessor::next() {
  Token token = expander_.next();
  while (!checkToken(token)) {
    token = expander_.next();
    token.flags.set(TokenFlag::FollowsError);
  }
  return token;
}

std::optional<Token> Preprocessor::step() {
  const Token token = reader_.lexer().next();
  checkContinuation(builder_, reader_);
  if (startsDirective(token)) {
    runDirective(beginDirective(token));
    return std::nullopt;
  }
  if (token.is(TokenKind::EndOfFile)) {
    closeConditionals();
    if (reader_.innermostFrame() != nullptr) {
      reader_.leaveFile();
      return std::nullopt;
    }
  }
  return token;
}

Directive Preprocessor::beginDirective(const Token& hash) {
  reader_.lexer().enterDirective();
  const Token name = reader_.lexer().next();
  const Name text =
      name.is(TokenKind::EndOfLine) ? Name() : builder_.program().names.intern(name.spelling(builder_.program().names));
  return {builder_, reader_, expander_, files_, join(hash.range, name.range), text};
}

void Preprocessor::runDirective(const Directive& directive) {
  const auto* row = std::ranges::find(kDirectives, directive.nameText(), &DirectiveRow::name);
  if (row != kDirectives.end() && (directive.isGlsl() || !row->isGlslOnly)) {
    row->handle(directive);
    return;
  }
  // A lone `#` means nothing, and `# 12 "file"` is a marker that other preprocessors leave behind.
  if (directive.name && (directive.isGlsl() || !isDigit(directive.nameText().front()))) {
    directive.report(diag::kUnknownDirective, directive.range, directive.name);
  }
  directive.finishLine();
}

void Preprocessor::closeConditionals() {
  for (const Frame* frame = reader_.innermostFrame(); frame != nullptr && frame->kind == Frame::Kind::Conditional;
       frame = reader_.innermostFrame()) {
    builder_.report(diag::kUnterminatedConditional, {{}, reader_.borrow(frame->span.location())});
    reader_.popFrame();
  }
}

bool Preprocessor::checkToken(const Token& token) {
  if (token.is(TokenKind::UnterminatedComment)) {
    builder_.report(diag::kUnterminatedComment, {{}, SourceRange{token.range.begin, token.range.begin + 2}});
    return false;
  }
  if (!token.is(TokenKind::Invalid) && !token.flags.has(TokenFlag::Malformed)) {
    return true;
  }
  if (token.is(TokenKind::String)) {
    builder_.report(diag::kUnterminatedString, {{}, token.range});
    return false;
  }
  const std::string_view text = builder_.program().names[token.text];
  const auto at = static_cast<std::uint32_t>(
      token.is(TokenKind::Invalid) ? 0 : std::ranges::find_if_not(text, isAscii) - text.begin());
  SourceRange range = token.range;
  if (!token.flags.has(TokenFlag::Expanded)) {
    range.begin += at;
    range.end = range.begin + static_cast<std::uint32_t>(decodeCharacter(text.substr(at)).length);
  }
  builder_.report(diag::kInvalidCharacter, {{}, range}, describeCharacter(text.substr(at)));
  return token.is(TokenKind::Identifier);
}

}  // namespace shaderd
