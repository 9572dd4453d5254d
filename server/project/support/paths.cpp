#include "server/project/support/paths.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "frontend/support/letter_case.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

bool hasDrive(std::string_view path) {
  return path.size() >= 2 && path[1] == ':' && (path.size() == 2 || path[2] == '/');
}

bool isOnNetwork(std::string_view path) {
  return path.size() > 2 && path.starts_with("//") && path[2] != '/';
}

}  // namespace

bool isAbsolute(std::string_view path) {
  return path.starts_with('/') || hasDrive(path);
}

std::string resolvePath(std::string_view folder, std::string_view path) {
  std::string given(path);
  std::replace(given.begin(), given.end(), '\\', '/');
  if (!isAbsolute(given)) {
    given = childOf(folder, given);
  }
  if (hasDrive(given)) {
    given[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(given[0])));
  }
  std::string result;
  for (const std::string_view part : split(given, '/')) {
    if (part == "..") {
      result.resize(result.find('/') == std::string::npos ? result.size() : result.rfind('/'));
    } else if (part != ".") {
      result.append(result.empty() && !given.starts_with('/') ? "" : "/").append(part);
    }
  }
  return result.empty() || isOnNetwork(given) ? "/" + result : result;
}

std::string childOf(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path.append(folder).append(folder.ends_with('/') ? "" : "/").append(name);
  return path;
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
  const std::vector<std::string_view> pathNames = split(path, '/');
  const std::vector<std::string_view> folderNames = split(folder, '/');
  const auto [pathRest, folderRest] = std::ranges::mismatch(pathNames, folderNames);
  if (pathRest == pathNames.begin() && (hasDrive(path) || hasDrive(folder))) {
    return std::string(path);
  }
  std::vector<std::string> steps(folderNames.end() - folderRest, "..");
  std::for_each(pathRest, pathNames.end(), [&steps](std::string_view name) { steps.emplace_back(name); });
  return steps.empty() ? "." : join(steps, "/");
}

std::size_t distanceBetween(std::string_view first, std::string_view second) {
  const auto [firstRest, secondRest] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  return std::count(firstRest, first.end(), '/') + std::count(secondRest, second.end(), '/');
}

}  // namespace shaderd::server
