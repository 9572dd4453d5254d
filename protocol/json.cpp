#include "protocol/json.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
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

using Group = std::uint64_t;

/// How many of the eight bytes, from the first, are ASCII that stands for itself in a string.
std::size_t plainLength(Group bytes) {
  static_assert(std::endian::native == std::endian::little);
  constexpr Group kOnes = 0x0101010101010101;
  // Each difference sets the top bit of the first ASCII byte that is below what is taken from it.
  const Group marks =
      bytes | (bytes - kOnes * ' ') | ((bytes ^ kOnes * '"') - kOnes) | ((bytes ^ kOnes * '\\') - kOnes);
  return std::countr_zero(marks & kOnes * 0x80) / CHAR_BIT;
}

/// Appends a start of `text` that needs no escapes but those of line feeds and quotes. Returns its length.
std::size_t appendSimpleStart(std::string_view text, std::string& output) {
  std::array<char, 4096> buffer;
  std::size_t read = 0;
  std::size_t written = 0;
  while (read + sizeof(Group) <= text.size() && written + 2 * sizeof(Group) <= buffer.size()) {
    Group bytes = 0;
    std::memcpy(&bytes, text.data() + read, sizeof(bytes));
    std::memcpy(buffer.data() + written, &bytes, sizeof(bytes));
    const std::size_t length = plainLength(bytes);
    if (length == sizeof(Group)) {
      read += sizeof(Group);
      written += sizeof(Group);
      continue;
    }
    read += length;
    written += length;
    if (text[read] != '\n' && text[read] != '"') {
      break;
    }
    buffer[written++] = '\\';
    buffer[written++] = text[read++] == '\n' ? 'n' : '"';
  }
  output.append(buffer.data(), written);
  return read;
}

void appendLongString(std::string_view text, std::string& output) {
  output.reserve(output.size() + text.size() + text.size() / 8);
  output += '"';
  while (!text.empty()) {
    std::size_t length = appendSimpleStart(text, output);
    if (length == 0) {
      length = std::min(text.find('\n'), text.size() - 1) + 1;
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
