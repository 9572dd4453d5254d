// Changes to the text of a shaderd.json that leave the rest of it as the user wrote it.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace shaderd::server {

/// `value` on one line. Bytes that are not UTF-8 are replaced.
std::string jsonText(const nlohmann::json& value);

/// `text`, which may be empty, with `folder` among its include paths. Nothing if `text` is not well formed.
std::optional<std::string> withIncludePath(std::string text, std::string_view folder);
/// The same, with a last rule that gives `key` the JSON `value` for one file.
std::optional<std::string> withRule(std::string text, std::string_view file, std::string_view key,
                                    std::string_view value);

/// `text` with the JSON `value` at the end of a path of keys; with no value, without that member. Nothing if `text` is
/// not well formed, or has something else than an object on the way.
std::optional<std::string> withMember(std::string text, std::span<const std::string> keys,
                                      const std::optional<std::string>& value);

}  // namespace shaderd::server
