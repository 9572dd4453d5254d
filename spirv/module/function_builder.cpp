#include "spirv/module/function_builder.h"

#include <utility>

namespace shaderd::spirv {

bool isTerminator(Op op) {
  switch (op) {
    case Op::Branch:
    case Op::BranchConditional:
    case Op::Switch:
    case Op::Kill:
    case Op::Return:
    case Op::ReturnValue:
    case Op::Unreachable:
    case Op::TerminateInvocation:
    case Op::IgnoreIntersectionKHR:
    case Op::TerminateRayKHR:
    case Op::EmitMeshTasksEXT:
    case Op::AbortKHR:
      return true;
    default:
      return false;
  }
}

FunctionBuilder::FunctionBuilder(Module& module, SpvId id, SpvId returnType, FunctionControl control)
    : module_(module),
      returnType_(returnType),
      control_(control),
      origin_(module.origin()),
      signature_{returnType},
      firstBlock_(module.newId()),
      block_(firstBlock_) {
  constexpr std::size_t kTypicalInstructions = 128;
  function_.id = id;
  body_.reserve(kTypicalInstructions);
  module_.define(id, Op::Function, returnType);
}

SpvId FunctionBuilder::addParameter(SpvId type) {
  const SpvId id = module_.newId();
  module_.define(id, Op::FunctionParameter, type);
  parameters_.add(Op::FunctionParameter, type, id, {}, module_.origin());
  signature_.add(type);
  return id;
}

SpvId FunctionBuilder::addVariable(SpvId pointee, SpvId initializer) {
  const SpvId type = module_.pointerType(StorageClass::Function, pointee);
  const SpvId id = module_.newId();
  module_.define(id, Op::Variable, type);
  OperandList operands = {StorageClass::Function};
  if (initializer) {
    operands.add(initializer);
  }
  variables_.add(Op::Variable, type, id, operands, module_.origin());
  return id;
}

SpvId FunctionBuilder::emit(Op op, SpvId type, Operands operands) {
  currentBlock();
  const SpvId id = module_.newId();
  module_.define(id, op, type);
  body_.add(op, type, id, operands, module_.origin());
  return id;
}

void FunctionBuilder::emitVoid(Op op, Operands operands) {
  currentBlock();
  body_.add(op, {}, {}, operands, module_.origin());
  if (isTerminator(op)) {
    block_ = {};
  }
}

SpvId FunctionBuilder::emitExtended(Kind set, Word instruction, SpvId type, Operands operands) {
  if (const Entry* entry = findEntry(set, instruction)) {
    module_.requirements().use(*entry);
  }
  if (!lastImport_ || set != lastSet_) {
    lastSet_ = set;
    lastImport_ = module_.importSet(importNameOf(set));
  }
  OperandList all = {lastImport_, instruction};
  all.append(operands);
  return emit(Op::ExtInst, type, all);
}

SpvId FunctionBuilder::emitGlsl(GlslStd450 instruction, SpvId type, Operands operands) {
  return emitExtended(Kind::GlslStd450, static_cast<Word>(instruction), type, operands);
}

SpvId FunctionBuilder::emitCall(SpvId callee, SpvId type, Operands arguments) {
  OperandList all = {callee};
  all.append(arguments);
  return emit(Op::FunctionCall, type, all);
}

SpvId FunctionBuilder::currentBlock() {
  if (!block_) {
    startBlock(module_.newId());
  }
  return block_;
}

void FunctionBuilder::startBlock(SpvId label) {
  block_ = label;
  body_.add(Op::Label, {}, label, {}, module_.origin());
}

void FunctionBuilder::branchIfOpen(SpvId target) {
  if (isInBlock()) {
    emitVoid(Op::Branch, {target});
  }
}

void FunctionBuilder::name(SpvId local, std::string_view text) {
  addName(function_.names, local, text, module_.origin());
}

void FunctionBuilder::decorate(SpvId local, Decoration decoration, Operands operands) {
  addDecoration(function_.annotations, local, decoration, operands, module_.origin());
}

void FunctionBuilder::finish() {
  if (isInBlock() && module_.opOf(returnType_) == Op::TypeVoid) {
    emitVoid(Op::Return);
  } else if (isInBlock()) {
    emitVoid(Op::ReturnValue, {module_.undefined(returnType_)});
  }
  Code& code = function_.code;
  code.reserve(parameters_.origins().size() + variables_.origins().size() + body_.origins().size() + 3);
  code.add(Op::Function, returnType_, function_.id, {control_, module_.intern(Op::TypeFunction, {}, signature_)},
           origin_);
  code.append(parameters_);
  code.add(Op::Label, {}, firstBlock_, {}, origin_);
  code.append(variables_);
  code.append(body_);
  code.add(Op::FunctionEnd, {}, {}, {}, module_.origin());
  module_.addFunction(std::move(function_));
}

}  // namespace shaderd::spirv
