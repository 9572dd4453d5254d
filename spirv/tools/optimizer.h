// Optimizing and validating, which SPIRV-Tools does. The linked version may be older than what a module uses.
#pragma once

#include <cstdint>
#include <string>

#include "frontend/model/options.h"
#include "spirv/module/binary.h"

namespace shaderd::spirv {

enum class Optimization : std::uint8_t { None, Speed, Size };

struct Optimized {
  /// Keeps the origins of what survives. It is the input, if that could not be optimized.
  Binary binary;
  /// Why it could not.
  std::string obstacle;
};

/// May run on any thread.
Optimized optimize(const Binary& binary, const Options& options, Optimization goal);

struct Validation {
  enum class Verdict : std::uint8_t { Valid, Invalid, TooNew, Unavailable };

  Verdict verdict = Verdict::Valid;
  std::string reason;
};

Validation validate(const Binary& binary, const Options& options);

}  // namespace shaderd::spirv
