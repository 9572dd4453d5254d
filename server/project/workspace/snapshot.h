// The workers' copy of the workspace: immutable revisions of the open buffers, over the disk, with their index.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/project/index/index.h"
#include "server/project/index/name_census.h"

namespace shaderd::server {

/// What has happened in the workspace since the last job began.
struct WorkspaceChanges {
  struct Buffer {
    std::string text;
    std::optional<Language> languageHint;
    /// `None` for a file of settings.
    IncludeScan::Claim claim = IncludeScan::Claim::None;
  };

  /// By path. Nothing for one that has been closed.
  std::map<std::string, std::optional<Buffer>> buffers;
  /// Files and folders that may have come, gone or changed.
  std::vector<std::string> touchedPaths;
  /// The folders of open files that lie in no root.
  std::vector<std::string> neighbourhoods;
  std::optional<std::vector<std::string>> roots;
  std::shared_ptr<const SettingsLayer> editorSettings;
};

/// It changes only at the start of a job, so the job's threads can all read it. It belongs to one job at a time.
class Snapshot {
 public:
  Snapshot(const Disk& disk, Executor& executor);

  Index& index() { return index_; }

  /// Takes the changes in. `catchUp` does the part of that which may take long.
  void apply(WorkspaceChanges changes);
  /// If it is cancelled, the next call goes on from there.
  void catchUp(const Monitor& monitor);

  /// Looks at every file that has been read. Returns whether any has changed, which `catchUp` then deals with.
  bool refreshFiles();
  /// Has `catchUp` look for files that nobody has reported.
  void rescanFolders();
  /// Adds the programs whose strings include files to the index. Unless `looksAgain`, only the first call does
  /// anything.
  void findPrograms(bool looksAgain, const Monitor& monitor);

  /// A copy that never changes. It is the same object for as long as the same files exist.
  const std::shared_ptr<const FilesByStem>& listing() const { return listing_; }
  /// Brings the census up to date, once in each job. Any of the job's threads may call it.
  std::shared_ptr<const NameCounts> takeCensus();
  /// Null if none has been needed.
  const std::shared_ptr<const NameCounts>& lastCensus() const { return census_.counts(); }
  /// Grows whenever the includers of some header may have changed.
  std::uint64_t structureRevision() { return index_.scan().revision() + workspaceRevision_; }

 private:
  struct OpenBuffer {
    std::shared_ptr<StoredFile> file;
    IncludeScan::Claim claim = IncludeScan::Claim::None;
  };

  void setRoots(std::vector<std::string> roots);
  void setBuffer(const std::string& path, std::optional<WorkspaceChanges::Buffer> buffer);
  void noteChanges(const std::vector<FileStore::Change>& changes);
  void noteSettingsChanged();
  void examine(const std::string& path);
  void noteFound(const std::vector<std::string>& paths);
  bool includesFromString(const std::string& path);
  void rescan(const std::string& path);

  Project project_;
  CheckerPool checkers_;
  Index index_;
  std::map<std::string, OpenBuffer> buffers_;
  std::set<std::string> neighbourhoods_;
  std::shared_ptr<const FilesByStem> listing_ = std::make_shared<FilesByStem>();
  std::uint64_t workspaceRevision_ = 0;
  /// The files that `findPrograms` has come across, whether or not they hold shaders.
  std::set<std::string> programs_;
  bool hasListedPrograms_ = false;
  CensusTaker census_;
  bool isCensusDue_ = true;
  std::mutex censusMutex_;

  // What `catchUp` has yet to do, in its order.
  std::vector<std::string> touchedPaths_;
  std::set<std::string> unlistedFolders_;
  std::set<std::string> unscannedFiles_;
  std::vector<std::string> cameOrWent_;
};

}  // namespace shaderd::server
