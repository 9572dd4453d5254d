#include "spirv/lower/entry_point_rules.h"
#include "frontend/model/stage_names.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace shaderd::spirv {
namespace {

struct SingleVariable {
  StorageClass storage;
  std::string_view description;
};

constexpr auto kSingleVariables = std::to_array<SingleVariable>({
    {StorageClass::IncomingRayPayloadKHR, "incoming ray payload"},
    {StorageClass::IncomingCallableDataKHR, "incoming callable data"},
    {StorageClass::HitAttributeKHR, "hit attribute"},
    {StorageClass::TaskPayloadWorkgroupEXT, "task payload"},
    {StorageClass::PushConstant, "block of push constants"},
});

/// A storage class that only some stages have.
struct StageStorage {
  StorageClass storage;
  std::string_view description;
  Stages stages;
};

constexpr auto kStageStorages = std::to_array<StageStorage>({
    {StorageClass::Workgroup, "shared memory", {Stage::Compute, Stage::Task, Stage::Mesh}},
    {StorageClass::Output,
     "an output",
     {Stage::Vertex, Stage::TessellationControl, Stage::TessellationEvaluation, Stage::Geometry, Stage::Fragment,
      Stage::Task, Stage::Mesh}},
});

/// An entry point of `stage` needs one of `modes`.
struct NeededMode {
  Stage stage;
  std::string_view description;
  std::array<std::optional<ExecutionMode>, 5> modes;
};

constexpr auto kNeededModes = std::to_array<NeededMode>({
    {Stage::Geometry,
     "input primitive",
     {ExecutionMode::InputPoints, ExecutionMode::InputLines, ExecutionMode::InputLinesAdjacency,
      ExecutionMode::Triangles, ExecutionMode::InputTrianglesAdjacency}},
    {Stage::Geometry,
     "output primitive",
     {ExecutionMode::OutputPoints, ExecutionMode::OutputLineStrip, ExecutionMode::OutputTriangleStrip}},
    {Stage::Mesh,
     "output primitive",
     {ExecutionMode::OutputPoints, ExecutionMode::OutputLinesEXT, ExecutionMode::OutputTrianglesEXT}},
    {Stage::Mesh, "number of output vertices", {ExecutionMode::OutputVertices}},
    {Stage::Mesh, "number of output primitives", {ExecutionMode::OutputPrimitivesEXT}},
});

/// Together they say where an input or an output is.
constexpr std::array kPlacements = {Decoration::BuiltIn, Decoration::Location, Decoration::Component, Decoration::Index,
                                    Decoration::Patch};
using Placement = std::map<Decoration, Word>;

class EntryPointRules {
 public:
  EntryPointRules(Context& context, const Shader& shader)
      : context_(context), module_(context.module), shader_(shader), calls_(shader) {}

  void check(const ShaderEntry& entryPoint) {
    if (!names_.emplace(entryPoint.stage, entryPoint.name).second) {
      context_.unsupported("two entry points of one stage that are both named '" + entryPoint.name + "'");
    }
    const std::vector<SpvId> variables = calls_.variablesReachedFrom(entryPoint.function);
    checkSingleVariables(variables);
    checkStageStorages(entryPoint, variables);
    checkPlacements(entryPoint);
    checkNeededModes(entryPoint);
    checkMeshSizes(entryPoint);
    checkDerivativeGroup(entryPoint);
  }

 private:
  StorageClass storageOf(SpvId variable) const { return module_.storageOf(module_.typeOf(variable)); }

  /// Null if the entry point lacks the mode.
  const Mode* findMode(const ShaderEntry& entryPoint, ExecutionMode wanted) const {
    for (const std::vector<Mode>* modes : {&entryPoint.modes, &shader_.needs.modes}) {
      if (const auto found = std::ranges::find(*modes, wanted, &Mode::mode); found != modes->end()) {
        return &*found;
      }
    }
    return nullptr;
  }

  Placement placementOf(SpvId variable) const {
    Placement placement;
    for (const Decoration decoration : kPlacements) {
      if (const std::optional<Word> value = module_.findDecoration(variable, decoration)) {
        placement[decoration] = *value;
      }
    }
    return placement;
  }

  void checkSingleVariables(std::span<const SpvId> variables) {
    for (const auto& [storage, description] : kSingleVariables) {
      // GLSL's checker has the rule on push constants, which NVIDIA's banks lift.
      if (storage == StorageClass::PushConstant && context_.program.options.language == Language::Glsl) {
        continue;
      }
      if (std::ranges::count(variables, storage, [this](SpvId variable) { return storageOf(variable); }) > 1) {
        context_.unsupported("an entry point that uses more than one " + std::string(description));
      }
    }
  }

  void checkStageStorages(const ShaderEntry& entryPoint, std::span<const SpvId> variables) {
    for (const auto& [storage, description, stages] : kStageStorages) {
      if (!stages.has(entryPoint.stage) &&
          std::ranges::count(variables, storage, [this](SpvId variable) { return storageOf(variable); }) > 0) {
        context_.unsupported(std::string(description) + " in a " + std::string(stageName(entryPoint.stage)) +
                             " shader");
      }
    }
  }

  /// OpenGL lets variables share a location.
  void checkPlacements(const ShaderEntry& entryPoint) {
    std::map<std::pair<StorageClass, Placement>, SpvId> holders;
    for (const SpvId variable : entryPoint.variables) {
      const Placement placement = placementOf(variable);
      if (holders.try_emplace({storageOf(variable), placement}, variable).first->second == variable) {
        continue;
      }
      if (placement.contains(Decoration::BuiltIn)) {
        context_.unsupported("two inputs or two outputs that are the same built-in");
      } else if (placement.contains(Decoration::Location) && !context_.targetsOpenGl()) {
        context_.unsupported("two inputs or two outputs at location " +
                             std::to_string(placement.at(Decoration::Location)));
      }
    }
  }

  /// OpenGL may find these in another shader of the same stage.
  void checkNeededModes(const ShaderEntry& entryPoint) {
    const auto isDeclared = [&](std::optional<ExecutionMode> mode) {
      return mode && findMode(entryPoint, *mode) != nullptr;
    };
    for (const NeededMode& needed : kNeededModes) {
      if (needed.stage == entryPoint.stage && std::ranges::none_of(needed.modes, isDeclared)) {
        context_.unsupported("a shader that does not declare its " + std::string(needed.description));
      }
    }
  }

  void checkMeshSizes(const ShaderEntry& entryPoint) {
    if (entryPoint.stage != Stage::Mesh || shader_.needs.has(Capability::MeshShadingNV)) {
      return;
    }
    for (const ExecutionMode size : {ExecutionMode::OutputVertices, ExecutionMode::OutputPrimitivesEXT}) {
      if (const Mode* mode = findMode(entryPoint, size); mode != nullptr && mode->operands[0].word == 0) {
        context_.unsupported("a mesh with no vertices or no primitives");
      }
    }
    for (const std::uint32_t index : calls_.calleesFirst(std::span(&entryPoint.function, 1))) {
      const SealedFunction& function = *shader_.functions[index];
      for (const SpvId id : function.summary.traits.has(Trait::SetsMeshOutputs) ? function.all() : InstRange(0, 0)) {
        if (function[id].op == Op::SetMeshOutputsEXT &&
            (exceeds(function.operand(id, 0), entryPoint, ExecutionMode::OutputVertices) ||
             exceeds(function.operand(id, 1), entryPoint, ExecutionMode::OutputPrimitivesEXT))) {
          context_.unsupported("a mesh with more vertices or primitives than its shader declares");
        }
      }
    }
  }

  bool exceeds(SpvId count, const ShaderEntry& entryPoint, ExecutionMode size) const {
    const Mode* mode = findMode(entryPoint, size);
    return mode != nullptr && module_.constantBits(count).value_or(0) > mode->operands[0].word;
  }

  void checkDerivativeGroup(const ShaderEntry& entryPoint) {
    const Mode* size = findMode(entryPoint, ExecutionMode::LocalSize);
    const auto specializesSize = [&](SpvId symbol) {
      return module_.findDecoration(symbol, Decoration::BuiltIn) == static_cast<Word>(BuiltIn::WorkgroupSize);
    };
    if (size == nullptr || size->operands.size() != 3 || std::ranges::any_of(shader_.keptSymbols, specializesSize)) {
      return;
    }
    const auto [width, height, depth] =
        std::array{size->operands[0].word, size->operands[1].word, size->operands[2].word};
    if (findMode(entryPoint, ExecutionMode::DerivativeGroupQuadsKHR) != nullptr && (width | height) % 2 != 0) {
      context_.unsupported("derivatives over quads in a workgroup of odd width or height");
    }
    if (findMode(entryPoint, ExecutionMode::DerivativeGroupLinearKHR) != nullptr && width * height * depth % 4 != 0) {
      context_.unsupported("derivatives in a workgroup whose size is no multiple of 4");
    }
  }

  Context& context_;
  const Module& module_;
  const Shader& shader_;
  CallGraph calls_;
  std::set<std::pair<Stage, std::string_view>> names_;
};

}  // namespace

void checkEntryPoints(Context& context, const Shader& shader) {
  EntryPointRules rules(context, shader);
  for (const ShaderEntry& entry : shader.entries) {
    const OriginScope origin(context, entry.origin);
    rules.check(entry);
  }
}

}  // namespace shaderd::spirv
