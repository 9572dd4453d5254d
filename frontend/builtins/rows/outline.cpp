#include "frontend/builtins/rows/outline.h"

#include <algorithm>

namespace shaderd::builtins {
namespace {

/// Takes a line and the indented ones that continue it off the front of `text`.
std::string_view takeLogicalLine(std::string_view& text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && end + 1 < text.size() && text[end + 1] == ' ') {
    end = text.find('\n', end + 1);
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// What follows the first word of a line.
std::string_view afterFirstWord(std::string_view line) {
  const std::size_t space = line.find(' ');
  return space == std::string_view::npos ? std::string_view() : line.substr(space + 1);
}

DefinitionSource definitionIn(std::string_view line, DefinitionSource::Kind kind) {
  const std::string_view rest = afterFirstWord(line);
  return {rest.substr(0, rest.find(' ')), kind, rest.substr(rest.find('=') + 1)};
}

/// The last word before the parameters, without template parameters.
std::string_view nameIn(std::string_view head) {
  if (head.ends_with('>')) {
    head = head.substr(0, head.rfind('<'));
  }
  return head.substr(head.rfind(' ') + 1);
}

}  // namespace

void OutlineBuilder::add(std::string_view text) {
  using Kind = DefinitionSource::Kind;
  RowSource source;
  while (!text.empty()) {
    const std::string_view line = takeLogicalLine(text);
    if (line.empty() || line[0] == '#') {
      continue;
    }
    if (line[0] == '/') {
      source.documentation = afterFirstWord(line);
    } else if (line[0] == '[') {
      source.section = line;
    } else if (line == "link" || line.starts_with("link ")) {
      source.link = afterFirstWord(line);
    } else if (line.starts_with("set ")) {
      definitions_.push_back(definitionIn(line, Kind::Set));
    } else if (line.starts_with("exact set ")) {
      definitions_.push_back(definitionIn(afterFirstWord(line), Kind::ExactSet));
    } else if (line.starts_with("condition ")) {
      definitions_.push_back(definitionIn(line, Kind::Condition));
    } else {
      const std::size_t open = std::min(line.find('('), line.size());
      source.name = nameIn(line.substr(0, open));
      source.isMethod = line.substr(open).starts_with("(this ");
      source.text = line;
      rows_.push_back(source);
      source.documentation = {};
    }
  }
}

Outline OutlineBuilder::finish() {
  std::ranges::stable_sort(rows_, {}, &RowSource::name);
  return {rows_, definitions_};
}

}  // namespace shaderd::builtins
