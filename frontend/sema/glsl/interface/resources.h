// Uniforms, buffers, shared memory and payloads: all that is global and no input or output.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

void checkResourceVariable(Checker& checker, Entity& variable);
void checkResourceBlock(Checker& checker, Entity& instance);
/// `layout(binding = 0, offset = 4) uniform atomic_uint;`, or any other type without a variable.
void checkNamelessDeclaration(Checker& checker, const WrittenQualifiers& written, TypeId type);

void checkImageFormat(Checker& checker, const Entity& entity);
/// Reports scalars that are too narrow for the entity's storage, with the extensions that are enabled.
void checkStoredScalars(Checker& checker, const Entity& entity);

/// Whether the host may decide the length of an array of resources.
bool mayBeRunTimeArray(Checker& checker, const Entity& variable);
/// Whether it may decide that of a block's last member, which has these qualifiers.
bool mayEndInRunTimeArray(Checker& checker, const Qualifiers& member);
/// Records a block's last member if it is such an array.
void noteRunTimeArray(Checker& checker, TypeId block);

}  // namespace shaderd::glsl
