// Inlining. The callee's body goes into a block, and each return becomes an exit from that.
#include <algorithm>

#include "frontend/support/scoped_value.h"
#include "spirv/passes/passes.h"
#include "spirv/passes/rewriter.h"

namespace shaderd::spirv {
namespace {

/// Each level nests a block, of which SPIR-V allows about a thousand.
constexpr std::size_t kMaxInliningDepth = 256;

/// What all levels of one run share.
struct InliningState {
  const CallGraph& calls;
  const InliningPolicy& policy;
  std::size_t& room;
  std::size_t depth = 0;
  bool isInContinuing = false;
};

bool returnsEarly(const Function& function) {
  return std::any_of(function.insts.begin(), function.insts.end() - 1,
                     [](const Inst& inst) { return isReturn(inst.op); });
}

class Inliner final : public Rewriter {
 public:
  Inliner(const Function& source, Builder& builder, InliningState& state, std::uint32_t callSite = Origin::kNowhere)
      : Rewriter(source, builder), state_(state), callSite_(callSite) {}

 private:
  Origin originOf(SpvId id) const override {
    Origin origin = source_[id].origin;
    origin.inlinedAt = reparent(origin.inlinedAt);
    return origin;
  }

  /// The same chain of calls, made from this one.
  std::uint32_t reparent(std::uint32_t inlinedAt) const {
    if (inlinedAt == Origin::kNowhere || callSite_ == Origin::kNowhere) {
      return std::min(inlinedAt, callSite_);
    }
    const auto [found, isNew] = callSites_.try_emplace(inlinedAt);
    std::uint32_t& moved = found->second;
    if (isNew) {
      CallSite site = module_.callSite(inlinedAt);
      site.call.inlinedAt = reparent(site.call.inlinedAt);
      moved = module_.addCallSite(site);
    }
    return moved;
  }

  void rewriteConstruct(SpvId construct) override {
    const ScopedValue outer(state_.isInContinuing, state_.isInContinuing);
    copyConstruct(construct);
  }

  void enter(SpvId marker) override { state_.isInContinuing |= source_[marker].op == Op::Continuing; }

  SpvId rewrite(SpvId id) override {
    const Op op = source_[id].op;
    if (isReturn(op) && callSite_ != Origin::kNowhere) {
      const SpvId value = op == Op::ReturnValue ? mapped(source_.operand(id)) : SpvId();
      results_.append(Operands{block_ ? builder_.jump(Op::Exit, block_) : SpvId(), value});
      return {};
    }
    const Function* callee = op == Op::FunctionCall ? state_.policy(source_.operand(id)) : nullptr;
    return callee != nullptr && canInline(*callee) ? inlineCall(id, *callee) : copy(id);
  }

  /// A Continuing arm must reach its end, which code that discards does not.
  bool canInline(const Function& callee) const {
    return state_.depth < kMaxInliningDepth && callee.size() <= state_.room &&
           !(state_.isInContinuing && state_.calls.traitsReachedFrom(callee.id).has(Trait::Aborts));
  }

  SpvId inlineCall(SpvId call, const Function& callee) {
    const ScopedValue deeper(state_.depth, state_.depth + 1);
    state_.room -= callee.size();
    const Origin origin = module_.origin();
    Inliner inner(callee, builder_, state_, module_.addCallSite({origin, callee.id}));
    for (const SpvId parameter : callee.parameters()) {
      inner.map(parameter, mapped(source_.operand(call, 1 + parameter.position())));
    }
    builder_.needs().merge(callee.needs);
    inner.block_ = returnsEarly(callee) ? builder_.open(Op::Block) : SpvId();
    inner.copyBody();
    module_.setOrigin(origin);
    if (inner.block_) {
      builder_.close();
    }
    if (module_.opOf(callee.returnType) == Op::TypeVoid) {
      return {};
    }
    return inner.block_ || inner.results_.empty() ? builder_.join(callee.returnType, inner.results_, callee.flags)
                                                  : inner.results_.back().id();
  }

  InliningState& state_;
  /// Nowhere for the function that the others are inlined into.
  std::uint32_t callSite_;
  mutable std::unordered_map<std::uint32_t, std::uint32_t> callSites_;
  SpvId block_;
  /// The edge and the value of each return.
  OperandList results_;
};

}  // namespace

Function inlineCalls(Module& module, const Function& function, const CallGraph& calls, const InliningPolicy& policy,
                     std::size_t& room) {
  InliningState state{calls, policy, room};
  return rewriteWith<Inliner>("inlining", module, function, state);
}

}  // namespace shaderd::spirv
