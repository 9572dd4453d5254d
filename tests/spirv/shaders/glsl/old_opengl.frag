#version 120
// args: --target-env=opengl
// has: OpDecorate %gl_FragColor Location 0
// has: OpDecorate %uv Location 0
// has: OpDecorate %tint Location 0
// has: OpDecorate %isLit Location 2
// has: OpDecorate %image Binding 0
// has: OriginLowerLeft
uniform vec4 tint[2];
uniform bool isLit = true;
uniform sampler2D image;
varying vec2 uv;
void main() { gl_FragColor = isLit ? texture2D(image, uv) * tint[1] : gl_Color; }
