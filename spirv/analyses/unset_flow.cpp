#include "spirv/analyses/unset_flow.h"

#include <algorithm>
#include <map>
#include <utility>

#include "spirv/analyses/leaves.h"
#include "spirv/analyses/path_conditions.h"
#include "spirv/analyses/unset_marks.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

/// Says that a leaf of a value comes from a leaf of a variable that was not set.
struct Taint {
  Word leaf = 0;
  SpvId variable;
  Word variableLeaf = 0;
  Condition when = conditions::kAlways;
  SpvId branch;
  /// None while the leaf has only been copied.
  SpvId read;
  bool isCertain = false;
  bool needsUnlistedValue = false;
  /// The value tested by the last `If` whose missing `else` this has passed through.
  Fingerprint selector = 0;

  bool isLike(const Taint& other) const {
    return leaf == other.leaf && variable == other.variable && variableLeaf == other.variableLeaf && read == other.read;
  }
};

using Taints = std::vector<Taint>;

class UnsetFlow {
 public:
  UnsetFlow(Module& module, const Function& function)
      : module_(module),
        function_(function),
        leaves_(module),
        paths_(module, function),
        diagram_(paths_.diagram()),
        parents_(findParents(function)),
        taints_(function.size()) {}

  std::vector<UnsetUse> run() && {
    findUnwrittenMemory();
    SpvId marker;
    for (const SpvId id : function_.all()) {
      marker = isMarker(function_[id].op) ? id : marker;
      if (function_[id].op == Op::Phi) {
        visitPhi(id, marker);
      } else {
        visit(id);
      }
    }
    return std::move(uses_);
  }

 private:
  /// Bounds the work for one value. What is dropped goes unreported.
  static constexpr std::size_t kMaxTaints = 2 * Leaves::kMaxCount;

  const Taints& of(SpvId value) const { return value.isLocal() ? taints_[value.position()] : none_; }
  SpvId typeOf(SpvId value) const { return function_.typeOf(module_, value); }
  Word countOf(SpvId value) { return leaves_.countOf(typeOf(value)); }
  bool isUnsetMark(SpvId id) const { return unsetMarkOf(function_, id).value_or(UnsetMark::Read) < UnsetMark::Read; }

  void add(SpvId value, Taint taint, Word leaf, Condition condition = conditions::kAlways) {
    Taints& taints = taints_[value.position()];
    taint.leaf = leaf;
    taint.when = diagram_.both(taint.when, condition);
    const auto like = std::ranges::find_if(taints, [&](const Taint& each) { return each.isLike(taint); });
    if (like != taints.end()) {
      like->needsUnlistedValue &= taint.needsUnlistedValue || taint.when == conditions::kNever;
      like->when = diagram_.either(like->when, taint.when);
    } else if (taint.when != conditions::kNever && taints.size() < kMaxTaints) {
      taints.push_back(taint);
    }
  }

  /// Copies the taints of `count` leaves from `first` on, to those from `to` on.
  void copyLeaves(SpvId value, SpvId from, Word first, Word count, Word to, Condition condition = conditions::kAlways) {
    for (const Taint& taint : of(from)) {
      if (taint.leaf - first < count) {
        add(value, taint, taint.leaf - first + to, condition);
      }
    }
  }

  /// An array with a varying index stays in memory. It counts as set, unless nothing at all is stored to it.
  void findUnwrittenMemory() {
    for (const SpvId id : function_.all()) {
      const Op op = function_[id].op;
      const Operands operands = function_.operandsOf(id);
      if (op == Op::Store && isUnsetMark(operands[1].id())) {
        unwrittenMemory_.emplace(operands[0].id(), operands[1].id());
      } else if (op != Op::Load && op != Op::AccessChain && !unwrittenMemory_.empty()) {
        for (const Operand operand : operands) {
          unwrittenMemory_.erase(operand.isId() ? function_.rootOf(operand.id()) : SpvId());
        }
      }
    }
  }

  Fingerprint selectorOf(SpvId construct) const {
    return function_.opOf(construct) == Op::If ? paths_.selectorOf(function_.operand(construct)) : 0;
  }

  bool followsElse(SpvId construct) const {
    const SpvId outer = parents_[construct.position()];
    return function_.opOf(outer) == Op::If && function_[outer].link.position() < construct.position();
  }

  /// Notes whether the edge is the empty default of a switch, or a missing `else` behind tests that are like a
  /// switch's: a chain of `else if`, or several tests of one selector.
  void passEdge(Taint& taint, SpvId edge, SpvId construct) const {
    const SpvId label = function_[edge].op == Op::Exit ? before(edge) : edge;
    if (function_[label].op == Op::Case) {
      const Operands values = function_.operandsOf(label);
      taint.needsUnlistedValue |= values.size() == 1 && values[0].word != 0;
    } else if (function_[label].op == Op::Else) {
      const Fingerprint selector = selectorOf(construct);
      const bool isRepeated = selector != 0 && std::exchange(taint.selector, selector) == selector;
      taint.needsUnlistedValue |= isRepeated || followsElse(construct);
    }
  }

  void visitPhi(SpvId phi, SpvId marker) {
    const Operands pairs = function_.operandsOf(phi);
    const SpvId construct = parents_[phi.position()];
    if (function_[marker].op == Op::Loop) {
      taints_[phi.position()] = of(function_.incoming(phi, marker));
      return;
    }
    for (std::size_t index = 0; index < pairs.size(); index += 2) {
      const SpvId edge = pairs[index].id();
      for (Taint taint : of(pairs[index + 1].id())) {
        passEdge(taint, edge, construct);
        add(phi, taint, taint.leaf, paths_.ofEdge(edge, marker));
      }
    }
    Taints& taints = taints_[phi.position()];
    const auto isSetOnAnEdge = [&](const Taint& taint) {
      for (std::size_t index = 1; index < pairs.size(); index += 2) {
        if (std::ranges::none_of(of(pairs[index].id()), [&](const Taint& each) { return each.isLike(taint); })) {
          return true;
        }
      }
      return false;
    };
    if (function_[marker].op == Op::End && function_[construct].op == Op::Loop) {
      // The loop's edges show only how its first iteration ends.
      std::erase_if(taints, [&](const Taint& taint) { return !taint.read && isSetOnAnEdge(taint); });
      for (Taint& taint : taints) {
        taint.when = widenPastLoop(taint, pairs);
      }
    }
    for (Taint& taint : taints) {
      taint.branch = !taint.branch && isSetOnAnEdge(taint) ? construct : taint.branch;
    }
  }

  /// What holds on every edge out of a loop holds behind it, however many iterations it took.
  Condition widenPastLoop(const Taint& taint, Operands pairs) {
    Condition always = conditions::kAlways;
    for (std::size_t index = 1; index < pairs.size(); index += 2) {
      const Taints& incoming = of(pairs[index].id());
      const auto like = std::ranges::find_if(incoming, [&](const Taint& each) { return each.isLike(taint); });
      always = diagram_.both(always, like != incoming.end() ? like->when : conditions::kNever);
    }
    return taint.read ? diagram_.either(taint.when, always) : always;
  }

  /// From here on, the loop's phis stand for their values in later iterations.
  void visitRepeat(SpvId repeat) {
    for (const SpvId phi : function_.phisOf(function_.operand(repeat))) {
      const Taints next = of(function_.incoming(phi, repeat));
      std::erase_if(taints_[phi.position()], [&](const Taint& taint) {
        const Condition before = diagram_.both(paths_.at(repeat), taint.when);
        return std::ranges::none_of(
            next, [&](const Taint& each) { return each.isLike(taint) && diagram_.implies(before, each.when); });
      });
      for (const Taint& taint : next) {
        if (taint.read) {
          add(phi, taint, taint.leaf, paths_.at(repeat));
        }
      }
    }
  }

  void visitMark(SpvId id) {
    if (isUnsetMark(id)) {
      for (Word leaf = 0; leaf < countOf(id); ++leaf) {
        taints_[id.position()].push_back({leaf, id, leaf});
      }
      return;
    }
    for (const Taint& taint : of(function_.operand(id))) {
      if (!taint.read && function_[taint.variable].annotations == function_[id].annotations) {
        lastReads_[{taint.variable, taint.variableLeaf}] = {id, diagram_.implies(paths_.at(id), taint.when)};
      }
    }
  }

  Taint withRead(Taint taint) const {
    const auto found = taint.read ? lastReads_.end() : lastReads_.find({taint.variable, taint.variableLeaf});
    if (found != lastReads_.end()) {
      std::tie(taint.read, taint.isCertain) = found->second;
    }
    return taint;
  }

  /// Returns whether the instruction only moves leaves.
  bool visitCopy(SpvId id) {
    const Operands operands = function_.operandsOf(id);
    const auto operand = [&](std::size_t index) { return operands[index].id(); };
    switch (function_[id].op) {
      case Op::CopyObject:
      case Op::CopyLogical:
        taints_[id.position()] = of(operand(0));
        return true;
      case Op::CompositeExtract:
        if (const std::optional<Word> offset = leaves_.offsetOf(typeOf(operand(0)), operands.subspan(1))) {
          copyLeaves(id, operand(0), *offset, countOf(id), 0);
        }
        return true;
      case Op::CompositeInsert:
        if (const std::optional<Word> offset = leaves_.offsetOf(typeOf(id), operands.subspan(2))) {
          const Word end = *offset + countOf(operand(0));
          copyLeaves(id, operand(1), 0, *offset, 0);
          copyLeaves(id, operand(0), 0, end - *offset, *offset);
          copyLeaves(id, operand(1), end, countOf(id) - end, end);
        }
        return true;
      case Op::CompositeConstruct:
        for (Word index = 0, first = 0; index < operands.size(); first += countOf(operand(index++))) {
          copyLeaves(id, operand(index), 0, countOf(operand(index)), first);
        }
        return true;
      case Op::VectorShuffle:
        for (Word leaf = 0; leaf + 2 < operands.size(); ++leaf) {
          const Word from = operands[leaf + 2].word;
          const bool isFirst = from < countOf(operand(0));
          copyLeaves(id, operand(isFirst ? 0 : 1), isFirst ? from : from - countOf(operand(0)), 1, leaf);
        }
        return true;
      case Op::VectorExtractDynamic:
        // Any component may be meant, so all must be unset.
        if (of(operand(0)).size() >= countOf(operand(0))) {
          copyLeaves(id, operand(0), 0, 1, 0);
        }
        return true;
      case Op::VectorInsertDynamic:
        return true;
      default:
        return false;
    }
  }

  /// The condition under which the result depends on the operand.
  Condition relevanceOf(SpvId id, std::size_t index) {
    const Op op = function_[id].op;
    if (op != Op::LogicalAnd && op != Op::LogicalOr && (op != Op::Select || index == 0)) {
      return conditions::kAlways;
    }
    const SpvId guard = function_.operand(id, op == Op::Select ? 0 : 1 - index);
    if (module_.opOf(typeOf(guard)) != Op::TypeBool) {
      return conditions::kNever;
    }
    const bool needsTruth = op == Op::Select ? index == 1 : op == Op::LogicalAnd;
    return needsTruth ? paths_.truthOf(guard) : diagram_.negate(paths_.truthOf(guard));
  }

  void visitComputation(SpvId id) {
    constexpr Word kMaxSpread = 16;
    const Op op = function_[id].op;
    const Operands operands = function_.operandsOf(id);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const SpvId operand = operands[index].isId() ? operands[index].id() : SpvId();
      if (of(operand).empty()) {
        continue;
      }
      const Condition relevance = relevanceOf(id, index);
      if (op == Op::Select && index != 0) {
        copyLeaves(id, operand, 0, countOf(id), 0, relevance);
        continue;
      }
      // Arithmetic on a variable that nothing at all has set is a mistake whatever becomes of the result.
      if (isUnsetMark(operand) && countOf(operand) == 1 && relevance == conditions::kAlways) {
        takeEffect(id, operand, conditions::kAlways);
      }
      const bool keepsLeaves = countOf(operand) == countOf(id) && isComponentWise(module_, op, operands);
      for (const Taint& taint : of(operand)) {
        const Taint computed = withRead(taint);
        for (Word leaf = 0; computed.read && leaf < (keepsLeaves ? 1 : std::min(countOf(id), kMaxSpread)); ++leaf) {
          add(id, computed, keepsLeaves ? taint.leaf : leaf, relevance);
        }
      }
    }
  }

  /// Whether the rest of the pipeline may look at all that is stored. A struct often has members that go unused.
  bool isEffectiveStore(SpvId pointer, SpvId value) const {
    const StorageClass storage = module_.storageOf(typeOf(pointer));
    if (storage == StorageClass::Function && function_.opOf(function_.rootOf(pointer)) != Op::FunctionParameter) {
      return false;
    }
    return storage != StorageClass::Private && storage != StorageClass::RayPayloadKHR &&
           storage != StorageClass::CallableDataKHR && !isAggregate(value);
  }

  bool isAggregate(SpvId value) const {
    return module_.opOf(typeOf(value)) == Op::TypeStruct || module_.isArray(typeOf(value));
  }

  void takeEffect(SpvId effect, SpvId value, Condition path) {
    // Only a caller can tell whether it uses what a function that nothing calls leaves in its `out` parameters.
    const bool isForCaller = function_[effect].op == Op::Store &&
                             module_.storageOf(typeOf(function_.operand(effect))) == StorageClass::Function;
    for (const Taint& each : of(value)) {
      const Taint taint = withRead(each);
      if (!taint.read || diagram_.both(path, taint.when) == conditions::kNever || diagram_.isExhausted() ||
          (isForCaller && unsetMarkOf(function_, taint.read) == UnsetMark::Return)) {
        continue;
      }
      const auto [found, isNew] = useIndices_.try_emplace(taint.variable, uses_.size());
      if (isNew) {
        uses_.push_back(
            {taint.variable, taint.read, {}, taint.isCertain, taint.needsUnlistedValue, taint.branch, effect});
      }
      if (uses_[found->second].needsUnlistedValue && !taint.needsUnlistedValue) {
        uses_[found->second] = {taint.variable, taint.read, {}, taint.isCertain, false, taint.branch, effect};
      }
      if (UnsetUse& use = uses_[found->second]; use.read == taint.read && use.isCertain == taint.isCertain) {
        use.leaves.insert(taint.variableLeaf);
      }
    }
  }

  void visitLoad(SpvId id) {
    const auto found = unwrittenMemory_.find(function_.rootOf(function_.operand(id)));
    for (Word leaf = 0; found != unwrittenMemory_.end() && leaf < countOf(id); ++leaf) {
      add(id, {.variable = found->second, .variableLeaf = kWholeVariable}, leaf);
    }
  }

  void visit(SpvId id) {
    const Op op = function_[id].op;
    const Operands operands = function_.operandsOf(id);
    if (unsetMarkOf(function_, id)) {
      visitMark(id);
      return;
    }
    if (op == Op::Repeat) {
      visitRepeat(id);
    } else if (op == Op::Load) {
      visitLoad(id);
    }
    if (std::ranges::all_of(operands, [&](Operand each) { return !each.isId() || of(each.id()).empty(); })) {
      return;
    }
    if (op == Op::Store) {
      takeEffect(id, operands[0].id(), paths_.at(id));
      takeEffect(id, isEffectiveStore(operands[0].id(), operands[1].id()) ? operands[1].id() : SpvId(), paths_.at(id));
    } else if (isMarker(op) || isTerminator(op) || effectOf(module_, op, operands) == Effect::Writes) {
      for (const Operand operand : operands) {
        takeEffect(id, operand.isId() && !isAggregate(operand.id()) ? operand.id() : SpvId(), paths_.at(id));
      }
    } else if (!visitCopy(id)) {
      visitComputation(id);
    }
  }

  /// As a leaf, for an element that an unknown index selects.
  static constexpr Word kWholeVariable = Leaves::kMaxCount + 1;

  const Module& module_;
  const Function& function_;
  Leaves leaves_;
  PathConditions paths_;
  conditions::DecisionDiagram& diagram_;
  std::vector<SpvId> parents_;
  std::vector<Taints> taints_;
  const Taints none_;
  /// From a variable in memory to its mark.
  std::map<SpvId, SpvId> unwrittenMemory_;
  /// By variable and leaf: the read, and whether the leaf is unset on every path to it.
  std::map<std::pair<SpvId, Word>, std::pair<SpvId, bool>> lastReads_;
  std::vector<UnsetUse> uses_;
  std::map<SpvId, std::size_t> useIndices_;
};

}  // namespace

std::vector<UnsetUse> traceUnsetValues(Module& module, const Function& function) {
  return UnsetFlow(module, function).run();
}

}  // namespace shaderd::spirv
