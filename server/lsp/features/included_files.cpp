// `shaderd/includedFiles`: tells the client which buffers to send, whatever their language.
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "protocol/uri.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

struct IncludedFilesSearch : Search {
  std::set<std::string> paths;

  void run(Index& index, const Monitor& monitor) override { paths = index.findIncludedFiles(monitor); }
};

class IncludedFiles {
 public:
  explicit IncludedFiles(Server& server) : server_(server) {}

  void update() {
    Workspace& workspace = server_.workspace();
    if (isUnderWay_ || revision_ == workspace.revision()) {
      return;
    }
    isUnderWay_ = true;
    const auto search = std::make_shared<IncludedFilesSearch>();
    const auto answer = [this, search](const std::exception_ptr& failure) {
      isUnderWay_ = false;
      revision_ = server_.workspace().revision();
      if (failure) {
        std::rethrow_exception(failure);
      }
      send(std::move(search->paths));
    };
    // Until the first list is out, the client holds back buffers that requests may need.
    const Priority priority = std::exchange(isFirst_, false) ? Priority::Request : Priority::Background;
    workspace.search(
        {.search = search, .priority = priority, .answer = answer, .retry = [this] { isUnderWay_ = false; }});
  }

 private:
  void send(std::set<std::string> paths) {
    if (sent_ == paths) {
      return;
    }
    sent_ = std::move(paths);
    Json uris = Json::array();
    for (const std::string& path : sent_) {
      uris.push_back(protocol::uriFromPath(path));
    }
    server_.endpoint().notify("shaderd/includedFiles", {{"uris", std::move(uris)}});
  }

  Server& server_;
  bool isFirst_ = true;
  bool isUnderWay_ = false;
  /// The workspace's revision that `sent_` is right for.
  std::optional<std::uint64_t> revision_;
  std::set<std::string> sent_;
};

}  // namespace

void registerIncludedFiles(Server& server) {
  if (server.clientHas("/experimental/includedFiles")) {
    server.onInitialized([&server] {
      server.onIdle([files = std::make_shared<IncludedFiles>(server)] { files->update(); });
      server.noteChange();
    });
  }
}

}  // namespace shaderd::server
