// Where a row, or a part of one, is available.
#pragma once

#include <string>
#include <vector>

#include "frontend/builtins/availability.h"

namespace shaderd::builtins {

struct VersionRange {
  static constexpr int kOpen = 10000;

  /// Both are zero in an empty range.
  int first = 0;
  int last = 0;

  bool contains(int version) const { return first <= version && version <= last; }
};

/// Alternatives, any one of which satisfies the clause. Zero and empty fields offer none.
struct Clause {
  VersionRange desktop;
  VersionRange es;
  bool inCompatibility = false;
  /// Separated by spaces.
  std::string extensions;
  Stages stages;
  Flags<Api, std::uint8_t> apis;
  int spirvVersion = 0;
  int shaderModel = 0;
  int hlslYear = 0;

  /// Adds the alternatives of another clause.
  void merge(const Clause& other);
  /// HLSL satisfies any stage here, since its stages are checked over the calls from each entry point.
  bool holds(Dialect& dialect) const;
  bool hasOnlyStages() const;
};

/// Every clause must hold.
using Condition = std::vector<Clause>;

bool holds(const Condition& condition, Dialect& dialect);

}  // namespace shaderd::builtins
