#include "spirv/ir/builder.h"

#include <algorithm>
#include <utility>

#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {

Builder::Builder(Module& module, SpvId id, SpvId returnType, FunctionControl control)
    : module_(module), function_{.id = id, .returnType = returnType, .control = control, .origin = module.origin()} {
  constexpr std::size_t kAmpleSize = 256;
  function_.insts.reserve(kAmpleSize);
  function_.operands.reserve(2 * kAmpleSize);
}

Builder::Builder(Module& module, const Function& original)
    : module_(module),
      function_{.id = original.id,
                .returnType = original.returnType,
                .control = original.control,
                .flags = original.flags,
                .annotations = original.annotations,
                .origin = original.origin,
                .isOptimized = original.isOptimized,
                .parameterCount = original.parameterCount,
                .needs = original.needs} {
  function_.insts.reserve(original.insts.size());
  function_.operands.reserve(original.operands.size());
  function_.insts.assign(original.insts.begin(), original.insts.begin() + original.parameterCount);
}

SpvId Builder::append(Op op, SpvId type, Operands operands, InstFlags flags) {
  // Built in place: copying a temporary would stall on store forwarding.
  Inst& inst = function_.insts.emplace_back();
  inst.op = op;
  inst.flags = flags;
  inst.type = type;
  inst.firstOperand = static_cast<std::uint32_t>(function_.operands.size());
  inst.operandCount = static_cast<std::uint32_t>(operands.size());
  inst.origin = module_.origin();
  for (const Operand operand : operands) {
    function_.operands.push_back(operand);
  }
  return SpvId::local(function_.size() - 1);
}

SpvId Builder::addParameter(SpvId type) {
  assert(function_.size() == function_.parameterCount);
  ++function_.parameterCount;
  return append(Op::FunctionParameter, type, {});
}

SpvId Builder::addVariable(SpvId pointee) {
  return emit(Op::Variable, module_.pointerType(StorageClass::Function, pointee), {StorageClass::Function});
}

SpvId Builder::emit(Op op, SpvId type, Operands operands, InstFlags flags) {
  if (!isReachable_) [[unlikely]] {
    return type ? module_.undefined(type) : SpvId();
  }
  isReachable_ = type || !isTerminator(op);
  return append(op, type, operands, flags);
}

SpvId Builder::emitExtended(Kind set, Word instruction, SpvId type, Operands operands) {
  OperandList all = {module_.importSet(set), instruction};
  all.append(operands);
  return emit(Op::ExtInst, type, all);
}

SpvId Builder::emitGlsl(GlslStd450 instruction, SpvId type, Operands operands) {
  return emitExtended(Kind::GlslStd450, static_cast<Word>(instruction), type, operands);
}

SpvId Builder::emitCall(SpvId callee, SpvId type, Operands arguments) {
  OperandList all = {callee};
  all.append(arguments);
  return emit(Op::FunctionCall, type, all);
}

SpvId Builder::open(Op op, Operands operands) {
  const SpvId id = isReachable_ ? append(op, {}, operands) : SpvId();
  open_.push_back({.id = id, .lastMarker = id});
  // A switch has no arm before its first case.
  isReachable_ = isReachable_ && op != Op::Switch;
  return id;
}

SpvId Builder::jump(Op op, SpvId construct, SpvId condition) {
  if (!isReachable_) {
    return {};
  }
  const auto target =
      std::find_if(open_.rbegin(), open_.rend(), [&](const OpenConstruct& each) { return each.id == construct; });
  assert(target != open_.rend());
  const SpvId id = condition ? append(op, {}, {construct, condition}) : append(op, {}, {construct});
  function_[id].link = std::exchange(op == Op::Exit || op == Op::Repeat ? target->lastExit : target->lastAdvance, id);
  target->isEndReached = target->isEndReached || op == Op::Exit || condition;
  isReachable_ = false;
  return id;
}

void Builder::linkJumps(SpvId last, SpvId marker) {
  while (last) {
    last = std::exchange(function_[last].link, marker);
  }
}

SpvId Builder::appendMarker(OpenConstruct& construct, Op op, Operands operands) {
  const SpvId marker = append(op, {}, operands);
  function_[std::exchange(construct.lastMarker, marker)].link = marker;
  visibleEnd_ = op == Op::Continuing ? function_.afterPhis(construct.id) : construct.id;
  return marker;
}

SpvId Builder::startArm(Op marker, Operands operands) {
  OpenConstruct& construct = open_.back();
  if (!construct.id) {
    return {};
  }
  const Op onward = marker == Op::Continuing ? Op::Continue : Op::FallThrough;
  const SpvId edge = jump(marker == Op::Else ? Op::Exit : onward, construct.id);
  isReachable_ = marker != Op::Continuing || construct.lastAdvance;
  linkJumps(std::exchange(construct.lastAdvance, {}), appendMarker(construct, marker, operands));
  return edge;
}

SpvId Builder::close() {
  if (!open_.back().id) {
    open_.pop_back();
    return {};
  }
  const SpvId edge = jump(function_[open_.back().id].op == Op::Loop ? Op::Repeat : Op::Exit, open_.back().id);
  OpenConstruct construct = open_.back();
  open_.pop_back();
  const SpvId end = appendMarker(construct, Op::End, {});
  function_[end].link = construct.id;
  linkJumps(construct.lastExit, end);
  isReachable_ = construct.isEndReached;
  if (!isReachable_) {
    append(Op::Unreachable, {}, {});
  }
  return edge;
}

bool Builder::outlivesMarker(SpvId value) const {
  return !value.isLocal() || value < visibleEnd_;
}

SpvId Builder::join(SpvId type, Operands pairs, InstFlags flags) {
  OperandList live;
  bool isOneValue = true;
  for (std::size_t index = 0; index < pairs.size(); index += 2) {
    if (pairs[index].id()) {
      isOneValue = isOneValue && (live.empty() || live.back() == pairs[index + 1]);
      live.append(pairs.subspan(index, 2));
    }
  }
  if (live.empty()) {
    return module_.undefined(type);
  }
  return isOneValue && outlivesMarker(live.back().id()) ? live.back().id() : emit(Op::Phi, type, live, flags);
}

void Builder::addIncoming(SpvId phi, SpvId edge, SpvId value) {
  OperandList pairs(function_.operandsOf(phi));
  pairs.append(Operands{edge, value});
  function_[phi].firstOperand = static_cast<std::uint32_t>(function_.operands.size());
  function_[phi].operandCount = static_cast<std::uint32_t>(pairs.size());
  function_.operands.insert(function_.operands.end(), pairs.begin(), pairs.end());
}

void Builder::setFlags(SpvId id, InstFlags flags) {
  if (id.isLocal() || id == function_.id) {
    (id.isLocal() ? function_[id].flags : function_.flags) |= flags;
  }
}

void Builder::setAnnotations(SpvId id, AnnotationId annotations) {
  if (id.isLocal() || id == function_.id) {
    (id.isLocal() ? function_[id].annotations : function_.annotations) = annotations;
  }
}

void Builder::name(SpvId id, std::string_view text) {
  setAnnotations(id, module_.withName(id.isLocal() ? function_[id].annotations : function_.annotations, text));
}

void Builder::decorate(SpvId id, Decoration decoration, Operands operands) {
  if (decoration == Decoration::RelaxedPrecision) {
    setFlags(id, {InstFlag::RelaxedPrecision});
  } else if (decoration == Decoration::NoContraction) {
    setFlags(id, {InstFlag::NoContraction});
  } else if (decoration == Decoration::NonUniform) {
    setFlags(id, {InstFlag::NonUniform});
  } else {
    const AnnotationId earlier = id.isLocal() ? function_[id].annotations : function_.annotations;
    setAnnotations(id, module_.withDecoration(earlier, decoration, operands));
  }
}

Function Builder::finish() {
  assert(open_.empty());
  if (isReachable_ && module_.opOf(function_.returnType) == Op::TypeVoid) {
    emitVoid(Op::Return);
  } else if (isReachable_) {
    emitVoid(Op::ReturnValue, {module_.undefined(function_.returnType)});
  }
  return std::move(function_);
}

}  // namespace shaderd::spirv
