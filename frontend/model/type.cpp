#include "frontend/model/type.h"

#include <algorithm>
#include <utility>

namespace shaderd {

TypeTable::TypeTable() {
  for (const TypeKind kind : {TypeKind::Error, TypeKind::Void, TypeKind::String}) {
    intern({.kind = kind});
  }
  for (std::size_t scalar = 0; scalar < kScalarCount; ++scalar) {
    intern({.kind = TypeKind::Scalar, .scalar = static_cast<Scalar>(scalar)});
  }
}

TypeId TypeTable::intern(Type type) const {
  std::uint64_t components = type.isStruct() || type.kind == TypeKind::Void ? 0 : 1;
  type.holdsObject = type.isObject();
  type.depth = 0;
  if (type.isVector() || type.isMatrix() || type.isArray()) {
    const Type& element = types_[type.element];
    components = std::uint64_t{type.count} * element.componentCount;
    type.holdsObject = element.holdsObject;
    type.depth = element.depth + 1;
  }
  for (const Field& field : type.fields) {
    const Type& member = types_[field.type];
    components += member.componentCount;
    type.holdsObject = type.holdsObject || member.holdsObject;
    type.depth = std::max<std::uint16_t>(type.depth, member.depth + 1);
  }
  type.componentCount = static_cast<std::uint32_t>(std::min<std::uint64_t>(components, UINT32_MAX));
  return types_.intern(std::move(type));
}

TypeId TypeTable::vector(Scalar scalar, std::uint32_t count) const {
  auto& known = shortVectors_[static_cast<std::size_t>(scalar)];
  if (count < known.size() && known[count]) {
    return known[count];
  }
  const TypeId type =
      intern({.kind = TypeKind::Vector, .scalar = scalar, .element = scalarType(scalar), .count = count});
  if (count < known.size()) {
    known[count] = type;
  }
  return type;
}

TypeId TypeTable::scalarOrVector(Scalar scalar, std::uint32_t count) const {
  return count == 1 ? scalarType(scalar) : vector(scalar, count);
}

TypeId TypeTable::matrix(Scalar scalar, std::uint32_t vectorCount, std::uint32_t vectorLength) const {
  const TypeId element = vector(scalar, vectorLength);
  return intern({.kind = TypeKind::Matrix, .scalar = scalar, .element = element, .count = vectorCount});
}

TypeId TypeTable::array(TypeId element, std::uint32_t count, ConstantId specializedCount) const {
  if (element == kErrorType) {
    return kErrorType;
  }
  return intern({.kind = TypeKind::Array, .element = element, .count = count, .specializedCount = specializedCount});
}

TypeId TypeTable::withScalar(TypeId numeric, Scalar scalar) const {
  const Type& type = types_[numeric];
  if (type.isMatrix()) {
    return type.scalar == scalar ? numeric : matrix(scalar, type.count, types_[type.element].count);
  }
  if (type.specializedCount) {
    Type changed = type;
    changed.scalar = scalar;
    changed.element = scalarType(scalar);
    return intern(std::move(changed));
  }
  return type.isVector() ? vector(scalar, type.count) : scalarType(scalar);
}

TypeId TypeTable::innermost(TypeId type) const {
  while (types_[type].isArray()) {
    type = types_[type].element;
  }
  return type;
}

void TypeTable::flatten(TypeId type, std::vector<TypeId>& leaves) const {
  const Type& whole = types_[type];
  if (whole.componentCount == 0) {
    return;
  }
  if (whole.isStruct()) {
    for (const Field& field : whole.fields) {
      flatten(field.type, leaves);
    }
  } else if (whole.isVector() || whole.isMatrix() || whole.isArray()) {
    for (std::uint32_t index = 0; index < whole.count; ++index) {
      flatten(whole.element, leaves);
    }
  } else {
    leaves.push_back(type);
  }
}

}  // namespace shaderd
