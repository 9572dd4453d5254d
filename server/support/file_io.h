// Reading and writing whole files.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace shaderd::server {

/// Differs when a file has been written to.
struct FileStamp {
  std::int64_t modified = 0;
  std::uintmax_t size = 0;

  bool operator==(const FileStamp&) const = default;
};

/// Nothing unless `path` is a regular file.
std::optional<FileStamp> stampOf(const std::string& path);

/// On failure, `problem` says why.
std::optional<std::string> readBytes(const std::string& path, std::string& problem);
std::optional<std::string> readStream(std::FILE* stream, std::string& problem);

/// UTF-8 without a byte-order mark, from UTF-8, UTF-16 with a byte-order mark, or else Latin-1.
std::string decodeText(std::string bytes);

/// Replaces the file in one step, so that a failure leaves the old one whole. On failure, `problem` says why.
bool writeBytes(const std::string& path, std::string_view bytes, std::string& problem);

}  // namespace shaderd::server
