// Copy propagation of aggregates. Passing an array by value, or naming one with a local, copies it, and a varying index
// keeps that copy in memory, which is slow on a GPU. If it is only read, and the original cannot change, the original
// serves as well.
#include <algorithm>
#include <unordered_map>

#include "spirv/ir/access.h"
#include "spirv/ir/debug_marks.h"
#include "spirv/passes/passes.h"
#include "spirv/passes/rewriter.h"

namespace shaderd::spirv {
namespace {

/// A global variable and the indices that lead to a part of it. Those that are constants are of the type `uint`.
using GlobalPart = OperandList;

class CopyFinder {
 public:
  CopyFinder(Module& module, const Function& function) : module_(module), function_(function) {}

  /// Gives the original of each local variable that is an unchanged copy.
  std::unordered_map<SpvId, GlobalPart> run() {
    parents_ = findParents(function_);
    for (const SpvId id : function_.all()) {
      for (const Operand operand : isDebugMark(module_, function_, id) ? Operands() : function_.operandsOf(id)) {
        const SpvId root = operand.isId() ? function_.rootOf(operand.id()) : SpvId();
        if (function_.opOf(root) == Op::Variable) {
          noteUse(id, root);
        }
      }
    }
    std::erase_if(originals_, [](const auto& each) { return each.second.empty(); });
    return std::move(originals_);
  }

 private:
  /// The first use must be the one store, in the arm of the variable, so that its indices are in scope for the others.
  void noteUse(SpvId user, SpvId variable) {
    const Inst& inst = function_[user];
    const auto [original, isFirst] = originals_.try_emplace(variable);
    if (isFirst && inst.op == Op::Store && function_.operand(user) == variable &&
        parents_[user.position()] == parents_[variable.position()]) {
      original->second = originalOf(function_.operand(user, 1));
    } else if (inst.op != Op::AccessChain && (inst.op != Op::Load || !isSmall(inst.type))) {
      original->second.clear();
    }
  }

  /// What is loaded may have to be taken out of its layout part by part.
  bool isSmall(SpvId type) const {
    constexpr Word kMaxParts = 16;
    if (module_.opOf(type) == Op::TypeStruct) {
      return std::ranges::all_of(module_.operandsOf(type), [&](Operand member) { return isSmall(member.id()); });
    }
    return !module_.isArray(type) || (module_.hasFixedParts(type) && module_.partCount(type) <= kMaxParts &&
                                      !module_.isArray(module_.partType(type)) && isSmall(module_.partType(type)));
  }

  GlobalPart partAt(SpvId pointer) {
    if (function_.opOf(pointer) != Op::AccessChain) {
      // Push constants may be indexed only uniformly.
      const StorageClass storage = module_.storageOf(module_.typeOf(pointer));
      const bool isFixed = storage == StorageClass::Uniform || storage == StorageClass::Input;
      return module_.opOf(pointer) == Op::Variable && isFixed ? GlobalPart{pointer} : GlobalPart();
    }
    GlobalPart part =
        function_[pointer].flags.has(InstFlag::NonUniform) ? GlobalPart() : partAt(function_.operand(pointer));
    for (const Operand index : function_.operandsOf(pointer).subspan(1)) {
      const std::optional<std::uint64_t> known = module_.constantBits(index.id());
      extend(part, known ? module_.uintConstant(static_cast<Word>(*known)) : index.id());
    }
    return part;
  }

  static void extend(GlobalPart& part, SpvId index) {
    if (!part.empty()) {
      part.add(index);
    }
  }

  SpvId typeAt(const GlobalPart& part) const {
    SpvId type = module_.partType(module_.typeOf(part[0].id()));
    for (const Operand index : Operands(part).subspan(1)) {
      type = module_.partType(type, static_cast<Word>(module_.constantBits(index.id()).value_or(0)));
    }
    return type;
  }

  /// Each part must be a copy of the same part of one whole.
  GlobalPart originalOfConstruction(SpvId value) {
    const Operands parts = function_.operandsOf(value);
    GlobalPart whole = parts.empty() ? GlobalPart() : originalOf(parts[0].id());
    if (whole.size() < 2 || whole.back() != module_.uintConstant(0)) {
      return {};
    }
    for (Word index = 1; index < parts.size(); ++index) {
      whole[whole.size() - 1] = module_.uintConstant(index);
      if (!std::ranges::equal(originalOf(parts[index].id()), whole)) {
        return {};
      }
    }
    whole.pop_back();
    const SpvId type = typeAt(whole);
    const bool isAlike = module_.opOf(type) == module_.opOf(function_[value].type) && module_.hasFixedParts(type) &&
                         module_.partCount(type) == parts.size() &&
                         module_.partCount(function_[value].type) == parts.size();
    // An array of blocks is one of descriptors, which a varying index must not select from.
    const bool isDescriptors = whole.size() == 1 && module_.hasDecoration(module_.partType(type), Decoration::Block);
    return isAlike && !isDescriptors ? whole : GlobalPart();
  }

  /// The part of a global that a value equals but for its layout; empty if there is none.
  GlobalPart originalOf(SpvId value) {
    switch (function_.opOf(value)) {
      case Op::Load:
        return accessIn(function_.operandsOf(value)).isOrdinary() ? partAt(function_.operand(value)) : GlobalPart();
      case Op::CopyLogical:
        return originalOf(function_.operand(value));
      case Op::CompositeConstruct:
        return originalOfConstruction(value);
      case Op::CompositeExtract: {
        GlobalPart part = originalOf(function_.operand(value));
        for (const Operand index : function_.operandsOf(value).subspan(1)) {
          extend(part, module_.uintConstant(index.word));
        }
        return part;
      }
      default:
        return {};
    }
  }

  Module& module_;
  const Function& function_;
  std::vector<SpvId> parents_;
  std::unordered_map<SpvId, GlobalPart> originals_;
};

class CopyPropagator final : public Rewriter {
 public:
  CopyPropagator(const Function& source, Builder& builder, const std::unordered_map<SpvId, GlobalPart>& originals)
      : Rewriter(source, builder), originals_(originals) {}

 private:
  SpvId pointerTo(GlobalPart part) {
    const SpvId variableType = module_.typeOf(part[0].id());
    SpvId type = module_.partType(variableType);
    for (Operand& index : std::span(part.begin() + 1, part.end())) {
      type = module_.partType(type, static_cast<Word>(module_.constantBits(index.id()).value_or(0)));
      index = mapped(index.id());
    }
    return part.size() == 1
               ? part[0].id()
               : builder_.emit(Op::AccessChain, module_.pointerType(module_.storageOf(variableType), type), part);
  }

  SpvId withoutLayout(SpvId value, SpvId type) {
    if (typeOf(value) == type) {
      return value;
    }
    OperandList parts;
    for (Word index = 0; index < module_.partCount(type); ++index) {
      const SpvId part = builder_.emit(Op::CompositeExtract, module_.partType(typeOf(value), index), {value, index});
      parts.add(withoutLayout(part, module_.partType(type, index)));
    }
    return builder_.emit(Op::CompositeConstruct, type, parts);
  }

  SpvId rewrite(SpvId id) override {
    const Op op = source_[id].op;
    if (originals_.contains(op == Op::Variable ? id : source_.rootOf(declaredPointerOf(module_, source_, id)))) {
      return {};
    }
    const bool takesPointer = op == Op::Load || op == Op::Store || op == Op::AccessChain;
    const auto original = takesPointer ? originals_.find(source_.rootOf(source_.operand(id))) : originals_.end();
    if (original == originals_.end()) {
      return copy(id);
    }
    if (op == Op::Store) {
      map(original->first, pointerTo(original->second));
      return {};
    }
    return op == Op::Load ? withoutLayout(copyRetyped(id), source_[id].type) : copyRetyped(id);
  }

  const std::unordered_map<SpvId, GlobalPart>& originals_;
};

}  // namespace

std::optional<Function> propagateCopies(Module& module, const Function& function) {
  const std::unordered_map<SpvId, GlobalPart> originals = CopyFinder(module, function).run();
  if (originals.empty()) {
    return std::nullopt;
  }
  return rewriteWith<CopyPropagator>("propagating copies", module, function, originals);
}

}  // namespace shaderd::spirv
