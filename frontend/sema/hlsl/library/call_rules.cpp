#include "frontend/sema/hlsl/library/call_rules.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "frontend/diagnostics/codes/builtins.h"
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/interface/constant_registers.h"
#include "frontend/sema/hlsl/interface/nodes.h"
#include "frontend/sema/hlsl/library/confined_types.h"
#include "frontend/sema/hlsl/library/constant_table.h"
#include "frontend/sema/hlsl/library/reached_features.h"
#include "frontend/sema/hlsl/library/thread_groups.h"
#include "frontend/sema/hlsl/validation/events.h"
#include "frontend/support/format.h"

namespace shaderd::hlsl {
namespace {

/// The first shader model that samples integer textures.
constexpr int kIntegerSamplingModel = 67;
constexpr int kVaryingOffsetModel = 67;
constexpr int kWideAtomicsModel = 66;
constexpr int kComparisonLevelModel = 68;

void restrictToStages(const RuleCall& call, std::string_view subject, Stages stages) {
  const Name name = call.checker.names.intern(subject);
  call.checker.addFact({.kind = Fact::Kind::StageRestriction, .text = name, .value = stages.bits()},
                       call.checker.rangeOf(call.call));
}

void restrictToNodes(const RuleCall& call, std::string_view subject) {
  call.checker.addFact({.kind = Fact::Kind::NeedsNode, .text = call.checker.names.intern(subject)},
                       call.checker.rangeOf(call.call));
  restrictToStages(call, subject, {Stage::Compute});
}

void checkFilterable(const RuleCall& call) {
  const Options& options = call.checker.options();
  const TypeId texel = call.type(0).element;
  if (!isFloat(call.checker.types[texel].scalar) && options.hlsl.shaderModel < kIntegerSamplingModel) {
    requireWhenReached(call.checker, call.overload.name, "Shader Model 6.7 for a texture of integers",
                       call.checker.rangeOf(call.call));
  }
}

/// For the rules of the unit.
void noteCall(const RuleCall& call, Event event, DeclId subject = {}) {
  noteEvent(call.checker, event, call.overload.name, call.checker.rangeOf(call.call), subject);
}

/// Direct3D refuses an argument only where an entry point reaches the call.
void noteFault(const RuleCall& call, std::string_view wanted) {
  noteEvent(call.checker, Event::Fault, call.subject(0) + " must be " + std::string(wanted),
            call.checker.rangeOf(call.operand(0)));
}

/// Only a derivative that survives optimization is an error, as one in the entry point's straight code surely does.
void checkHasNeighbours(const RuleCall& call) {
  const Checker& checker = call.checker;
  const Decl* function = checker.context.function;
  if (!checker.options().targetsSpirv()) {
    noteCall(call, Event::Derivative);
  } else if (function != nullptr && checker.builder.namesEntryPoint(function->name) &&
             checker.context.controlFlowDepth == 0) {
    restrictToStages(call, call.overload.name, kStagesWithDerivatives);
  }
}

/// Vulkan refuses an implicit level of detail wherever it is reached.
void checkImplicitLevel(const RuleCall& call) {
  if (call.checker.options().targetsSpirv()) {
    restrictToStages(call, call.overload.name, kStagesWithDerivatives);
  } else {
    checkHasNeighbours(call);
  }
}

void checkRawTexels(const RuleCall& call) {
  const Type& texel = call.checker.types[call.type(0).element];
  if (texel.componentCount != 1 || !isUnsigned(texel.scalar)) {
    call.report(diag::kArgumentMustBe, 0, "a texture of single unsigned integers");
  }
}

/// Direct3D decides only after it has unrolled loops.
void checkImmediateOffset(const RuleCall& call) {
  if (call.checker.options().targetsSpirv() && !call.checker[call.operand(0)].constant) {
    call.report(diag::kNotConstant, 0);
  }
}

void checkOffsetInReach(const RuleCall& call) {
  constexpr std::int64_t kReach = 8;
  Checker& checker = call.checker;
  if (checker.options().targetsSpirv()) {
    return;
  }
  if (const ConstantId offset = checker[call.operand(0)].constant) {
    if (std::ranges::any_of(checker.constants[offset].components,
                            [](Component part) { return part.asSigned() < -kReach || part.asSigned() >= kReach; })) {
      noteFault(call, "from -8 to 7");
    }
  } else if (checker.options().hlsl.shaderModel < kVaryingOffsetModel && comesFromOutside(checker, call.operand(0))) {
    noteFault(call, "known at compile time, below Shader Model 6.7");
  }
}

void checkLevelSampler(const RuleCall& call) {
  const Options& options = call.checker.options();
  if (call.type(0).flags.has(TypeFlag::Shadow) && !options.targetsSpirv() &&
      options.hlsl.shaderModel < kComparisonLevelModel) {
    requireWhenReached(call.checker, call.overload.name, "Shader Model 6.8 for a comparison sampler",
                       call.checker.rangeOf(call.call));
  }
}

void checkInterpolatedInput(const RuleCall& call) {
  const Expr root = call.checker[call.checker.body().rootOf(call.operand(0))];
  const bool isUniform =
      root.kind == ExprKind::Global && qualifiersOf(call.checker, call.operand(0)).storage == Storage::Uniform;
  if (isUniform || root.constant || root.kind == ExprKind::Binary) {
    noteFault(call, "an input of the shader itself");
  } else if (isFlatInput(call.checker, call.operand(0)) == true) {
    noteFault(call, "an input that is interpolated");
  }
}

bool isInterpolatedParameter(const RuleCall& call) {
  Checker& checker = call.checker;
  const Expr root = checker[checker.body().rootOf(call.operand(0))];
  return root.kind == ExprKind::Local && checker.context.function != nullptr &&
         root.detail < checker.context.function->parameters.size() &&
         !qualifiersOf(checker, call.operand(0)).has(Qualifier::Flat) && isFloat(call.type(0).scalar);
}

void checkFlatInput(const RuleCall& call) {
  if (isFlatInput(call.checker, call.operand(0)) == false) {
    call.report(diag::kArgumentMustBe, 0, "a 'nointerpolation' input");
  } else if (isInterpolatedParameter(call) && call.checker.options().targetsSpirv()) {
    call.checker.report(diag::kRefusedByDxc, call.checker.rangeOf(call.call),
                        "'GetAttributeAtVertex' of a parameter without 'nointerpolation' when it compiles for Vulkan");
  } else if (call.type(0).scalar == Scalar::Bool && call.checker.options().targetsSpirv()) {
    call.checker.report(diag::kRefusedByDxc, call.checker.rangeOf(call.call),
                        "'GetAttributeAtVertex' of a 'bool' when it compiles for Vulkan");
  }
}

void checkTriangleVertex(const RuleCall& call) {
  if (call.integer(0) > 2) {
    noteFault(call, "0, 1 or 2");
  }
}

void checkCounter(const RuleCall& call) {
  const Checker& checker = call.checker;
  const Expr buffer = checker[call.operand(0)];
  if (buffer.kind == ExprKind::Global && call.overload.name.ends_with("Counter")) {
    noteCall(call, call.overload.name == "IncrementCounter" ? Event::Increment : Event::Decrement,
             buffer.declaration());
  } else if (checker.options().targetsSpirv() && buffer.kind == ExprKind::Index &&
             checker[checker.body().operand(call.operand(0))].kind == ExprKind::Member) {
    call.checker.report(diag::kRefusedByDxc, buffer.range,
                        "the counter of an array of buffers in a struct when it compiles for Vulkan");
  }
}

void checkNotConfined(const RuleCall& call) {
  const std::string_view part = findConfinedPart(call.checker.types, call.checker.typeIdOf(call.operand(0)));
  if (!part.empty()) {
    call.report(diag::kConfinedType, 0, part);
  }
}

void checkMeshPayload(const RuleCall& call) {
  checkNotConfined(call);
  noteCall(call, Event::DispatchMesh);
  if (structuredSize(call.checker.program, call.checker.typeIdOf(call.operand(0))) > kMaxPayloadBytes) {
    noteFault(call, "at most " + std::to_string(kMaxPayloadBytes) + " bytes");
  }
}

/// Whether a place is one component of a texel that has several.
bool isPartOfTexel(const Checker& checker, ExprId place) {
  const ExprId texel = checker.body().rootOf(place);
  return checker[texel].kind == ExprKind::BuiltinCall && checker.typeOf(texel).isVector() &&
         checker.typeOf(texel).count > 1;
}

bool isBitField(const Checker& checker, ExprId place) {
  const Expr expression = checker[place];
  return expression.kind == ExprKind::Member &&
         checker.typeOf(checker.body().operand(place)).fields[expression.detail].bitWidth != 0;
}

/// Whether a place is known to lie in a local or static variable. A helper's parameter may stand for anything.
bool isPrivateMemory(Checker& checker, ExprId place) {
  while (checker[place].kind == ExprKind::Member || checker[place].kind == ExprKind::Index ||
         checker[place].kind == ExprKind::Swizzle) {
    place = checker.body().operand(place);
    if (checker.typeOf(place).isObject()) {
      return false;
    }
  }
  const Expr root = checker[place];
  if (root.kind == ExprKind::Local) {
    return !checker.body()[root.local()].qualifiers.has(Qualifier::Out) || isEntryParameter(checker, root);
  }
  return root.kind == ExprKind::Global &&
         checker.declaration(root.declaration()).qualifiers.storage == Storage::Private;
}

void checkInterlockable(const RuleCall& call) {
  Checker& checker = call.checker;
  const ExprId destination = call.operand(0);
  if (!checkWritable(checker, destination, false)) {
    return;
  }
  if (isBitField(checker, destination)) {
    call.report(diag::kArgumentMustBe, 0, "a whole integer, not a bit-field");
  } else if (isPrivateMemory(checker, destination)) {
    call.report(diag::kArgumentMustBe, 0, "in groupshared memory or in a writable resource");
  } else if (isPartOfTexel(checker, destination)) {
    call.report(diag::kArgumentMustBe, 0, "a whole texel, of a resource of scalars");
  } else if (widthOf(call.type(0).scalar) == 64 && !checker.options().targetsSpirv() &&
             checker.options().hlsl.shaderModel < kWideAtomicsModel) {
    requireWhenReached(checker, call.overload.name, "Shader Model 6.6 for 64 bits", checker.rangeOf(call.call));
  }
}

bool holdsOnlyData(const TypeTable& types, TypeId type) {
  return !types.contains(type, [](const Type& part) {
    const bool isData = part.object == ObjectKind::Pointer || part.object == ObjectKind::Opaque;
    return (part.isObject() && !isData) || part.kind == TypeKind::Void || part.kind == TypeKind::String ||
           part.flags.has(TypeFlag::Incomplete) || part.isUnsizedArray();
  });
}

void checkPlainData(const RuleCall& call) {
  if (!holdsOnlyData(call.checker.types, call.checker.typeIdOf(call.operand(0)))) {
    call.report(diag::kArgumentMustBe, 0, "made of numbers alone");
  }
}

void checkUserStruct(const RuleCall& call) {
  if (!call.type(0).isStruct() || !holdsOnlyData(call.checker.types, call.checker.typeIdOf(call.operand(0)))) {
    call.report(diag::kArgumentMustBe, 0, "a struct that is made of numbers alone");
  } else {
    checkNotConfined(call);
  }
}

void warnThatDxcLacksIt(const RuleCall& call, std::string_view subject) {
  if (call.checker.options().targetsSpirv()) {
    call.checker.report(diag::kRefusedByDxc, call.checker.rangeOf(call.call),
                        std::string(subject) + " when it compiles for Vulkan");
  }
}

void checkNarrowForDxc(const RuleCall& call) {
  if (widthOf(call.type(0).scalar) == 64) {
    warnThatDxcLacksIt(call, inQuotes(call.overload.name) + " of 64 bits");
  }
}

/// The operands are a ray query and the flags of its ray.
void checkAllowsMicromaps(const RuleCall& call) {
  if ((call.integer(1).value_or(0) & kRayForcesTwoStates) != 0 && call.type(0).arguments.size() < 2) {
    call.report(diag::kArgumentMustBe, 0,
                "declared with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS, for RAY_FLAG_FORCE_OMM_2_STATE");
  }
}

void checkTracksSharing(const RuleCall& call) {
  Checker& checker = call.checker;
  const DeclId record = checker.types[call.type(0).element].declaration;
  if (!record || !tracksSharing(checker.program, checker.declaration(record))) {
    call.report(diag::kArgumentMustBe, 0, "of a struct that has [NodeTrackRWInputSharing]");
  }
}

void markWritableIf(const RuleCall& call) {
  const bool isConstRecord =
      call.type(0).object == ObjectKind::Node && qualifiersOf(call.checker, call.operand(0)).has(Qualifier::Const);
  call.checker.edit(call.call).flags.set(ExprFlag::ReadOnly,
                                         !call.type(0).flags.has(TypeFlag::Writable) || isConstRecord);
}

void checkBarrierMemory(const RuleCall& call) {
  const std::int64_t memory = call.integer(0).value_or(kAllMemory);
  if (memory == kAllMemory) {
    return;
  }
  if ((memory & ~std::int64_t{kAllMemory}) != 0) {
    call.report(diag::kArgumentMustBe, 0, "made of the values of MEMORY_TYPE_FLAG");
  } else if ((memory & kGroupSharedMemory) != 0) {
    restrictToStages(call, "GROUP_SHARED_MEMORY", kStagesWithGroups);
  } else if ((memory & (kNodeInputMemory | kNodeOutputMemory)) != 0) {
    restrictToNodes(call, (memory & kNodeInputMemory) != 0 ? "NODE_INPUT_MEMORY" : "NODE_OUTPUT_MEMORY");
  }
}

void checkBarrierSemantics(const RuleCall& call) {
  const std::int64_t flags = call.integer(0).value_or(0);
  if ((flags & ~std::int64_t{kGroupSync | kGroupScope | kDeviceScope | kReorderScope}) != 0) {
    call.report(diag::kArgumentMustBe, 0, "made of the values of BARRIER_SEMANTIC_FLAG");
  } else if ((flags & (kGroupSync | kGroupScope)) != 0) {
    restrictToStages(call, (flags & kGroupSync) != 0 ? "GROUP_SYNC" : "GROUP_SCOPE", kStagesWithGroups);
  } else if ((flags & kReorderScope) != 0) {
    restrictToStages(call, "REORDER_SCOPE", {Stage::RayGeneration, Stage::ClosestHit, Stage::Miss, Stage::Callable});
  }
}

void checkConstantOperands(const RuleCall& call) {
  for (const ExprId operand : call.operandsFrom(0)) {
    if (!call.checker[operand].constant) {
      call.checker.report(diag::kNotConstant, call.checker.rangeOf(operand), "an execution mode's operand");
    }
  }
}

constexpr std::array kHlslRules = {
    BuiltinRule{"filterable", checkFilterable},
    BuiltinRule{"hasNeighbours", checkHasNeighbours},
    BuiltinRule{"implicitLevel", checkImplicitLevel},
    BuiltinRule{"rawTexels", checkRawTexels},
    BuiltinRule{"immediateOffset", checkImmediateOffset},
    BuiltinRule{"offsetInReach", checkOffsetInReach},
    BuiltinRule{"levelSampler", checkLevelSampler},
    BuiltinRule{"interpolatedInput", checkInterpolatedInput},
    BuiltinRule{"flatInput", checkFlatInput},
    BuiltinRule{"triangleVertex", checkTriangleVertex},
    BuiltinRule{"changesCounter", checkCounter},
    BuiltinRule{"meshPayload", checkMeshPayload},
    BuiltinRule{"setsOutputCounts", [](const RuleCall& call) { noteCall(call, Event::SetOutputCounts); }},
    BuiltinRule{"readsQuad", [](const RuleCall& call) { noteCall(call, Event::QuadRead); }},
    BuiltinRule{"interlockable", checkInterlockable},
    BuiltinRule{"plainData", checkPlainData},
    BuiltinRule{"userStruct", checkUserStruct},
    BuiltinRule{"notConfined", checkNotConfined},
    BuiltinRule{"narrowForDxc", checkNarrowForDxc},
    BuiltinRule{"dxcLacksIt", [](const RuleCall& call) { warnThatDxcLacksIt(call, inQuotes(call.overload.name)); }},
    BuiltinRule{"allowsMicromaps", checkAllowsMicromaps},
    BuiltinRule{"inNode", [](const RuleCall& call) { restrictToNodes(call, call.overload.name); }},
    BuiltinRule{"tracksSharing", checkTracksSharing},
    BuiltinRule{"writableIf", markWritableIf},
    BuiltinRule{"barrierMemory", checkBarrierMemory},
    BuiltinRule{"barrierSemantics", checkBarrierSemantics},
    BuiltinRule{"constantOperands", checkConstantOperands},
};

}  // namespace

std::span<const BuiltinRule> builtinRules() {
  return kHlslRules;
}

void noteStagesOfCall(Checker& checker, const BuiltinOverload& overload, ExprId call) {
  for (const builtins::Clause* clause : overload.requirements) {
    if (clause->hasOnlyStages()) {
      const Name name = checker.names.intern(overload.name);
      checker.addFact({.kind = Fact::Kind::StageRestriction, .text = name, .value = clause->stages.bits()},
                      checker.rangeOf(call));
    }
  }
}

void warnOfCallWithoutSpirv(Checker& checker, const BuiltinOverload& overload, ExprId call) {
  if (overload.row->steps.empty() && checker.options().targetsSpirv()) {
    checker.report(diag::kRefusedByDxc, checker.rangeOf(call),
                   "this form of " + inQuotes(overload.name) + " when it compiles for Vulkan, and so does shaderd");
  }
}

}  // namespace shaderd::hlsl
