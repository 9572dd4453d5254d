// Findings for people to read.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "frontend/lex/characters.h"
#include "frontend/lex/printable.h"
#include "protocol/encoding.h"
#include "server/cli/command.h"
#include "server/cli/findings.h"
#include "server/platform/platform.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/wording.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kExcerptContext = 160;
constexpr std::size_t kGutterWidth = 5;

std::uint32_t columnOf(const SourceText& text, std::uint32_t line, std::uint32_t offset) {
  return 1 + protocol::encodedLength(text.line(line).substr(0, offset - text.lineStart(line)),
                                     protocol::PositionEncoding::Utf16);
}

void addExcerpt(ShownLocation& place, std::string_view line, std::size_t begin, std::size_t end) {
  const std::size_t first = startOfCharacter(line, begin - std::min(begin, kExcerptContext));
  const std::size_t last = startOfCharacter(line, std::min(line.size(), begin + kExcerptContext));
  place.excerpt = printable(line.substr(first, last - first));
  std::size_t width = 0;
  for (std::size_t at = first; at < std::min(end, last); at += decodeCharacter(line.substr(at)).length) {
    if (at < begin) {
      place.marker += line[at] == '\t' ? '\t' : ' ';
    } else {
      ++width;
    }
  }
  place.marker += "^" + std::string(std::max<std::size_t>(width, 1) - 1, '~');
}

class TextRenderer {
 public:
  explicit TextRenderer(bool usesColor) : usesColor_(usesColor) {}

  void add(const Finding& finding) {
    addMessage(finding.place, finding.severity, finding.message + " [" + finding.code + "]");
    for (const std::string& fix : finding.fixes) {
      addRemark("fix: " + fix);
    }
    if (!finding.variants.empty()) {
      addRemark((finding.variants.size() == 1 ? "variant: " : "variants: ") + join(finding.variants, ", "));
    }
    for (const Finding::Note& note : finding.notes) {
      note.place.path.empty() ? addRemark("note: " + note.message)
                              : addMessage(note.place, Severity::Note, note.message);
    }
  }

  std::string take() { return std::move(text_); }

 private:
  std::string styled(std::string_view style, const std::string& text) const {
    return usesColor_ ? "\033[" + std::string(style) + "m" + text + "\033[0m" : text;
  }

  void addMessage(const ShownLocation& place, Severity severity, const std::string& message) {
    constexpr std::array<std::string_view, 4> kStyles = {"1;31", "1;33", "1;34", "1;36"};
    const std::string_view style = kStyles[static_cast<std::size_t>(severity)];
    const std::string line = std::to_string(place.line);
    const std::string gutter(std::max(kGutterWidth, line.size()), ' ');
    text_ += styled("1", printable(place.path) + ":" + line + ":" + std::to_string(place.column) + ": ");
    text_ += styled(style, std::string(severityWord(severity)) + ": ") + printable(message) + "\n";
    text_ += gutter.substr(line.size()) + line + " | " + place.excerpt + "\n";
    text_ += gutter + " | " + styled(style, place.marker) + "\n";
  }

  void addRemark(const std::string& remark) {
    text_ += std::string(kGutterWidth, ' ') + " = " + printable(remark) + "\n";
  }

  bool usesColor_;
  std::string text_;
};

}  // namespace

ShownLocation placeOf(const Location& location, std::string_view folder) {
  const SourceText& text = location.file->text;
  const std::uint32_t line = text.lineOf(location.begin);
  const std::uint32_t endLine = text.lineOf(location.end);
  ShownLocation place{.path = std::string(shortenPath(location.file->path, folder)),
                      .line = line + 1,
                      .column = columnOf(text, line, location.begin),
                      .endLine = endLine + 1,
                      .endColumn = columnOf(text, endLine, location.end)};
  const std::size_t begin = std::min<std::size_t>(location.begin - text.lineStart(line), text.line(line).size());
  addExcerpt(place, text.line(line), begin, begin + (location.end - location.begin));
  return place;
}

bool wantsColor(std::FILE* stream) {
  const char* terminal = std::getenv("TERM");
  return platform::isTerminal(stream) && std::getenv("NO_COLOR") == nullptr &&
         (!terminal || std::string_view(terminal) != "dumb");
}

std::string renderText(std::span<const Finding> findings, bool usesColor) {
  TextRenderer renderer(usesColor);
  for (const Finding& finding : findings) {
    renderer.add(finding);
  }
  return renderer.take();
}

std::string renderText(std::span<const Explanation> explanations) {
  std::string text;
  for (const Explanation& explanation : explanations) {
    text += printable(explanation.path) + "\n";
    for (const Reason& reason : explanation.reasons) {
      text += printable("  " + reason.subject + ": " + reason.value + " (" + reason.reason + ")") + "\n";
    }
  }
  return text;
}

}  // namespace shaderd::server
