#include "server/project/analysis/includers.h"

#include <algorithm>
#include <tuple>

#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

/// Each trial is a whole check, and a header with a real mistake fails them all. So unless another includer could bring
/// a missing name, the search ends once this many that have no error of their own have read the header, or once so many
/// have been tried in all.
constexpr std::size_t kMaxSoundTrials = 6;
constexpr std::size_t kMaxTrials = 64;

struct Trial {
  std::shared_ptr<const StoredFile> root;
  std::size_t errorsInHeader = SIZE_MAX;
  std::size_t errors = SIZE_MAX;
  bool isAssumed = false;
  /// Whether the header misses a name that some file of the project declares.
  bool lacksKnownName = false;

  bool operator<(const Trial& other) const {
    return std::tie(errorsInHeader, errors, isAssumed) < std::tie(other.errorsInHeader, other.errors, other.isAssumed);
  }
};

/// Has no root if the analysis does not reach the header.
Trial judge(const Analysis& analysis, const StoredFile& header) {
  if (analysis.root().get() != &header && !isReadBy(analysis, header)) {
    return {};
  }
  Trial trial{.root = analysis.root(), .errorsInHeader = 0, .errors = 0, .isAssumed = analysis.isHeaderAssumed()};
  for (const Report& report : analysis.diagnostics()) {
    const std::string_view missing = conditions::missingNameOf(report);
    if (report.severity == Severity::Error || !missing.empty()) {
      trial.errorsInHeader += concerns(report, header) ? 1 : 0;
      trial.lacksKnownName |= !missing.empty() && concerns(report, header) && analysis.census()(missing).isDeclared;
      ++trial.errors;
    }
  }
  return trial;
}

}  // namespace

std::vector<std::size_t> orderOfTrials(std::size_t count) {
  std::vector<std::size_t> order;
  std::vector<bool> isListed(count);
  for (std::size_t parts = 1; order.size() < count; parts *= 2) {
    for (std::size_t part = 0; part < parts; ++part) {
      if (const std::size_t index = std::uint64_t{part} * count / parts; !isListed[index]) {
        isListed[index] = true;
        order.push_back(index);
      }
    }
  }
  return order;
}

bool lacksContext(const Analysis& analysis) {
  const auto isMissingName = [](const Report& report) { return !conditions::missingNameOf(report).empty(); };
  const bool lacksNames =
      !analysis.assumptions().empty() || std::ranges::any_of(analysis.unit().errors(), isMissingName);
  // Alone, GLSL would be checked in another version than its includer's, and with none of its macros.
  const bool isPartOfFamily = analysis.program().options.language == Language::Glsl &&
                              (analysis.unit().hasErrors() || conditions::hasConditionals(analysis.root()->text.all()));
  return (lacksNames || isPartOfFamily) && analysis.program().root == analysis.root() &&
         analysis.root()->markers().first(ScannedDirective::Kind::Version) == nullptr;
}

bool isReadBy(const Analysis& analysis, const SourceFile& file) {
  return std::ranges::any_of(analysis.program().items, [&](const auto& item) {
    return std::ranges::any_of(
        item->inclusions, [&file](const Inclusion& it) { return it.file != nullptr && &wholeOf(*it.file) == &file; });
  });
}

bool hasEntryPoint(const Analysis& analysis) {
  return !analysis.shader().empty() || std::ranges::any_of(analysis.filesRead(), [](const StoredFile* file) {
    return file->markers().hasEntryPoint();
  });
}

bool concerns(const Report& report, const SourceFile& file) {
  return report.location.file == &file || std::ranges::count(report.includedFrom, &file, &Location::file) > 0;
}

Reason includerReason(const Analysis& analysis, std::string_view folder) {
  return {"includer", std::string(shortenPath(analysis.root()->path, folder)),
          "the file is a header that this one includes"};
}

std::shared_ptr<const StoredFile> chooseIncluder(Project& project, BatchChecker& checker,
                                                 const std::shared_ptr<const StoredFile>& header,
                                                 const std::vector<std::string>& includers,
                                                 const AnalysisChoices& choices, IncluderWish wish,
                                                 const Monitor& monitor) {
  Trial best;
  std::size_t soundCount = 0;
  std::size_t trialCount = 0;
  for (const std::size_t index : orderOfTrials(includers.size())) {
    const auto root = project.files().find(includers[index]).file;
    Trial trial = root ? judge(checker.check(root, choices, monitor), *header) : Trial();
    soundCount += trial.root && trial.errors == trial.errorsInHeader ? 1 : 0;
    best = std::min(best, trial);
    const bool isGood =
        wish == IncluderWish::SoundHeader ? best.errorsInHeader == 0 : best.errors == 0 && !best.isAssumed;
    const bool isSpent = ++trialCount >= kMaxTrials || soundCount >= kMaxSoundTrials;
    if (isGood || (isSpent && best.root && !best.lacksKnownName)) {
      break;
    }
  }
  if (best.root && best.errorsInHeader > 0) {
    if (Trial alone = judge(checker.check(header, choices, monitor), *header);
        alone.errorsInHeader < best.errorsInHeader) {
      best = std::move(alone);
    }
  }
  return best.root ? best.root : header;
}

}  // namespace shaderd::server
