// Locations and components: which are needed, which are allowed, and which overlap.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// Checks the location of a variable, or of a block that is no input or output, and marks its slots as taken.
void claimLocations(Checker& checker, const Entity& variable);
/// The same for an input or output block. If any member has a location, all get theirs.
void placeBlockMembers(Checker& checker, Entity& instance, std::span<Entity> members);
/// Records a fragment output without a location, which GLSL ES allows only if it is the only one.
void noteUnplacedOutput(Checker& checker, const Entity& variable, DeclId declaration);

}  // namespace shaderd::glsl
