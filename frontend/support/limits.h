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
/// The members and type arguments of one struct, with theirs. The elements of an array count once.
inline constexpr std::size_t kTypeParts = 1 << 16;
inline constexpr std::size_t kMacroParameters = 1024;
/// Functions of one name in one scope.
inline constexpr std::size_t kOverloads = 2048;
/// Namespaces that one scope uses.
inline constexpr std::size_t kUsedNamespaces = 256;
inline constexpr std::size_t kEntryPoints = 4096;
/// The warnings, and the hints, that one unit shows. Further ones are left out.
inline constexpr std::size_t kUnitWarnings = 20'000;

// The budgets of a whole unit. Checking stops where one runs out.

/// A file counts each time that it is included.
inline constexpr std::size_t kUnitIncludedBytes = std::size_t{1} << 30;
/// The tokens that reach the parser, and those of directives.
inline constexpr std::size_t kUnitTokens = 5'000'000;
inline constexpr std::size_t kUnitExpandedTokens = 40'000'000;
/// Directives count too; locals do not.
inline constexpr std::size_t kUnitDeclarations = 1'000'000;
/// For each item, the names and declarations that it looks up. A name with very many overloads counts at each use.
inline constexpr std::size_t kUnitDependencies = 25'000'000;
inline constexpr std::size_t kUnitInstances = 200'000;
/// The expressions and statements of instances.
inline constexpr std::size_t kUnitInstantiatedCode = 8'000'000;
/// Scalars in the large constants that are computed or computed with.
inline constexpr std::size_t kUnitFoldedComponents = 32'000'000;
inline constexpr std::size_t kUnitErrors = 20'000;

}  // namespace shaderd::limits
