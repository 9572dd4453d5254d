// The loop's real instructions are evaluated, so any counter, step and test will do. An if whose condition is known is
// followed. Any other construct is stepped over: it may leave the loop sooner, which keeps the count an upper bound.
#include "spirv/passes/trip_count.h"

#include <algorithm>
#include <vector>

#include "spirv/ir/evaluate.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

class LoopSimulator {
 public:
  LoopSimulator(Module& module, const Function& function, SpvId loop)
      : module_(module),
        function_(function),
        loop_(loop),
        continuing_(function[loop].link),
        values_(between(loop, function.endOf(loop)).size()) {}

  std::optional<std::uint32_t> run(std::uint32_t limit) {
    bindPhis(loop_, {loop_});
    for (std::uint32_t count = 1; count <= limit; ++count) {
      continues_.clear();
      hasDecided_ = false;
      runArm(loop_);
      if (continues_.empty()) {
        return count;
      }
      bindPhis(continuing_, continues_);
      const SpvId last = runArm(continuing_);
      const bool isTested = function_[last].operandCount > 1;
      const std::optional<std::uint64_t> repeats =
          isTested ? module_.constantBits(valueOf(function_.operand(last, 1))) : std::nullopt;
      if (function_[last].op != Op::Repeat || repeats == 0) {
        return count;
      }
      if (!hasDecided_ && !repeats) {
        break;
      }
      bindPhis(loop_, {last});
    }
    return std::nullopt;
  }

 private:
  /// None if it is not known.
  SpvId valueOf(SpvId value) const {
    if (!value.isLocal()) {
      return value;
    }
    return value > loop_ ? values_[value.position() - loop_.position()] : SpvId();
  }

  void setValue(SpvId local, SpvId value) { values_[local.position() - loop_.position()] = value; }

  /// A phi is known if it is the same on all of the edges.
  void bindPhis(SpvId marker, const std::vector<SpvId>& edges) {
    std::vector<SpvId> values;
    for (const SpvId phi : function_.phisOf(marker)) {
      const auto valueOn = [&](SpvId edge) { return valueOf(function_.incoming(phi, edge)); };
      const SpvId first = valueOn(edges.front());
      values.push_back(std::ranges::all_of(edges, [&](SpvId edge) { return valueOn(edge) == first; }) ? first
                                                                                                      : SpvId());
    }
    for (const SpvId phi : function_.phisOf(marker)) {
      setValue(phi, values[phi.position() - after(marker).position()]);
    }
  }

  void evaluateInstruction(SpvId id) {
    OperandList operands(function_.operandsOf(id));
    for (Operand& operand : operands) {
      operand = operand.isId() ? valueOf(operand.id()) : operand;
    }
    const Inst& inst = function_[id];
    const bool isPure = inst.type && effectOf(module_, inst.op, function_.operandsOf(id)) == Effect::None;
    setValue(id, isPure ? evaluate(module_, inst.op, inst.type, operands) : SpvId());
  }

  /// Gives the jump by which control leaves the construct for sure; none if it goes on behind it.
  SpvId runConstruct(SpvId construct) {
    const SpvId end = function_.endOf(construct);
    const std::optional<std::uint64_t> condition =
        function_[construct].op == Op::If ? module_.constantBits(valueOf(function_.operand(construct))) : std::nullopt;
    if (condition) {
      hasDecided_ = true;
      const SpvId last = runArm(*condition != 0 ? construct : function_[construct].link);
      if (function_[last].op != Op::Exit || function_.operand(last) != construct) {
        return last;
      }
      bindPhis(end, {last});
      return {};
    }
    for (const SpvId id : between(construct, function_.afterPhis(end))) {
      setValue(id, {});
      noteContinue(id);
    }
    return {};
  }

  void noteContinue(SpvId id) {
    if (function_[id].op == Op::Continue && function_.operand(id) == loop_) {
      continues_.push_back(id);
    }
  }

  /// Gives the terminator that it ends in.
  SpvId runArm(SpvId marker) {
    SpvId id = function_.afterPhis(marker);
    while (!isTerminator(function_[id].op)) {
      if (!opensConstruct(function_[id].op)) {
        evaluateInstruction(id);
        id = after(id);
      } else if (const SpvId jump = runConstruct(id)) {
        return jump;
      } else {
        id = function_.afterPhis(function_.endOf(id));
      }
    }
    noteContinue(id);
    return id;
  }

  Module& module_;
  const Function& function_;
  SpvId loop_;
  SpvId continuing_;
  /// The constant that each instruction of the loop has in the present iteration, if it is known.
  std::vector<SpvId> values_;
  /// The `Continue` jumps that the present iteration may take.
  std::vector<SpvId> continues_;
  /// Whether the present iteration met a known condition. If it met none, the simulation gives up.
  bool hasDecided_ = false;
};

}  // namespace

std::optional<std::uint32_t> findTripCount(Module& module, const Function& function, SpvId loop, std::uint32_t limit) {
  return LoopSimulator(module, function, loop).run(limit);
}

}  // namespace shaderd::spirv
