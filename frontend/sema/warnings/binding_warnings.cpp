// Resources that share a binding and cannot both be right.
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/warnings.h"
#include "frontend/sema/warnings/warnings.h"

namespace shaderd {
namespace {

constexpr std::string_view kBindingOwnerState = "binding owner";

enum class DescriptorFamily : std::uint8_t { UniformBuffer, StorageBuffer, Sampling, StorageImage, Other };

/// Declarations of one family may be views of one descriptor, which shaders use on purpose.
DescriptorFamily familyOf(const Checker& checker, const Decl& variable) {
  const Type& type = checker.types[checker.types.innermost(variable.type)];
  switch (type.object) {
    case ObjectKind::None:
      return variable.qualifiers.storage == Storage::Buffer ? DescriptorFamily::StorageBuffer
                                                            : DescriptorFamily::UniformBuffer;
    case ObjectKind::ConstantBuffer:
      return DescriptorFamily::UniformBuffer;
    case ObjectKind::TextureBuffer:
    case ObjectKind::StructuredBuffer:
    case ObjectKind::ByteAddressBuffer:
      return DescriptorFamily::StorageBuffer;
    case ObjectKind::Sampler:
    case ObjectKind::Texture:
    case ObjectKind::CombinedSampler:
      return DescriptorFamily::Sampling;
    case ObjectKind::StorageImage:
      return DescriptorFamily::StorageImage;
    default:
      return DescriptorFamily::Other;
  }
}

Name resourceName(const Checker& checker, const Decl& variable) {
  return variable.name ? variable.name : checker.types[checker.types.innermost(variable.type)].name;
}

}  // namespace

void warnAboutBinding(Checker& checker, const Decl& variable) {
  const Annotations& annotations = checker.annotationsOf(variable.qualifiers);
  // OpenGL numbers each kind of resource apart, and arrays are how bindless code overlays descriptors of all kinds.
  if (!annotations.binding || checker.options().api != Api::Vulkan || checker.types[variable.type].isArray()) {
    return;
  }
  const int set = annotations.set.value_or(0);
  const std::optional<std::uint64_t> owner = checker.builder.state(kBindingOwnerState, set, *annotations.binding);
  if (!owner) {
    checker.builder.setState(variable.id.index(), kBindingOwnerState, set, *annotations.binding);
    return;
  }
  const Decl& earlier = checker.declaration(DeclId(*owner));
  if (familyOf(checker, earlier) != familyOf(checker, variable)) {
    const std::string& name = checker.names[resourceName(checker, earlier)];
    checker.report(diag::kClashingBinding, variable.nameRange, resourceName(checker, variable), name)
        .note(diag::kDeclaredHere, Site::nameOf(earlier.id), name);
  }
}

}  // namespace shaderd
