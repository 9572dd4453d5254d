// The platform layer for Linux and its relatives.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <tuple>

#include "server/platform/platform.h"

namespace shaderd::server::platform {
namespace {

namespace fs = std::filesystem;

bool isPipeOrSocket(int descriptor) {
  struct stat status = {};
  return fstat(descriptor, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

constexpr int kForever = -1;

bool waitForInput(int milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, milliseconds) > 0;
}

/// The fewer turns that the two ends of a pipe take, the sooner a long message is through.
void widenPipe([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
  fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

void waitForRoomInOutput(const std::function<bool()>& readInput) {
  std::array<pollfd, 2> streams = {{{.fd = STDOUT_FILENO, .events = POLLOUT}, {.fd = STDIN_FILENO, .events = POLLIN}}};
  const pollfd& output = streams.front();
  bool reads = readInput != nullptr;
  while (poll(streams.data(), reads ? 2 : 1, kForever) > 0 && output.revents == 0) {
    reads = readInput();
  }
}

std::FILE* streamOf(int descriptor, const char* mode) {
  return descriptor < 0 ? nullptr : fdopen(descriptor, mode);
}

}  // namespace

void prepareProcess() {
  std::signal(SIGXFSZ, SIG_IGN);
}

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

bool isProcessRunning(int id) {
  return id > 0 && (kill(id, 0) == 0 || errno == EPERM);
}

bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

std::size_t readStandardInput(std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count >= 0) {
      return static_cast<std::size_t>(count);
    }
    if (errno == EAGAIN) {
      waitForInput(kForever);
    } else if (errno != EINTR) {
      return 0;
    }
  }
}

std::optional<UnblockedStreams> unblockStandardStreams() {
  if (!isPipeOrSocket(STDIN_FILENO) || !isPipeOrSocket(STDOUT_FILENO)) {
    return std::nullopt;
  }
  widenPipe(STDIN_FILENO);
  widenPipe(STDOUT_FILENO);
  const int inputFlags = fcntl(STDIN_FILENO, F_GETFL);
  const int outputFlags = fcntl(STDOUT_FILENO, F_GETFL);
  fcntl(STDOUT_FILENO, F_SETFL, outputFlags | O_NONBLOCK);
  const auto restore = [inputFlags, outputFlags] {
    fcntl(STDIN_FILENO, F_SETFL, inputFlags);
    fcntl(STDOUT_FILENO, F_SETFL, outputFlags);
  };
  return UnblockedStreams{STDIN_FILENO, restore};
}

bool isStandardInputReady() {
  return waitForInput(0);
}

void writeStandardOutput(std::string_view bytes, const std::function<bool()>& readInput) {
  while (!bytes.empty()) {
    const ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      waitForRoomInOutput(readInput);
    } else if (errno != EINTR) {
      return;
    }
  }
}

void surviveClosedPipes() {
  std::signal(SIGPIPE, SIG_IGN);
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
#ifdef RENAME_EXCHANGE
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
