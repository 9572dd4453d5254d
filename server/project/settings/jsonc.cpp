#include "server/project/settings/jsonc.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "frontend/lex/characters.h"

namespace shaderd::server {
namespace {

class JsoncParser {
 public:
  JsoncParser(std::string_view text, std::vector<SettingsProblem>& problems) : text_(text), problems_(problems) {
    token_.end = lengthOfByteOrderMark(text);
    advance();
  }

  JsonNode parseDocument() {
    if (token().empty()) {
      return {};
    }
    JsonNode root = parseValue(0);
    if (!token().empty()) {
      report(token_, "expected the end of the file");
    }
    return root;
  }

 private:
  /// How many more brackets the file opens than it closes; negative if it closes more. That tells a closer that is one
  /// too many from one that follows a missing closer.
  struct Unclosed {
    int braces = 0;
    int squareBrackets = 0;

    int& of(std::string_view bracket) { return bracket == "{" || bracket == "}" ? braces : squareBrackets; }
  };

  static constexpr int kDeepest = 64;
  static constexpr std::string_view kPunctuation = "{}[]:,;";
  static constexpr std::string_view kDelimiters = "{}[]:,;\"/ \t\f\r\n";
  static constexpr std::string_view kLineEnds = "\r\n";

  /// Whether it stands for itself, in a string and outside.
  static bool isPlain(char letter) { return letter >= ' ' && letter <= '~' && letter != '\\'; }
  static bool isBlank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t' || letter == '\f';
  }

  std::string_view token() const { return text_.substr(token_.begin, token_.length()); }
  bool isAtOpener() const { return token() == "{" || token() == "["; }
  bool isAtSeparator() const { return token() == "," || token() == ":" || token() == ";"; }
  bool isAtCloser() const { return token().empty() || token() == "}" || token() == "]"; }
  std::uint32_t clamp(std::size_t offset) const { return std::min(offset, text_.size()); }

  /// One mistake per line is enough: the rest follow from it.
  void report(SourceRange range, std::string message) {
    if (range.begin >= firstUnreportedLine_) {
      firstUnreportedLine_ = clamp(text_.find_first_of(kLineEnds, range.begin)) + 1;
      problems_.push_back({range, std::move(message)});
    }
  }

  std::uint32_t skipTrivia(std::uint32_t at) const {
    while (true) {
      at = std::find_if_not(text_.begin() + at, text_.end(), isBlank) - text_.begin();
      if (text_.substr(at).starts_with("//")) {
        at = clamp(text_.find_first_of(kLineEnds, at));
      } else if (text_.substr(at).starts_with("/*") && text_.find("*/", at + 2) != std::string_view::npos) {
        at = clamp(text_.find("*/", at + 2) + 2);
      } else {
        return at;
      }
    }
  }

  std::uint32_t endOfString(std::uint32_t at) const {
    for (++at; at < text_.size() && text_[at] != '\n' && text_[at] != '\r'; at += text_[at] == '\\' ? 2 : 1) {
      if (text_[at] == '"') {
        return at + 1;
      }
    }
    return clamp(at);
  }

  /// Reports and passes over no-break spaces, curly quotes and their like.
  std::uint32_t skipLookAlikes(std::uint32_t at) {
    while (at < text_.size() && !isPlain(text_[at])) {
      const CodePoint character = decodeCharacter(text_.substr(at));
      if (lookAlikeName(character.value).empty()) {
        break;
      }
      const SourceRange range{at, clamp(at + character.length)};
      report(range, describeCharacter(text_.substr(at)) + " cannot appear outside a string");
      at = skipTrivia(range.end);
    }
    return at;
  }

  void advance() {
    previous_ = token_;
    const std::uint32_t begin = skipLookAlikes(skipTrivia(token_.end));
    if (text_.substr(begin).starts_with("/*")) {
      report({begin, begin + 2}, "this comment is not closed");
      token_ = {clamp(text_.size()), clamp(text_.size())};
      return;
    }
    if (begin == text_.size() || kPunctuation.find(text_[begin]) != std::string_view::npos) {
      token_ = {begin, clamp(begin + 1)};
    } else {
      token_ = {begin, text_[begin] == '"' ? endOfString(begin) : clamp(text_.find_first_of(kDelimiters, begin + 1))};
    }
  }

  bool accept(std::string_view expected) {
    const bool isThere = token() == expected;
    if (isThere) {
      advance();
    }
    return isThere;
  }

  Unclosed countUnclosed() {
    Unclosed unclosed;
    for (; !token().empty(); advance()) {
      if (isAtOpener() || isAtCloser()) {
        unclosed.of(token()) += isAtOpener() ? 1 : -1;
      }
    }
    return unclosed;
  }

  /// Only a mistake needs the count.
  Unclosed& unclosed() {
    std::vector<SettingsProblem> ignored;
    return unclosed_ ? *unclosed_ : unclosed_.emplace(JsoncParser(text_, ignored).countUnclosed());
  }

  void skipUnexpected() {
    report(token_, "unexpected '" + std::string(token()) + "'");
    if (isAtOpener() || isAtCloser()) {
      unclosed().of(token()) -= isAtOpener() ? 1 : -1;
    }
    advance();
  }

  JsonNode parseValue(int depth) {
    if (isAtCloser() || token() == ",") {
      report(previous_, "expected a value");
      return {.range = previous_};
    }
    return depth < kDeepest && isAtOpener() ? parseList(depth) : parseScalar();
  }

  JsonNode parseScalar() {
    // A host's table is mostly such strings, for which the library is slow to start.
    if (const std::string_view text = token();
        text.size() > 1 && text.starts_with('"') && text.ends_with('"') && std::ranges::all_of(text, isPlain)) {
      advance();
      return {.kind = JsonNode::Kind::String, .range = previous_, .text = std::string(text.substr(1, text.size() - 2))};
    }
    JsonNode node{.range = token_, .text = std::string(token())};
    const auto value = nlohmann::json::parse(token(), nullptr, false);
    if (value.is_string()) {
      node.kind = JsonNode::Kind::String;
      node.text = value.get<std::string>();
    } else if (value.is_number() || value.is_boolean()) {
      node.kind = value.is_number() ? JsonNode::Kind::Number : JsonNode::Kind::Boolean;
    } else if (value.is_discarded()) {
      report(token_, token()[0] == '"' ? "this string is not closed, or has a '\\' that should be '\\\\'"
                                       : "unexpected '" + node.text + "'; strings go in double quotes");
    }
    advance();
    return node;
  }

  /// Adds nothing for what has neither a colon nor a value.
  void parseMember(JsonNode& object, int depth) {
    if (isAtOpener()) {
      skipValueWithoutKey(depth);
      return;
    }
    const JsonNode key = parseScalar();
    const bool hasColon = accept(":");
    if (!hasColon) {
      report(key.range, "expected ':' after the key");
    }
    while (token() == ":") {
      skipUnexpected();
    }
    JsonNode member{.range = previous_};
    if (isAtKey() || isAtUnquotedKey()) {
      report(previous_, "expected a value");
    } else {
      member = parseValue(depth);
    }
    if (hasColon || member.kind != JsonNode::Kind::Null) {
      member.key = key.text;
      member.keyRange = key.range;
      object.children.push_back(std::move(member));
    }
  }

  void skipValueWithoutKey(int depth) {
    if (unclosed().of(token()) > 0) {
      skipUnexpected();
    } else {
      report(token_, "expected a key");
      parseValue(depth);
    }
  }

  /// Whether the closer here is one too many, in a list that ends with `closer`.
  bool isStrayCloser(std::string_view closer, int depth) {
    if (token() == closer) {
      return depth == 0 && skipTrivia(token_.end) < text_.size() && unclosed().of(closer) < 0;
    }
    return !token().empty() && unclosed().of(token()) < 0 && unclosed().of(closer) <= 0;
  }

  void closeList(std::string_view closer) {
    if (accept(closer)) {
      return;
    }
    report(previous_, "expected '" + std::string(closer) + "'");
    --unclosed().of(closer);
    // One of the other kind that nothing opened was meant as this one.
    if (!token().empty() && isAtCloser() && unclosed().of(token()) < 0) {
      ++unclosed().of(token());
      advance();
    }
  }

  JsonNode parseList(int depth) {
    const bool isObject = token() == "{";
    const std::string_view closer = isObject ? "}" : "]";
    JsonNode list{.kind = isObject ? JsonNode::Kind::Object : JsonNode::Kind::Array, .range = token_};
    advance();
    while (isAtCloser() ? isStrayCloser(closer, depth) : isObject || !isAtKey()) {
      if (isAtCloser() || isAtSeparator()) {
        skipUnexpected();
        accept(",");
        continue;
      }
      if (isObject) {
        parseMember(list, depth + 1);
      } else {
        list.children.push_back(parseValue(depth + 1));
      }
      if (token() == "," && !list.children.empty()) {
        list.children.back().comma = token_.begin;
      }
      if (!accept(",") && !isAtCloser()) {
        report(previous_, "expected ','");
      }
    }
    closeList(closer);
    list.range.end = previous_.end;
    return list;
  }

  bool precedesColon() const { return text_.substr(skipTrivia(token_.end)).starts_with(':'); }
  bool isAtKey() const { return token().starts_with('"') && precedesColon(); }

  /// Within a line, a word before a colon is more likely the drive of an unquoted path.
  bool isAtUnquotedKey() const {
    const std::string_view space = text_.substr(previous_.end, token_.begin - previous_.end);
    return space.find_first_of(kLineEnds) != std::string_view::npos && precedesColon();
  }

  std::string_view text_;
  std::vector<SettingsProblem>& problems_;
  SourceRange token_;
  SourceRange previous_;
  std::optional<Unclosed> unclosed_;
  /// The offset after the line of the last mistake.
  std::uint32_t firstUnreportedLine_ = 0;
};

}  // namespace

const JsonNode* JsonNode::find(std::string_view memberKey) const {
  const auto found = std::ranges::find(children.rbegin(), children.rend(), memberKey, &JsonNode::key);
  return found == children.rend() ? nullptr : &*found;
}

JsonNode parseJsonc(std::string_view text, std::vector<SettingsProblem>& problems) {
  return JsoncParser(text, problems).parseDocument();
}

}  // namespace shaderd::server
