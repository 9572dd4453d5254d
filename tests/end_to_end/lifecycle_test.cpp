// The conversation itself: starting, stopping, bad messages and text synchronization.
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {

TEST(Lifecycle, ExitsCleanlyAfterShutdown) {
  Client client;
  EXPECT_EQ(client.initialize({})["serverInfo"]["name"], "shaderd");
  client.request("shutdown", nullptr);
  client.notify("exit", nullptr);
  EXPECT_EQ(client.awaitExit(), 0);
}

TEST(Lifecycle, ExitsWhenItsInputIsClosed) {
  Client client;
  client.initialize({});
  client.sendBytes("Content-Length: 99\r\n\r\n{");
  client.closeInput();
  EXPECT_EQ(client.awaitExit(), 1);
}

TEST(Lifecycle, ExitsWhenTheClientsProcessDoes) {
  ChildProcess editor({shaderdPath()});
  Client client;
  client.request("initialize", {{"processId", editor.id()}, {"capabilities", Json::object()}});
  editor.closeInput();
  editor.awaitExit();
  EXPECT_EQ(client.awaitExit(), 1);
}

TEST(Lifecycle, ServesAClientWhoseProcessItCannotSee) {
  Client client;
  client.request("initialize", {{"processId", 0x7FFFFFF0}, {"capabilities", Json::object()}});
  EXPECT_THAT(Buffer(client, "untitled:a.frag", "int a = b;").errors(), ElementsAre(errorOn(1, "'b'")));
  client.request("shutdown", nullptr);
  client.notify("exit", nullptr);
  EXPECT_EQ(client.awaitExit(), 0);
}

TEST(Lifecycle, GoesOnAfterBadMessages) {
  Client client;
  client.initialize({});
  client.sendBytes("Content-Length: nine\r\n\r\n");
  EXPECT_EQ(client.receive()["error"]["code"], protocol::ErrorCode::ParseError);
  EXPECT_EQ(client.call("textDocument/dance", nullptr)["error"]["code"], protocol::ErrorCode::MethodNotFound);
  EXPECT_EQ(client.call("textDocument/hover", 7)["error"]["code"], protocol::ErrorCode::InvalidParams);
  client.notify("textDocument/didChange",
                R"({"textDocument": {"uri": "file:///a", "version": 2}, "contentChanges": []})"_json);
  EXPECT_THAT(Buffer(client, "untitled:Untitled-1", "int a = b;").errors(), ElementsAre(errorOn(1, "'b'")));
}

TEST(Lifecycle, ReadsOnWhileItsAnswersAreNotRead) {
  constexpr int kRequests = 40;
  Client client;
  client.initialize({});
  // An error quotes the method, so these fill the pipes both ways.
  const std::string method(300'000, 'm');
  for (int id = 0; id < kRequests; ++id) {
    client.sendBytes(protocol::frame(Json{{"id", id}, {"method", method}}.dump()));
  }
  client.closeInput();
  for (int id = 0; id < kRequests; ++id) {
    EXPECT_EQ(client.receive()["id"], id);
  }
  EXPECT_EQ(client.awaitExit(), 1);
}

TEST(Lifecycle, ACancellationOvertakesARequestThatWaits) {
  Client client;
  client.initialize({});
  // The first answer fits in no pipe, so the second request waits until that is read. What follows the cancellation
  // fits in none either, so the server has seen it by then.
  const std::string padding(4'000'000, 'm');
  client.sendBytes(protocol::frame(Json{{"id", "first"}, {"method", padding}}.dump()));
  client.sendBytes(protocol::frame(R"({"id": "second", "method": "workspace/symbol", "params": {"query": ""}})"));
  client.notify("$/cancelRequest", {{"id", "second"}});
  client.notify(padding, Json::object());
  EXPECT_EQ(client.receive()["id"], "first");
  EXPECT_EQ(client.receive()["error"]["code"], protocol::ErrorCode::RequestCancelled);
}

TEST(Lifecycle, ServesStreamsThatAreFiles) {
  const std::string input = protocol::frame(R"({"id": 1, "method": "initialize", "params": {}})") +
                            protocol::frame(R"({"id": 2, "method": "shutdown"})") +
                            protocol::frame(R"({"method": "exit"})");
  const ProcessResult result = runProcess({shaderdPath()}, {}, input);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("serverInfo"));
}

TEST(TextSync, StaysInStepThroughAnEmoji) {
  Session session;
  Buffer buffer = session.open("glow.glsl", "/* 光 🔥 */ float glow(float t) { return t; }");
  EXPECT_EQ(buffer.ask("textDocument/documentSymbol")[0]["selectionRange"]["start"]["character"], 17);
  buffer.replace("🔥", "");
  buffer.replace("return t", "return u");
  EXPECT_EQ(buffer.diagnostics()[0]["range"]["start"], buffer.positionOf("return $0u"));
}

TEST(TextSync, CountsBytesForAClientThatOffersUtf8) {
  Session session;
  session.capabilities["general"]["positionEncodings"] = {"utf-16", "utf-8"};
  const Buffer buffer = session.open("glow.glsl", "/* 🔥 */ int a = b;");
  EXPECT_EQ(buffer.diagnostics()[0]["range"]["start"]["character"], buffer.text().find('b'));
}

TEST(TextSync, TakesAWholeTextAndARangeBeyondTheEnd) {
  Session session;
  const Buffer buffer = session.open("a.glsl", "int a;");
  const Json changes = R"([{"text": "int b;"},
      {"range": {"start": {"line": 0, "character": 99}, "end": {"line": 9, "character": 0}}, "text": "\nint c = a + b;"}])"_json;
  session.client.notify("textDocument/didChange",
                        {{"textDocument", {{"uri", buffer.uri()}, {"version", 2}}}, {"contentChanges", changes}});
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(2, "'a'")));
}

TEST(TextSync, TwoSpellingsOfAUriAreOneDocumentAndRepliesUseTheClients) {
  Client client;
  client.initialize({});
  const Buffer buffer(client, "file:///d%3A/My%20Game/a.frag", "int a;\nint a;");
  const Json report =
      client.request("textDocument/diagnostic", {{"textDocument", {{"uri", "file:///D:/My%20Game/a.frag"}}}});
  EXPECT_EQ(report["items"][0]["relatedInformation"][0]["location"]["uri"], buffer.uri());
}

TEST(TextSync, EveryPrefixOfAShaderIsSurvived) {
  Session session;
  for (const auto& [name, text] : {std::pair("typed.frag", kTintShader), std::pair("typed.hlsl", kTwoStageShader)}) {
    Buffer buffer = session.open(name, "@");
    for (const char character : text) {
      buffer.replace("@", std::string{character, '@'});
      buffer.hoverAt("@");
      buffer.ask("textDocument/documentSymbol");
    }
    buffer.replace("@", "");
    EXPECT_THAT(buffer.errors(), IsEmpty());
  }
}

}  // namespace shaderd::test
