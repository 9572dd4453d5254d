#version 450
// options: --stage=frag --target-env=opengl
layout(origin_upper_left) in vec4 gl_FragCoord;
layout(pixel_center_integer) in vec4 gl_FragCoord;  // error: conflicting-layout
void write() { gl_FragDepth = gl_FragCoord.z; }
layout(depth_less) out float gl_FragDepth;          // error: invalid-redeclaration
in int gl_ClipDistance[2];                          // error: invalid-redeclaration
in bool gl_FrontFacing;                             // error: reserved-name, invalid-type
layout(depth_greater) out float mine;               // error: invalid-layout
void main() {}
