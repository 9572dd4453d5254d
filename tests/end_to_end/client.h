// An LSP client that drives the real executable over pipes.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/framing.h"
#include "protocol/json.h"
#include "tests/support/child_process.h"
#include "tests/support/files.h"

namespace shaderd::test {

using protocol::Json;

/// Capabilities like those of a current editor: pulled diagnostics, Markdown, and shaderd's own extensions.
Json editorCapabilities();

class Client {
 public:
  /// Starts the server, but does not initialize it.
  Client();

  /// Returns the result of `initialize`. With an empty `root`, there is no workspace.
  Json initialize(const std::filesystem::path& root, const Json& options = {},
                  const Json& capabilities = editorCapabilities());

  void sendBytes(std::string_view bytes) const;
  void notify(std::string_view method, const Json& params) const;
  /// The whole response, which may be an error.
  Json call(std::string_view method, const Json& params);
  /// The result; an error fails the test.
  Json request(std::string_view method, const Json& params);

  /// The next message of any kind. A request from the server is answered with `answer`.
  Json receive();
  /// The parameters of the first notification or request of this method that has not been taken yet.
  Json await(std::string_view method);
  void closeInput() { process_.closeInput(); }
  int awaitExit() { return process_.awaitExit(); }
  /// Only on Linux.
  double residentMegabytes() const;

  Json answer;

 private:
  ChildProcess process_;
  int lastId_ = 0;
  protocol::FrameReader reader_;
  std::deque<Json> untaken_;
};

/// A document that is open in a `Client`, with the text that the server should have.
class Buffer {
 public:
  /// The file need not exist.
  Buffer(Client& client, std::string uri, std::string text);

  const std::string& uri() const { return uri_; }
  const std::string& text() const { return text_; }

  /// The position of the `$0` in `marked`, whose other text occurs in the document; with no marker, of its start.
  Json positionOf(std::string_view marked) const;
  /// Replaces the first occurrence of `before`.
  void replace(std::string_view before, std::string_view after);
  void close() const;

  Json ask(std::string_view method, Json params = Json::object()) const;
  Json diagnostics() const { return ask("textDocument/diagnostic")["items"]; }
  /// Each as "LINE: MESSAGE", with lines from 1.
  std::vector<std::string> errors() const;
  /// Empty if there is none.
  std::string hoverAt(std::string_view marked) const;

 private:
  Json positionAt(std::size_t offset) const;

  Client& client_;
  std::string uri_;
  std::string text_;
  int version_ = 1;
};

/// A folder with a server for it, which starts when the first file is opened.
class Session {
 public:
  /// Writes the file too.
  Buffer open(std::string_view name, std::string_view text);
  /// A file that has been written.
  Buffer open(std::string_view name);
  std::string uriOf(std::string_view name) const;
  /// Writes a file and tells the server.
  void save(std::string_view name, std::string_view text);

  TemporaryFolder folder;
  Client client;
  Json options;
  Json capabilities = editorCapabilities();

 private:
  bool isInitialized_ = false;
};

}  // namespace shaderd::test
