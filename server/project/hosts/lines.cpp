#include "server/project/hosts/lines.h"

#include <algorithm>

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"

namespace shaderd::server {

std::vector<std::string_view> linesOf(std::string_view text) {
  text.remove_prefix(lengthOfByteOrderMark(text));
  const bool endsInFeeds = text.find('\r') == std::string_view::npos;
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t length = std::min(endsInFeeds ? text.find('\n') : text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, length));
    text.remove_prefix(length);
    removePrefix(text, "\r");
    removePrefix(text, "\n");
  }
  return lines;
}

void LineReader::skipBlanks() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
}

std::string_view LineReader::takeFirst(std::size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(taken.size());
  skipBlanks();
  return taken;
}

bool LineReader::take(std::string_view expected) {
  LineReader trial = *this;
  for (LineReader wanted(expected); !wanted.rest_.empty();) {
    const bool isName = isWordCharacter(wanted.rest_.front());
    if (isName ? trial.takeName() != wanted.takeName() : trial.takeFirst(1) != wanted.takeFirst(1)) {
      return false;
    }
  }
  *this = trial;
  return true;
}

std::string_view LineReader::takeName() {
  return takeFirst(std::ranges::find_if_not(rest_, isWordCharacter) - rest_.begin());
}

std::string_view LineReader::takeWord(std::string_view stops) {
  return takeFirst(std::min(rest_.find_first_of(" \t"), rest_.find_first_of(stops)));
}

std::string_view LineReader::rest() const {
  return rest_.substr(0, rest_.find_last_not_of(" \t") + 1);
}

bool LineReader::isAtEnd() const {
  return rest_.empty() || rest_.starts_with("//") || rest_.starts_with("/*");
}

bool mentions(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !isWordCharacter(text[at - 1])) && (end == text.size() || !isWordCharacter(text[end]))) {
      return true;
    }
  }
  return false;
}

}  // namespace shaderd::server
