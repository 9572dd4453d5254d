#version 460
#extension GL_EXT_control_flow_attributes : require
#define TWICE(x) (2.0 * (x))
float first(float x) {
  x += 1.0  // error: syntax
  [[unroll]] for (int i = 0; i < 2; ++i) {}
  return TWICE(x;  // error: macro-arguments
}
float second() { return first(wrong); }  // error: undeclared-name
