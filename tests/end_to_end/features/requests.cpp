#include "tests/end_to_end/features/requests.h"

#include <algorithm>
#include <map>

namespace shaderd::test {
namespace {

std::size_t offsetIn(const std::string& text, const Json& position) {
  std::size_t offset = 0;
  for (int line = 0; line < position["line"]; ++line) {
    offset = text.find('\n', offset) + 1;
  }
  return offset + position["character"].get<std::size_t>();
}

}  // namespace

Json askAt(const Buffer& buffer, std::string_view feature, std::string_view marked, Json params) {
  params["position"] = buffer.positionOf(marked);
  return buffer.ask("textDocument/" + std::string(feature), params);
}

std::string placeOf(const Json& location) {
  if (location.is_null()) {
    return "nowhere";
  }
  const std::string uri = location.value("uri", "");
  const Json& start = location["range"]["start"];
  return uri.substr(uri.rfind('/') + 1) + (uri.empty() ? "" : ":") + std::to_string(start["line"].get<int>() + 1) +
         ":" + std::to_string(start["character"].get<int>() + 1);
}

std::vector<std::string> placesOf(const Json& locations) {
  std::vector<std::string> places(locations.size());
  std::transform(locations.begin(), locations.end(), places.begin(), placeOf);
  return places;
}

std::string edited(std::string text, const Json& edits) {
  std::multimap<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> lastFirst;
  for (const Json& edit : edits) {
    lastFirst.emplace(offsetIn(text, edit["range"]["start"]),
                      std::pair(offsetIn(text, edit["range"]["end"]), edit["newText"]));
  }
  for (const auto& [begin, change] : lastFirst) {
    text.replace(begin, change.first - begin, change.second);
  }
  return text;
}

}  // namespace shaderd::test
