#include "server/platform/file_io.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::nullopt_t fail(std::string& problem, std::string_view reason) {
  problem = reason;
  return std::nullopt;
}

std::nullopt_t failAsTooLarge(std::string& problem, std::size_t limit) {
  return fail(problem, "the size of this file exceeds the limit of " + std::to_string(limit));
}

/// Closes `file`, which is null if it could not be opened.
bool fillFile(std::FILE* file, std::string_view bytes, std::string& problem, Writing writing) {
  if (file != nullptr) {
    std::setvbuf(file, nullptr, _IONBF, 0);  // One write takes it all.
  }
  const bool isWritten = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                         (writing == Writing::Quick || platform::flushToDisk(file));
  const int writeError = errno;
  const bool isClosed = file != nullptr && std::fclose(file) == 0;
  if (!isWritten || !isClosed) {
    problem = std::strerror(isWritten ? errno : writeError);
  }
  return isWritten && isClosed;
}

/// Creates a file beside `target` under a name that is free, and sets `path` to that name.
std::FILE* createTemporary(const std::string& target, std::string& path) {
  const std::string stem = target.substr(0, target.find_last_of("/\\") + 1) + ".shaderd-";
  for (int number = 1;; ++number) {
    path = stem + std::to_string(number);
    if (std::FILE* file = platform::createLike(path, target); file != nullptr || errno != EEXIST) {
      return file;
    }
  }
}

}  // namespace

bool SystemDisk::canList(const std::string& folder) const {
  std::error_code error;
  const std::filesystem::directory_iterator first(std::u8string(folder.begin(), folder.end()), error);
  return error != std::errc::permission_denied;
}

std::string faultOfOverwriting(const std::string& output, std::span<const std::string> inputs) {
  const auto isOutput = [&output](const std::string& input) { return SystemDisk().isSameFile(output, input); };
  const bool isInput = output != "-" && isFile(output) && std::ranges::any_of(inputs, isOutput);
  return isInput ? "the output would overwrite '" + output + "', which is one of the inputs" : "";
}

std::string resolveOnDisk(std::string_view folder, std::string_view path) {
  return platform::spellingOnDisk(resolvePath(folder, path));
}

std::string currentFolder() {
  const std::string folder = platform::currentFolder();
  const bool startsWithDrive = isAbsolute(folder) && !folder.starts_with('/');
  return startsWithDrive ? resolveOnDisk("/", folder) : folder;
}

std::optional<std::string> readBytes(const std::string& path, std::string& problem, std::size_t limit) {
  const FileStatus status = platform::statusOf(path);
  if (status.kind != FileKind::Regular) {
    return fail(problem, obstacleOf(status.kind));
  }
  if (status.size > limit) {
    return failAsTooLarge(problem, limit);
  }
  const std::unique_ptr<std::FILE, FileCloser> file(platform::openToRead(path));
  if (!file) {
    return fail(problem, std::strerror(errno));
  }
  std::setvbuf(file.get(), nullptr, _IONBF, 0);  // One read takes it all.
  std::string bytes(status.size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get())) {
    return fail(problem, std::strerror(errno));
  }
  return bytes;
}

std::optional<std::string> readStream(std::FILE* stream, std::string& problem) {
  constexpr std::size_t kFirstRead = 1 << 14;
  std::string bytes;
  while (!std::feof(stream) && !std::ferror(stream)) {
    const std::size_t filled = bytes.size();
    if (filled > limits::kFileBytes) {
      return failAsTooLarge(problem, limits::kFileBytes);
    }
    bytes.resize(std::clamp(2 * filled, kFirstRead, limits::kFileBytes + 1));
    bytes.resize(filled + std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream));
  }
  if (std::ferror(stream)) {
    return fail(problem, std::strerror(errno));
  }
  return bytes;
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) {
    platform::removeAll(temporary_);
  }
}

bool StagedFile::stage(const std::string& path, std::string_view bytes, std::string& problem, Writing writing) {
  target_ = platform::followLinks(path);
  writing_ = writing;
  // A device or a pipe must not be replaced, and an open file that has no name any more cannot be.
  if (kindOf(path) != FileKind::Absent && !isFile(target_)) {
    return fillFile(platform::openToWrite(path), bytes, problem, Writing::Quick);
  }
  std::FILE* file = createTemporary(target_, temporary_);
  if (file == nullptr) {
    temporary_.clear();
  }
  return fillFile(file, bytes, problem, writing);
}

bool StagedFile::commit(std::string& problem) {
  if (temporary_.empty()) {
    return true;
  }
  const std::error_code error = writing_ == Writing::Quick ? platform::moveFileQuickly(temporary_, target_)
                                                           : platform::moveFile(temporary_, target_);
  if (error) {
    problem = error.message();
    return false;
  }
  temporary_.clear();
  return true;
}

bool writeBytes(const std::string& path, std::string_view bytes, std::string& problem, Writing writing) {
  StagedFile file;
  return file.stage(path, bytes, problem, writing) && file.commit(problem);
}

}  // namespace shaderd::server
