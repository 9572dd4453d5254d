#include "server/project/support/glob.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

bool isInCharacterClass(std::string_view members, char character) {
  const bool isNegated = members.starts_with('!') || members.starts_with('^');
  for (std::size_t at = isNegated ? 1 : 0; at < members.size(); ++at) {
    const char first = members[at];
    if (at + 2 < members.size() && members[at + 1] == '-') {
      at += 2;
    }
    if (first <= character && character <= members[at]) {
      return !isNegated;
    }
  }
  return isNegated;
}

std::string_view firstGlobElement(std::string_view pattern) {
  if (pattern.starts_with("**/")) {
    return pattern.substr(0, 3);
  }
  if (pattern.starts_with("**") || pattern.starts_with('\\')) {
    return pattern.substr(0, 2);
  }
  const bool opensGroup = pattern[0] == '[' || pattern[0] == '{';
  const std::size_t closer = opensGroup ? pattern.find(pattern[0] == '[' ? ']' : '}') : 0;
  return pattern.substr(0, closer == std::string_view::npos ? 1 : closer + 1);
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
    if (!rest.empty() && rest[0] != '/' &&
        (element == "?" || isInCharacterClass(element.substr(1, element.size() - 2), rest[0]))) {
      ends.push_back(begin + 1);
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
      for (const std::string_view choice : split(element.substr(1, element.size() - 2), ',')) {
        std::ranges::copy(findMatchEnds(choice, path, offsets), std::back_inserter(ends));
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
