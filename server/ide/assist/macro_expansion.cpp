// Items keep no tokens, so the use is preprocessed again, alone with the macros that were defined before it.
#include "server/ide/assist/macro_expansion.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "frontend/lex/characters.h"
#include "frontend/preprocess/predefined_macros.h"
#include "frontend/preprocess/preprocessor.h"
#include "server/ide/assist/scope.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kLongestExpansion = 300;  ///< In tokens.

class EmptyFileSystem : public FileSystem {
 public:
  IncludeResult findInclude(const IncludeRequest& /*request*/) override { return {}; }
};

/// Adds the `#line` directives that a segment carries out before `end`, an offset in its file.
void addLineDirectives(const Item& item, const TextSegment& segment, std::uint32_t end, std::vector<Location>& found) {
  const Location whole = segment.span.location();
  const std::string_view text = whole.file->text.from(whole.begin);
  const std::uint32_t length = std::min(whole.end, end) - whole.begin;
  if (text.substr(0, length).find('#') == std::string_view::npos) {
    return;
  }
  NameTable names;
  const std::uint32_t skipped = lengthOfByteOrderMark(text);
  Lexer lexer(names, text.substr(skipped), skipped, item.startsLine || segment.base != 0);
  for (Token token = lexer.next(); token.range.begin < length; token = lexer.next()) {
    if (!token.is(TokenKind::Hash) || !token.startsLine()) {
      continue;
    }
    lexer.enterDirective();
    const bool isLine = names[lexer.next().text] == "line";
    lexer.leaveDirective();
    const auto holdsToken = [&](SourceRange range) { return range.contains(segment.base + token.range.begin); };
    const Location directive{whole.file, whole.begin + token.range.begin, whole.begin + lexer.offset()};
    const bool isNew = found.empty() || found.back().end <= directive.begin;
    if (isLine && isNew && std::ranges::none_of(item.inactiveRanges, holdsToken)) {
      found.push_back(directive);
    }
  }
}

/// Each with its line end.
std::vector<Location> lineDirectivesBefore(const Program& program, const Item& item, const Location& use) {
  std::vector<Location> found;
  for (const auto& earlier : std::span(program.items).first(item.index + 1)) {
    if (!earlier->dependencies.readsLineNumber) {
      continue;
    }
    for (const TextSegment& segment : earlier->segments) {
      const Location whole = segment.span.location();
      if (whole.file == use.file && whole.begin < use.begin) {
        addLineDirectives(*earlier, segment, use.begin, found);
      }
    }
  }
  return found;
}

/// The use and the `#line` directives before it, each on the line that it has in its file.
std::string onTheirLines(const Program& program, const Item& item, const Location& use) {
  const SourceText& source = use.file->text;
  std::vector<Location> parts = lineDirectivesBefore(program, item, use);
  parts.push_back(use);
  std::string text;
  std::uint32_t line = 0;
  for (const Location& part : parts) {
    // The space keeps the first line end from joining a CR before it.
    text.append(" ").append(std::max(source.lineOf(part.begin), line) - line, '\n');
    text.append(source.slice(part.begin, part.end));
    line = source.lineOf(part.end);
  }
  return text;
}

/// The opening `;` makes the whole text one item, and another marks the end of the definitions.
std::string isolate(const Program& program, const Item& item, const MacroUse& use) {
  const auto textOf = [](const Location& location) { return location.file->text.slice(location.begin, location.end); };
  // The count so far is not known here, so the counter stays a name.
  std::string text = ";\n#define __COUNTER__ __COUNTER__\n";
  for (const Decl* macro : visibleMacros(program, item, use.range.begin)) {
    if (const Item* source = program.sourceOf(*macro)) {
      text.append("#define ").append(textOf(source->locate({macro->nameRange.begin, macro->range.end}))).append("\n");
    }
  }
  return text.append(";\n").append(onTheirLines(program, item, item.locate(use.range)));
}

}  // namespace

std::string expandMacroUse(const Program& program, const Item& item, const MacroUse& use) {
  Program scratch;
  scratch.options = program.options;
  scratch.root = std::make_shared<const SourceFile>(
      SourceFile{item.locate(use.range).file->path, SourceText(isolate(program, item, use))});
  EmptyFileSystem files;
  Item scratchItem;
  ItemBuilder builder(scratch);
  Preprocessor preprocessor(builder, files);
  builder.begin(scratchItem);
  builder.setVersion(program.version);
  preprocessor.beginItem({scratch.root.get()});
  preprocessor.next();
  const Token endOfDefinitions = preprocessor.next();
  setLineNumber(builder, preprocessor.reader(), endOfDefinitions.range.begin, 1);

  std::vector<Token> tokens;
  for (Token token = preprocessor.next(); !token.is(TokenKind::EndOfFile); token = preprocessor.next()) {
    if (tokens.size() == kLongestExpansion) {
      return spell(tokens, scratch.names) + " ...";
    }
    tokens.push_back(token);
  }
  return spell(tokens, scratch.names);
}

}  // namespace shaderd::server
