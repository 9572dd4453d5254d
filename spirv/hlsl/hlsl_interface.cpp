#include "spirv/hlsl/hlsl_interface.h"

#include <algorithm>

#include "spirv/hlsl/stages/execution_modes.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/module_options.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"

namespace shaderd::spirv {
namespace {

StorageClass inlineStorageOf(const std::vector<SpirvAnnotation>& annotations) {
  const auto found = std::ranges::find(annotations, SpirvAnnotation::Kind::StorageClass, &SpirvAnnotation::kind);
  return static_cast<StorageClass>(found->number);
}

}  // namespace

Conventions hlslConventions(const Options& options, Version version) {
  const bool mayDemote = version >= Version::V1_6 || listsExtension(options, "SPV_EXT_demote_to_helper_invocation");
  return {.masksShiftCounts = true,
          .demotesByKilling = !mayDemote || options.module.discardTerminates,
          .computesOnSpecializations = true,
          .addsDerivativeGroups = true,
          .addsFetchOffsets = true,
          .legalizesSampleOffsets = true,
          .gathersCorners = true,
          .statesTexelSigns = false,
          .passesSharedMemoryItself = true,
          .spreadsPreciseThroughCalls = true};
}

std::unique_ptr<ShaderInterface> makeHlslInterface(Context& context) {
  return std::make_unique<HlslInterface>(context);
}

HlslInterface::HlslInterface(Context& context)
    : descriptors(context),
      aggregates(context),
      flatArrays(context),
      writtenUniforms(context),
      wrappers(context),
      meshOutputs(context),
      nodes(context),
      texels(makeTexelPlaces(context)),
      context_(context) {}

void HlslInterface::begin() {
  taskPayloads_ = context_.askOfWholeProgram([this] { return findTaskPayloads(context_); });
  writtenUniforms.begin();
  if (context_.program.options.module.preservesBindings) {
    descriptors.preserveAll();
  }
}

Place HlslInterface::declareGlobal(const Decl& variable) {
  switch (variable.qualifiers.storage) {
    case Storage::Workgroup:
      return declarePlain(variable, taskPayloads_.contains(variable.canonical()) ? StorageClass::TaskPayloadWorkgroupEXT
                                                                                 : StorageClass::Workgroup);
    case Storage::Input:
      return declareBuiltInInput(variable);
    case Storage::Output:
      return declarePlain(variable, StorageClass::Output);
    case Storage::Other:
      return declarePlain(variable, inlineStorageOf(context_.program.annotationsOf(variable.qualifiers).spirv));
    default:
      return writtenUniforms.placeOf(variable, descriptors.declare(variable));
  }
}

SpvId HlslInterface::resourcePointerType(TypeId resource) {
  return context_[resource].object == ObjectKind::Node ? nodes.typicalPointerType(resource)
                                                       : descriptors.typicalPointerType(resource);
}

void HlslInterface::link(Shader& shader) {
  descriptors.assignBindings(shader);
  for (std::size_t index = 0; index < shader.entries.size(); ++index) {
    addDerivativeMode(context_, wrappers.entryPoint(index), shader, shader.entries[index]);
  }
}

Place HlslInterface::declarePlain(const Decl& variable, StorageClass storage) {
  if (holdsResource(context_.program.types, variable.type) && variable.qualifiers.storage == Storage::Workgroup) {
    context_.unsupported("a resource in groupshared memory");
  }
  const SpvId id = context_.module.addVariable(storage, context_.types.lower(variable.type));
  context_.module.name(id, context_.text(variable.name));
  markPrecision(context_, id, variable.type, Precision::None);
  decorateAliasing(context_, id, variable.type);
  applyAnnotations(context_, context_.program.annotationsOf(variable.qualifiers).spirv, {id});
  return placeAt(context_, id, variable.type, variable.qualifiers.flags);
}

/// An entry point may have only one variable per built-in, so `vk::ext_builtin_input` shares that of a semantic.
Place HlslInterface::declareBuiltInInput(const Decl& variable) {
  const std::vector<SpirvAnnotation>& annotations = context_.program.annotationsOf(variable.qualifiers).spirv;
  BuiltIn builtIn{};
  for (const SpirvAnnotation& annotation : annotations) {
    if (annotation.kind == SpirvAnnotation::Kind::Decoration && annotation.name) {
      builtIn = static_cast<BuiltIn>(context_.program.constants.integerValue(annotation.operands.front()));
    }
  }
  Place place = builtInInput(context_, builtIn, variable.type, context_.text(variable.name));
  for (const SpirvAnnotation& annotation : annotations) {
    if (annotation.kind != SpirvAnnotation::Kind::Decoration) {
      applyAnnotations(context_, std::span(&annotation, 1), {place.base});
    }
  }
  if (place.type != variable.type) {
    context_.unsupported("giving one built-in two types");
  }
  return place;
}

}  // namespace shaderd::spirv
