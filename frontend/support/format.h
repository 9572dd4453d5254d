// Putting messages together.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shaderd {

/// Replaces `{0}` to `{9}` in `pattern`. Other braces stand for themselves.
std::string substitute(std::string_view pattern, std::span<const std::string> arguments);

/// "1 argument", "2 arguments".
std::string counted(std::size_t count, std::string_view noun);

/// In single quotes.
std::string inQuotes(std::string_view text);

}  // namespace shaderd
