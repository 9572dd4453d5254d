#include "server/project/hosts/strings/string_text.h"

#include <algorithm>

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxSources = 64;
constexpr std::string_view kWhiteSpace = " \t\r\n";

std::size_t nameLengthOf(std::string_view text) {
  return std::ranges::find_if_not(text, isWordCharacter) - text.begin();
}

/// The length of what starts `text` if it is no shader code but a place for the program to fill: `$name`, `${name}`,
/// `@name@`, `{name}`, `{{ name }}`, `{% tag %}`, `%s`, `%(name)s` or `%NAME%`.
std::size_t placeholderLengthOf(std::string_view text, bool isFormat) {
  constexpr std::size_t kLongest = 80;
  text = text.substr(0, kLongest);
  text = text.substr(0, text.find_first_of("\r\n"));
  const auto upTo = [text](std::string_view end) {
    return text.find(end, 1) == std::string_view::npos ? 0 : text.find(end, 1) + end.size();
  };
  if (text.starts_with("${") || (isFormat && text.starts_with('{'))) {
    return upTo("}");
  }
  if (text.starts_with('$') || text.starts_with('@')) {
    const std::size_t end = 1 + nameLengthOf(text.substr(1));
    return end == 1 ? 0 : end + (text.substr(end).starts_with(text.front()) ? 1 : 0);
  }
  if (text.starts_with('%')) {
    if (const std::size_t end = 1 + nameLengthOf(text.substr(1)); end > 2 && text.substr(end).starts_with('%')) {
      return end + 1;
    }
    const std::size_t letter = text.find_first_not_of("0123456789.-+#lz", text.starts_with("%(") ? upTo(")") : 1);
    const bool isConversion = letter < text.size() && isAmong(text.substr(letter, 1), "s d i u f g") &&
                              nameLengthOf(text.substr(letter)) == 1;
    return isConversion ? letter + 1 : 0;
  }
  if (text.starts_with("{%")) {
    return upTo("%}");
  }
  const std::size_t length = text.starts_with("{{") ? upTo("}}") : upTo("}");
  const std::string_view inner = text.substr(0, length);
  const std::size_t name = inner.find_first_not_of("{ ");
  const bool holdsName =
      name < inner.size() && isLetter(inner[name]) && inner.find_first_of(";,(=\\") == std::string_view::npos;
  return holdsName ? length : 0;
}

/// Whether a function's body opens with two braces, as it must for `format`.
bool isFormatString(std::string_view content) {
  for (std::size_t at = content.find("{{"); at != std::string_view::npos; at = content.find("{{", at + 2)) {
    const std::size_t before = content.substr(0, at).find_last_not_of(kWhiteSpace);
    if (before != std::string_view::npos && content[before] == ')' &&
        placeholderLengthOf(content.substr(at), false) == 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

StringText::StringText(std::string_view program, const StringValues& values, const StringValue& value)
    : program_(program), values_(values) {
  if (value.continuesOther) {
    add(Part::Kind::Hole, {value.range.begin, value.range.begin}, " ");
  }
  addValue(value);
  if (value.isContinued) {
    add(Part::Kind::Hole, {value.range.end, value.range.end}, " ");
  }
}

bool StringText::hasHoles() const {
  return std::ranges::count(parts_, Part::Kind::Hole, &Part::kind) > 0;
}

bool StringText::startsWithHole() const {
  const auto hole = std::ranges::find(parts_, Part::Kind::Hole, &Part::kind);
  return hole != parts_.end() && decoded_.find_first_not_of(kWhiteSpace) >= hole->start;
}

void StringText::add(Part::Kind kind, SourceRange range, std::string_view text) {
  if (kind != Part::Kind::Text || !text.empty()) {
    parts_.push_back({kind, range, decoded_.size(), text.size(), literal_});
    decoded_ += text;
  }
}

void StringText::addValue(const StringValue& value) {
  sources_.insert(&value);
  for (const StringValue::Operand& operand : value.operands) {
    if (operand.literal != nullptr) {
      addLiteral(*operand.literal);
    } else {
      addExpression(operand.range, textAt(program_, operand.range));
    }
    if (operand.endsLine) {
      const std::uint32_t end = operand.literal != nullptr ? operand.literal->content.end : operand.range.end;
      add(Part::Kind::LineEnd, {end, std::min<std::uint32_t>(end + 1, program_.size())}, "\n");
    }
  }
}

void StringText::addLiteral(const StringLiteral& literal) {
  const bool isFormat = literal.doublesBraces || isFormatString(textAt(program_, literal.content));
  doublesBraces_ |= isFormat;
  auto interpolation = literal.interpolations.begin();
  for (std::uint32_t at = literal.content.begin; at < literal.content.end;) {
    literal_ = &literal;
    const bool isLast = interpolation == literal.interpolations.end();
    const std::uint32_t end = isLast ? literal.content.end : std::max(at, interpolation->begin);
    const std::string_view rest = textAt(program_, {at, end});
    const auto plain = static_cast<std::uint32_t>(std::min(rest.find_first_of("\\$@%{}"), rest.size()));
    if (rest.empty()) {
      const std::string_view inner = textAt(program_, *interpolation).substr(literal.doublesBraces ? 1 : 2);
      addExpression(*interpolation, inner.substr(0, inner.size() - 1));
      at = interpolation++->end;
    } else if (plain > 0) {
      add(Part::Kind::Text, {at, at + plain}, rest.substr(0, plain));
      at += plain;
    } else if (rest.front() == '\\' && literal.hasEscapes && rest.size() > 1) {
      at = addEscape(at, end);
    } else if ((isFormat && (rest.starts_with("{{") || rest.starts_with("}}"))) || rest.starts_with("%%")) {
      add(Part::Kind::Text, {at, at + 1}, rest.substr(0, 1));
      at += 2;
    } else if (const auto length = static_cast<std::uint32_t>(placeholderLengthOf(rest, isFormat));
               length > 0 && rest.front() != '\\' && rest.front() != '}' &&
               lineBefore(decoded_.size()).find("//") == std::string_view::npos) {
      add(Part::Kind::Hole, {at, at + length}, kHoleName);
      at += length;
    } else {
      add(Part::Kind::Text, {at, at + 1}, rest.substr(0, 1));
      ++at;
    }
  }
}

std::uint32_t StringText::addEscape(std::uint32_t at, std::uint32_t end) {
  const std::string_view rest = textAt(program_, {at + 1, end});
  const char letter = rest.front();
  if (letter == 'n') {
    add(Part::Kind::LineEnd, {at, at + 2}, "\n");
  } else if (letter == '\r' || letter == '\n') {
    return at + (rest.starts_with("\r\n") ? 3 : 2);
  } else if (isWordCharacter(letter)) {
    // A character by its number is a blank, or lies in a comment.
    const std::size_t length = letter == 'x' ? 3 : (letter == 'u' ? 5 : 1);
    const auto escapeEnd = static_cast<std::uint32_t>(at + 1 + std::min(length, nameLengthOf(rest)));
    add(Part::Kind::Replaced, {at, escapeEnd}, " ");
    return escapeEnd;
  } else if (letter == '"' && std::ranges::count(lineBefore(decoded_.size()), '"') % 2 == 1) {
    // No blank may come between a file's name and its closing quote.
    add(Part::Kind::Replaced, {at, at + 2}, "\"");
  } else {
    add(Part::Kind::Text, {at + 1, at + 2}, rest.substr(0, 1));
  }
  return at + 2;
}

std::string_view StringText::lineBefore(std::size_t offset) const {
  constexpr std::size_t kLongestLine = 1000;
  const std::string_view before =
      std::string_view(decoded_).substr(0, offset).substr(offset - std::min(offset, kLongestLine));
  return before.substr(before.find_last_of("\r\n") + 1);
}

bool StringText::isInConditional() const {
  int depth = 0;
  for (const std::string_view line : linesOf(decoded_)) {
    LineReader reader(line);
    const std::string_view directive = reader.take("#") ? reader.takeName() : "";
    depth += directive.starts_with("if") ? 1 : (directive == "endif" ? -1 : 0);
  }
  return depth > 0;
}

/// A short value takes the expression's place. A longer one is read where it stands, which a directive or a
/// conditional cannot reach.
void StringText::addExpression(SourceRange range, std::string_view expression) {
  const StringValue* constant = values_.findConstant(expression);
  std::string_view word = values_.findNumber(expression);
  if (constant != nullptr && constant->operands.size() == 1 && constant->operands.front().literal != nullptr) {
    word = textAt(program_, constant->operands.front().literal->content);
  }
  const bool isWord =
      !word.empty() && std::ranges::all_of(word, [](char it) { return isWordCharacter(it) || it == '.'; });
  const bool followsWord = !decoded_.empty() && isWordCharacter(decoded_.back());
  if (isWord && word.size() <= range.length() && !followsWord &&
      textAt(program_, range).find_first_of("\r\n") == std::string_view::npos) {
    add(Part::Kind::Replaced, range, std::string(range.length() - word.size(), ' ').append(word));
  } else if (constant != nullptr && !isWord && !sources_.contains(constant) && sources_.size() < kMaxSources &&
             !trim(lineBefore(decoded_.size())).starts_with('#') && !isInConditional()) {
    addValue(*constant);
  } else {
    add(Part::Kind::Hole, range, kHoleName);
  }
}

/// A hole that is a statement or a line of its own is left blank.
void StringText::addHole(const Part& part, Excerpt& excerpt) const {
  const std::string_view before = trim(lineBefore(part.start));
  const std::string_view after = std::string_view(decoded_).substr(part.start + part.length);
  const std::size_t next = after.find_first_not_of(" \t");
  const bool endsLine = next == std::string_view::npos || after[next] == '\n' || after[next] == '\r';
  const bool startsStatement =
      before.empty() || before.ends_with(kHoleName) || before.find_last_of(";{}") == before.size() - 1;
  const bool isBlank =
      part.range.length() < kHoleName.size() ||
      (startsStatement && (endsLine || before.empty()) && (endsLine || isLetter(after[next]) || after[next] == '#'));
  const bool mayDeclare =
      isBlank || startsStatement || before.starts_with('#') || before.find_first_of("=(") == std::string_view::npos;
  excerpt.holes.push_back({part.range, mayDeclare && !before.starts_with("#define")});
  if (!isBlank) {
    excerpt.rewrites.push_back({part.range, std::string(kHoleName)});
  }
}

/// The program's line ends between two parts stand for the string's where they can, so that lines agree.
void StringText::addGap(const Part& previous, const Part& next, Excerpt& excerpt) const {
  const SourceRange gap = {previous.range.end, next.range.begin};
  const bool breaksLine = textAt(program_, gap).find_first_of("\r\n") != std::string_view::npos;
  if (previous.kind == Part::Kind::LineEnd) {
    if (!breaksLine && previous.range.length() > 0) {
      excerpt.rewrites.push_back({previous.range, "\n"});
    }
  } else if (breaksLine && next.kind != Part::Kind::LineEnd) {
    const std::string_view line = lineBefore(next.start);
    if (trim(line).starts_with('#') || line.find("//") != std::string_view::npos) {
      excerpt.rewrites.push_back({gap, std::string(gap.length(), ' ')});
    }
  }
}

void StringText::addExcerpts(const std::string& name, std::vector<Excerpt>& excerpts) const {
  const std::size_t first = excerpts.size();
  excerpts.push_back({.name = name});
  const Part* previous = nullptr;
  for (const Part& part : parts_) {
    if (previous != nullptr && part.range.begin < previous->range.end) {
      excerpts.push_back({.name = name + " " + std::to_string(excerpts.size() - first + 1)});
      excerpts[first].epilogue += excerptInclude(excerpts.back().name) + "\n";
    } else if (previous != nullptr) {
      addGap(*previous, part, excerpts.back());
    }
    Excerpt& excerpt = excerpts.back();
    excerpt.doublesBraces = doublesBraces_;
    excerpt.quoting =
        std::max({excerpt.quoting, Quoting::Raw, part.literal != nullptr ? part.literal->quoting : Quoting::Raw});
    if (part.kind == Part::Kind::Text && !excerpt.pieces.empty() && excerpt.pieces.back().end == part.range.begin) {
      excerpt.pieces.back().end = part.range.end;
    } else if (part.kind == Part::Kind::Text) {
      excerpt.pieces.push_back(part.range);
    } else if (part.kind == Part::Kind::Replaced) {
      excerpt.rewrites.push_back({part.range, decoded_.substr(part.start, part.length)});
    } else if (part.kind == Part::Kind::Hole) {
      addHole(part, excerpt);
    }
    previous = &part;
  }
}

}  // namespace shaderd::server
