#version 450
// has: OpConstantComposite %_arr_float_uint_2 %float_3 %float_4
layout(location = 0) out float colour;
void main() {
  float values[];
  values[0] = 1.0;
  float values[2] = float[](3.0, 4.0);
  colour = values[int(gl_FragCoord.x)];
}
