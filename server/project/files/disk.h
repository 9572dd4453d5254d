// The one way by which the libraries reach files. Text is UTF-8, and paths have forward slashes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/limits.h"

namespace shaderd::server {

/// For what programs write, which can be far larger than any source: modules and compilation databases.
inline constexpr std::size_t kGeneratedFileBytes = std::size_t{256} << 20;

enum class FileKind : std::uint8_t { Absent, Regular, Folder, Special };

/// Why what is of this kind cannot be read. Empty for a regular file.
std::string_view obstacleOf(FileKind kind);

struct FileStatus {
  FileKind kind = FileKind::Absent;
  // The rest is zero unless the file is regular.
  std::int64_t modified = 0;
  std::uintmax_t size = 0;
  /// The system's number for the file, which shows that a path has come to lead to another.
  std::uint64_t number = 0;

  bool operator==(const FileStatus&) const = default;
};

struct FolderEntry {
  std::string name;
  /// Of what it leads to, if it is a link.
  FileKind kind = FileKind::Absent;
  bool isLink = false;
};

/// Any thread may call any member. Where reading fails, `problem` says why.
class Disk {
 public:
  virtual ~Disk() = default;

  /// Follows links.
  virtual FileStatus statusOf(const std::string& path) const = 0;
  virtual std::optional<std::string> readBytes(const std::string& path, std::string& problem,
                                               std::size_t limit) const = 0;
  /// In any order. Empty if the folder cannot be read.
  virtual std::vector<FolderEntry> listFolder(const std::string& folder) const = 0;
  /// Tells a folder that cannot be read from one that is empty.
  virtual bool canList(const std::string& /*folder*/) const { return true; }
  /// With no links left in it. `path` itself if there is no such file.
  virtual std::string realPathOf(const std::string& path) const { return path; }
  /// Where letter case does not matter: `path` in the case that the files have, as far as they exist.
  virtual std::string spellingOnDisk(const std::string& path) const { return path; }
  /// Empty if the user has none.
  virtual std::string homeFolder() const { return {}; }

  FileKind kindOf(const std::string& path) const { return statusOf(path).kind; }
  bool isFile(const std::string& path) const { return kindOf(path) == FileKind::Regular; }
  /// Whether the two paths lead to one regular file.
  bool isSameFile(const std::string& first, const std::string& second) const;
  /// As UTF-8. Refuses a binary file.
  std::optional<std::string> readText(const std::string& path, std::string& problem,
                                      std::size_t limit = limits::kFileBytes) const;
};

}  // namespace shaderd::server
