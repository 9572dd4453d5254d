// Files on Linux and its relatives, and under Node.js, whose files Emscripten offers in the same way.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <tuple>

#include "server/platform/platform.h"

namespace shaderd::server::platform {
namespace {

namespace fs = std::filesystem;

std::FILE* streamOf(int descriptor, const char* mode) {
  return descriptor < 0 ? nullptr : fdopen(descriptor, mode);
}

}  // namespace

std::vector<std::string> commandLineWords(int count, char** arguments) {
  return {arguments + (count > 0 ? 1 : 0), arguments + count};
}

std::string homeFolder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "";
}

std::string currentFolder() {
  std::error_code ignored;
  return fs::current_path(ignored).string();
}

FileStatus statusOf(const std::string& path) {
  struct stat status = {};
  if (path.find('\0') != std::string::npos || stat(path.c_str(), &status) != 0) {
    return {};
  }
  if (!S_ISREG(status.st_mode)) {
    return {S_ISDIR(status.st_mode) ? FileKind::Folder : FileKind::Special};
  }
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
#else
  const timespec modified = status.st_mtim;
#endif
  const std::uint64_t nanoseconds = static_cast<std::uint64_t>(modified.tv_sec) * 1'000'000'000 + modified.tv_nsec;
  return {FileKind::Regular, static_cast<std::int64_t>(nanoseconds), static_cast<std::uintmax_t>(status.st_size),
          status.st_ino};
}

std::vector<FolderEntry> listFolder(const std::string& folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    FolderEntry entry{at->path().filename().string(), FileKind::Special, at->is_symlink(ignored)};
    if (at->is_regular_file(ignored)) {
      entry.kind = FileKind::Regular;
    } else if (at->is_directory(ignored)) {
      entry.kind = FileKind::Folder;
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string realPathOf(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real.string();
}

std::string followLinks(const std::string& path) {
  constexpr int kLongestChain = 40;
  fs::path target = path;
  std::error_code error;
  for (int count = 0; count < kLongestChain && fs::is_symlink(target, error); ++count) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target.string();
}

std::string spellingOnDisk(const std::string& path) {
  return path;
}

std::FILE* openToRead(const std::string& path) {
  return streamOf(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY), "rb");
}

std::FILE* openToWrite(const std::string& path) {
  return std::fopen(path.c_str(), "wb");
}

std::FILE* createLike(const std::string& path, const std::string& model) {
  struct stat status = {};
  const bool hasModel = stat(model.c_str(), &status) == 0;
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, hasModel ? 0600 : 0666);
  if (descriptor >= 0 && hasModel) {
    // Only root may give a file away, but anyone may give it to a group of theirs.
    if (fchown(descriptor, status.st_uid, status.st_gid) != 0) {
      std::ignore = fchown(descriptor, getuid(), status.st_gid);
    }
    fchmod(descriptor, status.st_mode & 0777);
  }
  return streamOf(descriptor, "wb");
}

bool flushToDisk(std::FILE* file) {
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

std::error_code moveFile(const std::string& source, const std::string& target) {
  std::error_code error;
  fs::rename(source, target, error);
  return error;
}

std::error_code moveFileQuickly(const std::string& source, const std::string& target) {
#if defined(RENAME_EXCHANGE) && defined(__GLIBC__)
  // In this order, the last that a watcher hears of `target` is that a file was moved there.
  if (renameat2(AT_FDCWD, target.c_str(), AT_FDCWD, source.c_str(), RENAME_EXCHANGE) == 0) {
    unlink(source.c_str());
    return {};
  }
#endif
  return moveFile(source, target);
}

void removeAll(const std::string& path) {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

std::string createPrivateFolder() {
  std::error_code error;
  std::string folder = (fs::temp_directory_path(error) / "shaderd-XXXXXX").string();
  return !error && mkdtemp(folder.data()) != nullptr ? folder : "";
}

}  // namespace shaderd::server::platform
