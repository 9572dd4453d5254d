// Instances that the shader writes out itself, after `template<>`.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

void specializeStruct(Checker& checker, const Decl& typeTemplate, const syntax::Decl& source);
void specializeFunction(Checker& checker, const syntax::Decl& source);

}  // namespace shaderd::hlsl
