// File patterns, as in .gitignore.
#pragma once

#include <string>
#include <string_view>

namespace shaderd::server {

/// `*` and `?` match within one name, `**` across folders, `[a-z]` one of some characters and `{a,b}` one of some
/// patterns. A pattern with no slash is matched against the file's name alone; `path` is relative.
bool matchesGlob(std::string_view pattern, std::string_view path);

/// Also if it matches a folder that the file lies in. With a slash at its end, it matches only folders.
bool matchesFileOrFolder(std::string_view pattern, std::string_view path);

/// The pattern that matches this relative path and no other.
std::string patternOfPath(std::string_view path);

}  // namespace shaderd::server
