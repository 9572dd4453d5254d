#include "server/features/preview.h"

#include <algorithm>

#include "frontend/lex/printable.h"
#include "server/support/paths.h"
#include "server/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMostErrorsInListing = 10;

std::string describeErrors(const std::vector<Report>& reports) {
  std::vector<std::string> lines;
  for (const Report& report : reports) {
    if (report.severity != Severity::Error || lines.size() == kMostErrorsInListing) {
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

}  // namespace

std::shared_ptr<Preview::OptimizerJob> Preview::update(const Document& document, GenerationRequest request,
                                                       bool optimizes) {
  request.isPreview = true;
  // A header's functions are worth seeing whether or not this includer calls them.
  request.keepsUncalled |= !document.isRoot();
  const std::uint64_t revision = document.analysis().revision();
  if (request != request_ || optimizes != optimizes_ || revision != revision_ || !generator_.isUpToDate()) {
    generation_ = generator_.generate(document.analysis(), request);
    request_ = std::move(request);
    optimizes_ = optimizes;
    revision_ = revision;
    job_.reset();
    remark_.clear();
    if (!generation_.compilation.binary) {
      problem_ = generation_.problem.empty() ? describeErrors(generation_.compilation.reports) : generation_.problem;
    } else if (optimizes) {
      job_ = std::make_shared<OptimizerJob>(
          OptimizerJob{std::move(*generation_.compilation.binary), generation_.analysis->program().options});
    } else {
      accept();
    }
  }
  if (job_ && job_->isHandedBack) {
    generation_.compilation.binary = std::move(job_->output->binary);
    remark_ = job_->output->obstacle;
    job_.reset();
    accept();
  }
  if (!job_ && !isStale()) {
    version_ = document.version();
  }
  return job_;
}

void Preview::accept() {
  problem_.clear();
  compilation_ = std::move(generation_.compilation);
  sourceMap_ = spirv::listWithSource(generation_.analysis->program(), *compilation_.binary);
  text_ = std::make_shared<const std::string>(std::move(sourceMap_.listing.text));
}

std::shared_ptr<const std::string> Preview::text() const {
  if (text_) {
    return text_;
  }
  std::string comments = "; There is no SPIR-V to show yet.\n;\n";
  for (const std::string_view line : split(problem_, '\n')) {
    comments.append("; ").append(printable(line)).append("\n");
  }
  return std::make_shared<const std::string>(std::move(comments));
}

}  // namespace shaderd::server
