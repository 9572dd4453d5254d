// Precision qualifiers and their defaults.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// `precision mediump float;`
void checkPrecisionStatement(Checker& checker, const syntax::Decl& declaration);
/// Gives an entity the default precision if it has none, and takes it away where precision has no meaning.
void resolvePrecision(Checker& checker, Entity& entity);
/// Whether precision has an effect: it has none in desktop OpenGL.
bool honoursPrecision(Checker& checker);

}  // namespace shaderd::glsl
