#include "frontend/builtins/rows/reader.h"

#include <fast_float/fast_float.h>
#include <algorithm>
#include <charconv>

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"

namespace shaderd::builtins {
void Reader::skipSpace() {
  while (!rest_.empty() && static_cast<unsigned char>(rest_[0]) <= ' ') {
    rest_.remove_prefix(1);
  }
}

bool Reader::atEnd() {
  skipSpace();
  return rest_.empty();
}

bool Reader::at(std::string_view punctuation) {
  skipSpace();
  std::string_view rest = rest_;
  return removePrefix(rest, punctuation);
}

bool Reader::accept(std::string_view punctuation) {
  skipSpace();
  return removePrefix(rest_, punctuation);
}

void Reader::expect(std::string_view punctuation) {
  if (!accept(punctuation)) {
    fail("expected '" + std::string(punctuation) + "'");
  }
}

std::string_view Reader::peekWord() {
  if (atEnd() || !isLetter(rest_[0])) {
    return {};
  }
  if (peeked_.data() == rest_.data()) {
    return peeked_;
  }
  std::size_t end = 0;
  while (end < rest_.size()) {
    if (isWordCharacter(rest_[end]) || rest_[end] == '\'') {
      ++end;
    } else if (rest_[end] == ':' && rest_.substr(end).starts_with("::")) {
      end += 2;
    } else {
      break;
    }
  }
  return peeked_ = rest_.substr(0, end);
}

std::string_view Reader::word() {
  const std::string_view next = peekWord();
  rest_.remove_prefix(next.size());
  if (next.empty()) {
    fail("expected a name");
  }
  return next;
}

bool Reader::acceptWord(std::string_view expected) {
  return at(expected) && peekWord() == expected && accept(expected);
}

bool Reader::wordIsFollowedBy(std::string_view punctuation) {
  const std::size_t length = peekWord().size();
  return length != 0 && Reader(rest_.substr(length), definitions_).at(punctuation);
}

bool Reader::atNumber() {
  return !atEnd() && (isDigit(rest_[0]) || rest_[0] == '-');
}

std::uint32_t Reader::natural() {
  const int base = accept("0x") ? 16 : 10;
  std::uint32_t value = 0;
  const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, base);
  rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  if (problem != std::errc()) {
    fail("expected a number");
  }
  return value;
}

double Reader::number() {
  if (at("0x")) {
    return natural();
  }
  double value = 0;
  const auto [end, problem] = fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
  rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  if (problem != std::errc()) {
    fail("expected a number");
  }
  return value;
}

const char* Reader::mark() {
  skipSpace();
  return rest_.data();
}

std::string_view Reader::textSince(const char* start) const {
  const std::string_view text(start, static_cast<std::size_t>(rest_.data() - start));
  return text.substr(0, text.find_last_not_of(" \n") + 1);
}

Reader Reader::open(std::string_view text) {
  constexpr int kMaxDepth = 16;
  Reader inner(text, definitions_);
  inner.depth_ = depth_ + 1;
  if (inner.depth_ > kMaxDepth) {
    inner.fail("a definition refers to itself");
  }
  return inner;
}

void Reader::close(Reader& inner) {
  if (!inner.atEnd()) {
    inner.fail("unexpected text");
  }
  if (inner.hasFailed() && !hasFailed()) {
    error_ = inner.error_;
    rest_.remove_prefix(rest_.size());
  }
}

void Reader::fail(std::string_view problem) {
  constexpr std::size_t kQuotedLength = 24;
  if (!hasFailed()) {
    error_ = std::string(problem) + " before '" + std::string(rest_.substr(0, kQuotedLength)) + "'";
  }
  rest_.remove_prefix(rest_.size());
}

std::optional<std::uint32_t> RowDraft::findParameter(std::string_view name) const {
  const auto found = std::ranges::find(row.parameters, name, &RowParameter::name);
  if (found == row.parameters.end()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(found - row.parameters.begin());
}

}  // namespace shaderd::builtins
