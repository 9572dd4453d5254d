// Calls of a built-in's row: one for each member of its sets, each shape, and each number of optional arguments.
#pragma once

#include <string>
#include <vector>

#include "frontend/builtins/rows/row.h"

namespace shaderd::test {

/// An argument or a result that is a scalar, a vector or a matrix.
struct SampleValue {
  std::string name;
  std::string type;
  Scalar scalar = Scalar::Float;
  /// What follows the name to select each component.
  std::vector<std::string> components;
  builtins::Passing passing = builtins::Passing::In;
};

/// Not every sample is valid, since a row's rules refuse some types.
struct SampleCall {
  const builtins::Row* row = nullptr;
  /// The declarations at file scope that it needs, each on one line.
  std::vector<std::string> globals;
  /// In HLSL, the type of a pixel shader's input that it needs under the name `attribute`.
  std::string inputType;
  /// On one line.
  std::string statements;
  /// Whether the statements must stand in the entry point itself.
  bool isInMain = false;

  /// The call itself, if it takes and gives nothing but numbers; else empty.
  std::string expression;
  /// Its variable arguments, and last its result, if it has one, under the name `result`.
  std::vector<SampleValue> values;
};

std::vector<SampleCall> sampleCallsOf(const builtins::Row& row, Language language);

}  // namespace shaderd::test
