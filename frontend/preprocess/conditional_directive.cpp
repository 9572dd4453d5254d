// `#if` and its relatives. The branches that are not taken are skipped within the directive's own item.
#include <vector>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/preprocess/directive.h"
#include "frontend/support/limits.h"

namespace shaderd {
namespace {

bool evaluateTest(const Directive& directive) {
  const std::string_view name = directive.nameText();
  if (name == "if" || name == "elif") {
    const std::vector<std::int64_t> values = evaluateLine(directive, 1);
    return !values.empty() && values[0] != 0;
  }
  const Token macro = directive.expectIdentifier("a macro's name");
  if (!macro.text) {
    return false;
  }
  directive.expectEnd(directive.nextToken());
  return isDefined(directive, macro) == (name == "ifdef");
}

/// No item records this read: the engine drops the items that a change of the forced branches could reach.
bool evaluateCondition(const Directive& directive) {
  for (const ForcedBranch& forced : directive.builder.program().options.forcedBranches) {
    const Location location = directive.reader.locate(directive.range);
    if (forced.offset == location.begin && forced.path == location.file->path) {
      return forced.isTaken;
    }
  }
  return evaluateTest(directive);
}

/// Keeps count of the conditionals in skipped text, whose branches must be in order all the same.
void followNested(const Directive& directive, std::string_view name, SourceRange range, std::vector<bool>& sawElse) {
  if (name == "if" || name == "ifdef" || name == "ifndef") {
    sawElse.push_back(false);
  } else if (name == "endif") {
    sawElse.pop_back();
  } else if (name == "else" || name == "elif") {
    if (sawElse.back()) {
      directive.report(diag::kBranchAfterElse, range, name);
    }
    sawElse.back() = sawElse.back() || name == "else";
  }
}

/// Skips to the next `#elif`, `#else` or `#endif` of this conditional, and makes `directive` that one.
/// Returns false at the end of the file.
bool skipBranch(Directive& directive) {
  Lexer& lexer = directive.reader.lexer();
  SourceRange skipped{lexer.offset(), lexer.offset()};
  bool isFound = false;
  // For each conditional inside the branch, whether it has passed its `#else`.
  std::vector<bool> nested;
  while (!isFound) {
    lexer.setSkimming(true);
    const Token token = directive.nextToken();
    lexer.setSkimming(false);
    skipped.end = token.range.begin;
    if (token.is(TokenKind::EndOfFile)) {
      break;
    }
    if (!token.is(TokenKind::Hash) || !token.startsLine()) {
      lexer.skipPlainText();
      continue;
    }
    lexer.enterDirective();
    const Token name = directive.nextToken();
    const std::string_view text = directive.names()[name.text];
    isFound = nested.empty() && (text == "elif" || text == "else" || text == "endif");
    if (isFound) {
      directive.range = join(token.range, name.range);
      directive.name = name.text;
    } else {
      followNested(directive, text, name.range, nested);
      directive.skipLine();
      directive.noteText(token.range.begin);
    }
  }
  if (directive.builder.program().options.recordsReferences) {
    directive.builder.item().inactiveRanges.push_back(skipped);
  }
  lexer.takeContinuation();
  return isFound;
}

struct OpenConditional {
  /// Of its first directive.
  Location location;
  bool wasTaken = false;
  bool sawElse = false;
};

/// Handles the `#elif`, `#else` or `#endif` at hand. Returns whether the text after it is to be read.
bool enterBranch(const Directive& directive, OpenConditional& conditional) {
  const std::string_view name = directive.nameText();
  if (name != "endif" && conditional.sawElse) {
    directive.report(diag::kBranchAfterElse, directive.range, name);
  }
  if (name != "elif") {
    directive.expectEnd(directive.nextToken());
  }
  conditional.sawElse = conditional.sawElse || name == "else";
  const bool isTaken = name != "endif" && !conditional.wasTaken && (name == "else" || evaluateCondition(directive));
  directive.finishLine();
  if (isTaken) {
    directive.reader.pushFrame(DirectiveFrame::Kind::Conditional, conditional.location, conditional.sawElse);
  }
  return isTaken || name == "endif";
}

void skipToActiveText(Directive directive, OpenConditional conditional) {
  while (skipBranch(directive)) {
    if (enterBranch(directive, conditional)) {
      return;
    }
  }
  // The end of the file reports every conditional that is still open.
  directive.reader.pushFrame(DirectiveFrame::Kind::Conditional, conditional.location, conditional.sawElse);
}

/// Only those of the present file count, so that what an item gives does not depend on its includer.
std::size_t openConditionalCount(const DirectiveFrame* frame) {
  std::size_t count = 0;
  for (; frame != nullptr && frame->kind == DirectiveFrame::Kind::Conditional; frame = frame->parent.get()) {
    ++count;
  }
  return count;
}

}  // namespace

void handleIf(const Directive& directive) {
  const Location location = directive.reader.locate(directive.range);
  const bool isTooDeep = openConditionalCount(directive.reader.innermostFrame()) >= limits::kNesting;
  if (isTooDeep) {
    directive.report(diag::kLimitExceeded, directive.range, "the nesting of conditionals", limits::kNesting);
  }
  const bool isTaken = !isTooDeep && evaluateCondition(directive);
  directive.finishLine();
  if (isTaken) {
    directive.reader.pushFrame(DirectiveFrame::Kind::Conditional, location);
  } else {
    skipToActiveText(directive, {location, isTooDeep});
  }
}

void handleBranchEnd(const Directive& directive) {
  const DirectiveFrame* frame = directive.reader.innermostFrame();
  if (frame == nullptr || frame->kind != DirectiveFrame::Kind::Conditional) {
    directive.report(diag::kStrayConditional, directive.range, directive.name);
    directive.finishLine();
    return;
  }
  OpenConditional conditional{frame->span.location(), true, frame->sawElse};
  directive.reader.popFrame();
  if (!enterBranch(directive, conditional)) {
    skipToActiveText(directive, conditional);
  }
}

}  // namespace shaderd
