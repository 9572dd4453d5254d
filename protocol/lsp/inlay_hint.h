// The structures of `textDocument/inlayHint`.
#pragma once

#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

struct InlayHintParams {
  TextDocumentIdentifier textDocument;
  Range range;
  SHADERD_JSON_FIELDS(textDocument, range)
};

enum class InlayHintKind : std::uint8_t { Type = 1, Parameter };

struct InlayHint {
  Position position;
  std::string label;
  InlayHintKind kind = InlayHintKind::Type;
  bool paddingLeft = false;
  bool paddingRight = false;
  SHADERD_JSON_FIELDS(position, label, kind, paddingLeft, paddingRight)
};

}  // namespace shaderd::protocol
