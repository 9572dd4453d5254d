// What expressions are lowered to: values, and the places that hold them.
#pragma once

#include <cstdint>

#include "frontend/model/type.h"
#include "spirv/module/instruction.h"

namespace shaderd::spirv {

/// Indexes `Context::keep`'s places.
using PlaceId = Id<struct PlaceTag>;

/// A value takes one of two forms.
///
/// - Plain: `id` has the SPIR-V type `Types::lower(type)`, without any buffer's layout. A `void` value has no id.
///   For a struct or an array that holds resources it is the type that a variable stores: see references.h.
/// - Resource: SPIR-V cannot copy resources, so one stands for the place `resource`: a global with its dynamic indices
///   and its flags, or what a reference leads to. Nothing is emitted until `idOf` loads the handle.
struct Value {
  SpvId id;
  TypeId type = kVoidType;
  PlaceId resource;
};

class PlaceHandler;

/// Something that can be loaded, stored to and indexed. Making one emits nothing. See places.h.
struct Place {
  enum class Kind : std::uint8_t {
    /// The pointer `base`, followed through `indices`.
    Memory,
    /// `value`, which cannot be stored to.
    Value,
    /// Whatever `handler` makes of `key`, `indices` and `value`: a texel, a global struct with resources.
    Custom,

    // Parts of the place `whole` that no pointer can point to.

    /// The components that the packed `Swizzle` in `key` names.
    Swizzle,
    /// `bitCount` bits from bit `key` on.
    Bits,
    /// The element with the index `value`.
    Element,
    /// Field number `key`.
    Field,
    /// What a conversion to `type` keeps.
    Leading,
  };

  Kind kind = Kind::Value;
  std::uint8_t bitCount = 0;
  TypeId type;
  /// The qualifiers of the variable and of each field on the way: memory qualifiers, `NonUniform`, `Precise`.
  QualifierFlags flags;

  StorageClass storage = StorageClass::Function;
  SpvId base;
  /// Set if `base` is a reference to a resource: the type of the pointer that it stands for.
  SpvId referentType;
  OperandList indices;
  /// The SPIR-V type in memory, which may have a layout, an image format, or integers for `bool`s.
  SpvId pointee;
  /// In bytes; only for `PhysicalStorageBuffer`.
  std::uint32_t alignment = 0;

  Value value;
  PlaceHandler* handler = nullptr;
  std::uint32_t key = 0;
  PlaceId whole;

  static Place of(Value value) { return {.type = value.type, .value = value}; }
  bool isMemory() const { return kind == Kind::Memory; }
};

}  // namespace shaderd::spirv
