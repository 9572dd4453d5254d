#include "server/support/paths.h"

#include <algorithm>
#include <filesystem>

#include "server/support/strings.h"

namespace shaderd::server {

std::string resolvePath(std::string_view folder, std::string_view path) {
  std::string given(path);
  std::replace(given.begin(), given.end(), '\\', '/');
  const bool hasDrive = given.size() > 2 && given[1] == ':' && given[2] == '/';
  if (!given.starts_with('/') && !hasDrive) {
    given.insert(0, std::string(folder) + "/");
  }
  std::string result;
  for (const std::string_view part : split(given, '/')) {
    if (part == "..") {
      result.resize(result.find('/') == std::string::npos ? result.size() : result.rfind('/'));
    } else if (part != ".") {
      result.append(result.empty() && !given.starts_with('/') ? "" : "/").append(part);
    }
  }
  return result.empty() ? "/" : result;
}

std::string currentFolder() {
  std::error_code ignored;
  return std::filesystem::current_path(ignored).generic_string();
}

std::string_view folderOf(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos || path == "/") {
    return {};
  }
  return path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view fileNameOf(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string extensionOf(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lowerCase(name.substr(dot + 1));
}

bool isWithin(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string_view shortenPath(std::string_view path, std::string_view folder) {
  if (!isWithin(path, folder) || path.size() == folder.size()) {
    return path;
  }
  return path.substr(folder.size() + (folder.ends_with('/') ? 0 : 1));
}

std::string relativePath(std::string_view path, std::string_view folder) {
  return std::filesystem::path(path).lexically_relative(folder).generic_string();
}

std::size_t distanceBetween(std::string_view first, std::string_view second) {
  const auto [firstRest, secondRest] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  return std::count(firstRest, first.end(), '/') + std::count(secondRest, second.end(), '/');
}

}  // namespace shaderd::server
