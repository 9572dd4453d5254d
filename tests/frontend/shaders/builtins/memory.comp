#version 450
// What atomics, images and barriers ask of memory.
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Counts { uint count; float weight; readonly uint limit; };
layout(binding = 1, r32ui) uniform uimage2D words;
layout(binding = 2, rgba8ui) uniform uimage2D bytes;
layout(binding = 3, rgba8) uniform readonly image2D source;
layout(binding = 4) uniform writeonly image2D target;
shared int total;

const int kDevice = gl_ScopeDevice;
const int kBuffer = gl_StorageSemanticsBuffer;

void main() {
  uint local = 0;
  atomicAdd(count, 1);
  atomicMax(total, 1);
  atomicAdd(local, 1u);    // error: invalid-argument
  atomicAdd(limit, 1u);    // error: not-assignable
  atomicAdd(weight, 1.0);  // error: missing-extension

  imageAtomicOr(words, ivec2(0), 1u);
  imageAtomicOr(bytes, ivec2(0), 1u);  // error: invalid-argument
  imageStore(target, imageSize(target), imageLoad(source, ivec2(0)));
  imageLoad(target, ivec2(0));            // error: memory-access
  imageStore(source, ivec2(0), vec4(0));  // error: memory-access

  atomicLoad(limit, kDevice, kBuffer, gl_SemanticsAcquire | gl_SemanticsMakeVisible);
  atomicLoad(count, kDevice, kBuffer, gl_SemanticsRelease);        // error: invalid-memory-semantics
  atomicStore(count, 0u, kDevice, kBuffer, gl_SemanticsAcquire);   // error: invalid-memory-semantics
  atomicAdd(count, 1u, kDevice, gl_SemanticsAcquire, 0);           // error: invalid-memory-semantics
  atomicAdd(count, 1u, kDevice, kBuffer, gl_SemanticsMakeVisible); // error: invalid-memory-semantics
  atomicAdd(count, 1u, total, 0, 0);                               // error: not-constant
  memoryBarrier(kDevice, kBuffer, gl_SemanticsRelaxed);            // error: invalid-memory-semantics
  controlBarrier(kDevice, kDevice, 0, gl_SemanticsAcquire);        // error: invalid-memory-semantics
}
