#include "server/ide/structure/string_tokens.h"

#include <algorithm>

#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/ide/assist/written_tokens.h"
#include "server/project/hosts/cut.h"
#include "server/project/hosts/detection.h"

namespace shaderd::server {
namespace {

NameClass classOfToken(const Program& program, const Vocabulary& vocabulary, const WrittenToken& token,
                       std::string_view before, std::string_view after) {
  if (token.is(TokenKind::Number)) {
    return NameClass::Number;
  }
  if (token.is(TokenKind::Hash) || before == "#" || vocabulary.isKeyword(token.text)) {
    return NameClass::Keyword;
  }
  if (!token.is(TokenKind::Identifier)) {
    return NameClass::Operator;
  }
  if (token.text == "void" || (&vocabulary == &Vocabulary::of(program) && vocabulary.typeNamed(program, token.text))) {
    return NameClass::Type;
  }
  return after == "(" ? NameClass::Function : NameClass::Variable;
}

/// No token may span lines.
void addComments(std::string_view text, SourceRange space, std::vector<ClassifiedName>& tokens) {
  const std::string_view upToEnd = text.substr(0, space.end);
  for (std::size_t begin = upToEnd.find_first_not_of(" \t\r\n\\", space.begin); begin != std::string_view::npos;) {
    const std::size_t end = std::min(upToEnd.find_first_of("\r\n", begin), upToEnd.size());
    tokens.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), NameClass::Comment});
    begin = upToEnd.find_first_not_of(" \t\r\n\\", end);
  }
}

void addTokens(const Document& document, const ShaderString& string, std::vector<ClassifiedName>& classified) {
  const std::string_view text = document.whole().text.all();
  const Vocabulary& vocabulary = string.language == Language::Hlsl ? hlslVocabulary() : glslVocabulary();
  const std::vector<WrittenToken> tokens = readWrittenTokens(text, string.range);
  std::uint32_t reached = string.range.begin;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const WrittenToken& token = tokens[index];
    const std::string_view before = index > 0 ? tokens[index - 1].text : "";
    const std::string_view after = index + 1 < tokens.size() ? tokens[index + 1].text : "";
    addComments(text, {reached, token.range.begin}, classified);
    reached = token.range.end;
    // Quoted text, and the host's escapes, keep the colour of the string.
    const bool isCode =
        token.kind >= kFirstPunctuation || token.is(TokenKind::Identifier) || token.is(TokenKind::Number);
    if (isCode && before != "\\") {
      classified.push_back(
          {token.range.begin, reached, classOfToken(document.program(), vocabulary, token, before, after)});
    }
  }
  addComments(text, {reached, string.range.end}, classified);
}

}  // namespace

std::optional<std::vector<ShaderString>> findShaderStrings(const Document& document) {
  const Host* host = findEmbeddingHost(document.whole());
  if (host == nullptr) {
    return document.isForeign() ? std::optional(std::vector<ShaderString>()) : std::nullopt;
  }
  const Cut& cut = document.whole().cut(host->syntax());
  std::vector<ShaderString> strings;
  for (const HostedShader& shader : cut.reading().shaders) {
    for (const Excerpt* excerpt : cut.excerptsOf(shader)) {
      for (const SourceRange piece : excerpt->pieces) {
        strings.push_back({piece, shader.language.value_or(Language::Glsl)});
      }
    }
  }
  std::ranges::sort(strings, {}, &ShaderString::range);
  const auto isSame = [](const ShaderString& first, const ShaderString& second) { return first.range == second.range; };
  strings.erase(std::unique(strings.begin(), strings.end(), isSame), strings.end());
  return strings;
}

void addStringTokens(const Document& document, const Location& wanted, std::vector<ClassifiedName>& names) {
  const auto nameCount = std::ssize(names);
  for (const ShaderString& string : findShaderStrings(document).value_or(std::vector<ShaderString>())) {
    if (string.range.begin < wanted.end && wanted.begin < string.range.end) {
      addTokens(document, string, names);
    }
  }
  std::inplace_merge(
      names.begin(), names.begin() + nameCount, names.end(),
      [](const ClassifiedName& first, const ClassifiedName& second) { return first.begin < second.begin; });
}

}  // namespace shaderd::server
