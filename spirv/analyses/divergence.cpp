// Barriers, derivatives and indices of resources, where threads that must agree may not.
#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "frontend/diagnostics/codes/hazards.h"
#include "spirv/analyses/hazard.h"
#include "spirv/analyses/uniformity.h"
#include "spirv/ir/derived_needs.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

bool isGroupBarrier(const Module& module, const Function& function, const Inst& inst) {
  const bool isBarrier =
      inst.op == Op::ControlBarrier || inst.op == Op::ControlBarrierArriveEXT || inst.op == Op::ControlBarrierWaitEXT;
  return isBarrier && module.constantBits(function.operandsOf(inst)[0].id()) == static_cast<Word>(Scope::Workgroup);
}

/// OpenGL's loose uniforms of plain data lie in the storage class of images.
bool pointsToResources(const Module& module, SpvId pointerType) {
  if (!pointsToDescriptors(module, pointerType)) {
    return false;
  }
  SpvId element = module.partType(pointerType);
  while (module.isArray(element)) {
    element = module.partType(element);
  }
  return module.storageOf(pointerType) != StorageClass::UniformConstant ||
         !(module.isScalar(element) || module.hasFixedParts(element));
}

bool choosesUnmarkedResource(const Module& module, const Function& function, const Inst& inst) {
  const Operands operands = function.operandsOf(inst);
  return inst.op == Op::AccessChain && !inst.flags.has(InstFlag::NonUniform) && operands.size() > 1 &&
         operands[1].id().isLocal() && pointsToResources(module, function.typeOf(module, operands[0].id()));
}

bool isSampling(Op op) {
  return op < Op::DPdx || op > Op::FwidthCoarse;
}

/// By instruction: whether all that is done with its result is to compare that, or its first component.
std::vector<bool> findOnlyCompared(const Function& function) {
  std::vector<bool> isOnlyCompared(function.size(), true);
  // Uses of a component are known in the second round.
  for (int round = 0; round < 2; ++round) {
    for (const SpvId id : function.all()) {
      const Op op = function[id].op;
      const Operands operands = function.operandsOf(id);
      const bool compares = (op >= Op::FOrdLessThan && op <= Op::FUnordGreaterThanEqual) ||
                            (op == Op::CompositeExtract && operands[1].word == 0 && isOnlyCompared[id.position()]);
      for (const Operand operand : compares ? Operands() : operands) {
        if (operand.isId() && operand.id().isLocal()) {
          isOnlyCompared[operand.id().position()] = false;
        }
      }
    }
  }
  return isOnlyCompared;
}

/// Checks the instructions that concern one set of threads.
class DivergenceFinder {
 public:
  DivergenceFinder(HazardSearch& search, const Function& function, const ShaderEntry& entry, ThreadSet threads)
      : search_(search),
        module_(search.module),
        function_(function),
        sources_(module_, search.shader, entry, function, threads),
        uniformity_(module_, function, sources_),
        parents_(findParents(function)),
        isOnlyCompared_(threads == ThreadSet::Quad ? findOnlyCompared(function) : std::vector<bool>()),
        threads_(threads == ThreadSet::Quad && entry.stage == Stage::Fragment ? "neighbouring pixels" : "threads") {}

  void checkBarrier(SpvId id) {
    if (uniformity_.divergenceAt(id) && !sources_.hasOneThread()) {
      reportDivergence(diag::kDivergentBarrier, id, uniformity_.divergenceAt(id));
    }
  }

  void checkDerivative(SpvId id) {
    const Op op = function_[id].op;
    const SpvId computation = uniformity_.divergenceAt(id)
                                  ? findDivergentComputation(function_.operand(id, isSampling(op) ? 1 : 0))
                                  : SpvId();
    if (computation && (!isSampling(op) || mayHaveLevels(id))) {
      reportDivergence(isSampling(op) ? diag::kDivergentLevel : diag::kDivergentDerivative, id,
                       uniformity_.divergenceAt(computation));
    }
  }

  void checkIndex(SpvId id) {
    const SpvId index = function_.operand(id, 1);
    if (!uniformity_.varies(index) || sources_.hasOneThread() || isPinnedAt(id, index)) {
      return;
    }
    const SourceView& source = search_.source;
    const Api api = source.program().options.api;
    const bool canBeMarked = source.isHlsl() || api == Api::Vulkan;
    const std::string mark = source.isHlsl() ? "NonUniformResourceIndex" : "nonuniformEXT";
    const Origin spelled = source.resourceIndexIn(function_[id].origin);
    Hazard hazard{{canBeMarked ? &diag::kUnmarkedIndex : &diag::kVaryingIndex,
                   spelled ? spelled : function_[id].origin,
                   {nameOf(function_.rootOf(id)), mark}}};
    if (spelled && canBeMarked) {
      hazard.fixes.push_back({Fix::Kind::Wrap, mark + "(...)", rangeOf(spelled)});
    }
    noteCauses(hazard, index);
    search_.noteCalls(hazard, function_[id].origin);
    search_.hazards.push_back(std::move(hazard));
  }

 private:
  std::string nameOf(SpvId variable) const {
    std::string name =
        module_.nameIn(variable.isLocal() ? function_[variable].annotations : module_.annotationsOf(variable));
    // HLSL's inputs are named after their semantics.
    return name.starts_with("in.") ? name.substr(name.rfind('.') + 1) : name;
  }

  /// Shadow maps and rectangles have one level, so their derivatives go unused. A texture whose first
  /// component is only compared is a shadow map too.
  bool mayHaveLevels(SpvId sample) const {
    const SpvId image = module_.partType(function_.typeOf(module_, function_.operand(sample)));
    return imageMaskIndexOf(function_[sample].op) != 3 && !isOnlyCompared_[sample.position()] &&
           module_.definitionOf(image).word(3) != static_cast<Word>(Dim::Rect);
  }

  /// The arithmetic behind a value that only some pixels have done. Every pixel has its inputs, and what was computed
  /// before they parted; taking that apart and putting it together computes nothing.
  SpvId findDivergentComputation(SpvId value, int depth = 0) const {
    constexpr int kMaxDepth = 4;
    if (!value.isLocal() || !uniformity_.varies(value) || !uniformity_.divergenceAt(value) || depth > kMaxDepth) {
      return {};
    }
    const Op op = function_[value].op;
    if (op == Op::Load && !uniformity_.causeOf(value)) {
      return {};
    }
    if (op < Op::VectorShuffle || op > Op::CopyObject) {
      return value;
    }
    for (const Operand part : function_.operandsOf(value)) {
      if (const SpvId found = part.isId() ? findDivergentComputation(part.id(), depth + 1) : SpvId()) {
        return found;
      }
    }
    return {};
  }

  /// Whether an enclosing test has made the index, or what it varies by, equal to something uniform, as in a loop that
  /// serves one index at a time.
  bool isPinnedAt(SpvId use, SpvId index) const {
    for (SpvId outer = parents_[use.position()]; outer; outer = parents_[outer.position()]) {
      const SpvId test = function_[outer].op == Op::If ? function_.operand(outer) : SpvId();
      if (function_.opOf(test) != (use < function_[outer].link ? Op::IEqual : Op::INotEqual)) {
        continue;
      }
      for (SpvId cause = index; cause; cause = uniformity_.causeOf(cause)) {
        for (const std::size_t side : {0, 1}) {
          if (function_.operand(test, side) == cause && !uniformity_.varies(function_.operand(test, 1 - side))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  void reportDivergence(const DiagnosticKind& kind, SpvId id, Uniformity::Divergence divergence) {
    Hazard hazard{{&kind, function_[id].origin}};
    search_.noteCalls(hazard, function_[id].origin);
    hazard.notes.push_back({&diag::kThreadsPart, originOfBranch(divergence.branch), {threads_}});
    if (divergence.jump && function_[divergence.jump].origin != function_[divergence.branch].origin) {
      hazard.notes.push_back({&diag::kThreadsLeave, function_[divergence.jump].origin});
    }
    noteCauses(hazard, uniformity_.causeOf(divergence.branch));
    search_.hazards.push_back(std::move(hazard));
  }

  /// The condition's origin if it lies inside the statement, or else the statement's.
  Origin originOfBranch(SpvId branch) const {
    const Origin& whole = function_[branch].origin;
    const Origin& condition = function_[uniformity_.causeOf(branch)].origin;
    return condition.item == whole.item && rangeOf(whole).contains(rangeOf(condition)) ? condition : whole;
  }

  /// Notes the nearest branch that the value depends on, and the source at the end of the chain.
  void noteCauses(Hazard& hazard, SpvId value) const {
    bool hasNotedBranch = false;
    for (; uniformity_.causeOf(value); value = uniformity_.causeOf(value)) {
      if (!function_[value].type && !std::exchange(hasNotedBranch, true)) {
        hazard.notes.push_back({&diag::kValueDependsOnPath, originOfBranch(value)});
      }
    }
    const std::string name =
        function_[value].op == Op::Load ? nameOf(function_.rootOf(function_.operand(value))) : std::string();
    if (name.empty()) {
      hazard.notes.push_back({&diag::kResultVaries, function_[value].origin, {threads_}});
    } else {
      hazard.notes.push_back({&diag::kInputVaries, function_[value].origin, {name, threads_}});
    }
  }

  HazardSearch& search_;
  const Module& module_;
  const Function& function_;
  VaryingSources sources_;
  Uniformity uniformity_;
  std::vector<SpvId> parents_;
  std::vector<bool> isOnlyCompared_;
  std::string threads_;
};

}  // namespace

bool isSensitiveToDivergence(const Module& module, const SealedFunction& function) {
  return function.summary.traits.has(Trait::TakesDerivatives) ||
         std::ranges::any_of(function.insts, [&](const Inst& inst) {
           return isGroupBarrier(module, function, inst) || choosesUnmarkedResource(module, function, inst);
         });
}

void findDivergence(HazardSearch& search, const Function& function, const ShaderEntry& entry) {
  std::unordered_map<ThreadSet, DivergenceFinder> finders;
  const auto finderFor = [&](ThreadSet threads) -> DivergenceFinder& {
    return finders.try_emplace(threads, search, function, entry, threads).first->second;
  };
  for (const SpvId id : function.all()) {
    const Inst& inst = function[id];
    if (isGroupBarrier(search.module, function, inst)) {
      finderFor(ThreadSet::Workgroup).checkBarrier(id);
    } else if (takesDerivatives(inst.op)) {
      finderFor(ThreadSet::Quad).checkDerivative(id);
    } else if (choosesUnmarkedResource(search.module, function, inst)) {
      finderFor(ThreadSet::Subgroup).checkIndex(id);
    }
  }
}

}  // namespace shaderd::spirv
