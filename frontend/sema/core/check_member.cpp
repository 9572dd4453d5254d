// Fields, swizzles and indices.
#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/language_features.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/support/spelling.h"

namespace shaderd {
namespace {

constexpr std::array<std::string_view, 3> kComponentSets{"xyzw", "rgba", "stpq"};

/// A part of a place is a place, and can be written if the whole can.
Flags<ExprFlag, std::uint8_t> inheritedFlags(const Expr& whole) {
  return whole.flags & decltype(whole.flags){ExprFlag::Place, ExprFlag::ReadOnly};
}

ExprId buildBase(Checker& checker, ExprId object) {
  const ExprId base = buildField(checker, object, 0, checker.rangeOf(object));
  checker.edit(base).flags.set(ExprFlag::Implicit);
  return base;
}

ExprId reportNoMember(Checker& checker, ExprId object, const syntax::Identifier& name, SourceRange range) {
  NearestWord nearest(checker.names[name.name]);
  if (checker.builder.wantsSuggestions()) {
    for (const Field& field : checker.typeOf(object).fields) {
      nearest.consider(checker.names[field.name]);
    }
  }
  Diagnostic& diagnostic =
      checker.report(diag::kNoSuchMember, name.range, name.name, checker.typeIdOf(object), nearest.suggestion());
  if (!nearest.best().empty()) {
    diagnostic.fix(Fix::Kind::Replace, nearest.best(), name.range);
  }
  return checker.errorAt(range);
}

ExprId checkSwizzle(Checker& checker, ExprId object, const syntax::Identifier& name, SourceRange range) {
  const std::string_view letters = checker.names[name.name];
  const bool hasThirdSet =
      checker.options().language == Language::Glsl || checker.options().features.has(LanguageFeature::Effects);
  const std::string_view known = hasThirdSet ? "xyzwrgbastpq" : "xyzwrgba";
  if (letters.find_first_not_of(known) != std::string_view::npos) {
    return reportNoMember(checker, object, name, range);
  }
  const std::string_view set = kComponentSets[known.find(letters.front()) / 4];
  const DiagnosticKind* fault = letters.size() > 4 ? &diag::kSwizzleTooLong : nullptr;
  Swizzle swizzle;
  for (const char letter : letters.substr(0, 4)) {
    const std::size_t component = set.find(letter);
    if (component == std::string_view::npos) {
      fault = &diag::kSwizzleMixesSets;
    } else if (component >= checker.typeOf(object).componentCount) {
      fault = &diag::kSwizzleOutOfRange;
    } else {
      swizzle.push(static_cast<std::uint32_t>(component));
    }
  }
  if (fault != nullptr) {
    checker.report(*fault, name.range, name.name, checker.typeIdOf(object));
    return checker.errorAt(range);
  }
  return buildSwizzle(checker, object, swizzle, range);
}

void checkConstantIndex(Checker& checker, ExprId base, ExprId index) {
  const Type& type = checker.typeOf(base);
  const std::int64_t value = checker.constants.integerValue(checker[index].constant);
  const bool isBounded = type.count != 0 && !type.specializedCount;
  if (value < 0 ? !type.isObject() : isBounded && value >= type.count) {
    checker.report(diag::kIndexOutOfRange, checker.rangeOf(index), value, checker.typeIdOf(base));
  } else if (const DeclId array = type.isUnsizedArray() ? arrayDeclarationOf(checker, base) : DeclId()) {
    checker.addFact({.kind = Fact::Kind::MinimumLength, .subject = array, .value = value + 1}, checker.rangeOf(index));
  }
}

/// A base, or a member that is a struct without a name, lends its fields to `type`. This finds the one with `name`.
std::optional<std::uint32_t> findLendingField(const TypeTable& types, const Type& type, Name name) {
  for (auto index = static_cast<std::uint32_t>(type.fields.size()); index-- > 0;) {
    const Type& part = types[type.fields[index].type];
    if (!type.fields[index].name && part.isStruct() &&
        (std::ranges::count(part.fields, name, &Field::name) > 0 || findLendingField(types, part, name))) {
      return index;
    }
  }
  return std::nullopt;
}

bool mayHaveSideEffects(const Body& body, ExprId id) {
  constexpr std::array kEffects = {ExprKind::Increment, ExprKind::Assign, ExprKind::CompoundAssign, ExprKind::Call,
                                   ExprKind::BuiltinCall};
  const Expr& expression = body[id];
  const auto inOperand = [&body](ExprId operand) { return mayHaveSideEffects(body, operand); };
  return !expression.constant && (std::ranges::count(kEffects, expression.kind) != 0 ||
                                  std::ranges::any_of(body.operandsOf(expression), inOperand));
}

}  // namespace

ExprId withEffectsOf(Checker& checker, ExprId object, ExprId member, SourceRange range) {
  if (checker.isError(member) || !mayHaveSideEffects(checker.body(), object)) {
    return member;
  }
  return checker.add({.kind = ExprKind::Comma,
                      .flags = inheritedFlags(checker[member]),
                      .type = checker.typeIdOf(member),
                      .range = range},
                     {object, member});
}

ExprId buildField(Checker& checker, ExprId object, std::uint32_t index, SourceRange range) {
  const Field& field = checker.typeOf(object).fields[index];
  Expr member{.kind = ExprKind::Member,
              .precision = field.qualifiers.precision,
              .flags = inheritedFlags(checker[object]),
              .type = field.type,
              .detail = index,
              .range = range};
  if (field.qualifiers.has(Qualifier::ReadOnly) && !checker.types[field.type].holdsObject) {
    member.flags.set(ExprFlag::ReadOnly);
  }
  return checker.add(member, {object});
}

ExprId findField(Checker& checker, ExprId object, const syntax::Identifier& name, SourceRange range) {
  const Type& type = checker.typeOf(object);
  if (const auto field = std::ranges::find(type.fields, name.name, &Field::name); field != type.fields.end()) {
    const ExprId member = buildField(checker, object, static_cast<std::uint32_t>(field - type.fields.begin()), range);
    checker.referTo(field->declaration, name.range, member);
    return member;
  }
  const std::optional<std::uint32_t> part = findLendingField(checker.types, type, name.name);
  if (!part) {
    return {};
  }
  const ExprId inner = type.fields[*part].isBase ? buildBase(checker, object)
                                                 : buildField(checker, object, *part, checker.rangeOf(object));
  checker.edit(inner).flags.set(ExprFlag::Implicit);
  return findField(checker, inner, name, range);
}

ExprId findBase(Checker& checker, ExprId object, TypeId base) {
  while (checker.typeIdOf(object) != base) {
    if (!checker.typeOf(object).base()) {
      return {};
    }
    object = buildBase(checker, object);
  }
  return object;
}

ExprId checkPlainMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range) {
  const syntax::Identifier& name = checker.syntax().last(member).identifier;
  if (checker.typeOf(object).isScalar() || checker.typeOf(object).isVector()) {
    return checkSwizzle(checker, object, name, range);
  }
  // `derived.Base::field`
  if (const std::optional<DeclId> scope = qualifierOf(checker, member); scope && *scope) {
    const ExprId base = findBase(checker, object, checker.declaration(*scope).type);
    object = base ? base : object;
  }
  if (const ExprId field = findField(checker, object, name, range)) {
    return field;
  }
  if (const Type& type = checker.typeOf(object); type.isStruct() && type.declaration) {
    if (const Lookup lookup = lookUpIn(checker, type.declaration, name.name); !lookup.empty()) {
      const ExprId value = useDeclaration(checker, checker.declaration(lookup.declarations.front()), name.range);
      return withEffectsOf(checker, object, value, range);
    }
  }
  return reportNoMember(checker, object, name, range);
}

ExprId buildSwizzle(Checker& checker, ExprId object, Swizzle swizzle, SourceRange range) {
  const TypeId type = checker.types.scalarOrVector(checker.typeOf(object).scalar, swizzle.size());
  return checker.add({.kind = ExprKind::Swizzle,
                      .flags = inheritedFlags(checker[object]),
                      .type = type,
                      .detail = swizzle.packed,
                      .range = range},
                     {object});
}

ExprId buildIndex(Checker& checker, ExprId base, ExprId index, TypeId element, SourceRange range) {
  if (const ConstantId value = checker[index].constant; value && !checker.constants.isSpecialized(value)) {
    checkConstantIndex(checker, base, index);
  }
  Expr result{.kind = ExprKind::Index, .flags = inheritedFlags(checker[base]), .type = element, .range = range};
  if (const Type& type = checker.typeOf(base); type.object == ObjectKind::StructuredBuffer) {
    result.flags = {ExprFlag::Place};
    result.flags.set(ExprFlag::ReadOnly, !type.flags.has(TypeFlag::Writable));
  }
  return checker.add(result, {base, index});
}

DeclId arrayDeclarationOf(Checker& checker, ExprId array) {
  const Expr expression = checker[array];
  if (expression.kind == ExprKind::Member) {
    return checker.typeOf(checker.body().operand(array)).fields[expression.detail].declaration;
  }
  return expression.kind == ExprKind::Global ? expression.declaration() : DeclId();
}

}  // namespace shaderd
