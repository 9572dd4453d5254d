// Document and workspace symbols.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

enum class SymbolKind {
  Namespace = 3,
  Class = 5,
  Method = 6,
  Field = 8,
  Enum = 10,
  Interface = 11,
  Function = 12,
  Variable = 13,
  Constant = 14,
  EnumMember = 22,
  Struct = 23,
  Operator = 25,
  TypeParameter = 26,
};

struct DocumentSymbol {
  std::string name;
  std::optional<std::string> detail;
  SymbolKind kind = SymbolKind::Variable;
  Range range;
  Range selectionRange;
  std::vector<DocumentSymbol> children;
  SHADERD_JSON_FIELDS(name, detail, kind, range, selectionRange, children)
};

struct SymbolInformation {
  std::string name;
  SymbolKind kind = SymbolKind::Variable;
  Location location;
  std::optional<std::string> containerName;
  SHADERD_JSON_FIELDS(name, kind, location, containerName)
};

}  // namespace shaderd::protocol
