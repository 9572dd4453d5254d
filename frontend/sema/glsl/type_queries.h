// The kinds of type that GLSL's rules tell apart.
#pragma once

#include <cstdint>

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

inline bool isCooperative(const Type& type) {
  return type.object == ObjectKind::Cooperative;
}
/// Unlike a cooperative matrix, it has a known number of components.
inline bool isCooperativeVector(const Type& type) {
  return isCooperative(type) && type.count != 0;
}
inline bool isTensor(const Type& type) {
  return type.object == ObjectKind::Opaque && type.element;
}
inline bool isSubroutineType(const Type& type) {
  return type.object == ObjectKind::Opaque && type.declaration;
}
/// A sampler, texture, image or subpass input.
inline bool isImageLike(const Type& type) {
  return type.object >= ObjectKind::Sampler && type.object <= ObjectKind::SubpassInput;
}
/// A ray query or a hit object: it lives in the shader, but cannot be copied.
bool isTraversalState(const Type& type);
/// What only the host can provide.
bool isResource(const Type& type);

/// Whether a type is or holds something that cannot be stored, assigned or compared. Bindless handles can.
bool holdsOpaque(Checker& checker, TypeId type);
bool holdsResource(Checker& checker, TypeId type);
/// Whether it is or holds a tensor's layout or view, which no other stage and no host can provide.
bool holdsTensorAddressing(const Checker& checker, TypeId type);
bool holdsUnsizedArray(const TypeTable& types, TypeId type);
bool holdsSpecializedArray(const TypeTable& types, TypeId type);

/// Whether any scalar in a type satisfies `predicate`.
template <typename Predicate>
bool holdsScalar(const TypeTable& types, TypeId type, const Predicate& predicate) {
  return types.contains(type, [&](const Type& part) { return part.isNumeric() && predicate(part.scalar); });
}

inline bool is64Bit(Scalar scalar) {
  return widthOf(scalar) == 64;
}
/// The floating-point formats that can only be stored and converted.
inline bool isStorageFloat(Scalar scalar) {
  return scalar >= Scalar::BFloat16 && scalar <= Scalar::FloatMxInt8;
}

/// Whether it is a small float that no constructor makes from another type, and that converts only explicitly.
inline bool isBlockScaledFloat(Scalar scalar) {
  return scalar >= Scalar::FloatE3M2 && scalar <= Scalar::FloatMxInt8;
}

/// The number of innermost elements in an array of any depth, saturating; 1 for other types. Unsized counts as 1.
std::uint32_t elementCount(const TypeTable& types, TypeId type);

/// Reports an 8-bit or 16-bit scalar in `type` for which only a storage extension is enabled.
bool requireArithmetic(Checker& checker, TypeId type, SourceRange range, std::string_view subject);

}  // namespace shaderd::glsl
