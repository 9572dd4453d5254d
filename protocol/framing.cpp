#include "protocol/framing.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace shaderd::protocol {
namespace {

constexpr std::string_view kHeaderEnd = "\r\n\r\n";
constexpr std::string_view kLengthField = "content-length:";
/// What comes longer before the end of a header is the remains of a malformed frame, and is not kept.
constexpr std::size_t kLongestHeader = 4096;

/// The field is looked for anywhere in `header`, which may start with the remains of a malformed frame.
std::optional<std::size_t> contentLength(std::string_view header) {
  header.remove_prefix(header.size() - std::min(header.size(), kLongestHeader));
  const auto sameLetter = [](unsigned char given, char wanted) { return std::tolower(given) == wanted; };
  const auto field = std::find_end(header.begin(), header.end(), kLengthField.begin(), kLengthField.end(), sameLetter);
  if (field == header.end()) {
    return std::nullopt;
  }
  std::string_view value = header.substr(static_cast<std::size_t>(field - header.begin()) + kLengthField.size());
  value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
  std::size_t length = 0;
  const auto result = std::from_chars(value.data(), value.data() + value.size(), length);
  if (result.ec != std::errc()) {
    return std::nullopt;
  }
  return length;
}

}  // namespace

void FrameReader::append(std::string_view bytes) {
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  buffer_.append(bytes);
}

std::optional<Frame> FrameReader::next() {
  const std::string_view pending = std::string_view(buffer_).substr(consumed_);
  const std::size_t headerSize = pending.find(kHeaderEnd);
  if (headerSize == std::string_view::npos) {
    consumed_ += pending.size() - std::min(pending.size(), kLongestHeader + kHeaderEnd.size());
    return std::nullopt;
  }
  const std::size_t bodyStart = headerSize + kHeaderEnd.size();
  const std::optional<std::size_t> length = contentLength(pending.substr(0, headerSize));
  if (!length || *length > kMessageBytes) {
    consumed_ += bodyStart;
    return Frame{.body = length ? "the size of this message exceeds the limit of " + std::to_string(kMessageBytes)
                                : "the header has no valid Content-Length",
                 .malformed = true};
  }
  if (pending.size() - bodyStart < *length) {
    return std::nullopt;
  }
  consumed_ += bodyStart + *length;
  return Frame{.body = std::string(pending.substr(bodyStart, *length))};
}

std::string headerOf(std::size_t bodyBytes) {
  return "Content-Length: " + std::to_string(bodyBytes).append(kHeaderEnd);
}

std::string frame(std::string_view body) {
  return headerOf(body.size()).append(body);
}

}  // namespace shaderd::protocol
