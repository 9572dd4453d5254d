// The bounds that keep time, memory and stack finite on any input. Passing one is a diagnostic that names it.
#pragma once

#include <cstddef>

namespace shaderd::limits {

/// One source file, in bytes.
inline constexpr std::size_t kFileBytes = std::size_t{32} << 20;
/// Brackets, statements, macro arguments and types inside each other.
inline constexpr std::size_t kNesting = 256;
/// Operators chained in one expression.
inline constexpr std::size_t kExpressionDepth = 4096;
inline constexpr std::size_t kIncludeDepth = 128;
/// `#include` directives followed in one unit.
inline constexpr std::size_t kIncludeCount = 20'000;
/// Tokens that macros produce for one top-level declaration.
inline constexpr std::size_t kExpandedTokens = 4'000'000;
inline constexpr std::size_t kInstantiationDepth = 256;
/// Scalars in one constant.
inline constexpr std::size_t kConstantComponents = 1 << 20;

}  // namespace shaderd::limits
