#include "frontend/preprocess/preprocessor.h"

#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/lex/characters.h"
#include "frontend/model/language_features.h"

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

using TokenKinds = Flags<TokenKind, std::uint64_t>;
static_assert(static_cast<int>(TokenKind::CaretEqual) < 64);

/// Bounds what is read before the unit's budget of tokens is looked at.
constexpr std::size_t kLongestRun = 64;
constexpr TokenKinds kRunEnds = {TokenKind::Semicolon, TokenKind::LeftBrace, TokenKind::RightBrace,
                                 TokenKind::EndOfFile};
constexpr TokenKinds kFaults = {TokenKind::Invalid, TokenKind::UnterminatedComment};

bool isFaulty(const Token& token) {
  return kFaults.has(token.kind) || token.flags.has(TokenFlag::Malformed);
}

/// Whether it goes to the parser as it is, unless it names a macro.
bool isOrdinary(const Token& token) {
  return !TokenKinds{TokenKind::Hash, TokenKind::EndOfFile}.has(token.kind) && !isFaulty(token);
}

}  // namespace

Preprocessor::Preprocessor(ItemBuilder& builder, FileSystem& files)
    : builder_(builder),
      files_(&files),
      reader_(builder),
      expander_(builder, reader_, [this] { return readToken(); }) {}

void Preprocessor::readFirstItem(ReadPosition cursor) {
  expander_.beginItem();
  reader_.begin(std::move(cursor));
  builder_.writeTarget();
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
  reader_.enterFile(builder_.program().preamble, DirectiveFrame::Kind::Preamble, consumed);
}

Preprocessor::ItemKind Preprocessor::beginItem(ReadPosition cursor) {
  expander_.beginItem();
  reader_.begin(std::move(cursor));
  const Token first = lexToken();
  if (carryOut(first)) {
    return ItemKind::Directive;
  }
  expander_.putBack(first);
  return ItemKind::Code;
}

Token Preprocessor::lexToken() {
  Lexer& lexer = reader_.lexer();
  const Token token = lexer.next();
  if (lexer.hasContinuation()) {
    checkContinuation(builder_, reader_);
  }
  return token;
}

Token Preprocessor::passDirectives(Token token) {
  while ((token.is(TokenKind::Hash) || token.is(TokenKind::EndOfFile)) && carryOut(token)) {
    token = lexToken();
  }
  return token;
}

Token Preprocessor::passPragmaOperators(Token token) {
  const Program& program = builder_.program();
  while (token.is(TokenKind::Identifier) && program.options.language == Language::Hlsl &&
         program.names[token.text] == kPragmaOperator) {
    handlePragmaOperator({builder_, reader_, expander_, *files_, token.range, token.text});
    token = next();
  }
  return token;
}

Token Preprocessor::next() {
  return resolve(expander_.readsFileNext() ? readToken() : expander_.nextUnexpanded());
}

void Preprocessor::appendRun(std::vector<Token>& tokens) {
  for (std::size_t count = 0; count < kLongestRun; ++count) {
    Token token;
    if (!expander_.readsFileNext()) {
      token = passPragmaOperators(next());
    } else {
      token = lexToken();
      if (!isOrdinary(token) || expander_.mayChange(token)) {
        token = passPragmaOperators(resolve(passDirectives(token)));
      }
    }
    tokens.push_back(token);
    if (kRunEnds.has(token.kind)) {
      return;
    }
  }
}

Token Preprocessor::resolve(Token token) {
  if (expander_.mayChange(token)) {
    token = expander_.expandFrom(token);
  }
  while (isFaulty(token) && !reportFault(token)) {
    token = expander_.next();
    token.flags.set(TokenFlag::FollowsError);
  }
  return token;
}

bool Preprocessor::carryOut(Token token) {
  if (startsDirective(token)) {
    runDirective(beginDirective(token));
    return true;
  }
  if (!token.is(TokenKind::EndOfFile)) {
    return false;
  }
  closeConditionals();
  const bool isIncluded = reader_.innermostFrame() != nullptr;
  if (isIncluded) {
    reader_.leaveFile();
  }
  return isIncluded;
}

Directive Preprocessor::beginDirective(const Token& hash) {
  reader_.lexer().enterDirective();
  Directive directive{builder_, reader_, expander_, *files_};
  const Token name = directive.nextToken();
  directive.range = join(hash.range, name.range);
  if (!name.is(TokenKind::EndOfLine)) {
    directive.name = directive.names().intern(name.spelling(directive.names()));
  }
  return directive;
}

void Preprocessor::runDirective(const Directive& directive) {
  const auto row = std::ranges::find(kDirectives, directive.nameText(), &DirectiveRow::name);
  if (row != kDirectives.end() && (directive.isGlsl() || !row->isGlslOnly)) {
    row->handle(directive);
    return;
  }
  if (isIncludeDirective(directive.nameText()) &&
      builder_.program().options.features.has(LanguageFeature::IncludeWithPragmas)) {
    handleInclude(directive);
    return;
  }
  // A lone `#` means nothing, and `# 12 "file"` is a marker that other preprocessors leave behind.
  if (directive.name && (directive.isGlsl() || !isDigit(directive.nameText().front()))) {
    directive.report(diag::kUnknownDirective, directive.range, directive.name);
  }
  directive.finishLine();
}

void Preprocessor::closeConditionals() {
  for (const DirectiveFrame* frame = reader_.innermostFrame();
       frame != nullptr && frame->kind == DirectiveFrame::Kind::Conditional; frame = reader_.innermostFrame()) {
    builder_.report(diag::kUnterminatedConditional, {{}, reader_.borrow(frame->span.location())});
    reader_.popFrame();
  }
}

bool Preprocessor::reportFault(Token token) {
  if (token.is(TokenKind::UnterminatedComment)) {
    builder_.report(diag::kUnterminatedComment, {{}, SourceRange{token.range.begin, token.range.begin + 2}});
    return false;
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
