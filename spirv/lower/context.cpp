#include "spirv/lower/context.h"

#include <algorithm>

#include "frontend/support/format.h"
#include "spirv/lower/code/precise.h"
#include "spirv/lower/recipes.h"

namespace shaderd::spirv {
namespace {

bool mayBeContracted(Op op) {
  return op == Op::FNegate || op == Op::FAdd || op == Op::FSub || op == Op::FMul || op == Op::FDiv ||
         (op >= Op::FRem && op <= Op::Dot);
}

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

Context::Context(const Program& checked, Version version, bool withVulkanMemoryModel)
    : program(checked),
      module(version),
      types(*this),
      usesVulkanMemoryModel(withVulkanMemoryModel),
      function(&scratch_),
      scratch_(module, module.newId(), {}) {}

StorageClass Context::bufferStorage() {
  const bool hasClass =
      isAtLeast(Version::V1_3) || module.requirements().hasExtension("SPV_KHR_storage_buffer_storage_class");
  return hasClass || usesVulkanMemoryModel ? StorageClass::StorageBuffer : StorageClass::Uniform;
}

SpvId Context::emitWithCare(Op op, SpvId type, Operands operands) {
  if (isSpecializing) {
    if (const SpvId constant = specialize(op, type, operands)) {
      return constant;
    }
  }
  const SpvId id = function->emit(op, type, operands);
  if (isPrecise && mayBeContracted(op)) {
    function->decorate(id, Decoration::NoContraction);
  }
  return id;
}

SpvId Context::specialize(Op op, SpvId type, Operands operands) {
  const auto isInteger = [&](SpvId candidate) { return module.opOf(module.scalarOf(candidate)) == Op::TypeInt; };
  if (op == Op::Bitcast && isInteger(type) && isInteger(module.typeOf(operands[0].id()))) {
    // Shaders cannot specialize a bit cast, but an addition may change signedness.
    const SpvId zero = module.opOf(type) == Op::TypeInt ? module.scalarConstant(type, 0) : module.nullConstant(type);
    return specialize(Op::IAdd, type, {operands[0], zero});
  }
  if (op == Op::CooperativeMatrixLengthKHR || op == Op::CooperativeMatrixLengthNV) {
    return module.intern(Op::SpecConstantOp, type, {op, operands[0]});
  }
  const std::size_t idCount = specializableIds(op, operands.size(), module.version());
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
  if (module.isGlobal(id)) {
    module.decorate(id, decoration, operands);
  } else {
    function->decorate(id, decoration, operands);
  }
}

void Context::requireMode(ExecutionMode mode, Operands operands) {
  module.noteEffect("mode", mode);
  if (!operands.empty()) {
    module.noteUnrepeatableEffect();
  } else if (const auto shared = module.keepEffectsIn(nullptr); hasMode(mode)) {
    return;
  }
  OperandList all = {mode};
  all.append(operands);
  sharedModes_.add(Op::ExecutionMode, {}, {}, all, module.origin());
}

bool Context::hasMode(ExecutionMode mode) const {
  for (const Instruction instruction : sharedModes_.instructions()) {
    if (instruction.word(1) == static_cast<Word>(mode)) {
      module.noteEffect("has mode", mode);
      return true;
    }
  }
  module.noteEffect("lacks mode", mode);
  return false;
}

PlaceId Context::keep(const Place& place) {
  places_.push_back(place);
  return PlaceId(places_.size() - 1);
}

void* Context::findExtension(const void* key) const {
  for (const auto& [candidate, extension] : extensions_) {
    if (candidate == key) {
      return extension.get();
    }
  }
  return nullptr;
}

void* Context::addExtension(const void* key, std::shared_ptr<void> extension) {
  return extensions_.emplace_back(key, std::move(extension)).second.get();
}

Origin Context::originOf(const Decl& declaration) const {
  const Item* item = program.sourceOf(declaration);
  return item != nullptr ? Origin{item->index, declaration.nameRange.begin, declaration.nameRange.end} : Origin();
}

Location Context::locate(Origin origin) const {
  return origin ? program.items[origin.item]->locate({origin.begin, origin.end}) : Location{program.root.get()};
}

Report& Context::addReport(const DiagnosticKind& kind, const std::vector<std::string>& arguments) {
  hasFailed_ = hasFailed_ || kind.severity == Severity::Error;
  Report report{kind.code, kind.severity, substitute(kind.message, arguments), locate(module.origin())};
  // Code that is specialized or inlined is met several times.
  const auto earlier = std::ranges::find_if(reports, [&](const Report& other) {
    return other.location == report.location && other.message == report.message;
  });
  if (earlier != reports.end()) {
    return *earlier = std::move(report);
  }
  return reports.emplace_back(std::move(report));
}

Value Context::unsupported(std::string_view what, TypeId type) {
  report(diag::kSpirvUnsupported, what);
  return {type == kVoidType ? SpvId() : module.undefined(types.lower(type)), type};
}

ActivationScope::ActivationScope(Context& context, const Decl& owner) : current_(context.activation, &activation) {
  activation.body = owner.body;
  activation.item = context.originOf(owner).item;
  if (context.recipes != nullptr) {
    context.recipes->noteBodyRead(owner.id);
  }
  if (owner.body == nullptr) {
    return;
  }
  activation.locals.resize(owner.body->locals.size());
  activation.writtenLocals.resize(owner.body->locals.size());
  for (const Expr& expression : owner.body->expressions) {
    if (expression.kind == ExprKind::Local && expression.flags.has(ExprFlag::Written)) {
      activation.writtenLocals[expression.detail] = true;
    }
  }
  if (owner.kind != DeclKind::Function) {
    return;
  }
  activation.hasPreciseResult = owner.qualifiers.has(Qualifier::Precise);
  activation.precise = findPreciseVariables(context.program, *owner.body, activation.hasPreciseResult);
  activation.foldsBranches = std::any_of(
      owner.body->locals.begin() +
          static_cast<std::ptrdiff_t>(std::min(owner.parameters.size(), owner.body->locals.size())),
      owner.body->locals.end(), [&](const Local& local) { return holdsResource(context.program.types, local.type); });
}

}  // namespace shaderd::spirv
