// What each stage asks of its entry point: attributes, patches, primitives, mesh outputs and ray payloads.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/interface/entry_rules.h"
#include "frontend/sema/hlsl/library/confined_types.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

constexpr std::uint32_t kMaxMeshElements = 256;
constexpr std::size_t kMaxStreams = 4;
constexpr std::int64_t kMaxThreadsInDirect3d = 1024;

constexpr Stages kHullStage{Stage::TessellationControl};
constexpr Stages kGeometryStage{Stage::Geometry};
constexpr Stages kGroupStages{Stage::Compute, Stage::Task, Stage::Mesh};

struct StageAttribute {
  std::string_view name;
  Stages allowed;
  Stages required = {};
};

constexpr auto kStageAttributes = std::to_array<StageAttribute>({
    {"clipplanes", {Stage::Vertex}},
    {"patchconstantfunc", kHullStage, kHullStage},
    {"outputcontrolpoints", kHullStage, kHullStage},
    {"partitioning", kHullStage},
    {"maxtessfactor", kHullStage},
    {"outputtopology", {Stage::TessellationControl, Stage::Mesh}, {Stage::TessellationControl, Stage::Mesh}},
    {"domain", {Stage::TessellationControl, Stage::TessellationEvaluation}, {Stage::TessellationEvaluation}},
    {"maxvertexcount", kGeometryStage, kGeometryStage},
    {"instance", kGeometryStage},
    {"earlydepthstencil", {Stage::Fragment}},
    {"numthreads", kGroupStages, kGroupStages},
    {"wavesize", {Stage::Compute}},
});

struct InputPrimitive {
  Qualifier qualifier;
  std::uint32_t vertexCount;
};

constexpr auto kInputPrimitives = std::to_array<InputPrimitive>({
    {Qualifier::Point, 1},
    {Qualifier::Line, 2},
    {Qualifier::Triangle, 3},
    {Qualifier::LineAdjacency, 4},
    {Qualifier::TriangleAdjacency, 6},
});

constexpr QualifierFlags kPrimitiveQualifiers{Qualifier::Point, Qualifier::Line, Qualifier::Triangle,
                                              Qualifier::LineAdjacency, Qualifier::TriangleAdjacency};

class StageChecker {
 public:
  StageChecker(UnitContext& unit, const EntryPoint& entryPoint)
      : unit_(unit),
        program_(unit.program),
        stage_(entryPoint.stage),
        function_(unit.program[entryPoint.function]),
        attributes_(unit.program, function_) {}

  void checkAttributes() {
    for (const StageAttribute& row : kStageAttributes) {
      const bool isValid = row.name == "numthreads" ? hasValidThreadCount() : attributes_.has(row.name);
      if (row.required.has(stage_) && !isValid && attributes_.nodeLaunch() != "thread") {
        unit_.report(diag::kHlslMissingStageAttribute, function_.id, nameOf(function_.name), shaderKindOf(stage_),
                     row.name);
      } else if (isValid && !row.allowed.has(stage_) && !program_.options.targetsSpirv()) {
        reportAtAttribute(diag::kWrongStage, row.name, "'" + std::string(row.name) + "'", shaderKindOf(stage_));
      }
    }
    checkWaveSize();
    if (const std::optional<Stage> named = attributes_.stage(); named && named != stage_) {
      reportAtAttribute(diag::kHlslInvalidEntryPoint, "shader", nameOf(function_.name), shaderKindOf(stage_),
                        "is declared as a " + attributes_.choice("shader") + " shader");
    } else if (attributes_.isNode() && !program_.options.entryPoint.empty()) {
      refuse("is declared as a node, which only a library can hold");
    }
  }

  void checkConfinedTypes(const Decl& function) {
    if (const std::string_view part = findConfinedPart(program_.types, function.type); !part.empty()) {
      unit_.report(diag::kConfinedType, function.id, "the result of an entry point", part);
    }
    for (std::uint32_t index = 0; index < function.parameters.size(); ++index) {
      const std::string_view part = findConfinedPart(program_.types, function.parameters[index].type);
      if (!part.empty()) {
        reportAtParameter(unit_, diag::kConfinedType, function, index, "a parameter of an entry point", part);
      }
    }
  }

  /// Patches, streams, primitives and mesh outputs each belong to their stages.
  void checkParameterKinds() {
    constexpr QualifierFlags kMeshQualifiers{Qualifier::Vertices, Qualifier::Indices, Qualifier::Primitives,
                                             Qualifier::Payload};
    for (std::uint32_t index = 0; index < function_.parameters.size() && !isRayTracing(stage_); ++index) {
      const Type& type = typeOf(index);
      const QualifierFlags flags = function_.parameters[index].qualifiers.flags;
      if (type.object == ObjectKind::Patch) {
        const bool isInput = nameOf(type.name) == "InputPatch";
        if (isInput ? !(kHullStage | kGeometryStage).has(stage_) : stage_ != Stage::TessellationEvaluation) {
          refuse(index, isInput ? "is an 'InputPatch', which only hull and geometry shaders take"
                                : "is an 'OutputPatch', which only domain shaders and patch constant functions take");
        }
      } else if ((type.object == ObjectKind::Stream || flags.hasAny(kPrimitiveQualifiers)) &&
                 stage_ != Stage::Geometry) {
        refuse(index, "is a stream or a primitive, which only geometry shaders take");
      } else if (flags.hasAny(kMeshQualifiers) && stage_ != Stage::Mesh) {
        refuse(index, "is a mesh's output or payload, which only mesh shaders take");
      } else if (type.object == ObjectKind::Node && !attributes_.isNode()) {
        refuse(index, "belongs to a work graph, so only a node shader takes it");
      }
    }
  }

  void checkTopology() {
    const std::string topology = attributes_.choice("outputtopology");
    if (stage_ == Stage::Mesh && topology.starts_with("triangle_")) {
      reportAtAttribute(diag::kHlslAttributeArgument, "outputtopology", "outputtopology",
                        "line or triangle in a mesh shader");
    } else if (stage_ == Stage::TessellationControl && topology == "triangle") {
      reportAtAttribute(diag::kHlslAttributeArgument, "outputtopology", "outputtopology",
                        "point, line, triangle_cw or triangle_ccw in a hull shader");
    }
  }

  void checkHull() {
    const std::vector<std::uint32_t> patches = patchesOf(function_, "InputPatch");
    if (patches.size() > 1) {
      refuse("can take only one 'InputPatch'");
    }
    const Decl* patchFunction = attributes_.patchConstantFunction();
    if (patchFunction == nullptr) {
      if (const Name name = attributes_.string("patchconstantfunc")) {
        reportAtAttribute(diag::kHlslMissingPatchFunction, "patchconstantfunc", nameOf(name));
      }
      return;
    }
    checkConfinedTypes(*patchFunction);
    for (std::uint32_t index = 0; index < patchFunction->parameters.size(); ++index) {
      const Qualifiers& qualifiers = patchFunction->parameters[index].qualifiers;
      if (qualifiers.has(Qualifier::In) && qualifiers.has(Qualifier::Out)) {
        refuse(*patchFunction, index, "belongs to a patch constant function, so it cannot be 'inout'");
      }
    }
    if (!patches.empty()) {
      checkPatchSizes(*patchFunction, "InputPatch", typeOf(patches.front()).count);
    }
    if (const std::optional<std::int64_t> count = attributes_.integer("outputcontrolpoints")) {
      checkPatchSizes(*patchFunction, "OutputPatch", *count);
    }
    if (reaches(function_, *patchFunction)) {
      refuse("cannot call its patch constant function");
    } else if (reaches(*patchFunction, function_)) {
      refuse("cannot be called by its patch constant function");
    }
  }

  void checkGeometry() {
    const InputPrimitive* chosen = nullptr;
    for (std::uint32_t index = 0; index < function_.parameters.size(); ++index) {
      for (const InputPrimitive& primitive : kInputPrimitives) {
        if (!function_.parameters[index].qualifiers.has(primitive.qualifier) || typeOf(index).isError()) {
          continue;
        }
        // Vertices without members become no variables, so Vulkan does not count them.
        const bool isCounted =
            typeOf(index).componentCount != 0 || typeOf(index).isUnsizedArray() || !program_.options.targetsSpirv();
        if (!typeOf(index).isArray() || (isCounted && typeOf(index).count != primitive.vertexCount)) {
          refuse(index, "must be an array of " + std::to_string(primitive.vertexCount) + ", to match its primitive");
        } else if (chosen != nullptr && chosen != &primitive) {
          refuse(index, "names another primitive than the parameter before it");
        }
        chosen = &primitive;
      }
    }
    checkStreams();
  }

  void checkMesh() {
    const std::optional<std::uint32_t> vertices = checkMeshOutput(Qualifier::Vertices, "vertices");
    const std::optional<std::uint32_t> primitives = checkMeshOutput(Qualifier::Primitives, "primitives");
    const std::optional<std::uint32_t> indices = checkMeshOutput(Qualifier::Indices, "indices");
    if (const std::optional<std::uint32_t> payload = findOnly(Qualifier::Payload, "payload");
        payload && function_.parameters[*payload].qualifiers.has(Qualifier::Out)) {
      refuse(*payload, "is a payload, so it must be an 'in' parameter");
    }
    if (vertices.has_value() != indices.has_value() && program_.options.targetsSpirv()) {
      refuse(vertices ? "needs an 'out indices' parameter" : "needs an 'out vertices' parameter");
    }
    if (!indices) {
      return;
    }
    if (typeOf(*indices).isArray()) {
      checkIndices(*indices);
    }
    if (primitives && isMeshArray(*indices) && isMeshArray(*primitives) &&
        typeOf(*indices).count != typeOf(*primitives).count) {
      refuse(*primitives, "must have as many elements as the indices");
    }
  }

  void checkRayTracing() {
    const bool isHit = stage_ == Stage::AnyHit || stage_ == Stage::ClosestHit;
    const bool hasPayload = isHit || stage_ == Stage::Miss || stage_ == Stage::Callable;
    const std::size_t expected = (isHit ? 1U : 0U) + (hasPayload ? 1U : 0U);
    constexpr auto kExpectations = std::to_array<std::string_view>(
        {"takes no parameters", "takes one parameter, its payload", "takes two parameters, a payload and attributes"});
    if (function_.type != kVoidType && function_.type != kErrorType) {
      refuse("must return 'void'");
    }
    if (attributes_.has("rootsignature") && !program_.options.targetsSpirv()) {
      reportAtAttribute(diag::kWrongStage, "rootsignature", "'RootSignature'", shaderKindOf(stage_));
    }
    if (function_.parameters.size() != expected) {
      refuse(kExpectations[expected]);
      return;
    }
    for (std::uint32_t index = 0; index < expected; ++index) {
      const Qualifiers& qualifiers = function_.parameters[index].qualifiers;
      const bool isPayload = index == 0;
      if (!qualifiers.has(Qualifier::In) || qualifiers.has(Qualifier::Out) != isPayload) {
        refuse(index, isPayload ? "is a payload, so it must be 'inout'" : "holds attributes, so it must be 'in'");
      } else if (!typeOf(index).isError() && (!typeOf(index).isStruct() || typeOf(index).holdsObject)) {
        refuse(index, "must be a struct of numbers");
      }
    }
  }

 private:
  const std::string& nameOf(Name name) const { return program_.names[name]; }
  const Type& typeOf(std::uint32_t parameter) const { return program_.types[function_.parameters[parameter].type]; }

  void refuse(std::string_view problem) {
    unit_.report(diag::kHlslInvalidEntryPoint, function_.id, nameOf(function_.name), shaderKindOf(stage_), problem);
  }
  void refuse(std::uint32_t parameter, std::string_view problem) { refuse(function_, parameter, problem); }
  void refuse(const Decl& function, std::uint32_t parameter, std::string_view problem) {
    reportAtParameter(unit_, diag::kHlslInvalidEntryParameter, function, parameter,
                      nameOf(function.parameters[parameter].name), problem);
  }

  template <typename... Arguments>
  void reportAtAttribute(const DiagnosticKind& kind, std::string_view attribute, const Arguments&... arguments) {
    hlsl::reportAtAttribute(unit_, kind, function_, attribute, arguments...);
  }

  void checkWaveSize() {
    const Attribute* size = attributes_.find("wavesize");
    if (size == nullptr || program_.options.targetsSpirv()) {
      return;
    }
    const bool isRange = size->arguments.size() > 1;
    if (program_.options.hlsl.shaderModel < (isRange ? 68 : 66)) {
      reportAtAttribute(diag::kNeedsVersion, "wavesize", isRange ? "a range in 'WaveSize'" : "'WaveSize'",
                        isRange ? "Shader Model 6.8" : "Shader Model 6.6");
    }
  }

  bool hasValidThreadCount() const {
    const Attribute* attribute = attributes_.find("numthreads");
    if (attribute == nullptr) {
      return false;
    }
    const std::int64_t most = program_.options.targetsSpirv() ? INT32_MAX : kMaxThreadsInDirect3d;
    std::int64_t total = 1;
    for (const ConstantId argument : attribute->arguments) {
      const std::int64_t count = program_.constants.integerValue(argument);
      if (count < 1 || count > most / total) {
        return false;
      }
      total *= count;
    }
    return true;
  }

  std::vector<std::uint32_t> patchesOf(const Decl& function, std::string_view kind) const {
    std::vector<std::uint32_t> patches;
    for (std::uint32_t index = 0; index < function.parameters.size(); ++index) {
      const Type& type = program_.types[function.parameters[index].type];
      if (type.object == ObjectKind::Patch && nameOf(type.name) == kind) {
        patches.push_back(index);
      }
    }
    return patches;
  }

  void checkPatchSizes(const Decl& function, std::string_view kind, std::int64_t expected) {
    for (const std::uint32_t index : patchesOf(function, kind)) {
      if (program_.types[function.parameters[index].type].count != expected) {
        refuse(function, index, "must have " + std::to_string(expected) + " control points, as in the hull shader");
      }
    }
  }

  void checkStreams() {
    std::vector<std::uint32_t> streams;
    for (std::uint32_t index = 0; index < function_.parameters.size(); ++index) {
      if (typeOf(index).object == ObjectKind::Stream) {
        streams.push_back(index);
      }
    }
    const auto isOfPoints = [&](std::uint32_t index) { return nameOf(typeOf(index).name) == "PointStream"; };
    if (streams.size() > kMaxStreams) {
      refuse(streams[kMaxStreams], "is a fifth stream, and there can be only four");
    } else if (streams.size() > 1 && !std::ranges::all_of(streams, isOfPoints)) {
      refuse("has several streams, so each must be a 'PointStream'");
    } else if (streams.size() > 1 && program_.options.targetsSpirv()) {
      reportAtParameter(unit_, diag::kRefusedByDxc, function_, streams[1],
                        "a second stream when it compiles for Vulkan");
    }
  }

  bool reaches(const Decl& caller, const Decl& callee) const {
    return std::ranges::count(unit_.reachableFrom(caller.canonical()), callee.canonical()) > 0;
  }

  /// The first parameter with the qualifier. Reports any other.
  std::optional<std::uint32_t> findOnly(Qualifier qualifier, const std::string& keyword) {
    std::optional<std::uint32_t> found;
    for (std::uint32_t index = 0; index < function_.parameters.size(); ++index) {
      if (!function_.parameters[index].qualifiers.has(qualifier)) {
        continue;
      }
      if (found) {
        refuse(index, "is a second '" + keyword + "' parameter");
      } else {
        found = index;
      }
    }
    return found;
  }

  bool isMeshArray(std::uint32_t parameter) const {
    const Type& type = typeOf(parameter);
    return type.isArray() && type.count != 0 && type.count <= kMaxMeshElements &&
           !program_.types[type.element].isArray();
  }

  std::optional<std::uint32_t> checkMeshOutput(Qualifier qualifier, const std::string& keyword) {
    const std::optional<std::uint32_t> found = findOnly(qualifier, keyword);
    if (!found || typeOf(*found).isError()) {
      return found;
    }
    if (function_.parameters[*found].qualifiers.has(Qualifier::In)) {
      refuse(*found, "holds " + keyword + ", so it must be an 'out' parameter");
    } else if (!isMeshArray(*found)) {
      refuse(*found, "must be an array of 1 to 256 " + keyword);
    }
    return found;
  }

  void checkIndices(std::uint32_t parameter) {
    constexpr auto kTopologies = std::to_array<std::string_view>({"point", "line", "triangle"});
    constexpr auto kTypes = std::to_array<std::string_view>({"uint", "uint2", "uint3"});
    const auto topology = std::ranges::find(kTopologies, attributes_.choice("outputtopology"));
    // Direct3D has no meshes of points, and so no rule for their indices.
    if (topology == kTopologies.end() || (*topology == "point" && !program_.options.targetsSpirv())) {
      return;
    }
    const auto choice = static_cast<std::size_t>(topology - kTopologies.begin());
    const Type& element = program_.types[typeOf(parameter).element];
    if (!element.isNumeric() || !isInteger(element.scalar) || element.componentCount != choice + 1) {
      refuse(parameter, "must be an array of '" + std::string(kTypes[choice]) + "', to match the output topology");
    }
  }

  UnitContext& unit_;
  const Program& program_;
  Stage stage_;
  const Decl& function_;
  EntryAttributes attributes_;
};

}  // namespace

void checkStage(UnitContext& unit, const EntryPoint& entryPoint) {
  StageChecker checker(unit, entryPoint);
  checker.checkAttributes();
  const Decl& function = unit.program[entryPoint.function];
  if (EntryAttributes(unit.program, function).stage().value_or(entryPoint.stage) != entryPoint.stage) {
    return;  // Its parameters are those of the other stage.
  }
  checker.checkTopology();
  checker.checkConfinedTypes(function);
  if (entryPoint.stage != Stage::Any) {
    checker.checkParameterKinds();
  }
  if (entryPoint.stage == Stage::TessellationControl) {
    checker.checkHull();
  } else if (entryPoint.stage == Stage::Geometry) {
    checker.checkGeometry();
  } else if (entryPoint.stage == Stage::Mesh) {
    checker.checkMesh();
  } else if (isRayTracing(entryPoint.stage)) {
    checker.checkRayTracing();
  } else if (entryPoint.stage == Stage::Compute) {
    checkNode(unit, function);
  }
}

}  // namespace shaderd::hlsl
