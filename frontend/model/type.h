// Types. Each is an immutable value that holds all there is to know of it, so a changed struct is another type.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "frontend/model/qualifiers.h"
#include "frontend/model/scalar.h"
#include "frontend/support/model_ids.h"
#include "frontend/support/name.h"

namespace shaderd {

enum class TypeKind : std::uint8_t {
  /// The type of whatever was already reported as wrong. Nothing more is said of it.
  Error,
  Void,
  String,
  Scalar,
  /// `count` scalars of type `element`; HLSL has vectors of one. A long vector may have more than four.
  Vector,
  /// `count` vectors of type `element`: GLSL's columns, HLSL's rows. Either dimension may be 1 in HLSL.
  Matrix,
  /// `count` times `element`. With a count of zero it is unsized: see `Program::implicitLength`.
  Array,
  /// A struct, class or block.
  Struct,
  /// `element` is the underlying integer type.
  Enum,
  /// A buffer reference. `declaration` names it, and `Program::pointee` gives its block: the two may form a cycle.
  Reference,
  /// A type that the language provides: see `ObjectKind`.
  Object,
};

enum class ObjectKind : std::uint8_t {
  None,
  Sampler,
  // Images. `element` is the texel type: a scalar in GLSL, the template argument in HLSL.
  Texture,
  CombinedSampler,
  StorageImage,
  SubpassInput,
  // HLSL buffers of `element`.
  ConstantBuffer,
  TextureBuffer,
  StructuredBuffer,
  ByteAddressBuffer,
  /// HLSL's `InputPatch` and `OutputPatch`: `count` times `element`.
  Patch,
  /// HLSL's `PointStream`, `LineStream` and `TriangleStream` of `element`.
  Stream,
  /// HLSL's `vk::BufferPointer` to `element`.
  Pointer,
  AtomicCounter,
  AccelerationStructure,
  RayQuery,
  /// HLSL's `dx::HitObject`.
  HitObject,
  /// An input, an output or the records of a work graph's node. `element` is the record, unless that is empty.
  Node,
  /// Cooperative matrices and vectors of `element`, which take arithmetic: `instruction` with `arguments`.
  Cooperative,
  /// Any other type that is one SPIR-V type: `instruction` with `arguments`.
  Opaque,
  /// What exists only on the way to a result, such as `texture.mips` or a descriptor heap.
  Intermediate,
};

enum class Dimension : std::uint8_t { None, One, Two, Three, Cube, Rectangle, Buffer, Subpass, Tile };

enum class TypeFlag : std::uint8_t {
  Arrayed,
  Multisampled,
  /// A shadow sampler or a comparison sampler.
  Shadow,
  External,
  Writable,
  RasterizerOrdered,
  /// An append or consume buffer, which always has a counter.
  Counted,
  /// A struct that is an interface block, a `cbuffer` or a `tbuffer`.
  Block,
  /// An `enum class`.
  Scoped,
  /// A struct that is declared but not defined.
  Incomplete,
  /// A structured buffer of `column_major` matrices, or a pointer to one.
  StoresColumns,
};

/// A template argument: a type or a value.
struct TypeArgument {
  TypeId type;
  ConstantId value;

  void addTo(Hasher& hasher) const { hasher.add(type, value); }
  bool operator==(const TypeArgument&) const = default;
};

struct Field {
  /// No name for a base class, which is field 0, for a struct whose fields count as its owner's, and for a padding
  /// bit-field.
  Name name;
  TypeId type;
  Qualifiers qualifiers;
  /// Nothing for the fields of built-in types.
  DeclId declaration;
  /// Zero unless this is a bit-field.
  std::uint8_t bitWidth = 0;
  bool isBase = false;

  void addTo(Hasher& hasher) const { hasher.add(name, type, qualifiers, declaration, bitWidth, isBase); }
  bool operator==(const Field&) const = default;
};

struct Type {
  TypeKind kind = TypeKind::Error;
  /// The component type of a scalar, vector, matrix or enum.
  Scalar scalar = Scalar::Bool;
  ObjectKind object = ObjectKind::None;
  Dimension dimension = Dimension::None;
  Flags<TypeFlag, std::uint16_t> flags;
  TypeId element;
  std::uint32_t count = 0;
  /// Set where `count` is only the default of a specialization constant.
  ConstantId specializedCount;
  /// Of a struct, enum, reference or object, without template arguments: "Light", "isampler2D", "Texture2D".
  Name name;
  DeclId declaration;
  /// An opcode as in the SPIR-V grammar: "OpTypeHitObjectNV".
  Name instruction;
  std::vector<TypeArgument> arguments;
  std::vector<Field> fields;
  /// What inline SPIR-V says of the type.
  AnnotationsId annotations;

  /// Derived on interning: how many scalars and objects it flattens to, saturating; an unsized array has none.
  std::uint32_t componentCount = 0;
  /// Derived on interning: whether it is or holds an object.
  bool holdsObject = false;
  /// Derived on interning: how deep arrays and structs nest in it.
  std::uint16_t depth = 0;

  bool isError() const { return kind == TypeKind::Error; }
  bool isScalar() const { return kind == TypeKind::Scalar; }
  bool isVector() const { return kind == TypeKind::Vector; }
  bool isMatrix() const { return kind == TypeKind::Matrix; }
  bool isArray() const { return kind == TypeKind::Array; }
  bool isStruct() const { return kind == TypeKind::Struct; }
  bool isObject() const { return kind == TypeKind::Object; }
  bool isBlock() const { return flags.has(TypeFlag::Block); }
  bool isUnsizedArray() const { return isArray() && count == 0; }
  /// A scalar, vector or matrix, of `bool` too.
  bool isNumeric() const { return isScalar() || isVector() || isMatrix(); }
  /// The struct that this one derives from; no id if there is none.
  TypeId base() const { return !fields.empty() && fields.front().isBase ? fields.front().type : TypeId(); }

  void addTo(Hasher& hasher) const {
    hasher.add(kind, scalar, object, dimension, flags, element, count, specializedCount, name, declaration);
    hasher.add(instruction, arguments, fields, annotations);
  }
  bool operator==(const Type&) const = default;
};

inline constexpr TypeId kErrorType{0};
inline constexpr TypeId kVoidType{1};
inline constexpr TypeId kStringType{2};
constexpr TypeId scalarType(Scalar scalar) {
  return TypeId(3 + static_cast<std::size_t>(scalar));
}
inline constexpr TypeId kBoolType = scalarType(Scalar::Bool);
inline constexpr TypeId kIntType = scalarType(Scalar::Int);
inline constexpr TypeId kUintType = scalarType(Scalar::Uint);
inline constexpr TypeId kFloatType = scalarType(Scalar::Float);

/// Interns types. Interning is logically const: it changes nothing that a reader has seen.
class TypeTable {
 public:
  TypeTable();

  const Type& operator[](TypeId id) const { return types_[id]; }
  std::size_t size() const { return types_.size(); }

  TypeId intern(Type type) const;
  TypeId vector(Scalar scalar, std::uint32_t count) const;
  /// The scalar type for a count of 1.
  TypeId scalarOrVector(Scalar scalar, std::uint32_t count) const;
  TypeId matrix(Scalar scalar, std::uint32_t vectorCount, std::uint32_t vectorLength) const;
  /// The error type if `element` is.
  TypeId array(TypeId element, std::uint32_t count, ConstantId specializedCount = {}) const;
  /// A numeric type of the same shape with other components.
  TypeId withScalar(TypeId numeric, Scalar scalar) const;

  /// What remains when all array dimensions are taken off.
  TypeId innermost(TypeId type) const;
  /// Appends the types of the scalars, enums and objects that `type` flattens to, in order.
  void flatten(TypeId type, std::vector<TypeId>& leaves) const;

  /// Whether `type`, or an element or field of it at any depth, satisfies `predicate`.
  template <typename Predicate>
  bool contains(TypeId id, const Predicate& predicate) const {
    const Type& type = types_[id];
    if (predicate(type)) {
      return true;
    }
    for (const Field& field : type.fields) {
      if (contains(field.type, predicate)) {
        return true;
      }
    }
    return type.isArray() && contains(type.element, predicate);
  }

 private:
  mutable Interner<TypeId, Type> types_;
  mutable std::array<std::array<TypeId, 5>, kScalarCount> shortVectors_;
};

}  // namespace shaderd
