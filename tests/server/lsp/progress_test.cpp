// What the client sees of long work.
#include "server/lsp/progress.h"

#include <gmock/gmock.h>

#include "server/lsp/server.h"

namespace shaderd::server {

TEST(Progress, IsShownForLongWorkOnly) {
  std::shared_ptr<Progress> slow;
  std::vector<std::string> seen;
  protocol::EventLoop loop;
  protocol::Endpoint endpoint([&](protocol::TextParts parts) {
    const std::string_view body = parts.front();
    const Json message = Json::parse(body);
    if (message.value("method", "") == "window/workDoneProgress/create") {
      const Json response = {{"id", message["id"]}, {"result", nullptr}};
      loop.post([&endpoint, response] { endpoint.dispatch(endpoint.accept({.body = response.dump()})); });
    } else if (message.contains("method")) {
      const std::string kind = message["params"]["value"]["kind"];
      seen.push_back(message["params"]["token"].get<std::string>() + " " + kind);
      slow->isFinished = kind == "report";
      if (kind == "end") {
        loop.stop();
      }
    }
  });
  Server server(endpoint, loop, {});
  endpoint.dispatch(endpoint.accept(
      {.body =
           R"({"id": 0, "method": "initialize", "params": {"capabilities": {"window": {"workDoneProgress": true}}}})"}));

  showProgress(server, "quick", "Quick")->isFinished = true;
  slow = showProgress(server, "slow", "Slow");
  loop.run();
  EXPECT_THAT(seen, testing::ElementsAre("slow begin", "slow report", "slow end"));
}

}  // namespace shaderd::server
