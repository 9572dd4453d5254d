// The answer to `textDocument/signatureHelp`.
#pragma once

#include <vector>

#include "protocol/json.h"
#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

struct ParameterInformation {
  /// A part of the signature's label: its text, or its start and end.
  Json label;
  SHADERD_JSON_FIELDS(label)
};

struct SignatureInformation {
  std::string label;
  std::optional<MarkupContent> documentation;
  std::vector<ParameterInformation> parameters;
  SHADERD_JSON_FIELDS(label, documentation, parameters)
};

struct SignatureHelp {
  std::vector<SignatureInformation> signatures;
  std::size_t activeSignature = 0;
  std::size_t activeParameter = 0;
  SHADERD_JSON_FIELDS(signatures, activeSignature, activeParameter)
};

}  // namespace shaderd::protocol
