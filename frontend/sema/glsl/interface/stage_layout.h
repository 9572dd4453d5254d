// Declarations such as `layout(...) in;`, which set defaults and the shader's execution modes.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

void checkDefaultLayout(Checker& checker, const WrittenQualifiers& written);
/// For `main`: reports a version that cannot have this stage or target.
void requireStage(Checker& checker, SourceRange range);
/// At the end of the file: adds the modes that follow from what was, or was not, declared.
void completeStageLayout(Checker& checker);

/// Reports a mode that contradicts an earlier one.
void declareMode(Checker& checker, const LayoutEntry& entry);
/// By its name in SPIR-V.
void declareMode(Checker& checker, std::string_view name, std::vector<ConstantId> operands = {});
bool hasMode(Checker& checker, std::string_view name);

/// The vertices in each primitive of a mesh, once that is declared.
std::optional<std::uint64_t> outputPrimitiveVertices(Checker& checker);
/// The value of `gl_WorkGroupSize`, for a use at `range`.
ConstantId workgroupSize(Checker& checker, SourceRange range);

}  // namespace shaderd::glsl
