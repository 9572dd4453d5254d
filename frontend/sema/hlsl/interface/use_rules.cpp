// How a body may use mesh outputs, task payloads, and parameters that take a constant or a variable itself.
#include <algorithm>
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/hlsl/interface/interface.h"
#include "frontend/sema/hlsl/validation/events.h"

namespace shaderd::hlsl {
namespace {

/// A method may only write its object.
bool isObjectOfMethod(Checker& checker, const Expr& place) {
  const Body& body = checker.body();
  return std::ranges::any_of(body.expressions, [&](const Expr& call) {
    return call.kind == ExprKind::Call && checker.declaration(call.declaration()).flags.has(DeclFlag::Method) &&
           body[body.operandsOf(call).front()].range.contains(place.range);
  });
}

/// An element of a mesh shader's output array.
void checkMeshElement(Checker& checker, const Expr& element) {
  const Body& body = checker.body();
  const Expr& array = body[body.operandsOf(element).front()];
  if (array.kind == ExprKind::Local &&
      body[array.local()].qualifiers.flags.hasAny({Qualifier::Indices, Qualifier::Vertices, Qualifier::Primitives}) &&
      !element.flags.has(ExprFlag::Overwritten) && !isObjectOfMethod(checker, element)) {
    checker.report(diag::kHlslMeshOutputRead, element.range, body[array.local()].name);
  }
}

/// A written component of a vector.
void checkComponentWrite(Checker& checker, const Expr& component) {
  const Body& body = checker.body();
  const ExprId vector = body.operandsOf(component).front();
  if (body[vector].kind != ExprKind::Index) {
    return;
  }
  const Expr& array = body[body.operand(vector)];
  if (array.kind == ExprKind::Local && body[array.local()].qualifiers.has(Qualifier::Indices) &&
      checker.types[component.type].componentCount < checker.typeOf(vector).componentCount) {
    checker.report(diag::kHlslPartialIndices, component.range);
  }
}

void checkTaskPayload(Checker& checker, const Expr& call) {
  const Body& body = checker.body();
  const ExprId payload = body.operandsOf(call).back();
  const Expr& root = body[body.rootOf(payload)];
  const bool isParameter = root.kind == ExprKind::Local && root.detail < checker.context.function->parameters.size();
  if (!isParameter && !root.isError() && qualifiersOf(checker, payload).storage != Storage::Workgroup) {
    checker.report(diag::kHlslUnsharedPayload, body[payload].range);
  }
}

bool mayBeShared(Checker& checker, ExprId place) {
  const Qualifiers qualifiers = qualifiersOf(checker, place);
  return qualifiers.storage == Storage::Workgroup || qualifiers.has(Qualifier::ByReference);
}

/// The generator takes a local or a static that nothing writes for its first value.
void noteThatItMayChange(Checker& checker, ExprId place) {
  const ExprId root = checker.body().rootOf(place);
  const bool isStatic =
      checker[root].kind == ExprKind::Global && qualifiersOf(checker, root).storage == Storage::Private;
  if ((checker[root].kind == ExprKind::Local || isStatic) && !checker[root].flags.has(ExprFlag::ReadOnly)) {
    checker.edit(root).flags.set(ExprFlag::Written);
  }
}

void checkUncopiedArguments(Checker& checker, const Expr& call) {
  const Body& body = checker.body();
  const std::vector<Parameter>& parameters = checker.declaration(call.declaration()).parameters;
  const std::span<const ExprId> operands = body.operandsOf(call);
  for (std::size_t index = 0; index < parameters.size() && parameters.size() <= operands.size(); ++index) {
    const Parameter& parameter = parameters[index];
    const ExprId passed = operands.last(parameters.size())[index];
    const Expr& argument = body[passed];
    if (argument.isError()) {
      continue;
    }
    if (parameter.qualifiers.has(Qualifier::Literal) && !argument.constant) {
      checker.report(diag::kHlslInlineArgument, argument.range, parameter.name, "a constant");
    } else if (parameter.qualifiers.has(Qualifier::ByReference) && !argument.isPlace()) {
      checker.report(diag::kHlslInlineArgument, argument.range, parameter.name, "a variable");
    } else if (isSharedReference(parameter) && argument.type != parameter.type) {
      checker.report(diag::kHlslInlineArgument, argument.range, parameter.name, "a variable of the parameter's type");
    } else if (isSharedReference(parameter) && !parameter.qualifiers.annotations && !mayBeShared(checker, passed)) {
      checker.report(diag::kHlslInlineArgument, argument.range, parameter.name, "'groupshared'");
    } else if (parameter.qualifiers.has(Qualifier::Flat) && isFlatInput(checker, passed) == false &&
               checker.stage() == Stage::Fragment) {
      checker.report(diag::kUnflatArgument, argument.range, parameter.name);
    } else if (parameter.qualifiers.has(Qualifier::ByReference)) {
      noteThatItMayChange(checker, passed);
    }
  }
}

}  // namespace

void checkInterfaceUses(Checker& checker) {
  const Body& body = checker.body();
  const bool isForVulkan = checker.options().targetsSpirv();
  for (const Expr& expression : body.expressions) {
    const bool isPart = expression.kind == ExprKind::Index || expression.kind == ExprKind::Swizzle;
    if (expression.kind == ExprKind::Call) {
      checkUncopiedArguments(checker, expression);
    } else if (isForVulkan && expression.kind == ExprKind::BuiltinCall &&
               body.builtinCalls[expression.detail].overload->name == "DispatchMesh") {
      checkTaskPayload(checker, expression);
    } else if (!isForVulkan && isPart && expression.flags.has(ExprFlag::Written)) {
      checkComponentWrite(checker, expression);
    } else if (!isForVulkan && expression.kind == ExprKind::Index) {
      checkMeshElement(checker, expression);
    }
  }
}

}  // namespace shaderd::hlsl
