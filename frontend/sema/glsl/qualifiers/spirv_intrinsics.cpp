#include "frontend/sema/glsl/qualifiers/spirv_intrinsics.h"

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/vocabulary.h"

namespace shaderd::glsl {
namespace {

using AnnotationKind = SpirvAnnotation::Kind;

struct SpirvArguments {
  std::vector<SpirvAnnotation> requirements;
  Name instructionSet;
  std::optional<std::uint32_t> id;
  /// The arguments without a name.
  std::vector<TypeArgument> operands;
  /// The positions of the operands that follow `spirv_id`.
  std::vector<ConstantId> idPositions;
  bool isValid = true;
};

ConstantId constantOf(Checker& checker, ExprId value, SpirvArguments& arguments) {
  const Expr expression = checker[value];
  if (!expression.constant && !expression.isError()) {
    checker.report(diag::kNotConstant, expression.range, "an operand of a SPIR-V qualifier");
  }
  arguments.isValid = arguments.isValid && expression.constant;
  return expression.constant;
}

std::optional<std::uint32_t> numberOf(Checker& checker, syntax::ExprId source) {
  const ExprId value = checkExpression(checker, source);
  const std::optional<std::int64_t> number =
      checker.isError(value) ? std::nullopt : integerConstant(checker, value, "a SPIR-V number");
  return number ? std::optional(static_cast<std::uint32_t>(*number)) : std::nullopt;
}

Name stringOf(Checker& checker, syntax::ExprId source, const syntax::Identifier& key) {
  const syntax::Expr& literal = checker.syntax()[source];
  if (literal.kind != syntax::ExprKind::String) {
    checker.report(diag::kGlslQualifierArguments, literal.range, key.name, "a string");
    return {};
  }
  return literal.token.name;
}

void readRequirements(Checker& checker, const syntax::Argument& argument, AnnotationKind kind,
                      SpirvArguments& arguments) {
  const syntax::Expr& list = checker.syntax()[argument.value];
  if (list.kind != syntax::ExprKind::List) {
    checker.report(diag::kGlslQualifierArguments, list.range, argument.name.name, "a list in square brackets");
    return;
  }
  for (const syntax::ExprId element : checker.syntax()[list.arguments]) {
    if (kind == AnnotationKind::Extension) {
      arguments.requirements.push_back({kind, stringOf(checker, element, argument.name)});
    } else if (const std::optional<std::uint32_t> number = numberOf(checker, element)) {
      arguments.requirements.push_back({kind, {}, *number});
    }
  }
}

/// The parser takes a lone name for a key. Here it is a type, a constant or a truth value.
TypeArgument readNamedOperand(Checker& checker, const syntax::Identifier& name, SpirvArguments& arguments) {
  const std::string& text = checker.names[name.name];
  if (text == "true" || text == "false") {
    return {.value = checker.constants.boolean(text == "true")};
  }
  if (const TypeId builtin = wordOf(checker, name.name).type.type) {
    return {.type = builtin};
  }
  const Lookup found = lookUp(checker, name.name);
  if (found.local && checker.body()[found.local].constant) {
    return {.value = checker.body()[found.local].constant};
  }
  if (found.declarations.empty()) {
    reportUndeclared(checker, diag::kUndeclaredName, name.name, name.range);
    arguments.isValid = false;
    return {};
  }
  const Decl& declaration = checker.declaration(found.declarations.front());
  if (declaration.isType()) {
    return {.type = declaration.type};
  }
  return {.value = constantOf(checker, useDeclaration(checker, declaration, name.range), arguments)};
}

void readArgument(Checker& checker, const syntax::Argument& argument, SpirvArguments& arguments) {
  const std::string& key = checker.names[argument.name.name];
  if (!argument.value) {
    arguments.operands.push_back(readNamedOperand(checker, argument.name, arguments));
  } else if (key == "extensions" || key == "capabilities") {
    readRequirements(checker, argument, key == "extensions" ? AnnotationKind::Extension : AnnotationKind::Capability,
                     arguments);
  } else if (key == "set") {
    arguments.instructionSet = stringOf(checker, argument.value, argument.name);
  } else if (key == "id") {
    arguments.id = numberOf(checker, argument.value);
    arguments.isValid = arguments.isValid && arguments.id;
  } else if (key.empty() || key == "spirv_id") {
    if (!key.empty()) {
      arguments.idPositions.push_back(checker.constants.integer(std::ssize(arguments.operands), Scalar::Uint));
    }
    arguments.operands.push_back({.value = constantOf(checker, checkExpression(checker, argument.value), arguments)});
  } else {
    checker.report(diag::kGlslMisplacedQualifier, argument.name.range, key, "a SPIR-V qualifier");
  }
}

SpirvArguments readSpirvArguments(Checker& checker, const syntax::Qualifier& qualifier) {
  SpirvArguments arguments;
  for (const syntax::Argument& argument : checker.syntax()[qualifier.arguments]) {
    readArgument(checker, argument, arguments);
  }
  return arguments;
}

std::optional<SpirvAnnotation> instructionOf(Checker& checker, const syntax::Qualifier& qualifier,
                                             const SpirvArguments& arguments) {
  if (!arguments.id) {
    if (arguments.isValid) {
      checker.report(diag::kGlslQualifierArguments, qualifier.keyword.range, qualifier.keyword.name, "an 'id'");
    }
    return std::nullopt;
  }
  const Name set = checker.names[arguments.instructionSet].empty() ? Name() : arguments.instructionSet;
  if (!set && *arguments.id > UINT16_MAX) {
    checker.report(diag::kGlslQualifierArguments, qualifier.keyword.range, qualifier.keyword.name,
                   "an 'id' below 65536");
  }
  return SpirvAnnotation{AnnotationKind::Instruction, set, *arguments.id};
}

/// A decoration, mode or storage class: its number, and then its operands.
std::optional<SpirvAnnotation> enumerantOf(Checker& checker, const WrittenKeyword& keyword,
                                           const SpirvArguments& arguments) {
  const std::string_view word = keyword.keyword->word;
  SpirvAnnotation annotation{.takesIds = word.ends_with("_id")};
  if (!word.starts_with("spirv_decorate")) {
    annotation.kind = word == "spirv_storage_class" ? AnnotationKind::StorageClass : AnnotationKind::ExecutionMode;
  }
  for (const TypeArgument& operand : arguments.operands) {
    if (!operand.value || (!annotation.takesIds && checker.constants.isSpecialized(operand.value))) {
      checker.report(diag::kGlslQualifierArguments, keyword.range(), word, "literals as its operands");
      return std::nullopt;
    }
    annotation.operands.push_back(operand.value);
  }
  const TypeId numberType =
      annotation.operands.empty() ? kVoidType : checker.constants[annotation.operands.front()].type;
  if (numberType != kIntType && numberType != kUintType) {
    checker.report(diag::kGlslQualifierArguments, keyword.range(), word, "an integer as its first operand");
    return std::nullopt;
  }
  annotation.number = static_cast<std::uint32_t>(checker.constants.integerValue(annotation.operands.front()));
  annotation.operands.erase(annotation.operands.begin());
  return annotation;
}

}  // namespace

void readSpirvQualifier(Checker& checker, WrittenQualifiers& written, const WrittenKeyword& keyword) {
  if (keyword.keyword->word == "spirv_type") {
    return;
  }
  const SpirvArguments arguments = readSpirvArguments(checker, *keyword.source);
  if (!arguments.isValid) {
    return;
  }
  const std::optional<SpirvAnnotation> annotation = keyword.keyword->word == "spirv_instruction"
                                                        ? instructionOf(checker, *keyword.source, arguments)
                                                        : enumerantOf(checker, keyword, arguments);
  if (!annotation) {
    return;
  }
  std::vector<SpirvAnnotation>& target = annotation->kind == AnnotationKind::ExecutionMode
                                             ? checker.builder.item().moduleAnnotations
                                             : written.annotations.spirv;
  target.insert(target.end(), arguments.requirements.begin(), arguments.requirements.end());
  target.push_back(*annotation);
}

TypeId resolveSpirvType(Checker& checker, const syntax::Qualifier& qualifier) {
  const SpirvArguments arguments = readSpirvArguments(checker, qualifier);
  const std::optional<SpirvAnnotation> instruction = instructionOf(checker, qualifier, arguments);
  if (!instruction || !arguments.isValid) {
    return kErrorType;
  }
  Annotations annotations{.spirv = arguments.requirements};
  annotations.spirv.push_back(*instruction);
  if (!arguments.idPositions.empty()) {
    annotations.attributes.push_back({checker.names.intern("id_operands"), arguments.idPositions});
  }
  return checker.types.intern({.kind = TypeKind::Object,
                               .object = ObjectKind::Opaque,
                               .name = qualifier.keyword.name,
                               .arguments = arguments.operands,
                               .annotations = checker.intern(std::move(annotations))});
}

}  // namespace shaderd::glsl
