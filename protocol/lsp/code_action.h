// The request for the fixes that apply to a range.
#pragma once

#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

struct CodeActionParams {
  TextDocumentIdentifier textDocument;
  Range range;
  SHADERD_JSON_FIELDS(textDocument, range)
};

}  // namespace shaderd::protocol
