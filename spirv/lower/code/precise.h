// Which computations `precise` covers: all that flow into a precise variable within a function.
#pragma once

#include <set>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd::spirv {

/// The variables of one body that are precise or feed something precise.
struct PreciseVariables {
  /// By `LocalId`; empty if there are none.
  std::vector<bool> locals;
  /// One that is declared precise need not be among them.
  std::set<DeclId> globals;

  bool has(LocalId local) const { return !locals.empty() && locals[local.index()]; }
};

PreciseVariables findPreciseVariables(const Program& program, const Body& body, bool hasPreciseResult);

/// Whether what is assigned to the place `target` must be computed precisely.
bool isPreciseTarget(const Program& program, const Body& body, const PreciseVariables& precise, ExprId target);

}  // namespace shaderd::spirv
