// Substitution of numbered arguments into a message.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shaderd {

/// Replaces `{0}` to `{9}` in `pattern`. Other braces stand for themselves.
std::string substitute(std::string_view pattern, std::span<const std::string> arguments);

}  // namespace shaderd
