// HLSL's system-value semantics, for the checker, the generator and editors.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/support/flags.h"

namespace shaderd::hlsl {

/// A place in the pipeline where values pass into or out of a shader.
enum class SignaturePoint : std::uint8_t {
  VertexIn,
  VertexOut,
  HullIn,
  HullPointIn,
  HullPointOut,
  PatchConstantIn,
  PatchConstantOut,
  DomainIn,
  DomainPointIn,
  DomainOut,
  GeometryIn,
  GeometryVertexIn,
  GeometryOut,
  PixelIn,
  PixelOut,
  ComputeIn,
  AmplificationIn,
  MeshIn,
  MeshVertexOut,
  MeshPrimitiveOut,
  /// An output of a stage that has none.
  Nowhere,
};
using SignaturePoints = Flags<SignaturePoint>;

bool isInput(SignaturePoint point);
/// "an input of a vertex shader"
std::string_view describe(SignaturePoint point);
/// Whether a semantic of the user's own may stand there.
bool takesUserSemantics(SignaturePoint point);

inline constexpr int kLastRenderTarget = 7;

struct SemanticInfo {
  /// As it is usually spelled. Case does not matter.
  std::string_view name;
  /// The type that it usually has, for editors.
  std::string_view type;
  /// The SPIR-V `BuiltIn` enumerant, where it is one; `pixelBuiltIn` replaces it in a pixel shader's input.
  std::string_view builtIn;
  SignaturePoints builtInPoints;
  /// Where it is passed on like a semantic of the user's own.
  SignaturePoints plainPoints;
  std::string_view documentation;
  std::string_view pixelBuiltIn = {};
  /// The SPIR-V `ExecutionMode` that writing it asks for.
  std::string_view mode = {};
  int shaderModel = 0;

  bool isAllowedAt(SignaturePoint point) const { return (builtInPoints | plainPoints).has(point); }
};

std::span<const SemanticInfo> allSemantics();
/// With or without its index. Null for a semantic of the user's own.
const SemanticInfo* findSemantic(std::string_view name);
/// The same for a name of `vk::builtin`.
const SemanticInfo* findVulkanBuiltIn(std::string_view name);

}  // namespace shaderd::hlsl
