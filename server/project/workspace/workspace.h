// An editor's state: the open documents, and the project and index behind them.
//
// It belongs to one thread, which applies edits and checks open documents. Whatever ranges over files is a job, which
// runs on workers over a `Snapshot`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/project/project.h"
#include "server/project/workspace/document.h"
#include "server/project/workspace/job_queue.h"
#include "server/project/workspace/search.h"
#include "server/project/workspace/snapshot.h"

namespace shaderd::server {

class Workspace : private FileObserver {
 public:
  /// How many documents keep an analysis.
  static constexpr std::size_t kMaxLiveDocuments = 4;

  struct Buffer {
    std::string uri;
    std::string path;
    int version = 0;
    std::string text;
    std::optional<Language> languageHint;
    bool isForeign = false;
  };

  struct Change {
    Document& document;
    /// Whether something besides the document's own text has changed.
    bool isFromOutside;
    /// False where that would have taken a whole check, which the user's typing should not wait for.
    bool isPrepared;
  };

  struct SearchRequest {
    std::shared_ptr<Search> search;
    Priority priority = Priority::Request;
    std::string title;
    /// Called once the results are complete. `failure` is what the search threw, if anything.
    std::function<void(const std::exception_ptr& failure)> answer;
    /// Called in its place if the search was abandoned, or if the workspace has changed so that it must be made anew.
    std::function<void()> retry;
    std::function<bool()> isAbandoned;
  };

  Workspace(const Disk& disk, JobHost host);

  Project& project() { return project_; }
  JobQueue& jobs() { return jobs_; }

  // Documents.

  /// No document may be open at its path.
  Document& open(Buffer buffer);
  /// To be called before the edits that lead to `version`.
  void beginEdits(Document& document, int version);
  void edit(Document& document, std::uint32_t begin, std::uint32_t end, std::string_view text);
  void replaceText(Document& document, std::string_view text);
  void close(Document& document);

  /// The most recently opened or edited first.
  std::list<Document>& documents() { return documents_; }
  /// Null unless it is open. The file may be one of the snapshot's.
  const Document* documentOf(const StoredFile& file) const;
  /// False for a file of settings, which cannot be prepared.
  static bool isShader(const Document& document) { return document.isShader_; }

  /// The choices hold for the path, also after the document has been closed.
  void select(Document& document, Selection selection);

  /// Has `prepare` turn to the shader at `offset`, or with nothing to the chosen one, until the next call or edit.
  static void aim(Document& document, std::optional<std::uint32_t> offset) { document.aim_ = offset; }
  /// Chooses the shader at `offset` of a prepared document, as an edit there does. Returns whether that is another than
  /// before.
  static bool moveCursor(Document& document, std::uint32_t offset);

  /// Brings the document's analysis up to date, and may take that of another. Returns false if it must wait for a job.
  bool prepare(Document& document);
  /// One document whose results may differ from when it was last returned here, if there is one. If preparing it
  /// throws, it is passed over until it is edited.
  std::optional<Change> takeNextChange();
  /// Has `takeNextChange` return a document again, for which a job has found more.
  static void noteLateResults(Document& document) { document.hasOutsideChange_ = true; }
  /// The analyses of the live documents, up to date.
  std::vector<const Analysis*> liveAnalyses();

  /// Has workers look for the mistakes in other configurations of the live documents, whenever the user pauses.
  void searchOtherConfigurations();

  // Files and folders.

  void setRoots(std::vector<std::string> roots);
  void setEditorSettings(const std::shared_ptr<const SettingsLayer>& layer);
  /// For files and folders that have come, gone or changed on disk.
  void noteFileEvents(std::vector<std::string> paths);
  /// Looks at the files that the open documents read.
  void refresh();
  /// To be called every few seconds: looks at all that has been read, and frees what the workers no longer need.
  void poll();

  // The index.

  void search(SearchRequest request);
  /// Grows with every change that may alter the results of a search.
  std::uint64_t revision() const { return revision_; }
  /// Whether much memory has been freed since the last call.
  bool takeFreedMemory();

 private:
  void noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) override;
  void noteWorkspaceChanged() override;

  bool updateAnalysis(Document& document);
  void wake(Document& document);
  /// The document that is being edited keeps an analysis for its previous stage, and all the others share one.
  void lendPreviousStage(Document& document);

  // contexts.cpp

  static Fingerprint structureOf(const Document& document);
  /// Returns whether the document has a context now. If not, a job is looking for it.
  bool resolveContext(Document& document, Priority priority);
  void searchContext(Document& document, Priority priority);
  /// Whether a shader that has just been checked alone is to be checked in an includer instead, if it has one.
  static bool turnsOutToNeedIncluder(Document& document);
  static void setRoot(Document& document, std::shared_ptr<const StoredFile> root);
  /// For when the includers of any file but `cause` may have changed.
  void doubtContexts(const StoredFile* cause = nullptr);

  // branches.cpp

  /// Whether the results depend on a census that a job has yet to take. The census counts how the project's files use
  /// each name, which tells a macro that the build defines from a misspelling.
  bool awaitsCensus(const Document& document);
  void adoptCensus();

  // jobs.cpp

  /// `run` gets a snapshot of the workspace as it is when the job starts.
  void submit(JobQueue::Job job, std::function<void(Snapshot&, const Monitor&)> run);
  WorkspaceChanges takeChanges();
  void adoptSnapshot(std::uint64_t listingEvents);
  /// Has the snapshot catch up, unless a job that is no less urgent is already to do so.
  void requestListing(Priority priority);

  Project project_;
  std::list<Document> documents_;
  /// By path.
  std::map<std::string, Selection> selections_;
  const Document* lastEdited_ = nullptr;
  std::uint64_t useCount_ = 0;
  std::uint64_t revision_ = 0;
  bool hasFreedMemory_ = false;

  std::shared_ptr<const FilesByStem> listing_ = std::make_shared<FilesByStem>();
  /// How often files may have come or gone, and how many of those times `listing_` covers.
  std::uint64_t listingEvents_ = 0;
  std::uint64_t listedEvents_ = 0;
  std::shared_ptr<const Priority> listingJob_;

  std::shared_ptr<const NameCounts> census_;
  /// How many of those times it covers.
  std::optional<std::uint64_t> censusEvents_;
  bool isCensusUnderWay_ = false;

  WorkspaceChanges changes_;
  Snapshot snapshot_;
  std::uint64_t structureRevision_ = 0;
  struct Polling {
    bool isUnderWay = false;
    std::size_t skippedPolls = 0;
    std::size_t checkCount = 0;
    std::size_t idlePolls = 0;
  } polling_;
  /// Last, so that its job ends before anything that it uses.
  JobQueue jobs_;
};

}  // namespace shaderd::server
