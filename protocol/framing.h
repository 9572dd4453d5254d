// The base protocol's framing: a Content-Length header in front of each message.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace shaderd::protocol {

/// The limit on the body of a message.
inline constexpr std::size_t kMessageBytes = std::size_t{128} << 20;

/// The body of a message, or the news that a header made no sense.
struct Frame {
  /// For a malformed frame, what is wrong with it.
  std::string body;
  bool malformed = false;

  bool operator==(const Frame&) const = default;
};

/// Cuts a stream of bytes, which may arrive in any pieces, into frames.
class FrameReader {
 public:
  void append(std::string_view bytes);

  /// The next whole frame, if there is one yet. After a malformed frame, reading resumes at the next header.
  std::optional<Frame> next();

 private:
  std::string buffer_;
  std::size_t consumed_ = 0;
};

std::string headerOf(std::size_t bodyBytes);
/// `body` with its header.
std::string frame(std::string_view body);

}  // namespace shaderd::protocol
