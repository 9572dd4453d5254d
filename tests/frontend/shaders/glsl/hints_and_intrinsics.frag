#version 450
// options: --stage=frag --target-env=vulkan1.1
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(set = "GLSL.std.450", id = 13) float sine(float angle);
spirv_instruction(set = "GLSL.std.450") float nameless(float angle);  // error: invalid-qualifier
spirv_instruction(id = 81) float pick(vec4 parts, spirv_literal int index);
spirv_decorate(11, 15) in vec4 gl_Coordinate;
void main() {
  [[unroll, dependency_length(4)]] for (int step = 0; step < 4; ++step) {
    pick(gl_Coordinate, 1) + sine(1);
    pick(gl_Coordinate, step);         // error: not-constant
  }
  [[flatten]] for (;;) {}              // warning: unknown-attribute
}
