#include "protocol/json.h"

#include <algorithm>

namespace shaderd::protocol {

std::string serialize(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string escape(std::string_view text) {
  const std::string quoted = serialize(text);
  return quoted.substr(1, quoted.size() - 2);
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
