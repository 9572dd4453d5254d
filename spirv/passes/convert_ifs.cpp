// If-conversion. A branch takes four instructions, so `a && b` and `c ? x : y` on cheap operands are better without.

#include "spirv/ir/debug_marks.h"
#include "spirv/passes/passes.h"
#include "spirv/passes/rewriter.h"

namespace shaderd::spirv {
namespace {

/// How many instructions may run needlessly, in each arm.
constexpr std::uint32_t kMaxSpeculated = 3;
constexpr std::uint32_t kMaxSelects = 4;

/// Whether an instruction is quick, and harmless for any operands. An integer division by zero may trap.
bool canSpeculate(Op op) {
  return (op >= Op::VectorShuffle && op <= Op::CompositeInsert) || (op >= Op::ConvertFToU && op <= Op::FConvert) ||
         (op >= Op::Bitcast && op <= Op::FMul) || op == Op::VectorTimesScalar || (op >= Op::Any && op <= Op::Not);
}

class IfConverter final : public Rewriter {
 public:
  IfConverter(const Function& source, Builder& builder, Version version)
      : Rewriter(source, builder), version_(version) {}

 private:
  bool isCheapArm(SpvId marker, SpvId construct) const {
    std::uint32_t count = 0;
    for (const SpvId id : source_.armOf(marker)) {
      const SpvId type = source_[id].type;
      const bool isCheap = canSpeculate(source_[id].op) && (module_.isScalar(type) || module_.hasFixedParts(type));
      if (isCheap ? ++count > kMaxSpeculated : !isDebugMark(module_, source_, id)) {
        return false;
      }
    }
    const SpvId last = source_.terminatorOf(marker);
    return source_[last].op == Op::Exit && source_.operand(last) == construct;
  }

  bool canConvert(SpvId construct) const {
    if (source_[construct].op != Op::If || source_.operandsOf(construct)[1] == SelectionControl::DontFlatten) {
      return false;
    }
    const InstRange phis = source_.phisOf(source_.endOf(construct));
    for (const SpvId phi : phis) {
      if (!module_.isScalar(source_[phi].type) && module_.opOf(source_[phi].type) != Op::TypeVector) {
        return false;
      }
    }
    return phis.size() <= kMaxSelects && isCheapArm(construct, construct) &&
           isCheapArm(source_[construct].link, construct);
  }

  /// Before SPIR-V 1.4, vectors are selected by as many conditions.
  SpvId conditionFor(SpvId condition, SpvId type) {
    if (version_ >= Version::V1_4 || module_.isScalar(type)) {
      return condition;
    }
    OperandList parts;
    for (Word count = module_.partCount(type); count > 0; --count) {
      parts.add(condition);
    }
    return builder_.emit(Op::CompositeConstruct, module_.vectorType(module_.boolType(), parts.size()), parts);
  }

  /// Copies an arm without its debug marks, which would then hold on the other path too. The marks behind the if say
  /// what the variables come to.
  void speculate(SpvId marker) {
    for (const SpvId id : between(after(marker), source_[marker].link)) {
      if (!isDebugMark(module_, source_, id)) {
        copyRun(id, after(id));
      }
    }
  }

  void rewriteConstruct(SpvId construct) override {
    if (!canConvert(construct)) {
      copyConstruct(construct);
      return;
    }
    speculate(construct);
    speculate(source_[construct].link);
    for (const SpvId phi : source_.phisOf(source_.endOf(construct))) {
      const Inst& inst = source_[phi];
      const OperandList pairs = takePairs(phi);
      module_.setOrigin(inst.origin);
      const SpvId condition = conditionFor(mapped(source_.operand(construct)), inst.type);
      map(phi, builder_.emit(Op::Select, inst.type, {condition, pairs[1], pairs[3]}, inst.flags));
    }
  }

  Version version_;
};

}  // namespace

Function convertIfs(Module& module, const Function& function, Version version) {
  return rewriteWith<IfConverter>("if-conversion", module, function, version);
}

}  // namespace shaderd::spirv
