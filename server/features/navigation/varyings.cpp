#include "server/features/navigation/varyings.h"

#include "frontend/lex/characters.h"
#include "server/support/strings.h"

namespace shaderd::server {
namespace {

bool isArrayedPerVertex(Stage stage, const Qualifiers& qualifiers) {
  const bool isInput = qualifiers.storage == Storage::Input;
  const bool isArrayedStage = stage == Stage::TessellationControl || (stage == Stage::Mesh && !isInput) ||
                              (isInput && (stage == Stage::TessellationEvaluation || stage == Stage::Geometry));
  return (isArrayedStage && !qualifiers.has(Qualifier::Patch)) || qualifiers.has(Qualifier::PerVertex);
}

void addVariable(const Program& program, const Decl& variable, std::vector<Varying>& varyings) {
  const Type& declared = program.types[variable.type];
  const TypeId type = declared.isArray() && isArrayedPerVertex(program.options.stage, variable.qualifiers)
                          ? declared.element
                          : variable.type;
  const Type& inner = program.types[program.types.innermost(type)];
  const std::string& name = program.names[inner.isBlock() ? inner.name : variable.name];
  const Annotations& annotations = program.annotationsOf(variable.qualifiers);
  if (!name.starts_with("gl_") && !inner.isError()) {
    const DeclId anchor = inner.isBlock() && inner.declaration ? inner.declaration : variable.id;
    varyings.push_back({name, annotations.location, annotations.component.value_or(0), type, anchor});
  }
}

/// Adds a parameter, result or field; or, where it has no semantic, its fields.
void addSemantics(const Program& program, Varying varying, const Qualifiers& qualifiers,
                  std::vector<Varying>& varyings) {
  const Annotations& annotations = program.annotationsOf(qualifiers);
  if (annotations.semantic) {
    varying.key = lowerCase(program.names[annotations.semantic]);
    varying.key += isDigit(varying.key.back()) ? "" : "0";
    varying.location = annotations.location;
    if (!varying.key.starts_with("sv_") && program.findAttribute(qualifiers.annotations, "vk::builtin") == nullptr) {
      varyings.push_back(std::move(varying));
    }
    return;
  }
  TypeId holder = varying.type;
  while (program.types[holder].isArray() || (program.types[holder].isObject() && program.types[holder].element)) {
    holder = program.types[holder].element;
  }
  for (const Field& field : program.types[holder].fields) {
    addSemantics(program, {.type = field.type, .anchor = field.declaration}, field.qualifiers, varyings);
  }
}

void addSignature(const Program& program, const Decl& function, Storage direction, std::vector<Varying>& varyings) {
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const bool isStream = program.types[parameter.type].object == ObjectKind::Stream;
    const bool isWanted = direction == Storage::Input ? parameter.qualifiers.has(Qualifier::In) && !isStream
                                                      : parameter.qualifiers.has(Qualifier::Out);
    if (isWanted) {
      addSemantics(program, {.type = parameter.type, .anchor = function.id, .parameter = index}, parameter.qualifiers,
                   varyings);
    }
  }
  if (direction == Storage::Output) {
    addSemantics(program, {.type = function.type, .anchor = function.id}, function.qualifiers, varyings);
  }
}

}  // namespace

Location Varying::locate(const Program& program) const {
  const Decl& declaration = program[anchor];
  if (parameter && declaration.body != nullptr) {
    return program.sourceOf(declaration)->locate((*declaration.body)[LocalId(*parameter)].nameRange);
  }
  return program.locateName(anchor);
}

std::vector<Varying> findVaryings(const Program& program, Storage direction) {
  std::vector<Varying> varyings;
  if (program.options.language == Language::Hlsl && program.linkage.entryPoints.size() == 1) {
    addSignature(program, program[program.linkage.entryPoints.front().function], direction, varyings);
  }
  for (const auto& item : program.items) {
    for (const auto& declaration : item->declarations) {
      if (declaration->kind == DeclKind::Variable && declaration->qualifiers.storage == direction &&
          !declaration->first) {
        addVariable(program, *declaration, varyings);
      }
    }
  }
  std::erase_if(varyings, [](const Varying& varying) { return !varying.anchor; });
  return varyings;
}

}  // namespace shaderd::server
