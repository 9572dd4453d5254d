#include "server/project/hosts/strings/script_elements.h"

#include <algorithm>
#include <string>

#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

std::string_view attributeOf(std::string_view tag, std::string_view name) {
  const std::string lowered = lowerCase(tag);
  for (std::size_t at = lowered.find(name); at != std::string::npos; at = lowered.find(name, at + 1)) {
    LineReader reader(tag.substr(at + name.size()));
    if (at > 0 && tag[at - 1] <= ' ' && reader.take("=")) {
      if (!reader.take("\"")) {
        reader.take("'");
      }
      return reader.takeWord("\"'>\r\n");
    }
  }
  return {};
}

}  // namespace

std::vector<ScriptElement> findScriptElements(std::string_view page) {
  const std::string lowered = lowerCase(page);
  std::vector<ScriptElement> elements;
  for (std::size_t at = lowered.find('<'); at < lowered.size(); at = lowered.find('<', at + 1)) {
    if (lowered.compare(at, 4, "<!--") == 0) {
      at = std::min(lowered.find("-->", at), lowered.size());
    } else if (lowered.compare(at, 7, "<script") == 0) {
      const std::size_t begin = std::min(lowered.find('>', at), lowered.size() - 1) + 1;
      const std::size_t end = std::min(lowered.find("</script", begin), lowered.size());
      const std::string_view tag = page.substr(at, begin - at);
      const std::string type = lowerCase(attributeOf(tag, "type"));
      const bool namesShader = type.starts_with("x-shader") || type.find("glsl") != std::string::npos;
      elements.push_back(
          {.range = rangeIn(page, page.substr(at, end - at)),
           .content = rangeIn(page, page.substr(begin, end - begin)),
           .id = attributeOf(tag, "id"),
           .type = attributeOf(tag, "type"),
           .isProgram = type.empty() || isAmong(type, "module text/javascript application/javascript text/babel"),
           .isShader = namesShader && type.find("wgsl") == std::string::npos &&
                       !trim(page.substr(begin, end - begin)).empty()});
      at = end;
    }
  }
  return elements;
}

}  // namespace shaderd::server
