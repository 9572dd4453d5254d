// A lens on each entry point that shows its SPIR-V.
#include <algorithm>

#include "protocol/lsp/basic.h"
#include "server/features/features.h"
#include "server/inference/entry_points.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

Json findLenses(const Workspace& workspace, const Document& document) {
  const Program& program = document.program();
  const std::vector<EntryPointCandidate> entryPoints = findEntryPoints(program);
  Json lenses = Json::array();
  for (const auto& item : program.items) {
    for (const auto& function : item->declarations) {
      const std::string& name = program.names[function->name];
      const bool isEntryPoint = function->flags.has(DeclFlag::Definition) && !function->flags.has(DeclFlag::Method) &&
                                std::ranges::find(entryPoints, name, &EntryPointCandidate::name) != entryPoints.end();
      if (const Location at = isEntryPoint ? program.locateName(function->id) : Location();
          at.file == &document.file()) {
        const Json arguments = Json::array({{{"uri", document.uri()}, {"entryPoint", name}}});
        lenses.push_back(
            {{"range", workspace.rangeOf(at)},
             {"command", {{"title", "Show SPIR-V"}, {"command", "shaderd.showSpirv"}, {"arguments", arguments}}}});
      }
    }
  }
  return lenses;
}

}  // namespace

void registerCodeLens(Server& server) {
  server.capabilities()["codeLensProvider"] = Json::object();
  server.onDocumentRequest<protocol::TextDocumentParams>(
      "textDocument/codeLens",
      [&server](const Document& document, const auto& /*params*/) { return findLenses(server.workspace(), document); });
}

}  // namespace shaderd::server
