#include "server/ide/tools/stage_link.h"

#include <algorithm>
#include <array>

#include "frontend/model/per_vertex.h"
#include "server/ide/tools/es_link.h"
#include "server/ide/tools/stage_match.h"
#include "server/project/support/paths.h"
#include "server/project/support/reports.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using spirv::Reflected;

Location declarationOf(const LinkedStage& stage, const Reflected& variable) {
  const spirv::Origin origin = variable.origin;
  return origin ? stage.program->items[origin.item]->locate({origin.begin, origin.end})
                : Location{stage.program->root.get()};
}

std::string rootNameOf(const LinkedStage& stage) {
  return std::string(fileNameOf(stage.program->root->path));
}

/// Empty unless the variable is an input or output of HLSL.
std::string semanticOf(const Reflected& variable) {
  const bool hasSemantic = variable.name.starts_with("in.") || variable.name.starts_with("out.");
  return hasSemantic ? variable.name.substr(variable.name.find('.') + 1) : "";
}

/// A block goes by its type's name, and an HLSL variable by its semantic.
std::string linkNameOf(const Reflected& variable) {
  if (std::string semantic = semanticOf(variable); !semantic.empty()) {
    return semantic;
  }
  return variable.members.empty() || variable.kind == "uniform" ? variable.name : variable.type;
}

/// Without the names of structs and members, which need not agree.
std::string shapeOf(const Reflected& variable, std::size_t skippedDimensions = 0) {
  std::string shape = variable.type;
  if (!variable.members.empty()) {
    std::vector<std::string> members;
    for (const Reflected& member : variable.members) {
      members.push_back(shapeOf(member));
    }
    shape = "{" + join(members, ", ") + "}";
  }
  for (std::size_t index = skippedDimensions; index < variable.dimensions.size(); ++index) {
    shape += "[" + (variable.dimensions[index] == 0 ? "" : std::to_string(variable.dimensions[index])) + "]";
  }
  return shape;
}

bool isBuiltInVariable(const Reflected& variable) {
  return !variable.builtIn.empty() || (!variable.members.empty() && !variable.members.front().builtIn.empty());
}

std::optional<spirv::Word> locationOf(const Reflected& variable) {
  return variable.location || variable.members.empty() ? variable.location : variable.members.front().location;
}

/// OpenGL and Direct3D go by names, unless the source gives a location.
bool goesByLocation(const LinkedStage& stage, const Reflected& variable) {
  const Program& program = *stage.program;
  if (program.options.targetsSpirv() || !variable.origin) {
    return program.options.targetsSpirv();
  }
  return std::ranges::any_of(program.items[variable.origin.item]->declarations, [&](const auto& declaration) {
    return program.names[declaration->name] == variable.name && program.annotationsOf(declaration->qualifiers).location;
  });
}

struct CompiledPort : StagePort {
  const Reflected* variable = nullptr;
  /// The variable or a member of it, less some of its outer dimensions.
  const Reflected* part = nullptr;
  std::size_t skippedDimensions = 0;
  std::string shape;
};

/// Takes a vector's name apart: "ivec3" is three of "int".
void setElement(CompiledPort& port) {
  constexpr auto kVectorStems = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"vec", "float"},
      {"ivec", "int"},
      {"uvec", "uint"},
      {"dvec", "double"},
      {"f16vec", "float16_t"},
      {"i16vec", "int16_t"},
      {"u16vec", "uint16_t"},
      {"i64vec", "int64_t"},
      {"u64vec", "uint64_t"},
  });
  port.element = port.shape;
  port.vectorSize = 1;
  for (const auto& [stem, element] : kVectorStems) {
    if (port.shape.starts_with(stem) && port.shape.size() == stem.size() + 1) {
      port.element = element;
      port.vectorSize = port.shape.back() - '0';
    }
  }
}

std::uint64_t countLocationsOf(const Reflected& variable, std::size_t skippedDimensions) {
  constexpr std::uint64_t kMost = INT32_MAX;
  const std::string& type = variable.type;
  std::uint64_t count = 0;
  for (const Reflected& member : variable.members) {
    count += countLocationsOf(member, 0);
  }
  if (variable.members.empty()) {
    const std::size_t matrix = type.find("mat");
    const bool isWide = type.starts_with('d') || type.find("64vec") != std::string::npos;
    const int columns = matrix != std::string::npos ? type[matrix + 3] - '0' : 1;
    count = columns * (isWide && (type.ends_with('3') || type.ends_with('4')) ? 2 : 1);
  }
  for (std::size_t index = skippedDimensions; index < variable.dimensions.size(); ++index) {
    count = std::min(count, kMost) * variable.dimensions[index];
  }
  return std::min(count, kMost);
}

void setShape(CompiledPort& port, const Reflected& part, std::size_t skippedDimensions) {
  port.part = &part;
  port.skippedDimensions = skippedDimensions;
  port.shape = shapeOf(part, skippedDimensions);
  port.locationCount = static_cast<std::uint32_t>(countLocationsOf(part, skippedDimensions));
  port.component = static_cast<int>(part.component.value_or(0));
  setElement(port);
}

std::vector<CompiledPort> portsOf(const LinkedStage& stage, bool areInputs) {
  std::vector<CompiledPort> ports;
  for (const Reflected& variable : areInputs ? stage.reflection.inputs : stage.reflection.outputs) {
    if (isBuiltInVariable(variable)) {
      continue;
    }
    CompiledPort& port = ports.emplace_back();
    port.variable = &variable;
    port.key = semanticOf(variable).empty() ? linkNameOf(variable) : keyOfSemantic(semanticOf(variable));
    if (goesByLocation(stage, variable)) {
      port.location = locationOf(variable);
    }
    const bool isArrayed = variable.isPerVertex || isArrayedPerVertex(stage.stage, areInputs, variable.isPatch);
    setShape(port, variable, isArrayed ? 1 : 0);
  }
  return ports;
}

/// The members of a block or a struct that goes by location.
std::vector<CompiledPort> membersOf(const CompiledPort& whole) {
  std::vector<CompiledPort> members;
  if (!whole.location || whole.skippedDimensions < whole.part->dimensions.size()) {
    return members;
  }
  auto next = static_cast<spirv::Word>(*whole.location);
  for (const Reflected& member : whole.part->members) {
    CompiledPort& port = members.emplace_back(whole);
    setShape(port, member, 0);
    port.location = member.location.value_or(next);
    next = *port.location + port.locationCount;
  }
  return members;
}

/// Adds an output, and its members or its elements, of which an input may take one by its location.
void addWithParts(const CompiledPort& output, std::vector<CompiledPort>& outputs) {
  outputs.push_back(output);
  for (const CompiledPort& member : membersOf(output)) {
    addWithParts(member, outputs);
  }
  if (output.location && output.skippedDimensions < output.part->dimensions.size()) {
    CompiledPort& elements = outputs.emplace_back(output);
    setShape(elements, *output.part, output.part->dimensions.size());
    elements.locationCount = output.locationCount;
  }
}

/// As a whole, or member by member.
bool isFed(const CompiledPort& input, const std::vector<CompiledPort>& outputs, Api api) {
  const auto fits = [&](const CompiledPort& output) {
    return feeds(output, input) && haveMatchingTypes(output, input, api);
  };
  const std::vector<CompiledPort> members = api == Api::Vulkan ? membersOf(input) : std::vector<CompiledPort>();
  const auto isMemberFed = [&](const CompiledPort& member) { return isFed(member, outputs, api); };
  return std::ranges::any_of(outputs, fits) || (!members.empty() && std::ranges::all_of(members, isMemberFed));
}

void checkVaryings(const LinkedStage& writer, const LinkedStage& reader, std::vector<Report>& reports) {
  const Api api = reader.program->options.api;
  std::vector<CompiledPort> outputs;
  for (const CompiledPort& output : portsOf(writer, false)) {
    if (api == Api::Vulkan) {
      addWithParts(output, outputs);
    } else {
      outputs.push_back(output);
    }
  }
  for (const CompiledPort& input : portsOf(reader, true)) {
    if (isFed(input, outputs, api)) {
      continue;
    }
    const Location declaration = declarationOf(reader, *input.variable);
    const std::string name = linkNameOf(*input.variable);
    if (const CompiledPort* output = findFeeder(outputs, input)) {
      reports.push_back(makeLinkReport(diag::kLinkOtherType, declaration,
                                       {name, input.shape, output->shape, rootNameOf(writer)},
                                       declarationOf(writer, *output->variable), linkNameOf(*output->variable)));
    } else if (input.variable->isUsed) {
      reports.push_back(makeReport(diag::kLinkMissingOutput, declaration, {name, rootNameOf(writer)}));
    }
  }
}

/// What one descriptor must be for a stage to use it. A combined one serves as a texture too, and its sampler decides
/// whether it compares.
Reflected descriptorOf(Reflected resource) {
  constexpr std::string_view kSampler = "sampler";
  resource.dimensions.clear();
  if (const std::size_t at = resource.type.find(kSampler); at != std::string::npos) {
    resource.type.replace(at, kSampler.size(), "texture");
    resource.type = resource.type.substr(0, resource.type.find("Shadow"));
  }
  if (resource.kind == "combinedImageSampler") {
    resource.kind = "sampledImage";
  }
  return resource;
}

/// A stage may declare only the first descriptors of a binding, and only some members of a buffer.
bool fitOneBinding(const Reflected& first, const Reflected& second) {
  if (first.kind != second.kind) {
    return false;
  }
  if (first.members.empty() || second.members.empty()) {
    return shapeOf(first) == shapeOf(second);
  }
  return std::ranges::all_of(first.members, [&](const Reflected& member) {
    const auto other = std::ranges::find(second.members, member.offset, &Reflected::offset);
    return other == second.members.end() || shapeOf(*other) == shapeOf(member);
  });
}

bool isSameResource(const Reflected& first, const Reflected& second, bool byBinding) {
  return byBinding ? fitOneBinding(descriptorOf(first), descriptorOf(second))
                   : first.kind == second.kind && shapeOf(first) == shapeOf(second);
}

void checkResources(const LinkedStage& earlier, const LinkedStage& later, std::vector<Report>& reports) {
  const bool byBinding = later.program->options.api == Api::Vulkan;
  for (const Reflected& resource : later.reflection.bindings) {
    for (const Reflected& other : earlier.reflection.bindings) {
      // A texture and a sampler may share a binding, and so may resources of which a stage uses only one.
      const bool isShared = byBinding
                                ? resource.set == other.set && resource.binding == other.binding && resource.isUsed &&
                                      other.isUsed && resource.kind != "sampler" && other.kind != "sampler"
                                : linkNameOf(resource) == linkNameOf(other);
      if (isShared && !isSameResource(resource, other, byBinding)) {
        reports.push_back(makeLinkReport(diag::kLinkOtherType, declarationOf(later, resource),
                                         {linkNameOf(resource), shapeOf(resource), shapeOf(other), rootNameOf(earlier)},
                                         declarationOf(earlier, other), linkNameOf(other)));
      }
    }
  }
}

/// Nothing for a stage that takes no part in rasterization.
std::optional<int> placeInPipeline(Stage stage) {
  if (stage == Stage::Mesh) {
    return static_cast<int>(Stage::Geometry);
  }
  return stage <= Stage::Fragment ? std::optional(static_cast<int>(stage)) : std::nullopt;
}

}  // namespace

std::vector<Report> checkStageLinks(std::vector<LinkedStage> stages) {
  std::ranges::stable_sort(stages, {}, [](const LinkedStage& linked) { return placeInPipeline(linked.stage); });
  std::vector<Report> reports;
  for (std::size_t index = 1; index < stages.size(); ++index) {
    if (placeInPipeline(stages[index - 1].stage)) {
      checkVaryings(stages[index - 1], stages[index], reports);
      checkInterpolations(stages[index - 1], stages[index], reports);
    }
    for (const LinkedStage& earlier : std::span(stages).first(index)) {
      checkResources(earlier, stages[index], reports);
      checkUniformPrecisions(earlier, stages[index], reports);
    }
  }
  return reports;
}

}  // namespace shaderd::server
