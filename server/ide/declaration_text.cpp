#include "server/ide/declaration_text.h"

#include <algorithm>

#include "frontend/model/describe.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxFieldsShown = 24;
constexpr std::size_t kLongestExcerpt = 600;

std::string describeVariable(const Program& program, const Qualifiers& qualifiers, TypeId type, Name name,
                             ConstantId value = {}) {
  std::string text = describeQualifiers(program, qualifiers) + describeTyped(program, type, program.names[name]);
  if (const Name semantic = program.annotationsOf(qualifiers).semantic) {
    text += " : " + program.names[semantic];
  }
  return value ? text + " = " + describeConstant(program, value) : text;
}

std::string describeFields(const Program& program, const Type& type) {
  std::string text;
  std::size_t count = 0;
  for (const Field& field : type.fields) {
    if (field.name && ++count <= kMaxFieldsShown) {
      text += "    " + describeVariable(program, field.qualifiers, field.type, field.name) + ";\n";
    }
  }
  if (count > kMaxFieldsShown) {
    text += "    // and " + std::to_string(count - kMaxFieldsShown) + " more\n";
  }
  return text.empty() ? "" : " {\n" + text + "}";
}

std::string describeTypeDeclaration(const Program& program, const Decl& declaration) {
  const Type& type = program.types[declaration.type];
  const std::string& name = program.names[declaration.name];
  if (type.kind == TypeKind::Enum) {
    return "enum " + name + " : " + describeType(program, type.element);
  }
  if (type.kind == TypeKind::Reference) {
    const TypeId block = program.pointee(declaration.type);
    return "layout(buffer_reference) buffer " + name + (block ? describeFields(program, program.types[block]) : "");
  }
  if (!type.isBlock()) {
    return (type.isStruct() ? "struct " : "") + name + describeFields(program, type);
  }
  const bool isHlsl = program.options.language == Language::Hlsl;
  return (isHlsl ? "cbuffer " : describeQualifiers(program, declaration.qualifiers)) + name +
         describeFields(program, type);
}

/// For what the checker keeps as written: macros and templates.
std::string describeAsWritten(const Program& program, const Decl& declaration) {
  const Item* item = program.sourceOf(declaration);
  std::string text = item != nullptr ? excerptOf(item->locate(declaration.range)) : "";
  if (declaration.kind != DeclKind::Macro) {
    return text.empty() ? program.names[declaration.name]
                        : std::string(trim(std::string_view(text).substr(0, text.find('{'))));
  }
  if (text.starts_with('#')) {
    return text;
  }
  return "#define " + (text.empty() ? program.names[declaration.name] : text);
}

}  // namespace

std::string describeDeclaration(const Program& program, const Decl& declaration) {
  switch (declaration.kind) {
    case DeclKind::Variable:
    case DeclKind::BlockMember:
    case DeclKind::Field:
    case DeclKind::Enumerator:
      return describeVariable(program, declaration.qualifiers, declaration.type, declaration.name,
                              declaration.constant);
    case DeclKind::Function:
      return describeSignature(program, declaration);
    case DeclKind::Type:
      return describeTypeDeclaration(program, declaration);
    case DeclKind::Alias:
      return "typedef " + describeVariable(program, declaration.qualifiers, declaration.type, declaration.name);
    case DeclKind::Namespace:
      return "namespace " + program.names[declaration.name];
    case DeclKind::FunctionTemplate:
    case DeclKind::TypeTemplate:
    case DeclKind::Macro:
      break;
  }
  return describeAsWritten(program, declaration);
}

std::string describeLocal(const Program& program, const Local& local) {
  return describeVariable(program, local.qualifiers, local.type, local.name, local.constant);
}

std::string excerptOf(const Location& location) {
  const std::string_view text = trim(location.file->text.slice(location.begin, location.end));
  std::string excerpt(text.substr(0, kLongestExcerpt));
  std::erase(excerpt, '\r');
  return text.size() > kLongestExcerpt ? excerpt + " ..." : excerpt;
}

}  // namespace shaderd::server
