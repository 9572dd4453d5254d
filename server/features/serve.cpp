#include "server/features/serve.h"

#include <cstdlib>

#include "protocol/standard_streams.h"
#include "server/features/features.h"
#include "server/lsp/server.h"

namespace shaderd::server {

void serve() {
  // clang-format off
  const std::vector<Server::Feature> features = {
      registerConfiguration,
      registerIndexing,
      registerDiagnostics,
      registerStatus,
      registerAssist,
      registerOutline,
      registerDefinitions,
      registerReferences,
      registerRename,
      registerCallHierarchy,
      registerWorkspaceSymbols,
      registerSemanticTokens,
      registerFolding,
      registerSelection,
      registerCodeLens,
      registerFormatting,
      registerCodeActions,
      registerIncludePathFix,
      registerSpirvPreview,
      registerShowSpirv,
      registerTypedTree,
  };
  // clang-format on
  protocol::EventLoop loop;
  protocol::Endpoint endpoint(protocol::writeToStandardOutput);
  Server server(endpoint, loop, features);
  const int status = protocol::serveStandardInput(endpoint, loop);
  server.exit();
  std::_Exit(status);
}

}  // namespace shaderd::server
