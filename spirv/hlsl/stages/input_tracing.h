// Tracing an expression back to the entry point's input that it names.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd::spirv {

/// A parameter of the entry point, or a field or element of one at any depth.
struct InputPath {
  std::uint32_t parameter = 0;
  std::vector<std::uint32_t> fields;

  bool operator==(const InputPath&) const = default;
};

/// The input that an expression of `body` names, through the calls that lead there from the entry point. Nothing if it
/// names none, or not the same one in every call.
std::optional<InputPath> traceInput(const Program& program, DeclId entryPoint, const Body& body, ExprId expression);

}  // namespace shaderd::spirv
