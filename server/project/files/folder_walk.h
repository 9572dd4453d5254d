// Lists the files of a folder that may be shaders or their headers.
#pragma once

#include <string>
#include <vector>

#include "server/project/files/disk.h"
#include "server/project/support/monitor.h"

namespace shaderd::server {

/// Paths, sorted.
struct FolderContents {
  /// The files that may be shaders or their headers.
  std::vector<std::string> shaders;
  /// Files in other languages, whose strings may be shaders.
  std::vector<std::string> programs;
  std::vector<std::string> unreadableFolders;
};

/// Skips what a .gitignore in or above `folder` names, hidden folders, `node_modules`, and links to folders.
FolderContents listBelow(const Disk& disk, const std::string& folder, const Monitor& monitor = {});

/// For a file that belongs to no workspace: the files in its folder and in the one above, but in no subfolder.
std::vector<std::string> listNeighbours(const Disk& disk, const std::string& folder);

/// Whether a walk from `folder` would skip `path`.
bool isSkippedByWalk(const Disk& disk, const std::string& folder, const std::string& path, bool isFolder);

}  // namespace shaderd::server
