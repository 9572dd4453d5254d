#include "server/project/hosts/unity/shaderlab_tokens.h"

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/project/support/strings.h"

namespace shaderd::server::unity {
namespace {

bool opensCode(std::string_view word) {
  return (word.ends_with("PROGRAM") || word.ends_with("INCLUDE")) &&
         isAmong(word, "CGPROGRAM CGINCLUDE HLSLPROGRAM HLSLINCLUDE GLSLPROGRAM GLSLINCLUDE");
}

bool closesCode(std::string_view word) {
  return word == "ENDCG" || word == "ENDHLSL" || word == "ENDGLSL";
}

class LabLexer {
 public:
  explicit LabLexer(std::string_view code) : code_(code) {}

  LabToken next() {
    const std::string_view space = takeWhile([](char it) { return it == ' ' || (it >= '\t' && it <= '\r'); });
    LabToken token{.startsLine = space.find_first_of("\r\n") != std::string_view::npos};
    const std::uint32_t begin = at_;
    if (at_ < code_.size()) {
      scan(token);
    }
    token.range = {begin, at_};
    return token;
  }

 private:
  template <typename Predicate>
  std::string_view takeWhile(const Predicate& holds) {
    const std::uint32_t begin = at_;
    while (at_ < code_.size() && holds(code_[at_])) {
      ++at_;
    }
    return code_.substr(begin, at_ - begin);
  }

  void scan(LabToken& token) {
    const char first = code_[at_];
    if (isLetter(first) || !isAscii(first)) {
      token.kind = LabToken::Kind::Word;
      token.text = takeWhile([](char it) { return isWordCharacter(it) || it == '.' || !isAscii(it); });
      if (opensCode(token.text)) {
        scanCodeBlock(token);
      }
    } else if (isDigit(first) || first == '.' || first == '-' || first == '+') {
      token.kind = LabToken::Kind::Number;
      token.text = takeWhile([](char it) { return isWordCharacter(it) || it == '.' || it == '-' || it == '+'; });
    } else if (first == '"' || first == '[') {
      token.kind = first == '"' ? LabToken::Kind::String : LabToken::Kind::Brackets;
      scanEnclosed(token, first == '"' ? '"' : ']');
    } else {
      token.kind = LabToken::Kind::Punctuation;
      token.text = code_.substr(at_++, 1);
    }
  }

  /// An attribute's arguments are free text, which may hold brackets and run over several lines.
  void scanEnclosed(LabToken& token, char closer) {
    ++at_;
    int depth = 0;
    token.text = takeWhile([&](char it) {
      depth += closer == ']' && it == '(' ? 1 : closer == ']' && it == ')' ? -1 : 0;
      return depth > 0 || (it != closer && it != '\n' && it != '\r');
    });
    token.isClosed = at_ < code_.size() && code_[at_] == closer;
    at_ += token.isClosed ? 1 : 0;
  }

  /// A block with no closing marker ends where the next one starts.
  void scanCodeBlock(LabToken& token) {
    token.kind = LabToken::Kind::Code;
    token.code.begin = at_;
    std::string_view word;
    do {
      takeWhile([](char it) { return !isWordCharacter(it); });
      token.code.end = at_;
      word = takeWhile(isWordCharacter);
    } while (!word.empty() && !closesCode(word) && !opensCode(word));
    token.isClosed = closesCode(word);
    at_ = token.isClosed ? at_ : token.code.end;
  }

  std::string_view code_;
  std::uint32_t at_ = 0;
};

}  // namespace

std::vector<LabToken> tokenizeShaderLab(std::string_view code) {
  LabLexer lexer(code);
  std::vector<LabToken> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().kind != LabToken::Kind::End);
  return tokens;
}

}  // namespace shaderd::server::unity
