// Reading and writing whole files. Where a function fails, `problem` says why.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/limits.h"
#include "server/platform/platform.h"

namespace shaderd::server {

inline FileKind kindOf(const std::string& path) {
  return platform::statusOf(path).kind;
}
inline bool isFile(const std::string& path) {
  return kindOf(path) == FileKind::Regular;
}
/// Why `output` must not be written, if it is one of `inputs`. Else empty.
std::string faultOfOverwriting(const std::string& output, std::span<const std::string> inputs);
/// As `resolvePath`, for a path from outside, which on Windows may be in another letter case than the file's own.
std::string resolveOnDisk(std::string_view folder, std::string_view path);
std::string currentFolder();

/// Reads only a regular file, and no further than its stated size, so it never waits for a device or a pipe.
std::optional<std::string> readBytes(const std::string& path, std::string& problem,
                                     std::size_t limit = limits::kFileBytes);
std::optional<std::string> readStream(std::FILE* stream, std::string& problem);

class SystemDisk : public Disk {
 public:
  FileStatus statusOf(const std::string& path) const override { return platform::statusOf(path); }
  std::optional<std::string> readBytes(const std::string& path, std::string& problem,
                                       std::size_t limit) const override {
    return server::readBytes(path, problem, limit);
  }
  std::vector<FolderEntry> listFolder(const std::string& folder) const override { return platform::listFolder(folder); }
  bool canList(const std::string& folder) const override;
  std::string realPathOf(const std::string& path) const override { return platform::realPathOf(path); }
  std::string spellingOnDisk(const std::string& path) const override { return platform::spellingOnDisk(path); }
  std::string homeFolder() const override { return platform::homeFolder(); }
};

/// `Durable` waits for the disk, which is worth its time for a file that cannot be made again.
enum class Writing : std::uint8_t { Quick, Durable };

/// New contents that wait beside a file, so that it can be replaced only once other work has succeeded.
class StagedFile {
 public:
  StagedFile() = default;
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  /// A device or a pipe has no contents to keep, and is written at once.
  bool stage(const std::string& path, std::string_view bytes, std::string& problem, Writing writing = Writing::Quick);
  /// Puts what has been staged, if anything, in the file's place.
  bool commit(std::string& problem);

 private:
  std::string target_;
  std::string temporary_;
  Writing writing_ = Writing::Quick;
};

/// Replaces the file in one step, so that a failure leaves the old one whole. Links and permissions stay.
bool writeBytes(const std::string& path, std::string_view bytes, std::string& problem,
                Writing writing = Writing::Quick);

}  // namespace shaderd::server
