// Files and folders for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace shaderd::test {

/// On Windows, a path that is made from plain characters does not take them for UTF-8.
std::filesystem::path pathFromUtf8(std::string_view text);

/// The bytes of a file; empty if it cannot be read.
std::string readFile(const std::filesystem::path& path);

/// Creates the folders that lead to `path` as well.
void writeFile(const std::filesystem::path& path, std::string_view content);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Writes a file at `name` below this folder, and returns its full path.
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace shaderd::test
