// All uses of a name: across the workspace, and in one document.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/ide/navigation/name_search.h"
#include "server/project/workspace/workspace.h"

namespace shaderd::server {

/// The live analyses of open documents answer for themselves, on the workspace's thread. Workers add the other shaders,
/// and the inactive branches of all.
class ReferenceSearch : public Search {
 public:
  ReferenceSearch(Workspace& workspace, const Document& document, const Occurrence& name, bool includesDeclarations);

  bool needsIndex() const override { return needsIndex_; }
  bool readsPrograms() const override { return true; }
  void run(Index& index, const Monitor& monitor) override;
  /// Sorted, each once.
  std::vector<Location> places() const;

 private:
  /// A place that outlasts edits of the workspace's own files, so that a worker may read it.
  struct Use {
    std::string path;
    SourceRange range;
    bool isDeclaration = false;
  };

  bool includesDeclarations_;
  bool needsIndex_ = false;
  NameStart start_;
  KnownShaders claimed_;
  std::vector<Location> livePlaces_;
  /// The first is the name's first declaration.
  std::vector<Use> liveUses_;
  /// It keeps the files of `indexedPlaces_` alive.
  std::unique_ptr<NameSearch> search_;
  std::vector<Location> indexedPlaces_;
};

/// The occurrences in the document of the name at `offset`.
std::vector<Occurrence> findHighlights(const Document& document, std::uint32_t offset);

}  // namespace shaderd::server
