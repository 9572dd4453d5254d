#include "spirv/lower/code/statements.h"

#include <algorithm>
#include <vector>

#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/code/hints.h"
#include "spirv/lower/code/offset_sources.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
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
  if (place.isMemory()) {
    markPrecision(context, place.base, local.type, local.qualifiers.precision);
    applyAnnotations(context, context.program.annotationsOf(local.qualifiers).spirv, {place.base});
  }
  return place;
}

void lowerDeclaration(Context& context, LocalId id) {
  const Local& local = context.body()[id];
  Activation& activation = *context.activation;
  if (local.constant) {
    return;
  }
  // A variable that is never used would only ask for the capabilities of its type.
  const bool waitsForUse = !local.initializer && !context[local.type].holdsObject;
  activation.locals[id.index()] = waitsForUse ? Place() : makeLocal(context, id);
  if (!local.initializer || local.qualifiers.storage == Storage::Private) {
    return;
  }
  const ScopedValue precise(context.isPrecise, activation.precise.has(id));
  const std::uint32_t readsBefore = context.nonUniformReads;
  const Value value = lowerValue(context, local.initializer);
  if (value.resource && isPinned(context.program, local.type)) {
    // A ray query cannot be copied, so the new name stands for the old one.
    activation.locals[id.index()] = context[value.resource];
    return;
  }
  const OriginScope origin(context, join(local.nameRange, context.body()[local.initializer].range));
  store(context, activation.locals[id.index()], value);
  const bool settlesOffset = context.offsetSources != nullptr && context.offsetSources->canStandFor(id, value);
  if (settlesOffset ||
      (activation.foldsBranches && !activation.writtenLocals[id.index()] && knownInteger(context, value))) {
    activation.locals[id.index()] = Place::of(value);
  }
  if (context.nonUniformReads != readsBefore) {
    noteNonUniformLocal(context, id);
  }
}

void lowerIf(Context& context, const Stmt& statement) {
  const Value condition = lowerValue(context, statement.expression);
  if (const std::optional<bool> known = foldedCondition(context, condition)) {
    lowerStatement(context, *known ? statement.body : statement.otherwise);
    return;
  }
  std::function<void()> otherwise;
  if (statement.otherwise) {
    otherwise = [&] { lowerStatement(context, statement.otherwise); };
  }
  emitIf(
      context, condition.id, [&] { lowerStatement(context, statement.body); }, otherwise,
      selectionControlOf(context, statement.annotations));
}

/// Leaves the loop unless its condition holds; otherwise goes on at `target`.
void emitLoopTest(Context& context, std::size_t loop, ExprId condition, SpvId target) {
  const SpvId holds = lowerValue(context, condition).id;
  const OriginScope origin(context, context.body()[condition].range);
  context.constructs[loop].isMergeReached = true;
  context.emitVoid(Op::BranchConditional, {holds, target, context.constructs[loop].merge});
}

void lowerLoop(Context& context, const Stmt& statement) {
  if (context.resourceVariables->lowerLoop(statement)) {
    return;
  }
  OperandList parameters;
  const LoopControl control = loopControlOf(context, statement.annotations, parameters);
  const bool testsFirst = statement.kind == StmtKind::Loop;
  const std::size_t loop = openLoop(context, control, parameters);
  lowerStatement(context, statement.otherwise);
  if (testsFirst && statement.expression) {
    const SpvId body = context.module.newId();
    emitLoopTest(context, loop, statement.expression, body);
    context.function->startBlock(body);
  }
  lowerStatement(context, statement.body);
  if (beginContinue(context)) {
    if (statement.step) {
      lowerForEffect(context, statement.step);
    }
    if (!testsFirst) {
      emitLoopTest(context, loop, statement.expression, context.constructs[loop].header);
    }
  }
  closeConstruct(context);
}

std::uint64_t caseBits(const Context& context, const Stmt& label) {
  return static_cast<std::uint64_t>(context.program.constants.integerValue(context.body()[label.expression].constant));
}

/// The cases from the one that a constant selects on.
std::span<const StmtId> selectedCases(const Context& context, std::span<const StmtId> cases, std::int64_t selector) {
  const Body& body = context.body();
  auto first = std::ranges::find_if(cases, [&](StmtId id) {
    return body[id].expression && caseBits(context, body[id]) == static_cast<std::uint64_t>(selector);
  });
  if (first == cases.end()) {
    first = std::ranges::find_if(cases, [&](StmtId id) { return !body[id].expression; });
  }
  return {first, cases.end()};
}

void lowerConstantSwitch(Context& context, std::span<const StmtId> cases) {
  const SpvId merge = context.module.newId();
  const SpvId only = context.module.newId();
  context.emitVoid(Op::SelectionMerge, {merge, SelectionControl::None});
  context.emitVoid(Op::Switch, {context.module.intConstant(0), only});
  context.function->startBlock(only);
  context.constructs.push_back({.kind = Construct::Kind::Switch, .merge = merge});
  for (const StmtId id : cases) {
    lowerChildren(context, context.body()[id]);
  }
  closeConstruct(context);
}

void lowerSwitch(Context& context, const Stmt& statement) {
  const Body& body = context.body();
  Module& module = context.module;
  const std::span<const StmtId> cases = body.childrenOf(statement);
  Value selector = lowerValue(context, statement.expression);
  if (!isInteger(scalarOf(context, selector.type))) {
    selector = convert(context, selector, kIntType);
  }
  if (const std::optional<std::int64_t> known = knownInteger(context, selector);
      known && context.activation->foldsBranches) {
    lowerConstantSwitch(context, selectedCases(context, cases, *known));
    return;
  }
  const SpvId merge = module.newId();
  SpvId defaultLabel = merge;
  std::vector<SpvId> labels;
  OperandList targets;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    // Labels with nothing between them share a block.
    labels.push_back(index > 0 && body[cases[index - 1]].children.empty() ? labels.back() : module.newId());
    if (const Stmt& label = body[cases[index]]; label.expression) {
      targets.append(module.literalOf(module.typeOf(selector.id), caseBits(context, label)));
      targets.add(labels.back());
    } else {
      defaultLabel = labels.back();
    }
  }
  OperandList operands = {selector.id, defaultLabel};
  operands.append(targets);
  context.emitVoid(Op::SelectionMerge, {merge, selectionControlOf(context, statement.annotations)});
  context.emitVoid(Op::Switch, operands);
  context.constructs.push_back(
      {.kind = Construct::Kind::Switch, .merge = merge, .isMergeReached = defaultLabel == merge});
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (index == 0 || labels[index] != labels[index - 1]) {
      const OriginScope origin(context, body[cases[index]].range);
      context.function->branchIfOpen(labels[index]);
      context.function->startBlock(labels[index]);
    }
    lowerChildren(context, body[cases[index]]);
  }
  closeConstruct(context);
}

void lowerJump(Context& context, bool isBreak) {
  for (std::size_t index = context.constructs.size(); index-- > 0;) {
    Construct& construct = context.constructs[index];
    if (!isBreak && construct.kind == Construct::Kind::Loop) {
      construct.isContinueReached = true;
      context.emitVoid(Op::Branch, {construct.continueTarget});
      return;
    }
    if (isBreak ? construct.kind != Construct::Kind::Region || construct.takesBreak : construct.takesContinue) {
      leaveConstruct(context, index);
      return;
    }
  }
}

void lowerReturn(Context& context, const Stmt& statement) {
  Activation& activation = *context.activation;
  const ScopedValue precise(context.isPrecise, activation.hasPreciseResult);
  const Value value = statement.expression ? lowerValue(context, statement.expression) : Value();
  if (!activation.result && value.type == kVoidType) {
    context.emitVoid(Op::Return);
  } else if (!activation.result) {
    context.emitVoid(Op::ReturnValue, {idOf(context, value)});
  } else if (context.offsetSources != nullptr && !activation.exit && value.id && context.module.isConstant(value.id)) {
    // With no exit to jump to, this is the only `return`.
    activation.result = Place::of(value);
  } else if (value.type != kVoidType) {
    store(context, *activation.result, value);
  }
  if (activation.exit) {
    leaveConstruct(context, *activation.exit);
  }
}

Op instructionOf(const Context& context, StmtKind kind) {
  switch (kind) {
    case StmtKind::Discard:
      return context.isAtLeast(Version::V1_6) ? Op::TerminateInvocation : Op::Kill;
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
  Place& place = context.activation->locals[local.index()];
  if (!place.type) {
    place = makeLocal(context, local);
  }
  return place;
}

void noteNonUniformLocal(Context& context, LocalId local) {
  Place& place = context.activation->locals[local.index()];
  if (place.isMemory() && place.storage == StorageClass::Function && isInteger(context[place.type].scalar)) {
    place.flags.set(Qualifier::NonUniform);
  }
}

void lowerStatement(Context& context, StmtId id) {
  if (!id || !context.function->isInBlock()) {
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
