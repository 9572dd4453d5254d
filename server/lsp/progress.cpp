#include "server/lsp/progress.h"

#include <chrono>

#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(250);

struct ProgressReporter {
  Server& server;
  std::string token;
  std::shared_ptr<const Progress> progress;

  void begin(const std::string& title) const {
    if (progress->isFinished) {
      return;
    }
    server.endpoint().request("window/workDoneProgress/create", {{"token", token}},
                              [*this, title](const Json& /*result*/) {
                                send({{"kind", "begin"}, {"title", title}, {"percentage", 0}});
                              });
  }

  void send(const Json& value) const {
    server.endpoint().notify("$/progress", {{"token", token}, {"value", value}});
    if (value["kind"] != "end") {
      server.loop().postAfter(kProgressInterval, [*this] {
        send(progress->isFinished ? Json{{"kind", "end"}}
                                  : Json{{"kind", "report"}, {"percentage", progress->percentage.load()}});
      });
    }
  }
};

}  // namespace

std::shared_ptr<Progress> showProgress(Server& server, const std::string& token, const std::string& title) {
  auto progress = std::make_shared<Progress>();
  if (server.clientHas("/window/workDoneProgress")) {
    const ProgressReporter reporter{server, token, progress};
    server.loop().postAfter(kProgressInterval, [reporter, title] { reporter.begin(title); });
  }
  return progress;
}

}  // namespace shaderd::server
