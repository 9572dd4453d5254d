// The values that a shader takes from the stage before it, or hands to the next.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd::server {

struct Varying {
  /// A variable's or block's name in GLSL; a semantic, in lower case and with its index, in HLSL.
  std::string key;
  std::optional<int> location;
  int component = 0;
  /// Without the array that some stages have around each vertex's values.
  TypeId type;
  /// Where it is declared: at `anchor`'s name, or at parameter number `parameter` of that function.
  DeclId anchor;
  std::optional<std::size_t> parameter;

  Location locate(const Program& program) const;
};

/// Without built-ins and system values. `direction` is `Storage::Input` or `Storage::Output`.
std::vector<Varying> findVaryings(const Program& program, Storage direction);

}  // namespace shaderd::server
