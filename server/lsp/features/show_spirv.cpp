// The command `shaderd.showSpirv`: a preview for clients with no plug-in, as a file that is kept current.
#include <memory>

#include "server/ide/preview/preview.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"
#include "server/lsp/shown_files.h"

namespace shaderd::server {
namespace {

struct ShowSpirvArguments {
  std::string uri;
  std::optional<std::string> entryPoint;
  /// Chooses among the shaders of a host's file.
  std::optional<protocol::Position> position;
  SHADERD_JSON_FIELDS(uri, entryPoint, position)
};

struct ListingFile {
  /// Empty until the command has been given for the document.
  std::string path;
  std::string entryPoint;
  Preview preview;
  std::string written;
};

class ListingFiles {
 public:
  explicit ListingFiles(Server& server) : files_(server), cores_(server.sideCores()) {}

  Json show(Document& document, const std::string& entryPoint) {
    auto& listing = document.state<ListingFile>();
    if (listing.path.empty()) {
      listing.path = files_.newPathFor(document, ".spvasm");
    }
    listing.entryPoint = entryPoint;
    listing.written.clear();
    if (const std::string problem = write(document); !problem.empty()) {
      throw protocol::Error(protocol::ErrorCode::RequestFailed, "cannot write '" + listing.path + "': " + problem);
    }
    return files_.show(listing.path, "The SPIR-V");
  }

  /// Returns what went wrong, or nothing.
  std::string write(Document& document) const {
    auto& listing = document.state<ListingFile>();
    std::string problem;
    if (!listing.path.empty()) {
      listing.preview.update(document, {.entryPoint = listing.entryPoint}, cores_);
      std::string text = listing.preview.listing().text();
      if (listing.preview.isStale() && listing.preview.version()) {
        text.insert(0, "; Stale: this is the last good listing.\n" + asComments(listing.preview.problem()));
      }
      if (text != listing.written && writeBytes(listing.path, text, problem)) {
        listing.written = std::move(text);
      }
    }
    return problem;
  }

  void removeAll() const { files_.removeAll(); }

 private:
  ShownFiles files_;
  Executor& cores_;
};

}  // namespace

void registerShowSpirv(Server& server) {
  const auto files = std::make_shared<ListingFiles>(server);
  server.onCommand("shaderd.showSpirv", [&server, files](const Json& json, const protocol::Reply& reply) {
    const auto arguments = json.at(0).get<ShowSpirvArguments>();
    server.answerAbout(arguments.uri, reply, [&server, files, arguments](Document& document) {
      if (arguments.position) {
        Workspace::moveCursor(document, server.converter().offsetOf(document, *arguments.position));
      }
      return files->show(document, arguments.entryPoint.value_or(""));
    });
  });
  server.onChanged([&server, files](const Workspace::Change& change) {
    if (change.isPrepared) {
      files->write(change.document);
    } else if (!change.document.state<ListingFile>().path.empty()) {
      server.prepareWhenQuiet(change.document);
    }
  });
  server.onExit([files] { files->removeAll(); });
}

}  // namespace shaderd::server
