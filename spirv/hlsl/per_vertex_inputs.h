// Tracing the operands of `GetAttributeAtVertex` back to the pixel shader's inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd::spirv {

/// A parameter of the entry point, or a field of one at any depth.
struct InputPath {
  std::uint32_t parameter = 0;
  std::vector<std::uint32_t> fields;

  bool operator==(const InputPath&) const = default;
};

/// Whether the expression works on an input only after that was read at a vertex.
inline bool selectsFromInput(const Expr& expression) {
  return expression.kind == ExprKind::Swizzle || expression.kind == ExprKind::Index ||
         expression.kind == ExprKind::Convert;
}

/// The input that an expression of `body` names, through the calls that lead there from the entry point. Nothing if it
/// names none, or not the same one in every call.
std::optional<InputPath> traceInput(const Program& program, DeclId entryPoint, const Body& body, ExprId expression);

/// The inputs whose values at single vertices are read.
std::vector<InputPath> findPerVertexInputs(const Program& program, DeclId entryPoint);
/// Whether a part of a parameter is, or lies in, one of `inputs`.
bool isAmong(std::span<const InputPath> inputs, std::uint32_t parameter, std::span<const std::uint32_t> path);

}  // namespace shaderd::spirv
