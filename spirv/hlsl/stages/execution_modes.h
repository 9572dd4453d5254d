// The execution modes that follow from an entry point's attributes, its signature and its code.
#pragma once

#include "spirv/hlsl/stages/stage_variables.h"
#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// `wrapper` is the function that the host calls.
void addExecutionModes(Context& context, const EntryPoint& entryPoint, const StageVariables& variables, SpvId wrapper);

/// Groups the threads of a compute, mesh or amplification shader in fours, if its finished code works on quads.
void addDerivativeMode(Context& context, const EntryPoint& entryPoint, SpvId wrapper);

/// Whether the entry point reaches a rasterizer-ordered view, so that pixels at one place must take turns.
bool needsInterlock(const Program& program, const EntryPoint& entryPoint);

}  // namespace shaderd::spirv
