#include "server/features/assist/doc_comment.h"

#include <algorithm>
#include <vector>

#include "server/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kLongestComment = 60;  ///< In lines.

/// A line that only draws a rule has no text.
std::string withoutMarkers(std::string_view line) {
  line = trim(line);
  if (line.ends_with("*/")) {
    line.remove_suffix(2);
  }
  if (line.find_first_not_of("/*-=~_# ") == std::string_view::npos) {
    return {};
  }
  line.remove_prefix(std::min(line.find_first_not_of("/*!"), line.size()));
  return std::string(trim(line.starts_with("< ") ? line.substr(1) : line));
}

std::string commentAbove(const SourceText& text, std::uint32_t line) {
  std::vector<std::string> lines;
  bool isInBlock = false;
  while (line-- > 0 && lines.size() < kLongestComment) {
    const std::string_view content = trim(text.line(line));
    const std::size_t opener = content.find("/*");
    isInBlock |= content.ends_with("*/");
    const bool followsCode = isInBlock && opener != std::string_view::npos && opener > 0;
    if (followsCode || (!isInBlock && !content.starts_with("//"))) {
      break;
    }
    lines.push_back(withoutMarkers(content));
    isInBlock &= opener != 0;
  }
  std::ranges::reverse(lines);
  return std::string(trim(join(lines, "\n")));
}

}  // namespace

std::string docCommentAt(const Location& declaration) {
  if (declaration.file == nullptr) {
    return {};
  }
  const SourceText& text = declaration.file->text;
  const std::uint32_t line = text.lineOf(declaration.begin);
  const std::string_view content = text.line(line);
  const std::size_t column = std::min<std::size_t>(declaration.begin - text.lineStart(line), content.size());
  const bool startsLine = content.substr(0, column).find_first_of("{;") == std::string_view::npos;
  if (std::string above = startsLine ? commentAbove(text, line) : ""; !above.empty()) {
    return above;
  }
  const std::size_t trailing = content.find("//", column);
  return trailing == std::string_view::npos ? "" : withoutMarkers(content.substr(trailing));
}

std::string docCommentOf(const Program& program, const Decl& declaration) {
  const auto ownComment = [&program](const Decl& own) {
    const Item* item = program.sourceOf(own);
    return item != nullptr ? docCommentAt(item->locate(own.range)) : "";
  };
  std::string comment = ownComment(declaration);
  if (comment.empty() && declaration.kind == DeclKind::Function) {
    comment = ownComment(declaration.first ? program[declaration.first] : program.definitionOf(declaration.id));
  }
  return comment;
}

}  // namespace shaderd::server
