// One walk that folds and numbers every pure instruction, and takes the known arm of a branch.
//
// A load is numbered too, together with the *version* of its memory. A write gives a region a new version, and so does
// the start of a loop that writes it. A store enters its value as the load of the new version.
#include <algorithm>
#include <unordered_map>

#include "spirv/passes/folder.h"
#include "spirv/passes/memory.h"
#include "spirv/passes/passes.h"
#include "spirv/passes/rewriter.h"

namespace shaderd::spirv {
namespace {

class Simplifier final : public Rewriter {
 public:
  Simplifier(const Function& source, Builder& builder, const SimplifyOptions& options)
      : Rewriter(source, builder), values_(source.size()), folder_(builder, values_, options) {}

 private:
  OperandList keyOfLoad(SpvId pointer, SpvId type) {
    if (isReadOnly(module_, builder_.function(), pointer)) {
      return {Op::Load, type, pointer};
    }
    // Only what is given the pointer of a local variable can write that.
    const SpvId region = regionOf(module_, builder_.function(), pointer);
    return {Op::Load, type, pointer, std::max(versions_[region], region.isLocal() ? 0 : lastUnknownWrite_)};
  }

  /// Gives a new version to each region that an instruction may write. It need not have been copied yet.
  void noteWrites(SpvId id) {
    const Op op = source_[id].op;
    const Operands operands = source_.operandsOf(id);
    for (const Operand operand : op == Op::Store ? Operands(operands.first(1)) : operands) {
      if (operand.isId() && module_.isPointer(source_.typeOf(module_, operand.id()))) {
        versions_[mapped(regionOf(module_, source_, operand.id()))] = ++clock_;
      }
    }
    if (op != Op::Store || isObservable(module_, source_, operands)) {
      lastUnknownWrite_ = ++clock_;
    }
  }

  bool writes(SpvId id) const {
    const Op op = source_[id].op;
    return !isMarker(op) && !isTerminator(op) && op != Op::Phi &&
           effectOf(module_, op, source_.operandsOf(id)) == Effect::Writes;
  }

  SpvId load(SpvId id) {
    const OperandList key = keyOfLoad(mapped(source_.operand(id)), source_[id].type);
    SpvId value = values_.find(key);
    if (!value) {
      value = copy(id);
      values_.add(key, value);
    } else if (source_[id].flags.has(InstFlag::NonUniform)) {
      builder_.setFlags(value, {InstFlag::NonUniform});
    }
    return value;
  }

  void store(SpvId id) {
    const SpvId pointer = mapped(source_.operand(id));
    const SpvId value = mapped(source_.operand(id, 1));
    const bool isLocal = regionOf(module_, builder_.function(), pointer).isLocal();
    if (isLocal && module_.opOf(value) == Op::Undef) {
      return;
    }
    noteWrites(id);
    copy(id);
    values_.add(keyOfLoad(pointer, typeOf(value)), value);
  }

  SpvId rewrite(SpvId id) override {
    const Inst& inst = source_[id];
    const Operands operands = source_.operandsOf(inst);
    const bool isAccess = inst.op == Op::Load || inst.op == Op::Store;
    if (isAccess && !isObservable(module_, source_, operands)) {
      if (inst.op == Op::Load) {
        return load(id);
      }
      store(id);
      return {};
    }
    if (writes(id)) {
      noteWrites(id);
    } else if (inst.type && !inst.annotations && effectOf(module_, inst.op, operands) == Effect::None) {
      return folder_.make({inst.op, inst.type, mappedOperands(id), inst.flags});
    }
    return copy(id);
  }

  void enter(SpvId marker) override {
    const Op op = source_[marker].op;
    if (!opensConstruct(op)) {
      values_.closeScope();
    }
    if (op != Op::End) {
      values_.openScope();
    }
    for (const SpvId id : between(marker, op == Op::Loop ? source_.endOf(marker) : marker)) {
      if (writes(id)) {
        noteWrites(id);
      }
    }
  }

  void rewriteIf(SpvId construct) {
    const SpvId condition = mapped(source_.operand(construct));
    const SpvId otherwise = source_[construct].link;
    if (const std::optional<std::uint64_t> known = module_.constantBits(condition)) {
      copyArm(*known != 0 ? construct : otherwise);
      bindPhis(source_[otherwise].link);
    } else if (builder_.function().opOf(condition) == Op::LogicalNot) {
      map(construct, builder_.open(Op::If, {builder_.function().operand(condition), source_.operandsOf(construct)[1]}));
      enter(construct);
      copyArm(otherwise);
      copyMarker(otherwise);
      copyArm(construct);
      copyMarker(source_[otherwise].link);
    } else {
      copyConstruct(construct);
    }
  }

  /// What remains is a block, with the selected case and those that it falls into.
  void rewriteKnownSwitch(SpvId construct, SpvId selector) {
    SpvId label = source_.caseFor(module_, construct, selector);
    map(construct, builder_.open(Op::Block));
    enter(construct);
    carry(construct, label, {});
    for (; builder_.isReachable(); label = source_[label].link) {
      bindPhis(label);
      copyArm(label);
    }
    copyMarker(source_.endOf(construct));
  }

  void rewriteConstruct(SpvId construct) override {
    const Op op = source_[construct].op;
    if (op == Op::If) {
      rewriteIf(construct);
    } else if (op == Op::Switch && module_.isKnown(mapped(source_.operand(construct)))) {
      rewriteKnownSwitch(construct, mapped(source_.operand(construct)));
    } else {
      copyConstruct(construct);
    }
  }

  void rewriteJump(SpvId jump) override {
    if (source_[jump].op == Op::FallThrough && builder_.function().opOf(mapped(source_.operand(jump))) == Op::Block) {
      carry(jump, source_[jump].link, {});
    } else {
      Rewriter::rewriteJump(jump);
    }
  }

  /// An undefined value may as well be the one that the other edges bring.
  SpvId rewritePhi(SpvId phi, const OperandList& pairs) override {
    SpvId only;
    for (std::size_t index = 1; index < pairs.size(); index += 2) {
      const SpvId value = pairs[index].id();
      if (module_.opOf(value) != Op::Undef && ((only && value != only) || !builder_.outlivesMarker(value))) {
        return Rewriter::rewritePhi(phi, pairs);
      }
      only = module_.opOf(value) != Op::Undef ? value : only;
    }
    return only ? only : module_.undefined(source_[phi].type);
  }

  SpvId rewriteLoopPhi(SpvId phi, SpvId loop) override {
    const SpvId first = source_.incoming(phi, loop);
    const SpvId next = source_.incoming(phi, before(source_.endOf(loop)));
    return first && (!next || next == phi || next == first) ? mapped(first) : Rewriter::rewriteLoopPhi(phi, loop);
  }

  ValueTable values_;
  Folder folder_;
  /// The current version of each region.
  std::unordered_map<SpvId, std::uint32_t> versions_;
  std::uint32_t lastUnknownWrite_ = 0;
  std::uint32_t clock_ = 0;
};

}  // namespace

Function simplify(Module& module, const Function& function, const SimplifyOptions& options) {
  return rewriteWith<Simplifier>("simplification", module, function, options);
}

}  // namespace shaderd::spirv
