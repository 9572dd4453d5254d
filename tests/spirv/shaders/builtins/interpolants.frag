#version 450
// The instruction points at the input itself, even where components are selected.
// has: InterpolateAtOffset %colour
// has: OpCapability InterpolationFunction
layout(location = 0) in vec4 colour;
layout(location = 0) out vec2 result;

void main() {
  result = interpolateAtOffset(colour.zx, vec2(0.25));
}
