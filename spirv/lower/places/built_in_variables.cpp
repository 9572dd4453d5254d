// The input variables of built-ins, and what their use asks of a module.
#include <map>

#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// Each stage has its own variables, since stages decorate them differently.
struct BuiltInInputs {
  explicit BuiltInInputs(Context& /*context*/) {}

  std::map<std::pair<Stage, BuiltIn>, Place> places;
};

bool isRayStage(Stage stage) {
  return stage >= Stage::RayGeneration && stage <= Stage::Callable;
}

bool isTessellation(Stage stage) {
  return stage == Stage::TessellationControl || stage == Stage::TessellationEvaluation;
}

/// Whether the value may change while one invocation runs.
bool isVolatile(const Context& context, BuiltIn builtIn) {
  switch (builtIn) {
    case BuiltIn::HelperInvocation:
      return context.isAtLeast(Version::V1_6);
    case BuiltIn::RayTmaxKHR:
      return context.stage == Stage::Intersection;
    case BuiltIn::SubgroupSize:
    case BuiltIn::SubgroupLocalInvocationId:
    case BuiltIn::SMIDNV:
    case BuiltIn::WarpIDNV:
      return isRayStage(context.stage);
    default:
      return builtIn >= BuiltIn::SubgroupEqMask && builtIn <= BuiltIn::SubgroupLtMask && isRayStage(context.stage);
  }
}

void requireLayerOrViewport(Context& context, bool isLayer) {
  if (context.stage == Stage::Geometry || context.stage == Stage::Fragment) {
    context.module.require(isLayer ? Capability::Geometry : Capability::MultiViewport);
  } else if (context.stage != Stage::Mesh && context.isAtLeast(Version::V1_5)) {
    context.module.require(isLayer ? Capability::ShaderLayer : Capability::ShaderViewportIndex);
  } else if (context.stage != Stage::Mesh) {
    context.module.require(Capability::ShaderViewportIndexLayerEXT);
  }
}

/// Before SPIR-V 1.3, only the ballot extension has the subgroup built-ins.
void requireSubgroups(Context& context, Capability core) {
  context.module.require(context.isAtLeast(Version::V1_3) ? core : Capability::SubgroupBallotKHR);
}

}  // namespace

void requireBuiltIn(Context& context, BuiltIn builtIn) {
  switch (builtIn) {
    case BuiltIn::ClipDistance:
      context.module.require(Capability::ClipDistance);
      break;
    case BuiltIn::CullDistance:
      context.module.require(Capability::CullDistance);
      break;
    case BuiltIn::PointSize:
      if (context.stage == Stage::Geometry || isTessellation(context.stage)) {
        context.module.require(isTessellation(context.stage) ? Capability::TessellationPointSize
                                                             : Capability::GeometryPointSize);
      }
      break;
    case BuiltIn::Layer:
    case BuiltIn::ViewportIndex:
      requireLayerOrViewport(context, builtIn == BuiltIn::Layer);
      break;
    case BuiltIn::SubgroupSize:
    case BuiltIn::SubgroupLocalInvocationId:
      requireSubgroups(context, Capability::GroupNonUniform);
      break;
    default:
      if (builtIn >= BuiltIn::SubgroupEqMask && builtIn <= BuiltIn::SubgroupLtMask) {
        requireSubgroups(context, Capability::GroupNonUniformBallot);
      }
      break;
  }
}

std::optional<Place> findBuiltIn(Context& context, BuiltIn builtIn) {
  const auto& places = context.extension<BuiltInInputs>().places;
  const auto found = places.find({context.stage, builtIn});
  return found != places.end() ? std::optional(found->second) : std::nullopt;
}

void noteBuiltIn(Context& context, BuiltIn builtIn, const Place& input) {
  context.extension<BuiltInInputs>().places.try_emplace({context.stage, builtIn}, input);
}

Place builtInInput(Context& context, BuiltIn builtIn, TypeId type, std::string_view name) {
  Module& module = context.module;
  module.noteEffect("built-in", builtIn, type);
  if (const std::optional<Place> known = findBuiltIn(context, builtIn)) {
    return *known;
  }
  const auto shared = module.keepEffectsIn(nullptr);
  const SpvId variable = module.addVariable(StorageClass::Input, context.types.lower(type));
  if (!name.empty()) {
    module.name(variable, name);
  }
  module.decorate(variable, Decoration::BuiltIn, {builtIn});
  requireBuiltIn(context, builtIn);
  if (context.stage == Stage::Fragment && isInteger(context[context.program.types.innermost(type)].scalar)) {
    module.decorate(variable, Decoration::Flat);
  }
  Place place = placeAt(context, variable, type);
  if (isVolatile(context, builtIn)) {
    place.flags.set(Qualifier::Volatile);
    if (!context.usesVulkanMemoryModel) {
      module.decorate(variable, Decoration::Volatile);
    }
  }
  noteBuiltIn(context, builtIn, place);
  return place;
}

Value loadBuiltIn(Context& context, BuiltIn builtIn, TypeId type) {
  return convert(context, load(context, builtInInput(context, builtIn, type)), type);
}

}  // namespace shaderd::spirv
