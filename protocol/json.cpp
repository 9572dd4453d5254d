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

/// Whether the byte is ASCII that stands for itself in a string.
bool needsNoEscape(char byte) {
  return byte >= ' ' && static_cast<unsigned char>(byte) < 0x80 && byte != '"' && byte != '\\';
}

/// The length of the longest start of `text` that needs no escapes. Looks at eight bytes at a time.
std::size_t plainLength(std::string_view text) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::size_t length = 0;
  for (std::uint64_t bytes = 0; length + sizeof(bytes) <= text.size(); length += sizeof(bytes)) {
    std::memcpy(&bytes, text.data() + length, sizeof(bytes));
    // Each difference sets a top bit if, and only if, some ASCII byte is below what is taken from it.
    const std::uint64_t marks =
        bytes | (bytes - kOnes * ' ') | ((bytes ^ kOnes * '"') - kOnes) | ((bytes ^ kOnes * '\\') - kOnes);
    if ((marks & kOnes * 0x80) != 0) {
      break;
    }
  }
  while (length < text.size() && needsNoEscape(text[length])) {
    ++length;
  }
  return length;
}

void appendLongString(std::string_view text, std::string& output) {
  output.reserve(output.size() + text.size() + text.size() / 8);
  output += '"';
  while (!text.empty()) {
    std::size_t length = plainLength(text);
    if (length > 0) {
      output += text.substr(0, length);
    } else if (text.front() == '\n' || text.front() == '"') {
      output += '\\';
      output += text.front() == '\n' ? 'n' : '"';
      length = 1;
    } else {
      length = std::min(text.find('\n'), text.size());
      const std::string quoted = dump(text.substr(0, length));
      output.append(quoted, 1, quoted.size() - 2);
    }
    text.remove_prefix(length);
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
