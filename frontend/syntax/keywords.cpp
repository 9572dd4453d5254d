#include "frontend/syntax/keywords.h"

#include <algorithm>
#include <array>
#include <optional>

namespace shaderd::syntax {
namespace {

struct KeywordRow {
  std::string_view word;
  Keyword keyword;
  /// Nothing for both.
  std::optional<Language> language;
};

constexpr auto kKeywordRows = std::to_array<KeywordRow>({
    {"if", Keyword::If},
    {"else", Keyword::Else},
    {"while", Keyword::While},
    {"do", Keyword::Do},
    {"for", Keyword::For},
    {"switch", Keyword::Switch},
    {"case", Keyword::Case},
    {"default", Keyword::Default},
    {"break", Keyword::Break},
    {"continue", Keyword::Continue},
    {"return", Keyword::Return},
    {"true", Keyword::True},
    {"false", Keyword::False},
    {"struct", Keyword::Struct},
    {"precision", Keyword::Precision, Language::Glsl},
    {"class", Keyword::Class, Language::Hlsl},
    {"interface", Keyword::Interface, Language::Hlsl},
    {"enum", Keyword::Enum, Language::Hlsl},
    {"typedef", Keyword::Typedef, Language::Hlsl},
    {"using", Keyword::Using, Language::Hlsl},
    {"namespace", Keyword::Namespace, Language::Hlsl},
    {"cbuffer", Keyword::Buffer, Language::Hlsl},
    {"tbuffer", Keyword::Buffer, Language::Hlsl},
    {"template", Keyword::Template, Language::Hlsl},
    {"typename", Keyword::Typename, Language::Hlsl},
    {"operator", Keyword::Operator, Language::Hlsl},
    {"this", Keyword::This, Language::Hlsl},
    {"sizeof", Keyword::SizeOf, Language::Hlsl},
    {"__decltype", Keyword::TypeOf, Language::Hlsl},
    {"_Static_assert", Keyword::StaticAssert, Language::Hlsl},
    {"static_assert", Keyword::StaticAssert, Language::Hlsl},
    {"technique", Keyword::Technique, Language::Hlsl},
    {"Technique", Keyword::Technique, Language::Hlsl},
    {"technique10", Keyword::Technique, Language::Hlsl},
    {"technique11", Keyword::Technique, Language::Hlsl},
    {"fxgroup", Keyword::Technique, Language::Hlsl},
});

}  // namespace

Keyword findKeyword(std::string_view word, Language language) {
  const auto row = std::ranges::find(kKeywordRows, word, &KeywordRow::word);
  return row != kKeywordRows.end() && row->language.value_or(language) == language ? row->keyword : Keyword::None;
}

}  // namespace shaderd::syntax
