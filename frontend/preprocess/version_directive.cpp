// GLSL's `#version` and `#extension`.
#include <algorithm>
#include <optional>

#include "frontend/builtins/extensions.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/lex/number.h"
#include "frontend/model/language_features.h"
#include "frontend/preprocess/directive.h"

namespace shaderd {
namespace {

/// Why a profile, which may be empty, does not go with a version; empty if it does.
std::string_view profileFault(GlslVersion version, std::string_view profile) {
  if (version.number < 150) {
    return profile.empty() ? "" : "takes no profile";
  }
  if (version.isEs()) {
    return profile == "es" ? "" : "must be followed by 'es'";
  }
  const bool isKnown = profile.empty() || profile == "core" || profile == "compatibility";
  return isKnown ? "" : "can only have the profile 'core' or 'compatibility'";
}

std::optional<GlslVersion> readVersion(const Directive& directive) {
  const Token number = directive.nextToken();
  const auto parts = number.is(TokenKind::Number) ? splitNumber(directive.names()[number.text]) : std::nullopt;
  if (!parts || parts->isFloat || !parts->suffix.empty()) {
    directive.report(diag::kMalformedDirective, number.range, "a version number such as 460");
    return std::nullopt;
  }
  Token following = directive.nextToken();
  const Token profileToken = following.is(TokenKind::Identifier) ? following : Token{.range = number.range};
  const std::string_view profile = directive.names()[profileToken.text];
  if (!profile.empty()) {
    following = directive.nextToken();
  }
  directive.expectEnd(following);

  GlslVersion version{static_cast<int>(std::min<std::uint64_t>(parts->integer, 1000))};
  if (std::ranges::count(kEsVersions, version.number) != 0) {
    version.profile = Profile::Es;
  } else if (std::ranges::count(kDesktopVersions, version.number) == 0) {
    directive.report(diag::kUnknownVersion, number.range, number.text);
    return profile == "es" ? GlslVersion{kEsVersions.back(), Profile::Es} : GlslVersion{kDesktopVersions.back()};
  } else if (version.number < 140 || profile == "compatibility") {
    version.profile = Profile::Compatibility;
  }
  if (const std::string_view fault = profileFault(version, profile); !fault.empty()) {
    directive.report(diag::kInvalidProfile, profileToken.range, version.number, fault);
  }
  return version;
}

std::optional<ExtensionBehavior> behaviorNamed(std::string_view name) {
  if (name == "require" || name == "enable") {
    return ExtensionBehavior::Enable;
  }
  if (name == "warn") {
    return ExtensionBehavior::Warn;
  }
  return name == "disable" ? std::optional(ExtensionBehavior::Disable) : std::nullopt;
}

void switchExtension(ItemBuilder& builder, const Extension& extension, ExtensionBehavior behavior) {
  builder.setBehavior(extension.name, behavior);
  for (std::string_view rest = extension.implies; !rest.empty();) {
    const std::size_t end = std::min(rest.find(' '), rest.size());
    const Extension* implied = findExtension(rest.substr(0, end));
    if (implied != nullptr && builder.behaviorOf(implied->name) != behavior) {
      switchExtension(builder, *implied, behavior);
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

/// Reports an extension that shaderd has, but the target's own compiler does not.
void checkTargetHas(const Directive& directive, const Extension& extension, SourceRange range, bool isRequired) {
  if (directive.builder.program().options.targetsSpirv()) {
    if (!extension.isInGlslang) {
      directive.report(diag::kGlslangLacksExtension, range, extension.name);
    }
    return;
  }
  const bool isEs = directive.builder.version().isEs();
  if (isRequired && (isEs ? extension.es : extension.desktop) == 0) {
    directive.report(diag::kGlslOtherDialectExtension, range, extension.name, isEs ? "GLSL ES" : "desktop GLSL");
  }
}

void readExtension(const Directive& directive) {
  const Token name = directive.expectIdentifier("an extension's name");
  if (!name.text) {
    return;
  }
  if (const Token colon = directive.nextToken(); !colon.is(TokenKind::Colon)) {
    directive.report(diag::kMalformedDirective, colon.range, "':'");
    return;
  }
  const Token word = directive.nextToken();
  const std::optional<ExtensionBehavior> behavior = behaviorNamed(directive.names()[word.text]);
  const bool isForAll = directive.names()[name.text] == "all";
  if (!behavior || (isForAll && behavior == ExtensionBehavior::Enable)) {
    directive.report(diag::kMalformedDirective, word.range,
                     isForAll ? "'warn' or 'disable'" : "'require', 'enable', 'warn' or 'disable'");
    return;
  }
  directive.expectEnd(directive.nextToken());

  directive.builder.item().facts.push_back({.kind = Fact::Kind::ExtensionDirective, .site = {{}, name.range}});
  const bool isRequired = directive.names()[word.text] == "require";
  if (isForAll) {
    directive.builder.spend(Budget::Tokens, allExtensions().size(), {{}, name.range});
    for (const Extension& extension : allExtensions()) {
      directive.builder.setBehavior(extension.name, *behavior);
    }
  } else if (const Extension* extension = findExtension(directive.names()[name.text])) {
    switchExtension(directive.builder, *extension, *behavior);
    if (behavior != ExtensionBehavior::Disable) {
      checkTargetHas(directive, *extension, name.range, isRequired);
    }
  } else {
    directive.report(isRequired ? diag::kUnknownExtension : diag::kIgnoredExtension, name.range, name.text);
  }
}

}  // namespace

void handleVersion(const Directive& directive) {
  const Options& options = directive.builder.program().options;
  if (options.glsl.forcedVersion) {
    directive.restOfLine();
  } else if (std::optional<GlslVersion> version = readVersion(directive)) {
    if (options.features.has(LanguageFeature::RaisesVersion) && !version->isEs() &&
        version->number < options.defaultVersion.number) {
      version = options.defaultVersion;
    }
    directive.builder.setVersion(*version);
    directive.builder.item().version = version;
  }
  directive.finishLine();
}

void handleLateVersion(const Directive& directive) {
  directive.report(diag::kMisplacedVersion, directive.range);
  handleVersion(directive);
}

void handleExtension(const Directive& directive) {
  readExtension(directive);
  directive.finishLine();
}

}  // namespace shaderd
