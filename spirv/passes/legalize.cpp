// Most variables only ever hold one resource, which a trace shows without changing any code. Where it does not, the
// ordinary passes are run on more and more of the shader, for as long as obstacles remain. A step that removes none is
// discarded, so an offset that really varies leaves its function as the source spelled it.
#include "spirv/passes/legalize.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "spirv/ir/opcodes.h"
#include "spirv/passes/refine.h"
#include "spirv/passes/resolution.h"

namespace shaderd::spirv {
namespace {

// In instructions. Inlining may go further for a shader that would otherwise be refused.
constexpr std::size_t kMaxLegalizationGrowth = 100'000;
constexpr std::size_t kMaxNecessaryInlining = 1'000'000;

enum class Breadth : std::uint8_t {
  /// The functions that have obstacles, each on its own.
  Holders,
  /// All that their values pass through, inlined into the entry points.
  Involved,
  /// Every function, since any may compute a condition that decides.
  Everything,
};

bool isError(const Resolution::Obstacle& obstacle) {
  return obstacle.finding.message.kind->severity == Severity::Error;
}

/// Errors first, then warnings. Copies of one place in the source count once.
std::pair<std::size_t, std::size_t> countObstacles(const Resolution& resolution) {
  std::set<std::tuple<bool, std::uint32_t, std::uint32_t>> places;
  for (const Resolution::Obstacle& obstacle : resolution.obstacles) {
    places.emplace(isError(obstacle), obstacle.finding.message.origin.item, obstacle.finding.message.origin.begin);
  }
  const auto errors =
      static_cast<std::size_t>(std::ranges::count_if(places, [](const auto& place) { return std::get<0>(place); }));
  return {errors, places.size() - errors};
}

/// Whether one of the obstacles has become an instruction that is none. That it was deleted as unused is no gain.
bool hasMendedOffset(const Resolution& before, const Shader& after) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> places;
  for (const Resolution::Obstacle& obstacle : before.obstacles) {
    places.emplace(obstacle.finding.message.origin.item, obstacle.finding.message.origin.begin);
  }
  return std::ranges::any_of(after.functions, [&](const FunctionRef& function) {
    return std::ranges::any_of(function->insts, [&](const Inst& inst) {
      return imageMaskIndexOf(inst.op) && !inst.flags.has(InstFlag::VaryingOffset) &&
             places.contains({inst.origin.item, inst.origin.begin});
    });
  });
}

/// Finds the loops whose counters decide a reference, an input or an offset: a backward slice, which includes the
/// conditions that choose among a phi's values.
class DecidingLoops {
 public:
  explicit DecidingLoops(const Function& function)
      : function_(function), parents_(findParents(function)), isDeciding_(function.size()) {
    for (const SpvId id : function.all()) {
      const Inst& inst = function[id];
      if (inst.op == Op::Store) {
        stores_.emplace(function.rootOf(function.operand(id)), id);
      } else if (inst.op > Op::ResourceOf && inst.op <= Op::IsNodeValid) {
        mark(function.operand(id));
      } else if (inst.flags.has(InstFlag::VaryingOffset)) {
        const std::size_t mask = *imageMaskIndexOf(inst.op);
        mark(function.operand(id, imageOffsetIndexOf(mask, function.operandsOf(id)[mask].word)));
      }
    }
    while (!pending_.empty()) {
      const SpvId id = pending_.back();
      pending_.pop_back();
      follow(id);
    }
  }

  std::uint32_t operator()(SpvId loop) const {
    const bool mayUnroll =
        !hasAny(static_cast<LoopControl>(function_.operandsOf(loop)[0].word), LoopControl::DontUnroll);
    return mayUnroll && isDeciding_[loop.position()] ? kMaxTripCount : 1;
  }

 private:
  void mark(SpvId value) {
    if (value.isLocal() && !isDeciding_[value.position()]) {
      isDeciding_[value.position()] = true;
      pending_.push_back(value);
    }
  }

  void follow(SpvId id) {
    const Op op = function_[id].op;
    if (op == Op::ResourceOf) {
      return;
    }
    // The edges of a phi are among its operands, and a jump has its construct for one.
    for (const Operand operand : function_.operandsOf(id)) {
      mark(operand.isId() ? operand.id() : SpvId());
    }
    const SpvId parent = parents_[id.position()];
    if ((isJump(op) || op == Op::Store || op == Op::If) && function_.opOf(parent) != Op::Loop) {
      mark(parent);
    }
    const auto [first, last] = stores_.equal_range(id);
    std::for_each(first, last, [this](const auto& store) { mark(store.second); });
  }

  const Function& function_;
  std::vector<SpvId> parents_;
  std::vector<bool> isDeciding_;
  /// By the root of their pointer.
  std::unordered_multimap<SpvId, SpvId> stores_;
  std::vector<SpvId> pending_;
};

/// `flagged`, and all functions that call one of those.
std::unordered_set<SpvId> withCallers(const Shader& shader, std::unordered_set<SpvId> flagged) {
  for (const std::uint32_t index : CallGraph(shader).calleesFirst()) {
    const SealedFunction& function = *shader.functions[index];
    if (std::ranges::any_of(function.summary.callees, [&](SpvId callee) { return flagged.contains(callee); })) {
      flagged.insert(function.id);
    }
  }
  return flagged;
}

std::unordered_set<SpvId> chooseFunctions(const Shader& shader, const Resolution& resolution, Breadth breadth) {
  std::unordered_set<SpvId> flagged;
  for (const Resolution::Obstacle& obstacle : resolution.obstacles) {
    flagged.insert(shader.functions[obstacle.function]->id);
  }
  if (breadth == Breadth::Holders) {
    return flagged;
  }
  for (std::uint32_t index = 0; index < shader.functions.size(); ++index) {
    if (breadth == Breadth::Everything || resolution.involved.contains(index)) {
      flagged.insert(shader.functions[index]->id);
    }
  }
  return withCallers(shader, std::move(flagged));
}

void inlineIntoRoots(Module& module, Shader& shader, const std::unordered_set<SpvId>& flagged, std::size_t room) {
  const Shader original = shader;
  const CallGraph calls(original);
  const InliningPolicy policy = [&](SpvId callee) { return flagged.contains(callee) ? &calls[callee] : nullptr; };

  for (FunctionRef& function : shader.functions) {
    const bool isRoot = std::ranges::count(shader.entries, function->id, &ShaderEntry::function) != 0 ||
                        std::ranges::count(shader.keptFunctions, function->id) != 0;
    if (isRoot && flagged.contains(function->id)) {
      function = seal(module, inlineCalls(module, *function, calls, policy, room));
    }
  }
  removeUncalledFunctions(shader);
}

Shader transform(Module& module, Shader shader, const Resolution& resolution, Breadth breadth) {
  const std::unordered_set<SpvId> flagged = chooseFunctions(shader, resolution, breadth);
  if (breadth != Breadth::Holders) {
    inlineIntoRoots(
        module, shader, flagged,
        std::ranges::any_of(resolution.obstacles, isError) ? kMaxNecessaryInlining : kMaxLegalizationGrowth);
  }
  const Refinement refinement{.privates = findPrivateUses(module, shader),
                              .simplification = simplifyOptionsFor(shader),
                              .unrolling = [](const Function& function) { return DecidingLoops(function); },
                              .maxGrowth = kMaxLegalizationGrowth};
  for (FunctionRef& function : shader.functions) {
    if (flagged.contains(function->id)) {
      function = finishPasses(module, refine(module, *function, refinement));
    }
  }
  removeUncalledFunctions(shader);
  return shader;
}

/// A function that nothing calls cannot know its arguments, and has no form of its own if it needs to.
bool dropUnresolvedKeptFunctions(Shader& shader, const Resolution& resolution) {
  std::unordered_set<SpvId> failing;
  for (const Resolution::Obstacle& obstacle : resolution.obstacles) {
    if (isError(obstacle)) {
      failing.insert(shader.functions[obstacle.function]->id);
    }
  }
  failing = withCallers(shader, std::move(failing));
  const bool hasDropped = std::erase_if(shader.keptFunctions, [&](SpvId kept) { return failing.contains(kept); }) != 0;
  removeUncalledFunctions(shader);
  return hasDropped;
}

}  // namespace

std::vector<Finding> legalize(Module& module, Shader& shader) {
  if (!shader.traits().hasAny({Trait::Unresolved, Trait::VaryingOffset})) {
    return {};
  }
  Resolution resolution = findResolution(module, shader);
  for (const Breadth breadth : {Breadth::Holders, Breadth::Involved, Breadth::Everything}) {
    const auto [errors, warnings] = countObstacles(resolution);
    if (errors == 0 && (warnings == 0 || breadth == Breadth::Everything)) {
      break;
    }
    Shader candidate = transform(module, shader, resolution, breadth);
    Resolution remaining = findResolution(module, candidate);
    const auto left = countObstacles(remaining);
    if (left.first < errors || (left < std::pair(errors, warnings) && hasMendedOffset(resolution, candidate))) {
      shader = std::move(candidate);
      resolution = std::move(remaining);
    }
  }
  while (countObstacles(resolution).first != 0 && dropUnresolvedKeptFunctions(shader, resolution)) {
    resolution = findResolution(module, shader);
  }
  if (countObstacles(resolution).first == 0) {
    applyResolution(module, shader, resolution);
  }
  std::vector<Finding> findings;
  for (Resolution::Obstacle& obstacle : resolution.obstacles) {
    findings.push_back(std::move(obstacle.finding));
  }
  return findings;
}

}  // namespace shaderd::spirv
