#include "server/ide/structure/folding.h"

#include <algorithm>

#include "frontend/support/words.h"
#include "server/ide/format/raw_tokens.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

class FoldFinder {
 public:
  explicit FoldFinder(const SourceText& text) : text_(text) {}

  std::vector<Fold> find(const std::vector<RawToken>& tokens) && {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const RawToken& token = tokens[index];
      if (token.role == RawToken::Role::Comment ||
          (token.role == RawToken::Role::Directive && token.text == "include")) {
        index = addRun(tokens, index);
      } else if (token.role == RawToken::Role::Directive) {
        addDirective(token);
      } else if (token.is(TokenKind::LeftBrace) && !token.isInactive) {
        braces_.push_back(text_.lineOf(token.begin));
      } else if (token.is(TokenKind::RightBrace) && !token.isInactive) {
        close(braces_, token, Fold::Kind::Code);
      }
    }
    std::ranges::stable_sort(folds_, {}, &Fold::firstLine);
    return std::move(folds_);
  }

 private:
  void add(std::uint32_t first, std::uint32_t last, Fold::Kind kind) {
    if (first < last) {
      folds_.push_back({first, last, kind});
    }
  }

  /// The closer's own line stays in sight.
  void close(std::vector<std::uint32_t>& open, const RawToken& closer, Fold::Kind kind) {
    if (!open.empty()) {
      add(open.back(), std::max(text_.lineOf(closer.begin), 1U) - 1, kind);
      open.pop_back();
    }
  }

  /// Folds comments, or includes, on consecutive lines. Returns the index of the last.
  std::size_t addRun(const std::vector<RawToken>& tokens, std::size_t first) {
    const bool isComment = tokens[first].role == RawToken::Role::Comment;
    std::size_t last = first;
    while (last + 1 < tokens.size() && tokens[last + 1].role == tokens[first].role &&
           (isComment || tokens[last + 1].text == "include") &&
           text_.lineOf(tokens[last + 1].begin) <= text_.lineOf(tokens[last].end) + 1) {
      ++last;
    }
    add(text_.lineOf(tokens[first].begin), text_.lineOf(tokens[last].end),
        isComment ? Fold::Kind::Comment : Fold::Kind::Includes);
    return last;
  }

  void addDirective(const RawToken& directive) {
    const std::string_view line = text_.slice(directive.begin, directive.end);
    const bool isPragma = directive.text == "pragma";
    if (isAmong(directive.text, "elif else endif") || (isPragma && line.find("endregion") != std::string_view::npos)) {
      close(regions_, directive, Fold::Kind::Region);
    }
    if (isAmong(directive.text, "if ifdef ifndef elif else") ||
        (isPragma && line.find(" region") != std::string_view::npos)) {
      regions_.push_back(text_.lineOf(directive.begin));
    } else {
      add(text_.lineOf(directive.begin), text_.lineOf(directive.end), Fold::Kind::Code);
    }
  }

  const SourceText& text_;
  std::vector<std::uint32_t> braces_;
  std::vector<std::uint32_t> regions_;
  std::vector<Fold> folds_;
};

}  // namespace

std::vector<Fold> findFolds(const Program& program, const SourceFile& file) {
  return FoldFinder(file.text).find(readRawTokens(program, file));
}

}  // namespace shaderd::server
