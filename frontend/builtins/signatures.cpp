#include "frontend/builtins/signatures.h"

#include <optional>

#include "frontend/builtins/matching/resolve.h"
#include "frontend/builtins/rows/row.h"
#include "frontend/model/describe.h"

namespace shaderd {
namespace {

using builtins::Row;
using builtins::TypePattern;

std::string_view directionWord(bool isRead, bool isWritten) {
  if (!isWritten) {
    return "";
  }
  return isRead ? "inout " : "out ";
}

/// `spell` gives the text for a pattern, from the pattern and the row's own text for it.
template <typename Spell>
std::string describeWith(const Row& row, const Spell& spell) {
  std::string text = spell(row.result, row.resultSpelling);
  text.append(" ").append(row.name).append("(");
  std::string_view separator;
  for (const builtins::RowParameter& parameter : row.parameters) {
    if (parameter.passing == builtins::Passing::Object) {
      continue;
    }
    std::string part = "...";
    if (!parameter.isVariadic) {
      part = directionWord(parameter.passing != builtins::Passing::Out, parameter.isWritten());
      part.append(spell(parameter.type, parameter.spelling)).append(" ").append(parameter.name);
    }
    text.append(separator).append(parameter.isOptional && !parameter.isVariadic ? "[" + part + "]" : part);
    separator = ", ";
  }
  return text + ")";
}

/// The row's own text remains for what the bindings leave open.
std::string spellBound(const Program& program, const builtins::Bindings& bindings, const TypePattern& pattern,
                       std::string_view spelling) {
  const TypeId type = builtins::resolve(program, pattern, bindings, BuiltinOverload());
  return type && pattern.kind != TypePattern::Kind::Function ? describeType(program, type) : std::string(spelling);
}

/// The variable in the angle brackets of a row's first parameter, if there is one.
std::optional<std::uint32_t> elementVariableOf(const Row& row) {
  const std::vector<TypePattern>& arguments = row.parameters[0].type.arguments;
  const bool isVariable = !arguments.empty() && arguments[0].kind == TypePattern::Kind::Variable;
  return isVariable ? std::optional(arguments[0].index) : std::nullopt;
}

bool hasPart(std::string_view name, std::string_view part) {
  return name.find(part) != std::string_view::npos;
}

bool isGlslImageName(std::string_view name) {
  return hasPart(name, "sampler") || name.starts_with("image") || name.starts_with("texture") ||
         name.starts_with("subpass") || name.starts_with("attachment");
}

/// As much of a GLSL image type as its sizes depend on.
Type imageShapeOf(std::string_view name) {
  Type image{.kind = TypeKind::Object, .dimension = Dimension::Two};
  image.object = name.starts_with("image") ? ObjectKind::StorageImage : ObjectKind::Texture;
  if (hasPart(name, "1D") || hasPart(name, "Buffer")) {
    image.dimension = Dimension::One;
  } else if (hasPart(name, "3D") || hasPart(name, "Cube")) {
    image.dimension = hasPart(name, "3D") ? Dimension::Three : Dimension::Cube;
  }
  image.flags.set(TypeFlag::Arrayed, hasPart(name, "Array"));
  return image;
}

/// As in the specification, "g" marks the types that vary with the image's texel type.
std::string describeForImage(const Program& program, const Row& row, std::string_view image) {
  builtins::Bindings bindings{.image = program.types.intern(imageShapeOf(image))};
  const TypePattern& first = row.parameters[0].type;
  const std::optional<std::uint32_t> texel = elementVariableOf(row);
  const bool isGeneric = (texel || first.arguments.empty()) && !hasPart(image, "Shadow") && !hasPart(image, "External");
  if (texel && !isGeneric) {
    bindings.variables[*texel] = kFloatType;
  }
  return describeWith(row, [&](const TypePattern& pattern, std::string_view spelling) -> std::string {
    if (&pattern == &first) {
      return (isGeneric ? "g" : "") + std::string(image);
    }
    const bool isTexel = pattern.kind == TypePattern::Kind::Vector &&
                         pattern.arguments[0].kind == TypePattern::Kind::Variable &&
                         texel == pattern.arguments[0].index;
    return isGeneric && isTexel ? std::string("gvec4") : spellBound(program, bindings, pattern, spelling);
  });
}

std::string describeForObject(const Program& program, const Row& row, TypeId object) {
  builtins::Bindings bindings{.image = builtins::isImage(program.types[object]) ? object : TypeId()};
  if (const std::optional<std::uint32_t> element = elementVariableOf(row)) {
    bindings.variables[*element] = program.types[object].element;
  }
  return describeWith(row, [&](const TypePattern& pattern, std::string_view spelling) {
    return spellBound(program, bindings, pattern, spelling);
  });
}

}  // namespace

std::string describeOverload(const Program& program, const BuiltinOverload& overload) {
  std::string text = describeType(program, overload.result) + " ";
  if (overload.object) {
    text += describeType(program, overload.object) + "::";
  }
  text.append(overload.name).append("(");
  std::string_view separator;
  for (const Parameter& parameter : overload.parameters) {
    text += separator;
    text += directionWord(parameter.qualifiers.has(Qualifier::In), parameter.qualifiers.has(Qualifier::Out));
    text += describeTyped(program, parameter.type, program.names[parameter.name]);
    separator = ", ";
  }
  return text + ")";
}

std::string describeRow(const builtins::Row& row) {
  return describeWith(row,
                      [](const TypePattern& /*pattern*/, std::string_view spelling) { return std::string(spelling); });
}

std::vector<std::string> describeForms(const Program& program, const builtins::Row& row, TypeId object) {
  if (object && row.isMethod()) {
    return {describeForObject(program, row, object)};
  }
  std::vector<std::string> forms;
  const bool startsWithVariable = !row.parameters.empty() && row.parameters[0].type.kind == TypePattern::Kind::Variable;
  if (startsWithVariable && program.options.language == Language::Glsl) {
    for (const builtins::SetMember& member : row.variables[row.parameters[0].type.index].members) {
      if (isGlslImageName(member.name)) {
        forms.push_back(describeForImage(program, row, member.name));
      }
    }
  }
  if (forms.empty()) {
    forms.push_back(describeRow(row));
  }
  return forms;
}

}  // namespace shaderd
