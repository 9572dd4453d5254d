#include "spirv/lower/code/control_flow.h"

#include <algorithm>

#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

/// Returns whether the arm's end can be reached.
bool emitArm(Context& context, SpvId label, SpvId merge, const std::function<void()>& arm) {
  context.function->startBlock(label);
  arm();
  const bool isOpen = context.function->isInBlock();
  context.function->branchIfOpen(merge);
  return isOpen;
}

void startMerge(Context& context, SpvId merge, bool isReached) {
  context.function->startBlock(merge);
  if (!isReached) {
    context.emitVoid(Op::Unreachable);
  }
}

void branchToMerge(Context& context, Construct& construct) {
  construct.isMergeReached = true;
  context.emitVoid(Op::Branch, {construct.merge});
}

}  // namespace

std::optional<bool> foldedCondition(const Context& context, const Value& condition) {
  const std::optional<std::int64_t> known =
      context.activation->foldsBranches ? knownInteger(context, condition) : std::nullopt;
  return known ? std::optional(*known != 0) : std::nullopt;
}

void emitIf(Context& context, SpvId condition, const std::function<void()>& then,
            const std::function<void()>& otherwise, SelectionControl control) {
  const SpvId thenLabel = context.module.newId();
  const SpvId merge = context.module.newId();
  const SpvId elseLabel = otherwise ? context.module.newId() : merge;
  context.emitVoid(Op::SelectionMerge, {merge, control});
  context.emitVoid(Op::BranchConditional, {condition, thenLabel, elseLabel});
  const bool thenGoesOn = emitArm(context, thenLabel, merge, then);
  const bool elseGoesOn = !otherwise || emitArm(context, elseLabel, merge, otherwise);
  startMerge(context, merge, thenGoesOn || elseGoesOn);
}

std::size_t openLoop(Context& context, LoopControl control, Operands parameters) {
  Module& module = context.module;
  const Construct loop{.header = module.newId(), .merge = module.newId(), .continueTarget = module.newId()};
  const SpvId first = module.newId();
  context.emitVoid(Op::Branch, {loop.header});
  context.function->startBlock(loop.header);
  OperandList operands = {loop.merge, loop.continueTarget, control};
  operands.append(parameters);
  context.emitVoid(Op::LoopMerge, operands);
  context.emitVoid(Op::Branch, {first});
  context.function->startBlock(first);
  context.constructs.push_back(loop);
  return context.constructs.size() - 1;
}

bool beginContinue(Context& context) {
  Construct& loop = context.constructs.back();
  loop.isContinuing = true;
  const bool isReached = loop.isContinueReached || context.function->isInBlock();
  context.function->branchIfOpen(loop.continueTarget);
  context.function->startBlock(loop.continueTarget);
  return isReached;
}

void emitCountedLoop(Context& context, SpvId count, const std::function<void(Value index)>& body) {
  const Place counter = spill(context, integerConstant(context, kUintType, 0));
  const std::size_t loop = openLoop(context);
  const Value index = load(context, counter);
  const SpvId bodyLabel = context.module.newId();
  const SpvId goesOn = context.emit(Op::ULessThan, kBoolType, {index.id, count}).id;
  context.emitVoid(Op::BranchConditional, {goesOn, bodyLabel, context.constructs[loop].merge});
  context.constructs[loop].isMergeReached = true;
  context.function->startBlock(bodyLabel);
  body(index);
  beginContinue(context);
  store(context, counter, context.emit(Op::IAdd, kUintType, {index.id, context.module.uintConstant(1)}));
  closeConstruct(context);
}

std::size_t openRegion(Context& context) {
  const std::size_t index = openLoop(context);
  context.constructs[index].kind = Construct::Kind::Region;
  return index;
}

void closeConstruct(Context& context) {
  Construct construct = std::move(context.constructs.back());
  context.constructs.pop_back();
  if (construct.kind != Construct::Kind::Loop && context.function->isInBlock()) {
    branchToMerge(context, construct);
  }
  if (construct.kind == Construct::Kind::Region) {
    context.function->startBlock(construct.continueTarget);
  }
  context.function->branchIfOpen(construct.header);
  startMerge(context, construct.merge, construct.isMergeReached);
  if (construct.leavingFlag && construct.isMergeReached) {
    context.emitVoid(Op::Store, {construct.leavingFlag, context.module.boolConstant(false)});
  }
  for (const std::size_t target : construct.escapes) {
    const SpvId isLeaving = context.emit(Op::Load, kBoolType, {context.constructs[target].leavingFlag}).id;
    emitIf(context, isLeaving, [&] { leaveConstruct(context, target); });
  }
}

// SPIR-V lets a branch leave any number of switches but only one loop. Further out, a flag passes the jump on.
void leaveConstruct(Context& context, std::size_t index) {
  std::size_t innermost = context.constructs.size() - 1;
  while (innermost > index && context.constructs[innermost].kind == Construct::Kind::Switch) {
    --innermost;
  }
  Construct& left = context.constructs[innermost];
  if (innermost != index) {
    SpvId& flag = context.constructs[index].leavingFlag;
    if (!flag) {
      flag = context.function->addVariable(context.module.boolType(), context.module.boolConstant(false));
    }
    context.emitVoid(Op::Store, {flag, context.module.boolConstant(true)});
    if (std::ranges::find(left.escapes, index) == left.escapes.end()) {
      left.escapes.push_back(index);
    }
  }
  branchToMerge(context, left);
}

}  // namespace shaderd::spirv
