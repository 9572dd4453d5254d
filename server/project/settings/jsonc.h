// JSON as people write it: with comments, trailing commas and mistakes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/text/source_range.h"

namespace shaderd::server {

struct SettingsProblem {
  SourceRange range;
  std::string message;
};

/// A value that knows where it was written, which nlohmann_json's do not.
struct JsonNode {
  /// What could not be read is `Null` too.
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

  Kind kind = Kind::Null;
  SourceRange range;
  /// A string's value, or the spelling of a number or Boolean.
  std::string text;
  /// Elements or members, in the order written.
  std::vector<JsonNode> children;
  /// For a member of an object.
  std::string key;
  SourceRange keyRange;
  /// The offset of the comma behind an element or member, which comments may come before.
  std::optional<std::uint32_t> comma;

  /// Of several members with the key, the last, which overrules the others.
  const JsonNode* find(std::string_view memberKey) const;
};

/// Reads as much as it can, and adds each mistake to `problems`.
JsonNode parseJsonc(std::string_view text, std::vector<SettingsProblem>& problems);

}  // namespace shaderd::server
