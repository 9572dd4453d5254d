#include "server/project/analysis/file_reports.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "frontend/support/format.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxErrorsPerInclude = 10;

/// One report at `directive` that stands for `errors`, which lie in other files.
Report summarizeErrors(const Location& directive, const std::vector<Report>& errors) {
  const Report& first = errors.front();
  const std::string source =
      first.includedFrom.empty() ? "the preamble" : "'" + std::string(fileNameOf(first.location.file->path)) + "'";
  Report summary{.code = first.code,
                 .message = "in " + source + ": " + first.message,
                 .location = directive,
                 .defines = first.defines};
  if (errors.size() > 1) {
    summary.message += " (and " + counted(errors.size() - 1, "more error") + ")";
  }
  for (const Report& error : std::span(errors).first(std::min(errors.size(), kMaxErrorsPerInclude))) {
    if (!error.includedFrom.empty()) {
      summary.notes.push_back({error.location, error.message});
    }
  }
  return summary;
}

}  // namespace

std::vector<Report> findReportsIn(const Analysis& analysis, const SourceFile& shown) {
  const SourceFile& file = wholeOf(shown);
  return showReportsIn(analysis.diagnostics(&file), file, analysis.root().get() == &file);
}

std::vector<Report> showReportsIn(std::vector<Report> all, const SourceFile& file, bool isRoot) {
  std::vector<Report> reports;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string>> seen;  // A file may be included more than once.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Report>> errorsByInclude;
  for (Report& report : all) {
    if (report.location.file == nullptr && isRoot) {
      report.location.file = &file;
    }
    const auto directive = std::ranges::find(report.includedFrom, &file, &Location::file);
    if (report.location.file == &file) {
      if (seen.emplace(report.location.begin, report.location.end, report.message).second) {
        reports.push_back(std::move(report));
      }
    } else if (report.severity == Severity::Error && directive != report.includedFrom.end()) {
      errorsByInclude[{directive->begin, directive->end}].push_back(report);
    } else if (report.severity == Severity::Error && isRoot) {
      errorsByInclude[{0, 0}].push_back(std::move(report));
    }
  }
  for (const auto& [range, errors] : errorsByInclude) {
    reports.push_back(summarizeErrors({&file, range.first, range.second}, errors));
  }
  std::ranges::stable_sort(reports, {}, [](const Report& report) { return report.location.begin; });
  return reports;
}

Report detachedFrom(const Program& program, Report report) {
  for (Report::Note& note : report.notes) {
    note.location = note.location.file != program.preamble.get() ? note.location : Location();
  }
  std::erase_if(report.includedFrom,
                [&](const Location& directive) { return directive.file == program.preamble.get(); });
  report.remedies.clear();
  return report;
}

}  // namespace shaderd::server
