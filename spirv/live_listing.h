// The listing of a unit, kept current through edits.
#pragma once

#include <memory>
#include <optional>

#include "spirv/compile.h"
#include "spirv/listing/listing.h"

namespace shaderd::spirv {

/// After an edit to the bodies of functions, generates and lists only those again, if nothing else can have changed.
/// Any other edit starts over. Either way the listing is that of `listWithSource` for a fresh `compile`.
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
  Result update(const Program& program, const CompileOptions& options);

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace shaderd::spirv
