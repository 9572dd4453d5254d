#include "frontend/sema/glsl/vocabulary.h"

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/tables/features.h"

namespace shaderd::glsl {

Word Vocabulary::find(const Tables& tables, Name name) {
  if (!name) {
    return {};
  }
  return words_[indices_.get(name, [&]() -> std::uint32_t {
    const std::string text = tables.names[name];
    const Word word{findKeyword(text), findReservation(text), findBuiltinTypeName(tables, text)};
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
  } else if (text.find("__") != std::string::npos && !checker.has(feature::kSpirvIntrinsics)) {
    const bool isError = !checker.has(since(110, 300));
    checker.report(isError ? diag::kGlslUnderscoresError : diag::kGlslUnderscores, name.range, name.name);
  }
}

}  // namespace shaderd::glsl
