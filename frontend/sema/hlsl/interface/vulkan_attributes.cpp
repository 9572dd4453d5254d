// What each `vk::` attribute asks of its declaration, and what it does to it.
#include <algorithm>
#include <array>
#include <climits>
#include <string>

#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/hlsl/interface/attributes.h"
#include "frontend/support/format.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

/// One attribute on one declaration.
struct Application {
  Checker& checker;
  const CheckedAttribute& attribute;
  const Declared& declared;
  Qualifiers& qualifiers;
  Annotations& annotations;

  int integer(std::size_t index = 0) const {
    const std::int64_t value = checker.constants.integerValue(attribute.arguments[index]);
    return static_cast<int>(std::clamp<std::int64_t>(value, 0, INT_MAX));
  }
  Name string(std::size_t index = 0) const {
    return checker.constants[attribute.arguments[index]].components.front().asString();
  }
  /// The declaration's type without its array dimensions.
  const Type& element() const {
    return checker.types[declared.type ? checker.types.innermost(declared.type) : kVoidType];
  }
  bool isExternal() const { return qualifiers.storage == Storage::Uniform; }

  /// Unless `isMet`, reports that the attribute is only for `subjects`, at the attribute or at the name.
  bool require(bool isMet, std::string_view subjects, SourceRange range) const {
    if (!isMet && !element().isError()) {
      checker.report(diag::kHlslMisplacedAttribute, range, attribute.info->name, subjects);
    }
    return isMet;
  }
  bool requireOfType(bool isMet, std::string_view subjects) const { return require(isMet, subjects, attribute.range); }
  bool requireOfName(bool isMet, std::string_view subjects) const {
    return require(isMet, subjects, declared.name.range);
  }

  void pass(SpirvAnnotation::Kind kind, bool takesIds = false) const {
    const std::vector<ConstantId> operands(attribute.arguments.begin() + 1, attribute.arguments.end());
    annotations.spirv.push_back({kind, {}, static_cast<std::uint32_t>(integer()), operands, takesIds});
  }
};

void applyBinding(const Application& use) {
  const bool isResource = use.declared.subject == Subject::Buffer || use.element().holdsObject;
  if (use.requireOfType(isResource || !use.isExternal(), "resources; other uniforms are members of '$Globals'")) {
    use.annotations.binding = use.integer();
    use.annotations.set =
        use.attribute.arguments.size() > 1 ? use.integer(1) : use.checker.options().bindings.defaultSet;
  }
}

void applyCounterBinding(const Application& use) {
  const Type& type = use.element();
  const bool hasCounter =
      type.object == ObjectKind::StructuredBuffer && type.flags.hasAny({TypeFlag::Writable, TypeFlag::Counted});
  use.requireOfType(hasCounter, "structured buffers that can be written");
}

void applyPushConstant(const Application& use) {
  const Type& type = use.checker.types[use.declared.type];
  const bool isStruct = type.isStruct() || type.object == ObjectKind::ConstantBuffer;
  if (use.requireOfType(isStruct && use.isExternal(), "global structs that are not static")) {
    use.qualifiers.storage = Storage::PushConstant;
  }
}

void applyShaderRecord(const Application& use) {
  const bool isBuffer = use.declared.subject == Subject::Buffer ||
                        use.checker.types[use.declared.type].object == ObjectKind::ConstantBuffer;
  if (use.requireOfType(isBuffer, "constant buffers")) {
    use.qualifiers.storage = Storage::ShaderRecord;
  }
}

void applyConstantId(const Application& use) {
  const Type& type = use.checker.types[use.declared.type];
  if (use.requireOfName(type.isScalar() || type.kind == TypeKind::Enum, "scalars") &&
      use.requireOfName(use.isExternal(), "variables that are not static")) {
    use.annotations.specializationId = use.integer();
    if (widthOf(type.scalar) == 64) {
      use.checker.report(diag::kRefusedByDxc, use.attribute.range, "a specialization constant of 64 bits");
    }
  }
}

void applyInputAttachment(const Application& use) {
  if (use.requireOfType(use.element().object == ObjectKind::SubpassInput, "subpass inputs") &&
      use.requireOfName(use.isExternal(), "variables that are not static")) {
    use.annotations.inputAttachmentIndex = use.integer();
  }
}

/// "rgba8snorm" is `Rgba8Snorm`.
std::string formatEnumerant(std::string format) {
  if (format == "r11g11b10f") {
    return "R11fG11fB10f";
  }
  if (format == "rgb10a2") {
    return "Rgb10A2";
  }
  format[0] = format[0] == 'r' ? 'R' : 'U';
  if (const std::size_t suffix = format.find("snorm"); suffix != std::string::npos) {
    format[suffix] = 'S';
  }
  return format;
}

bool formatHolds(std::string_view format, Scalar scalar) {
  if (format == "unknown") {
    return true;
  }
  if (!format.ends_with('i')) {
    return isFloat(scalar);
  }
  const bool hasSign = format.ends_with("ui") ? !isSigned(scalar) && !isFloat(scalar) : isSigned(scalar);
  return hasSign && format.starts_with("r64") == (widthOf(scalar) == 64);
}

void applyImageFormat(const Application& use) {
  const Type& image = use.element();
  const bool isTypedBuffer = image.object == ObjectKind::Texture && image.dimension == Dimension::Buffer;
  if (!use.requireOfType(image.object == ObjectKind::StorageImage || isTypedBuffer, "writable textures and buffers")) {
    return;
  }
  const std::string format = lowerCase(use.checker.names[use.string()]);
  const Type& texel = use.checker.types[image.element];
  if (texel.isNumeric() && !formatHolds(format, texel.scalar)) {
    use.checker.report(diag::kHlslImageFormatMismatch, use.declared.name.range, format, image.element);
  }
  use.annotations.imageFormat = use.checker.names.intern(formatEnumerant(format));
}

void applyInlineBuiltIn(const Application& use, Storage storage) {
  if (!use.requireOfName(use.qualifiers.has(Qualifier::Static), "static variables")) {
    return;
  }
  if (storage == Storage::Input && !use.requireOfName(use.qualifiers.has(Qualifier::Const), "'const' variables")) {
    return;
  }
  use.qualifiers.storage = storage;
  use.annotations.spirv.push_back({.kind = SpirvAnnotation::Kind::Decoration,
                                   .name = use.checker.names.intern("BuiltIn"),
                                   .operands = {use.checker.constants.integer(use.integer())}});
}

void applyStorageClass(const Application& use) {
  use.pass(SpirvAnnotation::Kind::StorageClass);
  if (use.declared.subject == Subject::Global || use.declared.subject == Subject::Local) {
    use.qualifiers.storage = Storage::Other;
  }
}

void applyInstruction(const Application& use) {
  const Name set = use.attribute.arguments.size() > 1 ? use.string(1) : Name();
  if (use.checker.names[set].empty() && use.integer() > UINT16_MAX) {
    use.checker.report(diag::kHlslAttributeArgument, use.attribute.range, "vk::ext_instruction",
                       "an opcode below 65536");
  }
  use.annotations.spirv.push_back({.kind = SpirvAnnotation::Kind::Instruction,
                                   .name = use.checker.names[set].empty() ? Name() : set,
                                   .number = static_cast<std::uint32_t>(use.integer())});
}

void applyDecorationWithOperands(const Application& use, bool takesIds) {
  if (use.declared.subject == Subject::Function) {
    use.checker.report(diag::kRefusedByDxc, use.attribute.range, inQuotes(use.attribute.info->name) + " on a function");
  }
  use.pass(SpirvAnnotation::Kind::Decoration, takesIds);
}

void applyExtension(const Application& use) {
  use.annotations.spirv.push_back({.kind = SpirvAnnotation::Kind::Extension, .name = use.string()});
}

struct Effect {
  std::string_view name;
  void (*apply)(const Application&);
};

/// The other attributes are only kept in `Annotations::attributes`.
// clang-format off
constexpr auto kEffects = std::to_array<Effect>({
    {"vk::location", [](const Application& use) { use.annotations.location = use.integer(); }},
    {"vk::index", [](const Application& use) { use.annotations.index = use.integer(); }},
    {"vk::offset", [](const Application& use) { use.annotations.offset = use.integer(); }},
    {"vk::builtin", [](const Application& use) { use.annotations.builtIn = use.string(); }},
    {"vk::binding", applyBinding},
    {"vk::counter_binding", applyCounterBinding},
    {"vk::push_constant", applyPushConstant},
    {"vk::shader_record_ext", applyShaderRecord},
    {"vk::shader_record_nv", applyShaderRecord},
    {"vk::constant_id", applyConstantId},
    {"vk::input_attachment_index", applyInputAttachment},
    {"vk::image_format", applyImageFormat},
    {"vk::ext_instruction", applyInstruction},
    {"vk::ext_reference", [](const Application& use) { use.qualifiers.flags.set(Qualifier::ByReference); }},
    {"vk::ext_literal", [](const Application& use) { use.qualifiers.flags.set(Qualifier::Literal); }},
    {"vk::ext_capability", [](const Application& use) { use.pass(SpirvAnnotation::Kind::Capability); }},
    {"vk::ext_extension", applyExtension},
    {"vk::ext_decorate", [](const Application& use) { use.pass(SpirvAnnotation::Kind::Decoration); }},
    {"vk::ext_decorate_id", [](const Application& use) { applyDecorationWithOperands(use, true); }},
    {"vk::ext_decorate_string", [](const Application& use) { applyDecorationWithOperands(use, false); }},
    {"vk::ext_storage_class", applyStorageClass},
    {"vk::ext_builtin_input", [](const Application& use) { applyInlineBuiltIn(use, Storage::Input); }},
    {"vk::ext_builtin_output", [](const Application& use) { applyInlineBuiltIn(use, Storage::Output); }},
    {"vk::spvexecutionmode", [](const Application& use) { use.pass(SpirvAnnotation::Kind::ExecutionMode); }},
});
// clang-format on

}  // namespace

void applyVulkanAttribute(Checker& checker, const CheckedAttribute& attribute, InterfaceDraft& draft) {
  const auto effect = std::ranges::find(kEffects, attribute.info->name, &Effect::name);
  if (effect != kEffects.end()) {
    effect->apply({checker, attribute, draft.declared, draft.qualifiers, draft.annotations});
  }
}

}  // namespace shaderd::hlsl
