// The words that shape the grammar. Qualifiers and type names are not among them: the language's rules know those.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/model/options.h"

namespace shaderd::syntax {

enum class Keyword : std::uint8_t {
  None,

  // Keywords only where they stand at the start of a construct, and identifiers elsewhere.
  Precision,
  Switch,
  Case,
  Default,
  Interface,
  Technique,
  StaticAssert,
  Template,
  Typename,
  Using,

  If,
  Else,
  While,
  Do,
  For,
  Break,
  Continue,
  Return,
  True,
  False,
  Struct,
  Class,
  Enum,
  Typedef,
  Namespace,
  Buffer,
  Operator,
  This,
  SizeOf,
  TypeOf,
};

Keyword findKeyword(std::string_view word, Language language);

/// Whether a word can never be a name.
inline bool isReserved(Keyword keyword) {
  return keyword >= Keyword::If;
}

}  // namespace shaderd::syntax
