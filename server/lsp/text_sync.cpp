// Keeps the workspace's documents in step with the client's buffers.
#include <algorithm>
#include <utility>

#include "frontend/support/words.h"
#include "server/lsp/server.h"
#include "server/project/inference/names.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::chrono::milliseconds kPauseInTyping(300);
constexpr std::string_view kLanguagesOfPrograms =
    "c cpp cuda cuda-cpp objc objcpp objective-c objective-cpp javascript javascriptreact typescript typescriptreact "
    "html vue svelte python";

Workspace::Buffer bufferOf(protocol::TextDocumentItem item) {
  Workspace::Buffer buffer{
      .uri = item.uri, .path = pathOfUri(item.uri), .version = item.version, .text = std::move(item.text)};
  if (item.languageId == "glsl" || item.languageId == "hlsl") {
    buffer.languageHint = item.languageId == "glsl" ? Language::Glsl : Language::Hlsl;
  }
  buffer.isForeign = isAmong(item.languageId, kLanguagesOfPrograms) && roleFromName(buffer.path) != FileRole::Shader;
  return buffer;
}

}  // namespace

void Server::handleTextSync() {
  using namespace protocol;
  capabilities_["textDocumentSync"] = {{"openClose", true}, {"change", TextDocumentSyncKind::Incremental}};
  endpoint_.onNotification<DidOpenTextDocumentParams>("textDocument/didOpen", [this](DidOpenTextDocumentParams params) {
    open(std::move(params.textDocument));
    noteChange();
  });
  endpoint_.onNotification<DidChangeTextDocumentParams>("textDocument/didChange", [this](const auto& params) {
    change(params);
    noteTyping();
    noteChange();
  });
  endpoint_.onNotification<TextDocumentParams>("textDocument/didClose", [this](const auto& params) {
    close(params.textDocument.uri);
    workspace_.jobs().dropAbandoned();
    noteChange();
  });
}

Document* Server::findAnyDocument(const std::string& uri) {
  std::list<Document>& documents = workspace_.documents();
  auto found = std::ranges::find(documents, uri, &Document::uri);
  if (found == documents.end()) {
    found = std::ranges::find(documents, pathOfUri(uri), &Document::path);
  }
  return found != documents.end() ? &*found : nullptr;
}

Document* Server::findDocument(const std::string& uri) {
  Document* document = findAnyDocument(uri);
  return document != nullptr && Workspace::isShader(*document) ? document : nullptr;
}

void Server::open(protocol::TextDocumentItem item) {
  if (Document* earlier = findAnyDocument(item.uri)) {
    workspace_.close(*earlier);
  }
  workspace_.open(bufferOf(std::move(item)));
}

void Server::change(const protocol::DidChangeTextDocumentParams& params) {
  Document* document = findAnyDocument(params.textDocument.uri);
  if (document == nullptr) {
    return;
  }
  workspace_.beginEdits(*document, params.textDocument.version);
  for (const protocol::TextDocumentContentChangeEvent& event : params.contentChanges) {
    if (!event.range) {
      workspace_.replaceText(*document, event.text);
      continue;
    }
    const std::uint32_t start = converter_.offsetOf(*document, event.range->start);
    const std::uint32_t end = converter_.offsetOf(*document, event.range->end);
    workspace_.edit(*document, std::min(start, end), std::max(start, end), event.text);
  }
}

void Server::noteTyping() {
  JobQueue& jobs = workspace_.jobs();
  lastTyping_ = std::chrono::steady_clock::now();
  if (jobs.isQuiet()) {
    jobs.setQuiet(false);
    awaitQuiet();
  }
  jobs.dropAbandoned();
}

void Server::awaitQuiet() {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(lastTyping_ + kPauseInTyping - std::chrono::steady_clock::now());
  if (left.count() > 0) {
    loop_.postAfter(left, [this] { awaitQuiet(); });
    return;
  }
  workspace_.jobs().setQuiet(true);
  noteChange();
}

}  // namespace shaderd::server
