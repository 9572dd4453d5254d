#include "spirv/lower/code/statements.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/code/hints.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/references.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

void lowerChildren(Context& context, const Stmt& statement) {
  for (const StmtId child : context.body().childrenOf(statement)) {
    lowerStatement(context, child);
  }
}

Place makeLocal(Context& context, LocalId id) {
  const Local& local = context.body()[id];
  if (local.constant) {
    return Place::of(lowerConstant(context, local.constant));
  }
  if (local.qualifiers.storage == Storage::Private) {
    return staticLocalPlace(context, id);
  }
  const OriginScope origin(context, local.nameRange);
  Place place = addLocal(context, local.type, context.text(local.name));
  place.flags |= local.qualifiers.flags;
  markPrecision(context, place.base, local.type,
                context[local.type].holdsObject ? Precision::None : local.qualifiers.precision);
  applyAnnotations(context, context.program.annotationsOf(local.qualifiers).spirv, {place.base});
  return place;
}

/// A variable that is never used would only ask for the capabilities of its type.
bool needsVariable(const Context& context, LocalId id) {
  const Local& local = context.body()[id];
  return !local.constant &&
         (local.initializer || context.activation().uses[id.index()].isNamed || context[local.type].holdsObject);
}

void lowerDeclaration(Context& context, LocalId id) {
  const Local& local = context.body()[id];
  if (!needsVariable(context, id)) {
    return;
  }
  localPlace(context, id);
  if (!local.initializer || local.qualifiers.storage == Storage::Private) {
    return;
  }
  const Value value = lowerValue(context, local.initializer);
  if (value.resource && isPinned(context.program, local.type)) {
    // A ray query cannot be copied, so the new name stands for the old one.
    context.activation().locals[id.index()] = context[value.resource];
    return;
  }
  const OriginScope origin(context, join(local.nameRange, context.body()[local.initializer].range));
  store(context, localPlace(context, id), value);
}

/// Makes the variables that a statement declares for what follows it, where that may lie in another arm of a construct.
void declareAhead(Context& context, StmtId id) {
  const Body& body = context.body();
  const Stmt& statement = body[id];
  if (statement.kind == StmtKind::Block || statement.kind == StmtKind::Case) {
    for (const StmtId child : body.childrenOf(statement)) {
      declareAhead(context, child);
    }
  } else if (statement.kind == StmtKind::Declare && needsVariable(context, statement.local) &&
             body[statement.local].qualifiers.storage != Storage::Private) {
    localPlace(context, statement.local);
  }
}

void lowerIf(Context& context, const Stmt& statement) {
  emitIf(
      context, lowerValue(context, statement.expression).id, [&] { lowerStatement(context, statement.body); },
      [&] { lowerStatement(context, statement.otherwise); }, selectionControlOf(context, statement.annotations));
}

void lowerContinuing(Context& context, const Stmt& statement, SpvId loop) {
  if (statement.step) {
    lowerForEffect(context, statement.step);
  }
  const SpvId holds = statement.kind == StmtKind::DoWhile ? lowerValue(context, statement.expression).id : SpvId();
  const OriginScope origin(context, holds ? context.body()[statement.expression].range : statement.range);
  if (!context.builder().jump(Op::Repeat, loop, holds)) {
    context.unsupported("ending the shader in the step or the last test of a loop");
  }
}

void lowerLoop(Context& context, const Stmt& statement) {
  Builder& builder = context.builder();
  if (statement.otherwise) {
    declareAhead(context, statement.otherwise);
  }
  OperandList operands = {LoopControl::None};
  const LoopControl control = loopControlOf(context, statement.annotations, operands);
  operands[0] = control;
  const SpvId loop = builder.open(Op::Loop, operands);
  context.function().breakTargets.push_back(loop);
  lowerStatement(context, statement.otherwise);
  if (statement.kind == StmtKind::Loop && statement.expression) {
    const SpvId holds = lowerValue(context, statement.expression).id;
    const OriginScope origin(context, context.body()[statement.expression].range);
    emitLoopTest(context, loop, holds);
  }
  lowerStatement(context, statement.body);
  builder.startArm(Op::Continuing);
  if (builder.isReachable()) {
    lowerContinuing(context, statement, loop);
  }
  context.function().breakTargets.pop_back();
  builder.close();
}

void lowerSwitch(Context& context, const Stmt& statement) {
  const Body& body = context.body();
  Builder& builder = context.builder();
  const std::span<const StmtId> cases = body.childrenOf(statement);
  Value selector = lowerValue(context, statement.expression);
  if (!isInteger(scalarOf(context, selector.type))) {
    selector = convert(context, selector, kIntType);
  }
  for (const StmtId id : cases) {
    declareAhead(context, id);
  }
  const SpvId construct = builder.open(Op::Switch, {selector.id, selectionControlOf(context, statement.annotations)});
  context.function().breakTargets.push_back(construct);
  OperandList labels = {false};
  bool hasDefault = false;
  for (const StmtId id : cases) {
    const Stmt& label = body[id];
    if (label.expression) {
      const auto bits =
          static_cast<std::uint64_t>(context.program.constants.integerValue(body[label.expression].constant));
      labels.append(Operands{bits, bits >> 32});
    } else {
      labels[0] = hasDefault = true;
    }
    // Labels with nothing between them share an arm.
    if (!label.children.empty() || id == cases.back()) {
      const OriginScope origin(context, label.range);
      builder.startArm(Op::Case, std::exchange(labels, {false}));
      lowerChildren(context, label);
    }
  }
  if (!hasDefault) {
    builder.jump(Op::Exit, construct);
    builder.startArm(Op::Case, {true});
  }
  context.function().breakTargets.pop_back();
  builder.close();
}

void lowerJump(Context& context, bool isBreak) {
  const std::span<const SpvId> targets = context.function().breakTargets;
  const auto target = std::find_if(targets.rbegin(), targets.rend(), [&](SpvId construct) {
    return isBreak || context.builder().function().opOf(construct) == Op::Loop;
  });
  assert(target != targets.rend());
  context.builder().jump(isBreak ? Op::Exit : Op::Continue, *target);
}

void lowerReturn(Context& context, const Stmt& statement) {
  const Value value = statement.expression ? lowerValue(context, statement.expression) : Value();
  if (value.type == kVoidType) {
    context.emitVoid(Op::Return);
    return;
  }
  const bool isPrecise = context.activation().hasPreciseResult || hasPreciseField(context.program.types, value.type);
  context.builder().emitVoid(Op::ReturnValue, {toStored(context, value).id},
                             isPrecise ? InstFlags{InstFlag::Precise} : InstFlags());
}

Op instructionOf(const Context& context, StmtKind kind) {
  switch (kind) {
    case StmtKind::Discard:
      if (!context.isAtLeast(Version::V1_6)) {
        return Op::Kill;
      }
      return context.program.options.module.discardTerminates ? Op::TerminateInvocation : Op::DemoteToHelperInvocation;
    case StmtKind::Demote:
      return context.conventions.demotesByKilling ? Op::Kill : Op::DemoteToHelperInvocation;
    case StmtKind::TerminateInvocation:
      return Op::TerminateInvocation;
    case StmtKind::IgnoreIntersection:
      return Op::IgnoreIntersectionKHR;
    default:
      return Op::TerminateRayKHR;
  }
}

}  // namespace

const Place& localPlace(Context& context, LocalId local) {
  Place& place = context.activation().locals[local.index()];
  if (!place.type) {
    place = makeLocal(context, local);
  }
  return place;
}

void lowerStatement(Context& context, StmtId id) {
  if (!id || !context.builder().isReachable()) {
    return;
  }
  const Stmt& statement = context.body()[id];
  const OriginScope origin(context, statement.range);
  switch (statement.kind) {
    case StmtKind::Block:
    case StmtKind::Case:
      lowerChildren(context, statement);
      break;
    case StmtKind::Expression:
      lowerForEffect(context, statement.expression);
      break;
    case StmtKind::Declare:
      lowerDeclaration(context, statement.local);
      break;
    case StmtKind::If:
      lowerIf(context, statement);
      break;
    case StmtKind::Loop:
    case StmtKind::DoWhile:
      lowerLoop(context, statement);
      break;
    case StmtKind::Switch:
      lowerSwitch(context, statement);
      break;
    case StmtKind::Break:
    case StmtKind::Continue:
      lowerJump(context, statement.kind == StmtKind::Break);
      break;
    case StmtKind::Return:
      lowerReturn(context, statement);
      break;
    default:
      context.emitVoid(instructionOf(context, statement.kind));
      break;
  }
}

}  // namespace shaderd::spirv
