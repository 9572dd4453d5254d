#include "server/project/support/glob.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "frontend/lex/characters.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

/// Matching recurses once for each level. Braces that nest deeper stand for themselves.
constexpr int kMaxBraceDepth = 16;

char32_t takeClassMember(std::string_view& members) {
  members.remove_prefix(members.size() > 1 && members[0] == '\\' ? 1 : 0);
  const CodePoint member = decodeCharacter(members);
  members.remove_prefix(member.length);
  return member.value;
}

bool isInCharacterClass(std::string_view members, char32_t character) {
  const bool isNegated = members.starts_with('!') || members.starts_with('^');
  members.remove_prefix(isNegated ? 1 : 0);
  while (!members.empty()) {
    const char32_t first = takeClassMember(members);
    char32_t last = first;
    if (members.size() > 1 && members[0] == '-') {
      members.remove_prefix(1);
      last = takeClassMember(members);
    }
    if (first <= character && character <= last) {
      return !isNegated;
    }
  }
  return isNegated;
}

/// Of the class that `pattern` opens, in which a `]` that comes first is a member. 1 if it is not closed.
std::size_t lengthOfCharacterClass(std::string_view pattern) {
  const std::size_t first = pattern.starts_with("[!") || pattern.starts_with("[^") ? 2 : 1;
  for (std::size_t at = first; at < pattern.size(); at += pattern[at] == '\\' ? 2 : 1) {
    if (pattern[at] == ']' && at > first) {
      return at + 1;
    }
  }
  return 1;
}

/// The offset of the first `wanted` that is neither escaped nor inside braces, or else the size of `text`.
std::size_t findOutsideBraces(std::string_view text, char wanted) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && depth < kMaxBraceDepth; at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == wanted && depth == 0) {
      return at;
    }
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
  }
  return text.size();
}

std::string_view firstGlobElement(std::string_view pattern) {
  if (pattern.starts_with("**/")) {
    return pattern.substr(0, 3);
  }
  if (pattern.starts_with("**") || pattern.starts_with('\\')) {
    return pattern.substr(0, 2);
  }
  if (pattern.starts_with('{')) {
    const std::size_t closer = 1 + findOutsideBraces(pattern.substr(1), '}');
    return pattern.substr(0, closer < pattern.size() ? closer + 1 : 1);
  }
  return pattern.substr(0, pattern.starts_with('[') ? lengthOfCharacterClass(pattern) : 1);
}

/// Adds the offsets at which a match of `element` that starts at `begin` can end.
void addMatchEnds(std::string_view element, std::string_view path, std::size_t begin, std::vector<std::size_t>& ends) {
  const std::string_view rest = path.substr(begin);
  if (element.starts_with('*')) {
    const std::size_t last = element == "*" ? std::min(path.find('/', begin), path.size()) : path.size();
    for (std::size_t end = begin; end <= last; ++end) {
      if (element != "**/" || end == begin || path[end - 1] == '/') {
        ends.push_back(end);
      }
    }
  } else if (element == "?" || (element.size() > 1 && element[0] == '[')) {
    if (rest.empty() || rest[0] == '/') {
      return;
    }
    const CodePoint character = decodeCharacter(rest);
    if (element == "?" || isInCharacterClass(element.substr(1, element.size() - 2), character.value)) {
      ends.push_back(begin + character.length);
    }
  } else if (rest.starts_with(element.back())) {
    ends.push_back(begin + 1);
  }
}

/// The offsets at which a match of `pattern` that starts at one of `offsets` can end. Following all at once avoids
/// backtracking, which can take exponential time.
std::vector<std::size_t> findMatchEnds(std::string_view pattern, std::string_view path,
                                       std::vector<std::size_t> offsets) {
  std::vector<std::size_t> ends;
  while (!pattern.empty() && !offsets.empty()) {
    const std::string_view element = firstGlobElement(pattern);
    pattern.remove_prefix(element.size());
    ends.clear();
    if (element.size() > 1 && element[0] == '{') {
      const std::string_view choices = element.substr(1, element.size() - 2);
      for (std::size_t at = 0; at <= choices.size();) {
        const std::string_view choice = choices.substr(at, findOutsideBraces(choices.substr(at), ','));
        std::ranges::copy(findMatchEnds(choice, path, offsets), std::back_inserter(ends));
        at += choice.size() + 1;
      }
    } else {
      for (const std::size_t begin : offsets) {
        addMatchEnds(element, path, begin, ends);
      }
    }
    std::sort(ends.begin(), ends.end());
    offsets.assign(ends.begin(), std::unique(ends.begin(), ends.end()));
  }
  return offsets;
}

}  // namespace

bool matchesGlob(std::string_view pattern, std::string_view path) {
  if (pattern.find('/') == std::string_view::npos) {
    path = fileNameOf(path);
  } else if (pattern.starts_with('/') || pattern.starts_with("./")) {
    pattern.remove_prefix(pattern.find('/') + 1);
  }
  const std::vector<std::size_t> ends = findMatchEnds(pattern, path, {0});
  return !ends.empty() && ends.back() == path.size();
}

bool matchesFileOrFolder(std::string_view pattern, std::string_view path) {
  if (pattern.ends_with('/')) {
    pattern.remove_suffix(1);
  } else if (matchesGlob(pattern, path)) {
    return true;
  }
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos && !isAbsolute(path);
       slash = path.find('/', slash + 1)) {
    if (matchesGlob(pattern, path.substr(0, slash))) {
      return true;
    }
  }
  return false;
}

std::string patternOfPath(std::string_view path) {
  std::string pattern = path.find('/') == std::string_view::npos ? "/" : "";
  for (const char character : path) {
    if (std::string_view("\\*?[{").find(character) != std::string_view::npos) {
      pattern += '\\';
    }
    pattern += character;
  }
  return pattern;
}

}  // namespace shaderd::server
