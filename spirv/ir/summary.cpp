#include "spirv/ir/summary.h"

#include <algorithm>
#include <array>
#include <utility>

#include "spirv/ir/access.h"
#include "spirv/ir/derived_needs.h"
#include "spirv/ir/opcodes.h"
#include "spirv/ir/verifier.h"

namespace shaderd::spirv {
namespace {

class Summarizer {
 public:
  Summarizer(const Module& module, const Function& function) : module_(module), function_(function) {}

  Summary run() {
    constexpr std::size_t kUsualSymbols = 32;
    summary_.symbols.reserve(kUsualSymbols);
    summary_.needs = function_.needs;
    note(function_.returnType);
    noteAnnotations(function_.annotations);
    for (const Inst& inst : function_.insts) {
      noteInstruction(inst);
    }
    if (module_.hasNarrowTypes()) {
      summary_.computedTypes = module_.narrowTypesIn(function_.returnType);
      for (const Inst& inst : function_.insts) {
        summary_.computedTypes |= typesComputedBy(inst);
      }
    }
    return std::move(summary_);
  }

 private:
  /// A symbol may be listed twice, which spares a set that is as large as the module.
  void note(SpvId symbol) {
    SpvId& recent = recent_[symbol.word() % recent_.size()];
    if (recent == symbol) {
      return;
    }
    recent = symbol;
    const Op op = module_.opOf(symbol);
    (op == Op::Function ? summary_.callees : summary_.symbols).push_back(symbol);
    if (op == Op::Variable || op == Op::UntypedVariableKHR) {
      summary_.variables.push_back(symbol);
    }
  }

  void noteAnnotations(AnnotationId list) {
    deriveNeeds(module_, list, summary_.needs);
    for (; list; list = module_[list].earlier) {
      for (const Operand operand : module_.operandsOf(module_[list])) {
        if (operand.isId() && operand.id().isSymbol()) {
          note(operand.id());
        }
      }
    }
  }

  void noteInstruction(const Inst& inst) {
    if (inst.type) {
      note(inst.type);
    }
    for (const Operand operand : function_.operandsOf(inst)) {
      if (operand.isId() && operand.id().isSymbol()) {
        note(operand.id());
      } else if (operand.role == Operand::Role::Access) [[unlikely]] {
        const Access access = Access::of(operand);
        noteTrait(Trait::UsesDeviceScope, access.scope == static_cast<Word>(Scope::Device));
      }
    }
    if (inst.annotations) {
      noteAnnotations(inst.annotations);
    }
    if (!inst.flags.without({InstFlag::RelaxedPrecision}).empty() || !isOrdinary(inst.op)) {
      noteTraits(inst);
      deriveNeeds(module_, function_, inst, summary_.needs);
    }
  }

  /// Whether it is one of the common instructions that have no trait and need nothing.
  static bool isOrdinary(Op op) {
    return (op >= Op::ConvertFToU && op <= Op::BitCount) || (op >= Op::VectorExtractDynamic && op <= Op::Transpose) ||
           op == Op::Load || op == Op::Store || op == Op::AccessChain || op == Op::Variable || op == Op::Phi ||
           op == Op::FunctionCall || op == Op::FunctionParameter || isReturn(op) || isMarker(op) || isJump(op);
  }

  void noteTrait(Trait trait, bool isPresent) {
    if (isPresent) {
      summary_.traits.set(trait);
    }
  }

  void noteTraits(const Inst& inst) {
    const Operands operands = function_.operandsOf(inst);
    const Op op = inst.op == Op::Verbatim ? static_cast<Op>(operands[0].word) : inst.op;
    noteTrait(Trait::Unresolved, op >= Op::ResourceOf && op <= Op::IsNodeValid);
    noteTrait(Trait::VaryingOffset, inst.flags.has(InstFlag::VaryingOffset));
    noteTrait(Trait::Precise, inst.flags.has(InstFlag::Precise));
    noteTrait(Trait::NonUniform, inst.flags.has(InstFlag::NonUniform));
    noteTrait(Trait::TakesDerivatives, takesDerivatives(op));
    noteTrait(Trait::WorksOnQuads, worksOnQuads(op));
    noteTrait(Trait::Aborts, isAbort(op));
    noteTrait(Trait::SetsMeshOutputs, inst.op == Op::SetMeshOutputsEXT);
    noteTrait(Trait::UsesDeviceScope, namesDeviceScope(module_, function_, inst));
  }

  NarrowTypes typesComputedBy(const Inst& inst) const {
    switch (inst.op) {
      case Op::Store:
      case Op::FConvert:
      case Op::SConvert:
      case Op::UConvert:
        return 0;
      case Op::Variable:
        return module_.narrowTypesIn(module_.partType(inst.type));
      case Op::Load:
      case Op::CopyObject:
        return module_.opOf(inst.type) == Op::TypeStruct || module_.isArray(inst.type)
                   ? module_.narrowTypesIn(inst.type)
                   : 0;
      default:
        break;
    }
    NarrowTypes computed = module_.narrowTypesIn(inst.type);
    for (const Operand operand : function_.operandsOf(inst)) {
      computed |= operand.isId() ? module_.narrowTypesIn(function_.typeOf(module_, operand.id())) : 0;
    }
    return computed;
  }

  const Module& module_;
  const Function& function_;
  Summary summary_;
  std::array<SpvId, 256> recent_{};
};

}  // namespace

FunctionRef seal(const Module& module, Function function) {
  verifyInDebugBuilds(module, function, "lowering");
  // The spare room goes to the next builder while it is still in the processor's cache.
  function.insts.shrink_to_fit();
  function.operands.shrink_to_fit();
  Summary summary = Summarizer(module, function).run();
  return std::make_shared<const SealedFunction>(SealedFunction{std::move(function), std::move(summary)});
}

}  // namespace shaderd::spirv
