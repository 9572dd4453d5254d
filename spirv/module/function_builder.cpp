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
      id_(id),
      returnType_(returnType),
      control_(control),
      origin_(module.origin()),
      signature_{returnType},
      firstBlock_(module.newId()),
      block_(firstBlock_),
      draft_(module.takeDraft()) {
  module_.define(id, Op::Function, returnType);
}

SpvId FunctionBuilder::addParameter(SpvId type) {
  const SpvId id = module_.newId(Op::FunctionParameter, type);
  draft_.parameters.add(Op::FunctionParameter, type, id, {}, module_.origin());
  signature_.add(type);
  return id;
}

SpvId FunctionBuilder::addVariable(SpvId pointee, SpvId initializer) {
  const SpvId type = module_.pointerType(StorageClass::Function, pointee);
  const SpvId id = module_.newId(Op::Variable, type);
  OperandList operands = {StorageClass::Function};
  if (initializer) {
    operands.add(initializer);
  }
  draft_.variables.add(Op::Variable, type, id, operands, module_.origin());
  return id;
}

void FunctionBuilder::emitVoid(Op op, Operands operands) {
  currentBlock();
  draft_.body.add(op, {}, {}, operands, module_.origin());
  if (isTerminator(op)) {
    block_ = {};
  }
}

SpvId FunctionBuilder::emitExtended(Kind set, Word instruction, SpvId type, Operands operands) {
  if (const Entry* entry = findEntry(set, instruction)) {
    module_.use(*entry);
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

void FunctionBuilder::startBlock(SpvId label) {
  block_ = label;
  draft_.body.add(Op::Label, {}, label, {}, module_.origin());
}

void FunctionBuilder::branchIfOpen(SpvId target) {
  if (isInBlock()) {
    emitVoid(Op::Branch, {target});
  }
}

void FunctionBuilder::name(SpvId local, std::string_view text) {
  addName(draft_.names, local, text, module_.origin());
}

void FunctionBuilder::decorate(SpvId local, Decoration decoration, Operands operands) {
  addDecoration(draft_.annotations, local, decoration, operands, module_.origin());
}

void FunctionBuilder::finish() {
  if (isInBlock() && module_.opOf(returnType_) == Op::TypeVoid) {
    emitVoid(Op::Return);
  } else if (isInBlock()) {
    emitVoid(Op::ReturnValue, {module_.undefined(returnType_)});
  }
  const SpvId type = module_.intern(Op::TypeFunction, {}, signature_);
  Code& head = draft_.head;
  head.add(Op::Function, returnType_, id_, {control_, type}, origin_);
  head.append(draft_.parameters);
  head.add(Op::Label, {}, firstBlock_, {}, origin_);
  head.append(draft_.variables);
  draft_.body.add(Op::FunctionEnd, {}, {}, {}, module_.origin());
  if (!module_.keepsOrigins) {
    for (Code* part : {&draft_.names, &draft_.annotations, &head, &draft_.body}) {
      part->forgetOrigins();
    }
  }
  module_.addFunction({id_, origin_, draft_.names, draft_.annotations, Code(head, draft_.body)});
  module_.giveBack(std::move(draft_));
}

}  // namespace shaderd::spirv
