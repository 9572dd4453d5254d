#include "spirv/lower/context.h"

#include <algorithm>

#include "frontend/support/format.h"

namespace shaderd::spirv {
namespace {

/// How many leading operands of an operation that shaders may specialize are ids; 0 for any other operation.
std::size_t specializableIds(Op op, std::size_t operandCount, Version version) {
  switch (op) {
    case Op::CompositeExtract:
      return 1;
    case Op::CompositeInsert:
    case Op::VectorShuffle:
      return 2;
    case Op::UConvert:
      return version >= Version::V1_4 ? 1 : 0;
    case Op::CompositeConstruct:
    case Op::CompositeConstructReplicateEXT:
    case Op::SConvert:
    case Op::FConvert:
    case Op::SNegate:
    case Op::IAdd:
    case Op::ISub:
    case Op::IMul:
    case Op::UDiv:
    case Op::SDiv:
    case Op::UMod:
    case Op::SRem:
    case Op::SMod:
      return operandCount;
    default:
      const bool isLogicalOrComparison = op >= Op::LogicalEqual && op <= Op::SLessThanEqual;
      const bool isBitwise = op >= Op::ShiftRightLogical && op <= Op::Not;
      return isLogicalOrComparison || isBitwise ? operandCount : 0;
  }
}

}  // namespace

Context::Context(const Program& checked)
    : program(checked),
      shader{.version = static_cast<Version>(
                 std::clamp(checked.options.spirvVersion - 10, 0, static_cast<int>(Version::V1_6))),
             // A shader for a driver's own compiler names no version of SPIR-V, so it gets the one that it needs.
             .mayRaiseVersion = !checked.options.targetsSpirv()},
      types(*this),
      functions(*this),
      conventions(checked.options.language == Language::Hlsl ? hlslConventions(checked.options, shader.version)
                                                             : Conventions()),
      interface(checked.options.language == Language::Hlsl ? makeHlslInterface(*this) : makeGlslInterface(*this)),
      outside_{Builder(module, {}, {}), checked.options.stage} {}

SpvId Context::specialize(Op op, SpvId type, Operands operands) {
  const auto isInteger = [&](SpvId candidate) { return module.opOf(module.scalarOf(candidate)) == Op::TypeInt; };
  if (op == Op::Bitcast && isInteger(type) && isInteger(typeOf(operands[0].id()))) {
    // Shaders cannot specialize a bit cast, but an addition may change signedness.
    const SpvId zero = module.opOf(type) == Op::TypeInt ? module.scalarConstant(type, 0) : module.nullConstant(type);
    return specialize(Op::IAdd, type, {operands[0], zero});
  }
  if (op == Op::CooperativeMatrixLengthKHR || op == Op::CooperativeMatrixLengthNV) {
    return module.intern(Op::SpecConstantOp, type, {op, operands[0]});
  }
  const std::size_t idCount = specializableIds(op, operands.size(), shader.version);
  const auto isConstant = [&](Operand operand) { return module.isConstant(operand.id()); };
  if (idCount == 0 || !std::ranges::all_of(operands.first(idCount), isConstant)) {
    return {};
  }
  if (op == Op::CompositeConstruct) {
    return module.compositeConstant(type, operands);
  }
  if (op == Op::CompositeConstructReplicateEXT) {
    return module.intern(Op::SpecConstantCompositeReplicateEXT, type, operands);
  }
  OperandList all = {op};
  all.append(operands);
  return module.intern(Op::SpecConstantOp, type, all);
}

void Context::decorate(SpvId id, Decoration decoration, Operands operands) {
  if (id.isLocal() || module.opOf(id) == Op::Function) {
    builder().decorate(id, decoration, operands);
  } else if (id && module.opOf(id) != Op::Undef) {
    module.decorate(id, decoration, operands);
  }
}

Needs& Context::needsOf(SpvId id) {
  if (id.isSymbol() && module.opOf(id) != Op::Function && module.opOf(id) != Op::Undef) {
    return module.needsOf(id);
  }
  return isInFunction() ? builder().needs() : shader.needs;
}

PlaceId Context::keep(const Place& place) {
  places_.push_back(place);
  return PlaceId(places_.size() - 1);
}

void Context::noteItemsOf(const Decl& owner) const {
  std::vector<std::uint32_t>& items = function_->itemsRead;
  // The instance of a template lies in one item, and its text in another.
  for (const Item* item : {program.itemOf(owner.id), program.sourceOf(owner)}) {
    if (item != nullptr && (items.empty() || items.back() != item->index)) {
      items.push_back(item->index);
    }
  }
}

bool Context::isUpToDate() const {
  return !isOrderDependent_ &&
         std::ranges::all_of(wholeProgramAnswers_, [](const auto& isAnswerTheSame) { return isAnswerTheSame(); });
}

Origin Context::originOf(const Decl& declaration) const {
  const Item* item = program.sourceOf(declaration);
  return item != nullptr ? Origin{item->index, declaration.nameRange.begin, declaration.nameRange.end} : Origin();
}

void Context::addFinding(Finding finding) {
  hasFailed_ = hasFailed_ || finding.message.kind->severity == Severity::Error;
  function_->findings.push_back(std::move(finding));
}

Value Context::unsupported(std::string_view what, TypeId type) {
  report(diag::kSpirvUnsupported, what);
  return {type == kVoidType ? SpvId() : module.undefined(types.lower(type)), type};
}

ActivationScope::ActivationScope(Context& context, const Decl& owner)
    : current_(context.function().activation, &activation) {
  activation.body = owner.body;
  activation.item = context.originOf(owner).item;
  activation.hasPreciseResult = owner.qualifiers.has(Qualifier::Precise);
  context.noteItemsOf(owner);
  if (owner.body == nullptr) {
    return;
  }
  activation.locals.resize(owner.body->locals.size());
  activation.uses.resize(owner.body->locals.size());
  const Body& body = *owner.body;
  // A write to an element of a buffer leaves the variable that names the buffer as it is.
  std::vector<bool> namesBuffer(body.mayUseObjects ? body.expressions.size() : 0);
  for (std::size_t index = 0; index < namesBuffer.size(); ++index) {
    const ExprId id(index);
    if (body[id].kind == ExprKind::Index &&
        context[body[body.operand(id)].type].object == ObjectKind::StructuredBuffer) {
      namesBuffer[body.rootOf(id).index()] = true;
    }
  }
  for (std::size_t index = 0; index < body.expressions.size(); ++index) {
    if (const Expr& expression = body[ExprId(index)]; expression.kind == ExprKind::Local) {
      const bool isWritten = expression.flags.has(ExprFlag::Written) && !(body.mayUseObjects && namesBuffer[index]);
      Activation::LocalUse& use = activation.uses[expression.detail];
      use = {true, use.isWritten || isWritten};
    }
  }
}

}  // namespace shaderd::spirv
