// `#include` and `__has_include`.
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/model/language_features.h"
#include "frontend/preprocess/directive.h"
#include "frontend/support/limits.h"

namespace shaderd {
namespace {

constexpr std::string_view kIncludeCountState = "include count";

struct HeaderName {
  std::string spelling;
  bool isAngled = false;
  SourceRange range;
};

/// Not read as a string, since back slashes in it are no escapes and `//` is no comment. Reports if there is none.
std::optional<HeaderName> readHeaderName(const Directive& directive) {
  const auto fail = [&directive](SourceRange range) {
    directive.report(diag::kMalformedDirective, range, "\"FILE\" or <FILE>");
    return std::nullopt;
  };
  Lexer& lexer = directive.reader.lexer();
  const bool isAngled = lexer.skipCharacter('<');
  if (isAngled || lexer.skipCharacter('"')) {
    const std::uint32_t begin = lexer.offset() - 1;
    if (const auto spelling = lexer.readUpTo(isAngled ? '>' : '"')) {
      const SourceRange range{begin, lexer.offset()};
      directive.expectEnd(directive.nextToken());
      return HeaderName{std::string(*spelling), isAngled, range};
    }
    return fail(directive.range);
  }

  const LineTokens line = directive.restOfLine();
  const std::string text = spell(directive.expander.expandAll(line), directive.names());
  const bool isQuoted = text.starts_with('"') && text.ends_with('"');
  if (text.size() < 2 || (!isQuoted && !(text.starts_with('<') && text.ends_with('>')))) {
    return fail(line.empty() ? directive.range : line.front().range);
  }
  return HeaderName{text.substr(1, text.size() - 2), !isQuoted, join(line.front().range, line.back().range)};
}

std::vector<const SourceFile*> includeStack(const SourceReader& reader) {
  std::vector<const SourceFile*> files = {&reader.file()};
  for (const DirectiveFrame* frame = reader.innermostFrame(); frame != nullptr; frame = frame->parent.get()) {
    if (frame->kind != DirectiveFrame::Kind::Conditional) {
      files.push_back(frame->span.location().file);
    }
  }
  return files;
}

bool isOnceOnly(const Directive& directive, const SourceFile& file) {
  return directive.builder.state(state::kPragma, "once", toValue(&file)).has_value();
}

std::string_view baseName(const SourceFile& file) {
  return std::string_view(file.path).substr(file.path.find_last_of("/\\") + 1);
}

/// The chain of includes from `file` back to itself, if no conditional or `#pragma once` on the way could end it.
std::optional<std::string> endlessChain(const Directive& directive, const SourceFile& file) {
  std::string chain(baseName(file));
  const SourceFile* includer = &directive.reader.file();
  for (const DirectiveFrame* frame = directive.reader.innermostFrame();; frame = frame->parent.get()) {
    if ((frame != nullptr && frame->kind == DirectiveFrame::Kind::Conditional) || isOnceOnly(directive, *includer)) {
      return std::nullopt;
    }
    chain.insert(0, std::string(baseName(*includer)) + " -> ");
    if (includer == &file) {
      return chain;
    }
    if (frame == nullptr) {
      return std::nullopt;
    }
    includer = frame->span.location().file;
  }
}

/// Counts this include. Past a limit, reports once and refuses all that follow.
bool isWithinIncludeLimits(const Directive& directive, SourceRange range) {
  std::size_t depth = 0;
  std::size_t conditionals = 0;
  for (const DirectiveFrame* frame = directive.reader.innermostFrame(); frame != nullptr; frame = frame->parent.get()) {
    depth += frame->kind == DirectiveFrame::Kind::Include ? 1 : 0;
    conditionals += frame->kind == DirectiveFrame::Kind::Conditional ? 1 : 0;
  }
  std::uint64_t count = directive.builder.state(kIncludeCountState).value_or(0);
  if (count > limits::kIncludeCount) {
    return false;
  }
  if (depth >= limits::kIncludeDepth) {
    directive.report(diag::kLimitExceeded, range, "the nesting of includes", limits::kIncludeDepth);
    count = limits::kIncludeCount;
  } else if (conditionals > limits::kNesting) {
    directive.report(diag::kLimitExceeded, range, "the nesting of conditionals", limits::kNesting);
    count = limits::kIncludeCount;
  } else if (count == limits::kIncludeCount) {
    directive.report(diag::kLimitExceeded, range, "the number of includes", limits::kIncludeCount);
  }
  directive.builder.setState(count + 1, kIncludeCountState);
  return count < limits::kIncludeCount;
}

}  // namespace

bool hasInclude(const Directive& directive, std::string_view spelling, bool isAngled, SourceRange range) {
  // The entry has the item built again when files come or go.
  directive.builder.item().inclusions.push_back({range, nullptr});
  return directive.files.findInclude({includeStack(directive.reader), spelling, isAngled, true}).file != nullptr;
}

void handleInclude(const Directive& directive) {
  const std::optional<HeaderName> header = readHeaderName(directive);
  const SourceRange whole = directive.finishLine();
  if (!header) {
    directive.builder.setState(1, state::kLacksInclude);
    return;
  }

  IncludeResult found =
      directive.files.findInclude({includeStack(directive.reader), header->spelling, header->isAngled});
  directive.builder.item().inclusions.push_back({header->range, found.file.get()});
  if (!found.file) {
    directive.report(found.remark.empty() ? diag::kIncludeNotFound : diag::kIncludeUnreadable, header->range,
                     header->spelling, found.remark);
    directive.builder.setState(1, state::kLacksInclude);
    return;
  }
  directive.reader.retain(found.file);
  if (!found.remark.empty()) {
    directive.report(found.isGuess ? diag::kGuessedInclude : diag::kNonportableInclude, header->range, found.remark);
  }
  if (isOnceOnly(directive, *found.file)) {
    return;
  }
  if (directive.builder.program().options.features.has(LanguageFeature::IncludeOnce)) {
    directive.builder.setState(1, state::kPragma, "once", toValue(found.file.get()));
  }
  if (const std::optional<std::string> chain = endlessChain(directive, *found.file)) {
    directive.report(diag::kIncludeCycle, header->range, *chain);
  } else if (isWithinIncludeLimits(directive, header->range) &&
             directive.builder.spend(Budget::IncludedBytes, found.file->text.size(), {{}, header->range})) {
    directive.reader.enterFile(found.file, DirectiveFrame::Kind::Include, whole);
  }
}

}  // namespace shaderd
