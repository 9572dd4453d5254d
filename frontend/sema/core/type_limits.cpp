#include "frontend/sema/core/type_limits.h"

#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/support/limits.h"

namespace shaderd {
namespace {

/// Counts on from `count`, and stops once past the limit: structs that each hold the one before twice double it.
void countTypeParts(const TypeTable& types, TypeId id, std::size_t& count) {
  if (!id || ++count > limits::kTypeParts) {
    return;
  }
  const Type& type = types[id];
  for (const Field& field : type.fields) {
    countTypeParts(types, field.type, count);
  }
  for (const TypeArgument& argument : type.arguments) {
    countTypeParts(types, argument.type, count);
  }
  if (type.isArray()) {
    countTypeParts(types, type.element, count);
  }
}

/// Empty structs and unsized arrays add no scalars, so no other limit ends a walk through them. Stops past the limit.
std::uint64_t countEmptyParts(const TypeTable& types, const Type& type) {
  if (type.isUnsizedArray() || (type.isStruct() && type.fields.empty())) {
    return 1;
  }
  std::uint64_t count = type.isArray() ? type.count * countEmptyParts(types, types[type.element]) : 0;
  // The blocks of an array are separate resources, which nothing walks through.
  if (type.isStruct() && !type.isBlock()) {
    for (const Field& field : type.fields) {
      count += countEmptyParts(types, types[field.type]);
    }
  }
  return std::min<std::uint64_t>(count, limits::kTypeParts + 1);
}

}  // namespace

bool checkEmptyParts(Checker& checker, TypeId type, SourceRange range) {
  const bool fits = countEmptyParts(checker.types, checker.types[type]) <= limits::kTypeParts;
  if (!fits) {
    checker.report(diag::kLimitExceeded, range, "the number of empty elements in this type", limits::kTypeParts);
  }
  return fits;
}

bool checkTypeLimits(Checker& checker, TypeId type, SourceRange range) {
  if (checker.types[type].depth > limits::kNesting) {
    checker.report(diag::kLimitExceeded, range, "the nesting of this type", limits::kNesting);
    return false;
  }
  std::size_t count = 0;
  countTypeParts(checker.types, type, count);
  if (count > limits::kTypeParts) {
    checker.report(diag::kLimitExceeded, range, "the number of nested members and type arguments", limits::kTypeParts);
  }
  return count <= limits::kTypeParts && checkEmptyParts(checker, type, range);
}

}  // namespace shaderd
