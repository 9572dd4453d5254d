// The LSP structures that many messages share.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "protocol/fields.h"

namespace shaderd::protocol {

struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
  SHADERD_JSON_FIELDS(line, character)

  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;
  SHADERD_JSON_FIELDS(start, end)

  auto operator<=>(const Range&) const = default;
};

struct Location {
  std::string uri;
  Range range;
  SHADERD_JSON_FIELDS(uri, range)

  bool operator==(const Location&) const = default;
};

struct TextEdit {
  Range range;
  std::string newText;
  SHADERD_JSON_FIELDS(range, newText)
};

struct MarkupContent {
  std::string kind = "markdown";
  std::string value;
  SHADERD_JSON_FIELDS(kind, value)
};

struct TextDocumentIdentifier {
  std::string uri;
  SHADERD_JSON_FIELDS(uri)
};

/// The parameters of any message about a whole document.
struct TextDocumentParams {
  TextDocumentIdentifier textDocument;
  SHADERD_JSON_FIELDS(textDocument)
};

struct TextDocumentPositionParams {
  TextDocumentIdentifier textDocument;
  Position position;
  SHADERD_JSON_FIELDS(textDocument, position)
};

}  // namespace shaderd::protocol
