// Has the workers find the hazards and costs of open documents while the user pauses, and tells the client of them.
#include "server/ide/inspection/inspection.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

void announceInspection(Server& server, Document& document, Inspection::News news) {
  if (news.ofHazards) {
    Workspace::noteLateResults(document);
  }
  if (news.ofCosts && server.clientHas("/workspace/codeLens/refreshSupport")) {
    server.endpoint().request("workspace/codeLens/refresh", {});
  }
}

}  // namespace

void registerInspection(Server& server) {
  server.onIdle([&server] {
    if (!server.workspace().jobs().isQuiet()) {
      return;
    }
    for (Document& document : server.workspace().documents()) {
      document.state<Inspection>().start(server.workspace(), document,
                                         std::bind_front(announceInspection, std::ref(server), std::ref(document)));
    }
  });
}

}  // namespace shaderd::server
