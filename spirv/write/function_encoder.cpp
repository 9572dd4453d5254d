// One pass from the first instruction to the last. Each marker of a construct becomes a label, which gets its id when
// it is first named, and its block when the pass reaches it: a *join*. A jump records its *edge*, the block that it
// leaves, in a list on its marker, and the join makes each phi's operands from that list. Only the phis of a loop need
// a value that comes later, and are patched at the loop's end.
//
// An empty arm gets no block. An `If` that only decides whether to jump needs no construct, and at the start of a
// loop's body it becomes the test in the loop's header.
#include "spirv/write/function_encoder.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "spirv/ir/debug_marks.h"
#include "spirv/ir/opcodes.h"
#include "spirv/write/access_operands.h"

namespace shaderd::spirv {
namespace {

constexpr auto kFlagDecorations = std::to_array<std::pair<InstFlag, Decoration>>({
    {InstFlag::RelaxedPrecision, Decoration::RelaxedPrecision},
    {InstFlag::NoContraction, Decoration::NoContraction},
    {InstFlag::NonUniform, Decoration::NonUniform},
});

class FunctionEncoder {
 public:
  FunctionEncoder(Module& module, const Function& function, ResultIds& ids, SourceLocator* locator, bool keepsOrigins)
      : module_(module), function_(function), ids_(ids), locator_(locator), slots_(function.size()) {
    // Labels and branches outnumber the markers that they stand for.
    result_.code = Code(function.size() + function.size() / 8, keepsOrigins);
    result_.names = Code(function.size() / 8, keepsOrigins);
  }

  EncodedFunction run() {
    writeHead();
    writeRun(SpvId::local(function_.parameterCount), SpvId::local(function_.size()));
    write(Op::FunctionEnd, {});
    return std::move(result_);
  }

 private:
  /// What an instruction has become.
  struct Slot {
    /// A value's result id, or the label that a marker stands for.
    SpvId id;
    /// The block that an edge leaves, or that a sampled image was last made in.
    SpvId block;
    /// For a marker, the last edge to it; for a jump, the edge before.
    SpvId edge;
  };

  /// An `If` that only decides whether to jump, and so needs no construct of its own.
  struct ConditionalJump {
    SpvId jump;
    SpvId onward;
    bool jumpsIfTrue = false;
  };

  Slot& slotOf(SpvId local) { return slots_[local.position()]; }

  void write(Op op, Operands operands) {
    if (locator_ != nullptr) {
      locate(op);
    }
    result_.code.add(op, {}, {}, operands, origin_);
  }

  void writeDebugInstruction(OperandList operands) {
    for (Operand& operand : operands) {
      operand = operand.isId() ? addSymbol(operand.id()) : operand;
    }
    const SpvId type = addSymbol(module_.voidType());
    result_.code.add(Op::ExtInst, type, ids_.newId(), operands, origin_);
  }

  void restate(OperandList& stated, const OperandList& wanted) {
    if (!std::ranges::equal(stated, wanted)) {
      writeDebugInstruction(stated = wanted);
    }
  }

  /// States the scope and the line of the next instruction, where SPIR-V lets another stand before that.
  void locate(Op next, bool hasLine = true) {
    const bool followsMerge = std::exchange(followsMerge_, next == Op::SelectionMerge || next == Op::LoopMerge);
    if (followsMerge || next == Op::Phi || next == Op::Variable || next == Op::FunctionParameter ||
        next == Op::FunctionEnd) {
      return;
    }
    restate(scope_, locator_->scopeOf(function_.id, origin_));
    if (hasLine) {
      restate(line_, locator_->lineOf(origin_));
    }
  }

  SpvId addSymbol(SpvId symbol) {
    result_.addedSymbols.push_back(symbol);
    return ids_.idOf(symbol);
  }

  SpvId idOf(SpvId value) {
    if (!value.isLocal()) {
      return ids_.idOf(value);
    }
    // SPIR-V wants a sampled image to be made in the block that uses it.
    if (function_[value].op == Op::SampledImage && slotOf(value).block != block_) [[unlikely]] {
      writeInstruction(value);
    }
    return slotOf(value).id;
  }

  SpvId labelOf(SpvId marker) {
    Slot& slot = slotOf(marker);
    return slot.id = slot.id ? slot.id : ids_.newId();
  }

  void startBlock(SpvId label) {
    block_ = label;
    scope_.clear();
    line_.clear();
    result_.code.add(Op::Label, {}, label, {}, origin_);
  }

  void annotate(SpvId id, InstFlags flags, AnnotationId annotations) {
    if (annotations) {
      ids_.writeAnnotations(id, annotations, result_.names, result_.decorations);
    }
    for (const auto& [flag, decoration] : kFlagDecorations) {
      if (flags.has(flag)) {
        result_.decorations.add(Op::Decorate, {}, id, {decoration}, origin_);
      }
    }
  }

  void define(SpvId local, Op op, Operands operands) {
    const Inst& inst = function_[local];
    if (locator_ != nullptr) {
      locate(op, !isDebugMark(module_, function_, local));
    }
    const SpvId id = slotOf(local).id = ids_.newId();
    result_.code.add(op, ids_.idOf(inst.type), id, operands, origin_);
    if (inst.annotations || !inst.flags.empty()) {
      annotate(id, inst.flags, inst.annotations);
    }
  }

  void writeHead() {
    OperandList signature = {function_.returnType};
    for (const SpvId parameter : function_.parameters()) {
      signature.add(function_[parameter].type);
    }
    const SpvId id = ids_.idOf(function_.id);
    const SpvId type = addSymbol(module_.intern(Op::TypeFunction, {}, signature));
    origin_ = function_.origin;
    result_.code.add(Op::Function, ids_.idOf(function_.returnType), id, {function_.control, type}, origin_);
    annotate(id, function_.flags, function_.annotations);
    for (const SpvId parameter : function_.parameters()) {
      origin_ = function_[parameter].origin;
      writeInstruction(parameter);
    }
    origin_ = function_.origin;
    startBlock(ids_.newId());
    for (const SpvId local : function_.all()) {
      if (function_[local].op == Op::Variable) {
        origin_ = function_[local].origin;
        writeInstruction(local);
      }
    }
    if (locator_ != nullptr) {
      origin_ = function_.origin;
      locate(Op::ExtInst);
      writeDebugInstruction(locator_->functionDefinitionOf(function_.id));
    }
  }

  /// Whether it is written elsewhere, or cannot be: only a variable or a parameter can hold a variable of the source.
  bool isLeftOut(SpvId local) const {
    const Op op = function_[local].op;
    if (const SpvId declared = op == Op::ExtInst ? declaredPointerOf(module_, function_, local) : SpvId()) {
      return function_.opOf(declared) != Op::Variable && function_.opOf(declared) != Op::FunctionParameter;
    }
    return op == Op::Variable || (op == Op::SampledImage && function_.isOptimized);
  }

  bool isNegativeConstant(SpvId value) const {
    if (module_.opOf(value) != Op::Constant) {
      return false;
    }
    const Definition type = module_.definitionOf(module_.typeOf(value));
    const bool hasSign = type.op() == Op::TypeInt && type.word(3) != 0;
    return hasSign && (*module_.constantBits(value) >> (type.word(2) - 1) & 1) != 0;
  }

  void writeInstruction(SpvId local) {
    const Inst& inst = function_[local];
    const bool isVerbatim = inst.op == Op::Verbatim;
    const Op op = isVerbatim ? static_cast<Op>(function_.operandsOf(inst)[0].word) : inst.op;
    OperandList operands;
    for (const Operand operand : function_.operandsOf(inst).subspan(isVerbatim ? 1 : 0)) {
      if (operand.role == Operand::Role::Access) [[unlikely]] {
        const auto idOfScope = [this](Scope scope) {
          return addSymbol(module_.uintConstant(static_cast<Word>(scope)));
        };
        addAccessOperands(Access::of(operand), op, ids_.forms(), idOfScope, operands);
      } else if (inst.op == Op::AccessChain && operand.isId() && isNegativeConstant(operand.id())) [[unlikely]] {
        // Folding can make an index negative on a path that never runs, and such a constant makes a module invalid.
        operands.add(addSymbol(module_.uintConstant(0)));
      } else {
        operands.add(operand.isId() ? idOf(operand.id()) : operand);
      }
    }
    if (inst.type) {
      define(local, op, operands);
      slotOf(local).block = block_;
    } else {
      write(op, operands);
    }
  }

  void writeRun(SpvId first, SpvId end) {
    for (SpvId local = first; local < end; local = after(local)) {
      const Op op = function_[local].op;
      origin_ = function_[local].origin;
      if (opensConstruct(op)) {
        writeConstruct(local);
        local = before(function_.afterPhis(function_.endOf(local)));
      } else if (isJump(op)) {
        writeJump(local);
      } else if (!isLeftOut(local)) {
        writeInstruction(local);
      }
    }
  }

  void writeArm(SpvId marker) { writeRun(function_.afterPhis(marker), function_[marker].link); }

  /// Records that the jump leaves the current block, and gives its target.
  SpvId takeEdge(SpvId jump) {
    const SpvId marker = function_[jump].link;
    slotOf(jump).block = block_;
    slotOf(jump).edge = std::exchange(slotOf(marker).edge, jump);
    return labelOf(marker);
  }

  void writeJump(SpvId jump) {
    if (function_[jump].op != Op::Repeat) {
      // The last block of a loop's body may be its continue target already.
      if (const SpvId target = takeEdge(jump); target != block_) {
        write(Op::Branch, {target});
      }
    } else if (const SpvId header = labelOf(function_.operand(jump)); function_[jump].operandCount > 1) {
      write(Op::BranchConditional, {idOf(function_.operand(jump, 1)), header, takeEdge(jump)});
    } else {
      write(Op::Branch, {header});
    }
  }

  SpvId incomingId(SpvId phi, SpvId edge) {
    const SpvId value = edge ? function_.incoming(phi, edge) : SpvId();
    return value ? idOf(value) : addSymbol(module_.undefined(function_[phi].type));
  }

  /// Starts the block of a marker, with its phis.
  void writeJoin(SpvId marker) {
    origin_ = function_[marker].origin;
    if (labelOf(marker) != block_) {
      startBlock(labelOf(marker));
    }
    SmallVector<SpvId, 4> edges;
    for (SpvId edge = slotOf(marker).edge; edge; edge = isJump(function_[edge].op) ? slotOf(edge).edge : SpvId()) {
      edges.push_back(edge);
    }
    for (const SpvId phi : function_.phisOf(marker)) {
      origin_ = function_[phi].origin;
      OperandList pairs;
      for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
        pairs.append(Operands{incomingId(phi, *edge), slotOf(*edge).block});
      }
      if (edges.size() == 1) {
        slotOf(phi).id = pairs[0].id();
      } else {
        define(phi, Op::Phi, pairs);
      }
    }
  }

  /// Whether the arm does nothing but leave its construct.
  bool isEmptyArm(SpvId marker, SpvId construct) const {
    const SpvId first = after(marker);
    return function_[first].op == Op::Exit && function_.operand(first) == construct;
  }

  std::optional<ConditionalJump> asConditionalJump(SpvId construct) const {
    if (function_[construct].op != Op::If) {
      return std::nullopt;
    }
    const SpvId otherwise = function_[construct].link;
    const bool jumpsIfTrue = isEmptyArm(otherwise, construct);
    const SpvId jumping = jumpsIfTrue ? construct : otherwise;
    const SpvId staying = jumpsIfTrue ? otherwise : construct;
    const Inst& jump = function_[after(jumping)];
    // A `break` of the source keeps an instruction of its own, unless it was optimized.
    const bool mayMerge = function_.isOptimized || jump.origin == function_[construct].origin;
    if (!mayMerge || !isJump(jump.op) || isEmptyArm(jumping, construct) || !isEmptyArm(staying, construct)) {
      return std::nullopt;
    }
    return ConditionalJump{after(jumping), after(staying), jumpsIfTrue};
  }

  /// The first construct or terminator from `first` on.
  SpvId endOfStraightRun(SpvId first) const {
    while (!opensConstruct(function_[first].op) && !isTerminator(function_[first].op)) {
      first = after(first);
    }
    return first;
  }

  void writeConditionalJump(SpvId construct, const ConditionalJump& test) {
    const SpvId end = function_.endOf(construct);
    const SpvId last = endOfStraightRun(function_.afterPhis(end));
    const SpvId target = takeEdge(test.jump);
    const bool endsBody = function_.isOptimized && function_[last].op == Op::Continue &&
                          after(last) == function_[last].link && !slotOf(after(last)).edge;
    if (endsBody) {
      slotOf(end).id = labelOf(after(last));
    }
    const SpvId onward = takeEdge(test.onward);
    write(Op::BranchConditional,
          {idOf(function_.operand(construct)), test.jumpsIfTrue ? target : onward, test.jumpsIfTrue ? onward : target});
    writeJoin(end);
  }

  void writeIf(SpvId construct) {
    const SpvId otherwise = function_[construct].link;
    const SpvId end = function_[otherwise].link;
    const bool skipsElse = isEmptyArm(otherwise, construct);
    const bool skipsThen = !skipsElse && isEmptyArm(construct, construct);
    const SpvId condition = idOf(function_.operand(construct));
    write(Op::SelectionMerge, {labelOf(end), function_.operandsOf(construct)[1]});
    write(Op::BranchConditional, {condition, skipsThen ? takeEdge(after(construct)) : labelOf(construct),
                                  skipsElse ? takeEdge(after(otherwise)) : labelOf(otherwise)});
    for (const SpvId marker : {construct, otherwise}) {
      if (!(marker == construct ? skipsThen : skipsElse)) {
        writeJoin(marker);
        writeArm(marker);
      }
    }
    writeJoin(end);
  }

  void writeSwitch(SpvId construct) {
    const SpvId end = function_.endOf(construct);
    const SpvId selector = function_.operand(construct);
    slotOf(construct).block = block_;
    SpvId skipped;
    OperandList operands = {idOf(selector), SpvId()};
    for (SpvId label = function_[construct].link; label != end; label = function_[label].link) {
      const Operands values = function_.operandsOf(label);
      const bool isSkipped =
          values.size() == 1 && isEmptyArm(label, construct) && function_[before(label)].op != Op::FallThrough;
      skipped = isSkipped ? label : skipped;
      slotOf(label).edge = construct;
      const SpvId target = isSkipped ? takeEdge(after(label)) : labelOf(label);
      operands[1] = values[0].word != 0 ? target : operands[1];
      for (std::size_t index = 1; index < values.size(); index += 2) {
        operands.append(module_.literalOf(function_.typeOf(module_, selector), caseValue(values, index)));
        operands.add(target);
      }
    }
    write(Op::SelectionMerge, {labelOf(end), function_.operandsOf(construct)[1]});
    write(Op::Switch, operands);
    for (SpvId label = function_[construct].link; label != end; label = function_[label].link) {
      if (label != skipped) {
        writeJoin(label);
        writeArm(label);
      }
    }
    writeJoin(end);
  }

  /// SPIR-V has no plain block, but a switch with one case does the same.
  void writeBlock(SpvId construct) {
    const SpvId end = function_[construct].link;
    write(Op::SelectionMerge, {labelOf(end), SelectionControl::None});
    write(Op::Switch, {addSymbol(module_.uintConstant(0)), labelOf(construct)});
    writeJoin(construct);
    writeArm(construct);
    writeJoin(end);
  }

  void writeLoop(SpvId loop) {
    const SpvId continuing = function_[loop].link;
    const SpvId end = function_[continuing].link;
    const SpvId entry = block_;
    write(Op::Branch, {labelOf(loop)});
    startBlock(labelOf(loop));
    std::vector<std::size_t> phiEnds;
    for (const SpvId phi : function_.phisOf(loop)) {
      define(phi, Op::Phi, {incomingId(phi, loop), entry, SpvId(), SpvId()});
      phiEnds.push_back(result_.code.words().size());
    }

    // A test at the start of the body can be part of the header.
    SpvId body = function_.afterPhis(loop);
    const SpvId first = endOfStraightRun(body);
    const std::optional<ConditionalJump> test = asConditionalJump(first);
    const bool headerTests = test && function_[test->jump].link == end;
    if (headerTests) {
      writeRun(std::exchange(body, first), first);
    }
    OperandList operands = {labelOf(end), labelOf(continuing)};
    operands.append(function_.operandsOf(loop));
    origin_ = function_[loop].origin;
    write(Op::LoopMerge, operands);
    if (!headerTests) {
      const SpvId label = ids_.newId();
      write(Op::Branch, {label});
      startBlock(label);
    }
    writeRun(body, continuing);

    writeJoin(continuing);
    writeArm(continuing);
    const SpvId repeat = after(continuing) != end ? before(end) : SpvId();
    if (!repeat) {
      write(Op::Branch, {labelOf(loop)});
    }
    for (const SpvId phi : function_.phisOf(loop)) {
      const std::size_t phiEnd = phiEnds[phi.position() - after(loop).position()];
      result_.code.patch(phiEnd - 2, incomingId(phi, repeat));
      result_.code.patch(phiEnd - 1, block_);
    }
    writeJoin(end);
  }

  void writeConstruct(SpvId construct) {
    const Op op = function_[construct].op;
    if (const std::optional<ConditionalJump> test = asConditionalJump(construct)) {
      writeConditionalJump(construct, *test);
    } else if (op == Op::If) {
      writeIf(construct);
    } else if (op == Op::Loop) {
      writeLoop(construct);
    } else if (op == Op::Switch) {
      writeSwitch(construct);
    } else {
      writeBlock(construct);
    }
  }

  Module& module_;
  const Function& function_;
  ResultIds& ids_;
  SourceLocator* locator_;
  std::vector<Slot> slots_;
  EncodedFunction result_;
  Origin origin_;
  SpvId block_;
  /// What the block has stated so far.
  OperandList scope_;
  OperandList line_;
  bool followsMerge_ = false;
};

}  // namespace

EncodedFunction encodeFunction(Module& module, const Function& function, ResultIds& ids, SourceLocator* locator,
                               bool keepsOrigins) {
  return FunctionEncoder(module, function, ids, locator, keepsOrigins).run();
}

}  // namespace shaderd::spirv
