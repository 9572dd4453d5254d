#include "server/tools/dependency_rule.h"

#include <algorithm>
#include <string_view>

namespace shaderd::server {
namespace {

/// No escape for these works everywhere, and Make would run what follows a semicolon or a line end as a command.
bool breaksRule(unsigned char character) {
  return character < ' ' || character == ';' || character == '|';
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
                                          std::string& problem) {
  const auto spell = [&problem](const std::string& path) {
    if (std::ranges::any_of(path, breaksRule)) {
      problem = "a dependency file cannot name '" + path + "', which has a ';', a '|' or a control character";
    }
    return escapeForMake(path);
  };
  problem.clear();
  std::string rule = spell(target) + ":";
  for (const std::string& dependency : dependencies) {
    rule += " \\\n  " + spell(dependency);
  }
  return problem.empty() ? std::optional(rule + "\n") : std::nullopt;
}

}  // namespace shaderd::server
