#include "spirv/hlsl/stages/execution_modes.h"

#include <algorithm>
#include <array>

#include "frontend/sema/hlsl/interface/attribute_table.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/support/letter_case.h"
#include "spirv/hlsl/stages/mesh_stages.h"
#include "spirv/hlsl/usage.h"
#include "spirv/lower/places/globals.h"

namespace shaderd::spirv {
namespace {

struct ChoiceMode {
  Stage stage;
  std::string_view attribute;
  std::string_view choice;
  ExecutionMode mode;
};

constexpr auto kChoiceModes = std::to_array<ChoiceMode>({
    {Stage::TessellationControl, "domain", "tri", ExecutionMode::Triangles},
    {Stage::TessellationControl, "domain", "quad", ExecutionMode::Quads},
    {Stage::TessellationControl, "domain", "isoline", ExecutionMode::Isolines},
    {Stage::TessellationControl, "partitioning", "integer", ExecutionMode::SpacingEqual},
    {Stage::TessellationControl, "partitioning", "fractional_even", ExecutionMode::SpacingFractionalEven},
    {Stage::TessellationControl, "partitioning", "fractional_odd", ExecutionMode::SpacingFractionalOdd},
    {Stage::TessellationControl, "outputtopology", "point", ExecutionMode::PointMode},
    {Stage::TessellationControl, "outputtopology", "triangle_cw", ExecutionMode::VertexOrderCw},
    {Stage::TessellationControl, "outputtopology", "triangle_ccw", ExecutionMode::VertexOrderCcw},
    {Stage::TessellationEvaluation, "domain", "tri", ExecutionMode::Triangles},
    {Stage::TessellationEvaluation, "domain", "quad", ExecutionMode::Quads},
    {Stage::TessellationEvaluation, "domain", "isoline", ExecutionMode::Isolines},
    {Stage::Mesh, "outputtopology", "point", ExecutionMode::OutputPoints},
    {Stage::Mesh, "outputtopology", "line", ExecutionMode::OutputLinesEXT},
    {Stage::Mesh, "outputtopology", "triangle", ExecutionMode::OutputTrianglesEXT},
});

constexpr auto kPrimitiveModes = std::to_array<std::pair<Qualifier, ExecutionMode>>({
    {Qualifier::Point, ExecutionMode::InputPoints},
    {Qualifier::Line, ExecutionMode::InputLines},
    {Qualifier::Triangle, ExecutionMode::Triangles},
    {Qualifier::LineAdjacency, ExecutionMode::InputLinesAdjacency},
    {Qualifier::TriangleAdjacency, ExecutionMode::InputTrianglesAdjacency},
});

constexpr auto kStreamModes = std::to_array<std::pair<std::string_view, ExecutionMode>>({
    {"PointStream", ExecutionMode::OutputPoints},
    {"LineStream", ExecutionMode::OutputLineStrip},
    {"TriangleStream", ExecutionMode::OutputTriangleStrip},
});

class ModeWriter {
 public:
  ModeWriter(Context& context, const EntryPoint& entryPoint, std::vector<Mode>& modes)
      : context_(context),
        entryPoint_(entryPoint),
        function_(context.program[entryPoint.function]),
        attributes_(context.program, function_),
        modes_(modes) {}

  void addChoices() {
    for (const ChoiceMode& row : kChoiceModes) {
      if (row.stage == entryPoint_.stage && attributes_.choice(row.attribute) == row.choice) {
        add(row.mode);
      }
    }
    if (entryPoint_.stage == Stage::TessellationControl && attributes_.choice("partitioning") == "pow2") {
      context_.unsupported("'pow2' partitioning, which Vulkan lacks,");
    }
  }

  void addInlineModes() {
    for (const SpirvAnnotation& annotation : context_.program.annotationsOf(function_.qualifiers).spirv) {
      if (annotation.kind == SpirvAnnotation::Kind::ExecutionMode) {
        add(static_cast<ExecutionMode>(annotation.number));
      } else {
        applyAnnotations(context_, std::span(&annotation, 1));
      }
    }
  }

  void addCount(ExecutionMode mode, std::string_view attribute) {
    add(mode, {attributes_.integer(attribute).value_or(1)});
  }

  void addGroupSize() {
    if (attributes_.nodeLaunch() == "thread") {
      add(ExecutionMode::LocalSize, {1, 1, 1});
      return;
    }
    const ConstantTable& constants = context_.program.constants;
    const std::vector<ConstantId>& sizes = attributes_.find("numthreads")->arguments;
    if (std::ranges::any_of(sizes, [&](ConstantId size) { return constants.isSpecialized(size); })) {
      const SpirvAnnotation mode{.kind = SpirvAnnotation::Kind::ExecutionMode,
                                 .number = static_cast<Word>(ExecutionMode::LocalSize),
                                 .operands = sizes};
      applyAnnotations(context_, std::span(&mode, 1));
    } else {
      add(ExecutionMode::LocalSize,
          {constants.integerValue(sizes[0]), constants.integerValue(sizes[1]), constants.integerValue(sizes[2])});
    }
  }

  void addGeometry() {
    addCount(ExecutionMode::Invocations, "instance");
    addCount(ExecutionMode::OutputVertices, "maxvertexcount");
    ExecutionMode input = ExecutionMode::InputPoints;
    ExecutionMode output = ExecutionMode::OutputPoints;
    for (const Parameter& parameter : function_.parameters) {
      for (const auto& [qualifier, mode] : kPrimitiveModes) {
        input = parameter.qualifiers.has(qualifier) ? mode : input;
      }
      for (const auto& [name, mode] : kStreamModes) {
        output = context_.text(context_[parameter.type].name) == name ? mode : output;
      }
    }
    add(input);
    add(output);
  }

  void addMeshSizes() {
    std::uint32_t vertices = 1;
    std::uint32_t primitives = 1;
    for (const Parameter& parameter : function_.parameters) {
      if (parameter.qualifiers.has(Qualifier::Vertices)) {
        vertices = context_[parameter.type].count;
      } else if (parameter.qualifiers.flags.hasAny({Qualifier::Indices, Qualifier::Primitives})) {
        primitives = context_[parameter.type].count;
      }
    }
    add(ExecutionMode::OutputVertices, {vertices});
    add(ExecutionMode::OutputPrimitivesEXT, {primitives});
  }

  void addPixel(const StageVariables& variables) {
    add(ExecutionMode::OriginUpperLeft);
    if (variables.hasBuiltIn(BuiltIn::FragDepth)) {
      add(ExecutionMode::DepthReplacing);
    }
    for (const hlsl::SignaturePort& port : variables.signature().ports) {
      for (const hlsl::SignatureElement& element : port.elements) {
        addNamed(element.system != nullptr ? element.system->mode : "");
      }
    }
    for (const hlsl::AttributeInfo& info : hlsl::allAttributes()) {
      addNamed(!info.mode.empty() && attributes_.has(lowerCase(info.name)) ? info.mode : "");
    }
    if (attributes_.has("waveopsincludehelperlanes")) {
      add(ExecutionMode::MaximallyReconvergesKHR);
      add(ExecutionMode::RequireFullQuadsKHR);
    }
    if (!needsInterlock(context_, entryPoint_)) {
      return;
    }
    if (variables.hasBuiltIn(BuiltIn::SampleId)) {
      add(ExecutionMode::SampleInterlockOrderedEXT);
    } else if (variables.hasBuiltIn(BuiltIn::ShadingRateKHR)) {
      add(ExecutionMode::ShadingRateInterlockOrderedEXT);
    } else {
      add(ExecutionMode::PixelInterlockOrderedEXT);
    }
  }

 private:
  void add(ExecutionMode mode, Operands operands = {}) {
    addMode(modes_, {mode, OperandList(operands), context_.module.origin()});
  }

  void addNamed(std::string_view name) {
    if (const std::optional<ExecutionMode> mode = name.empty() ? std::nullopt : findByName<ExecutionMode>(name)) {
      add(*mode);
    }
  }

  Context& context_;
  const EntryPoint& entryPoint_;
  const Decl& function_;
  hlsl::EntryAttributes attributes_;
  std::vector<Mode>& modes_;
};

bool reachesOrderedView(const Program& program, DeclId entry) {
  const auto isOrdered = [&](TypeId type) { return program.types[type].flags.has(TypeFlag::RasterizerOrdered); };
  bool hasOrderedType = false;
  for (std::size_t index = 0; index < program.types.size(); ++index) {
    hasOrderedType = hasOrderedType || isOrdered(TypeId(index));
  }
  return hasOrderedType && std::ranges::any_of(reachableFunctions(program, entry), [&](const Decl* function) {
           return function->body->mayUseObjects &&
                  std::ranges::any_of(function->body->expressions, isOrdered, &Expr::type);
         });
}

bool hasThreadGroups(Stage stage) {
  return stage == Stage::Compute || stage == Stage::Task || stage == Stage::Mesh;
}

}  // namespace

std::vector<Mode> executionModesOf(Context& context, const EntryPoint& entryPoint, const StageVariables& variables) {
  std::vector<Mode> modes;
  ModeWriter writer(context, entryPoint, modes);
  writer.addChoices();
  writer.addInlineModes();
  if (hasThreadGroups(entryPoint.stage)) {
    writer.addGroupSize();
  }
  if (entryPoint.stage == Stage::TessellationControl) {
    writer.addCount(ExecutionMode::OutputVertices, "outputcontrolpoints");
  } else if (entryPoint.stage == Stage::Geometry) {
    writer.addGeometry();
  } else if (entryPoint.stage == Stage::Mesh) {
    writer.addMeshSizes();
  } else if (entryPoint.stage == Stage::Fragment) {
    writer.addPixel(variables);
  }
  return modes;
}

void addDerivativeMode(Context& context, const EntryPoint& entryPoint, const Shader& shader, ShaderEntry& entry) {
  if (!hasThreadGroups(entryPoint.stage)) {
    return;
  }
  const Traits traits = CallGraph(shader).traitsReachedFrom(entry.function);
  const bool takesDerivatives = traits.has(Trait::TakesDerivatives);
  if (!takesDerivatives && !traits.has(Trait::WorksOnQuads)) {
    return;
  }
  const Program& program = context.program;
  const OriginScope origin(context, context.originOf(program[entryPoint.function]));
  if (takesDerivatives && entryPoint.stage != Stage::Compute && usesNvidiaMeshes(context)) {
    context.unsupported("taking derivatives in a mesh or amplification shader before SPIR-V 1.4");
  }
  const Attribute* sizes = hlsl::EntryAttributes(program, program[entryPoint.function]).find("numthreads");
  const auto sizeOn = [&](std::size_t axis) {
    return sizes != nullptr ? program.constants.integerValue(sizes->arguments[axis]) : 1;
  };
  const std::int64_t width = sizeOn(0);
  const std::int64_t height = sizeOn(1);
  const std::int64_t depth = sizeOn(2);
  if (width % 2 == 0 && height % 2 == 0) {
    addMode(entry.modes, {ExecutionMode::DerivativeGroupQuadsKHR, {}, entry.origin});
  } else if (width * height * depth % 4 == 0) {
    addMode(entry.modes, {ExecutionMode::DerivativeGroupLinearKHR, {}, entry.origin});
  } else if (takesDerivatives) {
    context.unsupported("taking derivatives in a thread group that does not divide into fours");
  }
}

bool needsInterlock(Context& context, const EntryPoint& entryPoint) {
  return entryPoint.stage == Stage::Fragment &&
         context.askOfWholeProgram(
             [&program = context.program, entry = entryPoint.function] { return reachesOrderedView(program, entry); });
}

}  // namespace shaderd::spirv
