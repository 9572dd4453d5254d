// The SPIR-V listing of a document, which outlasts the errors that are typed into it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/project/generator.h"
#include "server/workspace/document.h"

namespace shaderd::server {

class Preview {
 public:
  /// Does nothing if neither the document's analysis nor the request has changed.
  void update(const Document& document, GenerationRequest request);

  /// Why the document cannot be compiled now; empty if it can.
  const std::string& problem() const { return problem_; }
  bool isStale() const { return !problem_.empty(); }
  /// The last good listing or, if there never was one, comments that say why.
  std::string text() const;

  // The rest describes the last good listing. Its source map holds only while it is not stale.

  const spirv::SourceListing& listing() const { return listing_; }
  const spirv::Compilation& compilation() const { return compilation_; }
  /// The document's version that it was made from.
  std::optional<int> version() const { return version_; }

 private:
  bool isCurrent(const Document& document, const GenerationRequest& request) const;

  Generator generator_;
  GenerationRequest request_;
  std::uint64_t revision_ = 0;

  std::string problem_;
  spirv::Compilation compilation_;
  spirv::SourceListing listing_;
  std::optional<int> version_;
};

}  // namespace shaderd::server
