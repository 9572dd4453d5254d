// Transform feedback and vertex streams.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// Gives an output, and a block's members, their stream, buffer, offset and stride, and checks those.
void resolveFeedback(Checker& checker, Entity& output, std::span<Entity> members);
/// For `layout(...) out;`
void setFeedbackDefaults(Checker& checker, const WrittenQualifiers& written);

}  // namespace shaderd::glsl
