// What function bodies do that Direct3D's validation looks at. Each is noted as a fact, for the rules of the unit.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// The `value` of a `Fact::Kind::Validation`. Unless noted, the fact's `text` is the name of an intrinsic.
enum class Event : std::uint8_t {
  /// The resource, buffer or groupshared variable `subject` is used.
  Use,
  /// `text` says what is wrong.
  Fault,
  Derivative,
  QuadRead,
  SetOutputCounts,
  DispatchMesh,
  // The counter of the buffer `subject` changes.
  Increment,
  Decrement,
};

/// Does nothing unless the target is Direct3D, as with all of these.
void noteEvent(Checker& checker, Event event, std::string_view text, SourceRange range, DeclId subject = {});
/// Notes a `Use`, if the expression is one.
void noteUse(Checker& checker, ExprId expression);
/// Takes back the uses of groupshared variables that the current function, now complete, never reads.
void forgetUnreadSharedMemory(Checker& checker);
/// Notes a `Fault` where `[unroll]` has no count and the loop's bound comes from outside the shader.
void noteEndlessUnrolling(Checker& checker, StmtId loop, SourceRange range);

/// Whether an expression is a parameter of a function that is an entry point.
bool isEntryParameter(const Checker& checker, const Expr& expression);
/// Whether an input of the entry point has `nointerpolation`. Nothing for a value that may be a copy of any input.
std::optional<bool> isFlatInput(Checker& checker, ExprId value);
/// Whether a value is computed straight from a uniform or an input, so that no optimizer can make it a constant.
bool comesFromOutside(Checker& checker, ExprId value);

}  // namespace shaderd::hlsl
