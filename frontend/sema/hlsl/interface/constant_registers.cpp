#include "frontend/sema/hlsl/interface/constant_registers.h"

#include <algorithm>
#include <climits>

namespace shaderd::hlsl {
namespace {

std::int64_t roundToRegister(std::int64_t bytes) {
  return (bytes + kRegisterBytes - 1) / kRegisterBytes * kRegisterBytes;
}

/// All but the last of `count` parts fill their registers.
std::int64_t sizeOfRun(std::int64_t count, std::int64_t partSize) {
  return count == 0 ? 0 : std::min<std::int64_t>((count - 1) * roundToRegister(partSize) + partSize, INT_MAX);
}

std::int64_t packedStructSize(const TypeTable& types, const Type& type) {
  std::int64_t end = 0;
  for (const Field& field : type.fields) {
    const Type& fieldType = types[field.type];
    const std::int64_t size = field.bitWidth != 0 ? 0 : packedSize(types, field.type, field.qualifiers);
    if (fieldType.isArray() || fieldType.isStruct() || end % kRegisterBytes + size > kRegisterBytes) {
      end = roundToRegister(end);
    }
    end = std::min<std::int64_t>(end + size, INT_MAX);
  }
  return end;
}

}  // namespace

std::int64_t packedSize(const TypeTable& types, TypeId type, const Qualifiers& qualifiers) {
  const Type& described = types[type];
  const std::int64_t componentBytes = widthOf(described.scalar) / CHAR_BIT;
  switch (described.kind) {
    case TypeKind::Scalar:
    case TypeKind::Enum:
    case TypeKind::Vector:
      return componentBytes * described.componentCount;
    case TypeKind::Matrix: {
      const std::int64_t rows = described.count;
      const std::int64_t columns = types[described.element].count;
      const bool areRowsContiguous = qualifiers.has(Qualifier::ColumnMajor);
      return areRowsContiguous ? sizeOfRun(rows, columns * componentBytes) : sizeOfRun(columns, rows * componentBytes);
    }
    case TypeKind::Array:
      return sizeOfRun(described.count, packedSize(types, described.element, qualifiers));
    case TypeKind::Struct:
      return packedStructSize(types, described);
    default:
      return 0;
  }
}

std::vector<Overlap> findOverlaps(const Tables& tables, std::span<const Field> fields) {
  struct Stretch {
    std::int64_t begin;
    std::int64_t end;
    std::size_t field;
  };
  std::vector<Stretch> stretches;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Field& field = fields[index];
    if (const std::optional<int> offset = tables.annotationsOf(field.qualifiers).offset) {
      stretches.push_back({*offset, *offset + packedSize(tables.types, field.type, field.qualifiers), index});
    }
  }
  std::ranges::stable_sort(stretches, {}, &Stretch::begin);
  std::vector<Overlap> overlaps;
  const Stretch* furthest = nullptr;
  for (const Stretch& stretch : stretches) {
    if (furthest != nullptr && stretch.begin < furthest->end) {
      overlaps.push_back({stretch.field, furthest->field});
    }
    if (furthest == nullptr || stretch.end > furthest->end) {
      furthest = &stretch;
    }
  }
  return overlaps;
}

bool isLooseUniform(const Tables& tables, const Decl& declaration) {
  if (declaration.kind != DeclKind::Variable || declaration.qualifiers.storage != Storage::Uniform ||
      !declaration.name || tables.annotationsOf(declaration.qualifiers).specializationId) {
    return false;
  }
  const auto takesRoom = [](const Type& type) {
    return type.isNumeric() || type.kind == TypeKind::Enum || type.object == ObjectKind::Pointer;
  };
  return tables.types.contains(declaration.type, takesRoom);
}

}  // namespace shaderd::hlsl
