#include "server/project/hosts/host_reports.h"

#include <algorithm>
#include <utility>

#include "frontend/conditions/build_names.h"
#include "frontend/diagnostics/codes/hosts.h"
#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/diagnostics/codes/syntax.h"
#include "frontend/preprocess/preamble.h"
#include "frontend/support/words.h"
#include "server/project/hosts/detection.h"
#include "server/project/support/reports.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The mistakes that no unknown declaration, macro or directive is likely to mend.
constexpr std::string_view kSelfContainedCodes =
    "no-matching-overload swizzle-out-of-range invalid-swizzle type-mismatch invalid-constructor invalid-operands "
    "not-indexable return-mismatch misplaced-jump duplicate-case unterminated-comment invalid-character limit-exceeded "
    "unused-variable unreachable-code host-syntax host-files-missing";

class Certainty {
 public:
  Certainty(const Cut& cut, const HostedShader& shader, bool isFragment, const std::vector<Report>& reports)
      : whole_(cut.whole()),
        excerpts_(cut.excerptsOf(shader)),
        isFragment_(isFragment || shader.isFragment ||
                    (isInString() && std::ranges::count(reports, diag::kIncludeNotFound.code, &Report::code) > 0)) {}

  bool isSure(const Report& report) const {
    if (report.message.find("'" + std::string(kHoleName) + "'") != std::string::npos || isLeftToProgram(report)) {
      return false;
    }
    const bool isInFile = report.location.file != nullptr && &wholeOf(*report.location.file) == &whole_;
    bool followsUnknownText = isFragment_;
    for (const Excerpt* excerpt : excerpts_) {
      const bool isOwn = isInFile && covers(*excerpt, report.location.begin);
      for (const Hole& hole : excerpt->holes) {
        if (isInFile && touches(hole, report)) {
          return false;
        }
        followsUnknownText |= hole.mayDeclare && (!isOwn || hole.range.begin <= report.location.begin);
      }
    }
    return !followsUnknownText || isAmong(report.code, kSelfContainedCodes) || (report.code == "syntax" && !hasHoles());
  }

 private:
  bool isInString() const { return !excerpts_.empty() && excerpts_.front()->quoting != Quoting::None; }

  bool hasHoles() const {
    return std::ranges::any_of(excerpts_, [](const Excerpt* excerpt) { return !excerpt->holes.empty(); });
  }

  /// Whether they may lie in one statement: nothing between them ends one.
  bool touches(const Hole& hole, const Report& report) const {
    const std::uint32_t size = whole_.text.size();
    const std::uint32_t begin = std::min({hole.range.end, report.location.end, size});
    const std::uint32_t end = std::min(std::max(hole.range.begin, report.location.begin), size);
    return begin >= end || whole_.text.slice(begin, end).find_first_of(";{}\n") == std::string_view::npos;
  }

  /// A program may trim its string, and may define or replace a macro that its own code spells.
  bool isLeftToProgram(const Report& report) const {
    if (!isInString()) {
      return false;
    }
    const std::string_view name = conditions::missingNameOf(report);
    if (!conditions::isInCapitals(name)) {
      return report.message == diag::kVersionNotOnFirstLine.message;
    }
    const std::string_view text = whole_.text.all();
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
      if (std::ranges::none_of(excerpts_, [at](const Excerpt* excerpt) { return covers(*excerpt, at); })) {
        return true;
      }
    }
    return false;
  }

  const StoredFile& whole_;
  std::vector<const Excerpt*> excerpts_;
  /// A program may serve an `#include` by itself.
  bool isFragment_;
};

void leaveGeneratedText(const StoredFile& whole, const HostedShader& shader, Report& report) {
  Location& place = report.location;
  if (report.code == diag::kSpirvNoSuchEntryPoint.code && shader.entryPointRange.length() > 0) {
    place = {&whole, shader.entryPointRange.begin, shader.entryPointRange.end};
  } else if (place.file != nullptr && &wholeOf(*place.file) == &whole && place.end > whole.text.size()) {
    const std::uint32_t end = std::min(shader.extent.end, whole.text.size());
    place = {&whole, end, end};
  }
}

}  // namespace

void placeInWholeFiles(Report& report) {
  // One excerpt leads to another by a directive that the user never wrote.
  const SourceFile* inner = report.location.file;
  std::erase_if(report.includedFrom, [&inner](const Location& directive) {
    const SourceFile* included = std::exchange(inner, directive.file);
    return included != nullptr && included != directive.file && &wholeOf(*included) == &wholeOf(*directive.file);
  });
  const auto place = [](Location& location) {
    location = inWholeFile(location);
    location.end = location.file != nullptr ? std::min(location.end, location.file->text.size()) : location.end;
    location.begin = std::min(location.begin, location.end);
  };
  place(report.location);
  std::ranges::for_each(report.includedFrom, place);
  std::ranges::for_each(report.notes, place, &Report::Note::location);
  std::ranges::for_each(report.remedies, place, &Report::Remedy::location);
}

void addReaderReports(const Cut& cut, std::vector<Report>& reports) {
  for (const HostDiagnostic& diagnostic : cut.reading().diagnostics) {
    reports.push_back(makeReport(*diagnostic.kind, {&cut.whole(), diagnostic.range.begin, diagnostic.range.end},
                                 diagnostic.arguments));
  }
}

void addMissingEntryPoint(const Cut& cut, const HostedShader& shader, const Program& program,
                          std::vector<Report>& reports) {
  const SourceRange range = shader.entryPointRange;
  if (range.length() == 0 || !program.linkage.entryPoints.empty() ||
      std::ranges::count(reports, Severity::Error, &Report::severity) > 0) {
    return;
  }
  const StoredFile& whole = *cut.fileOf("");
  const std::string name(whole.text.slice(range.begin, range.end));
  const auto isMeant = [&](const auto& it) {
    return it->kind == DeclKind::Function && program.names[it->name] == name;
  };
  const auto declaresIt = [&](const auto& item) { return std::ranges::any_of(item->declarations, isMeant); };
  if (std::none_of(program.items.rbegin(), program.items.rend(), declaresIt)) {
    reports.push_back(makeReport(diag::kSpirvNoSuchEntryPoint, {&whole, range.begin, range.end}, {name}));
  }
}

void keepSureReports(const Settings& settings, const Cut& cut, const HostedShader& shader,
                     std::vector<Report>& reports) {
  if (reports.empty()) {
    return;
  }
  const Certainty certainty(cut, shader, settings.isFragment, reports);
  std::erase_if(reports, [&certainty](const Report& report) { return !certainty.isSure(report); });
  for (Report& report : reports) {
    leaveGeneratedText(cut.whole(), shader, report);
  }
}

void foldMissingHostFiles(const Settings& settings, std::vector<Report>& reports) {
  if (settings.hostFiles.prefixes.empty()) {
    return;
  }
  const auto spellingOf = [](const Report& report) {
    return report.location.file->text.slice(report.location.begin, report.location.end);
  };
  const auto isOfHost = [&](const Report& report) {
    const std::string_view spelling = report.code == diag::kIncludeNotFound.code ? spellingOf(report) : "";
    return spelling.size() > 2 &&
           std::ranges::any_of(settings.hostFiles.prefixes, [spelling](const std::string& prefix) {
             return matchesIncludePrefix(spelling.substr(1, spelling.size() - 2), spelling.starts_with('<'), prefix);
           });
  };
  const auto first = std::ranges::find_if(reports, isOfHost);
  if (first == reports.end()) {
    return;
  }
  const std::string_view spelling = spellingOf(*first);
  Report warning =
      makeReport(diag::kHostFilesMissing, first->includedFrom.empty() ? first->location : first->includedFrom.back(),
                 {std::string(spelling.substr(1, spelling.size() - 2)), settings.hostFiles.advice});
  if (warning.location.file != nullptr && warning.location.file->path == kPreamblePath) {
    warning.location = {};
  }
  const auto isUnsure = [&](const Report& report) {
    return isOfHost(report) ||
           (!isAmong(report.code, kSelfContainedCodes) && report.code != diag::kIncludeNotFound.code);
  };
  *first = std::move(warning);
  reports.erase(std::remove_if(first + 1, reports.end(), isUnsure), reports.end());
}

}  // namespace shaderd::server
