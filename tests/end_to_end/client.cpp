#include "tests/end_to_end/client.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "protocol/encoding.h"
#include "protocol/uri.h"
#include "tests/support/process.h"

namespace shaderd::test {

Json editorCapabilities() {
  return R"({
    "textDocument": {
      "diagnostic": {},
      "hover": {"contentFormat": ["markdown"]},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}
    },
    "workspace": {"diagnostics": {"refreshSupport": true}},
    "window": {"showDocument": {"support": true}},
    "experimental": {"shaderd": true}
  })"_json;
}

Client::Client() : process_({shaderdPath()}) {}

Json Client::initialize(const std::filesystem::path& root, const Json& options, const Json& capabilities) {
  const Json rootUri = root.empty() ? Json() : Json(protocol::uriFromPath(root.generic_string()));
  Json result =
      request("initialize", {{"rootUri", rootUri}, {"initializationOptions", options}, {"capabilities", capabilities}});
  notify("initialized", Json::object());
  return result;
}

void Client::sendBytes(std::string_view bytes) const {
  if (!process_.write(bytes)) {
    throw std::runtime_error("the server has exited");
  }
}

void Client::notify(std::string_view method, const Json& params) const {
  sendBytes(protocol::frame(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump()));
}

Json Client::call(std::string_view method, const Json& params) {
  sendBytes(
      protocol::frame(Json{{"jsonrpc", "2.0"}, {"id", ++lastId_}, {"method", method}, {"params", params}}.dump()));
  while (true) {
    Json message = receive();
    if (!message.contains("method") && message["id"] == lastId_) {
      return message;
    }
    untaken_.push_back(std::move(message));
  }
}

Json Client::request(std::string_view method, const Json& params) {
  Json response = call(method, params);
  EXPECT_FALSE(response.contains("error")) << method << ": " << response;
  return std::move(response["result"]);
}

Json Client::receive() {
  constexpr std::chrono::seconds kPatience(SHADERD_IS_SANITIZED ? 900 : 60);
  std::optional<protocol::Frame> frame = reader_.next();
  for (; !frame; frame = reader_.next()) {
    const std::string bytes = process_.read(kPatience);
    if (bytes.empty()) {
      throw std::runtime_error("the server has exited, or does not answer");
    }
    reader_.append(bytes);
  }
  Json message = Json::parse(frame->body);
  if (message.contains("method") && message.contains("id")) {
    sendBytes(protocol::frame(Json{{"jsonrpc", "2.0"}, {"id", message["id"]}, {"result", answer}}.dump()));
  }
  return message;
}

Json Client::await(std::string_view method) {
  for (std::size_t index = 0;; ++index) {
    if (index == untaken_.size()) {
      untaken_.push_back(receive());
    }
    if (untaken_[index].value("method", "") == method) {
      Json params = untaken_[index]["params"];
      untaken_.erase(untaken_.begin() + static_cast<std::ptrdiff_t>(index));
      return params;
    }
  }
}

double Client::residentMegabytes() const {
  constexpr std::string_view kField = "VmRSS:";
  const std::string status = readFile("/proc/" + std::to_string(process_.id()) + "/status");
  return std::stod(status.substr(status.find(kField) + kField.size())) / 1024;
}

Buffer::Buffer(Client& client, std::string uri, std::string text)
    : client_(client), uri_(std::move(uri)), text_(std::move(text)) {
  client_.notify("textDocument/didOpen",
                 {{"textDocument", {{"uri", uri_}, {"languageId", "glsl"}, {"version", version_}, {"text", text_}}}});
}

Json Buffer::positionAt(std::size_t offset) const {
  if (offset > text_.size()) {
    throw std::runtime_error("the document does not have the text that the test looks for");
  }
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return {{"line", std::ranges::count(before, '\n')},
          {"character", protocol::encodedLength(line, protocol::PositionEncoding::Utf16)}};
}

Json Buffer::positionOf(std::string_view marked) const {
  std::string plain(marked);
  const std::size_t marker = plain.find("$0");
  if (marker == std::string::npos) {
    return positionAt(text_.find(plain));
  }
  const std::size_t start = text_.find(plain.erase(marker, 2));
  return positionAt(start == std::string::npos ? start : start + marker);
}

void Buffer::replace(std::string_view before, std::string_view after) {
  const std::size_t start = text_.find(before);
  const Json change = {{"range", {{"start", positionAt(start)}, {"end", positionAt(start + before.size())}}},
                       {"text", after}};
  client_.notify("textDocument/didChange", {{"textDocument", {{"uri", uri_}, {"version", ++version_}}},
                                            {"contentChanges", Json::array({change})}});
  text_.replace(start, before.size(), after);
}

void Buffer::close() const {
  client_.notify("textDocument/didClose", {{"textDocument", {{"uri", uri_}}}});
}

Json Buffer::ask(std::string_view method, Json params) const {
  params["textDocument"]["uri"] = uri_;
  return client_.request(method, params);
}

std::vector<std::string> Buffer::errors() const {
  std::vector<std::string> found;
  for (const Json& diagnostic : diagnostics()) {
    if (diagnostic["severity"] == 1) {
      const int line = diagnostic["range"]["start"]["line"];
      found.push_back(std::to_string(line + 1) + ": " + diagnostic["message"].get<std::string>());
    }
  }
  return found;
}

std::string Buffer::hoverAt(std::string_view marked) const {
  const Json hover = ask("textDocument/hover", {{"position", positionOf(marked)}});
  return hover.is_null() ? "" : hover["contents"]["value"].get<std::string>();
}

Buffer Session::open(std::string_view name, std::string_view text) {
  folder.write(name, text);
  return open(name);
}

Buffer Session::open(std::string_view name) {
  if (!std::exchange(isInitialized_, true)) {
    client.initialize(folder.path(), options, capabilities);
  }
  return {client, uriOf(name), readFile(folder.path() / pathFromUtf8(name))};
}

std::string Session::uriOf(std::string_view name) const {
  return protocol::uriFromPath((folder.path() / pathFromUtf8(name)).generic_string());
}

void Session::save(std::string_view name, std::string_view text) {
  folder.write(name, text);
  client.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array({{{"uri", uriOf(name)}, {"type", 2}}})}});
}

}  // namespace shaderd::test
