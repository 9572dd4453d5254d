// The built-in functions that become nodes of the typed tree instead of calls.
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/declarations/incomplete_types.h"
#include "frontend/sema/hlsl/library/library.h"
#include "frontend/sema/hlsl/library/type_table.h"

namespace shaderd::hlsl {
namespace {

bool derivesFrom(const TypeTable& types, TypeId derived, TypeId base) {
  while (derived != base && types[derived].base()) {
    derived = types[derived].base();
  }
  return derived == base;
}

ExprId checkPointerGet(Checker& checker, const CallSite& call) {
  const TypeId pointee = completeType(checker, checker.typeOf(call.object).element);
  return checker.add({.kind = ExprKind::Dereference, .flags = {ExprFlag::Place}, .type = pointee, .range = call.range},
                     {call.object});
}

ExprId checkPointerCast(Checker& checker, const CallSite& call, bool isStatic) {
  if (!checker.require(kVulkanOnly, call.nameRange, call.name)) {
    return checker.errorAt(call.range);
  }
  const TypeId result = checker.findBuiltinType("vk::BufferPointer", call.templateArguments);
  if (!result || call.arguments.size() != 1 || checker.typeOf(call.arguments[0]).object != ObjectKind::Pointer) {
    return checker.fail(diag::kLibraryArgumentCount, call.range, call.name,
                        "a type and an alignment in angle brackets, and one vk::BufferPointer");
  }
  const Type& source = checker.typeOf(call.arguments[0]);
  const Type& target = checker.types[result];
  if (isStatic &&
      !derivesFrom(checker.types, completeType(checker, source.element), completeType(checker, target.element))) {
    return checker.fail(diag::kPointerCastUnrelated, call.range, source.element, target.element);
  }
  if (isStatic && source.count != 0 && target.count > source.count) {
    return checker.fail(diag::kPointerCastAlignment, call.range, source.count, target.count);
  }
  return checker.add({.kind = ExprKind::Convert, .type = result, .range = call.range}, {call.arguments[0]});
}

/// The row gives the call its type and its documentation; the generator wants to see the mark itself.
ExprId checkNonUniformIndex(Checker& checker, const CallSite& call) {
  const ExprId result = resolveCall(checker, call);
  if (checker[result].kind == ExprKind::BuiltinCall) {
    checker.edit(result).kind = ExprKind::NonUniform;
  }
  return result;
}

bool choosesBetweenSamplers(const Checker& checker, const CallSite& call) {
  return call.arguments.size() == 3 && checker.typeOf(call.arguments[1]).object == ObjectKind::Sampler &&
         checker.typeIdOf(call.arguments[1]) == checker.typeIdOf(call.arguments[2]);
}

ExprId checkSamplerChoice(Checker& checker, const CallSite& call) {
  const ExprId condition = coerce(checker, call.arguments[0], kBoolType, "the condition");
  if (checker.isError(condition)) {
    return checker.errorAt(call.range);
  }
  return checker.add({.kind = ExprKind::Select, .type = checker.typeIdOf(call.arguments[1]), .range = call.range},
                     {condition, call.arguments[1], call.arguments[2]});
}

}  // namespace

ExprId checkLibraryCall(Checker& checker, const CallSite& call) {
  if (call.object) {
    const bool isGet = checker.typeOf(call.object).object == ObjectKind::Pointer && checker.names[call.name] == "Get";
    return isGet && call.arguments.empty() ? checkPointerGet(checker, call) : ExprId();
  }
  if (!call.considersBuiltins || call.local || !call.declarations.empty()) {
    return {};
  }
  const std::string_view name = checker.names[call.name];
  if (name == "NonUniformResourceIndex") {
    return checkNonUniformIndex(checker, call);
  }
  if (name == "select" && choosesBetweenSamplers(checker, call)) {
    return checkSamplerChoice(checker, call);
  }
  if (name == "vk::static_pointer_cast" || name == "vk::reinterpret_pointer_cast") {
    return checkPointerCast(checker, call, name == "vk::static_pointer_cast");
  }
  return {};
}

}  // namespace shaderd::hlsl
