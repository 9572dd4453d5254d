#version 460
#pragma STDGL invariant(all)
// has: OpDecorate %gl_Position Invariant
// has: OpMemberDecorate %Frame 2 Offset 4
// has: XfbStride 64
// has: OpVariable %_ptr_Private_float Private %float_3_5
// count 2: NoContraction
layout(binding = 0) uniform Frame { layout(offset = 16) float late; layout(offset = 0) float early; float next; };
layout(location = 0) in vec4 point;
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out vec4 captured;
layout(xfb_buffer = 0, xfb_stride = 64) out;
layout(location = 1) out Shading { vec4 exact; };
precise exact;
float scale = 3.5;
precise scale;
void main() {
  captured = vec4(next);
  exact = point * point + point;
  gl_Position = vec4(scale);
}
