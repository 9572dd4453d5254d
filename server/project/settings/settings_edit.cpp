#include "server/project/settings/settings_edit.h"

#include <algorithm>
#include <array>

#include "server/project/settings/jsonc.h"
#include "server/project/support/glob.h"

namespace shaderd::server {
namespace {

/// Erases a member of a well-formed object with the comma behind it or, if it has none, the one before. Comments stay.
void eraseMember(std::string& text, const JsonNode& object, const JsonNode& member) {
  const std::size_t blank = text.find_last_not_of(" \t", member.keyRange.begin - 1);
  const bool hasOwnLine =
      text[blank] == '\n' && text.find_first_not_of(", \t\r", member.range.end) == text.find('\n', member.range.end);
  if (member.comma) {
    text.erase(*member.comma, 1);
  }
  const std::size_t begin = hasOwnLine ? blank + 1 : member.keyRange.begin;
  text.erase(begin, (hasOwnLine ? text.find('\n', member.range.end) + 1 : member.range.end) - begin);
  if (!member.comma && &member != &object.children.front()) {
    text.erase((&member - 1)->comma.value(), 1);
  }
}

}  // namespace

std::string jsonText(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::string> withMember(std::string text, std::span<const std::string> keys,
                                      const std::optional<std::string>& value) {
  std::vector<SettingsProblem> problems;
  const JsonNode root = parseJsonc(text, problems);
  const std::string lineEnd = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  if (problems.empty() && root.range.length() == 0) {
    return withMember(text + (text.empty() || text.ends_with('\n') ? "" : lineEnd) + "{}" + lineEnd, keys, value);
  }
  const JsonNode* object = &root;
  std::size_t depth = 0;
  for (; depth + 1 < keys.size() && object->find(keys[depth]) != nullptr; ++depth) {
    object = object->find(keys[depth]);
  }
  if (!problems.empty() || object->kind != JsonNode::Kind::Object) {
    return std::nullopt;
  }
  const auto newLine = [&](std::size_t level) { return lineEnd + std::string(2 * level, ' '); };
  if (const JsonNode* member = object->find(keys[depth]); member != nullptr && value) {
    text.replace(member->range.begin, member->range.length(), *value);
  } else if (member != nullptr) {
    eraseMember(text, *object, *member);
  } else if (value) {
    std::string added = *value;
    for (std::size_t level = keys.size(); level > depth; --level) {
      added.insert(0, newLine(level) + jsonText(keys[level - 1]) + ": ");
      if (level - 1 > depth) {
        added.insert(0, "{").append(newLine(level - 1)).append("}");
      }
    }
    const bool isTight = text[object->range.begin + 1] == '}';
    text.insert(object->range.begin + 1,
                added + (object->children.empty() ? "" : ",") + (isTight ? newLine(depth) : ""));
  }
  return text;
}

namespace {

/// Appends the JSON `element` to the list under `key`, unless that has the string `value` already.
std::optional<std::string> withElement(std::string text, const std::string& key, const std::string& element,
                                       std::optional<std::string_view> value) {
  std::vector<SettingsProblem> problems;
  const JsonNode root = parseJsonc(text, problems);
  const JsonNode* list = root.find(key);
  if (!problems.empty() || list == nullptr) {
    return withMember(std::move(text), std::array{key}, "[" + element + "]");
  }
  if (list->kind == JsonNode::Kind::String) {
    return text.insert(list->range.end, ", " + element + "]").insert(list->range.begin, "[");
  }
  if (list->kind != JsonNode::Kind::Array) {
    return std::nullopt;
  }
  if (list->children.empty()) {
    return text.insert(list->range.begin + 1, element);
  }
  const bool isThere = value && std::ranges::count(list->children, *value, &JsonNode::text) > 0;
  return text.insert(list->children.back().range.end, isThere ? "" : ", " + element);
}

}  // namespace

std::optional<std::string> withIncludePath(std::string text, std::string_view folder) {
  return withElement(std::move(text), "includePaths", jsonText(folder), folder);
}

std::optional<std::string> withRule(std::string text, std::string_view file, std::string_view key,
                                    std::string_view value) {
  const std::string rule =
      "{\"files\": " + jsonText(patternOfPath(file)) + ", " + jsonText(key) + ": " + std::string(value) + "}";
  return withElement(std::move(text), "rules", rule, std::nullopt);
}

}  // namespace shaderd::server
