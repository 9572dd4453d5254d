#version 120
// options: --target-env=opengl
int before(int a) { return a & 1; }  // error: needs-version
#extension GL_EXT_gpu_shader4 : require  // warning: unportable-preprocessing
uniform sampler2D picture;
uniform usampler2DArray layers;
uniform isamplerBuffer table;
uniform samplerCubeShadow shadows;
flat varying int material;
noperspective varying vec2 uv;
varying out uvec4 result;
unsigned float wrong;  // error: invalid-qualifier

unsigned int hash(unsigned int x) { return (x << 3u) ^ ~x % unsigned int(material); }

void main() {
  ivec2 size = textureSize2D(picture, 0);
  vec4 colour = texelFetch2D(picture, min(abs(size), ivec2(gl_PrimitiveID)), 0);
  colour += texture2DLod(picture, uv, 1.0) + texture2DGradOffset(picture, uv, uv, uv, ivec2(1));
  colour += shadowCube(shadows, round(colour)) + truncate(colour);
  result = texture2DArray(layers, colour.xyz) + uvec4(texelFetchBuffer(table, 0)) + hash(1u);
  texture2DOffset(picture, uv, size);  // error: not-constant
  texture(picture, uv);                // error: needs-version
  uint modern;                         // error: needs-version
}
