#include "spirv/hlsl/hlsl_interface.h"

#include <algorithm>
#include <unordered_set>

#include "spirv/hlsl/resources/descriptors.h"
#include "spirv/hlsl/resources/resource_tracker.h"
#include "spirv/hlsl/resources/resource_variables.h"
#include "spirv/hlsl/stages/entry_wrappers.h"
#include "spirv/hlsl/stages/mesh_stages.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"

namespace shaderd::spirv {
namespace {

class HlslInterface final : public ShaderInterface {
 public:
  explicit HlslInterface(Context& context) : context_(context) {}

  void begin() override {
    context_.conventions = {.masksShiftCounts = true,
                            .demotesByKilling = !context_.isAtLeast(Version::V1_6),
                            .computesOnSpecializations = true,
                            .addsDerivativeGroups = true,
                            .addsFetchOffsets = true,
                            .settlesSampleOffsets = true,
                            .gathersCorners = true,
                            .statesTexelSigns = false};
    taskPayloads_ = findTaskPayloads(context_);
  }

  Place declareGlobal(const Decl& variable) override {
    switch (variable.qualifiers.storage) {
      case Storage::Workgroup:
        return declarePlain(variable, taskPayloads_.contains(variable.canonical())
                                          ? StorageClass::TaskPayloadWorkgroupEXT
                                          : StorageClass::Workgroup);
      case Storage::Input:
        return declareBuiltInInput(variable);
      case Storage::Output:
        return declarePlain(variable, StorageClass::Output);
      case Storage::Other:
        return declarePlain(variable, inlineStorageOf(variable));
      default:
        return context_.extension<Descriptors>().declare(variable);
    }
  }

  void lowerEntryPoint(const EntryPoint& entryPoint) override { context_.extension<EntryWrappers>().lower(entryPoint); }

  void finish() override {
    context_.extension<ResourceTracker>().finish();
    context_.extension<Descriptors>().finish();
    context_.extension<EntryWrappers>().finish();
  }

 private:
  const std::vector<SpirvAnnotation>& inlineSpirvOf(const Decl& variable) const {
    return context_.program.annotationsOf(variable.qualifiers).spirv;
  }

  StorageClass inlineStorageOf(const Decl& variable) const {
    const auto found =
        std::ranges::find(inlineSpirvOf(variable), SpirvAnnotation::Kind::StorageClass, &SpirvAnnotation::kind);
    return static_cast<StorageClass>(found->number);
  }

  Place declarePlain(const Decl& variable, StorageClass storage) {
    if (holdsResource(context_.program.types, variable.type) && variable.qualifiers.storage == Storage::Workgroup) {
      context_.unsupported("a resource in groupshared memory");
    }
    const SpvId id = context_.module.addVariable(storage, context_.types.lower(variable.type));
    context_.module.name(id, context_.text(variable.name));
    markPrecision(context_, id, variable.type, Precision::None);
    decorateAliasing(context_, id, variable.type);
    applyAnnotations(context_, inlineSpirvOf(variable), {id});
    return placeAt(context_, id, variable.type, variable.qualifiers.flags);
  }

  /// An entry point may have only one variable per built-in, so `vk::ext_builtin_input` shares that of a semantic.
  Place declareBuiltInInput(const Decl& variable) {
    BuiltIn builtIn{};
    for (const SpirvAnnotation& annotation : inlineSpirvOf(variable)) {
      if (annotation.kind == SpirvAnnotation::Kind::Decoration && annotation.name) {
        builtIn = static_cast<BuiltIn>(context_.program.constants.integerValue(annotation.operands.front()));
      } else {
        applyAnnotations(context_, std::span(&annotation, 1));
      }
    }
    Place place = builtInInput(context_, builtIn, variable.type, context_.text(variable.name));
    if (place.type != variable.type) {
      context_.unsupported("giving one built-in two types");
    }
    return place;
  }

  Context& context_;
  std::unordered_set<DeclId> taskPayloads_;
};

}  // namespace

void installHlslInterface(Context& context) {
  context.interface = &context.extension<HlslInterface>();
  context.resourceVariables = &context.extension<HlslResourceVariables>();
}

}  // namespace shaderd::spirv
