#include "server/tools/stage_link.h"

#include <algorithm>

#include "server/support/paths.h"
#include "server/support/strings.h"
#include "server/tools/reports.h"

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

/// A block goes by its type's name, and an HLSL variable by its semantic.
std::string linkNameOf(const Reflected& variable) {
  if (variable.name.starts_with("in.") || variable.name.starts_with("out.")) {
    const std::string semantic = variable.name.substr(variable.name.find('.') + 1);
    return semantic.find_last_of("0123456789") == semantic.size() - 1 ? semantic : semantic + "0";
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

/// An input may take only the leading components of a vector, except in OpenGL.
bool takesLeadingComponents(const std::string& input, const std::string& output) {
  const std::size_t stem = output.find("vec");
  if (stem == std::string::npos || stem + 4 != output.size()) {
    return false;
  }
  const std::string prefix = output.substr(0, stem);
  const bool isItsScalar =
      (prefix.empty() && input == "float") || (prefix == "i" && input == "int") || (prefix == "u" && input == "uint");
  return isItsScalar || (input.size() == output.size() && input.starts_with(prefix + "vec") && input < output);
}

void checkVaryings(const LinkedStage& writer, const LinkedStage& reader, std::vector<Report>& reports) {
  const bool writesPerVertex = writer.stage == Stage::TessellationControl || writer.stage == Stage::Mesh;
  const bool readsPerVertex = reader.stage != Stage::Fragment;
  for (const Reflected& input : reader.reflection.inputs) {
    if (isBuiltInVariable(input)) {
      continue;
    }
    const bool byLocation = goesByLocation(reader, input);
    const auto output = std::ranges::find_if(writer.reflection.outputs, [&](const Reflected& candidate) {
      return byLocation ? locationOf(candidate) == locationOf(input) &&
                              candidate.component.value_or(0) == input.component.value_or(0)
                        : linkNameOf(candidate) == linkNameOf(input);
    });
    if (output == writer.reflection.outputs.end()) {
      if (input.isUsed) {
        reports.push_back(makeReport(diag::kLinkMissingOutput, declarationOf(reader, input),
                                     {linkNameOf(input), rootNameOf(writer)}));
      }
      continue;
    }
    const std::string written = shapeOf(*output, writesPerVertex && !output->isPatch ? 1 : 0);
    const std::string read = shapeOf(input, readsPerVertex && !input.isPatch ? 1 : 0);
    if (read != written && (reader.program->options.api == Api::OpenGl || !takesLeadingComponents(read, written))) {
      reports.push_back(makeLinkReport(diag::kLinkOtherType, declarationOf(reader, input),
                                       {linkNameOf(input), read, written, rootNameOf(writer)},
                                       declarationOf(writer, *output), linkNameOf(*output)));
    }
  }
}

/// With SPIR-V, a stage may declare only the leading members of a buffer.
bool isSameResource(const Reflected& first, const Reflected& second, bool allowsPrefix) {
  if (first.kind != second.kind || first.dimensions != second.dimensions) {
    return false;
  }
  if (!allowsPrefix || first.members.empty() || second.members.empty()) {
    return shapeOf(first) == shapeOf(second);
  }
  return std::ranges::all_of(first.members, [&](const Reflected& member) {
    const auto other = std::ranges::find(second.members, member.offset, &Reflected::offset);
    return other == second.members.end() || shapeOf(*other) == shapeOf(member);
  });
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
    }
    for (const LinkedStage& earlier : std::span(stages).first(index)) {
      checkResources(earlier, stages[index], reports);
    }
  }
  return reports;
}

}  // namespace shaderd::server
