#include "frontend/sema/hlsl/expressions/size_of.h"

#include <algorithm>

#include "frontend/diagnostics/codes/hlsl.h"

#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/type_traits.h"
#include "frontend/support/round_up.h"

namespace shaderd::hlsl {
namespace {

struct Extent {
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
};

std::optional<Extent> extentOf(const TypeTable& types, const Type& type);

std::optional<Extent> extentOfStruct(const TypeTable& types, const Type& type) {
  Extent whole;
  // Neighbouring bit-fields share a unit of their type's size while they fit.
  std::uint64_t unitSize = 0;
  std::uint64_t freeBits = 0;
  for (const Field& field : type.fields) {
    const std::optional<Extent> part = extentOf(types, types[field.type]);
    if (!part) {
      return std::nullopt;
    }
    if (field.bitWidth != 0 && part->size == unitSize && field.bitWidth <= freeBits) {
      freeBits -= field.bitWidth;
      continue;
    }
    whole.size = roundUp(whole.size, part->alignment) + part->size;
    whole.alignment = std::max(whole.alignment, part->alignment);
    unitSize = part->size;
    freeBits = field.bitWidth != 0 ? 8 * unitSize - field.bitWidth : 0;
  }
  whole.size = roundUp(whole.size, whole.alignment);
  return whole;
}

std::optional<Extent> extentOf(const TypeTable& types, const Type& type) {
  if ((type.isNumeric() || type.kind == TypeKind::Enum) && !isLiteral(type.scalar)) {
    const std::uint64_t componentSize = widthOf(type.scalar) / 8;
    return Extent{componentSize * type.componentCount, componentSize};
  }
  if (type.object == ObjectKind::Pointer) {
    return Extent{sizeof(std::uint64_t), sizeof(std::uint64_t)};
  }
  if (type.isArray() && type.count > 0) {
    const std::optional<Extent> element = extentOf(types, types[type.element]);
    return element ? std::optional(Extent{element->size * type.count, element->alignment}) : std::nullopt;
  }
  return type.isStruct() && !type.flags.has(TypeFlag::Incomplete) ? extentOfStruct(types, type) : std::nullopt;
}

TypeId measuredType(Checker& checker, syntax::ExprId source) {
  const syntax::Expr& operand = checker.syntax()[source];
  if (operand.kind == syntax::ExprKind::Type) {
    return resolveType(checker, checker.syntax()[operand.type]);
  }
  const TypeId named = operand.kind == syntax::ExprKind::Name ? findType(checker, operand.path) : TypeId();
  return named ? named : unevaluatedType(checker, source);
}

}  // namespace

ExprId checkSizeOf(Checker& checker, const syntax::Expr& source) {
  const TypeId type = source.first ? measuredType(checker, source.first) : kErrorType;
  if (checker.types.contains(type, [](const Type& part) { return part.isError(); })) {
    return checker.errorAt(source.range);
  }
  const std::optional<Extent> extent = extentOf(checker.types, checker.types[type]);
  if (!extent) {
    return checker.fail(diag::kHlslNoSize, source.range, type);
  }
  return checker.literal(checker.constants.integer(static_cast<std::int64_t>(extent->size), Scalar::Uint),
                         source.range);
}

}  // namespace shaderd::hlsl
