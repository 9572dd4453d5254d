#include "server/project/files/folder_walk.h"

#include <algorithm>

#include "server/project/hosts/host_tables.h"
#include "server/project/inference/names.h"
#include "server/project/support/glob.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// Git has no `{a,b}`, so a brace in one of its patterns stands for itself.
std::string escapeBraces(std::string_view pattern) {
  std::string escaped;
  bool isEscaped = false;
  for (const char character : pattern) {
    escaped.append(character == '{' && !isEscaped ? "\\" : "").push_back(character);
    isEscaped = character == '\\' && !isEscaped;
  }
  return escaped;
}

class IgnoreRules {
 public:
  /// With the rules of the folders above `folder`, up to the top of its repository if it is in one.
  IgnoreRules(const Disk& disk, const std::string& folder) : disk_(disk) {
    std::vector<std::string> above;
    for (std::string current = folder; disk_.kindOf(current + "/.git") == FileKind::Absent;) {
      current = std::string(folderOf(current));
      if (current.empty()) {
        return;
      }
      above.insert(above.begin(), current);
    }
    for (const std::string& current : above) {
      enter(current);
    }
    // Whoever asks for an ignored folder wants what is in it.
    std::erase_if(rules_,
                  [&](const Rule& rule) { return matchesGlob(rule.pattern, shortenPath(folder, rule.folder)); });
  }

  void enter(const std::string& folder) {
    if (disk_.kindOf(folder + "/.git") != FileKind::Absent) {
      repositories_.push_back(folder);
    }
    std::string problem;
    const std::string text = disk_.readText(folder + "/.gitignore", problem).value_or("");
    for (std::string_view line : split(text, '\n')) {
      line = trim(line);
      if (line.empty() || line.starts_with('#')) {
        continue;
      }
      Rule rule{.folder = folder, .isNegated = line.starts_with('!'), .isForFolders = line.ends_with('/')};
      line.remove_prefix(rule.isNegated ? 1 : 0);
      rule.pattern = escapeBraces(line.substr(0, line.size() - (rule.isForFolders ? 1 : 0)));
      rules_.push_back(std::move(rule));
    }
  }

  void leave(const std::string& folder) {
    std::erase_if(rules_, [&](const Rule& rule) { return rule.folder == folder; });
    std::erase(repositories_, folder);
  }

  bool ignores(std::string_view path, bool isFolder) const {
    if (isFolder && (fileNameOf(path).starts_with('.') || fileNameOf(path) == "node_modules")) {
      return true;
    }
    const auto last = std::find_if(rules_.rbegin(), rules_.rend(), [&](const Rule& rule) {
      // A rule does not reach into a repository that is nested in its own.
      const bool isInForce = repositories_.empty() || isWithin(rule.folder, repositories_.back());
      return isInForce && (isFolder || !rule.isForFolders) && matchesGlob(rule.pattern, shortenPath(path, rule.folder));
    });
    return last != rules_.rend() && !last->isNegated;
  }

 private:
  struct Rule {
    std::string folder;
    std::string pattern;
    bool isNegated;
    bool isForFolders;
  };

  const Disk& disk_;
  std::vector<Rule> rules_;
  /// The tops of those that have been entered, the innermost last.
  std::vector<std::string> repositories_;
};

/// The depth of the recursion is bounded by the longest path that the system allows.
void walkFolder(const Disk& disk, const std::string& folder, bool isRecursive, IgnoreRules& rules,
                FolderContents& contents, const Monitor& monitor) {
  monitor.poll();
  rules.enter(folder);
  const std::vector<FolderEntry> entries = disk.listFolder(folder);
  if (entries.empty() && !disk.canList(folder)) {
    contents.unreadableFolders.push_back(folder);
  }
  for (const FolderEntry& entry : entries) {
    const std::string path = childOf(folder, entry.name);
    if (entry.kind == FileKind::Folder && isRecursive && !entry.isLink && !rules.ignores(path, true)) {
      walkFolder(disk, path, isRecursive, rules, contents, monitor);
    }
    const bool mayBeShader = entry.kind == FileKind::Regular && mayBeShaderFile(path);
    const bool isProgram = entry.kind == FileKind::Regular && findHostOfProgram(path) != nullptr;
    if ((!mayBeShader && !isProgram) || rules.ignores(path, false)) {
      continue;
    }
    if (mayBeShader) {
      contents.shaders.push_back(path);
    }
    if (isProgram) {
      contents.programs.push_back(path);
    }
  }
  rules.leave(folder);
}

}  // namespace

FolderContents listBelow(const Disk& disk, const std::string& folder, const Monitor& monitor) {
  FolderContents contents;
  IgnoreRules rules(disk, folder);
  walkFolder(disk, folder, true, rules, contents, monitor);
  for (std::vector<std::string>* paths : {&contents.shaders, &contents.programs, &contents.unreadableFolders}) {
    std::ranges::sort(*paths);
  }
  return contents;
}

std::vector<std::string> listNeighbours(const Disk& disk, const std::string& folder) {
  FolderContents contents;
  for (const std::string& current : {folder, std::string(folderOf(folder))}) {
    if (!current.empty()) {
      IgnoreRules rules(disk, current);
      walkFolder(disk, current, false, rules, contents, {});
    }
  }
  return std::move(contents.shaders);
}

bool isSkippedByWalk(const Disk& disk, const std::string& folder, const std::string& path, bool isFolder) {
  IgnoreRules rules(disk, folder);
  std::string current = folder;
  for (const std::string_view name : split(shortenPath(path, folder), '/')) {
    rules.enter(current);
    current = resolvePath(current, name);
    if (rules.ignores(current, isFolder || current != path)) {
      return true;
    }
  }
  return false;
}

}  // namespace shaderd::server
