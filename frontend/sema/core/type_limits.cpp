#include "frontend/sema/core/type_limits.h"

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

}  // namespace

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
  return count <= limits::kTypeParts;
}

}  // namespace shaderd
