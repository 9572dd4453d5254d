#include "frontend/sema/glsl/interface/varyings.h"

#include <algorithm>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/arrayed.h"
#include "frontend/sema/glsl/interface/resources.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/type_queries.h"

namespace shaderd::glsl {
namespace {

constexpr Stages kStagesWithVaryings = kVertexPipeline | kFragment | kRayPipeline;

void refuseContent(Checker& checker, const Entity& varying, std::string_view site, std::string_view content) {
  checker.report(diag::kGlslInvalidContent, varying.name.range, site, content);
}

void refuseInterpolation(Checker& checker, const Entity& varying, std::string_view site) {
  refuse(checker, varying.qualifiers.find(KeywordKind::Interpolation), site);
  refuse(checker, varying.qualifiers.find(KeywordKind::Auxiliary), site);
}

/// The rules that do not depend on the stage.
bool checkContents(Checker& checker, const Entity& varying) {
  const TypeTable& types = checker.types;
  const std::string site = describeSite(varying.qualifiers.interface, varying.qualifiers.placement);
  const bool isTaskMemory = varying.qualifiers.has(Qualifier::PerTask);
  if (holdsScalar(types, varying.type, [](Scalar scalar) { return scalar == Scalar::Bool; }) && !isTaskMemory) {
    refuseContent(checker, varying, site, "a 'bool'");
  } else if (holdsOpaque(checker, varying.type) && varying.qualifiers.placement != Placement::Member) {
    refuseContent(checker, varying, site, "an opaque type");
  } else if (holdsScalar(types, varying.type, isStorageFloat) || types.contains(varying.type, isCooperative) ||
             holdsTensorAddressing(checker, varying.type)) {
    refuseContent(checker, varying, site, "a type that is only for storage or cooperation");
  } else if (types.contains(varying.type, [](const Type& part) {
               return part.isVector() && (part.count > 4 || part.specializedCount);
             })) {
    refuseContent(checker, varying, site, "a long vector");
  } else if (!isTaskMemory &&
             types.contains(varying.type, [](const Type& part) { return part.kind == TypeKind::Reference; })) {
    refuseContent(checker, varying, site, "a buffer reference");
  } else if (holdsScalar(types, varying.type, isInteger)) {
    return checker.require(feature::kIntegers, varying.name.range, "an integer input or output");
  } else {
    return true;
  }
  return false;
}

void checkVertexInput(Checker& checker, const Entity& input) {
  constexpr std::string_view kSite = "a vertex shader's input";
  const Type& element = checker.types[checker.types.innermost(input.type)];
  refuseInterpolation(checker, input, kSite);
  if (element.isStruct()) {
    refuseContent(checker, input, kSite, "a struct");
  } else if (checker.types[input.type].isArray()) {
    checker.require(since(150, 0), input.name.range, "an array as a vertex shader's input");
  }
  if (element.isNumeric() && element.scalar == Scalar::Double) {
    checker.require(since(410, 0, "GL_ARB_vertex_attrib_64bit GL_NV_gpu_shader5"), input.name.range,
                    "a 'double' as a vertex shader's input");
  }
}

void checkFragmentOutput(Checker& checker, const Entity& output) {
  constexpr std::string_view kSite = "a fragment shader's output";
  const Type& type = checker.types[output.type];
  const Type& element = checker.types[checker.types.innermost(output.type)];
  refuseInterpolation(checker, output, kSite);
  if (element.isStruct() || element.isMatrix()) {
    refuseContent(checker, output, kSite, element.isStruct() ? "a struct" : "a matrix");
  } else if (element.isNumeric() && is64Bit(element.scalar)) {
    refuseContent(checker, output, kSite, "a 64-bit type");
  } else if (type.isArray() && checker.types[type.element].isArray() && checker.version().isEs()) {
    refuseContent(checker, output, kSite, "an array of arrays");
  }
}

/// What passes through the rasterizer: a vertex shader's output or a fragment shader's input.
void checkInterpolated(Checker& checker, const Entity& varying, std::string_view site) {
  const TypeTable& types = checker.types;
  const WrittenQualifiers& written = varying.qualifiers;
  const bool isEs = checker.version().isEs();
  const auto isDiscrete = [](const Type& part) {
    return part.isNumeric() && (isInteger(part.scalar) || is64Bit(part.scalar));
  };
  const bool mustBeFlat = written.interface == Interface::Input || (isEs && checker.version().number == 300);
  if (mustBeFlat && types.contains(varying.type, isDiscrete) &&
      !written.flags.hasAny({Qualifier::Flat, Qualifier::PerVertex, Qualifier::ExplicitInterpolation})) {
    checker.report(diag::kGlslMissingQualifier, varying.name.range, std::string(site) + " that cannot be interpolated",
                   "flat");
  }
  if (written.placement == Placement::Member) {
    return;
  }
  const Type& type = types[elementForLocations(checker, varying)];
  const Type& element = types[types.innermost(varying.type)];
  if (element.isStruct() && !checker.require(since(150, 300), varying.name.range, "a struct as " + std::string(site))) {
    return;
  }
  const auto isAggregate = [&](const Field& field) {
    return types[field.type].isArray() || types[field.type].isStruct();
  };
  if (isEs && type.isArray() && (types[type.element].isArray() || element.isStruct())) {
    refuseContent(checker, varying, site, "an array of arrays or structs");
  } else if (isEs && std::ranges::any_of(element.fields, isAggregate)) {
    refuseContent(checker, varying, site, "a struct that holds an array or a struct");
  }
}

}  // namespace

void checkPatchQualifier(Checker& checker, const WrittenQualifiers& written) {
  const WrittenKeyword* patch = written.find(Qualifier::Patch);
  if (patch == nullptr) {
    return;
  }
  const Stage stage = checker.stage();
  if (stage == Stage::TessellationControl && written.interface == Interface::Input) {
    refuse(checker, patch, "a tessellation control shader's input");
  } else if (stage == Stage::TessellationEvaluation && written.interface == Interface::Output) {
    refuse(checker, patch, "a tessellation evaluation shader's output");
  } else {
    refuse(checker, written.find(KeywordKind::Interpolation), "a 'patch' variable");
  }
}

void checkInvariant(Checker& checker, const WrittenKeyword* invariant, Storage storage) {
  if (invariant == nullptr || storage == Storage::Output) {
    return;
  }
  const bool mayBeInput = checker.stage() != Stage::Vertex && !checker.has(since(420, 300));
  if (storage != Storage::Input || !mayBeInput) {
    refuse(checker, invariant, mayBeInput ? "anything but an input or an output" : "anything but an output");
  }
}

void checkVarying(Checker& checker, Entity& varying) {
  WrittenQualifiers& written = varying.qualifiers;
  const Stage stage = checker.stage();
  const bool isInput = written.interface == Interface::Input;
  if (written.placement == Placement::Variable) {
    checker.require(only(isInput ? kStagesWithVaryings : kStagesWithVaryings | kMesh), varying.name.range,
                    describeSite(written.interface, written.placement));
    refuse(checker, written.find(Qualifier::PerTask), "a variable outside a block");
    checkStoredScalars(checker, varying);
    for (const LayoutRole role : {LayoutRole::CoordinateMode, LayoutRole::DepthMode, LayoutRole::StencilMode}) {
      refuse(checker, written.find(role), "a variable that is not built in");
    }
  }
  checkPatchQualifier(checker, written);
  checkInvariant(checker, written.find(KeywordKind::Invariant), written.storage);
  if (!isInput && checker.builder.state(state::kPragma, fact::kInvariantAll)) {
    written.flags.set(Qualifier::Invariant);
  }
  if (!checkContents(checker, varying)) {
    return;
  }
  if (stage == Stage::Vertex && isInput) {
    checkVertexInput(checker, varying);
  } else if (stage == Stage::Fragment && !isInput) {
    checkFragmentOutput(checker, varying);
  } else if (stage == Stage::Vertex || stage == Stage::Fragment) {
    checkInterpolated(checker, varying, isInput ? "a fragment shader's input" : "a vertex shader's output");
  }
}

}  // namespace shaderd::glsl
