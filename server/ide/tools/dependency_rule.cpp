#include "server/ide/tools/dependency_rule.h"

#include <algorithm>
#include <string_view>

#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

/// No escape for these works everywhere, and Make would run what follows a semicolon or a line end as a command.
/// Make reads a rule that contains `=` as an assignment.
bool breaksRule(unsigned char character) {
  return character < ' ' || character == ';' || character == '|' || character == '=';
}

std::string escapeForMake(std::string_view path) {
  std::string escaped;
  std::size_t backSlashes = 0;
  for (const char character : path) {
    const bool endsDrive = character == ':' && escaped.size() == 1;
    if (character == ' ') {
      escaped.append(backSlashes + 1, '\\');
    } else if (character == '#' || (character == ':' && !endsDrive)) {
      escaped += '\\';
    } else if (character == '$') {
      escaped += '$';
    }
    escaped += character;
    backSlashes = character == '\\' ? backSlashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

std::optional<std::string> dependencyRule(const std::string& target, std::span<const std::string> dependencies,
                                          std::string_view folder, std::string& problem, std::string_view separator) {
  const auto spell = [&](std::string path, bool isTarget) {
    // A percent sign in the target would make a pattern of it.
    const auto isUnfit = [isTarget](char character) { return breaksRule(character) || (isTarget && character == '%'); };
    if (isAbsolute(path) && std::ranges::any_of(path, isUnfit)) {
      path = relativePath(resolvePath(folder, path), folder);
    }
    if (const auto unfit = std::ranges::find_if(path, isUnfit); unfit != path.end()) {
      problem = "a dependency file cannot name '" + path + "', which has " +
                (*unfit < ' ' ? "a control character" : "a '" + std::string(1, *unfit) + "'");
    }
    return escapeForMake(path);
  };
  problem.clear();
  std::string rule = spell(target, true) + ":";
  for (const std::string& dependency : dependencies) {
    rule.append(separator).append(spell(dependency, false));
  }
  return problem.empty() ? std::optional(rule + "\n") : std::nullopt;
}

}  // namespace shaderd::server
