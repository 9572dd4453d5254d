#version 460
#extension GL_EXT_debug_printf : require
// has: OpAtomicIAdd
// has: InterpolateAtCentroid
// has: OpString "aAB!"
layout(binding = 0) buffer Counters { uvec4 counts; };
layout(location = 0) in vec4 tint;
layout(location = 0) out float shade;
void main() {
  uint index = atomicAdd(counts.zy[1], 1u);
  shade = interpolateAtCentroid(tint.wzy[index]);
  debugPrintfEXT("a\x41\102\41\0 lost");
}
