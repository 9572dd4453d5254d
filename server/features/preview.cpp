#include "server/features/preview.h"

#include <algorithm>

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

bool Preview::isCurrent(const Document& document, const GenerationRequest& request) const {
  return request == request_ && document.analysis().revision() == revision_ && generator_.isUpToDate();
}

void Preview::update(const Document& document, GenerationRequest request) {
  request.isPreview = true;
  // A header's functions are worth seeing whether or not this includer calls them.
  request.keepsUncalled |= !document.isRoot();
  if (!isCurrent(document, request)) {
    Generation generation = generator_.generate(document.analysis(), request);
    request_ = std::move(request);
    revision_ = document.analysis().revision();
    if (generation.compilation.binary) {
      problem_.clear();
      compilation_ = std::move(generation.compilation);
      listing_ = spirv::listWithSource(generation.analysis->program(), *compilation_.binary);
    } else {
      problem_ = generation.problem.empty() ? describeErrors(generation.compilation.reports) : generation.problem;
    }
  }
  if (!isStale()) {
    version_ = document.version();
  }
}

std::string Preview::text() const {
  if (version_) {
    return listing_.listing.text;
  }
  std::string comments = "; There is no SPIR-V to show yet.\n;\n";
  for (const std::string_view line : split(problem_, '\n')) {
    comments.append("; ").append(line).append("\n");
  }
  return comments;
}

}  // namespace shaderd::server
