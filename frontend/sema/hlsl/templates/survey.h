// A quiet pass over a template with its parameters unknown, so that editors can follow the names in it.
#pragma once

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// Does nothing unless references are recorded. It makes no instance, reports nothing and leaves nothing to generate.
void surveyTemplate(Checker& checker, Decl& holder);

bool isSurveying(Checker& checker);

}  // namespace shaderd::hlsl
