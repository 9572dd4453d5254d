// The answer to `textDocument/hover`.
#pragma once

#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

struct Hover {
  MarkupContent contents;
  Range range;
  SHADERD_JSON_FIELDS(contents, range)
};

}  // namespace shaderd::protocol
