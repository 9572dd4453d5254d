#version 450
// args: -O
// has: OpAccessChain * %data %int_1 %uint_0
// lacks: OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int first; float values[4]; } data;

// The first copy of the body has the index -1, behind a condition that only the host's data rules out.
void main() {
  [[unroll]] for (int i = 0; i < 4; ++i) {
    if (i > data.first) {
      data.values[i] += data.values[i - 1];
    }
  }
}
