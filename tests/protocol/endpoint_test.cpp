// JSON-RPC dispatch and the LSP lifecycle.
#include "protocol/endpoint.h"

#include <gtest/gtest.h>

#include "protocol/event_loop.h"
#include "protocol/lsp/basic.h"
#include "protocol/lsp/text_sync.h"

namespace shaderd::protocol {

class EndpointTest : public testing::Test {
 protected:
  EndpointTest() {
    endpoint.onRequest<Json>("initialize", [](const Json& /*params*/) { return Json::object(); });
    endpoint.onRequest<Position>("echo", [](const Position& position) { return position; });
  }

  /// The last message that the endpoint sent in answer to `body`.
  Json receive(std::string body) {
    sent = nullptr;
    endpoint.dispatch(endpoint.accept({.body = std::move(body)}));
    return sent;
  }

  ErrorCode errorFor(std::string body) { return receive(std::move(body))["error"]["code"]; }
  void initialize() { receive(R"({"id":0,"method":"initialize"})"); }

  Json sent;
  Endpoint endpoint{[this](TextParts body) {
    std::string whole;
    for (const std::string_view part : body) {
      whole += part;
    }
    sent = Json::parse(whole);
  }};
};

TEST_F(EndpointTest, AnswersATypedRequestUnderItsId) {
  initialize();
  EXPECT_EQ(receive(R"({"id":"x","method":"echo","params":{"line":1,"character":2,"extra":3}})"),
            R"({"jsonrpc":"2.0","id":"x","result":{"line":1,"character":2}})"_json);
}

TEST_F(EndpointTest, AnswersOnceWithAStringThatComesInParts) {
  endpoint.onDeferredRequest("long", [](const Json& /*params*/, const Reply& reply) {
    const std::string first = escape("one \"line\"\n");
    reply.withString({{"kind", 1}}, "text", std::vector<std::string_view>{first, "", "two"});
    reply(nullptr);
  });
  initialize();
  EXPECT_EQ(receive(R"({"id":"x","method":"long"})"),
            R"({"jsonrpc":"2.0","id":"x","result":{"kind":1,"text":"one \"line\"\ntwo"}})"_json);
}

TEST_F(EndpointTest, RefusesANumberThatItsFieldCannotHold) {
  initialize();
  EXPECT_EQ(errorFor(R"({"id":1,"method":"echo","params":{"line":1.5,"character":0}})"), ErrorCode::InvalidParams);
  EXPECT_EQ(receive(R"({"id":2,"method":"echo","params":{"line":1e2,"character":0}})")["result"]["line"], 100);
}

TEST_F(EndpointTest, APositionOutOfRangeLiesBeyondAnyText) {
  initialize();
  for (const std::string line : {"-1", "4294967297", "1e39"}) {
    const Json answer = receive(R"({"id":1,"method":"echo","params":{"character":0,"line":)" + line + "}}");
    EXPECT_EQ(answer["result"]["line"], UINT32_MAX) << line;
  }
}

TEST_F(EndpointTest, NamesTheLimitThatAMessagePasses) {
  initialize();
  const auto answerTo = [this](const std::string& params) {
    return receive(R"({"method":"echo","params":)" + params + R"(,"id":7})");
  };
  const Json tooDeep = answerTo(std::string(100'000, '[') + std::string(100'000, ']'));
  EXPECT_EQ(tooDeep["id"], 7);
  EXPECT_EQ(tooDeep["error"]["message"], "the nesting of this message exceeds the limit of 256");
  EXPECT_EQ(answerTo("[" + std::string(2'000'000, ',') + "]")["error"]["message"],
            "the number of values in this message exceeds the limit of 2000000");
  EXPECT_TRUE(answerTo(R"({"line":1,"character":2,"x":"\")" + std::string(1000, '[') + "\"}").contains("result"));
}

TEST_F(EndpointTest, GivesEachKindOfBadMessageItsError) {
  initialize();
  EXPECT_EQ(errorFor("{"), ErrorCode::ParseError);
  EXPECT_EQ(errorFor("[1]"), ErrorCode::InvalidRequest);
  EXPECT_EQ(errorFor(R"({"id":1,"method":7})"), ErrorCode::InvalidRequest);
  EXPECT_EQ(errorFor(R"({"id":{},"method":"echo"})"), ErrorCode::InvalidRequest);
  EXPECT_EQ(errorFor(R"({"id":1,"method":"nothing"})"), ErrorCode::MethodNotFound);
  EXPECT_EQ(errorFor(R"({"id":1,"method":"echo","params":{"line":1}})"), ErrorCode::InvalidParams);
  EXPECT_EQ(errorFor(R"({"id":1,"method":"echo","params":{"line":"a","character":0}})"), ErrorCode::InvalidParams);
  EXPECT_EQ(errorFor(std::string(100'000, '[') + std::string(100'000, ']')), ErrorCode::InvalidRequest);
  EXPECT_EQ(receive(R"({"method":"nothing"})"), nullptr);
}

TEST_F(EndpointTest, FollowsTheLifecycle) {
  EXPECT_EQ(errorFor(R"({"id":1,"method":"echo"})"), ErrorCode::ServerNotInitialized);
  initialize();
  EXPECT_EQ(errorFor(R"({"id":2,"method":"initialize"})"), ErrorCode::InvalidRequest);
  EXPECT_TRUE(receive(R"({"id":3,"method":"shutdown"})").contains("result"));
  EXPECT_EQ(errorFor(R"({"id":4,"method":"echo"})"), ErrorCode::InvalidRequest);
  EXPECT_FALSE(endpoint.exitStatus());
  receive(R"({"method":"exit"})");
  EXPECT_EQ(endpoint.exitStatus(), 0);
}

TEST_F(EndpointTest, ExitWithoutShutdownIsAFailure) {
  receive(R"({"method":"exit"})");
  EXPECT_EQ(endpoint.exitStatus(), 1);
}

TEST_F(EndpointTest, ACancellationOvertakesTheQueue) {
  initialize();
  const Incoming queued = endpoint.accept({.body = R"({"id":5,"method":"echo","params":{"line":0,"character":0}})"});
  endpoint.accept({.body = R"({"method":"$/cancelRequest","params":{"id":5}})"});
  endpoint.dispatch(queued);
  EXPECT_EQ(sent["error"]["code"], ErrorCode::RequestCancelled);
}

TEST_F(EndpointTest, ADeferredRequestIsAnsweredOnce) {
  initialize();
  std::optional<Reply> kept;
  endpoint.onDeferredRequest("later", [&](const Json& /*params*/, const Reply& reply) { kept = reply; });
  EXPECT_EQ(receive(R"({"id":6,"method":"later"})"), nullptr);
  (*kept)(1);
  (*kept)(2);
  EXPECT_EQ(sent["result"], 1);
}

TEST_F(EndpointTest, AResponseReachesItsHandler) {
  Json result;
  endpoint.request("ask", nullptr, [&](const Json& value) { result = value; });
  EXPECT_FALSE(sent.contains("params"));
  receive(Json{{"id", sent["id"]}, {"result", 42}}.dump());
  EXPECT_EQ(result, 42);
}

TEST_F(EndpointTest, SendsOnlyValidUtf8) {
  endpoint.notify("say", {{"text", "dur\xE9"}});
  EXPECT_EQ(sent["params"]["text"], "dur\uFFFD");
}

TEST(JsonFields, AnAbsentFieldIsLeftOutAndMayBeNull) {
  EXPECT_EQ(Json(TextDocumentContentChangeEvent{.text = "a"}), R"({"text":"a"})"_json);
  EXPECT_FALSE(R"({"range":null,"text":""})"_json.get<TextDocumentContentChangeEvent>().range);
}

TEST(EventLoop, AnIdleTaskWaitsForTheOthers) {
  EventLoop loop;
  std::string order;
  loop.postWhenIdle([&] {
    order += "idle";
    loop.stop();
  });
  loop.post([&] { order += "first "; });
  loop.post([&] { order += "second "; });
  loop.run();
  EXPECT_EQ(order, "first second idle");
}

}  // namespace shaderd::protocol
