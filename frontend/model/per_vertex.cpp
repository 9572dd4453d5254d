#include "frontend/model/per_vertex.h"

namespace shaderd {

bool isArrayedPerVertex(Stage stage, bool isInput, bool isPatch) {
  const bool readsPrimitives = stage == Stage::TessellationEvaluation || stage == Stage::Geometry;
  return !isPatch && (stage == Stage::TessellationControl || (isInput ? readsPrimitives : stage == Stage::Mesh));
}

TypeId typeOfOneVertex(const Program& program, const Decl& variable) {
  const Qualifiers& qualifiers = variable.qualifiers;
  const bool isInput = qualifiers.storage == Storage::Input;
  const bool isArrayed = qualifiers.has(Qualifier::PerVertex) ||
                         isArrayedPerVertex(program.options.stage, isInput, qualifiers.has(Qualifier::Patch));
  const Type& declared = program.types[variable.type];
  return declared.isArray() && isArrayed && (isInput || qualifiers.storage == Storage::Output) ? declared.element
                                                                                               : variable.type;
}

}  // namespace shaderd
