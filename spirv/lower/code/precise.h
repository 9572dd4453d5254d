// Which computations `precise` covers: all that flow into a precise variable within a function.
#pragma once

#include <vector>

#include "frontend/model/program.h"

namespace shaderd::spirv {

/// By `LocalId`, the locals that are precise or feed something precise. Empty if there are none.
std::vector<bool> findPreciseLocals(const Program& program, const Body& body, bool hasPreciseResult);

/// Whether what is assigned to the place `target` must be computed precisely.
bool isPreciseTarget(const Program& program, const Body& body, const std::vector<bool>& preciseLocals, ExprId target);

}  // namespace shaderd::spirv
