// A macro's definition.
#pragma once

#include <string>
#include <vector>

#include "frontend/lex/token.h"

namespace shaderd {

struct Macro {
  bool isFunctionLike = false;
  /// The last parameter takes all remaining arguments.
  bool isVariadic = false;
  /// Whether the body has a `##`.
  bool pastes = false;
  std::vector<Name> parameters;
  std::vector<Token> body;

  /// Equal for two definitions that mean the same.
  void addTo(Hasher& hasher) const {
    hasher.add(isFunctionLike, isVariadic, parameters);
    for (const Token& token : body) {
      const std::uint32_t followsSpace = &token != body.data() && token.flags.has(TokenFlag::FollowsSpace) ? 1 : 0;
      hasher.add(paired(token.text.index(), static_cast<std::uint32_t>(token.kind) << 1 | followsSpace));
    }
  }
};

/// Tokens as text, with one space wherever the source has any.
inline std::string spell(std::span<const Token> tokens, const NameTable& names) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && token.flags.has(TokenFlag::FollowsSpace)) {
      text += ' ';
    }
    text += token.spelling(names);
  }
  return text;
}

}  // namespace shaderd
