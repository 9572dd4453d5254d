#include "frontend/sema/hlsl/declarations/fields.h"

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/model/buffer_layouts.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/incomplete_types.h"
#include "frontend/sema/hlsl/declarations/matrix_order.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/interface/ray_payloads.h"
#include "frontend/sema/hlsl/rules.h"

namespace shaderd::hlsl {
namespace {

/// `: NAME` is a width, and no semantic, if it follows an integer and names a constant.
const Decl* namedWidth(Checker& checker, const syntax::Binding& binding, TypeId fieldType) {
  const Type& type = checker.types[fieldType];
  const bool canBeBitField = (type.isScalar() && !isFloat(type.scalar)) || type.kind == TypeKind::Enum;
  if (binding.hasArguments || !canBeBitField || !hasYear(checker, 2021)) {
    return nullptr;
  }
  const DeclIds found = lookUp(checker, binding.name.name).declarations;
  const Decl* named = found.empty() ? nullptr : &checker.declaration(found.front());
  return named != nullptr && named->constant ? named : nullptr;
}

const syntax::Binding* findWidth(Checker& checker, const syntax::Declarator& declarator, TypeId type) {
  for (const syntax::Binding& binding : checker.syntax()[declarator.bindings]) {
    if (!binding.name.name || namedWidth(checker, binding, type) != nullptr) {
      return &binding;
    }
  }
  return nullptr;
}

std::optional<std::int64_t> widthValue(Checker& checker, const syntax::Binding& width, TypeId type) {
  if (!width.name.name && width.arguments.empty()) {
    return std::nullopt;
  }
  const ExprId value = width.name.name ? useDeclaration(checker, *namedWidth(checker, width, type), width.name.range)
                                       : checkExpression(checker, checker.syntax()[width.arguments].front());
  return checker.isError(value) ? std::nullopt : integerConstant(checker, value, "a bit-field's width");
}

/// Zero if it is wrong. A nameless one of width zero fills up its unit.
std::uint8_t checkBitWidth(Checker& checker, const syntax::Declarator& declarator, const syntax::Binding& width,
                           TypeId id, const Type& owner) {
  const Type& type = checker.types[id];
  const std::optional<std::int64_t> bits = widthValue(checker, width, id);
  if (!bits || type.isError() || !requireYear(checker, 2021, width.range, "a bit-field")) {
    return 0;
  }
  if (declarator.bindings.count > 1) {
    checker.report(diag::kHlslBitFieldBinding, width.range);
  }
  if (type.kind != TypeKind::Enum && (!type.isScalar() || isFloat(type.scalar))) {
    checker.report(diag::kHlslBitFieldType, width.range, id);
    return 0;
  }
  if (*bits == 0 && !declarator.name.name) {
    return static_cast<std::uint8_t>(
        countUnusedBits(checker.types, owner.fields, byteAddressLayout(checker.options())));
  }
  if (*bits < 1 || *bits > widthOf(type.scalar)) {
    checker.report(diag::kHlslBitFieldWidth, width.range, id, widthOf(type.scalar), *bits);
    return 0;
  }
  return static_cast<std::uint8_t>(*bits);
}

Field checkField(Checker& checker, const syntax::Decl& source, const syntax::Declarator& declarator, TypeId type,
                 Qualifiers qualifiers, const Type& owner) {
  const syntax::Identifier& name = declarator.name;
  type = checkStorable(checker, type, name);
  if (checker.types[type].isUnsizedArray()) {
    checker.report(diag::kHlslUnsizedArray, name.range, name.name);
    type = kErrorType;
  }
  if (declarator.initializer) {
    checker.report(diag::kHlslUnexpectedInitializer, checker.syntax()[declarator.initializer].range, "a field");
  }
  if (hasKeyword(checker, checker.syntax()[source.type], "const")) {
    checker.report(diag::kHlslMisplacedKeyword, name.range, "const", "a field that is not static");
  }
  checkPayloadField(checker, declarator, type, checker.declaration(owner.declaration));
  const syntax::Binding* width = findWidth(checker, declarator, type);
  resolveMatrixOrder(checker, type, qualifiers);
  applyInterface(checker, {Subject::Field, name, type, source.attributes, declarator.bindings, width}, qualifiers);
  const std::uint8_t bitWidth = width != nullptr ? checkBitWidth(checker, declarator, *width, type, owner) : 0;
  // What fills up a word belongs to that word, whatever its own type.
  const bool isFiller = bitWidth != 0 && !name.name && !owner.fields.empty() && widthValue(checker, *width, type) == 0;
  return {.name = name.name,
          .type = isFiller ? owner.fields.back().type : type,
          .qualifiers = qualifiers,
          .bitWidth = bitWidth};
}

void checkStaticMember(Checker& checker, const syntax::Declarator& declarator, const Qualifiers& qualifiers,
                       const Type& owner) {
  if (checker.enclosingScopes.contains(owner.declaration) && !qualifiers.has(Qualifier::Const)) {
    checker.report(diag::kRefusedByDxc, declarator.name.range, "a static member of a local struct");
  } else if (declarator.initializer && !qualifiers.has(Qualifier::Const)) {
    checker.report(diag::kRefusedByDxc, declarator.name.range,
                   "an initializer inside the struct for a static member that is not 'const'");
  }
}

/// It is declared without a value, which only a definition outside the struct can give it.
void declareMemberOfOpenType(Checker& checker, const syntax::Decl& source, const syntax::Identifier& name, TypeId type,
                             Qualifiers qualifiers) {
  qualifiers.storage = Storage::Private;
  declareNamed(checker, {.name = name.name,
                         .parent = checker.context.scope,
                         .type = type,
                         .qualifiers = qualifiers,
                         .nameRange = name.range,
                         .range = source.range});
}

}  // namespace

void checkFields(Checker& checker, const syntax::Decl& source, Type& owner) {
  const auto quiet = quietIfMalformed(checker, source);
  const Specifiers specifiers = resolveSpecifiers(checker, source.type, Subject::Field);
  if (const Type& type = checker.types[specifiers.type]; source.declarators.empty() && type.isStruct() && !type.name) {
    owner.fields.push_back({.type = specifiers.type, .qualifiers = specifiers.qualifiers});
  }
  for (const syntax::Declarator& declarator : checker.syntax()[source.declarators]) {
    const TypeId type = applyDeclarator(checker, specifiers.type, declarator);
    if (specifiers.qualifiers.has(Qualifier::Static)) {
      checkStaticMember(checker, declarator, specifiers.qualifiers, owner);
      if (isBeingDefined(checker, type) && !declarator.initializer) {
        declareMemberOfOpenType(checker, source, declarator.name, type, specifiers.qualifiers);
      } else {
        checkGlobalVariable(checker, source, declarator, type, specifiers.qualifiers);
      }
      continue;
    }
    Field field = checkField(checker, source, declarator, type, specifiers.qualifiers, owner);
    if (field.name) {
      field.declaration = declareNamed(checker, {.kind = DeclKind::Field,
                                                 .name = field.name,
                                                 .parent = owner.declaration,
                                                 .type = field.type,
                                                 .qualifiers = field.qualifiers,
                                                 .index = static_cast<std::uint32_t>(owner.fields.size()),
                                                 .nameRange = declarator.name.range,
                                                 .range = source.range})
                              .id;
    }
    if (field.name || field.bitWidth != 0) {
      owner.fields.push_back(field);
    }
  }
}

}  // namespace shaderd::hlsl
