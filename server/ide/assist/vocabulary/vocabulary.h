// The words that a language provides, other than its functions. Features ask here, and never a language's own tables.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/ide/assist/completion/offers.h"

namespace shaderd::server {

/// Each list of words is separated by spaces.
struct LanguageWords {
  /// Besides those of C.
  std::string_view directives;
  std::string_view pragmas;
  std::string_view swizzleSets;
};

struct AttributeSignature {
  /// "numthreads(uint x, uint y, uint z)"
  std::string text;
  std::string_view documentation;
};

class Vocabulary {
 public:
  static const Vocabulary& of(const Program& program);

  virtual ~Vocabulary() = default;

  virtual LanguageWords words() const = 0;

  /// In any version.
  virtual bool isKeyword(std::string_view word) const = 0;
  /// No id for a type that needs arguments, or a name that is no type.
  virtual TypeId typeNamed(const Program& program, std::string_view name) const = 0;
  /// Whether what follows the word is a name that is being declared.
  virtual bool precedesNewName(const Program& program, std::string_view word) const = 0;
  virtual bool takesTemplateArguments(const Program& program, std::string_view name) const = 0;
  virtual std::optional<AttributeSignature> findAttribute(std::string_view /*name*/) const { return std::nullopt; }

  // Paragraphs of Markdown.

  virtual std::vector<std::string> remarksOnValue(const Program& program, std::string_view name) const = 0;
  virtual std::vector<std::string> remarksOnType(const Program& program, std::string_view name) const = 0;
  /// For a keyword, or for the layout qualifier, semantic or attribute that `slot` asks for, with its scope.
  virtual std::optional<Description> describeWord(const CursorContext& place, Slot slot,
                                                  std::string_view word) const = 0;

  // Only the names that start with `scope`, such as "vk::", are offered, and without it.

  virtual void offerValues(const CursorContext& place, std::string_view scope, Offers& offers) const = 0;
  virtual void offerTypes(const CursorContext& place, std::string_view scope, Offers& offers) const = 0;
  /// Offers the words that `describeWord` knows.
  virtual void offerWords(const CursorContext& place, Slot slot, std::string_view scope, Offers& offers) const = 0;
};

const Vocabulary& glslVocabulary();
const Vocabulary& hlslVocabulary();

inline const Vocabulary& Vocabulary::of(const Program& program) {
  return program.options.language == Language::Hlsl ? hlslVocabulary() : glslVocabulary();
}

}  // namespace shaderd::server
