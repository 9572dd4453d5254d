// The dialect of effects: textures and samplers with states, annotations, and techniques whose passes name the entry
// points. States reach no module, since they are for the host.
#pragma once

#include "frontend/model/language_features.h"
#include "frontend/sema/checker.h"
#include "frontend/sema/unit_context.h"

namespace shaderd::hlsl {

inline bool hasEffects(const Options& options) {
  return options.features.has(LanguageFeature::Effects);
}

/// The annotations and states of a global variable of this type.
void checkVariableEffect(Checker& checker, const syntax::Declarator& declarator, TypeId type);
void checkTechnique(Checker& checker, const syntax::Decl& source);

/// A local variable hides no function.
void lookPastLocal(Checker& checker, CallSite& call);
/// A vector may be assigned to a longer one, also by `+=` and its like. Any other value is returned as it is.
ExprId lengthenForAssignment(Checker& checker, ExprId value, TypeId target);
/// The branches of `?:` alone give it its type, so a longer condition is truncated.
ExprId fitConditionToBranches(Checker& checker, ExprId condition, TypeId branches);

/// Fills in `Linkage::passAttributes`.
void linkPasses(UnitContext& unit);

}  // namespace shaderd::hlsl
