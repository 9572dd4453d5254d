#include "server/ide/preview/preview.h"

#include <algorithm>

#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/lex/printable.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "spirv/source_listing.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxErrorsInListing = 10;

spirv::Listing listProblem(std::string_view problem) {
  spirv::Chunk comments{"; There is no SPIR-V to show yet.\n;\n" + asComments(problem)};
  comments.lines.assign(std::ranges::count(comments.text, '\n'), {.isComment = true});
  return {{std::make_shared<const spirv::Chunk>(std::move(comments))}};
}

}  // namespace

std::string describeErrors(const std::vector<Report>& reports) {
  std::vector<std::string> lines;
  for (const Report& report : reports) {
    if (report.severity != Severity::Error || lines.size() == kMaxErrorsInListing) {
      continue;
    }
    const SourceFile* file = report.location.file;
    lines.push_back(file == nullptr
                        ? report.message
                        : std::string(fileNameOf(file->path)) + ":" +
                              std::to_string(file->text.lineOf(report.location.begin) + 1) + ": " + report.message);
  }
  return lines.empty() ? "the shader cannot be compiled" : join(lines, "\n");
}

std::string describeFailure(const Generation& generation) {
  return generation.problem.empty() ? describeErrors(generation.compilation.reports) : generation.problem;
}

std::string asComments(std::string_view text) {
  std::string comments;
  for (const std::string_view line : split(text, '\n')) {
    comments.append("; ").append(printable(line)).append("\n");
  }
  return comments;
}

std::shared_ptr<Preview::OptimizerJob> Preview::update(const Document& document, GenerationRequest request,
                                                       Executor& cores, bool optimizes) {
  request.isPreview = true;
  // A header's functions are worth seeing whether or not this includer calls them.
  request.keepsUncalled |= !document.isRoot();
  const std::uint64_t revision = document.analysis().revision();
  if (request != request_ || optimizes != optimizes_ || revision != revision_ || !generator_.isUpToDate()) {
    request_ = std::move(request);
    optimizes_ = optimizes;
    // Should this throw, the next call tries again.
    revision_ = 0;
    regenerate(document, cores);
    revision_ = revision;
  }
  if (job_ && job_->isHandedBack) {
    acceptOptimized(std::move(std::exchange(job_, nullptr)->output), cores);
  }
  if (!job_ && !isStale()) {
    version_ = document.version();
  }
  return job_;
}

void Preview::regenerate(const Document& document, Executor& cores) {
  job_.reset();
  generation_ = generator_.prepare(document.analysis(), request_);
  if (!generation_.options) {
    reject(describeFailure(generation_));
    return;
  }
  spirv::LiveListing::Result result = live_.update(program(), *generation_.options, cores);
  if (!result.listing) {
    reject(describeErrors(result.compilation.reports));
  } else if (optimizes_) {
    generation_.compilation = std::move(result.compilation);
    job_ = std::make_shared<OptimizerJob>(OptimizerJob{live_.intermediate()});
  } else {
    accept(std::move(result.compilation), std::move(*result.listing));
  }
}

void Preview::acceptOptimized(std::optional<spirv::Binary> binary, Executor& cores) {
  if (!binary) {
    reject(std::string(diag::kSpirvTooLarge.message));
    return;
  }
  spirv::Listing listing = spirv::listWithSource(program(), *binary, cores);
  generation_.compilation.binary = std::move(binary);
  accept(std::move(generation_.compilation), std::move(listing));
}

void Preview::accept(spirv::Compilation compilation, spirv::Listing listing) {
  problem_.clear();
  compilation_ = std::move(compilation);
  listing_ = std::move(listing);
  hasGoodListing_ = true;
}

void Preview::reject(std::string problem) {
  problem_ = std::move(problem);
  if (!hasGoodListing_) {
    listing_ = listProblem(problem_);
  }
}

spirv::Binary Preview::binary() const {
  return compilation_.binary ? *compilation_.binary
                             : spirv::compile(program(), generation_.options.value()).binary.value();
}

}  // namespace shaderd::server
