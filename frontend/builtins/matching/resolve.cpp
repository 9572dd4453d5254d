#include "frontend/builtins/matching/resolve.h"

#include <algorithm>

namespace shaderd::builtins {
namespace {

/// With 16-bit types, HLSL's `half` and minimum-precision types are other names for them.
Scalar withNative16Bits(Scalar scalar) {
  switch (scalar) {
    case Scalar::Half:
    case Scalar::Min10Float:
    case Scalar::Min16Float:
      return Scalar::Float16;
    case Scalar::Min12Int:
    case Scalar::Min16Int:
      return Scalar::Int16;
    case Scalar::Min16Uint:
      return Scalar::Uint16;
    default:
      return scalar;
  }
}

std::uint32_t layerCount(const Type& image) {
  return image.flags.has(TypeFlag::Arrayed) ? 1 : 0;
}

TypeId pairOf(const TypeTable& types, TypeId first, TypeId second) {
  return types.intern({.kind = TypeKind::Struct, .fields = {{.type = first}, {.type = second}}});
}

/// The patterns that are made from one resolved `element`.
TypeId resolveAround(const TypeTable& types, TypeId element, const TypePattern& pattern, const Bindings& bindings) {
  const Scalar scalar = scalarIn(types, element);
  if (pattern.hasRowShape()) {
    return bindings.shape ? types.withScalar(bindings.shape, scalar) : TypeId();
  }
  const std::uint32_t size = resolve(types, pattern.size, bindings);
  const std::uint32_t innerSize = resolve(types, pattern.innerSize, bindings);
  switch (pattern.kind) {
    case TypePattern::Kind::Vector:
      if (pattern.size.kind == SizePattern::Kind::Variable && size != 0) {
        return types.vector(scalar, size);
      }
      return size != 0 ? types.scalarOrVector(scalar, size) : TypeId();
    case TypePattern::Kind::Matrix:
      return size != 0 && innerSize != 0 ? types.matrix(scalar, size, innerSize) : TypeId();
    case TypePattern::Kind::Array:
      return types.array(element, size);
    default:
      return scalarType(scalar);
  }
}

}  // namespace

TypeId resolve(const Program& program, const TypePattern& pattern, const Bindings& bindings,
               const BuiltinOverload& overload) {
  switch (pattern.kind) {
    case TypePattern::Kind::Void:
    case TypePattern::Kind::Function:
      return kVoidType;
    case TypePattern::Kind::String:
      return kStringType;
    case TypePattern::Kind::Numeric:
      return resolve(program, pattern.numeric);
    case TypePattern::Kind::Variable:
      return bindings.variables[pattern.index];
    case TypePattern::Kind::TypeOf:
      return pattern.index < overload.operandCount() ? overload.operandType(pattern.index) : TypeId();
    default:
      break;
  }
  const TypeId first = resolve(program, pattern.arguments[0], bindings, overload);
  if (first && pattern.kind == TypePattern::Kind::Pair) {
    const TypeId second = resolve(program, pattern.arguments[1], bindings, overload);
    return second ? pairOf(program.types, first, second) : TypeId();
  }
  return first ? resolveAround(program.types, first, pattern, bindings) : TypeId();
}

TypeId resolve(const Program& program, NumericType numeric) {
  const Scalar scalar = program.options.hlsl.enables16BitTypes ? withNative16Bits(numeric.scalar) : numeric.scalar;
  if (numeric.vectorCount != 0) {
    return program.types.matrix(scalar, numeric.vectorCount, numeric.length);
  }
  return numeric.length != 0 ? program.types.vector(scalar, numeric.length) : scalarType(scalar);
}

std::uint32_t resolve(const TypeTable& types, SizePattern size, const Bindings& bindings) {
  if (size.kind == SizePattern::Kind::Any || size.kind == SizePattern::Kind::Fixed) {
    return size.value;
  }
  if (size.kind == SizePattern::Kind::Variable) {
    return bindings.sizes[size.value];
  }
  if (!bindings.image) {
    return 0;
  }
  const Type& image = types[bindings.image];
  switch (size.kind) {
    case SizePattern::Kind::Dimensions:
      return dimensionCount(image) + size.value;
    case SizePattern::Kind::Extents:
      return extentCount(image) + size.value;
    case SizePattern::Kind::Compared:
      return std::max(coordinateCount(image), 2U) + 1 + size.value;
    default:
      return coordinateCount(image) + size.value;
  }
}

Scalar scalarIn(const TypeTable& types, TypeId type) {
  while (!types[type].isNumeric()) {
    const Type& outer = types[type];
    if (!outer.element && outer.fields.empty()) {
      return Scalar::Float;
    }
    type = outer.element ? outer.element : outer.fields[0].type;
  }
  return types[type].scalar;
}

std::string_view baseNameOf(const Program& program, const Type& type) {
  std::string_view name = type.declaration ? std::string_view() : program.names[type.name];
  if (program.options.language == Language::Glsl && isImage(type) && type.element) {
    const std::string_view prefix = infoOf(program.types[type.element].scalar).glslPrefix;
    name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
  }
  return name;
}

bool isImage(const Type& type) {
  return type.isObject() && type.dimension != Dimension::None;
}

std::uint32_t dimensionCount(const Type& image) {
  switch (image.dimension) {
    case Dimension::One:
    case Dimension::Buffer:
      return 1;
    case Dimension::Three:
    case Dimension::Cube:
      return 3;
    default:
      return 2;
  }
}

std::uint32_t coordinateCount(const Type& image) {
  // A storage image numbers the faces of all its cubes in one coordinate.
  const bool isStorageCube = image.object == ObjectKind::StorageImage && image.dimension == Dimension::Cube;
  return dimensionCount(image) + (isStorageCube ? 0 : layerCount(image));
}

std::uint32_t extentCount(const Type& image) {
  return (image.dimension == Dimension::Cube ? 2 : dimensionCount(image)) + layerCount(image);
}

}  // namespace shaderd::builtins
