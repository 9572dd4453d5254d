// The identifiers that can stand in `layout(...)`.
#pragma once

#include <climits>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/sema/glsl/tables/keywords.h"

namespace shaderd::glsl {

/// The form of declaration that qualifiers stand on.
enum class Placement : std::uint8_t {
  /// `layout(...) in;`
  Default,
  Variable,
  Block,
  Member,
};
using Placements = Flags<Placement, std::uint8_t>;

enum class LayoutRole : std::uint8_t {
  Location,
  Component,
  Index,
  Set,
  Binding,
  Offset,
  Align,
  InputAttachmentIndex,
  ConstantId,
  Stream,
  XfbBuffer,
  XfbOffset,
  XfbStride,
  ReferenceAlignment,
  /// `detail` is a `Packing`.
  Packing,
  /// `detail` is 1 for row-major order.
  MatrixOrder,
  /// `spirv` is the image format, and `detail` the `Scalar` of its texels.
  Format,
  PushConstant,
  ShaderRecord,
  BufferReference,
  BufferType,
  DescriptorHeap,
  DescriptorStride,
  DescriptorSize,
  HeapOffset,
  TileAttachment,
  /// `detail` is 1 for images and 0 for samplers.
  Bindless,
  /// A property of the whole shader: the execution mode `spirv`, if any, with the value as its operand.
  Mode,
  /// A mode that sets how many vertices come in: `detail`.
  InputPrimitive,
  /// A mode that sets how many vertices or primitives go out.
  OutputVertices,
  OutputPrimitives,
  /// A mode that is declared on `gl_FragCoord`, `gl_FragDepth` or `gl_FragStencilRefARB`.
  CoordinateMode,
  DepthMode,
  StencilMode,
  /// `detail` is the axis.
  LocalSize,
  LocalSizeId,
  TileRate,
  /// The decoration `spirv`, with the value as its operand.
  Decoration,
};

struct ValueRange {
  int minimum = 0;
  int maximum = INT_MAX;
  bool isPowerOfTwo = false;
};

struct LayoutQualifier {
  std::string_view name;
  LayoutRole role;
  Availability availability;
  Interfaces interfaces;
  Placements placements;
  std::string_view documentation;
  /// Set if it is written `name = value`.
  std::optional<ValueRange> value;
  std::string_view spirv;
  /// What a mode decides, where only one choice is possible: "the vertex order".
  std::string_view choice;
  int detail = 0;
};

/// A name has several adjacent rows where its meaning depends on the stage or the interface.
std::span<const LayoutQualifier> allLayoutQualifiers();
/// The rows of a name, whatever its case.
std::span<const LayoutQualifier> findLayoutQualifier(std::string_view name);

}  // namespace shaderd::glsl
