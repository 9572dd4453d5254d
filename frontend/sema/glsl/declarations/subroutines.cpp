#include "frontend/sema/glsl/declarations/subroutines.h"

#include <algorithm>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/type_queries.h"

namespace shaderd::glsl {
namespace {

/// The signature of a subroutine type is a function without a body, which is the type's `declaration`.
const Decl* signatureOf(Checker& checker, TypeId type) {
  return isSubroutineType(checker.types[type]) ? &checker.declaration(checker.types[type].declaration) : nullptr;
}

bool haveSameSignature(const Decl& first, const Decl& second) {
  const auto areAlike = [](const Parameter& one, const Parameter& other) {
    return one.type == other.type && one.qualifiers.flags == other.qualifiers.flags;
  };
  return first.type == second.type && std::ranges::equal(first.parameters, second.parameters, areAlike);
}

}  // namespace

void declareSubroutineType(Checker& checker, Decl signature) {
  if (signature.flags.has(DeclFlag::Definition)) {
    checker.report(diag::kGlslMisplacedDeclaration, signature.nameRange, "a subroutine type", "with a body");
    signature.flags.clear(DeclFlag::Definition);
  }
  Decl& type = checker.declare(
      {.kind = DeclKind::Type, .name = signature.name, .nameRange = signature.nameRange, .range = signature.range});
  signature.parent = type.id;
  const Decl& function = checker.builder.declare(std::move(signature));
  type.type = checker.types.intern(
      {.kind = TypeKind::Object, .object = ObjectKind::Opaque, .name = type.name, .declaration = function.id});
  bind(checker, type);
}

void checkSubroutine(Checker& checker, const Decl& function, const syntax::Qualifier& qualifier) {
  for (const syntax::Argument& argument : checker.syntax()[qualifier.arguments]) {
    const syntax::Identifier& name = argument.name;
    const DeclIds found = name.name ? lookUp(checker, name.name).declarations : DeclIds();
    const Decl* type = found.empty() ? nullptr : &checker.declaration(found.front());
    const Decl* signature = type != nullptr && type->isType() ? signatureOf(checker, type->type) : nullptr;
    if (signature == nullptr) {
      checker.report(diag::kGlslNotSubroutineType, name.name ? name.range : qualifier.keyword.range, name.name);
      continue;
    }
    checker.referTo(type->id, name.range);
    if (!haveSameSignature(function, *signature)) {
      checker.report(diag::kGlslSubroutineMismatch, function.nameRange, function.name, name.name);
    }
  }
}

bool redirectSubroutineCall(Checker& checker, CallSite& call) {
  const Decl* signature = nullptr;
  if (call.callee) {
    signature = signatureOf(checker, checker.typeIdOf(call.callee));
  } else if (!call.local && call.declarations.size() == 1) {
    const Decl& variable = checker.declaration(call.declarations.front());
    signature = variable.kind == DeclKind::Variable ? signatureOf(checker, variable.type) : nullptr;
    if (signature != nullptr) {
      checker.referTo(variable.id, call.nameRange);
    }
  }
  if (signature == nullptr) {
    return false;
  }
  call.name = signature->name;
  call.callee = {};
  call.declarations = {signature->id};
  call.considersBuiltins = false;
  return true;
}

}  // namespace shaderd::glsl
