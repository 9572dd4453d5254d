#include "frontend/sema/hlsl/expressions/calls.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "frontend/builtins/rows/row.h"
#include "frontend/diagnostics/codes/builtins.h"
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/incomplete_types.h"
#include "frontend/sema/hlsl/declarations/matrix_order.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/library/intermediates.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/sema/hlsl/templates/templates.h"

namespace shaderd::hlsl {
namespace {

DeclIds methodsOf(Checker& checker, TypeId object, Name name) {
  const Type& type = checker.types[object];
  return type.isStruct() && type.declaration ? lookUpIn(checker, type.declaration, name).declarations : DeclIds();
}

/// The type of the value that stands where a function should, or no id.
TypeId calledValueType(Checker& checker, const CallSite& call) {
  if (call.callee) {
    return checker.typeIdOf(call.callee);
  }
  if (call.local) {
    return checker.body()[call.local].type;
  }
  constexpr Flags<DeclKind> kValues{DeclKind::Variable, DeclKind::BlockMember, DeclKind::Field};
  const Decl* found = call.declarations.empty() ? nullptr : &checker.declaration(call.declarations.front());
  return found != nullptr && kValues.has(found->kind) ? found->type : TypeId();
}

ExprId useCalledValue(Checker& checker, const CallSite& call) {
  if (call.callee) {
    return call.callee;
  }
  if (call.local) {
    return useLocal(checker, call.local, call.nameRange);
  }
  const SourceRange range{call.range.begin, call.nameRange.end};
  const ExprId field = call.object ? findField(checker, call.object, {call.name, call.nameRange}, range) : ExprId();
  return field ? field : useDeclaration(checker, checker.declaration(call.declarations.front()), call.nameRange);
}

void redirectToCallOperator(Checker& checker, CallSite& call) {
  const TypeId type = calledValueType(checker, call);
  if (!type) {
    return;
  }
  const Name name = checker.names.intern("operator()");
  if (DeclIds methods = methodsOf(checker, type, name); !methods.empty()) {
    call = {.name = name,
            .nameRange = {call.nameRange.end, call.nameRange.end},
            .range = call.range,
            .object = useCalledValue(checker, call),
            .declarations = std::move(methods),
            .considersBuiltins = false,
            .arguments = std::move(call.arguments)};
  }
}

/// As in C++, a function is also found in the namespace of an argument's type.
void addFunctionsNearArguments(Checker& checker, CallSite& call) {
  for (const ExprId argument : call.arguments) {
    const DeclId type = checker.types[checker.types.innermost(checker.typeIdOf(argument))].declaration;
    DeclId scope = type ? checker.declaration(type).parent : DeclId();
    while (scope && checker.declaration(scope).kind != DeclKind::Namespace) {
      scope = checker.declaration(scope).parent;
    }
    for (const DeclId id : scope ? declaredIn(checker, scope, call.name) : DeclIds()) {
      const DeclKind kind = checker.declaration(id).kind;
      if ((kind == DeclKind::Function || kind == DeclKind::FunctionTemplate) &&
          std::ranges::count(call.declarations, id) == 0) {
        call.declarations.push_back(id);
      }
    }
  }
}

bool findsMember(Checker& checker, const CallSite& call) {
  const DeclId parent = call.declarations.empty() ? DeclId() : checker.declaration(call.declarations.front()).parent;
  return call.object || (parent && checker.declaration(parent).kind == DeclKind::Type);
}

/// The nearest base of an argument that some overload writes, unless one takes the argument's own type.
TypeId writtenBase(Checker& checker, const CallSite& call, std::size_t index) {
  const TypeId derived = checker.typeIdOf(call.arguments[index]);
  TypeId nearest;
  for (const DeclId id : call.declarations) {
    const Decl& function = checker.declaration(id);
    if (index >= function.parameters.size()) {
      continue;
    }
    const Parameter& parameter = function.parameters[index];
    if (parameter.type == derived) {
      return {};
    }
    const bool isBase =
        parameter.qualifiers.has(Qualifier::Out) && distanceToBase(checker.types, derived, parameter.type) > 0;
    if (isBase && (!nearest || distanceToBase(checker.types, parameter.type, nearest) > 0)) {
      nearest = parameter.type;
    }
  }
  return nearest;
}

bool isSharedParameter(const Qualifiers& qualifiers) {
  return qualifiers.has(Qualifier::ByReference) && qualifiers.has(Qualifier::In) && qualifiers.has(Qualifier::Out);
}

/// An overload with a `groupshared` parameter gives way to the others, unless its argument lies in that memory.
void dropOverloadsThatNeedSharedMemory(Checker& checker, CallSite& call) {
  DeclIds viable = call.declarations;
  viable.removeIf([&](DeclId id) {
    const std::vector<Parameter>& parameters = checker.declaration(id).parameters;
    for (std::size_t index = 0; index < std::min<std::size_t>(parameters.size(), call.arguments.size()); ++index) {
      if (isSharedParameter(parameters[index].qualifiers)) {
        const Qualifiers given = qualifiersOf(checker, call.arguments[index]);
        if (given.storage != Storage::Workgroup && !isSharedParameter(given)) {
          return true;
        }
      }
    }
    return false;
  });
  if (!viable.empty()) {
    call.declarations = std::move(viable);
  }
}

}  // namespace

void prepareCall(Checker& checker, CallSite& call) {
  if (call.object && checker.typeOf(call.object).isObject()) {
    call.object = contentsOf(checker, call.object);
    call.declarations = methodsOf(checker, checker.typeIdOf(call.object), call.name);
  }
  redirectToCallOperator(checker, call);
  if (!call.local && !call.callee && !findsMember(checker, call)) {
    addFunctionsNearArguments(checker, call);
  }
  for (std::size_t index = 0; index < call.arguments.size() && !call.declarations.empty(); ++index) {
    ExprId& argument = call.arguments[index];
    if (const TypeId base = checker.typeOf(argument).isStruct() ? writtenBase(checker, call, index) : TypeId()) {
      argument = findBase(checker, argument, base);
    }
    // Shaders pass writable resources as `inout`, though it is only their contents that change.
    if (checker.types[checker.types.innermost(checker.typeIdOf(argument))].isObject() &&
        qualifiersOf(checker, argument).storage == Storage::Uniform) {
      checker.edit(argument).flags.clear(ExprFlag::ReadOnly);
    }
  }
  if (call.declarations.size() > 1) {
    dropOverloadsThatNeedSharedMemory(checker, call);
  }
  keepMostSpecialized(checker, call);
  call.literalInteger = scalarHoldingLiterals(checker, call.arguments);
}

void keepLiteralResult(Checker& checker, const CallSite& site, ExprId call) {
  const Expr expression = checker[call];
  if (expression.kind != ExprKind::BuiltinCall || !expression.constant || expression.type != kFloatType) {
    return;
  }
  std::vector<ConstantId> values;
  for (const ExprId argument : site.arguments) {
    const Type& type = checker.typeOf(argument);
    if (!type.isScalar() || !isLiteral(type.scalar) || !checker[argument].constant) {
      return;
    }
    const Component value = checker.constants[checker[argument].constant].components.front();
    values.push_back(
        checker.constants.floating(convertComponent(value, type.scalar, Scalar::Double).asFloat(), Scalar::Double));
  }
  constexpr TypeId kDoubleType = scalarType(Scalar::Double);
  const std::vector<TypeId> types(values.size(), kDoubleType);
  const builtins::Row* row = checker.body().builtinCalls[expression.detail].overload->row;
  for (const BuiltinOverload* wide : checker.builtins.candidates({.name = site.name, .arguments = types}, checker)) {
    const bool isSameInDouble = wide->row == row && wide->result == kDoubleType &&
                                std::ranges::equal(wide->parameters, types, {}, &Parameter::type);
    if (const ConstantId result = isSameInDouble ? checker.builtins.fold(*wide, values) : ConstantId()) {
      checker.edit(call).type = scalarType(Scalar::LiteralFloat);
      checker.edit(call).constant =
          checker.constants.floating(checker.constants[result].components.front().asFloat(), Scalar::LiteralFloat);
    }
  }
}

void noteMatrixOrder(Checker& checker, const CallSite& site, ExprId call) {
  const Expr expression = checker[call];
  if (expression.kind != ExprKind::BuiltinCall) {
    return;
  }
  const builtins::Row& row = *checker.body().builtinCalls[expression.detail].overload->row;
  if (!row.templateParameters.empty()) {
    checker.body().builtinCalls[expression.detail].storesColumns =
        storesColumns(checker, site.writtenTemplateArguments);
  }
}

ExprId keepObjectOfStaticCall(Checker& checker, const CallSite& site, ExprId call) {
  const Expr expression = checker[call];
  const bool ignoresObject = site.object && expression.kind == ExprKind::Call &&
                             !checker.declaration(expression.declaration()).flags.has(DeclFlag::Method);
  return ignoresObject ? withEffectsOf(checker, site.object, call, site.range) : call;
}

void checkResolvedCall(Checker& checker, ExprId call) {
  const Expr expression = checker[call];
  if (expression.kind != ExprKind::Call) {
    return;
  }
  const std::vector<Parameter>& parameters = checker.declaration(expression.declaration()).parameters;
  const std::span<const ExprId> arguments = checker.body().operandsOf(expression).last(parameters.size());
  if (checker.types[completeType(checker, expression.type)].flags.has(TypeFlag::Incomplete)) {
    checker.report(diag::kHlslIncompleteType, expression.range, "a call", expression.type);
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Type& wanted = checker.types[parameters[index].type];
    if (checker.names[wanted.name] == kResourceHeap || checker.names[wanted.name] == kSamplerHeap) {
      checker.report(diag::kArgumentMustBe, checker.rangeOf(arguments[index]), "an argument",
                     "a value or a resource, not a heap");
    } else if (parameters[index].qualifiers.has(Qualifier::Out) && wanted.isNumeric() &&
               wanted.componentCount < checker.typeOf(arguments[index]).componentCount) {
      checker.report(diag::kTypeMismatch, checker.rangeOf(arguments[index]), checker.typeIdOf(arguments[index]),
                     parameters[index].type, "an 'out' parameter");
    }
  }
}

ExprId callOperator(Checker& checker, std::string_view spelling, ExprId object, ExprId argument,
                    SourceRange operatorRange, SourceRange range) {
  if (!checker.typeOf(object).isStruct()) {
    return {};
  }
  const Name name = checker.names.intern("operator" + std::string(spelling));
  CallSite call{.name = name,
                .nameRange = operatorRange,
                .range = range,
                .object = object,
                .declarations = methodsOf(checker, checker.typeIdOf(object), name),
                .considersBuiltins = false};
  if (call.declarations.empty()) {
    return {};
  }
  if (argument) {
    call.arguments.push_back(argument);
  }
  return checker.rules().checkCall(call);
}

}  // namespace shaderd::hlsl
