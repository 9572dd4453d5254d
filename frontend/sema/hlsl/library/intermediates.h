// The types of expressions that exist only on the way to a result.
// `heap[index]` and `texture.mips[level][position]` are built up step by step, and the last step replaces them by a
// call.
#pragma once

#include <string_view>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

inline constexpr std::string_view kResourceHeap = "ResourceDescriptorHeap";
inline constexpr std::string_view kSamplerHeap = "SamplerDescriptorHeap";
inline constexpr std::string_view kResourceDescriptor = "resource descriptor";
inline constexpr std::string_view kSamplerDescriptor = "sampler descriptor";
/// `texture.mips` or `texture.sample`, and one level or sample of it.
inline constexpr std::string_view kTextureSlices = "texture slices";
inline constexpr std::string_view kTextureSlice = "texture slice";

inline TypeId intermediateType(Checker& checker, std::string_view name) {
  return checker.types.intern(
      {.kind = TypeKind::Object, .object = ObjectKind::Intermediate, .name = checker.names.intern(name)});
}

}  // namespace shaderd::hlsl
