// Appends instructions to a function, and keeps its constructs well formed.
#pragma once

#include <string_view>
#include <vector>

#include "spirv/ir/function.h"

namespace shaderd::spirv {

/// Instructions take the module's current origin. Where nothing can reach, they are dropped: a value is then undefined,
/// and an edge or a construct has no id.
class Builder {
 public:
  /// `id` is a symbol of the opcode `Function`.
  Builder(Module& module, SpvId id, SpvId returnType, FunctionControl control = FunctionControl::None);
  /// Starts a new body for a function, with the same parameters.
  Builder(Module& module, const Function& original);

  Module& module() const { return module_; }
  /// As far as it goes. Emitting invalidates references into it.
  const Function& function() const { return function_; }
  Needs& needs() { return function_.needs; }
  SpvId typeOf(SpvId value) const { return function_.typeOf(module_, value); }
  bool isReachable() const { return isReachable_; }

  /// Must come before all other instructions.
  SpvId addParameter(SpvId type);
  /// A variable of the `Function` storage class, whose value is undefined each time that control gets here.
  SpvId addVariable(SpvId pointee);

  /// Adds an instruction that is no marker and no jump. `operands` must not point into the function.
  SpvId emit(Op op, SpvId type, Operands operands = {}, InstFlags flags = {});
  SpvId emitVoid(Op op, Operands operands = {}, InstFlags flags = {}) { return emit(op, {}, operands, flags); }
  /// `set` is the `Kind` of an extended instruction set.
  SpvId emitExtended(Kind set, Word instruction, SpvId type, Operands operands);
  SpvId emitGlsl(GlslStd450 instruction, SpvId type, Operands operands);
  SpvId emitCall(SpvId callee, SpvId type, Operands arguments);

  /// Opens an `If`, a `Loop`, a `Switch` or a `Block`.
  SpvId open(Op op, Operands operands = {});
  /// Starts the next arm of the innermost construct. If the last one is still open, this ends it with the jump that
  /// goes on in the natural way, and gives that edge.
  SpvId startArm(Op marker, Operands operands = {});
  /// The same for the construct's `End`.
  SpvId close();
  /// `condition` is only for a `Repeat`.
  SpvId jump(Op op, SpvId construct, SpvId condition = {});

  /// Right behind a marker, joins the values of `pairs`: edges, of which those without an id are skipped, and their
  /// values. Makes no phi where one value will do.
  SpvId join(SpvId type, Operands pairs, InstFlags flags = {});
  /// Whether a value from before the last marker can be used behind it.
  bool outlivesMarker(SpvId value) const;
  /// Gives a phi of a loop its value for the way back.
  void addIncoming(SpvId phi, SpvId edge, SpvId value);

  // These take the function's own id too, and ignore other symbols.
  void name(SpvId id, std::string_view text);
  void decorate(SpvId id, Decoration decoration, Operands operands = {});
  void setFlags(SpvId id, InstFlags flags);
  void setAnnotations(SpvId id, AnnotationId annotations);

  /// Ends the function with a return, if its end can be reached.
  Function finish();

 private:
  struct OpenConstruct {
    /// None if it is unreachable.
    SpvId id;
    SpvId lastMarker;
    /// The last jump to its End, and to its next marker. Until that exists, the `link` of each is the jump before.
    SpvId lastExit;
    SpvId lastAdvance;
    bool isEndReached = false;
  };

  SpvId append(Op op, SpvId type, Operands operands, InstFlags flags = {});
  SpvId appendMarker(OpenConstruct& construct, Op op, Operands operands);
  void linkJumps(SpvId last, SpvId marker);

  Module& module_;
  Function function_;
  SmallVector<OpenConstruct, 8> open_;
  /// Values before this one outlive the last marker.
  SpvId visibleEnd_;
  bool isReachable_ = true;
};

}  // namespace shaderd::spirv
