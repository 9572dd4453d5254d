// Conversions between `file:` URIs and paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shaderd::protocol {

/// The path of a `file:` URI, the same for every spelling of it: decoded, with forward slashes and an upper-case
/// drive letter. Nothing for another scheme.
std::optional<std::string> pathFromUri(std::string_view uri);

/// `path` must be absolute.
std::string uriFromPath(std::string_view path);

}  // namespace shaderd::protocol
