// What an analysis finds, and the analyses that find it.
#pragma once

#include <vector>

#include "spirv/analyses/source_view.h"
#include "spirv/ir/shader.h"

namespace shaderd::spirv {

struct Hazard {
  Finding::Remark message;
  std::vector<Finding::Remark> notes;
  /// The fixes' ranges lie in the item of the message.
  std::vector<Fix> fixes;
  /// Of the hazards with one cause, only the first is reported. Nowhere stands for the place of the message.
  Origin cause;
};

/// What the analyses of one shader share.
struct HazardSearch {
  Module& module;
  const Shader& shader;
  const SourceView& source;
  std::vector<Hazard> hazards;

  /// Adds a note for each call that the origin was inlined through.
  void noteCalls(Hazard& hazard, Origin origin) const;
};

// These take a function as it was lowered, and one of its instructions.

void checkDomain(HazardSearch& search, const Function& function, SpvId id);
void checkFormat(HazardSearch& search, const Function& function, SpvId id);

/// Whether the function has an instruction that `findDivergence` looks at.
bool isSensitiveToDivergence(const Module& module, const SealedFunction& function);

// These take the result of `flatten`.

void findDivergence(HazardSearch& search, const Function& function, const ShaderEntry& entry);
/// Needs the marks of `markUnsetVariables`.
void findUnsetReads(HazardSearch& search, const Function& function);

}  // namespace shaderd::spirv
