#include "server/project/files/path_patterns.h"

#include <algorithm>
#include <set>

#include "server/project/support/glob.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

void addWithSubfolders(const Disk& disk, const std::string& folder, std::set<std::string>& folders) {
  constexpr std::size_t kMaxFolders = 10'000;
  if (folders.size() >= kMaxFolders || !folders.insert(folder).second) {
    return;
  }
  for (const FolderEntry& entry : disk.listFolder(folder)) {
    if (entry.kind == FileKind::Folder && !entry.isLink && !entry.name.starts_with('.')) {
      addWithSubfolders(disk, childOf(folder, entry.name), folders);
    }
  }
}

}  // namespace

std::vector<std::string> expandPathPattern(const Disk& disk, const std::string& pattern, FileKind kind) {
  if (!isPathPattern(pattern) || folderOf(pattern).empty() || disk.kindOf(pattern) != FileKind::Absent) {
    return disk.kindOf(pattern) == kind ? std::vector{pattern} : std::vector<std::string>();
  }
  const std::string_view name = fileNameOf(pattern);
  std::set<std::string> found;
  for (const std::string& folder : expandPathPattern(disk, std::string(folderOf(pattern)), FileKind::Folder)) {
    if (name == "**" && kind == FileKind::Folder) {
      addWithSubfolders(disk, folder, found);
      continue;
    }
    for (const FolderEntry& entry : disk.listFolder(folder)) {
      if (entry.kind == kind && matchesGlob(name, entry.name)) {
        found.insert(childOf(folder, entry.name));
      }
    }
  }
  if (name == "**" && kind != FileKind::Folder) {
    return expandPathPattern(disk, pattern + "/*", kind);
  }
  return {found.begin(), found.end()};
}

}  // namespace shaderd::server
