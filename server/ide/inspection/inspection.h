// What the IR tells about an open document: its hazards, and what its functions cost.
//
// That takes far longer than a keystroke. So a feature only says what it wants, and shows the last results, which move
// with the text. A worker finds the next ones once the user pauses.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "server/project/workspace/workspace.h"
#include "spirv/analyses/cost.h"

namespace shaderd::server {

class InspectionSearch;

/// A document's state.
class Inspection : private FileObserver {
 public:
  struct News {
    bool ofHazards = false;
    bool ofCosts = false;
  };

  Inspection() = default;
  ~Inspection() override;
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;

  // These two take the document once it is prepared, and ask for results that fit it as it is now.

  /// All lie in the document. There are none while it has errors.
  std::span<const Report> hazardsOf(const Document& document);
  /// The costs outlast errors, so that the lines of the editor do not jump.
  std::span<const spirv::FunctionCost> costsOf(const Document& document);

  /// Starts a job in the background, unless one is under way or nobody lacks its results.
  void start(Workspace& workspace, Document& document, const std::function<void(News)>& announce);

 private:
  void noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) override;
  void noteWorkspaceChanged() override {}

  void want(const Document& document);
  News adopt(FileStore& store, const Document& document, InspectionSearch& search);
  /// The same place in the workspace's copy of its file.
  Location adopt(FileStore& store, const Location& place);

  std::vector<Report> hazards_;
  std::vector<spirv::FunctionCost> costs_;
  /// The files that the results lie in.
  std::vector<std::shared_ptr<const StoredFile>> files_;
  /// Null until there are results that have to follow edits.
  FileStore* observed_ = nullptr;

  bool wantsCosts_ = false;
  /// The document's revisions that a feature last asked about, and that the results were found for.
  std::uint64_t wantedRevision_ = 0;
  std::uint64_t inspectedRevision_ = 0;
  /// Set while a job is under way. The job is abandoned when this goes.
  std::shared_ptr<const std::uint64_t> jobRevision_;
};

}  // namespace shaderd::server
