// Everything that a declaration says of a variable, field or function besides its name and type.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "frontend/support/model_ids.h"
#include "frontend/support/name.h"

namespace shaderd {

enum class Storage : std::uint8_t {
  /// A local, a parameter or a field.
  None,
  /// One per invocation: a plain GLSL global, an HLSL `static`.
  Private,
  Input,
  Output,
  /// Uniform blocks, constant buffers, loose uniforms, and all resources of object type.
  Uniform,
  /// GLSL `buffer` blocks; HLSL `tbuffer`, with `ReadOnly`.
  Buffer,
  PushConstant,
  ShaderRecord,
  Workgroup,
  TaskPayload,
  RayPayload,
  IncomingRayPayload,
  HitAttribute,
  CallableData,
  IncomingCallableData,
  /// The class that `Annotations::spirv` names.
  Other,
};

enum class Precision : std::uint8_t { None, Low, Medium, High };

enum class Qualifier : std::uint8_t {
  Const,
  Static,
  /// HLSL's `uniform` on a parameter.
  Uniform,
  // A parameter's direction; `inout` is both. Every parameter has at least one.
  In,
  Out,
  /// A parameter that is passed as a pointer to the argument itself, never to a copy.
  ByReference,
  /// A parameter that becomes a literal operand of an inline instruction.
  Literal,

  Flat,
  Smooth,
  NoPerspective,
  Centroid,
  Sample,
  Patch,
  PerPrimitive,
  PerVertex,
  PerView,
  PerTask,
  ExplicitInterpolation,
  Invariant,
  Precise,
  NonUniform,

  ReadOnly,
  WriteOnly,
  Restrict,
  Volatile,
  NonTemporal,
  Coherent,
  DeviceCoherent,
  QueueFamilyCoherent,
  WorkgroupCoherent,
  SubgroupCoherent,
  ShaderCallCoherent,
  NonPrivate,

  // As the SPIR-V decorations, so HLSL's `row_major` is `ColumnMajor`. With neither, a field inherits the order of
  // what holds it, and in the end is `ColumnMajor`.
  RowMajor,
  ColumnMajor,

  // HLSL's geometry and mesh parameters.
  Point,
  Line,
  Triangle,
  LineAdjacency,
  TriangleAdjacency,
  Vertices,
  Indices,
  Primitives,
  Payload,

  SignedNormalized,
  UnsignedNormalized,
  Inline,
  Export,
  Subroutine,
};
using QualifierFlags = Flags<Qualifier, std::uint64_t>;

/// The rule by which a buffer's members get their offsets.
enum class Packing : std::uint8_t {
  Unspecified,
  Std140,
  Std430,
  Scalar,
  Shared,
  Packed,
  // DXC's defaults for Vulkan: vectors align to their components unless they would straddle 16 bytes.
  RelaxedStd140,
  RelaxedStd430,
  Direct3dConstant,
  Direct3dStructured,
};

/// A checked HLSL attribute or GLSL `[[...]]` hint. `name` is in lower case with its scope: "numthreads", "vk::offset".
struct Attribute {
  Name name;
  std::vector<ConstantId> arguments;

  void addTo(Hasher& hasher) const { hasher.add(name, arguments); }
  bool operator==(const Attribute&) const = default;
};

/// Something to be passed on to the module as it is, by its name in the SPIR-V grammar or else by its number.
struct SpirvAnnotation {
  enum class Kind : std::uint8_t { Decoration, ExecutionMode, Capability, Extension, StorageClass, Instruction };

  Kind kind = Kind::Decoration;
  /// For an `Instruction`, its extended instruction set if it has one.
  Name name;
  std::uint32_t number = 0;
  /// Literals, unless `takesIds`. A string names an enumerant where the grammar wants one.
  std::vector<ConstantId> operands;
  bool takesIds = false;

  void addTo(Hasher& hasher) const { hasher.add(kind, name, number, operands, takesIds); }
  bool operator==(const SpirvAnnotation&) const = default;
};

/// HLSL's `register(t3, space1)`.
struct Register {
  /// In lower case; zero if only a space is given.
  char registerClass = 0;
  int index = 0;
  int space = 0;

  void addTo(Hasher& hasher) const { hasher.add(registerClass, index, space); }
  bool operator==(const Register&) const = default;
};

/// The qualifiers that carry values. Few declarations have any, so they are interned apart.
struct Annotations {
  std::optional<int> location;
  std::optional<int> component;
  std::optional<int> index;
  std::optional<int> set;
  std::optional<int> binding;
  /// In bytes: `offset`, `vk::offset` or `packoffset`.
  std::optional<int> offset;
  std::optional<int> align;
  std::optional<int> inputAttachmentIndex;
  std::optional<int> specializationId;
  std::optional<int> stream;
  std::optional<int> xfbBuffer;
  std::optional<int> xfbOffset;
  std::optional<int> xfbStride;
  /// On a buffer reference's block.
  std::optional<int> referenceAlignment;
  std::optional<Register> hlslRegister;
  Packing packing = Packing::Unspecified;
  /// The SPIR-V `ImageFormat` enumerant: "Rgba32f".
  Name imageFormat;
  /// The SPIR-V `BuiltIn` enumerant: "Position".
  Name builtIn;
  /// As written, with its index: "TEXCOORD1".
  Name semantic;
  std::vector<Attribute> attributes;
  std::vector<SpirvAnnotation> spirv;

  void addTo(Hasher& hasher) const {
    std::uint32_t present = 0;
    for (const std::optional<int>* number :
         {&location, &component, &index, &set, &binding, &offset, &align, &inputAttachmentIndex, &specializationId,
          &stream, &xfbBuffer, &xfbOffset, &xfbStride, &referenceAlignment}) {
      present = present << 1 | (*number ? 1 : 0);
      if (*number) {
        hasher.add(**number);
      }
    }
    hasher.add(paired(present, semantic.index()), paired(imageFormat, builtIn), hlslRegister, packing, attributes,
               spirv);
  }
  bool operator==(const Annotations&) const = default;
};

struct Qualifiers {
  QualifierFlags flags;
  Storage storage = Storage::None;
  Precision precision = Precision::None;
  AnnotationsId annotations;

  bool has(Qualifier qualifier) const { return flags.has(qualifier); }
  void addTo(Hasher& hasher) const {
    hasher.add(flags, paired(static_cast<std::uint32_t>(storage) << 8 | static_cast<std::uint32_t>(precision),
                             annotations.index()));
  }
  bool operator==(const Qualifiers&) const = default;
};

}  // namespace shaderd
