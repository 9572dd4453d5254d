#version 330 core
// args: --target-env=opengl
// has: OpImageSampleImplicitLod
struct Material { sampler2D diffuse; float shine; };
uniform Material materials[2];
out vec4 colour;
vec4 shade(Material material) { return texture(material.diffuse, vec2(0.5)) * material.shine; }
void main() { colour = shade(materials[1]); }
