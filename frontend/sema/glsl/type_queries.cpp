#include "frontend/sema/glsl/type_queries.h"

#include <algorithm>

#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/words.h"

namespace shaderd::glsl {
namespace {

bool isBindlessHandle(Checker& checker, const Type& type) {
  const bool hasHandle = type.object == ObjectKind::CombinedSampler || type.object == ObjectKind::StorageImage;
  return hasHandle && checker.has(feature::kBindless);
}

const Availability* arithmeticOn(Scalar scalar) {
  switch (scalar) {
    case Scalar::Int8:
    case Scalar::Uint8:
      return &feature::kInt8;
    case Scalar::Int16:
    case Scalar::Uint16:
      return &feature::kInt16;
    case Scalar::Float16:
      return &feature::kFloat16;
    default:
      return nullptr;
  }
}

}  // namespace

bool isTraversalState(const Type& type) {
  const bool isHitObject = type.object == ObjectKind::Opaque && type.instruction && type.arguments.empty();
  return type.object == ObjectKind::RayQuery || isHitObject;
}

bool isResource(const Type& type) {
  return isImageLike(type) || isTensor(type) || isSubroutineType(type) || type.object == ObjectKind::AtomicCounter ||
         type.object == ObjectKind::AccelerationStructure;
}

bool holdsResource(Checker& checker, TypeId type) {
  return checker.types[type].holdsObject && checker.types.contains(type, [&](const Type& part) {
    return isResource(part) && !isBindlessHandle(checker, part);
  });
}

bool holdsOpaque(Checker& checker, TypeId type) {
  return checker.types[type].holdsObject &&
         (holdsResource(checker, type) || checker.types.contains(type, isTraversalState));
}

bool holdsTensorAddressing(const Checker& checker, TypeId type) {
  return checker.types[type].holdsObject && checker.types.contains(type, [&](const Type& part) {
    return part.instruction && isAmong(checker.names[part.instruction], "OpTypeTensorLayoutNV OpTypeTensorViewNV");
  });
}

bool holdsUnsizedArray(const TypeTable& types, TypeId type) {
  return types.contains(type, [](const Type& part) { return part.isUnsizedArray(); });
}

bool holdsSpecializedArray(const TypeTable& types, TypeId type) {
  return types.contains(type, [](const Type& part) { return part.isArray() && part.specializedCount; });
}

std::uint32_t elementCount(const TypeTable& types, TypeId type) {
  std::uint64_t count = 1;
  for (; types[type].isArray(); type = types[type].element) {
    count = std::min<std::uint64_t>(count * std::max(types[type].count, 1U), INT32_MAX);
  }
  return static_cast<std::uint32_t>(count);
}

bool requireArithmetic(Checker& checker, TypeId type, SourceRange range, std::string_view subject) {
  return !holdsScalar(checker.types, type, [&](Scalar scalar) {
    const Availability* needed = arithmeticOn(scalar);
    if (needed == nullptr || checker.has(*needed)) {
      return false;
    }
    const std::string phrase = std::string(subject) + " '" + std::string(infoOf(scalar).glslName) + "'";
    return !checker.require(*needed, range, phrase);
  });
}

}  // namespace shaderd::glsl
