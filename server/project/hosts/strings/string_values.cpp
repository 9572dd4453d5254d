#include "server/project/hosts/strings/string_values.h"

#include <algorithm>
#include <utility>

#include "frontend/lex/characters.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// Indices past either end of the tokens, as after `0 - 1`, read as the end.
class ValueParser {
 public:
  ValueParser(std::string_view text, const ProgramTokens& program, ProgramLanguage language)
      : text_(text), program_(program), language_(language) {}

  /// `at` is a string that no earlier value holds. Moves it past the value.
  StringValue parse(std::size_t& at, std::size_t earliest) const {
    StringValue value{.token = at};
    if (!parseJoinedList(at, value)) {
      for (std::size_t start = operandBefore(value.token); start >= earliest && start < value.token;
           start = operandBefore(start)) {
        value.token = start;
      }
      at = value.token;
      do {
        at = addOperand(at, value);
      } while (skipJoint(at));
    }
    value.range = join(value.operands.front().range, value.operands.back().range);
    findName(value);
    return value;
  }

  /// The path that is assigned to, if `at` is the `=`, or the `:` of a property.
  std::string_view targetBefore(std::size_t at) const {
    std::size_t last = at - 1;
    if (is(last, "]") && is(last - 1, "[")) {
      last -= 2;
    } else if (is(at, "=") && is(last - 1, ":") && isWord(last) && isWord(last - 2) && !program_[last].startsLine) {
      last -= 2;  // The name has a type.
    }
    std::size_t first = last;
    if (is(last, "]") && isString(last - 1) && isWord(last - 3)) {
      first -= 3;
    } else if (!isWord(last) && !isString(last)) {
      return {};
    }
    while (is(first - 1, ".") && isWord(first - 2)) {
      first -= 2;
    }
    return textAt(text_, rangeOf(first, last));
  }

  bool is(std::size_t index, std::string_view symbol) const { return program_[index].text == symbol; }

 private:
  bool isWord(std::size_t index) const { return program_[index].kind == ProgramToken::Kind::Word; }
  bool isString(std::size_t index) const { return program_[index].kind == ProgramToken::Kind::String; }
  SourceRange rangeOf(std::size_t first, std::size_t last) const {
    return join(rangeIn(text_, program_[first].text), rangeIn(text_, program_[last].text));
  }

  /// The index of the bracket that pairs with the one at `at`; `at` itself if there is none nearby.
  std::size_t partnerOf(std::size_t at) const {
    constexpr std::size_t kLongestOperand = 200;
    const bool isOpening = isAmong(program_[at].text, "( [");
    int depth = 0;
    for (std::size_t distance = 0; distance < kLongestOperand; ++distance) {
      const std::size_t index = isOpening ? at + distance : at - distance;
      depth += is(index, "(") || is(index, "[") ? 1 : (is(index, ")") || is(index, "]") ? -1 : 0);
      if (depth == 0 || program_[index].kind == ProgramToken::Kind::End) {
        return depth == 0 ? index : at;
      }
    }
    return at;
  }

  /// The start of the operand that is joined to the one at `start`; `start` itself if there is none.
  std::size_t operandBefore(std::size_t start) const {
    const bool followsMacro = language_ == ProgramLanguage::C && isString(start) && isWord(start - 1) &&
                              !isAmong(program_[start - 1].text, "return include case extern error pragma") &&
                              !is(start - 2, "define");
    if (followsMacro) {
      return start - 1;
    }
    if (!is(start - 1, "+")) {
      return start;
    }
    std::size_t at = start - 2;
    while (true) {
      if (is(at, ")") || is(at, "]")) {
        at = partnerOf(at);
        if (!(isWord(at - 1) && !is(at - 1, "return")) && !is(at - 1, ")")) {
          return at;
        }
        --at;
      } else if (isWord(at) && is(at - 1, ".")) {
        at -= 2;
      } else {
        return isWord(at) ? at : start;
      }
    }
  }

  /// Returns the index after it.
  std::size_t addOperand(std::size_t at, StringValue& value) const {
    if (isString(at)) {
      value.operands.push_back({&program_.literals[program_[at].literal], rangeOf(at, at)});
      return at + 1;
    }
    std::size_t end = (isWord(at) ? at : partnerOf(at)) + 1;
    while (true) {
      if ((is(end, "(") || is(end, "[")) && partnerOf(end) != end) {
        end = partnerOf(end) + 1;
      } else if (is(end, ".") && isWord(end + 1)) {
        end += 2;
      } else if (is(end, ":") && is(end + 1, ":") && isWord(end + 2)) {
        end += 3;
      } else {
        break;
      }
    }
    value.operands.push_back({nullptr, rangeOf(at, end - 1)});
    return end;
  }

  /// Returns whether another operand follows, and moves `at` to it.
  bool skipJoint(std::size_t& at) const {
    const auto startsOperand = [this](std::size_t index) { return isString(index) || isWord(index) || is(index, "("); };
    const std::size_t next = at + (is(at, "\\") ? 1 : 0);
    const std::size_t length = is(next, "+") ? 1 : (is(next, "<") && is(next + 1, "<") ? 2 : 0);
    const std::size_t operand = next + length + (is(next + length, "\\") ? 1 : 0);
    const bool isAdjacent =
        language_ == ProgramLanguage::C
            ? isString(next) || (isWord(next) && isString(at - 1) && (isString(next + 1) || is(next + 1, "(")) &&
                                 !program_[next].startsLine)
            : language_ == ProgramLanguage::Python && isString(next) && isString(at - 1) &&
                  (next > at || !program_[next].startsLine || !isTripleQuoted(next));
    if ((length == 0 && !isAdjacent) || !startsOperand(operand)) {
      return false;
    }
    at = operand;
    return true;
  }

  bool isTripleQuoted(std::size_t at) const {
    return program_.literals[program_[at].literal].quoting == Quoting::TripleQuoted;
  }

  /// `[a, b].join('\n')`, or `'\n'.join([a, b])`.
  bool parseJoinedList(std::size_t& at, StringValue& value) const {
    const bool isSeparator = is(at + 1, ".") && is(at + 2, "join") && is(at + 3, "(") && is(at + 4, "[");
    std::size_t open = isSeparator ? at + 4 : at - 1;
    while (!isSeparator && is(open, ",") && isWord(open - 1)) {
      open -= 2;
    }
    if (!is(open, "[")) {
      return false;
    }
    std::vector<std::size_t> lastOperands;
    StringValue list{.token = isSeparator ? at : open};
    std::size_t index = open + 1;
    while (isString(index) || isWord(index) || is(index, "(")) {
      do {
        index = addOperand(index, list);
      } while (skipJoint(index));
      lastOperands.push_back(list.operands.size() - 1);
      index += is(index, ",") ? 1 : 0;
    }
    const std::size_t separator = isSeparator ? at : index + 4;
    if (!is(index, "]") || list.operands.empty() || !isString(separator) || (!isSeparator && !is(index + 2, "join"))) {
      return false;
    }
    for (const std::size_t last : lastOperands) {
      list.operands[last].endsLine = program_[separator].text.find("\\n") != std::string_view::npos;
    }
    value = std::move(list);
    at = isSeparator ? index + 1 : separator + 1;
    return true;
  }

  void findName(StringValue& value) const {
    std::size_t before = value.token - 1;
    before -= is(before, "\\") || (is(before, "(") && is(before - 1, "=")) ? 1 : 0;
    if (is(before, "=") && is(before - 1, "+")) {
      value.continuesOther = true;
    } else if (is(before, "=") || (is(before, ":") && isAmong(program_[before - 2].text, "{ ,"))) {
      value.name = targetBefore(before);
    } else if (isWord(before) && is(before - 1, "define")) {
      value.name = program_[before].text;
    }
  }

  std::string_view text_;
  const ProgramTokens& program_;
  ProgramLanguage language_;
};

}  // namespace

std::string_view lastNameOf(std::string_view expression) {
  expression = trim(expression);
  if (!std::ranges::all_of(expression, [](char it) {
        return isWordCharacter(it) || std::string_view(".$[]'\" ").find(it) != std::string_view::npos;
      })) {
    return {};
  }
  expression = expression.substr(0, expression.find_last_not_of("]'\" ") + 1);
  return expression.substr(expression.find_last_of(".['\" ") + 1);
}

StringValues::StringValues(std::string_view text, const ProgramTokens& program, ProgramLanguage language) {
  const ValueParser parser(text, program, language);
  for (std::size_t at = 0; at < program.tokens.size(); ++at) {
    if (!parser.is(at, "=") || parser.is(at + 1, "=") || parser.is(at + 1, ">")) {
      continue;
    }
    const bool adds = parser.is(at - 1, "+");
    Binding& binding = bindings_[lastNameOf(parser.targetBefore(adds ? at - 1 : at))];
    ++binding.assignments;
    binding.isAddedTo |= adds;
    const bool isAlone = isAmong(program[at + 2].text, "; ,") ||
                         (program[at + 2].startsLine && program[at + 2].kind != ProgramToken::Kind::Symbol);
    const std::string_view value = program[at + 1].text;
    binding.number = isAlone && !value.empty() && isDigit(value.front()) ? value : "";
  }
  for (std::size_t at = 0, earliest = 0; at < program.tokens.size();) {
    if (program[at].kind != ProgramToken::Kind::String) {
      ++at;
      continue;
    }
    const std::size_t string = at;
    StringValue& value = values_.emplace_back(parser.parse(at, earliest));
    earliest = at = std::max(at, string + 1);
    // A call on the value, such as `replace`, makes something else of it.
    const bool isChanged =
        parser.is(at, "%") || (parser.is(at, ".") && !isAmong(program[at + 1].text, "trim strip lstrip"));
    if (const std::string_view name = lastNameOf(value.name); !name.empty()) {
      Binding& binding = bindings_[name];
      binding.assignments += (binding.value || isChanged) ? 1 : 0;
      binding.value = values_.size() - 1;
      value.isContinued = binding.isAddedTo;
    }
  }
}

const StringValues::Binding* StringValues::findBinding(std::string_view expression) const {
  const std::string_view name = lastNameOf(expression);
  const auto found = bindings_.find(name);
  return !name.empty() && found != bindings_.end() && found->second.assignments <= 1 ? &found->second : nullptr;
}

const StringValue* StringValues::findConstant(std::string_view expression) const {
  const Binding* binding = findBinding(expression);
  if (binding == nullptr || !binding->value) {
    return nullptr;
  }
  // `a.b` is the plain `b` only if `a` is its class. Any other object may come from elsewhere.
  const StringValue& value = values_[*binding->value];
  const std::string_view path = trim(expression);
  const bool isOfClass = path.starts_with("self.") || lowerLetter(path.front()) != path.front();
  return path == value.name || (isOfClass && lastNameOf(value.name) == value.name) ? &value : nullptr;
}

std::string_view StringValues::findNumber(std::string_view expression) const {
  const Binding* binding = lastNameOf(expression) == trim(expression) ? findBinding(expression) : nullptr;
  // JavaScript prints `1.0` as `1`, so only whole numbers are certain to keep their spelling.
  return binding != nullptr && std::ranges::all_of(binding->number, isDigit) ? binding->number : "";
}

}  // namespace shaderd::server
