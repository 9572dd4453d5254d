// The files and folders that a path with wildcards stands for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/project/files/disk.h"

namespace shaderd::server {

inline bool isPathPattern(std::string_view path) {
  return path.find_first_of("*?{") != std::string_view::npos;
}

/// The matches of this kind, in alphabetical order. `pattern` is absolute; `**` passes over hidden folders and links.
/// Whatever part of it exists as it is written stands for itself, since a folder's name may have a wildcard in it.
std::vector<std::string> expandPathPattern(const Disk& disk, const std::string& pattern, FileKind kind);

}  // namespace shaderd::server
