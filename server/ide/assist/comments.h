// What lies between two tokens, and the text of the comments there.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shaderd::server {

/// Each comment has its markers.
struct CommentsBetween {
  /// The comments on the earlier token's line.
  std::vector<std::string_view> trailing;
  /// The other comments that stand directly above the later token, with no empty line between.
  std::vector<std::string_view> leading;
  /// Whether a line ends outside a block comment.
  bool endsLine = false;
};

/// `space` holds nothing but white space and comments.
CommentsBetween findComments(std::string_view space, bool startsLine);

/// Without markers and rules. Of a long text, only the last lines.
std::string textOfComments(std::span<const std::string_view> comments);

}  // namespace shaderd::server
