// The listing of a unit, kept current through edits.
#pragma once

#include <memory>
#include <optional>

#include "frontend/support/executor.h"
#include "spirv/compile.h"
#include "spirv/listing/listing.h"

namespace shaderd::spirv {

/// After an edit to the bodies of functions, lowers, encodes and lists only those again. An edit to a declaration
/// starts over. Either way the listing is that of `listWithSource` for a fresh `compile`, without optimization.
class LiveListing {
 public:
  struct Result {
    /// Without its binary.
    Compilation compilation;
    /// Absent if `compilation` reports an error.
    std::optional<Listing> listing;
    /// The work that it took.
    std::size_t functionsGenerated = 0;
    std::size_t functionsListed = 0;
  };

  LiveListing();
  ~LiveListing();

  /// Takes what `compile` does. The program need not be that of the last call, which need not exist any more.
  Result update(const Program& program, const CompileOptions& options, Executor& cores = callingThread());
  /// A copy of the shader behind the last update, which must have given a listing.
  Intermediate intermediate() const;

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace shaderd::spirv
