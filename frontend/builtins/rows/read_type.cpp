// Reads the types of a row, and the sets and variables in them.
#include <algorithm>
#include <array>

#include "frontend/builtins/overload.h"
#include "frontend/builtins/rows/reader.h"
#include "frontend/support/words.h"

namespace shaderd::builtins {
namespace {

using PatternKind = TypePattern::Kind;

struct TypeFormer {
  std::string_view word;
  /// Without sizes, and with them.
  PatternKind plain;
  PatternKind sized;
};

constexpr auto kTypeFormers = std::to_array<TypeFormer>({
    {"gen", PatternKind::ScalarOrVector, PatternKind::ScalarOrVector},
    {"any", PatternKind::AnyShape, PatternKind::AnyShape},
    {"vec", PatternKind::AnyVector, PatternKind::Vector},
    {"mat", PatternKind::AnyMatrix, PatternKind::Matrix},
    {"scalar", PatternKind::OnlyScalar, PatternKind::OnlyScalar},
    {"array", PatternKind::Array, PatternKind::Array},
    {"element", PatternKind::ElementOf, PatternKind::ElementOf},
    {"pair", PatternKind::Pair, PatternKind::Pair},
    {"typeof", PatternKind::TypeOf, PatternKind::TypeOf},
});

struct ImageSize {
  std::string_view word;
  SizePattern::Kind kind;
};

constexpr auto kImageSizes = std::to_array<ImageSize>({
    {"dimensions", SizePattern::Kind::Dimensions},
    {"coordinates", SizePattern::Kind::Coordinates},
    {"extents", SizePattern::Kind::Extents},
    {"compared", SizePattern::Kind::Compared},
});

std::string_view withoutPrimes(std::string_view word) {
  return word.substr(0, word.find('\''));
}

bool isCapitalLetter(std::string_view word) {
  return word.size() == 1 && word[0] >= 'A' && word[0] <= 'Z';
}

/// "3" is a vector and "3x4" a matrix.
std::optional<NumericType> withDimensions(Scalar scalar, std::string_view dimensions) {
  const auto sizeAt = [&](std::size_t index) { return static_cast<std::uint8_t>(dimensions[index] - '0'); };
  const auto isSizeAt = [&](std::size_t index) { return sizeAt(index) >= 1 && sizeAt(index) <= 4; };
  if (dimensions.size() == 1 && isSizeAt(0)) {
    return NumericType{scalar, sizeAt(0)};
  }
  if (dimensions.size() == 3 && isSizeAt(0) && dimensions[1] == 'x' && isSizeAt(2)) {
    return NumericType{scalar, sizeAt(2), sizeAt(0)};
  }
  return std::nullopt;
}

std::optional<NumericType> asGlslType(std::string_view name, Scalar scalar) {
  const ScalarInfo& info = infoOf(scalar);
  if (!name.empty() && name == info.glslName) {
    return NumericType{scalar};
  }
  if (info.glslName.empty() || !removePrefix(name, info.glslPrefix)) {
    return std::nullopt;
  }
  const bool isMatrix = removePrefix(name, "mat");
  std::optional<NumericType> type = isMatrix || removePrefix(name, "vec") ? withDimensions(scalar, name) : std::nullopt;
  if (type && isMatrix && type->vectorCount == 0) {
    type->vectorCount = type->length;
  }
  return type;
}

std::optional<NumericType> asHlslType(std::string_view name, Scalar scalar) {
  const std::string_view scalarName = infoOf(scalar).hlslName;
  if (scalarName.empty() || !removePrefix(name, scalarName)) {
    return std::nullopt;
  }
  return name.empty() ? NumericType{scalar} : withDimensions(scalar, name);
}

void readMembers(Reader& reader, TypeSet& members);

const TypeSet& membersOf(Reader& reader, const DefinitionSource& set) {
  return reader.expand(set, reader.definitions().parsedSets, [](Reader& inner, TypeSet& result) {
    while (!inner.atEnd()) {
      readMembers(inner, result);
    }
  });
}

/// Appends one type, or the members of a set, each with the condition that follows.
void readMembers(Reader& reader, TypeSet& members) {
  const std::string_view name = withoutPrimes(reader.word());
  const std::size_t first = members.size();
  if (const DefinitionSource* set = reader.definitions().findSet(name)) {
    const TypeSet& named = membersOf(reader, *set);
    members.insert(members.end(), named.begin(), named.end());
  } else {
    members.push_back({name, findNumericType(name, reader.definitions().language), {}});
  }

  Condition condition;
  readBracketedCondition(reader, condition);
  for (std::size_t index = first; index < members.size(); ++index) {
    members[index].condition.insert(members[index].condition.begin(), condition.begin(), condition.end());
  }
}

/// Finds or adds the variable that is next. Only sets and capital letters have names, and so can occur again.
std::uint32_t readVariable(Reader& reader, RowDraft& draft) {
  std::vector<Variable>& variables = draft.row.variables;
  const std::string_view word = reader.peekWord();
  const bool isAnyType = isCapitalLetter(word);
  const DefinitionSource* set = reader.definitions().findSet(withoutPrimes(word));
  const bool isSet = set != nullptr && !reader.wordIsFollowedBy("|");

  Variable variable;
  if (isAnyType || isSet) {
    variable.name = word;
    variable.isExact = isSet && set->kind == DefinitionSource::Kind::ExactSet;
    if (const auto known = std::ranges::find(variables, word, &Variable::name); known != variables.end()) {
      reader.word();
      return static_cast<std::uint32_t>(known - variables.begin());
    }
  }
  if (isAnyType) {
    reader.word();
  } else if (isSet && !reader.wordIsFollowedBy("[")) {
    reader.word();
    variable.members = membersOf(reader, *set);
  } else {
    TypeSet& members = reader.definitions().unnamedSets.emplace_front();
    do {
      readMembers(reader, members);
    } while (reader.accept("|"));
    variable.members = members;
  }
  if (variables.size() == Bindings::kMaxVariables) {
    reader.fail("too many variables");
  }
  variables.push_back(variable);
  return static_cast<std::uint32_t>(variables.size() - 1);
}

SizePattern readSize(Reader& reader, RowDraft& draft) {
  if (reader.atNumber()) {
    return {SizePattern::Kind::Fixed, reader.natural()};
  }
  const std::string_view word = reader.word();
  if (const auto size = std::ranges::find(kImageSizes, word, &ImageSize::word); size != kImageSizes.end()) {
    return {size->kind, reader.accept("+") ? reader.natural() : 0};
  }
  std::vector<std::string_view>& known = draft.sizeVariables;
  const auto index = static_cast<std::uint32_t>(std::ranges::find(known, word) - known.begin());
  if (index == known.size()) {
    known.push_back(word);
  }
  if (!isCapitalLetter(word) || known.size() > Bindings::kMaxSizes) {
    reader.fail("expected a size");
  }
  return {SizePattern::Kind::Variable, index};
}

TypePattern readFormedType(Reader& reader, RowDraft& draft, const TypeFormer& former) {
  TypePattern pattern{.kind = former.plain};
  reader.word();
  reader.expect("<");
  if (former.plain == PatternKind::TypeOf) {
    const std::optional<std::uint32_t> parameter = draft.findParameter(reader.word());
    pattern.index = parameter.value_or(0);
    if (!parameter) {
      reader.fail("expected an earlier parameter");
    }
  } else {
    pattern.arguments.push_back(readType(reader, draft));
  }
  if (former.plain == PatternKind::Pair) {
    reader.expect(",");
    pattern.arguments.push_back(readType(reader, draft));
  } else if (reader.accept(",")) {
    pattern.kind = former.sized;
    pattern.size = readSize(reader, draft);
    if (pattern.kind == PatternKind::Matrix) {
      reader.expect(",");
      pattern.innerSize = readSize(reader, draft);
    }
  }
  reader.expect(">");
  return pattern;
}

const TypeFormer* findTypeFormer(std::string_view word) {
  const auto former = std::ranges::find(kTypeFormers, word, &TypeFormer::word);
  return former != kTypeFormers.end() ? &*former : nullptr;
}

}  // namespace

std::optional<NumericType> findNumericType(std::string_view name, Language language) {
  // Sets and variables have capitals.
  if (name.empty() || isCapitalLetter(name.substr(0, 1))) {
    return std::nullopt;
  }
  for (std::size_t index = 0; index < kScalarCount; ++index) {
    const auto scalar = static_cast<Scalar>(index);
    if (const auto type = language == Language::Glsl ? asGlslType(name, scalar) : asHlslType(name, scalar)) {
      return type;
    }
  }
  return std::nullopt;
}

bool startsType(std::string_view word, const Definitions& definitions) {
  return findTypeFormer(word) != nullptr || isCapitalLetter(word) ||
         definitions.findSet(withoutPrimes(word)) != nullptr || findNumericType(word, definitions.language);
}

TypePattern readType(Reader& reader, RowDraft& draft) {
  if (reader.acceptWord("void")) {
    return {.kind = PatternKind::Void};
  }
  if (reader.acceptWord("string")) {
    return {.kind = PatternKind::String};
  }
  if (reader.acceptWord("function")) {
    return {.kind = PatternKind::Function};
  }
  if (const TypeFormer* former = findTypeFormer(reader.peekWord())) {
    return readFormedType(reader, draft, *former);
  }
  const std::optional<NumericType> numeric = findNumericType(reader.peekWord(), reader.definitions().language);
  if (numeric && !reader.wordIsFollowedBy("|")) {
    reader.word();
    return {.kind = PatternKind::Numeric, .numeric = *numeric};
  }

  TypePattern pattern{.kind = PatternKind::Variable, .index = readVariable(reader, draft)};
  if (reader.accept("<")) {
    do {
      pattern.arguments.push_back(readType(reader, draft));
    } while (reader.accept(","));
    reader.expect(">");
  }
  return pattern;
}

}  // namespace shaderd::builtins
