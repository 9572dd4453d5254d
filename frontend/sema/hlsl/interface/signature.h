// An entry point's parameters and result, flattened to the values that pass between stages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/program.h"
#include "frontend/sema/hlsl/interface/semantic_table.h"

namespace shaderd::hlsl {

/// A scalar, vector or matrix, or an array of them.
struct SignatureElement {
  /// The field that it is, if it is one.
  DeclId field;
  /// The field that gave it its semantic, which may be an outer one; none for the parameter or result.
  DeclId semanticField;
  /// The names that lead to it: "input.uv".
  std::string name;
  /// Fields and array elements, from the port's type down.
  std::vector<std::uint32_t> path;
  TypeId type;
  /// With those of the structs around it.
  QualifierFlags flags;
  AnnotationsId annotations;

  /// Without its index; empty if it has none.
  std::string_view semantic;
  int semanticIndex = 0;
  /// Whether the index was counted on from an outer semantic, or from an earlier element of an array.
  bool isIndexImplied = false;
  /// The row of its semantic or its `vk::builtin`.
  const SemanticInfo* system = nullptr;
  /// The SPIR-V `BuiltIn` enumerant; if there is none, it has a location.
  std::string_view builtIn;
  std::optional<int> location;
  /// Not 0 only where signatures are packed.
  std::uint32_t component = 0;
  /// Whether `vk::location` gave it, or a struct around it.
  bool isLocationStated = false;

  /// "TEXCOORD1"
  std::string spelledSemantic() const;
};

/// What passes one way through one parameter, or through the result.
struct SignaturePort {
  static constexpr std::uint32_t kResult = UINT32_MAX;

  /// Its definition.
  DeclId function;
  std::uint32_t parameter = kResult;
  SignaturePoint point = SignaturePoint::Nowhere;
  /// Of one vertex, if `vertexCount` is set.
  TypeId type;
  /// The length of the array around each element, for patches, primitives and meshes; else zero.
  std::uint32_t vertexCount = 0;
  /// Which of a geometry shader's streams it is.
  std::uint32_t stream = 0;
  std::vector<SignatureElement> elements;
};

struct Signature {
  /// For each function the result comes first. A hull shader's are followed by those of its patch constant function,
  /// whose patches repeat the shader's own input and output.
  std::vector<SignaturePort> ports;
  DeclId patchConstantFunction;
  /// Whether there were too many elements to list.
  bool isTruncated = false;

  /// Whether the port is a patch that the patch constant function takes.
  bool isRepeated(const SignaturePort& port) const {
    return port.vertexCount != 0 && port.function == patchConstantFunction;
  }
};

/// With every location assigned. Ray-tracing stages have no signature.
Signature signatureOf(const Program& program, const EntryPoint& entryPoint);

inline constexpr std::size_t kMaxSignatureElements = 4096;

}  // namespace shaderd::hlsl
