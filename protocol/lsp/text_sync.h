// The notifications that keep the server's copy of a document in step with the client's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/lsp/basic.h"

namespace shaderd::protocol {

enum class TextDocumentSyncKind { Incremental = 2 };

struct TextDocumentItem {
  std::string uri;
  std::string languageId;
  int version = 0;
  std::string text;
  SHADERD_JSON_FIELDS(uri, languageId, version, text)
};

struct DidOpenTextDocumentParams {
  TextDocumentItem textDocument;
  SHADERD_JSON_FIELDS(textDocument)
};

struct VersionedTextDocumentIdentifier {
  std::string uri;
  int version = 0;
  SHADERD_JSON_FIELDS(uri, version)
};

struct TextDocumentContentChangeEvent {
  std::optional<Range> range;  ///< Absent when the whole text is replaced.
  std::string text;
  SHADERD_JSON_FIELDS(range, text)
};

struct DidChangeTextDocumentParams {
  VersionedTextDocumentIdentifier textDocument;
  std::vector<TextDocumentContentChangeEvent> contentChanges;
  SHADERD_JSON_FIELDS(textDocument, contentChanges)
};

}  // namespace shaderd::protocol
