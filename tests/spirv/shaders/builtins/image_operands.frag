#version 450
// The instruction and its image operands follow from the roles of the arguments.
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform sampler2DShadow shadows;
layout(binding = 2) uniform isampler2DMS samples;
layout(binding = 3) uniform writeonly image2D target;
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 colour;

void main() {
  // has: OpImageSampleImplicitLod * Bias|ConstOffset|MinLod
  colour = textureOffsetClampARB(colours, position.xy, ivec2(1), 2.0, 0.5);
  // has: OpImageSampleProjDrefExplicitLod %float * Grad
  colour += textureProjGrad(shadows, position, vec2(1), vec2(2));
  // has: OpImageGather * Offset
  // has: OpCapability ImageGatherExtended
  colour += textureGatherOffset(colours, position.xy, ivec2(position.zw), 2);
  // has: OpImageFetch %v4int * Sample
  colour += texelFetch(samples, ivec2(0), 3);
  // has: OpImageSparseSampleExplicitLod * Lod
  vec4 texel;
  if (sparseTexelsResidentARB(sparseTextureLodARB(colours, position.xy, 1.0, texel))) {
    // has: OpCapability StorageImageWriteWithoutFormat
    // lacks: OpCapability StorageImageReadWithoutFormat
    imageStore(target, textureSize(colours, 0), texel);
  }
}
