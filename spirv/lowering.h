// Runs the lowering over a whole program.
#pragma once

#include <memory>

#include "spirv/compile.h"
#include "spirv/lower/recipes.h"

namespace shaderd::spirv {

struct Lowering {
  /// Its module is settled, unless it has failed.
  std::unique_ptr<Context> context;
  /// Only if they were asked for.
  std::unique_ptr<Recipes> recipes;

  /// All but the binary.
  Compilation summary() const;
};

Lowering lower(const Program& program, const CompileOptions& options, bool keepsRecipes);

}  // namespace shaderd::spirv
