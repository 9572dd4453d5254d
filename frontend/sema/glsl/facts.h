// What GLSL's items record for its whole-unit rules. Each is the text of a `Fact::Kind::Other`.
#pragma once

#include <string_view>

#include "frontend/sema/checker.h"

namespace shaderd::glsl {

namespace fact {
/// `subject`, an output or a built-in, is named.
inline constexpr std::string_view kUse = "use";
/// `subject`, an output, is written.
inline constexpr std::string_view kWrite = "write";
/// `subject` is redeclared in a way that must precede its uses.
inline constexpr std::string_view kRedeclaration = "redeclaration";
/// The unsized array `subject` takes its length from the host, whatever its constant indices are.
inline constexpr std::string_view kRunTimeArray = "run-time array";
/// The fragment output `subject` has no location.
inline constexpr std::string_view kUnplacedOutput = "unplaced output";
/// The stage lacks a declaration. `value` is the `Name` of an example of it.
inline constexpr std::string_view kMissingLayout = "missing layout";
/// A critical section begins or ends.
inline constexpr std::string_view kInterlock = "interlock";
/// A transform feedback buffer has a stride. `value` is the buffer in its upper half, and the stride in its lower.
inline constexpr std::string_view kFeedbackStride = "feedback stride";
/// Every output is invariant. This is also the text of its pragma, without spaces.
inline constexpr std::string_view kInvariantAll = "STDGLinvariant(all)";
}  // namespace fact

inline void recordFact(Checker& checker, std::string_view text, DeclId subject, SourceRange range,
                       std::int64_t value = 0) {
  checker.addFact({.subject = subject, .text = checker.names.intern(text), .value = value}, range);
}

}  // namespace shaderd::glsl
