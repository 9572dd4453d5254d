// Writes the instructions of one function.
#pragma once

#include <string_view>
#include <vector>

#include "spirv/module/module.h"

namespace shaderd::spirv {

/// Parameters and variables may be added at any time before `finish`. Instructions take the module's current origin.
class FunctionBuilder {
 public:
  /// `id` comes from `Module::newId`, so that calls can be written before their callee.
  FunctionBuilder(Module& module, SpvId id, SpvId returnType, FunctionControl control = FunctionControl::None);

  SpvId id() const { return id_; }
  /// The instructions so far, from the first after the variables.
  const Code& body() const { return draft_.body; }
  /// The label of the block that `body` starts in.
  SpvId firstBlock() const { return firstBlock_; }
  SpvId returnType() const { return returnType_; }

  SpvId addParameter(SpvId type);
  /// A variable of the `Function` storage class.
  SpvId addVariable(SpvId pointee, SpvId initializer = {});

  /// Adds an instruction with a result, to the current block.
  SpvId emit(Op op, SpvId type, Operands operands = {}) {
    currentBlock();
    const SpvId id = module_.newId(op, type);
    draft_.body.add(op, type, id, operands, module_.origin());
    return id;
  }
  /// Adds an instruction without a result. One that ends a block leaves the builder outside any block.
  void emitVoid(Op op, Operands operands = {});
  /// `set` is the `Kind` of an extended instruction set.
  SpvId emitExtended(Kind set, Word instruction, SpvId type, Operands operands);
  SpvId emitGlsl(GlslStd450 instruction, SpvId type, Operands operands);
  SpvId emitCall(SpvId callee, SpvId type, Operands arguments);

  /// Whether a block is open. If none is, the next instruction opens one that nothing reaches.
  bool isInBlock() const { return static_cast<bool>(block_); }
  /// The label of the open block, for `OpPhi`.
  SpvId currentBlock() {
    if (!block_) [[unlikely]] {
      startBlock(module_.newId());
    }
    return block_;
  }
  /// Opens the block `label` (from `Module::newId`). The previous block must have ended.
  void startBlock(SpvId label);
  /// Ends the open block, if there is one, with a branch.
  void branchIfOpen(SpvId target);

  void name(SpvId local, std::string_view text);
  void decorate(SpvId local, Decoration decoration, Operands operands = {});

  /// Ends an open block with a return, and hands the function to the module.
  void finish();

 private:
  Module& module_;
  SpvId id_;
  SpvId returnType_;
  FunctionControl control_;
  Origin origin_;
  OperandList signature_;
  SpvId firstBlock_;
  SpvId block_;
  /// Most functions use one extended instruction set, many times.
  Kind lastSet_ = Kind::GlslStd450;
  SpvId lastImport_;
  FunctionDraft draft_;
};

/// Whether the instruction ends a block.
bool isTerminator(Op op);

}  // namespace shaderd::spirv
