#include "server/ide/tools/es_link.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

#include "server/project/support/paths.h"
#include "server/project/support/reports.h"

namespace shaderd::server {
namespace {

/// A qualifier that another stage must repeat, and the variable that has it or whose member does.
struct SharedQualifier {
  std::string_view word;
  const Decl* variable = nullptr;
};
/// By the name of a variable or a member, such as "light.colour".
using SharedQualifiers = std::map<std::string, SharedQualifier>;

bool isEsForOpenGl(const LinkedStage& stage) {
  const Program& program = *stage.program;
  return program.options.language == Language::Glsl && program.options.api == Api::OpenGl && program.version.isEs();
}

std::vector<const Decl*> variablesOutsideBlocks(const Program& program, Storage storage) {
  std::vector<const Decl*> variables;
  for (const auto& item : program.items) {
    for (const auto& declaration : item->declarations) {
      if (declaration->kind == DeclKind::Variable && declaration->qualifiers.storage == storage &&
          !declaration->isBuiltIn() && !program.types[program.types.innermost(declaration->type)].isBlock()) {
        variables.push_back(declaration.get());
      }
    }
  }
  return variables;
}

void addPrecisions(const Program& program, const Decl& uniform, const std::string& name, TypeId type,
                   Precision precision, SharedQualifiers& precisions) {
  constexpr std::array<std::string_view, 4> kWords = {"", "lowp", "mediump", "highp"};
  if (precision != Precision::None) {
    precisions[name] = {kWords[static_cast<std::size_t>(precision)], &uniform};
  }
  for (const Field& field : program.types[program.types.innermost(type)].fields) {
    addPrecisions(program, uniform, name + "." + program.names[field.name], field.type, field.qualifiers.precision,
                  precisions);
  }
}

SharedQualifiers precisionsOfUniforms(const LinkedStage& stage) {
  const Program& program = *stage.program;
  SharedQualifiers precisions;
  for (const Decl* uniform : variablesOutsideBlocks(program, Storage::Uniform)) {
    const std::string& name = program.names[uniform->name];
    const auto isUse = [&name](const spirv::Reflected& it) { return it.name == name && it.isUsed; };
    // GLSL ES 1.00 compares only the uniforms that both stages use.
    if (program.version.number >= 300 || std::ranges::any_of(stage.reflection.bindings, isUse)) {
      addPrecisions(program, *uniform, name, uniform->type, uniform->qualifiers.precision, precisions);
    }
  }
  return precisions;
}

/// Variables with a location may be paired with a variable of another name, and are left out.
SharedQualifiers interpolationsOf(const Program& program, Storage storage) {
  SharedQualifiers interpolations;
  for (const Decl* varying : variablesOutsideBlocks(program, storage)) {
    if (!program.annotationsOf(varying->qualifiers).location) {
      interpolations[program.names[varying->name]] = {varying->qualifiers.has(Qualifier::Flat) ? "flat" : "smooth",
                                                      varying};
    }
  }
  return interpolations;
}

void reportDifferences(const Program& earlier, const SharedQualifiers& ofEarlier, const Program& later,
                       const SharedQualifiers& ofLater, std::vector<Report>& reports) {
  for (const auto& [name, here] : ofLater) {
    const auto found = ofEarlier.find(name);
    if (found == ofEarlier.end() || found->second.word == here.word) {
      continue;
    }
    const SharedQualifier& there = found->second;
    reports.push_back(makeLinkReport(
        diag::kLinkOtherType, later.locateName(here.variable->id),
        {name, std::string(here.word), std::string(there.word), std::string(fileNameOf(earlier.root->path))},
        earlier.locateName(there.variable->id), earlier.names[there.variable->name]));
  }
}

}  // namespace

void checkUniformPrecisions(const LinkedStage& earlier, const LinkedStage& later, std::vector<Report>& reports) {
  if (isEsForOpenGl(earlier) && isEsForOpenGl(later)) {
    reportDifferences(*earlier.program, precisionsOfUniforms(earlier), *later.program, precisionsOfUniforms(later),
                      reports);
  }
}

void checkInterpolations(const LinkedStage& writer, const LinkedStage& reader, std::vector<Report>& reports) {
  if (isEsForOpenGl(writer) && isEsForOpenGl(reader) && reader.stage == Stage::Fragment) {
    reportDifferences(*writer.program, interpolationsOf(*writer.program, Storage::Output), *reader.program,
                      interpolationsOf(*reader.program, Storage::Input), reports);
  }
}

}  // namespace shaderd::server
