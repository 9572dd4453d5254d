// Fills a name's graph: chooses the shaders and configurations to check, until each spelling has been resolved in one.
//
// The text says where the name is spelled, so a configuration is checked only if it reads a spelling that no other has
// explained, or if it lets a use meet another declaration.
//
// A *spelling* is a place where the text has the name. A *root* is a shader that is checked, and a file's *readers* are
// the roots that include it. `run` repeats these steps until they bring in no more files:
//
// 1. Add the readers of the files that have a spelling which is connected with the start.
// 2. Check configurations that reach the spellings which are still unresolved.
// 3. Check *alternatives*: configurations in which a use could resolve to another declaration.
// 4. Link what no check links: the words of directives, and the inputs and outputs of neighbouring stages.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/ide/navigation/name_graph.h"
#include "server/project/index/index.h"
#include "server/project/workspace/document.h"

namespace shaderd::server {

/// A spelling in an open document, in terms that mean the same to the workers.
struct NameStart {
  std::string name;
  DocumentContext context;
  SourceRange range;
  /// For a local variable: the declaration that holds its function.
  std::optional<SourceRange> scope;

  /// `isLocal` says what the document's program takes it for.
  static NameStart at(const Document& document, const Location& spelling, bool isLocal);
};

class NameSearch {
 public:
  /// For a rename, which has a `newName`, every shader that reads the name is checked. Otherwise the index stands in
  /// for the configurations in force, and the caller adds what the `known` shaders have.
  NameSearch(Index& index, const Monitor& monitor, NameStart start, std::string newName, KnownShaders known = {});

  NameGraph& graph() { return graph_; }
  /// In the index's copy of the document. It has no file if that has gone.
  const Location& start() const { return place_; }
  void run();

  /// All that the shaders which read the name can include, in any configuration.
  const std::set<std::shared_ptr<const StoredFile>, IncludeLog::ByAddress>& filesInReach() const { return reach_; }
  /// Whether a spelling is near enough to be that of the name. A local's are in its function.
  bool isInScope(const Location& place) const;

 private:
  struct Job {
    std::string root;
    std::shared_ptr<const StoredFile> file;
    bool triesAlternatives = false;

    auto operator<=>(const Job&) const = default;
  };

  bool renames() const { return !graph_.newName().empty(); }

  /// Returns whether the name has turned up in files whose readers had yet to be added.
  bool addReaders();
  void addReadersOf(const StoredFile& file);
  void addRoot(const std::string& path);
  void checkRoots(const std::vector<std::string>& paths);
  void addCheck(const Analysis& analysis);
  void addSummary(const FileSummary& summary);
  void addLoneHeaders();

  /// The likeliest to read it come first.
  const std::vector<std::string>& rootsOf(const StoredFile& file);
  std::vector<Location> findUnresolved(const StoredFile& file);
  std::vector<Location> findHiddenNamesakes(const StoredFile& file) const;
  void resolveSpellings();
  void tryAlternatives();
  void runJobs(std::vector<Job> jobs);
  void runJob(const Job& job, BatchChecker& checker);

  void linkDirectives();
  void linkStageEnds();

  Index& index_;
  const Monitor& monitor_;
  NameStart start_;
  KnownShaders known_;
  Location place_;
  NameGraph graph_;
  bool isLocal_ = false;

  std::mutex mutex_;
  std::set<std::string> roots_;
  std::set<std::string> scannedPaths_;
  std::set<std::shared_ptr<const StoredFile>, IncludeLog::ByAddress> reach_;
  /// By identity: the files whose readers have been added.
  std::set<std::string> expanded_;
  /// By identity: for each file, the roots that read it in the configuration in force.
  std::map<std::string, std::set<std::string>> readers_;
  std::map<std::string, std::vector<std::string>> rootsByFile_;
  std::set<Job> doneJobs_;
};

}  // namespace shaderd::server
