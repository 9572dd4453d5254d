#include "spirv/run/translate/functions.h"

#include <algorithm>
#include <utility>

#include "frontend/support/scoped_value.h"
#include "spirv/ir/opcodes.h"
#include "spirv/run/limits.h"
#include "spirv/run/refusal.h"
#include "spirv/run/translate/checks.h"
#include "spirv/run/translate/instructions.h"
#include "spirv/run/translate/memory.h"
#include "spirv/run/translate/recording.h"

namespace shaderd::spirv::run {
namespace {

/// Deeper than any shader's calls and constructs, and shallow enough for the stack of any thread that runs this.
constexpr std::size_t kMaxNesting = 1024;

/// What the copies of all functions share.
struct Walk {
  Translation& translation;
  /// Where the lanes go that end the invocation.
  Target exit = 0;
  std::size_t nesting = 0;
  std::size_t instructionCount = 0;
  /// The instructions that the cost does not hold yet.
  Word uncharged = 0;
};

class FunctionWalker {
 public:
  FunctionWalker(Walk& walk, const Function& function)
      : walk_(walk),
        translation_(walk.translation),
        assembler_(translation_.assembler),
        function_(function),
        frame_{function} {}

  /// `arguments` belong to the caller's frame.
  Registers inlineCall(Operands arguments) {
    for (const SpvId parameter : function_.parameters()) {
      const SpvId argument = arguments[parameter.position()].id();
      if (const Pointer* pointer = translation_.findPointer(argument)) {
        frame_.pointers[parameter] = *pointer;
      } else {
        frame_.values[parameter.position()] = translation_.registersOf(argument);
      }
    }
    const ScopedValue entered(translation_.frame, &frame_);
    const Origin call = translation_.module.origin();
    const Register firstCell = assembler_.addCells(0);
    recordEntry();
    assembler_.openConstruct();
    returned_ = assembler_.addTarget();
    if (std::ranges::count_if(function_.insts, isReturn, &Inst::op) != 1 || !isReturn(function_.insts.back().op)) {
      result_ = addPhis(function_.returnType);
    }
    walkRange(between(SpvId::local(function_.parameterCount), SpvId::local(function_.size())));
    assembler_.resumeAtEnd(returned_);
    assembler_.closeConstruct();
    translation_.module.setOrigin(call);
    record(translation_, TraceSite::Kind::Leave);
    assembler_.releaseCells(firstCell);
    return result_;
  }

 private:
  void recordEntry() {
    if (translation_.instrumentation.trace == nullptr) {
      return;
    }
    Module& module = translation_.module;
    module.setOrigin(function_.origin);
    record(translation_, TraceSite::Kind::Enter, {}, {}, module.nameIn(function_.annotations));
    for (const SpvId parameter : function_.parameters()) {
      const std::string name = module.nameIn(function_[parameter].annotations);
      module.setOrigin(function_[parameter].origin ? function_[parameter].origin : function_.origin);
      if (const auto pointer = frame_.pointers.find(parameter); pointer != frame_.pointers.end()) {
        recordDeclaration(translation_, pointer->second, name, false);
      } else if (!name.empty()) {
        addCellVariable(translation_, function_[parameter].type, name, &frame_.values[parameter.position()],
                        Start::Argument);
      }
    }
  }

  Registers addPhis(SpvId type) {
    Registers phis(translation_.wordCount(type));
    std::ranges::generate(phis, [this] { return assembler_.addPhi(); });
    return phis;
  }

  Registers& valueOf(SpvId local) { return frame_.values[local.position()]; }

  /// Gives a marker a target, and its phis their registers.
  void prepare(SpvId marker) {
    targets_[marker] = assembler_.addTarget();
    for (const SpvId phi : function_.phisOf(marker)) {
      valueOf(phi) = addPhis(function_[phi].type);
    }
  }

  void charge() {
    if (translation_.instrumentation.countsCost && walk_.uncharged != 0) {
      const Number sum =
          translation_.readCell(translation_.cost) + translation_.numbers.word(std::exchange(walk_.uncharged, 0));
      assembler_.assign(translation_.cost, sum.low);
    }
  }

  void joinPhis(SpvId marker, SpvId edge) {
    // The lanes that come from right above need no copies, if they are the only ones and have not waited in a loop.
    const bool isOnlyWay =
        after(edge) == marker && jumpCounts_[marker.position()] == 1 && function_.opOf(marker) == Op::Continuing;
    for (const SpvId phi : function_.phisOf(marker)) {
      const SpvId incoming = function_.incoming(phi, edge);
      if (incoming && isOnlyWay) {
        valueOf(phi) = translation_.registersOf(incoming);
        continue;
      }
      for (std::size_t word = 0; word < valueOf(phi).size(); ++word) {
        assembler_.join(valueOf(phi)[word],
                        incoming ? translation_.registersOf(incoming)[word] : assembler_.constant(0),
                        targets_.at(marker));
      }
    }
  }

  void jump(SpvId marker, SpvId edge) {
    joinPhis(marker, edge);
    assembler_.leave(targets_.at(marker));
  }

  Register conditionOf(SpvId value) {
    checkWritten(translation_, translation_.registersOf(value));
    return translation_.registersOf(value).front();
  }

  void walkArm(SpvId marker) { walkRange(between(function_.afterPhis(marker), function_[marker].link)); }

  /// Whether it only goes on to the end, and gives that no values.
  bool isEmptyArm(SpvId marker, SpvId end) const {
    const SpvId first = function_.afterPhis(marker);
    return isJump(function_.opOf(first)) && function_[first].link == end && function_.phisOf(end).empty();
  }

  void walkIf(SpvId construct, Register condition) {
    const SpvId otherwise = function_[construct].link;
    const SpvId end = function_[otherwise].link;
    const bool hasEmptyThen = isEmptyArm(construct, end);
    if (hasEmptyThen || isEmptyArm(otherwise, end)) {
      assembler_.leaveWhere(condition, hasEmptyThen, targets_.at(end));
      walkArm(hasEmptyThen ? otherwise : construct);
      return;
    }
    const Target skipped = assembler_.addTarget();
    assembler_.leaveWhere(condition, false, skipped);
    walkArm(construct);
    assembler_.resume(skipped);
    walkArm(otherwise);
  }

  void walkSwitch(SpvId construct) {
    const Number selector = translation_.numberOf(function_.operand(construct));
    std::vector<SpvId> cases;
    for (SpvId label = function_[construct].link; function_.opOf(label) == Op::Case; label = function_[label].link) {
      cases.push_back(label);
      prepare(label);
      joinPhis(label, construct);
    }
    const auto isDefault = [&](SpvId label) { return function_.operandsOf(label)[0].word != 0; };
    for (const SpvId label : cases) {
      const Operands values = function_.operandsOf(label);
      for (std::size_t index = 1; index < values.size() && !isDefault(label); index += 2) {
        const Number matches =
            selector.test(Op::IEqual, translation_.numbers.constant(selector.type, caseValue(values, index)));
        assembler_.leaveWhere(matches.low, true, targets_.at(label));
      }
    }
    assembler_.leave(targets_.at(*std::ranges::find_if(cases, isDefault)));
    for (const SpvId label : cases) {
      assembler_.resume(targets_.at(label));
      walkArm(label);
    }
  }

  /// All are read before any is written.
  void enterRound(SpvId loop, SpvId edge) {
    Registers phis;
    Registers values;
    for (const SpvId phi : function_.phisOf(loop)) {
      const SpvId incoming = function_.incoming(phi, edge);
      for (std::size_t word = 0; word < valueOf(phi).size(); ++word) {
        phis.push_back(valueOf(phi)[word]);
        values.push_back(incoming ? translation_.registersOf(incoming)[word] : assembler_.constant(0));
      }
    }
    for (std::size_t index = 0; index < phis.size(); ++index) {
      // A loop's phis have consecutive registers.
      if (values[index] >= phis.front() && values[index] <= phis.back() && values[index] != phis[index]) {
        values[index] = translation_.readCell(values[index]).low;
      }
    }
    for (std::size_t index = 0; index < phis.size(); ++index) {
      if (edge == loop) {
        assembler_.copy(phis[index], values[index]);
      } else if (values[index] != phis[index]) {
        assembler_.carry(phis[index], values[index]);
      }
    }
  }

  void walkLoop(SpvId loop) {
    for (const SpvId phi : function_.phisOf(loop)) {
      valueOf(phi) = addPhis(function_[phi].type);
    }
    enterRound(loop, loop);
    assembler_.startLoop(function_[loop].origin);
    const SpvId continuing = function_[loop].link;
    prepare(continuing);
    walkArm(loop);
    assembler_.resume(targets_.at(continuing));
    walkArm(continuing);
  }

  void walkRepeat(SpvId id) {
    const SpvId loop = function_.operand(id);
    if (function_.operandsOf(id).size() > 1) {
      const Target staying = assembler_.addTarget();
      assembler_.leaveWhere(conditionOf(function_.operand(id, 1)), true, staying);
      jump(function_[id].link, id);
      assembler_.resume(staying);
    }
    enterRound(loop, id);
    assembler_.repeat();
  }

  /// Gives the last instruction that it has dealt with.
  SpvId walkConstruct(SpvId construct) {
    const Op op = function_.opOf(construct);
    const SpvId end = function_.endOf(construct);
    const Register condition =
        op == Op::If || op == Op::Switch ? conditionOf(function_.operand(construct)) : kNoRegister;
    assembler_.openConstruct();
    prepare(end);
    if (op == Op::If) {
      walkIf(construct, condition);
    } else if (op == Op::Switch) {
      walkSwitch(construct);
    } else if (op == Op::Loop) {
      walkLoop(construct);
    } else {
      walkArm(construct);
    }
    assembler_.resumeAtEnd(targets_.at(end));
    assembler_.closeConstruct();
    return before(function_.afterPhis(end));
  }

  void walkReturn(SpvId id) {
    if (function_.opOf(id) == Op::ReturnValue) {
      const Registers& value = translation_.registersOf(function_.operand(id));
      for (std::size_t word = 0; word < result_.size(); ++word) {
        assembler_.join(result_[word], value[word], returned_);
      }
      result_ = result_.empty() ? value : result_;
    }
    assembler_.leave(returned_);
  }

  void walkTerminator(SpvId id) {
    const Op op = function_.opOf(id);
    if (op == Op::Repeat) {
      walkRepeat(id);
    } else if (isJump(op)) {
      jump(function_[id].link, id);
    } else if (isReturn(op)) {
      walkReturn(id);
    } else {
      if (op == Op::Kill || op == Op::TerminateInvocation) {
        assembler_.assign(translation_.discarded, assembler_.constant(kAllBits));
      } else if (op != Op::Unreachable) {
        refuseToRun("Op" + std::string(findEntry(op)->name()), function_[id].origin);
      }
      assembler_.leave(walk_.exit);
    }
  }

  void walkRange(InstRange range) {
    const ScopedValue deeper(walk_.nesting, walk_.nesting + 1);
    requireWithin(walk_.nesting, kMaxNesting, "the nesting of calls and statements", "levels");
    for (InstRange::Iterator place = range.begin(); place != range.end(); ++place) {
      const SpvId id = *place;
      const Inst& inst = function_[id];
      translation_.module.setOrigin(inst.origin);
      requireWithin(std::max(assembler_.size(), ++walk_.instructionCount), limits::kCodeSteps,
                    "the code, with its calls inlined,", "steps");
      if (opensConstruct(inst.op) || isTerminator(inst.op) || inst.op == Op::FunctionCall) {
        charge();
        // The jumps that end arms by themselves are no statements.
        if (!isJump(inst.op) || (inst.op != Op::Repeat && inst.link != after(id))) {
          record(translation_, TraceSite::Kind::Step);
        }
      }
      if (opensConstruct(inst.op)) {
        place.position = walkConstruct(id).position();
      } else if (isTerminator(inst.op)) {
        walkTerminator(id);
      } else if (inst.op == Op::FunctionCall) {
        const Operands operands = function_.operandsOf(inst);
        valueOf(id) = FunctionWalker(walk_, translation_.calls[operands[0].id()]).inlineCall(operands.subspan(1));
        showResult(translation_, id);
      } else {
        const std::size_t sizeBefore = assembler_.size();
        translateInstruction(translation_, id);
        walk_.uncharged += static_cast<Word>(assembler_.size() - sizeBefore);
      }
    }
  }

  Walk& walk_;
  Translation& translation_;
  Assembler& assembler_;
  const Function& function_;
  CallFrame frame_;
  std::vector<std::uint32_t> jumpCounts_ = countJumps(function_);
  std::unordered_map<SpvId, Target> targets_;
  Target returned_ = 0;
  Registers result_;
};

}  // namespace

void translateEntryPoint(Translation& translation) {
  translation.assembler.openConstruct();
  Walk walk{translation, translation.assembler.addTarget()};
  FunctionWalker(walk, translation.calls[translation.shader.entries.front().function]).inlineCall({});
  translation.assembler.leave(walk.exit);
  translation.assembler.resumeAtEnd(walk.exit);
  translation.assembler.closeConstruct();
}

}  // namespace shaderd::spirv::run
