// The files that have been read, with the editor's buffers laid over those on disk.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/conditions/skeleton.h"
#include "frontend/text/file_system.h"
#include "server/project/files/disk.h"
#include "server/project/hosts/host_syntax.h"
#include "server/project/inference/markers.h"

namespace shaderd::server {

class Cut;

/// A file, or an excerpt of one. An excerpt has the path, the identity and the offsets of its whole file.
class StoredFile : public SourceFile, public std::enable_shared_from_this<StoredFile> {
 public:
  StoredFile(std::string filePath, std::string content);
  StoredFile(std::shared_ptr<const StoredFile> whole, const Cut& cut, std::string excerptName, std::string content);
  ~StoredFile();

  /// For any file of a program but its preamble.
  static const StoredFile& of(const SourceFile& file) { return static_cast<const StoredFile&>(file); }

  /// The same for all paths that lead to the file, and in every store.
  const std::string& identity() const { return identity_; }
  /// The paths by which it has been found.
  const std::vector<std::string>& aliases() const { return aliases_; }
  /// Whether its store now has another object for it, or none.
  bool isSuperseded() const { return whole().isSuperseded_; }

  bool isExcerpt() const { return whole_ != nullptr; }
  const StoredFile& whole() const { return isExcerpt() ? *whole_ : *this; }
  /// Of an excerpt: the cut that it comes from, and its name there.
  const Cut& origin() const { return *origin_; }
  const std::string& excerptName() const { return excerptName_; }
  /// Of a whole file. It is made on first use, and kept current from then on.
  const Cut& cut(const HostSyntax& syntax) const;

  /// Found on first use, and kept current from then on. A program in another language has none.
  const Markers& markers() const { return markerTracker().markers(); }
  const MarkerTracker& markerTracker() const;
  /// Read on first use after each edit.
  std::shared_ptr<const conditions::Skeleton> skeleton() const;

  /// Grows with each edit.
  std::uint64_t revision() const { return revision_; }

 private:
  friend class FileStore;

  std::string identity_;
  std::vector<std::string> aliases_;
  bool isSuperseded_ = false;
  std::shared_ptr<const StoredFile> whole_;
  const Cut* origin_ = nullptr;
  std::string excerptName_;
  mutable std::vector<std::unique_ptr<Cut>> cuts_;
  mutable std::mutex cutsMutex_;
  bool isProgram_ = false;
  mutable std::optional<MarkerTracker> markerTracker_;
  mutable std::once_flag markersOnce_;
  mutable std::shared_ptr<const conditions::Skeleton> skeleton_;
  mutable std::uint64_t skeletonRevision_ = 0;
  mutable std::mutex skeletonMutex_;
  std::uint64_t revision_ = 0;
  int openCount_ = 0;
};

/// `file` itself, unless it is an excerpt. It may be a preamble.
const SourceFile& wholeOf(const SourceFile& file);
/// The same place, in a file that lasts as long as its store has it.
Location inWholeFile(Location location);

class FileObserver {
 public:
  virtual ~FileObserver() = default;

  /// For a file and then for each of its excerpts that changes. What a reader finds counts among the file's markers.
  virtual void noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) = 0;
  /// Files have come or gone, or settings have changed.
  virtual void noteWorkspaceChanged() = 0;
};

/// Any thread may look files up and observe, as long as none changes them.
class FileStore {
 public:
  /// What becomes of a file whose text changes. Only an immutable text can be read by several threads.
  enum class Revisions : std::uint8_t { EditedInPlace, Immutable };

  struct Lookup {
    std::shared_ptr<StoredFile> file;
    FileKind kind = FileKind::Absent;
    /// Why what is there cannot be read.
    std::string problem;
  };

  struct Change {
    std::string path;
    /// Whether the path leads to the same file as before, so that every `#include` means what it did.
    bool isRewrite = false;
  };

  FileStore(const Disk& disk, Revisions revisions) : disk_(disk), revisions_(revisions) {}

  const Disk& disk() const { return disk_; }

  /// All paths of one file give one object, except that a link whose name gives a stage is a shader of its own.
  Lookup find(const std::string& path);
  /// For a file that is not worth keeping. `refresh` reports a change in it as one of the workspace.
  FileStatus watch(const std::string& path);
  /// Frees the text at `path` if nothing else holds it, and goes on watching the file.
  void release(const std::string& path);
  /// Forgets every file that nothing else holds.
  void trim();
  /// How many paths `refresh` looks at.
  std::size_t size() const { return entries_.size(); }

  /// Until `close`, the file has `content`, whatever is on disk.
  std::shared_ptr<StoredFile> open(const std::string& path, std::string content);
  void close(StoredFile& file);
  /// These two are for files that are edited in place.
  void edit(StoredFile& file, std::uint32_t begin, std::uint32_t end, std::string_view replacement);
  void replace(StoredFile& file, std::string_view content);

  /// Catches up with the disk, and returns what has changed there.
  std::vector<Change> refresh();
  /// The same, but only for these files and for what lies in these folders.
  std::vector<Change> refresh(std::span<const std::string> paths);
  void announceWorkspaceChanged();

  void addObserver(FileObserver& observer);
  void removeObserver(FileObserver& observer);

 private:
  struct Entry {
    Lookup lookup;
    FileStatus status;
    bool isRead = false;
    /// Whether the editor knows the file by this path.
    bool isOpen = false;
  };

  std::string identityOf(const std::string& path) const;
  Entry& entryFor(const std::string& path);
  Lookup load(const std::string& path);
  std::shared_ptr<StoredFile> findByIdentity(const std::string& identity) const;
  std::shared_ptr<StoredFile> create(std::string path, std::string identity, std::string content);
  /// Has every path of the file read anew when it is next asked for.
  void forget(StoredFile& file);
  /// Returns false if the object cannot take on what is now at `path`.
  bool reload(StoredFile& file, const std::string& path);
  std::vector<Change> catchUp(const std::vector<std::string>& paths);
  /// For an open file, one of whose paths now leads elsewhere.
  void relink(const std::shared_ptr<StoredFile>& file, const std::string& path);

  const Disk& disk_;
  Revisions revisions_;
  std::mutex mutex_;
  /// Also holds the paths that led to nothing.
  std::map<std::string, Entry> entries_;
  std::map<std::string, std::weak_ptr<StoredFile>> filesByIdentity_;
  std::vector<FileObserver*> observers_;
};

}  // namespace shaderd::server
