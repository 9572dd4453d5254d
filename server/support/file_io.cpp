#include "server/support/file_io.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace shaderd::server {
namespace {

/// Offsets are 32 bits wide, and no shader comes near this.
constexpr std::size_t kLargestFile = std::size_t{1} << 28;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

void appendUtf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  int continuations = 1 + (character >= 0x800) + (character >= 0x10000);
  text += static_cast<char>((0xFF80 >> continuations) | (character >> (6 * continuations)));
  while (continuations-- > 0) {
    text += static_cast<char>(0x80 | ((character >> (6 * continuations)) & 0x3F));
  }
}

std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
  const auto unitAt = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return isBigEndian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t character = unitAt(at);
    if ((character & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unitAt(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      character = 0x10000 + ((character & 0x3FF) << 10) + (unitAt(at) & 0x3FF);
    }
    appendUtf8(text, (character & ~0x7FFU) == 0xD800 ? 0xFFFD : character);
  }
  return text;
}

bool isUtf8(std::string_view bytes) {
  int awaited = 0;
  for (const char byte : bytes) {
    if (static_cast<unsigned char>(byte) < 0x80 && awaited == 0) {
      continue;
    }
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    if ((awaited > 0) != (ones == 1) || ones > 4) {
      return false;
    }
    awaited = ones == 1 ? awaited - 1 : ones - 1;
  }
  return awaited == 0;
}

bool writeInPlace(const std::string& path, std::string_view bytes, std::string& problem) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool isWritten = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (file != nullptr && std::fclose(file) == 0 && isWritten) {
    return true;
  }
  problem = std::strerror(errno);
  return false;
}

}  // namespace

std::optional<FileStamp> stampOf(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) {
    return std::nullopt;
  }
  return FileStamp{std::filesystem::last_write_time(path, error).time_since_epoch().count(), size};
}

std::optional<std::string> readBytes(const std::string& path, std::string& problem) {
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    problem = std::strerror(errno);
    return std::nullopt;
  }
  return readStream(file.get(), problem);
}

std::optional<std::string> readStream(std::FILE* stream, std::string& problem) {
  std::string bytes;
  while (!std::feof(stream) && !std::ferror(stream)) {
    const std::size_t filled = bytes.size();
    if (filled >= kLargestFile) {
      problem = "File too large";
      return std::nullopt;
    }
    bytes.resize(std::max<std::size_t>(2 * filled, 1 << 14));
    bytes.resize(filled + std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream));
  }
  if (std::ferror(stream)) {
    problem = std::strerror(errno);
    return std::nullopt;
  }
  return bytes;
}

std::string decodeText(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return fromUtf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  }
  if (isUtf8(bytes)) {
    return bytes;
  }
  std::string text;
  for (const char byte : bytes) {
    appendUtf8(text, static_cast<unsigned char>(byte));
  }
  return text;
}

bool writeBytes(const std::string& path, std::string_view bytes, std::string& problem) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    return writeInPlace(path, bytes, problem);  // A device or a pipe must not be replaced.
  }
  const std::string target = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error).string() : path;
  const std::string temporary = target + "." + std::to_string(getpid()) + ".tmp";
  if (writeInPlace(temporary, bytes, problem)) {
    if (fs::exists(status)) {
      fs::permissions(temporary, status.permissions(), error);
    }
    fs::rename(temporary, target, error);
    if (!error) {
      return true;
    }
    problem = error.message();
  }
  fs::remove(temporary, error);
  return false;
}

}  // namespace shaderd::server
