#include "server/project/analysis/option_warnings.h"

#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "server/project/inference/infer.h"
#include "server/project/support/reports.h"

namespace shaderd::server {

void addHiddenErrors(const Unit& strict, const Options& lenient, std::vector<Report>& reports) {
  std::set<std::pair<std::string, std::uint32_t>> marked;
  // By path, since each unit has a preamble of its own.
  const auto mark = [&marked](const Location& location) {
    return marked.emplace(location.file != nullptr ? location.file->path : "", location.begin).second;
  };
  for (const Report& report : reports) {
    if (report.severity == Severity::Error) {
      mark(report.location);
    }
  }
  for (Report& error : strict.errors()) {
    if (mark(error.location)) {
      Report warning = makeReport(diag::kGuessedVersion, error.location,
                                  {describeVersion(lenient), describeVersion(strict.program().options), error.message});
      warning.includedFrom = std::move(error.includedFrom);
      warning.remedies = std::move(error.remedies);
      reports.push_back(std::move(warning));
    }
  }
}

void addRefusedOptions(const CompilerArguments& arguments, const Options& options, std::vector<Report>& reports) {
  for (const std::string& reason : arguments.droppedOptions) {
    reports.push_back(makeReport(diag::kDroppedOption, {}, {reason}));
  }
  if (options.language != Language::Hlsl || !options.hlsl.enables16BitTypes) {
    return;
  }
  if (options.hlsl.shaderModel < 62) {
    reports.push_back(makeReport(diag::kOptionNeedsVersion, {}, {"-enable-16bit-types", "Shader Model 6.2"}));
  }
  if (options.hlsl.year < 2018) {
    reports.push_back(makeReport(diag::kOptionNeedsVersion, {}, {"-enable-16bit-types", "HLSL 2018"}));
  }
}

}  // namespace shaderd::server
