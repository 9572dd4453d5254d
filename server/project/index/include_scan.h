// Which shaders a workspace has, and which names they include, going by their text alone.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/project/files/file_store.h"
#include "server/project/files/files_by_stem.h"

namespace shaderd::server {

/// Holds includes as they are spelled, in all branches, so it stays right when settings change.
class IncludeScan {
 public:
  struct Entry {
    std::vector<ScannedDirective> includes;
    bool hasComputedInclude = false;
    bool isHeader = true;
    /// False for a file that is of interest only where a shader includes it.
    bool isShader = false;
    bool isRead = false;

    bool operator==(const Entry&) const = default;
  };

  /// What the editor says that an open file is.
  enum class Claim : std::uint8_t { None, Shader, Header };

  /// Starts with the files at `paths`.
  explicit IncludeScan(FileStore& files, std::span<const std::string> paths = {});

  /// Adds a file, or looks at it again. One that only an include makes interesting is read once some file names it.
  void update(const std::string& path, Claim claim = Claim::None);
  /// Removes a file, or all that lies in a folder.
  void remove(const std::string& path);

  const std::map<std::string, Entry>& entries() const { return entries_; }
  const FilesByStem& listing() const { return listing_; }
  /// The files with an include that could mean `path`, and perhaps some more.
  const std::set<std::string>& filesMentioning(std::string_view path) const { return includers_.like(path); }

  /// Grows whenever an entry changes.
  std::uint64_t revision() const { return revision_; }
  /// The files that have been added or removed since the last call.
  std::vector<std::string> takeListingChanges();

 private:
  void store(const std::string& path, Entry entry);
  void read(const std::string& path, Claim claim);
  void readIncluded(const std::string& path);

  FileStore& files_;
  std::map<std::string, Entry> entries_;
  FilesByStem listing_;
  /// Under each name that they include.
  FilesByStem includers_;
  std::uint64_t revision_ = 0;
  std::vector<std::string> listingChanges_;
};

}  // namespace shaderd::server
