#include "frontend/support/format.h"

namespace shaderd {

std::string substitute(std::string_view pattern, std::span<const std::string> arguments) {
  std::string result;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const bool isPlaceholder = pattern[at] == '{' && at + 2 < pattern.size() && pattern[at + 2] == '}';
    const auto index = isPlaceholder ? static_cast<std::size_t>(pattern[at + 1] - '0') : arguments.size();
    if (index < arguments.size()) {
      result += arguments[index];
      at += 2;
    } else {
      result += pattern[at];
    }
  }
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string inQuotes(std::string_view text) {
  return std::string("'").append(text).append("'");
}

}  // namespace shaderd
