// The variables, blocks and constants that GLSL provides.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/builtins/availability.h"

namespace shaderd::glsl {

struct BuiltinVariable {
  std::string_view name;
  /// Qualifiers and a type, as they would be written: "patch out float[4]". Precision is `highp` unless it says so.
  std::string_view declaration;
  /// The SPIR-V `BuiltIn`; empty for one that becomes an ordinary variable.
  std::string_view builtIn;
  Availability availability;
  std::string_view documentation;
};

struct BuiltinBlock {
  std::string_view name;
  /// Inside an array of blocks, a member exists whatever stages its row lists.
  std::span<const BuiltinVariable> members;
};

struct BuiltinConstant {
  std::string_view name;
  std::string_view type;
  std::array<std::int64_t, 3> components;
  Availability availability;
};

/// A name has several rows where it differs by stage or version. An output's row precedes an input's.
std::vector<const BuiltinVariable*> allBuiltinVariables();
std::vector<const BuiltinVariable*> findBuiltinVariable(std::string_view name);
/// Null for an unknown one.
const BuiltinBlock* findBuiltinBlock(std::string_view name);

std::span<const BuiltinConstant> allBuiltinConstants();
/// Null for an unknown one.
const BuiltinConstant* findBuiltinConstant(std::string_view name);
/// The value in the table, unless the options set this limit.
std::int64_t valueOf(const BuiltinConstant& constant, std::size_t component, const GlslOptions& options);
/// Every limit that options can set, with its value.
std::vector<ResourceLimit> listLimits(const GlslOptions& options);

// The parts of the table.

std::span<const BuiltinVariable> perVertexVariables();
std::span<const BuiltinVariable> perFragmentVariables();
std::span<const BuiltinVariable> graphicsVariables();
std::span<const BuiltinVariable> computeVariables();
std::span<const BuiltinVariable> rayTracingVariables();
std::span<const BuiltinVariable> compatibilityVariables();

}  // namespace shaderd::glsl
