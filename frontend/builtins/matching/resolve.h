// From the patterns of a row to the types of a unit.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/builtins/overload.h"
#include "frontend/builtins/rows/row.h"

namespace shaderd::builtins {

/// No id if the pattern has a variable that is not bound. `overload` gives the types of parameters.
TypeId resolve(const Program& program, const TypePattern& pattern, const Bindings& bindings,
               const BuiltinOverload& overload);
TypeId resolve(const Program& program, NumericType numeric);
/// Zero for any size, and for a variable that is not bound.
std::uint32_t resolve(const TypeTable& types, SizePattern size, const Bindings& bindings);

/// The scalar at the bottom of a numeric type, an array, or an object with an element.
Scalar scalarIn(const TypeTable& types, TypeId type);
/// The name by which rows know a type: without GLSL's prefix for the texel type. Empty for one that a shader declares.
std::string_view baseNameOf(const Program& program, const Type& type);

bool isImage(const Type& type);
/// The number of components of an image's offsets and gradients.
std::uint32_t dimensionCount(const Type& image);
/// The number of components that address a texel, with the layer.
std::uint32_t coordinateCount(const Type& image);
/// The number of components of an image's size, with the layers.
std::uint32_t extentCount(const Type& image);

}  // namespace shaderd::builtins
