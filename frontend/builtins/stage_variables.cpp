#include "frontend/builtins/stage_variables.h"

#include <algorithm>

namespace shaderd {
namespace {

template <typename Predicate>
DeclId findVariable(const Program& program, const Predicate& predicate) {
  for (const std::unique_ptr<Item>& item : program.items) {
    for (const std::unique_ptr<Decl>& declaration : item->declarations) {
      if (declaration->kind == DeclKind::Variable && predicate(declaration->qualifiers)) {
        return declaration->id;
      }
    }
  }
  return {};
}

bool isOfKind(const Program& program, const Qualifiers& qualifiers, std::string_view kind) {
  if (kind == "rayPayload") {
    return qualifiers.storage == Storage::RayPayload || qualifiers.storage == Storage::IncomingRayPayload;
  }
  if (kind == "callableData") {
    return qualifiers.storage == Storage::CallableData || qualifiers.storage == Storage::IncomingCallableData;
  }
  return std::ranges::any_of(program.annotationsOf(qualifiers).spirv, [&](const SpirvAnnotation& annotation) {
    return program.names[annotation.name].starts_with("HitObjectAttribute");
  });
}

}  // namespace

DeclId findRayVariable(const Program& program, std::string_view kind, std::int64_t location) {
  return findVariable(program, [&](const Qualifiers& qualifiers) {
    return program.annotationsOf(qualifiers).location == location && isOfKind(program, qualifiers, kind);
  });
}

DeclId findTaskPayload(const Program& program) {
  return findVariable(program, [](const Qualifiers& qualifiers) { return qualifiers.storage == Storage::TaskPayload; });
}

}  // namespace shaderd
