// The `spirv_...` qualifiers, which pass SPIR-V through to the module.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// An execution mode goes to the module at once; all else is added to the annotations of `written`.
void readSpirvQualifier(Checker& checker, WrittenQualifiers& written, const WrittenKeyword& keyword);
TypeId resolveSpirvType(Checker& checker, const syntax::Qualifier& qualifier);

}  // namespace shaderd::glsl
