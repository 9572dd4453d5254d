// The workspace's choice of the root that each document is checked in.
//
// A shader is its own root. A header's *context* is the list of shaders that include it, and the one of those that it
// is checked in. Finding that takes the index, so it is a job. It depends on the workspace's *structure*: which files
// exist, what they include, and which are headers. When that may have changed, the context is *doubted*; the
// state of its `RootChoice` says whether requests wait for the new search or go on with the old root meanwhile.
#include <algorithm>
#include <utility>

#include "server/project/analysis/includers.h"
#include "server/project/workspace/workspace.h"

namespace shaderd::server {
namespace {

/// Made of paths, so that it means the same in the workspace and in its snapshot.
struct HeaderContext {
  std::vector<std::string> includers;
  /// Empty for the header itself.
  std::string root;
};

struct ContextQuestion {
  std::string header;
  AnalysisChoices choices;
  bool hasChosenRoot = false;
  /// To be kept if it still serves.
  std::optional<HeaderContext> current;
  std::uint64_t currentRevision = 0;
};

HeaderContext findContext(Snapshot& snapshot, const ContextQuestion& question, const Monitor& monitor) {
  const std::optional<HeaderContext>& current = question.current;
  if (current && question.currentRevision == snapshot.structureRevision()) {
    return *current;
  }
  Index& index = snapshot.index();
  FileStore& files = index.project().files();
  const std::shared_ptr<const StoredFile> header = files.find(question.header).file;
  if (!header) {
    return {};
  }
  HeaderContext context{index.findIncluders(*header, monitor)};
  if (context.includers.empty() || question.hasChosenRoot) {
    return context;
  }
  if (current && current->root.empty() && current->includers == context.includers) {
    return context;
  }
  BatchChecker& checker = index.checkers().first();
  const bool isStillListed = current && std::ranges::count(context.includers, current->root) > 0;
  std::shared_ptr<const StoredFile> root = isStillListed ? files.find(current->root).file : nullptr;
  if (!root || !isReadBy(checker.check(root, question.choices, monitor), *header)) {
    root = chooseIncluder(index.project(), checker, header, context.includers, question.choices,
                          IncluderWish::SoundShader, monitor);
  }
  context.root = root != header ? root->path : "";
  return context;
}

}  // namespace

Fingerprint Workspace::structureOf(const Document& document) {
  const Markers& markers = document.whole().markers();
  Hasher hasher;
  hasher.add(document.isHeader(), markers.has(Marker::ComputedInclude));
  // Clues decide the host, and so what it includes.
  for (const ScannedDirective& clue : markers.clues) {
    hasher.add(clue.text);
  }
  for (const ScannedDirective& directive : markers.directives) {
    if (directive.isInclude()) {
      hasher.add(directive.kind, directive.text);
    }
  }
  return hasher.result();
}

bool Workspace::resolveContext(Document& document, Priority priority) {
  if (document.rootChoice_.state() == RootChoice::State::Resolved) {
    return true;
  }
  if (document.isHeader()) {
    const bool waits = !document.hasContext();
    searchContext(document, waits ? priority : Priority::Background);
    return !waits;
  }
  const auto chosen =
      document.selection_.includer.empty() ? nullptr : project_.files().find(document.selection_.includer).file;
  document.rootChoice_.forgetIncluders();
  setRoot(document, chosen ? chosen : document.file_);
  return true;
}

void Workspace::searchContext(Document& document, Priority priority) {
  RootChoice& choice = document.rootChoice_;
  if (choice.hasSearchAsUrgentAs(priority)) {
    return;
  }
  const auto chosen =
      document.selection_.includer.empty() ? nullptr : project_.files().find(document.selection_.includer).file;
  ContextQuestion question{document.path_, document.choices_, chosen != nullptr};
  if (document.rootChoice_.state() != RootChoice::State::Unknown) {
    question.current = {choice.includers(), document.isRoot() ? "" : document.root()->path};
    question.currentRevision = choice.structureRevision();
  }
  const auto context = std::make_shared<HeaderContext>();
  const auto adopt = [this, &document, chosen, context](const std::exception_ptr& failure) {
    const auto found = context->root.empty() ? nullptr : project_.files().find(context->root).file;
    if (document.rootChoice_.setIncluders(context->includers, structureRevision_)) {
      document.noteOutsideChange();
    }
    if (document.includers().empty() && std::exchange(document.needsIncluder_, false)) {
      document.wasHeader_ = document.isHeader();
    }
    const auto& root = chosen ? chosen : found;
    setRoot(document, root ? root : document.file_);
    if (failure) {
      std::rethrow_exception(failure);
    }
  };
  submit({.priority = priority,
          .title = "Looking for includers",
          .end = adopt,
          .isAbandoned = [search = choice.beginSearch(priority)] { return search.expired(); }},
         [question, context](Snapshot& snapshot, const Monitor& monitor) {
           *context = findContext(snapshot, question, monitor);
         });
}

bool Workspace::turnsOutToNeedIncluder(Document& document) {
  if (!std::exchange(document.mayNeedIncluder_, false) || document.isHeader() || !document.isRoot() ||
      !lacksContext(*document.analysis_)) {
    return false;
  }
  document.needsIncluder_ = document.wasHeader_ = true;
  document.rootChoice_.doubt(RootChoice::State::Unknown);
  return true;
}

void Workspace::setRoot(Document& document, std::shared_ptr<const StoredFile> root) {
  if (document.root() != root) {
    document.noteOutsideChange();
  }
  document.rootChoice_.resolve(std::move(root));
}

void Workspace::doubtContexts(const StoredFile* cause) {
  for (Document& document : documents_) {
    if (document.wasHeader_ && document.file_.get() != cause) {
      document.rootChoice_.doubt(RootChoice::State::Doubtful);
    }
  }
}

}  // namespace shaderd::server
