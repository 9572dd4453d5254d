#version 450
// has: OpUnreachable
// has: OpLoopMerge * Unroll
// has: OpSelectionMerge * Flatten
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) out float result;
float sign2(float x) {
  [[flatten]] if (x < 0.0) { return -1.0; } else { return 1.0; }
  return 0.0;
}
void main() {
  [[unroll]] for (int i = 0; i < 2; ++i) { break; }
  do { result = sign2(gl_FragCoord.x); return; } while (true);
}
