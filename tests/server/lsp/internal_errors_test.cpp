// A fault of the server's own costs one answer, and no more.
#include <gmock/gmock.h>

#include <stdexcept>

#include "server/lsp/server.h"
#include "server/platform/thread_pool.h"

namespace shaderd::server {
namespace {

using testing::HasSubstr;

void registerFaultyFeature(Server& server) {
  server.onDocumentRequest<protocol::TextDocumentParams>(
      "faulty", [](Document& /*document*/, const auto& /*params*/) -> Json { throw std::logic_error("request"); });
  server.onChanged([](const Workspace::Change& /*change*/) { throw std::logic_error("listener"); });
}

void registerSoundFeature(Server& server) {
  server.onDocumentRequest<protocol::TextDocumentParams>(
      "sound", [](Document& document, const auto& /*params*/) { return document.version(); });
  server.onChanged([&server](const Workspace::Change& change) {
    server.endpoint().notify("changed", {{"uri", change.document.uri()}});
  });
  server.onIdle([&server] { server.loop().stop(); });
}

class InternalErrors : public testing::Test {
 protected:
  InternalErrors() { send({{"id", 0}, {"method", "initialize"}}); }

  void send(const Json& message) { endpoint.dispatch(endpoint.accept({.body = message.dump()})); }

  Document& open(const std::string& uri) {
    const Json item = {{"uri", uri}, {"languageId", "glsl"}, {"version", 7}, {"text", "void main() {}"}};
    send({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", item}}}});
    return *server.findDocument(uri);
  }

  Json ask(const std::string& method, const Document& document) {
    send({{"id", 1}, {"method", method}, {"params", {{"textDocument", {{"uri", document.uri()}}}}}});
    return sent.back();
  }

  std::vector<Json> sent;
  protocol::EventLoop loop;
  protocol::Endpoint endpoint{[this](protocol::TextParts body) { sent.push_back(Json::parse(body.front())); }};
  Server server{endpoint, loop, {registerFaultyFeature, registerSoundFeature}};
};

TEST_F(InternalErrors, InARequestAreAnsweredAndLogged) {
  const Document& document = open("untitled:a.frag");
  testing::internal::CaptureStderr();
  EXPECT_EQ(ask("faulty", document)["error"]["code"], protocol::ErrorCode::InternalError);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "shaderd: faulty: internal error: request\n");
  EXPECT_EQ(ask("sound", document)["result"], 7);
}

TEST_F(InternalErrors, InTheBackgroundAreLoggedAndTheRestGoesOn) {
  loop.post([] { throw std::bad_alloc(); });
  open("untitled:a.frag");
  testing::internal::CaptureStderr();
  loop.run();
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("out of memory\n"), HasSubstr("internal error: listener\n")));
  EXPECT_EQ(sent.back()["params"]["uri"], "untitled:a.frag");
}

TEST(ParallelWork, ThatThrowsDoesSoInTheCaller) {
  ThreadPool workers(4);
  EXPECT_THROW(forEachInParallel(workers, 8,
                                 [](std::size_t /*lane*/, std::size_t /*index*/) { throw std::logic_error("work"); }),
               std::logic_error);
}

TEST(ParallelWork, IsAllDoneWhereNoThreadCanStart) {
  struct WithoutRoom : Executor {
    std::size_t concurrency() const override { return 4; }
    void post(const std::function<void()>& /*task*/) override {
      throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
    }
  } executor;
  std::vector<std::size_t> done;
  forEachInParallel(executor, 3, [&](std::size_t /*lane*/, std::size_t index) { done.push_back(index); });
  EXPECT_THAT(done, testing::ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace shaderd::server
