#version 450
// args: --keep-uncalled
// has: %unused = OpFunction
vec4 unused(sampler2D image, out float weight) { weight = 1.0; return textureLod(image, vec2(0.0), 0.0); }
void main() {}
