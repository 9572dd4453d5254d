#include "spirv/lower/entry_point_rules.h"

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
  explicit EntryPointRules(Context& context) : context_(context), module_(context.module) {
    for (const Instruction mode : module_.section(Section::Modes).instructions()) {
      modes_.emplace(std::pair(mode.id(1), static_cast<ExecutionMode>(mode.word(2))), mode);
    }
    for (const Instruction annotation : module_.section(Section::Annotations).instructions()) {
      const auto decoration = static_cast<Decoration>(annotation.word(2));
      if (annotation.op() == Op::Decorate && std::ranges::count(kPlacements, decoration) > 0) {
        placements_[annotation.id(1)][decoration] = annotation.word(3);
        isWorkgroupSpecialized_ |=
            decoration == Decoration::BuiltIn && annotation.word(3) == static_cast<Word>(BuiltIn::WorkgroupSize);
      }
    }
  }

  void check(const EntryPointRow& entryPoint, const Reached& reached) {
    if (!names_.emplace(entryPoint.stage, entryPoint.name).second) {
      context_.unsupported("two entry points of one stage that are both named '" + entryPoint.name + "'");
    }
    checkSingleVariables(reached.variables);
    checkStageStorages(entryPoint, reached.variables);
    checkPlacements(entryPoint);
    checkNeededModes(entryPoint);
    checkMeshSizes(entryPoint, reached);
    checkDerivativeGroup(entryPoint);
  }

 private:
  StorageClass storageOf(SpvId variable) const { return module_.storageOf(module_.typeOf(variable)); }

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

  void checkStageStorages(const EntryPointRow& entryPoint, std::span<const SpvId> variables) {
    for (const auto& [storage, description, stages] : kStageStorages) {
      if (!stages.has(entryPoint.stage) &&
          std::ranges::count(variables, storage, [this](SpvId variable) { return storageOf(variable); }) > 0) {
        context_.unsupported(std::string(description) + " in a " + std::string(stageName(entryPoint.stage)) +
                             " shader");
      }
    }
  }

  /// OpenGL lets variables share a location.
  void checkPlacements(const EntryPointRow& entryPoint) {
    std::map<std::pair<StorageClass, Placement>, SpvId> holders;
    for (const SpvId variable : entryPoint.variables) {
      const Placement& placement = placements_[variable];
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
  void checkNeededModes(const EntryPointRow& entryPoint) {
    const auto isDeclared = [&](std::optional<ExecutionMode> mode) {
      return mode && modes_.contains({entryPoint.function, *mode});
    };
    for (const NeededMode& needed : kNeededModes) {
      if (needed.stage == entryPoint.stage && std::ranges::none_of(needed.modes, isDeclared)) {
        context_.unsupported("a shader that does not declare its " + std::string(needed.description));
      }
    }
  }

  void checkMeshSizes(const EntryPointRow& entryPoint, const Reached& reached) {
    if (entryPoint.stage != Stage::Mesh || context_.module.requirements().has(Capability::MeshShadingNV)) {
      return;
    }
    for (const ExecutionMode size : {ExecutionMode::OutputVertices, ExecutionMode::OutputPrimitivesEXT}) {
      if (const auto found = modes_.find({entryPoint.function, size});
          found != modes_.end() && found->second.word(3) == 0) {
        context_.unsupported("a mesh with no vertices or no primitives");
      }
    }
    for (const Function* function : reached.functions) {
      for (const Instruction instruction : function->code.instructions()) {
        if (instruction.op() == Op::SetMeshOutputsEXT &&
            (exceeds(instruction.id(1), entryPoint, ExecutionMode::OutputVertices) ||
             exceeds(instruction.id(2), entryPoint, ExecutionMode::OutputPrimitivesEXT))) {
          context_.unsupported("a mesh with more vertices or primitives than its shader declares");
        }
      }
    }
  }

  bool exceeds(SpvId count, const EntryPointRow& entryPoint, ExecutionMode size) const {
    const auto found = modes_.find({entryPoint.function, size});
    return found != modes_.end() && module_.constantBits(count).value_or(0) > found->second.word(3);
  }

  void checkDerivativeGroup(const EntryPointRow& entryPoint) {
    const auto found = modes_.find({entryPoint.function, ExecutionMode::LocalSize});
    if (found == modes_.end() || isWorkgroupSpecialized_) {
      return;
    }
    const auto [width, height, depth] = std::array{found->second.word(3), found->second.word(4), found->second.word(5)};
    if (modes_.contains({entryPoint.function, ExecutionMode::DerivativeGroupQuadsKHR}) && (width | height) % 2 != 0) {
      context_.unsupported("derivatives over quads in a workgroup of odd width or height");
    }
    if (modes_.contains({entryPoint.function, ExecutionMode::DerivativeGroupLinearKHR}) &&
        width * height * depth % 4 != 0) {
      context_.unsupported("derivatives in a workgroup whose size is no multiple of 4");
    }
  }

  Context& context_;
  const Module& module_;
  std::map<std::pair<SpvId, ExecutionMode>, Instruction> modes_;
  std::map<SpvId, Placement> placements_;
  bool isWorkgroupSpecialized_ = false;
  std::set<std::pair<Stage, std::string_view>> names_;
};

}  // namespace

void checkEntryPoints(Context& context, std::span<const Reached> reached) {
  EntryPointRules rules(context);
  for (std::size_t index = 0; index < reached.size(); ++index) {
    const EntryPointRow& row = context.entryPoints[index];
    const OriginScope origin(context, row.origin);
    rules.check(row, reached[index]);
  }
}

}  // namespace shaderd::spirv
