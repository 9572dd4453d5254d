// Small operations on text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shaderd::server {

std::string_view trim(std::string_view text);

/// Leaves out empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// In lower case: "sky", "vertex" and "shader" of `skyVertexShader`. Some may be empty.
std::vector<std::string> wordsOfName(std::string_view name);

/// Nothing unless all of `text` is a decimal number.
std::optional<int> parseInteger(std::string_view text);

/// " (did you mean 'x'?)" for the candidate nearest to `word`, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace shaderd::server
