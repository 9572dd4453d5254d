// Semantic tokens, folding, selection and formatting.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

struct SemanticTokensParams {
  TextDocumentIdentifier textDocument;
  /// Only in a request for a delta.
  std::optional<std::string> previousResultId;
  /// Only in a request for a range.
  std::optional<Range> range;
  SHADERD_JSON_FIELDS(textDocument, previousResultId, range)
};

struct SemanticTokensEdit {
  std::size_t start = 0;
  std::size_t deleteCount = 0;
  std::vector<std::uint32_t> data;
  SHADERD_JSON_FIELDS(start, deleteCount, data)
};

struct FoldingRange {
  std::uint32_t startLine = 0;
  std::uint32_t endLine = 0;
  std::optional<std::string> kind;
  SHADERD_JSON_FIELDS(startLine, endLine, kind)
};

struct SelectionRangeParams {
  TextDocumentIdentifier textDocument;
  std::vector<Position> positions;
  SHADERD_JSON_FIELDS(textDocument, positions)
};

struct FormattingOptions {
  std::uint32_t tabSize = 4;
  bool insertSpaces = true;
  std::optional<bool> insertFinalNewline;
  SHADERD_JSON_FIELDS(tabSize, insertSpaces, insertFinalNewline)
};

struct FormattingParams {
  TextDocumentIdentifier textDocument;
  FormattingOptions options;
  /// Only in a request for a range.
  std::optional<Range> range;
  SHADERD_JSON_FIELDS(textDocument, options, range)
};

}  // namespace shaderd::protocol
