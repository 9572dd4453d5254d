// What depends on the stage or on its other threads: discards, inputs, outputs, barriers and execution modes.
#include <algorithm>
#include <array>
#include <vector>

#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/library/thread_groups.h"
#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"
#include "spirv/hlsl/library_hooks.h"
#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/module_options.h"
#include "spirv/lower/places/globals.h"

namespace shaderd::spirv {
namespace {

Outcome discardIfNegative(const RoutineCall& call) {
  Context& context = call.context;
  const Value isNegative = reduceConditions(context, Op::Any, compareWith(context, Operator::Less, call[0].value(), 0));
  const Op discard = context.conventions.demotesByKilling ? Op::Kill : Op::DemoteToHelperInvocation;
  emitIf(context, isNegative.id, [&] { context.emitVoid(discard); });
  return {};
}

/// Shared code may take a derivative in a branch that another stage never runs.
Outcome derivative(const RoutineCall& call) {
  Context& context = call.context;
  if (hlsl::kStagesWithDerivatives.has(context.stage()) || context.stage() == Stage::Any) {
    return call[0].evaluate();
  }
  context.report(diag::kDerivativeWithoutNeighbours, call.overload.name, stageName(context.stage()));
  return zeroConstant(context, call.type);
}

Outcome isHelperLane(const RoutineCall& call) {
  if (call.context.stage() != Stage::Fragment) {
    return zeroConstant(call.context, kBoolType);
  }
  if (call.context.isAtLeast(Version::V1_6)) {
    return loadBuiltIn(call.context, BuiltIn::HelperInvocation, kBoolType);
  }
  return call.context.emit(Op::IsHelperInvocationEXT, kBoolType);
}

template <GlslStd450 Interpolation>
Outcome interpolate(const RoutineCall& call) {
  return interpolateAttribute(call.context, call[0].expression(), Interpolation, call[1].value().id);
}

Outcome atVertex(const RoutineCall& call) {
  return attributeAtVertex(call.context, call[0].expression(), call[1].value());
}

Outcome appendToStrip(const RoutineCall& call) {
  appendVertex(call.context, call[0].expression(), call[1].value());
  return {};
}

Outcome endStrip(const RoutineCall& call) {
  restartStrip(call.context, call[0].expression());
  return {};
}

Outcome setOutputCounts(const RoutineCall& call) {
  setMeshOutputCounts(call.context, call[0].value(), call[1].value());
  return {};
}

Outcome launchMeshes(const RoutineCall& call) {
  dispatchMesh(call.context, call[0].value(), call[1].value(), call[2].value(), call[3].place());
  return {};
}

/// The lanes that agree in every component.
Outcome matchingLanes(const RoutineCall& call) {
  Context& context = call.context;
  std::vector<Value> components;
  flatten(context, call[0].value(), components);
  Value lanes;
  for (const Value& component : components) {
    const Value agreeing = context.emit(Op::GroupNonUniformPartitionEXT, call.type, {component.id});
    lanes = lanes.id ? combine(context, Operator::BitAnd, lanes, agreeing) : agreeing;
  }
  return lanes;
}

/// A broadcast wants a constant lane, or in later versions a uniform one. A shuffle takes any.
Outcome readQuadLane(const RoutineCall& call) {
  constexpr std::int64_t kLaneInQuad = 3;
  Context& context = call.context;
  const SpvId wave = context.module.uintConstant(static_cast<Word>(Scope::Subgroup));
  const Value value = call[0].value();
  const Value lane = call[1].value();
  if (context.module.isConstant(lane.id) || context.isAtLeast(Version::V1_5)) {
    return context.emit(Op::GroupNonUniformQuadBroadcast, call.type, {wave, value.id, lane.id});
  }
  const Value own = loadBuiltIn(context, BuiltIn::SubgroupLocalInvocationId, kUintType);
  const Value source = combine(context, Operator::BitOr, combine(context, Operator::BitAnd, own, ~kLaneInQuad), lane);
  return context.emit(Op::GroupNonUniformShuffle, call.type, {wave, value.id, source.id});
}

/// Without the extension that has an instruction for it, the lanes combine their votes across one axis and then the
/// other.
template <Op Vote, Op Combination>
Outcome voteInQuad(const RoutineCall& call) {
  Context& context = call.context;
  Value vote = call[0].value();
  const Options& options = context.program.options;
  if (options.module.extensions.empty() || listsExtension(options, "KHR") ||
      listsExtension(options, "SPV_KHR_quad_control")) {
    return context.emit(Vote, kBoolType, {vote.id});
  }
  const SpvId wave = context.module.uintConstant(static_cast<Word>(Scope::Subgroup));
  for (const Word axis : {0U, 1U}) {
    const Value other =
        context.emit(Op::GroupNonUniformQuadSwap, kBoolType, {wave, vote.id, context.module.uintConstant(axis)});
    vote = context.emit(Combination, kBoolType, {vote.id, other.id});
  }
  return vote;
}

bool hasNodes(const Program& program) {
  return std::ranges::any_of(program.linkage.entryPoints, [&](const EntryPoint& entryPoint) {
    return hlsl::EntryAttributes(program, program[entryPoint.function]).isNode();
  });
}

MemorySemantics semanticsOfMemory(const Context& context, std::int64_t memory) {
  MemorySemantics semantics = MemorySemantics::Relaxed;
  if ((memory & hlsl::kUavMemory) != 0) {
    semantics |= MemorySemantics::UniformMemory | MemorySemantics::ImageMemory;
  }
  if ((memory & hlsl::kGroupSharedMemory) != 0 && hlsl::kStagesWithGroups.has(context.stage())) {
    semantics |= MemorySemantics::WorkgroupMemory;
  }
  // SPIR-V has no bit for payloads of their own. These are the ones that DXC sets.
  if ((memory & (hlsl::kNodeInputMemory | hlsl::kNodeOutputMemory)) != 0 && hasNodes(context.program)) {
    semantics |= MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory | MemorySemantics::OutputMemory;
  }
  return semantics == MemorySemantics::Relaxed ? semantics : semantics | MemorySemantics::AcquireRelease;
}

Outcome flaggedBarrier(const RoutineCall& call) {
  Context& context = call.context;
  const std::int64_t memory = knownInteger(context, call[0].value()).value_or(hlsl::kAllMemory);
  const std::int64_t flags = knownInteger(context, call[1].value()).value_or(-1);
  if (flags < 0) {
    return context.unsupported("a barrier whose flags are not constant");
  }
  if ((flags & hlsl::kReorderScope) != 0) {
    return context.unsupported("a barrier with REORDER_SCOPE");
  }
  const bool ordersMemory = (flags & (hlsl::kGroupScope | hlsl::kDeviceScope)) != 0;
  const MemorySemantics semantics = ordersMemory ? semanticsOfMemory(context, memory) : MemorySemantics::Relaxed;
  if (hasAny(semantics, MemorySemantics::OutputMemory)) {
    context.needsOf().require(Capability::VulkanMemoryModel);
  }

  const SpvId group = context.module.uintConstant(static_cast<Word>(Scope::Workgroup));
  const SpvId scope = (flags & hlsl::kDeviceScope) != 0 ? context.module.deviceScope() : group;
  const SpvId semanticsId = context.module.uintConstant(static_cast<Word>(semantics));
  if ((flags & hlsl::kGroupSync) != 0) {
    context.emitVoid(Op::ControlBarrier, {group, scope, semanticsId});
  } else if (semantics != MemorySemantics::Relaxed) {
    context.emitVoid(Op::MemoryBarrier, {scope, semanticsId});
  }
  return {};
}

template <bool TakesIds>
Outcome executionMode(const RoutineCall& call) {
  Context& context = call.context;
  OperandList operands;
  for (const Value& value : call[1].values()) {
    operands.add(TakesIds ? Operand(value.id) : Operand(context.module.constantBits(value.id).value_or(0)));
  }
  const auto mode = static_cast<ExecutionMode>(knownInteger(context, call[0].value()).value_or(0));
  addMode(context.needsOf().modes, {mode, operands, context.module.origin()});
  return {};
}

constexpr std::array kHlslStageRoutines = {
    Routine{"discardIfNegative", discardIfNegative},
    Routine{"derivative", derivative},
    Routine{"isHelperLane", isHelperLane},
    Routine{"interpolateAtCentroid", interpolate<GlslStd450::InterpolateAtCentroid>},
    Routine{"interpolateAtSample", interpolate<GlslStd450::InterpolateAtSample>},
    Routine{"interpolateAtOffset", interpolate<GlslStd450::InterpolateAtOffset>},
    Routine{"atVertex", atVertex},
    Routine{"appendToStrip", appendToStrip},
    Routine{"endStrip", endStrip},
    Routine{"setOutputCounts", setOutputCounts},
    Routine{"launchMeshes", launchMeshes},
    Routine{"readQuadLane", readQuadLane},
    Routine{"anyInQuad", voteInQuad<Op::GroupNonUniformQuadAnyKHR, Op::LogicalOr>},
    Routine{"allInQuad", voteInQuad<Op::GroupNonUniformQuadAllKHR, Op::LogicalAnd>},
    Routine{"matchingLanes", matchingLanes},
    Routine{"flaggedBarrier", flaggedBarrier},
    Routine{"executionMode", executionMode<false>},
    Routine{"executionModeId", executionMode<true>},
};

}  // namespace

std::span<const Routine> hlslStageRoutines() {
  return kHlslStageRoutines;
}

}  // namespace shaderd::spirv
