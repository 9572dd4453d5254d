// Guesses from indentation where a missing `}` belongs.
#pragma once

#include <span>

#include "frontend/lex/token.h"

namespace shaderd::syntax {

struct MissingBrace {
  /// Indices of the `{` that lacks its partner, and of the token before which the partner belongs.
  std::size_t opener = 0;
  std::size_t position = 0;
};

/// `tokens` run from the start of a declaration to where it turned out to have a `{` that is still open.
MissingBrace findMissingBrace(std::span<const Token> tokens, const NameTable& names);

}  // namespace shaderd::syntax
