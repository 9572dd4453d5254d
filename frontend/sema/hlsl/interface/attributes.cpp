#include "frontend/sema/hlsl/interface/attributes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/scoped_value.h"
#include "frontend/support/words.h"

namespace shaderd::hlsl {
namespace {

/// By `Subject`.
constexpr auto kSubjectNames = std::to_array<std::string_view>(
    {"functions", "parameters", "global variables", "local variables", "fields", "constant buffers",
     "members of constant buffers", "types", "loops", "'if' statements", "'switch' statements", "other statements"});
constexpr Subjects kStatementSubjects{Subject::Loop, Subject::If, Subject::Switch, Subject::OtherStatement};

constexpr auto kExclusiveAttributes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"loop", "unroll"},
    {"fastopt", "unroll"},
    {"branch", "flatten"},
    {"vk::builtin", "vk::location"},
    {"vk::push_constant", "vk::binding"},
    {"vk::shader_record_ext", "vk::binding"},
    {"vk::shader_record_nv", "vk::binding"},
    {"vk::ext_builtin_input", "vk::ext_builtin_output"},
    {"vk::stencil_ref_unchanged_front", "vk::stencil_ref_greater_equal_front"},
    {"vk::stencil_ref_unchanged_front", "vk::stencil_ref_less_equal_front"},
    {"vk::stencil_ref_greater_equal_front", "vk::stencil_ref_less_equal_front"},
    {"vk::stencil_ref_unchanged_back", "vk::stencil_ref_greater_equal_back"},
    {"vk::stencil_ref_unchanged_back", "vk::stencil_ref_less_equal_back"},
    {"vk::stencil_ref_greater_equal_back", "vk::stencil_ref_less_equal_back"},
    {"MaxRecordsSharedWith", "MaxRecords"},
});

/// The attributes that may not be repeated with other arguments.
constexpr auto kSingularAttributes = std::to_array<std::string_view>({"shader", "numthreads", "WaveSize"});

constexpr std::int64_t kSmallestWave = 4;
constexpr std::int64_t kLargestWave = 128;
constexpr std::int64_t kMaxControlPoints = 32;
constexpr std::int64_t kMaxNodeRecursion = 32;

std::string describeSubjects(Subjects subjects) {
  std::string text;
  for (std::size_t index = 0; index < kSubjectNames.size(); ++index) {
    if (subjects.has(static_cast<Subject>(index))) {
      subjects.clear(static_cast<Subject>(index));
      if (!text.empty()) {
        text += subjects.empty() ? " and " : ", ";
      }
      text += kSubjectNames[index];
    }
  }
  return text;
}

/// Direct3D has no rules for Vulkan's attributes. They still take effect, for when SPIR-V is asked for.
class QuietForDirect3d {
 public:
  QuietForDirect3d(Checker& checker, const AttributeInfo& info)
      : isQuiet_(checker.builder.isQuiet,
                 checker.builder.isQuiet || (info.isVulkan() && !checker.options().targetsSpirv())) {}

 private:
  ScopedValue<bool> isQuiet_;
};

/// `AttributeInfo::arguments`, read.
struct ArgumentPattern {
  std::string letters;
  std::size_t required = 0;
  bool repeats = false;

  explicit ArgumentPattern(std::string_view text)
      : letters(text), required(std::min(text.find('|'), text.size())), repeats(text.ends_with('*')) {
    std::erase(letters, '|');
    std::erase(letters, '*');
  }

  bool takes(std::size_t count) const { return count >= required && (repeats || count <= letters.size()); }
  char letterAt(std::size_t index) const { return letters[std::min(index, letters.size() - 1)]; }

  std::string describe() const {
    if (letters.empty()) {
      return "no arguments";
    }
    std::string text = std::to_string(required);
    if (repeats) {
      text += " or more";
    } else if (letters.size() > required) {
      text += " to " + std::to_string(letters.size());
    }
    return text + (text == "1" ? " argument" : " arguments");
  }
};

/// DXC minds the letter case of only two attributes' words.
bool isChoice(const AttributeInfo& info, std::string_view word) {
  return info.name == "NodeLaunch" || info.name == "vk::builtin" ? isAmong(word, info.choices)
                                                                 : isAmongInAnyCase(word, info.choices);
}

/// A uniform `float4`, reached through members and literal array indices.
bool isClipPlane(const Checker& checker, ExprId value) {
  const Type& type = checker.typeOf(value);
  if (!type.isVector() || type.count != 4 || !isFloat(type.scalar) || checker[value].constant) {
    return false;
  }
  for (ExprId part = value; checker[part].kind != ExprKind::Global; part = checker.body().operand(part)) {
    const ExprKind kind = checker[part].kind;
    if (kind == ExprKind::Index) {
      const bool isOfArray = checker.typeOf(checker.body().operand(part)).isArray();
      if (!isOfArray || !checker[checker.body().operand(part, 1)].constant) {
        return false;
      }
    } else if (kind != ExprKind::Member && kind != ExprKind::Dereference) {
      return false;
    }
  }
  return true;
}

ConstantId checkStringArgument(Checker& checker, const AttributeInfo& info, const syntax::Expr& source) {
  if (source.kind != syntax::ExprKind::String) {
    checker.report(diag::kHlslAttributeArgument, source.range, info.name, "a string");
    return {};
  }
  if (!info.choices.empty() && !isChoice(info, checker.names[source.token.name])) {
    checker.report(diag::kHlslAttributeArgument, source.range, info.name, "one of: " + std::string(info.choices));
    return {};
  }
  return checker.constants.string(source.token.name);
}

ConstantId checkIntegerArgument(Checker& checker, const AttributeInfo& info, ExprId value) {
  const Expr expression = checker[value];
  const Type& type = checker.typeOf(value);
  const bool isScalar = type.isScalar() || type.kind == TypeKind::Enum;
  if (expression.constant && isScalar && !isFloat(type.scalar)) {
    if (!checker.constants.isSpecialized(expression.constant)) {
      const std::int64_t number = checker.constants.integerValue(expression.constant);
      return checker.constants.integer(std::clamp<std::int64_t>(number, INT32_MIN, INT32_MAX));
    }
    if (info.name == "numthreads") {
      return expression.constant;
    }
  }
  if (expression.kind == ExprKind::Literal && isScalar && isFloat(type.scalar)) {
    checker.report(diag::kHlslIgnoredArgument, expression.range, info.name, "an integer");
  } else {
    checker.report(diag::kHlslAttributeArgument, expression.range, info.name, "a constant integer");
  }
  return {};
}

ConstantId checkAttributeArgument(Checker& checker, const AttributeInfo& info, char letter, syntax::ExprId argument) {
  const syntax::Expr& source = checker.syntax()[argument];
  if (source.kind == syntax::ExprKind::Error) {
    return {};
  }
  if (letter == 's') {
    return checkStringArgument(checker, info, source);
  }
  // The parameter may be a later one, so it is sought when the node is checked.
  if (letter == 'a') {
    const Name name = source.kind == syntax::ExprKind::Name ? checker.syntax().simpleName(source.path) : Name();
    if (!name) {
      checker.report(diag::kHlslAttributeArgument, source.range, info.name, "the name of a parameter");
    }
    return name ? checker.constants.string(name) : ConstantId();
  }
  const ExprId value = checkExpression(checker, argument);
  if (checker.isError(value)) {
    return {};
  }
  if (letter == 'i') {
    return checkIntegerArgument(checker, info, value);
  }
  if (letter == 'p') {
    if (!isClipPlane(checker, value)) {
      checker.report(diag::kHlslAttributeArgument, source.range, info.name, "a uniform 'float4'");
    }
    return {};
  }
  if (!checker[value].constant || (letter == 'n' && !checker.typeOf(value).isScalar())) {
    checker.report(diag::kHlslAttributeArgument, source.range, info.name, "a constant");
    return {};
  }
  return checker[value].constant;
}

/// What the arguments should have been, or nothing if they are in range.
std::string_view rangeProblem(const Checker& checker, const CheckedAttribute& attribute) {
  const std::string_view name = attribute.info->name;
  const auto valueAt = [&](std::size_t index) { return checker.constants.integerValue(attribute.arguments[index]); };
  if (name == "outputcontrolpoints" && (valueAt(0) < 0 || valueAt(0) > kMaxControlPoints)) {
    return "a count from 0 to 32";
  }
  if (name == "NodeMaxRecursionDepth" && valueAt(0) > kMaxNodeRecursion) {
    return "a depth of at most 32";
  }
  if (name == "WaveSize") {
    for (std::size_t index = 0; index < attribute.arguments.size(); ++index) {
      const std::int64_t size = valueAt(index);
      if (size < kSmallestWave || size > kLargestWave || !std::has_single_bit(static_cast<std::uint64_t>(size))) {
        return "powers of two from 4 to 128";
      }
    }
    if (attribute.arguments.size() > 1 && valueAt(0) > valueAt(1)) {
      return "its minimum before its maximum";
    }
    if (attribute.arguments.size() > 2 && (valueAt(2) < valueAt(0) || valueAt(2) > valueAt(1))) {
      return "a preferred size between its minimum and its maximum";
    }
  }
  if (attribute.info->isVulkan() && attribute.info->arguments.starts_with('i') && valueAt(0) < 0) {
    return "a number that is not negative";
  }
  return {};
}

bool checkAttributePlace(Checker& checker, const AttributeInfo& info, Subject subject, SourceRange range) {
  if (info.subjects.has(subject)) {
    return true;
  }
  const bool isHarmless = info.subjects.hasAny(kStatementSubjects);
  checker.report(isHarmless ? diag::kHlslIgnoredAttribute : diag::kHlslMisplacedAttribute, range, info.name,
                 describeSubjects(info.subjects));
  return false;
}

std::optional<CheckedAttribute> checkAttribute(Checker& checker, const syntax::Attribute& source, Subject subject) {
  if (!source.name.name) {
    return std::nullopt;
  }
  const std::string scope = source.scope.name ? checker.names[source.scope.name] + "::" : "";
  const std::string name = scope + checker.names[source.name.name];
  const AttributeInfo* info = findAttribute(name);
  if (info == nullptr) {
    checker.report(diag::kHlslUnknownAttribute, source.name.range, name);
    return std::nullopt;
  }
  const QuietForDirect3d quiet(checker, *info);
  if (!checkAttributePlace(checker, *info, subject, source.range)) {
    return std::nullopt;
  }
  const ArgumentPattern pattern(info->arguments);
  if (!pattern.takes(source.arguments.count)) {
    checker.report(diag::kHlslAttributeArity, source.range, info->name, pattern.describe());
    return std::nullopt;
  }
  CheckedAttribute checked{info, {}, source.range};
  for (const syntax::ExprId argument : checker.syntax()[source.arguments]) {
    const char letter = pattern.letterAt(checked.arguments.size());
    checked.arguments.push_back(checkAttributeArgument(checker, *info, letter, argument));
  }
  if (std::ranges::count(checked.arguments, ConstantId()) > 0) {
    return std::nullopt;
  }
  if (const std::string_view problem = rangeProblem(checker, checked); !problem.empty()) {
    checker.report(diag::kHlslAttributeArgument, source.range, info->name, problem);
    return std::nullopt;
  }
  return checked;
}

void checkCombinations(Checker& checker, std::span<const CheckedAttribute> attributes) {
  for (const auto& [firstName, secondName] : kExclusiveAttributes) {
    const CheckedAttribute* first = findChecked(attributes, firstName);
    if (first != nullptr && findChecked(attributes, secondName) != nullptr) {
      const QuietForDirect3d quiet(checker, *first->info);
      checker.report(diag::kHlslConflictingAttributes, first->range, firstName, secondName);
    }
  }
  for (const CheckedAttribute& attribute : attributes) {
    const auto last = std::find_if(attributes.rbegin(), attributes.rend(),
                                   [&](const CheckedAttribute& it) { return it.info == attribute.info; });
    if (last->arguments != attribute.arguments && std::ranges::count(kSingularAttributes, attribute.info->name) > 0) {
      checker.report(diag::kHlslRepeatedAttribute, attribute.range, attribute.info->name);
    }
  }
}

Subject subjectOf(syntax::StmtKind kind) {
  switch (kind) {
    case syntax::StmtKind::While:
    case syntax::StmtKind::DoWhile:
    case syntax::StmtKind::For:
      return Subject::Loop;
    case syntax::StmtKind::If:
      return Subject::If;
    case syntax::StmtKind::Switch:
      return Subject::Switch;
    default:
      return Subject::OtherStatement;
  }
}

}  // namespace

std::vector<CheckedAttribute> checkAttributes(Checker& checker, List<syntax::Attribute> attributes, Subject subject) {
  std::vector<CheckedAttribute> checked;
  for (const syntax::Attribute& source : checker.syntax()[attributes]) {
    if (std::optional<CheckedAttribute> attribute = checkAttribute(checker, source, subject)) {
      checked.push_back(std::move(*attribute));
    }
  }
  checkCombinations(checker, checked);
  return checked;
}

const CheckedAttribute* findChecked(std::span<const CheckedAttribute> attributes, std::string_view name) {
  for (const CheckedAttribute& attribute : attributes) {
    if (attribute.info->name == name) {
      return &attribute;
    }
  }
  return nullptr;
}

Attribute toModel(Checker& checker, const CheckedAttribute& attribute) {
  return {checker.names.intern(lowerCase(attribute.info->name)), attribute.arguments};
}

AnnotationsId checkStatementAttributes(Checker& checker, const syntax::Stmt& statement) {
  Annotations annotations;
  for (const CheckedAttribute& attribute : checkAttributes(checker, statement.attributes, subjectOf(statement.kind))) {
    annotations.attributes.push_back(toModel(checker, attribute));
  }
  return annotations.attributes.empty() ? AnnotationsId() : checker.intern(std::move(annotations));
}

void applyInterface(Checker& checker, const Declared& declared, Qualifiers& qualifiers) {
  if (qualifiers.flags.hasAny({Qualifier::Vertices, Qualifier::Indices, Qualifier::Primitives})) {
    qualifiers.flags.set(Qualifier::ByReference);
  }
  if (declared.attributes.empty() && declared.bindings.empty()) {
    return;
  }
  InterfaceDraft draft{declared, qualifiers, checker.annotationsOf(qualifiers)};
  applyBindings(checker, draft);
  for (const CheckedAttribute& attribute : checkAttributes(checker, declared.attributes, declared.subject)) {
    draft.annotations.attributes.push_back(toModel(checker, attribute));
    if (attribute.info->isVulkan()) {
      const QuietForDirect3d quiet(checker, *attribute.info);
      applyVulkanAttribute(checker, attribute, draft);
    }
  }
  qualifiers.annotations = checker.intern(std::move(draft.annotations));
}

}  // namespace shaderd::hlsl
