#include "frontend/model/describe.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace shaderd {
namespace {

bool speaksGlsl(const Program& program) {
  return program.options.language == Language::Glsl;
}

std::string_view scalarName(const Program& program, Scalar scalar) {
  const ScalarInfo& info = infoOf(scalar);
  return (speaksGlsl(program) && !info.glslName.empty()) || info.hlslName.empty() ? info.glslName : info.hlslName;
}

std::string describeShaped(const Program& program, const Type& type) {
  const std::string count = std::to_string(type.count);
  const std::string length = type.isMatrix() ? std::to_string(program.types[type.element].count) : "";
  const std::string scalar(scalarName(program, type.scalar));
  if (type.isVector() && (type.count > 4 || isLiteral(type.scalar) || (speaksGlsl(program) && type.count < 2))) {
    return "vector<" + scalar + ", " + count + ">";
  }
  if (!speaksGlsl(program)) {
    return type.isMatrix() ? scalar + count + "x" + length : scalar + count;
  }
  const std::string prefix(infoOf(type.scalar).glslPrefix);
  if (type.isVector()) {
    return prefix + "vec" + count;
  }
  return prefix + "mat" + count + (count == length ? "" : "x" + length);
}

std::string describeNamed(const Program& program, const Type& type) {
  std::string text = type.name ? program.names[type.name] : "struct {...}";
  std::vector<TypeArgument> arguments = type.arguments;
  const bool showsElement = type.isObject() && type.element && (!speaksGlsl(program) || !arguments.empty());
  if (showsElement && (arguments.empty() || arguments.front().type != type.element)) {
    arguments.insert(arguments.begin(), {type.element});
  }
  for (const TypeArgument& argument : arguments) {
    text += &argument == arguments.data() ? "<" : ", ";
    text += argument.value ? describeConstant(program, argument.value) : describeType(program, argument.type);
  }
  return arguments.empty() ? text : text + ">";
}

std::string describeDimensions(const Program& program, TypeId id) {
  std::string text;
  for (const Type* type = &program.types[id]; type->isArray(); type = &program.types[type->element]) {
    text += type->count == 0 ? "[]" : "[" + std::to_string(type->count) + "]";
  }
  return text;
}

std::string describeComponent(const Program& program, Component value, const Type& type) {
  if (type.kind == TypeKind::String) {
    return '"' + program.names[value.asString()] + '"';
  }
  if (type.scalar == Scalar::Bool) {
    return value.asBool() ? "true" : "false";
  }
  if (!isFloat(type.scalar)) {
    return isSigned(type.scalar) ? std::to_string(value.asSigned()) : std::to_string(value.bits);
  }
  std::array<char, 40> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  const bool isWide = type.scalar == Scalar::Double || type.scalar == Scalar::LiteralFloat;
  const std::string text(first, isWide ? std::to_chars(first, last, value.asFloat()).ptr
                                       : std::to_chars(first, last, static_cast<float>(value.asFloat())).ptr);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

struct QualifierWords {
  Qualifier qualifier;
  std::string_view glsl;
  std::string_view hlsl;
};

constexpr auto kQualifierWords = std::to_array<QualifierWords>({
    {Qualifier::Export, "", "export"},
    {Qualifier::Static, "", "static"},
    {Qualifier::Precise, "precise", "precise"},
    {Qualifier::Invariant, "invariant", ""},
    {Qualifier::Flat, "flat", "nointerpolation"},
    {Qualifier::Smooth, "smooth", "linear"},
    {Qualifier::NoPerspective, "noperspective", "noperspective"},
    {Qualifier::Centroid, "centroid", "centroid"},
    {Qualifier::Sample, "sample", "sample"},
    {Qualifier::Patch, "patch", ""},
    {Qualifier::PerPrimitive, "perprimitiveEXT", ""},
    {Qualifier::PerVertex, "pervertexEXT", ""},
    {Qualifier::NonUniform, "nonuniformEXT", ""},
    {Qualifier::Coherent, "coherent", "globallycoherent"},
    {Qualifier::Volatile, "volatile", "volatile"},
    {Qualifier::Restrict, "restrict", ""},
    {Qualifier::ReadOnly, "readonly", ""},
    {Qualifier::WriteOnly, "writeonly", ""},
    {Qualifier::Const, "const", "const"},
});

struct StorageWords {
  Storage storage;
  std::string_view glsl;
  std::string_view hlsl;
};

constexpr auto kStorageWords = std::to_array<StorageWords>({
    {Storage::Input, "in", ""},
    {Storage::Output, "out", ""},
    {Storage::Uniform, "uniform", ""},
    {Storage::PushConstant, "uniform", ""},
    {Storage::Buffer, "buffer", ""},
    {Storage::ShaderRecord, "buffer", ""},
    {Storage::Workgroup, "shared", "groupshared"},
    {Storage::TaskPayload, "taskPayloadSharedEXT", "groupshared"},
    {Storage::RayPayload, "rayPayloadEXT", ""},
    {Storage::IncomingRayPayload, "rayPayloadInEXT", ""},
    {Storage::HitAttribute, "hitAttributeEXT", ""},
    {Storage::CallableData, "callableDataEXT", ""},
    {Storage::IncomingCallableData, "callableDataInEXT", ""},
});

}  // namespace

std::string describeType(const Program& program, TypeId type) {
  const Type& described = program.types[type];
  switch (described.kind) {
    case TypeKind::Error:
      return "?";
    case TypeKind::Void:
      return "void";
    case TypeKind::String:
      return "string";
    case TypeKind::Scalar:
      return std::string(scalarName(program, described.scalar));
    case TypeKind::Vector:
    case TypeKind::Matrix:
      return describeShaped(program, described);
    case TypeKind::Array:
      return describeType(program, program.types.innermost(type)) + describeDimensions(program, type);
    default:
      return describeNamed(program, described);
  }
}

std::string describeTyped(const Program& program, TypeId type, std::string_view name) {
  std::string text = describeType(program, program.types.innermost(type));
  return text.append(name.empty() ? "" : " ").append(name).append(describeDimensions(program, type));
}

std::string describeConstant(const Program& program, ConstantId constant) {
  constexpr std::size_t kMaxComponents = 16;
  const Constant& value = program.constants[constant];
  const Type& type = program.types[value.type];
  std::vector<TypeId> leaves;
  program.types.flatten(value.type, leaves);
  std::string text;
  for (std::size_t index = 0; index < std::min({leaves.size(), value.components.size(), kMaxComponents}); ++index) {
    text +=
        (index == 0 ? "" : ", ") + describeComponent(program, value.components[index], program.types[leaves[index]]);
  }
  if (leaves.size() > kMaxComponents) {
    text += ", ...";
  }
  if (type.isArray() || type.isStruct()) {
    return "{" + text + "}";
  }
  return type.isVector() || type.isMatrix() ? describeType(program, value.type) + "(" + text + ")" : text;
}

std::string describeQualifiers(const Program& program, const Qualifiers& qualifiers) {
  std::string text;
  const auto say = [&](std::string_view glsl, std::string_view hlsl) {
    const std::string_view word = speaksGlsl(program) ? glsl : hlsl;
    text.append(word).append(word.empty() ? "" : " ");
  };
  for (const QualifierWords& words : kQualifierWords) {
    if (qualifiers.has(words.qualifier)) {
      say(words.glsl, words.hlsl);
    }
  }
  for (const StorageWords& words : kStorageWords) {
    if (qualifiers.storage == words.storage) {
      say(words.glsl, words.hlsl);
    }
  }
  if (qualifiers.has(Qualifier::Out)) {
    text += qualifiers.has(Qualifier::In) ? "inout " : "out ";
  }
  constexpr std::array<std::string_view, 4> kPrecisions{"", "lowp", "mediump", "highp"};
  // Only ES gives precision a meaning, and on the desktop the default would show on every declaration.
  if (program.version.isEs() || qualifiers.precision != Precision::High) {
    say(kPrecisions[static_cast<std::size_t>(qualifiers.precision)], "");
  }
  return text;
}

std::string describeSignature(const Program& program, const Decl& function) {
  std::string text = describeType(program, function.type) + " " + program.names[function.name] + "(";
  for (const Parameter& parameter : function.parameters) {
    Qualifiers shown = parameter.qualifiers;
    shown.precision = Precision::None;
    text += &parameter == function.parameters.data() ? "" : ", ";
    text += describeQualifiers(program, shown) + describeTyped(program, parameter.type, program.names[parameter.name]);
    if (parameter.defaultValue) {
      text += " = " + describeConstant(program, parameter.defaultValue);
    }
  }
  return text + ")";
}

}  // namespace shaderd
