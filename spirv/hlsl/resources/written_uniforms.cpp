#include "spirv/hlsl/resources/written_uniforms.h"

#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"

namespace shaderd::spirv {
namespace {

std::set<DeclId> findWrittenUniforms(const Program& program) {
  std::set<DeclId> written;
  for (const auto& item : program.items) {
    for (const auto& body : item->bodies) {
      for (const Expr& expression : body->expressions) {
        if (expression.kind == ExprKind::Global && expression.flags.has(ExprFlag::Written) &&
            program[expression.declaration()].qualifiers.storage == Storage::Uniform &&
            !program.types[expression.type].holdsObject) {
          written.insert(program[expression.declaration()].canonical());
        }
      }
    }
  }
  return written;
}

}  // namespace

void WrittenUniforms::begin() {
  if (context_.program.options.hlsl.isBackwardCompatible) {
    written_ = context_.askOfWholeProgram([&program = context_.program] { return findWrittenUniforms(program); });
  }
}

Place WrittenUniforms::placeOf(const Decl& variable, const Place& original) {
  if (!written_.contains(variable.canonical())) {
    return original;
  }
  originals_[variable.canonical()] = original;
  const SpvId copy = context_.module.addVariable(StorageClass::Private, context_.types.lower(variable.type));
  context_.module.name(copy, context_.text(variable.name ? variable.name : context_[variable.type].name) + ".copy");
  return placeAt(context_, copy, variable.type);
}

void WrittenUniforms::initialize() {
  for (const auto& item : context_.program.items) {
    for (const auto& variable : item->declarations) {
      if (!written_.contains(variable->id)) {
        continue;
      }
      const Place copy = globalPlace(context_, variable->id);
      if (const auto original = originals_.find(variable->id); original != originals_.end()) {
        store(context_, copy, load(context_, original->second));
      }
    }
  }
}

}  // namespace shaderd::spirv
