// How the members of a block lie in memory: the packing rule, the order of matrices, and offsets.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// Gives a block the packing and the matrix order that it inherits.
void resolveBlockPacking(Checker& checker, Entity& block);
/// Checks `offset` and `align`, and passes the block's `align` on to its members.
void checkMemberOffsets(Checker& checker, const Entity& block, std::span<Entity> members);
/// For `layout(...) uniform;` and `layout(...) buffer;`
void setPackingDefaults(Checker& checker, const WrittenQualifiers& written);

}  // namespace shaderd::glsl
