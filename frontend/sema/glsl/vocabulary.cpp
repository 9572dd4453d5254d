#include "frontend/sema/glsl/vocabulary.h"

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/model/language_features.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/words.h"

namespace shaderd::glsl {

namespace {

constexpr std::string_view kEverydayKeywords =
    "const uniform varying in out inout flat smooth lowp mediump highp discard if else for while do switch case "
    "default break continue return struct true false void bool int uint float bvec2 bvec3 bvec4 ivec2 ivec3 ivec4 "
    "uvec2 uvec3 uvec4 vec2 vec3 vec4 mat2 mat3 mat4 sampler2D isampler2D usampler2D sampler2DArray "
    "isampler2DArray usampler2DArray sampler3D isampler3D usampler3D samplerCube samplerCubeArray";

}  // namespace

Word Vocabulary::find(const Program& program, Name name) {
  if (!name) {
    return {};
  }
  return words_[indices_.get(name, [&]() -> std::uint32_t {
    const std::string& text = program.names[name];
    if (program.options.features.has(LanguageFeature::FewKeywords) && !isAmong(text, kEverydayKeywords)) {
      return 0;
    }
    const KnownWord known = findWord(text);
    const Word word{known.keyword, known.reservation, findBuiltinTypeName(program, text)};
    if (word.keyword == nullptr && word.reservation == nullptr && !word.type.type) {
      return 0;
    }
    words_.push_back(word);
    return words_.size() - 1;
  })];
}

bool isKeyword(Checker& checker, const Keyword& keyword) {
  const Availability& availability = keyword.availability;
  return checker.has(since(availability.desktop, availability.es, availability.extensions));
}

bool isReserved(Checker& checker, const Word& word) {
  const Availability* versions = word.reservation;
  return versions != nullptr && checker.has(*versions) &&
         !checker.version().atLeast(versions->removedFromDesktop, versions->removedFromEs);
}

syntax::WordKind classifyWord(Checker& checker, Name name) {
  const Keyword* keyword = wordOf(checker, name).keyword;
  if (keyword == nullptr || !keyword->isQualifier()) {
    return syntax::WordKind::Identifier;
  }
  // A keyword of another version is parsed as one where it can be, so that the error says what it needs.
  const bool isInForce = isKeyword(checker, *keyword);
  if (!isInForce && !lookUp(checker, name).empty()) {
    return syntax::WordKind::Identifier;
  }
  const KeywordKind kind = keyword->kind;
  if (kind == KeywordKind::Layout || kind == KeywordKind::Spirv || (kind == KeywordKind::Subroutine && isInForce)) {
    return syntax::WordKind::QualifierWithArguments;
  }
  return isInForce ? syntax::WordKind::Qualifier : syntax::WordKind::ContextualQualifier;
}

syntax::NameKind classifyBuiltinName(Checker& checker, Name name) {
  const BuiltinType builtin = wordOf(checker, name).type;
  if (!builtin.type) {
    return syntax::NameKind::Value;
  }
  if (builtin.generic != Generic::None && builtin.generic != Generic::Vector) {
    return syntax::NameKind::TypeTemplate;
  }
  if (!builtin.isAvailable(checker)) {
    return syntax::NameKind::Value;
  }
  return builtin.generic == Generic::None ? syntax::NameKind::Type : syntax::NameKind::TypeTemplate;
}

void checkDeclaredName(Checker& checker, const syntax::Identifier& name) {
  const std::string& text = checker.names[name.name];
  const Word word = wordOf(checker, name.name);
  if (text.starts_with("gl_")) {
    if (!checker.has(feature::kSpirvIntrinsics)) {
      checker.report(diag::kGlslReservedPrefix, name.range, name.name);
    }
  } else if ((word.keyword != nullptr && isKeyword(checker, *word.keyword)) ||
             (word.type.type && word.type.isAvailable(checker))) {
    checker.report(diag::kGlslKeywordAsName, name.range, name.name);
  } else if (isReserved(checker, word)) {
    checker.report(diag::kGlslReservedWord, name.range, name.name);
  } else if (text.find("__") != std::string::npos && !checker.has(feature::kSpirvIntrinsics) &&
             !checker.options().features.has(LanguageFeature::FewKeywords)) {
    const bool isError = !checker.has(since(110, 300));
    checker.report(isError ? diag::kGlslUnderscoresError : diag::kGlslUnderscores, name.range, name.name);
  }
}

}  // namespace shaderd::glsl
