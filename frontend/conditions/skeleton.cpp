#include "frontend/conditions/skeleton.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "frontend/conditions/name_scanner.h"
#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "frontend/model/language_features.h"
#include "frontend/support/limits.h"
#include "frontend/support/words.h"

namespace shaderd::conditions {
namespace {

class SkeletonReader {
 public:
  explicit SkeletonReader(std::string_view text) : text_(text) {
    text.remove_prefix(lengthOfByteOrderMark(text));
    lexer_ = Lexer(names_, text, static_cast<std::uint32_t>(text_.size() - text.size()), true);
    lexer_.setSkimming(true);
    skeleton_.branches.push_back({.text = {0, static_cast<std::uint32_t>(text_.size())}});
  }

  Skeleton run() && {
    for (Token token = lexer_.next(); !token.is(TokenKind::EndOfFile);) {
      if (startsDirective(token)) {
        readDirective(token);
        token = lexer_.next();
      } else {
        token = readCode(token);
      }
    }
    markGuard();
    return std::move(skeleton_);
  }

 private:
  using Kind = Skeleton::Step::Kind;

  static bool startsDirective(const Token& token) { return token.is(TokenKind::Hash) && token.startsLine(); }
  std::string_view textOf(SourceRange range) const { return text_.substr(range.begin, range.length()); }

  Skeleton::Step& addStep(Kind kind, SourceRange range) {
    return skeleton_.steps.emplace_back(Skeleton::Step{.kind = kind, .branch = branch_, .range = range});
  }

  /// Returns the token after it.
  Token readCode(Token token) {
    Skeleton::Step& step = addStep(Kind::Code, token.range);
    for (bool isAtEnd = false; !isAtEnd;) {
      const Token following = lexer_.next();
      isAtEnd = startsDirective(following) || following.is(TokenKind::EndOfFile);
      scanner_.add(token.kind, textOf(token.range), token.range, isAtEnd ? TokenKind::EndOfLine : following.kind, step);
      step.range.end = std::exchange(token, following).range.end;
    }
    std::ranges::sort(step.uses);
    step.uses.erase(std::unique(step.uses.begin(), step.uses.end()), step.uses.end());
    step.uses.shrink_to_fit();
    return token;
  }

  void readDirective(const Token& hash) {
    lexer_.enterDirective();
    const Token first = lexer_.next();
    const std::string_view name = first.is(TokenKind::Identifier) ? textOf(first.range) : "";
    SourceRange range = join(hash.range, first.range);
    std::vector<Word> words;
    if (isIncludeDirective(name)) {
      readFileName(words, range);
    }
    SourceRange firstWord;
    for (Token token = lexer_.next(); !token.is(TokenKind::EndOfLine); token = lexer_.next()) {
      firstWord = words.empty() ? token.range : firstWord;
      words.push_back(Word::of(token.kind, textOf(token.range)));
      words.back().followsSpace = token.flags.has(TokenFlag::FollowsSpace);
      range.end = token.range.end;
    }
    lexer_.leaveDirective();

    const bool hasName = !words.empty() && words.front().is(TokenKind::Identifier);
    if (name.starts_with("if") || name == "elif" || name == "else" || name == "endif") {
      readConditional(name, std::move(words), range);
    } else if (name == "define" && hasName) {
      addDefine(std::move(words), range, firstWord);
    } else if ((name == "undef" && hasName) || (isIncludeDirective(name) && !words.empty())) {
      addStep(name == "undef" ? Kind::Undef : Kind::Include, range).words = std::move(words);
    } else if (name == "error" || (name == "pragma" && hasName && words.front().text == "once")) {
      addStep(name == "error" ? Kind::Error : Kind::Once, range);
    }
  }

  void readFileName(std::vector<Word>& words, SourceRange& range) {
    const bool isAngled = lexer_.skipCharacter('<');
    if (isAngled || lexer_.skipCharacter('"')) {
      const std::uint32_t begin = lexer_.offset() - 1;
      if (lexer_.readUpTo(isAngled ? '>' : '"')) {
        range.end = lexer_.offset();
        words.push_back(Word::of(TokenKind::String, textOf({begin, range.end})));
      }
    }
  }

  void addDefine(std::vector<Word> words, SourceRange range, SourceRange name) {
    Skeleton::Step& step = addStep(Kind::Define, range);
    DeclaredName& macro = step.declarations.emplace_back(DeclaredName{{words.front().key}, name});
    for (const Word& word : std::span(words).subspan(1)) {
      if (word.is(TokenKind::Identifier)) {
        macro.head.push_back(word.key);
      }
    }
    step.words = std::move(words);
  }

  void readConditional(std::string_view name, std::vector<Word> words, SourceRange range) {
    const bool opens = name == "if" || name == "ifdef" || name == "ifndef";
    // The preprocessor refuses what lies deeper, so it is left to the enclosing branch.
    if (tooDeep_ > 0 || (opens && positions_.size() == limits::kNesting)) {
      tooDeep_ += opens ? 1 : (name == "endif" ? -1 : 0);
      return;
    }
    if (!opens && (positions_.empty() || name.starts_with("if"))) {
      return;
    }
    Skeleton::Branch branch{
        .parent = branch_, .directive = range, .text = {lexer_.offset(), skeleton_.branches[0].text.end}};
    if (opens) {
      positions_.push_back(scanner_.position);
    } else {
      skeleton_.branches[branch_].text.end = range.begin;
      branch.previous = branch_;
      branch.parent = branch_ = skeleton_.branches[branch_].parent;
    }
    if (name == "endif") {
      positions_.pop_back();
      addStep(Kind::EndIf, range);
      return;
    }
    scanner_.position = positions_.back();
    branch.test = testOf(name, std::move(words));
    branch_ = static_cast<std::uint32_t>(skeleton_.branches.size());
    skeleton_.branches.push_back(std::move(branch));
    addStep(Kind::Branch, range);
  }

  static std::vector<Word> testOf(std::string_view directive, std::vector<Word> words) {
    if (directive == "else") {
      return {};
    }
    if (words.empty()) {
      return {Word::of(TokenKind::Number, "0")};
    }
    if (directive == "if" || directive == "elif") {
      return words;
    }
    std::vector<Word> test{Word::of(TokenKind::Identifier, "defined"), Word::of(TokenKind::LeftParen, "("),
                           std::move(words.front()), Word::of(TokenKind::RightParen, ")")};
    if (directive == "ifndef") {
      test.insert(test.begin(), Word::of(TokenKind::Bang, "!"));
    }
    for (Word& word : test) {
      word.followsSpace = false;
    }
    return test;
  }

  /// A guard is the file's first conditional, defines the macro whose absence it tests, and holds more than that.
  void markGuard() {
    const std::vector<Skeleton::Step>& steps = skeleton_.steps;
    const auto opening =
        std::ranges::find_if(steps, [](const Skeleton::Step& step) { return step.kind != Kind::Once; });
    if (steps.end() - opening < 3 || opening->kind != Kind::Branch) {
      return;
    }
    Skeleton::Branch& branch = skeleton_.branches[opening->branch];
    std::vector<Word> test = branch.test;
    std::erase_if(test,
                  [](const Word& word) { return word.is(TokenKind::LeftParen) || word.is(TokenKind::RightParen); });
    if (test.size() != 3 || !test[0].is(TokenKind::Bang) || test[1].text != "defined") {
      return;
    }
    const auto definesIt = [&](const Skeleton::Step& step) {
      return step.kind == Kind::Define && step.branch == opening->branch && step.words.front().key == test[2].key;
    };
    const bool holdsMore = opening[2].kind != Kind::EndIf && opening[2].range.begin < branch.text.end;
    branch.isGuard = holdsMore && std::ranges::any_of(steps, definesIt);
  }

  std::string_view text_;
  /// A skimming lexer leaves it empty.
  NameTable names_;
  Lexer lexer_;
  Skeleton skeleton_;
  NameScanner scanner_{skeleton_.functions};
  std::uint32_t branch_ = Skeleton::kWholeFile;
  /// At each open conditional's `#if`.
  std::vector<NameScanner::Position> positions_;
  int tooDeep_ = 0;
};

/// In parentheses, unless it is one term.
std::string spellOperand(std::span<const Word> test, bool isNegated) {
  const auto isTerm = [](std::span<const Word> words) {
    return words.size() == 1 ||
           (words.front().text == "defined" && words.size() <= (words[1].is(TokenKind::LeftParen) ? 4 : 2));
  };
  if (isNegated && test.size() > 1 && test.front().is(TokenKind::Bang) && isTerm(test.subspan(1))) {
    return spell(test.subspan(1));
  }
  const bool isLoose = std::ranges::any_of(
      test, [](const Word& word) { return word.is(TokenKind::PipePipe) || word.is(TokenKind::Question); });
  const bool needsParentheses = isNegated ? !isTerm(test) : isLoose;
  return (isNegated ? "!" : "") + (needsParentheses ? "(" + spell(test) + ")" : spell(test));
}

}  // namespace

std::uint32_t Skeleton::branchAt(std::uint32_t offset) const {
  const auto behind = std::ranges::upper_bound(branches, offset, {}, [](const Branch& it) { return it.text.begin; });
  auto branch = static_cast<std::uint32_t>(behind - branches.begin() - 1);
  while (branch != kWholeFile && offset > branches[branch].text.end) {
    branch = branches[branch].parent;
  }
  return branch;
}

std::uint32_t Skeleton::functionAt(std::uint32_t offset) const {
  const auto behind = std::ranges::upper_bound(functions, offset, {}, &SourceRange::begin);
  const bool isInside = behind != functions.begin() && offset <= (behind - 1)->end;
  return isInside ? static_cast<std::uint32_t>(behind - functions.begin()) : 0;
}

bool Skeleton::isSwitchedOff(std::uint32_t branch) const {
  for (; branch != kWholeFile; branch = branches[branch].parent) {
    if (branches[branch].test.size() == 1 && branches[branch].test.front().text == "0") {
      return true;
    }
  }
  return false;
}

std::string Skeleton::spellCondition(std::uint32_t branch) const {
  std::vector<std::pair<std::span<const Word>, bool>> terms;
  for (; branch != kWholeFile; branch = branches[branch].parent) {
    for (std::uint32_t sibling = branch; sibling != kWholeFile; sibling = branches[sibling].previous) {
      if (!branches[sibling].isGuard && !branches[sibling].test.empty()) {
        terms.emplace_back(branches[sibling].test, sibling != branch);
      }
    }
  }
  if (terms.size() == 1 && !terms.front().second) {
    return spell(terms.front().first);
  }
  std::string text;
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    text.append(text.empty() ? "" : " && ").append(spellOperand(term->first, term->second));
  }
  return text;
}

Skeleton readSkeleton(const SourceText& text) {
  return SkeletonReader(text.all()).run();
}

bool hasConditionals(std::string_view text) {
  for (std::size_t hash = text.find('#'); hash != std::string_view::npos; hash = text.find('#', hash + 1)) {
    const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t", hash + 1), text.size()));
    if (rest.starts_with("if") || rest.starts_with("el") || rest.starts_with("/*") || rest.starts_with('\\')) {
      return true;
    }
  }
  return false;
}

std::string spell(std::span<const Word> words) {
  std::string text;
  for (const Word& word : words) {
    text.append(!text.empty() && word.followsSpace ? " " : "").append(word.text);
  }
  return text;
}

}  // namespace shaderd::conditions
