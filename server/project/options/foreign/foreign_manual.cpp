#include "server/project/options/foreign/foreign_manual.h"

#include <algorithm>
#include <vector>

#include "frontend/support/words.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// Whether a value must be attached to the spelling, which is also an option that takes none.
bool standsAlone(const ForeignCompiler& compiler, std::string_view spelling) {
  return std::ranges::any_of(compiler.options, [spelling](const ForeignOption& other) {
    return other.values.empty() && isAmong(spelling, other.spellings);
  });
}

/// `quote` goes around each spelling. The values follow the last.
std::string usageOf(const ForeignCompiler& compiler, const ForeignOption& option, const std::string& quote) {
  std::vector<std::string> forms;
  for (const std::string_view spelling : split(option.spellings, ' ')) {
    forms.emplace_back(spelling.substr(0, spelling.size() - (spelling.ends_with('*') ? 1 : 0)));
  }
  if (!option.values.empty()) {
    const bool isAttached =
        forms.back().ends_with('=') || (option.spellings.ends_with('*') && standsAlone(compiler, forms.back()));
    forms.back().append(isAttached ? "" : " ").append(option.values);
  }
  return quote + join(forms, quote + ", " + quote) + quote;
}

/// `ours`, with the placeholders of the values.
std::string equivalentOf(const ForeignOption& option) {
  const std::vector<std::string_view> patterns = split(option.values, ' ');
  std::string text;
  for (std::size_t at = 0; at < option.ours.size(); ++at) {
    if (option.ours[at] != '$') {
      text += option.ours[at];
      continue;
    }
    const std::string_view pattern = patterns[static_cast<std::size_t>(option.ours[++at] - '1')];
    if (pattern.ends_with('*')) {
      text += '*';
    } else {
      text += pattern.starts_with('[') ? pattern.substr(1, pattern.size() - 2) : pattern;
    }
  }
  return text;
}

std::string meaningOf(const ForeignOption& option) {
  using enum ForeignOption::Effect;
  if (option.effect == None || option.isRefused()) {
    return (option.effect == None ? "No effect: " : "Refused: ") + std::string(option.note);
  }
  if (!option.note.empty()) {
    return std::string(option.note);
  }
  if (option.ours.empty()) {
    return "As in `shaderd compile`";
  }
  return "As `" + equivalentOf(option) + (option.effect == Positional ? "`, for the inputs that follow" : "`");
}

std::string asTableCell(const std::string& text) {
  std::string cell;
  for (const char character : text) {
    cell.append(character == '|' ? "\\" : "").push_back(character);
  }
  return cell;
}

}  // namespace

std::string describeAsText(const ForeignCompiler& compiler) {
  std::string text = "Usage: " + std::string(compiler.name()) + " [OPTIONS] FILE...\n\nThis is shaderd, with the " +
                     "command line of " + std::string(compiler.name()) + ". 'shaderd compile --help' has more.\n\n";
  for (const ForeignOption& option : compiler.options) {
    text.append("  ").append(usageOf(compiler, option, "")).append("\n        ").append(meaningOf(option)).append("\n");
  }
  return text;
}

std::string describeAsMarkdown(const ForeignCompiler& compiler) {
  std::string text = "| Option | Here |\n|---|---|\n";
  for (const ForeignOption& option : compiler.options) {
    text.append("| ").append(asTableCell(usageOf(compiler, option, "`"))).append(" | ");
    text.append(asTableCell(meaningOf(option))).append(" |\n");
  }
  return text;
}

}  // namespace shaderd::server
