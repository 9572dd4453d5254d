// `#define` and `#undef`.
#include <algorithm>
#include <memory>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/model/language_features.h"
#include "frontend/preprocess/directive.h"
#include "frontend/preprocess/predefined_macros.h"
#include "frontend/support/limits.h"

namespace shaderd {
namespace {

constexpr std::string_view kPinnedState = "pinned macro";

void checkMacroName(const Directive& directive, const Token& name) {
  const std::string_view text = directive.names()[name.text];
  bool isReserved = text == "defined";
  // The host's own macros stand in for a driver's, which may have any name.
  if (directive.isGlsl() && &directive.reader.file() != directive.builder.program().preamble.get()) {
    const GlslVersion version = directive.builder.version();
    const bool hasDoubleUnderscore = text.find("__") != std::string_view::npos;
    const bool reservesUnderscores =
        version.isEs() && (version.number < 300 || isPredefinedMacro(directive.builder, name.text));
    const bool mayUseGlPrefix = directive.builder.behaviorOf("GL_EXT_spirv_intrinsics") != ExtensionBehavior::Disable;
    isReserved =
        isReserved || (!mayUseGlPrefix && (text.starts_with("GL_") || (hasDoubleUnderscore && reservesUnderscores)));
  }
  if (isReserved) {
    directive.report(diag::kReservedMacro, name.range, text);
  }
}

/// Takes the parameter list, which starts after its `(`, off the front of `tokens`.
bool readMacroParameters(const Directive& directive, std::span<const Token>& tokens, Macro& macro) {
  const std::uint32_t lineEnd = directive.reader.lexer().offset();
  const auto take = [&] {
    const Token token =
        tokens.empty() ? Token{.kind = TokenKind::EndOfLine, .range = {lineEnd, lineEnd}} : tokens.front();
    tokens = tokens.subspan(tokens.empty() ? 0 : 1);
    return token;
  };

  Token token = take();
  for (bool wantsParameter = !token.is(TokenKind::RightParen); wantsParameter;) {
    if (macro.parameters.size() == limits::kMacroParameters) {
      directive.report(diag::kLimitExceeded, token.range, "the number of parameters", limits::kMacroParameters);
      return false;
    }
    if (token.is(TokenKind::Identifier)) {
      if (std::ranges::find(macro.parameters, token.text) != macro.parameters.end()) {
        directive.report(diag::kDuplicateMacroParameter, token.range, token.text);
      }
      macro.parameters.push_back(token.text);
      token = take();
    } else if (token.is(TokenKind::Ellipsis)) {
      macro.parameters.push_back(directive.names().intern("__VA_ARGS__"));
    } else {
      directive.report(diag::kMalformedDirective, token.range, "a parameter's name");
      return false;
    }
    macro.isVariadic = token.is(TokenKind::Ellipsis);
    if (macro.isVariadic && directive.isGlsl()) {
      directive.report(diag::kGlslVariadicMacro, token.range);
    }
    wantsParameter = token.is(TokenKind::Comma);
    if (macro.isVariadic || wantsParameter) {
      token = take();
    }
  }
  if (!token.is(TokenKind::RightParen)) {
    directive.report(diag::kMalformedDirective, token.range, "')'");
    return false;
  }
  return true;
}

/// The first versions of GLSL have neither `#` nor `##`.
void checkMacroOperators(const Directive& directive, const Macro& macro) {
  if (!directive.isGlsl() || directive.builder.version().atLeast(130, 300)) {
    return;
  }
  const bool isEs = directive.builder.version().isEs();
  for (const Token& token : macro.body) {
    const bool stringizes = token.is(TokenKind::Hash) && macro.isFunctionLike;
    if (stringizes || token.is(TokenKind::HashHash)) {
      directive.report(stringizes || isEs ? diag::kGlslEarlyPreprocessing : diag::kGlslUnportablePreprocessing,
                       token.range, stringizes ? "'#' in a macro" : "'##'",
                       isEs ? "'#version 300 es'" : "'#version 130'");
      return;
    }
  }
}

/// Keeps only the `##` that have an operand on both sides, which expansion relies on.
std::vector<Token> macroBody(const Directive& directive, std::span<const Token> tokens) {
  std::vector<Token> body;
  body.reserve(tokens.size());
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const bool lacksRight = index + 1 == tokens.size() || tokens[index + 1].is(TokenKind::HashHash);
    if (tokens[index].is(TokenKind::HashHash) && (body.empty() || lacksRight)) {
      directive.report(diag::kPasteAtEdge, tokens[index].range);
    } else {
      body.push_back(tokens[index]);
    }
  }
  // An effect's compiler ends every file with a line end, so a backslash at the very end continues the line.
  if (directive.builder.program().options.features.has(LanguageFeature::Effects) && !body.empty() &&
      body.back().spelling(directive.names()) == "\\") {
    body.pop_back();
  }
  return body;
}

}  // namespace

void handleDefine(const Directive& directive) {
  const Token name = directive.expectIdentifier("a macro's name");
  const LineTokens line = directive.restOfLine();
  std::span<const Token> tokens = line;
  Macro macro;
  macro.isFunctionLike =
      !line.empty() && line[0].is(TokenKind::LeftParen) && !line[0].flags.has(TokenFlag::FollowsSpace);
  tokens = tokens.subspan(macro.isFunctionLike ? 1 : 0);
  const bool isWellFormed = name.text && (!macro.isFunctionLike || readMacroParameters(directive, tokens, macro));
  directive.finishLine();
  if (!isWellFormed || directive.builder.state(kPinnedState, name.text)) {
    return;
  }
  checkMacroName(directive, name);
  macro.body = macroBody(directive, tokens);
  macro.pastes = std::ranges::count(macro.body, TokenKind::HashHash, &Token::kind) != 0;
  checkMacroOperators(directive, macro);

  const Fingerprint content = fingerprintOf(macro);
  if (const Decl* earlier = findMacro(directive.builder, name.text);
      earlier != nullptr && earlier->content != content && !directive.builder.program().options.replacesMacros) {
    directive.report(directive.isGlsl() ? diag::kMacroRedefined : diag::kMacroReplaced, name.range, name.text)
        .note(diag::kPreviousDeclaration, Site::nameOf(earlier->id), directive.names()[name.text]);
  }
  const Decl& declaration = directive.builder.declare({
      .kind = DeclKind::Macro,
      .name = name.text,
      .content = content,
      .nameRange = name.range,
      .range = join(directive.range, line.empty() ? name.range : line.back().range),
      .macro = std::make_shared<const Macro>(std::move(macro)),
  });
  setMacro(directive.builder, name.text, &declaration);
}

void handleUndef(const Directive& directive) {
  if (const Token name = directive.expectIdentifier("a macro's name"); name.text) {
    checkMacroName(directive, name);
    directive.expectEnd(directive.nextToken());
    if (isDefined(directive, name)) {
      setMacro(directive.builder, name.text, nullptr);
      directive.builder.item().undefinedMacros.push_back(name.text);
    }
  }
  directive.finishLine();
}

void pinMacro(ItemBuilder& builder, Name name) {
  builder.setState(1, kPinnedState, name);
}

bool isDefined(const Directive& directive, const Token& name) {
  const Decl* macro = findMacro(directive.builder, name.text);
  if (macro != nullptr) {
    directive.expander.noteUse(name, name.range, *macro);
  }
  return macro != nullptr || isPredefinedMacro(directive.builder, name.text) || isHasInclude(directive, name);
}

}  // namespace shaderd
