#include "frontend/sema/glsl/interface/resources.h"

#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/atomic_counters.h"
#include "frontend/sema/glsl/interface/descriptor_heaps.h"
#include "frontend/sema/glsl/portability/glslang.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/limits.h"
#include "frontend/sema/glsl/type_queries.h"

namespace shaderd::glsl {
namespace {

const Type& elementOf(Checker& checker, const Entity& entity) {
  return checker.types[checker.types.innermost(entity.type)];
}

void checkBinding(Checker& checker, Entity& resource) {
  WrittenQualifiers& written = resource.qualifiers;
  const Options& options = checker.options();
  checkHeapQualifiers(checker, resource);
  if (const LayoutEntry* set = written.find(LayoutRole::Set); set != nullptr && set->value != 0) {
    checker.require(onVulkan(), set->range, "a descriptor set other than 0");
  }
  const LayoutEntry* binding = written.find(LayoutRole::Binding);
  if (binding == nullptr) {
    if (!options.targetsSpirv() || options.autoMapsBindings || isDescriptorInHeap(written) ||
        written.hasRefusedLayout) {
      return;
    }
    // The later extensions do not ask for a binding, so it has Vulkan's default.
    const Type& element = elementOf(checker, resource);
    if (isTensor(element) || element.object == ObjectKind::AccelerationStructure ||
        checker.has(feature::kDescriptorHeaps)) {
      written.annotations.binding = 0;
    } else {
      checker.report(diag::kGlslMissingLayout, resource.name.range, "a resource", "binding = ...");
    }
    return;
  }
  const std::int64_t end = std::int64_t{binding->value} + elementCount(checker.types, resource.type);
  if (options.api != Api::Vulkan && isImageLike(elementOf(checker, resource)) && end > limit::kCombinedTextureUnits) {
    checker.report(diag::kLimitExceeded, binding->range, "the number of texture units", limit::kCombinedTextureUnits);
  }
}

void checkSubpassInput(Checker& checker, const Entity& uniform) {
  const LayoutEntry* index = uniform.qualifiers.find(LayoutRole::InputAttachmentIndex);
  if (elementOf(checker, uniform).dimension != Dimension::Subpass) {
    refuse(checker, index, "anything but a subpass input");
    return;
  }
  checker.require(only(kFragment), uniform.name.range, "a subpass input");
  if (checker.has(feature::kTileImages)) {
    checker.report(diag::kGlslMisplacedDeclaration, uniform.name.range, "a subpass input",
                   "with GL_EXT_shader_tile_image");
  }
  if (index == nullptr &&
      (!checker.isEnabled("GL_EXT_optional_input_attachment_index") || checker.types[uniform.type].isArray())) {
    checker.report(diag::kGlslMissingLayout, uniform.name.range, "a subpass input", "input_attachment_index = ...");
  }
}

/// An image that is read needs a format in OpenGL, and GLSL ES has few formats that can be both read and written.
void checkImageAccess(Checker& checker, const Entity& image) {
  const WrittenQualifiers& written = image.qualifiers;
  const LayoutEntry* format = written.find(LayoutRole::Format);
  const SourceRange range = image.name.range;
  if (format == nullptr) {
    if (!written.has(Qualifier::WriteOnly) && !written.hasRefusedLayout && !checker.has(feature::kBindless)) {
      checker.require(extension("GL_EXT_shader_image_load_formatted"), range,
                      "an image without a format that is not 'writeonly'");
    }
  } else if (checker.version().isEs() && !written.flags.hasAny({Qualifier::ReadOnly, Qualifier::WriteOnly}) &&
             !format->row->name.starts_with("r32")) {
    checker.report(diag::kGlslMissingQualifier, range, "an image of this format", "readonly' or 'writeonly");
  }
}

void checkUniform(Checker& checker, Entity& uniform) {
  const WrittenQualifiers& written = uniform.qualifiers;
  const Type& element = elementOf(checker, uniform);
  const Options& options = checker.options();
  const SourceRange range = uniform.name.range;
  if (written.has(Qualifier::Subroutine) != isSubroutineType(element)) {
    checker.report(diag::kGlslNotSubroutineType, range, uniform.type);
  }
  checkSubpassInput(checker, uniform);
  if (element.object == ObjectKind::AtomicCounter) {
    placeCounter(checker, uniform);
    return;
  }
  refuse(checker, written.find(LayoutRole::Offset), "a uniform that is not an atomic counter");
  if (element.object == ObjectKind::StorageImage) {
    checkImageAccess(checker, uniform);
  }
  if (element.dimension == Dimension::Tile) {
    checker.report(diag::kGlslMissingQualifier, range, "an attachment", "tileImageEXT");
  } else if (element.dimension != Dimension::Two) {
    refuse(checker, written.find(LayoutRole::TileAttachment), "anything but a 2D image");
  }
  const auto isCounter = [](const Type& part) { return part.object == ObjectKind::AtomicCounter; };
  if (checker.types.contains(uniform.type, isCounter) || checker.types.contains(uniform.type, isTraversalState) ||
      holdsTensorAddressing(checker, uniform.type)) {
    checker.report(diag::kGlslInvalidType, range, "a uniform", uniform.type);
    return;
  }
  if (isResource(element)) {
    checkBinding(checker, uniform);
    return;
  }
  if (!element.holdsObject) {
    refuse(checker, written.find(LayoutRole::Binding), "a uniform that is not opaque");
  } else if (const LayoutEntry* binding = written.find(LayoutRole::Binding)) {
    warnOfGlslang(checker, binding->range, "a binding on a struct");
  }
  const auto isData = [](const Type& part) {
    return part.isNumeric() || part.kind == TypeKind::Reference || isCooperative(part);
  };
  if (!checker.types.contains(uniform.type, isData)) {
    return;
  }
  if (relaxesVulkanRules(checker)) {
    if (!options.autoMapsBindings && (!options.bindings.globals || element.holdsObject)) {
      checker.report(diag::kGlslUnboundLooseUniform, range, uniform.name.name);
    }
  } else if (options.api == Api::Vulkan) {
    checker.report(diag::kGlslLooseUniform, range, uniform.name.name);
  } else if (options.targetsSpirv() && !options.autoMapsLocations && !written.annotations.location) {
    checker.report(diag::kGlslMissingLayout, range, "a uniform outside a block", "location = ...");
  }
}

/// Reports the second of something that a shader has once.
void claimSingle(Checker& checker, std::string_view what, SourceRange range) {
  if (checker.builder.state("single", what)) {
    checker.report(diag::kGlslSecondOfKind, range, what);
  }
  checker.builder.setState(1, "single", what);
}

/// Blocks alias all of a workgroup's memory, which leaves none for variables.
void claimSharedMemory(Checker& checker, const Entity& variable) {
  const std::uint64_t isBlock = variable.qualifiers.placement == Placement::Block ? 1 : 0;
  const std::optional<std::uint64_t> earlier = checker.builder.state("shared blocks");
  if (!earlier) {
    checker.builder.setState(isBlock, "shared blocks");
  } else if (*earlier != isBlock) {
    checker.report(diag::kGlslSecondOfKind, variable.name.range, "kind of shared memory: blocks or variables");
  }
}

void claimSingleStorage(Checker& checker, const Entity& variable) {
  const SourceRange range = variable.name.range;
  switch (variable.qualifiers.storage) {
    case Storage::PushConstant:
      if (!checker.isEnabled("GL_NV_push_constant_bank")) {
        claimSingle(checker, "'push_constant' block", range);
      }
      break;
    case Storage::ShaderRecord:
      claimSingle(checker, "shader record", range);
      break;
    case Storage::Workgroup:
      claimSharedMemory(checker, variable);
      break;
    case Storage::TaskPayload:
      claimSingle(checker, "task payload", range);
      break;
    default:
      break;
  }
}

}  // namespace

void checkResourceVariable(Checker& checker, Entity& variable) {
  const WrittenQualifiers& written = variable.qualifiers;
  const Type& element = elementOf(checker, variable);
  const SourceRange range = variable.name.range;
  const std::string site = describeSite(written.interface, Placement::Variable);
  if (element.isError()) {
    return;
  }
  checkStoredScalars(checker, variable);
  claimSingleStorage(checker, variable);
  if (written.interface == Interface::Uniform) {
    checkUniform(checker, variable);
  } else if (written.interface == Interface::Buffer || written.interface == Interface::Heap) {
    checker.report(diag::kGlslNeedsBlock, range, site);
  } else if (written.interface == Interface::TileImage) {
    if (element.dimension != Dimension::Tile) {
      checker.report(diag::kGlslInvalidType, range, site, variable.type);
    } else if (!written.annotations.location) {
      checker.report(diag::kGlslMissingLayout, range, site, "location = ...");
    }
  } else if (written.interface != Interface::Custom && holdsOpaque(checker, variable.type)) {
    checker.report(diag::kGlslInvalidContent, range, site, "an opaque type");
  } else if (checker.types.contains(variable.type, isCooperative)) {
    checker.report(diag::kGlslInvalidContent, range, site, "a cooperative type");
  }
}

void checkResourceBlock(Checker& checker, Entity& instance) {
  WrittenQualifiers& written = instance.qualifiers;
  const bool isArray = checker.types[instance.type].isArray();
  claimSingleStorage(checker, instance);
  if (written.find(LayoutRole::BufferReference) == nullptr) {
    refuse(checker, written.find(LayoutRole::ReferenceAlignment), "a block that is no 'buffer_reference'");
  }
  const LayoutEntry* decoration = written.find(LayoutRole::Decoration);
  if (written.storage == Storage::PushConstant || written.storage == Storage::ShaderRecord) {
    const std::string_view site = written.storage == Storage::PushConstant ? "push constants" : "a shader record";
    refuse(checker, written.find(LayoutRole::Set), site);
    refuse(checker, written.find(LayoutRole::Binding), site);
    if (isArray) {
      checker.report(diag::kGlslInvalidContent, instance.name.range, site, "an array of blocks");
    }
  } else if (written.interface == Interface::Heap) {
    written.annotations.attributes.push_back(
        {checker.names.intern(written.isStoredAs("samplerheap") ? "sampler_heap" : "resource_heap")});
    if (isArray) {
      checker.report(diag::kGlslInvalidContent, instance.name.range, "a heap", "an array of blocks");
    }
  } else if (decoration != nullptr && written.interface == Interface::Uniform) {
    checker.report(diag::kGlslLayoutNeeds, decoration->range, decoration->row->name, "'push_constant'");
  } else if (decoration == nullptr &&
             (written.interface == Interface::Uniform || written.interface == Interface::Buffer)) {
    checkBinding(checker, instance);
  }
}

void checkNamelessDeclaration(Checker& checker, const WrittenQualifiers& written, TypeId type) {
  const Annotations& annotations = written.annotations;
  if (checker.types[type].object != ObjectKind::AtomicCounter) {
    return;
  }
  checkCounterBinding(checker, written);
  if (annotations.binding && annotations.offset) {
    checker.builder.setState(*annotations.offset, "counter offset", *annotations.binding);
  }
}

void checkImageFormat(Checker& checker, const Entity& entity) {
  const LayoutEntry* format = entity.qualifiers.find(LayoutRole::Format);
  const Type& element = elementOf(checker, entity);
  if (format == nullptr || element.isError()) {
    return;
  }
  if (element.object != ObjectKind::StorageImage) {
    refuse(checker, format, "anything but an image");
    return;
  }
  const Scalar texel = checker.types[element.element].scalar;
  if ((texel == Scalar::Float16 ? Scalar::Float : texel) != static_cast<Scalar>(format->row->detail)) {
    refuse(checker, format, "the type '" + checker.names[element.name] + "'");
  }
}

void checkStoredScalars(Checker& checker, const Entity& entity) {
  const WrittenQualifiers& written = entity.qualifiers;
  const bool isInBuffer = written.interface == Interface::Uniform || written.interface == Interface::Buffer ||
                          written.interface == Interface::Heap;
  const bool holdsBytes = holdsScalar(checker.types, entity.type, [](Scalar scalar) { return widthOf(scalar) == 8; });
  const bool isInSharedBlock = written.interface == Interface::Shared && written.placement == Placement::Member;
  if (!isInBuffer && !isInSharedBlock && (holdsBytes || !written.isVarying())) {
    requireArithmetic(checker, entity.type, entity.name.range, "a variable outside a buffer that holds");
  }
  const auto isSubByte = [](Scalar scalar) { return widthOf(scalar) < 8; };
  if (holdsScalar(checker.types, entity.type, isSubByte) && (isInBuffer || written.interface == Interface::Shared)) {
    checker.report(diag::kGlslInvalidContent, entity.name.range, "memory", "a type that is narrower than a byte");
  }
}

bool mayBeRunTimeArray(Checker& checker, const Entity& variable) {
  const Interface interface = variable.qualifiers.interface;
  return (interface == Interface::Uniform || interface == Interface::Buffer) &&
         (isDescriptorInHeap(variable.qualifiers) || checker.has(feature::kNonUniform));
}

bool mayEndInRunTimeArray(Checker& checker, const Qualifiers& member) {
  if (member.storage == Storage::Uniform) {
    return checker.isAnyEnabled("GL_EXT_uniform_buffer_unsized_array GL_EXT_structured_descriptor_heap");
  }
  return member.storage == Storage::Buffer || member.storage == Storage::ShaderRecord;
}

void noteRunTimeArray(Checker& checker, TypeId block) {
  const std::vector<Field>& fields = checker.types[block].fields;
  if (!fields.empty() && checker.types[fields.back().type].isUnsizedArray() &&
      mayEndInRunTimeArray(checker, fields.back().qualifiers)) {
    const Decl& member = checker.declaration(fields.back().declaration);
    recordFact(checker, fact::kRunTimeArray, member.id, member.nameRange);
  }
}

}  // namespace shaderd::glsl
