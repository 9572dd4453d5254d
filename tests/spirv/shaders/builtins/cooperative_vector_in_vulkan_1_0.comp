// has: %data = OpVariable * StorageBuffer
// lacks: BufferBlock
#version 460
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer Data { float values[]; } data;
void main() {
  coopvecNV<float, 4> loaded;
  coopVecLoadNV(loaded, data.values, 0);
  coopVecStoreNV(coopvecNV<float, 1>(vec3(loaded[0])), data.values, 16);
}
