#include "frontend/sema/hlsl/declarations/keywords.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "frontend/diagnostics/codes/hlsl.h"

namespace shaderd::hlsl {
namespace {

/// What a keyword needs of the type, with its arrays taken off.
enum class TypeNeed : std::uint8_t { Nothing, Matrix, Floats, Integers, WritableResource };

/// Keywords of one family exclude each other.
enum class Family : std::uint8_t { None, MatrixOrder, Normalization, Sign, Primitive };

struct Keyword {
  std::string_view spelling;
  Subjects subjects;
  QualifierFlags flags;
  Family family = Family::None;
  TypeNeed need = TypeNeed::Nothing;
  /// Whether it may also be a name.
  bool isContextual = false;
};

constexpr Subjects kGlobals{Subject::Global, Subject::BufferMember};
constexpr Subjects kParameters{Subject::Parameter};
constexpr Subjects kDeclarations =
    kGlobals | Subjects{Subject::Function, Subject::Parameter, Subject::Local, Subject::Field};
constexpr Subjects kAnywhere = kDeclarations | Subjects{Subject::Type};
constexpr Subjects kInterpolants = {Subject::Function, Subject::Parameter, Subject::Field};

constexpr Keyword contextual(Keyword keyword) {
  keyword.isContextual = true;
  return keyword;
}

constexpr std::array kKeywords{
    Keyword{"const", kAnywhere, {Qualifier::Const}},
    Keyword{"static", kDeclarations.without(kParameters), {Qualifier::Static}},
    Keyword{"extern", kGlobals | Subjects{Subject::Function}},
    Keyword{"export", {Subject::Function}, {Qualifier::Export}},
    Keyword{"inline", kGlobals | Subjects{Subject::Function}, {Qualifier::Inline}},
    Keyword{"uniform", kGlobals | kParameters, {Qualifier::Uniform}},
    Keyword{"groupshared", kGlobals | kParameters},
    Keyword{"volatile", kAnywhere},
    contextual({"shared", kGlobals}),
    contextual({"precise", kAnywhere, {Qualifier::Precise}}),
    contextual({"globallycoherent", kAnywhere, {Qualifier::Coherent}, Family::None, TypeNeed::WritableResource}),
    contextual({"reordercoherent", kAnywhere, {}, Family::None, TypeNeed::WritableResource}),

    Keyword{"in", kParameters, {Qualifier::In}},
    Keyword{"out", kParameters, {Qualifier::Out}},
    Keyword{"inout", kParameters, {Qualifier::In, Qualifier::Out}},

    // SPIR-V sees HLSL's rows as columns.
    Keyword{"row_major", kAnywhere, {Qualifier::ColumnMajor}, Family::MatrixOrder, TypeNeed::Matrix},
    Keyword{"column_major", kAnywhere, {Qualifier::RowMajor}, Family::MatrixOrder, TypeNeed::Matrix},
    Keyword{"snorm", kAnywhere, {Qualifier::SignedNormalized}, Family::Normalization, TypeNeed::Floats},
    Keyword{"unorm", kAnywhere, {Qualifier::UnsignedNormalized}, Family::Normalization, TypeNeed::Floats},
    Keyword{kUnsigned, kAnywhere, {}, Family::Sign, TypeNeed::Integers},
    contextual({"signed", kAnywhere, {}, Family::Sign, TypeNeed::Integers}),

    Keyword{"nointerpolation", kInterpolants, {Qualifier::Flat}},
    Keyword{"noperspective", kInterpolants, {Qualifier::NoPerspective}},
    contextual({"linear", kInterpolants, {Qualifier::Smooth}}),
    contextual({"centroid", kInterpolants, {Qualifier::Centroid}}),
    contextual({"sample", kInterpolants, {Qualifier::Sample}}),
    contextual({"center", kInterpolants}),

    contextual({"point", kParameters, {Qualifier::Point}, Family::Primitive}),
    contextual({"line", kParameters, {Qualifier::Line}, Family::Primitive}),
    contextual({"triangle", kParameters, {Qualifier::Triangle}, Family::Primitive}),
    contextual({"lineadj", kParameters, {Qualifier::LineAdjacency}, Family::Primitive}),
    contextual({"triangleadj", kParameters, {Qualifier::TriangleAdjacency}, Family::Primitive}),
    contextual({"vertices", kParameters, {Qualifier::Vertices}, Family::Primitive}),
    contextual({"indices", kParameters, {Qualifier::Indices}, Family::Primitive}),
    contextual({"primitives", kParameters, {Qualifier::Primitives}, Family::Primitive}),
    contextual({"payload", kParameters, {Qualifier::Payload}, Family::Primitive}),
};

/// Besides those of one family.
constexpr auto kRivals = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"static", "extern"},
    {"static", "uniform"},
    {"static", "export"},
    {"groupshared", "extern"},
    {"groupshared", "uniform"},
    {"groupshared", "in"},
    {"groupshared", "out"},
    {"groupshared", "inout"},
    {"in", "in"},
    {"in", "inout"},
    {"out", "out"},
    {"out", "inout"},
    {"inout", "inout"},
    {"const", "out"},
    {"const", "inout"},
    {"uniform", "out"},
    {"uniform", "inout"},
    {"nointerpolation", "linear"},
    {"nointerpolation", "noperspective"},
    {"nointerpolation", "centroid"},
    {"nointerpolation", "sample"},
});

/// Sorted. The parser refuses those that start a construct.
constexpr auto kReservedWords =
    std::to_array<std::string_view>({"auto",         "bool",        "case",     "catch",    "char",
                                     "const_cast",   "default",     "delete",   "discard",  "double",
                                     "dynamic_cast", "explicit",    "float",    "friend",   "goto",
                                     "int",          "long",        "mutable",  "new",      "packoffset",
                                     "private",      "protected",   "public",   "register", "reinterpret_cast",
                                     "short",        "static_cast", "template", "throw",    "try",
                                     "typename",     "union",       "virtual",  "void"});
static_assert(std::ranges::is_sorted(kReservedWords));

constexpr QualifierFlags kMatrixOrders{Qualifier::RowMajor, Qualifier::ColumnMajor};

const Keyword* findKeyword(std::string_view word) {
  const auto row = std::ranges::find(kKeywords, word, &Keyword::spelling);
  return row == kKeywords.end() ? nullptr : &*row;
}

bool areRivals(const Keyword& first, const Keyword& second) {
  if (first.family != Family::None && first.family == second.family) {
    return &first != &second;
  }
  return std::ranges::any_of(kRivals, [&](const auto& pair) {
    return pair == std::pair(first.spelling, second.spelling) || pair == std::pair(second.spelling, first.spelling);
  });
}

std::string_view describeSubject(Subject subject) {
  switch (subject) {
    case Subject::Function:
      return "a function";
    case Subject::Parameter:
      return "a parameter";
    case Subject::Local:
      return "a local variable";
    case Subject::Field:
      return "a field";
    case Subject::Type:
      return "a type";
    default:
      return "a global variable";
  }
}

/// What the type should have been; empty if it will do.
std::string_view unmetNeed(TypeNeed need, const Type& type) {
  switch (need) {
    case TypeNeed::Matrix:
      return type.isMatrix() ? "" : "a matrix";
    case TypeNeed::Floats:
      return type.isNumeric() && isFloat(type.scalar) ? "" : "a floating-point type";
    case TypeNeed::Integers:
      return type.isNumeric() && isInteger(type.scalar) ? "" : "an integer type";
    case TypeNeed::WritableResource:
      return type.isObject() && type.flags.has(TypeFlag::Writable) ? "" : "a writable resource";
    default:
      return "";
  }
}

Scalar unsignedVersionOf(Scalar scalar) {
  switch (scalar) {
    case Scalar::Int:
      return Scalar::Uint;
    case Scalar::Int16:
      return Scalar::Uint16;
    case Scalar::Int64:
      return Scalar::Uint64;
    case Scalar::Min12Int:
    case Scalar::Min16Int:
      return Scalar::Min16Uint;
    default:
      return scalar;
  }
}

bool checkKeyword(Checker& checker, const Keyword& keyword, SourceRange range, Subject subject, TypeId type) {
  if (!keyword.subjects.has(subject)) {
    checker.report(diag::kHlslMisplacedKeyword, range, keyword.spelling, describeSubject(subject));
    return false;
  }
  const std::string_view needed = unmetNeed(keyword.need, checker.types[checker.types.innermost(type)]);
  if (!needed.empty() && type != kErrorType) {
    checker.report(diag::kHlslKeywordNeedsType, range, keyword.spelling, needed, type);
  }
  return needed.empty();
}

void applyKeyword(Checker& checker, const Keyword& keyword, Specifiers& specifiers) {
  Qualifiers& qualifiers = specifiers.qualifiers;
  if (keyword.family == Family::MatrixOrder) {
    qualifiers.flags = qualifiers.flags.without(kMatrixOrders);
  }
  qualifiers.flags |= keyword.flags;
  if (keyword.spelling == "groupshared") {
    qualifiers.storage = Storage::Workgroup;
  }
  if (const Type& type = checker.types[specifiers.type]; keyword.spelling == kUnsigned && type.isNumeric()) {
    specifiers.type = checker.types.withScalar(specifiers.type, unsignedVersionOf(type.scalar));
  }
}

}  // namespace

syntax::WordKind classifyKeyword(std::string_view word) {
  const Keyword* keyword = findKeyword(word);
  if (keyword == nullptr) {
    return syntax::WordKind::Identifier;
  }
  if (word == kUnsigned) {
    return syntax::WordKind::QualifierOrType;
  }
  return keyword->isContextual ? syntax::WordKind::ContextualQualifier : syntax::WordKind::Qualifier;
}

void checkNotReserved(Checker& checker, const syntax::Identifier& name) {
  const auto isReserved = [&] { return std::ranges::binary_search(kReservedWords, checker.names[name.name]); };
  if (name.name && sharedStateOf(checker).reservedWords.get(name.name, isReserved)) {
    checker.report(diag::kHlslReservedWord, name.range, name.name);
  }
}

bool hasKeyword(const Checker& checker, const syntax::Type& type, std::string_view keyword) {
  return std::ranges::any_of(checker.syntax()[type.qualifiers], [&](const syntax::Qualifier& qualifier) {
    return checker.names[qualifier.keyword.name] == keyword;
  });
}

void applyKeywords(Checker& checker, const syntax::Type& source, Subject subject, Specifiers& specifiers) {
  std::vector<const Keyword*> applied;
  for (const syntax::Qualifier& qualifier : checker.syntax()[source.qualifiers]) {
    const Keyword* keyword = findKeyword(checker.names[qualifier.keyword.name]);
    if (keyword == nullptr || !checkKeyword(checker, *keyword, qualifier.keyword.range, subject, specifiers.type)) {
      continue;
    }
    const bool followsType = source.path.range.length() > 0 && qualifier.keyword.range.begin >= source.path.range.end;
    if (followsType && (keyword->family == Family::MatrixOrder || keyword->family == Family::Normalization)) {
      checker.report(diag::kHlslKeywordAfterType, qualifier.keyword.range, keyword->spelling);
    }
    const auto rival = std::ranges::find_if(applied, [&](const Keyword* other) { return areRivals(*keyword, *other); });
    if (rival != applied.end()) {
      checker.report(diag::kHlslConflictingKeywords, qualifier.keyword.range, keyword->spelling, (*rival)->spelling);
      continue;
    }
    if (std::ranges::count(applied, keyword) == 0) {
      applied.push_back(keyword);
    }
    applyKeyword(checker, *keyword, specifiers);
  }
}

}  // namespace shaderd::hlsl
