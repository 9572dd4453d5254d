// The signatures that a half-typed call might mean.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/ide/assist/cursor_context.h"

namespace shaderd::server {

struct Signature {
  /// What comes before the parenthesis: "vec3 shade".
  std::string head;
  std::vector<std::string> parameters;
  /// Markdown, for a built-in.
  std::string documentation;
  /// The user's own words, as plain text.
  std::string comment;
  /// Of the parameters, where they are known.
  std::vector<TypeId> types;
  /// Whether the last parameter takes any number of arguments.
  bool isVariadic = false;
  /// Whether the checker resolved the call to it.
  bool isChosen = false;
};

struct CallInProgress {
  /// Never empty.
  std::vector<Signature> signatures;
  std::size_t activeSignature = 0;
  std::size_t activeArgument = 0;
};

/// The innermost call around the position.
std::optional<CallInProgress> findCallInProgress(const CursorContext& place);

}  // namespace shaderd::server
