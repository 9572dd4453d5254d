#include "server/project/hosts/unity/code_scan.h"

#include <algorithm>
#include <utility>

#include "frontend/lex/characters.h"
#include "server/project/hosts/lines.h"

namespace shaderd::server::unity {
namespace {

class CodeScanner {
 public:
  explicit CodeScanner(std::string_view code) : code_(code) {}

  CodeScan run(SourceRange block) && {
    for (const std::string_view line : linesOf(textAt(code_, block))) {
      if (LineReader reader(line); reader.take("#")) {
        readDirective(reader);
      } else {
        findFunctions(line);
      }
    }
    return std::move(scan_);
  }

 private:
  void readDirective(LineReader reader) {
    const std::string_view name = reader.takeName();
    const std::string_view guard = std::exchange(testedGuard_, {});
    if (name.starts_with("if")) {
      ++conditionalDepth_;
      testedGuard_ = name == "ifndef" && conditionalDepth_ == 1 ? reader.takeName() : "";
    } else if (name == "endif" || (name == "define" && !guard.empty() && reader.takeName() == guard)) {
      conditionalDepth_ = std::max(conditionalDepth_ - 1, 0);
    } else if (name == "include_with_pragmas" && conditionalDepth_ == 0 && reader.take("\"")) {
      scan_.imports.push_back(reader.rest().substr(0, reader.rest().find('"')));
    } else if (name == "pragma") {
      Pragma pragma{.name = reader.takeName(), .isConditional = conditionalDepth_ > 0};
      for (std::string_view word = reader.takeWord(); !word.empty(); word = reader.takeWord()) {
        pragma.words.push_back(word);
      }
      scan_.pragmas.push_back(std::move(pragma));
    }
  }

  /// A function is the last name before a `(` that no `;` parts from a `{`, outside all brackets.
  void findFunctions(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char character = line[at];
      if (isWordCharacter(character)) {
        const std::string_view rest = line.substr(at);
        lastName_ = rest.substr(0, std::ranges::find_if_not(rest, isWordCharacter) - rest.begin());
        at += lastName_.size() - 1;
      } else if (character == '(' || character == '{') {
        function_ = bracketDepth_ == 0 && character == '(' ? lastName_ : function_;
        ++bracketDepth_;
      } else if (character == ')' || character == '}') {
        bracketDepth_ = std::max(bracketDepth_ - 1, 0);
      }
      if (bracketDepth_ == 0 && (character == '}' || character == ';')) {
        if (character == '}' && !function_.empty()) {
          scan_.functions.push_back({function_, join(rangeIn(code_, function_), rangeIn(code_, line.substr(at, 1)))});
        }
        function_ = {};
      }
    }
  }

  std::string_view code_;
  CodeScan scan_;
  int conditionalDepth_ = 0;
  /// The macro of an `#ifndef`, until the next directive.
  std::string_view testedGuard_;
  int bracketDepth_ = 0;
  std::string_view lastName_;
  std::string_view function_;
};

}  // namespace

std::string withoutComments(std::string_view text) {
  std::string code(text);
  const auto blank = [&code](std::size_t begin, std::size_t end, bool keepsLines) {
    end = std::min(end, code.size());
    const auto isBlanked = [keepsLines](char it) { return !keepsLines || (it != '\n' && it != '\r'); };
    std::replace_if(code.data() + begin, code.data() + end, isBlanked, ' ');
    return end;
  };
  for (std::size_t at = blank(0, lengthOfByteOrderMark(text), false); at < text.size();) {
    const char character = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (character == '/' && next == '/') {
      at = blank(at, text.find_first_of("\r\n", at), true);
    } else if (character == '/' && next == '*') {
      at = blank(at, std::min(text.find("*/", at + 2), text.size()) + 2, true);
    } else if (character == '\\' && (next == '\n' || next == '\r')) {
      at = blank(at, at + (text.substr(at + 1, 2) == "\r\n" ? 3 : 2), false);
    } else if (character == '"') {
      at = std::min(text.find_first_of("\"\r\n", at + 1), text.size()) + 1;
    } else {
      ++at;
    }
  }
  return code;
}

CodeScan scanCode(std::string_view code, SourceRange block) {
  return CodeScanner(code).run(block);
}

}  // namespace shaderd::server::unity
