// `textDocument/prepareRename` and `textDocument/rename`.
#include <algorithm>
#include <memory>

#include "protocol/lsp/navigation.h"
#include "server/ide/navigation/rename.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// "a.frag:3, b.glsl:7 and 2 more"
std::string listPlaces(std::span<const Location> places) {
  constexpr std::size_t kMaxListed = 8;
  std::vector<std::string> names;
  for (const Location& place : places.first(std::min(places.size(), kMaxListed))) {
    names.push_back(std::string(fileNameOf(place.file->path)) + ":" +
                    std::to_string(place.file->text.lineOf(place.begin) + 1));
  }
  return join(names, ", ") +
         (places.size() > kMaxListed ? " and " + std::to_string(places.size() - kMaxListed) + " more" : "");
}

/// A spelling that no configuration resolves is offered for confirmation where the client can ask, and else named.
Json renderRename(Server& server, const RenameSearch& search, const std::string& newName) {
  const bool confirms = server.clientHas("/workspace/workspaceEdit/changeAnnotationSupport") &&
                        server.clientHas("/workspace/workspaceEdit/documentChanges");
  const std::vector<Location>& unsure = search.unsurePlaces();
  const bool takesUnsure = confirms || search.areUnsurePlacesLikely();
  std::vector<Location> places = search.places();
  places.insert(places.end(), unsure.begin(), takesUnsure ? unsure.end() : unsure.begin());
  sortPlaces(places);
  std::vector<Replacement> edits;
  for (const Location& place : places) {
    edits.push_back({place, newName, confirms && std::ranges::count(unsure, place) > 0});
  }
  if (!confirms && !unsure.empty()) {
    server.showMessage(Server::MessageType::Warning,
                       "No configuration resolves the name at " + listPlaces(unsure) +
                           (takesUnsure ? ". It was renamed there too." : ". It was left as it is there."));
  }
  return server.converter().workspaceEditOf(edits);
}

Server::Query queryRename(Server& server, const Document& document, const protocol::RenameParams& params) {
  const auto search =
      std::make_shared<RenameSearch>(document, server.converter().offsetOf(document, params.position), params.newName);
  return {search, [&server, search, params] { return renderRename(server, *search, params.newName); }, "Renaming"};
}

}  // namespace

void registerRename(Server& server) {
  const Converter& converter = server.converter();
  const bool prepares = server.clientHas("/textDocument/rename/prepareSupport");
  server.capabilities()["renameProvider"] = prepares ? Json{{"prepareProvider", true}} : Json(true);
  server.onDocumentRequest<protocol::TextDocumentPositionParams>(
      "textDocument/prepareRename", [&converter](const Document& document, const auto& params) {
        const SourceRange name = renameTargetAt(document, converter.offsetOf(document, params.position)).range;
        return converter.rangeOf({&document.file(), name.begin, name.end});
      });
  server.onDocumentSearch<protocol::RenameParams>("textDocument/rename",
                                                  std::bind_front(queryRename, std::ref(server)));
}

}  // namespace shaderd::server
