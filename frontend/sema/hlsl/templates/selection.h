// From a template's name and arguments to the definition, primary or specialized, that an instance is made from.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frontend/sema/hlsl/templates/pattern.h"

namespace shaderd::hlsl {

using Arguments = std::vector<TypeArgument>;

/// Adds the defaults, or reports why the arguments do not fit.
std::optional<Arguments> completeArguments(Checker& checker, const Decl& primary, std::span<const TypeArgument> given,
                                           SourceRange use);

/// A template or partial specialization, with the arguments for its own parameters.
struct Choice {
  const Decl* holder = nullptr;
  Arguments arguments;
};

/// Whether the `S<...>` of a `definition` outside a struct template spells out `instance`, given `own` arguments. It
/// may be meant for another of the template's partial specializations.
bool definesMemberOf(Checker& checker, const Decl& definition, Arguments own, const Decl& instance, SourceRange use);

/// No holder if the template has no definition yet.
Choice chooseDefinition(Checker& checker, const Decl& primary, const Arguments& arguments, SourceRange use);

}  // namespace shaderd::hlsl
