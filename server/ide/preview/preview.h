// The SPIR-V listing of a document, which outlasts the errors that are typed into it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/project/analysis/generator.h"
#include "server/project/workspace/document.h"
#include "spirv/live_listing.h"

namespace shaderd::server {

/// A line for each of the first errors.
std::string describeErrors(const std::vector<Report>& reports);
std::string describeFailure(const Generation& generation);

/// Each line of `text` as a comment of a listing.
std::string asComments(std::string_view text);

class Preview {
 public:
  /// A module that waits for the optimizer. It is all that the optimizer's thread may touch.
  struct OptimizerJob {
    spirv::Intermediate input;
    /// Set by the side thread, which then hands the job back through the event loop.
    std::optional<spirv::Binary> output;
    bool isDone = false;
    bool isHandedBack = false;
  };

  /// Does nothing if neither the document's analysis nor the request has changed. Returns the job that must be run
  /// before calling again, if there is one; until then the listing is the old one. Outdated jobs are let go.
  std::shared_ptr<OptimizerJob> update(const Document& document, GenerationRequest request, Executor& cores,
                                       bool optimizes = false);

  /// Why the document cannot be compiled now; empty if it can.
  const std::string& problem() const { return problem_; }
  bool isStale() const { return !problem_.empty(); }
  /// The last good listing or, if there never was one, comments that say why.
  const spirv::Listing& listing() const { return listing_; }

  /// Only while it is not stale: the program that the listing's origins lie in, and its module.
  const Program& program() const { return generation_.analysis->program(); }
  spirv::Binary binary() const;

  // The rest describes the last good listing.

  const spirv::Compilation& compilation() const { return compilation_; }
  /// The document's version that it was made from.
  std::optional<int> version() const { return version_; }

 private:
  void regenerate(const Document& document, Executor& cores);
  void accept(spirv::Compilation compilation, spirv::Listing listing);
  void acceptOptimized(std::optional<spirv::Binary> binary, Executor& cores);
  void reject(std::string problem);

  Generator generator_;
  GenerationRequest request_;
  bool optimizes_ = false;
  std::uint64_t revision_ = 0;
  Generation generation_;
  spirv::LiveListing live_;
  std::shared_ptr<OptimizerJob> job_;

  std::string problem_;

  spirv::Compilation compilation_;
  spirv::Listing listing_;
  bool hasGoodListing_ = false;
  std::optional<int> version_;
};

}  // namespace shaderd::server
