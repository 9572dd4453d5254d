// The table of HLSL's built-in types other than the numeric ones.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/builtins/availability.h"
#include "frontend/model/type.h"

namespace shaderd::hlsl {

/// What a type's template arguments are, and so how it is built.
enum class TypeForm : std::uint8_t {
  // Without arguments.
  Void,
  String,
  /// Another name for `uint`.
  Enumeration,
  Plain,
  /// A Direct3D 9 sampler or texture, whose texels are `float4`.
  LegacySampler,
  /// A part of the effect framework, which is ignored.
  Effect,
  /// A struct with the row's fields.
  Record,
  /// The same, for a part of a ray-tracing state object.
  Subobject,

  Vector,
  Matrix,
  /// `<Texel = float4>`
  OptionalTexel,
  /// `<Texel>`
  Texel,
  /// `<Texel, sampleCount = 0>`
  MultisampledTexel,
  /// `<SAMPLER_FEEDBACK_...>`
  Feedback,
  /// `<Element>`, of any type without resources.
  Element,
  /// `<Struct>`
  Contents,
  /// `<Element, count>`
  Patch,
  /// `<flags, queryFlags = 0>`
  RayQuery,
  /// `<Record>`, a struct of plain data.
  NodeRecord,
  /// `<Pointee, alignment = 0>`
  Pointer,
  /// `<opcode, size, alignment, operands...>`
  SizedSpirv,
  /// `<opcode, operands...>`
  OpaqueSpirv,
  /// `<Type, value>`
  IntegralConstant,
  /// `<vk::integral_constant<...>>`
  Literal,
  /// `<Type>`, which it stands for.
  ResultId,
  /// A type of a feature that is not supported; the row's documentation names the feature.
  Unsupported,
};

inline bool takesArguments(TypeForm form) {
  return form >= TypeForm::Vector;
}

struct TypeRow {
  std::string_view name;
  TypeForm form = TypeForm::Plain;
  ObjectKind object = ObjectKind::None;
  Dimension dimension = Dimension::None;
  Flags<TypeFlag, std::uint16_t> flags;
  std::string_view documentation;
  /// Of a `Record` or `Subobject`: a type and a name for each field, all separated by spaces.
  std::string_view fields = {};

  Availability availability() const;
};

std::span<const TypeRow> typeRows();
/// The types that the dialect of effects adds, or gives another meaning.
std::span<const TypeRow> effectTypeRows();
/// Null for an unknown name. Other spellings of a type give its row.
const TypeRow* findTypeRow(std::string_view name, LanguageFeatures features = {});

/// What a name in the namespace `vk` needs.
inline constexpr Availability kVulkanOnly{.apis = {Api::Vulkan, Api::OpenGlSpirv}};

}  // namespace shaderd::hlsl
