// Where the parts of a template are filed, under its first declaration, for later items to find.
#pragma once

#include <string_view>

namespace shaderd::hlsl::registry {

// Keys of recorded state, whose second part is the first declaration.

/// The declaration that has the body.
inline constexpr std::string_view kDefinition = "template definition";
/// With the arguments as the third part.
inline constexpr std::string_view kInstance = "template instance";
/// Of any declaration with a pattern: set if it has an error whatever the arguments.
inline constexpr std::string_view kIsFaulty = "template is faulty";
/// Of a function's instance: set once it has a body.
inline constexpr std::string_view kIsDefined = "instance is defined";
/// Of a function's instance: set if a `template<>` without a body has promised it one.
inline constexpr std::string_view kIsSpecialized = "instance is specialized";

// Names that are bound in the scope of a struct template.

inline constexpr std::string_view kPartialSpecializations = "<partial specializations>";
inline constexpr std::string_view kMethodDefinitions = "<method definitions>";
inline constexpr std::string_view kStaticDefinitions = "<static definitions>";

}  // namespace shaderd::hlsl::registry
