#include "protocol/json.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

namespace shaderd::protocol {
namespace {

/// Longer strings, such as listings, are worth a quicker way than the library's, which decodes each character.
constexpr std::size_t kLongString = 4096;

std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Whether all is ASCII that stands for itself in a string. Looks at eight bytes at a time.
bool needsNoEscapes(std::string_view text) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  // Each difference sets a top bit if, and only if, some ASCII byte is below what is taken from it.
  const auto marksOf = [](std::uint64_t bytes) {
    return bytes | (bytes - kOnes * ' ') | ((bytes ^ kOnes * '"') - kOnes) | ((bytes ^ kOnes * '\\') - kOnes);
  };
  std::uint64_t marks = 0;
  std::uint64_t bytes = 0;
  for (; text.size() >= sizeof(bytes); text.remove_prefix(sizeof(bytes))) {
    std::memcpy(&bytes, text.data(), sizeof(bytes));
    marks |= marksOf(bytes);
  }
  bytes = kOnes * ' ';
  std::memcpy(&bytes, text.data(), text.size());
  return ((marks | marksOf(bytes)) & kOnes * 0x80) == 0;
}

void appendLongString(std::string_view text, std::string& output) {
  output.reserve(output.size() + text.size() + text.size() / 8);
  output += '"';
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (needsNoEscapes(line)) {
      output += line;
    } else {
      const std::string quoted = dump(line);
      output.append(quoted, 1, quoted.size() - 2);
    }
    output += line.size() < text.size() ? "\\n" : "";
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  output += '"';
}

/// Looks only through objects.
bool holdsLongString(const Json& value) {
  return value.is_object() ? std::any_of(value.begin(), value.end(), holdsLongString)
                           : value.is_string() && value.get_ref<const std::string&>().size() > kLongString;
}

void append(const Json& value, std::string& output) {
  if (!holdsLongString(value)) {
    output += dump(value);
    return;
  }
  if (value.is_string()) {
    appendLongString(value.get_ref<const std::string&>(), output);
    return;
  }
  char separator = '{';
  for (const auto& member : value.items()) {
    output += std::exchange(separator, ',');
    output += dump(member.key());
    output += ':';
    append(member.value(), output);
  }
  output += '}';
}

}  // namespace

std::string serialize(const Json& value, int indent) {
  if (indent >= 0 || !holdsLongString(value)) {
    return dump(value, indent);
  }
  std::string output;
  append(value, output);
  return output;
}

const Json& valueAt(const Json& root, std::string_view path) {
  static const Json kNull;
  const Json* value = &root;
  while (!path.empty()) {
    const std::size_t end = std::min(path.find('/', 1), path.size());
    const auto found = value->find(path.substr(1, end - 1));
    if (found == value->end()) {
      return kNull;
    }
    value = &*found;
    path.remove_prefix(end);
  }
  return *value;
}

namespace detail {

std::string_view takeName(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(std::min(names.find_first_not_of(", ", name.size()), names.size()));
  return name;
}

const Json* findField(const Json& object, std::string_view name, bool required) {
  const auto found = object.find(name);
  if (found != object.end() && !found->is_null()) {
    return &*found;
  }
  if (required) {
    throw Error(ErrorCode::InvalidParams, "the field '" + std::string(name) + "' is missing");
  }
  return nullptr;
}

}  // namespace detail
}  // namespace shaderd::protocol
