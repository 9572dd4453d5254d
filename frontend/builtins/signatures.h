// The signatures of built-in functions, as text.
#pragma once

#include <string>
#include <vector>

#include "frontend/builtins/overload.h"

namespace shaderd {

/// "vec4 texture(sampler2D sampler, vec2 P)"; a method has its object's type before its name.
std::string describeOverload(const Program& program, const BuiltinOverload& overload);

/// The generic signature: "gen<Real> mod(gen<Real> x, gen<Real> y)". Optional parameters are in brackets.
std::string describeRow(const builtins::Row& row);

/// The same for a reader: a method with the types that `object` gives it, and a GLSL function of images once for each
/// kind, as "gvec4 texture(gsampler2D sampler, vec2 P, [float bias])".
std::vector<std::string> describeForms(const Program& program, const builtins::Row& row, TypeId object = {});

}  // namespace shaderd
