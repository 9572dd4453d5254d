// A macro's expansion is pushed onto the stack of *pending* tokens, which is read before the file and so is scanned
// again for macros. The macro is *active* until the stack has sunk back to its *floor*, the height that it had before.
// A name that is read while its own macro is active is *painted* and never expands, which is what ends recursion.
//
// An argument is expanded before it is substituted: it goes onto the same stack above an end of line, which no
// expansion reads past.
#include "frontend/preprocess/macro_expander.h"

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/model/language_features.h"
#include "frontend/support/format.h"
#include "frontend/support/limits.h"
#include "frontend/support/scoped_value.h"

namespace shaderd {
namespace {

std::optional<std::size_t> parameterIndex(const Macro& macro, const Token& token) {
  const auto found =
      token.is(TokenKind::Identifier) ? std::ranges::find(macro.parameters, token.text) : macro.parameters.end();
  if (found == macro.parameters.end()) {
    return std::nullopt;
  }
  return found - macro.parameters.begin();
}

/// A token of a macro's body, as the use at `range` gives it.
Token fromBody(Token token, SourceRange range) {
  token.range = range;
  token.flags.set(TokenFlag::Expanded);
  return token;
}

bool endsInput(const Token& token) {
  return token.is(TokenKind::EndOfFile) || token.is(TokenKind::EndOfLine);
}

}  // namespace

void setMacro(ItemBuilder& builder, Name name, const Decl* macro) {
  const Fingerprint fingerprint = macro != nullptr ? fingerprintOf(macro->id, macro->content) : 0;
  Environment& environment = builder.environment();
  environment.write(environment.keyOf(Environment::Space::Macro, name), toValue(macro), fingerprint);
}

MacroExpander::MacroExpander(ItemBuilder& builder, SourceReader& reader, std::function<Token()> readFile)
    : builder_(builder), reader_(reader), readFile_(std::move(readFile)) {}

void MacroExpander::beginItem() {
  pending_.clear();
  active_.clear();
  producedTokens_ = 0;
  lostTokens_ = false;
  isExhausted_ = false;
}

Token MacroExpander::expandFrom(Token token) {
  while (token.is(TokenKind::Identifier) && !token.flags.has(TokenFlag::Painted) && expand(token)) {
    token = nextUnexpanded();
  }
  if (std::exchange(lostTokens_, false)) {
    token.flags.set(TokenFlag::FollowsError);
  }
  return token;
}

Token MacroExpander::nextUnexpanded() {
  while (!active_.empty() && active_.back().floor >= pending_.size()) {
    active_.pop_back();
  }
  if (pending_.empty()) {
    return readFile_();
  }
  Token token = pending_.back();
  pending_.pop_back();
  if (token.is(TokenKind::Identifier) && std::ranges::find(active_, token.text, &ActiveMacro::name) != active_.end()) {
    token.flags.set(TokenFlag::Painted);
  }
  return token;
}

void MacroExpander::putBackLine(std::span<const Token> line, const Token& end) {
  pending_.push_back(end);
  std::ranges::reverse_copy(line, pending_.extend(line.size()));
}

MacroExpander::Tokens MacroExpander::expandAll(std::span<const Token> tokens) {
  const ScopedValue nesting(nesting_, nesting_ + 1);
  putBackLine(tokens, {.kind = TokenKind::EndOfLine});
  Tokens expanded;
  for (Token token = next(); !token.is(TokenKind::EndOfLine); token = next()) {
    expanded.push_back(token);
  }
  return expanded;
}

void MacroExpander::noteUse(const Token& name, SourceRange range, const Decl& macro) {
  if (!name.flags.has(TokenFlag::Expanded)) {
    builder_.item().macroUses.push_back({name.range, range, macro.id});
  }
}

bool MacroExpander::expand(Token& name) {
  const Decl* declaration = findMacro(builder_, name.text);
  if (declaration == nullptr) {
    replacePredefinedMacro(builder_, reader_, name);
    return false;
  }
  Invocation invocation{declaration->macro.get(), name, name.range};
  if (invocation.macro->isFunctionLike) {
    if (const Token following = nextUnexpanded(); !following.is(TokenKind::LeftParen)) {
      putBack(following);
      return false;
    }
    if (!readArguments(invocation) || !checkArgumentCount(invocation)) {
      lostTokens_ = true;
      return true;
    }
  }
  noteUse(name, invocation.range, *declaration);

  if (std::max(nesting_, active_.size() / 4) >= limits::kNesting && !std::exchange(isExhausted_, true)) {
    builder_.report(diag::kLimitExceeded, {{}, invocation.range}, "the nesting of macros", limits::kNesting);
  }
  Expansion result;
  if (spend(1, invocation.range)) {
    substitute(invocation, result);
  }
  active_.push_back({name.text, pending_.size()});
  putInPlaceOf(name, result);
  return true;
}

void MacroExpander::putInPlaceOf(const Token& name, std::span<const Token> tokens) {
  Token* place = pending_.extend(tokens.size()) + tokens.size();
  for (const Token& token : tokens) {
    *--place = token;
    place->indentation = name.indentation;
    place->flags.clear(TokenFlag::StartsLine);
  }
  if (!tokens.empty()) {
    pending_.back().flags.set(TokenFlag::StartsLine, name.startsLine());
    pending_.back().flags.set(TokenFlag::FollowsSpace, name.flags.has(TokenFlag::FollowsSpace));
  }
}

bool MacroExpander::readArguments(Invocation& invocation) {
  const Macro& macro = *invocation.macro;
  auto& arguments = invocation.arguments;
  arguments.reserve(macro.parameters.size());
  arguments.emplace_back();
  // If the `)` never comes, the code from the first `;` on was not meant as arguments.
  std::vector<Token> laterCode;
  for (int depth = 0;;) {
    const Token token = nextUnexpanded();
    if (endsInput(token)) {
      builder_.report(diag::kUnterminatedMacroCall, {{}, invocation.name.range}, invocation.name.text);
      putBackLine(laterCode, token);
      return false;
    }
    if (!laterCode.empty() || token.is(TokenKind::Semicolon)) {
      laterCode.push_back(token);
    }
    if (token.is(TokenKind::RightParen) && depth == 0) {
      invocation.range = join(invocation.range, token.range);
      return true;
    }
    depth += static_cast<int>(token.is(TokenKind::LeftParen)) - static_cast<int>(token.is(TokenKind::RightParen));
    if (!spend(1, invocation.name.range)) {
      return false;
    }
    const bool takesTheRest = macro.isVariadic && arguments.size() == macro.parameters.size();
    if (token.is(TokenKind::Comma) && depth == 0 && !takesTheRest) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
}

bool MacroExpander::checkArgumentCount(Invocation& invocation) {
  const std::size_t wanted = invocation.macro->parameters.size();
  auto& arguments = invocation.arguments;
  if (wanted == 0 && arguments.size() == 1 && arguments.front().empty()) {
    arguments.clear();
  } else if (invocation.macro->isVariadic && arguments.size() + 1 == wanted) {
    arguments.emplace_back();
  } else if (wanted == 1 && arguments.size() == 1 && arguments.front().empty()) {
    const Options& options = builder_.program().options;
    if (options.language == Language::Glsl && options.targetsSpirv()) {
      builder_.report(diag::kGlslangRefuses, {{}, invocation.range}, "an empty argument for a macro of one parameter");
    }
  }
  // With FXC, one argument may expand to several.
  if (arguments.size() < wanted && builder_.program().options.hlsl.followsFxc) {
    for (const Tokens& argument : std::exchange(arguments, {})) {
      arguments.emplace_back();
      int depth = 0;
      for (const Token& token : expandAll(argument)) {
        depth += static_cast<int>(token.is(TokenKind::LeftParen)) - static_cast<int>(token.is(TokenKind::RightParen));
        if (token.is(TokenKind::Comma) && depth == 0) {
          arguments.emplace_back();
        } else {
          arguments.back().push_back(token);
        }
      }
    }
  }
  if (arguments.size() != wanted) {
    builder_.report(diag::kMacroArgumentCount, {{}, invocation.range}, invocation.name.text,
                    counted(wanted, "argument"), arguments.size());
    return false;
  }
  return true;
}

void MacroExpander::substitute(Invocation& invocation, Expansion& result) {
  const Macro& macro = *invocation.macro;
  if (macro.parameters.empty() && !macro.pastes) {
    if (spend(macro.body.size(), invocation.range)) {
      std::ranges::transform(macro.body, result.extend(macro.body.size()),
                             [&](const Token& token) { return fromBody(token, invocation.range); });
    }
    return;
  }
  // Where the left side of a `##` starts: an empty argument leaves nothing to paste to.
  std::size_t leftStart = 0;
  for (std::size_t index = 0; index < macro.body.size();) {
    const bool isPasted = macro.body[index].is(TokenKind::HashHash);
    const std::size_t start = result.size();
    index = appendOperand(invocation, isPasted ? index + 1 : index, isPasted, result);
    if (!spend(result.size() - start, invocation.range)) {
      result.clear();
      return;
    }
    if (!isPasted) {
      leftStart = start;
      continue;
    }
    const bool isCommaBeforeRest = macro.isVariadic && macro.body[index - 1].text == macro.parameters.back() &&
                                   start > leftStart && result[start - 1].is(TokenKind::Comma);
    if (isCommaBeforeRest && result.size() == start) {
      result.pop_back();
    } else if (!isCommaBeforeRest && start > leftStart && result.size() > start) {
      paste(result, start, invocation.range);
    }
  }
}

std::span<const Token> MacroExpander::expandedArgument(Invocation& invocation, std::size_t parameter) {
  const Tokens& argument = invocation.arguments[parameter];
  auto& expanded = invocation.expandedArguments;
  if (parameter < expanded.size() && expanded[parameter]) {
    return *expanded[parameter];
  }
  if (std::ranges::none_of(argument, [this](const Token& token) { return mayChange(token); })) {
    return argument;
  }
  expanded.resize(invocation.arguments.size());
  return expanded[parameter].emplace(expandAll(argument));
}

std::size_t MacroExpander::appendOperand(Invocation& invocation, std::size_t index, bool isPasted, Expansion& result) {
  const Macro& macro = *invocation.macro;
  const Token token = fromBody(macro.body[index++], invocation.range);

  const bool isLast = index == macro.body.size();
  if (token.is(TokenKind::Hash) && !isLast) {
    if (const auto operand = parameterIndex(macro, macro.body[index])) {
      result.push_back(stringize(invocation.arguments[*operand], token));
      return index + 1;
    }
  }
  const std::optional<std::size_t> parameter = parameterIndex(macro, token);
  if (!parameter) {
    result.push_back(token);
    return index;
  }

  std::span<const Token> argument = invocation.arguments[*parameter];
  const bool standsAlone = !isPasted && (isLast || !macro.body[index].is(TokenKind::HashHash));
  if (standsAlone || builder_.program().options.hlsl.expandsPastedOperands) {
    argument = expandedArgument(invocation, *parameter);
  }
  const std::size_t first = result.size();
  result.append(argument);
  if (!argument.empty()) {
    result[first].flags.set(TokenFlag::FollowsSpace, token.flags.has(TokenFlag::FollowsSpace));
  }
  return index;
}

Token MacroExpander::stringize(std::span<const Token> argument, Token position) {
  NameTable& names = builder_.program().names;
  std::string text = "\"";
  for (const char c : spell(argument, names)) {
    if (c == '"' || c == '\\') {
      text += '\\';
    }
    text += c;
  }
  spend(text.size(), position.range);
  position.kind = TokenKind::String;
  position.text = names.intern(text + '"');
  return position;
}

void MacroExpander::paste(Expansion& tokens, std::size_t index, SourceRange range) {
  NameTable& names = builder_.program().names;
  Token& left = tokens[index - 1];
  const std::string text = std::string(left.spelling(names)).append(tokens[index].spelling(names));
  // Doubling a name with each level of macros would otherwise take memory that no count of tokens shows.
  spend(text.size(), range);
  const Token joined = Lexer(names, text, 0, false).next();
  if (joined.range != SourceRange{0, static_cast<std::uint32_t>(text.size())}) {
    if (!builder_.program().options.features.has(LanguageFeature::LoosePasting)) {
      builder_.report(diag::kInvalidPaste, {{}, range}, text);
      tokens[index].flags.set(TokenFlag::FollowsError);
    }
    return;
  }
  left.kind = joined.kind;
  left.text = joined.text;
  left.range = range;
  left.flags.set(TokenFlag::Expanded);
  left.flags.clear(TokenFlag::Painted);
  std::shift_left(tokens.begin() + index, tokens.end(), 1);
  tokens.pop_back();
}

bool MacroExpander::spend(std::size_t tokenCount, SourceRange range) {
  producedTokens_ += tokenCount;
  const bool isInBudget = builder_.spend(Budget::ExpandedTokens, tokenCount, {{}, range});
  if (isInBudget && producedTokens_ <= limits::kExpandedTokens && !isExhausted_) {
    return true;
  }
  if (!std::exchange(isExhausted_, true)) {
    builder_.report(diag::kLimitExceeded, {{}, range}, "the number of tokens that macros produce here",
                    limits::kExpandedTokens);
  }
  lostTokens_ = true;
  return false;
}

}  // namespace shaderd
