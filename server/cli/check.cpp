// `shaderd check`: the diagnostics of files and folders.
#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <tuple>

#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/diagnostics/codes/tools.h"
#include "frontend/support/format.h"
#include "frontend/support/words.h"
#include "server/cli/invocation.h"
#include "server/cli/link.h"
#include "server/platform/thread_pool.h"
#include "server/project/analysis/file_reports.h"
#include "server/project/analysis/hazards.h"
#include "server/project/analysis/includers.h"
#include "server/project/analysis/other_configurations.h"
#include "server/project/files/folder_walk.h"
#include "server/project/index/index.h"
#include "server/project/support/paths.h"
#include "server/project/support/reports.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

struct CheckJob {
  std::shared_ptr<const StoredFile> file;
  /// Whether it is checked inside an includer, if it has one.
  bool isHeader = false;
  /// Whether it was named, rather than found in a folder.
  bool isNamed = false;
  /// Of a header.
  std::vector<std::string> includers;

  /// Whether a shader of the same folder has read it, in a check that covers the declared options.
  bool isCovered = false;

  /// Whether it seemed to be a shader, and lacks what an includer may declare.
  bool lacksContext = false;
  bool hasStatedVariant = false;
  std::vector<Finding> findings;
  std::vector<Explanation> explanations;
  std::vector<const StoredFile*> filesRead;
};

class CheckRun {
 public:
  CheckRun(Invocation& invocation, bool explains, bool checksOne)
      : invocation_(invocation),
        explains_(explains),
        checksOne_(checksOne),
        workers_(ThreadPool::coreCount()),
        checkers_(invocation.project(), workers_) {}

  /// Returns false, after a message, if a file or the variant is missing. The rest is checked all the same.
  bool run(std::vector<Finding>& findings) {
    bool isReadable = true;
    for (const std::string& operand : invocation_.operands()) {
      isReadable &= addOperand(operand);
    }
    runJobs();
    findings = mergeFindings();
    const std::string variant = invocation_.choices().variant;
    if (isReadable && !variant.empty() && std::ranges::none_of(jobs_, &CheckJob::hasStatedVariant)) {
      refuse("no file has the variant '" + variant + "'");
      return false;
    }
    return isReadable;
  }

  std::vector<Explanation> explanations() const {
    std::vector<Explanation> all;
    for (const CheckJob& job : jobs_) {
      all.insert(all.end(), job.explanations.begin(), job.explanations.end());
    }
    return all;
  }

  std::size_t fileCount() const { return jobs_.size(); }

 private:
  bool addOperand(const std::string& operand) {
    const std::string path = invocation_.absolutePath(operand);
    const bool isFolder = kindOf(path) == FileKind::Folder;
    invocation_.addRootAround(path, isFolder);
    if (!isFolder) {
      return addFile(operand, true);
    }
    FileStore& files = invocation_.project().files();
    const FolderContents contents = listBelow(files.disk(), path);
    const IncludeScan scan(files, contents.shaders);
    bool isReadable = true;
    for (const std::string& folder : contents.unreadableFolders) {
      if (!invocation_.project().settingsFor(childOf(folder, "*")).isExcluded) {
        refuse("cannot read the folder '" + folder + "': Permission denied");
        isReadable = false;
      }
    }
    for (const auto& [file, entry] : scan.entries()) {
      if (entry.isShader && !invocation_.project().settingsFor(file).isExcluded) {
        isReadable &= addFile(file, false);
      }
    }
    for (const std::string& file : contents.programs) {
      const auto holdsShaders = [](const std::shared_ptr<const StoredFile>& program) {
        return program && embedsShaders(*program);
      };
      if (invocation_.project().settingsFor(file).isExcluded) {
        continue;
      }
      if (holdsShaders(files.find(file).file)) {
        addFile(file, false);
      } else {
        files.release(file);
      }
    }
    return isReadable;
  }

  /// Shaders go first: a header of a folder that one of them has read needs a check of its own only for its branches.
  void runJobs() {
    runWhere([](const CheckJob& job) { return !job.isHeader; });
    std::set<const StoredFile*> covered;
    for (CheckJob& job : jobs_) {
      if (job.lacksContext && !findIncluders(job).empty()) {
        job = {.file = job.file, .isHeader = true, .isNamed = job.isNamed};
      }
      covered.insert(job.filesRead.begin(), job.filesRead.end());
    }
    for (CheckJob& job : jobs_) {
      job.isCovered = job.isHeader && !job.isNamed && covered.contains(job.file.get());
    }
    runWhere(
        [&](const CheckJob& job) { return job.isHeader && (!job.isCovered || explains_ || hasBranchesToCheck(job)); });
    if (showsProgress()) {
      print(stderr, "\r\033[K");
    }
  }

  bool hasBranchesToCheck(const CheckJob& job) const {
    if (checksOne_ || !conditions::hasConditionals(job.file->text.all())) {
      return false;
    }
    const std::shared_ptr<const conditions::Skeleton> skeleton = job.file->skeleton();
    return std::ranges::any_of(skeleton->steps, [&](const conditions::Skeleton::Step& step) {
      return step.kind == conditions::Skeleton::Step::Kind::Code && skeleton->isConditional(step.branch);
    });
  }

  /// A mistake in a header is listed once, however many shaders and variants meet it. Their settings may give it
  /// different severities, of which the gravest counts.
  std::vector<Finding> mergeFindings() const {
    std::vector<Finding> merged = invocation_.settingsFindings();
    std::map<std::tuple<std::string, std::uint32_t, std::uint32_t, std::string>, std::size_t> seen;
    for (const CheckJob& job : jobs_) {
      for (const Finding& finding : job.findings) {
        const ShownLocation& place = finding.place;
        const auto [earlier, isNew] =
            seen.try_emplace({place.path, place.line, place.column, finding.message}, merged.size());
        if (isNew) {
          merged.push_back(finding);
        }
        Finding& kept = merged[earlier->second];
        kept.severity = std::min(kept.severity, finding.severity);
        std::vector<std::string>& variants = kept.variants;
        if (!finding.variants.empty() && std::ranges::count(variants, finding.variants.front()) == 0) {
          variants.push_back(finding.variants.front());
        }
      }
    }
    return merged;
  }

  bool addFile(const std::string& operand, bool isNamed) {
    std::shared_ptr<const StoredFile> file = invocation_.read(operand);
    if (file) {
      const bool isStatedShader = isNamed && invocation_.stated().stage.has_value();
      jobs_.push_back({.file = file, .isHeader = !isStatedShader && isHeaderLike(*file), .isNamed = isNamed});
    }
    return file != nullptr;
  }

  bool showsProgress() const { return jobs_.size() > 1 && platform::isTerminal(stderr); }

  template <typename Predicate>
  void runWhere(const Predicate& isDue) {
    std::vector<CheckJob*> due;
    std::vector<const StoredFile*> files;
    for (CheckJob& job : jobs_) {
      if (isDue(job)) {
        job.includers = job.isHeader ? findIncluders(job) : std::vector<std::string>();
        due.push_back(&job);
        files.push_back(job.file.get());
      }
    }
    checkers_.forEach(files, {}, [&](BatchChecker& checker, std::size_t index) {
      runJob(*due[index], checker);
      if (showsProgress()) {
        print(stderr, "\rChecked " + std::to_string(++doneCount_) + " of " + counted(jobs_.size(), "file"));
      }
    });
  }

  AnalysisChoices choices() const {
    AnalysisChoices choices = invocation_.choices();
    // A stated target asks for the verdict of that target's compiler, which would not look further.
    choices.includeGuessing = invocation_.stated().target ? IncludeGuessing::None : IncludeGuessing::Workspace;
    choices.assumesMacros = !invocation_.stated().target && !checksOne_;
    return choices;
  }

  std::vector<std::string> findIncluders(const CheckJob& job) {
    const std::string& path = job.file->path;
    const auto [entry, isNew] =
        indexes_.try_emplace(invocation_.searchedFolderOf(path), invocation_.project(), checkers_, choices());
    Index& index = entry->second;
    for (const std::string& file : isNew ? invocation_.listFilesAround(path) : std::vector<std::string>()) {
      index.scan().update(file);
    }
    // The shaders of a folder have been checked already, and none read the header through a macro or a preamble.
    return job.isNamed || explains_ ? index.findIncluders(*job.file, {}) : index.graph().findIncluders(*job.file, {});
  }

  void runJob(CheckJob& job, BatchChecker& checker) {
    AnalysisChoices chosen = choices();
    chosen.header = job.file->path;
    Analysis& analysis = checker.check(
        chooseIncluder(invocation_.project(), checker, job.file, job.includers, chosen, IncluderWish::SoundHeader),
        chosen);
    job.lacksContext = !job.isHeader && !invocation_.stated().stage && lacksContext(analysis);
    record(job, analysis);
    if (job.isNamed && !job.isHeader) {
      checkStatedEntryPoint(job, analysis);
    }
    recordOtherConfigurations(job, analysis);
    if (!chosen.variant.empty()) {
      job.hasStatedVariant = analysis.isIn(chosen.variant);
      return;
    }
    checker.forEachOtherVariant(analysis, {}, [&](Analysis& other) {
      record(job, other);
      recordOtherConfigurations(job, other);
    });
  }

  void recordOtherConfigurations(CheckJob& job, Analysis& analysis) const {
    if (checksOne_) {
      return;
    }
    const SearchScope scope = job.isCovered ? SearchScope::OpenBranches : SearchScope::OpenBranchesAndOptions;
    for (const Report& report : searchOtherConfigurations(analysis, *job.file, scope)) {
      if (analysis.root() == job.file || concerns(report, *job.file) ||
          report.code == diag::kTooManyConfigurations.code) {
        job.findings.push_back(invocation_.findingOf(report, analysis));
      }
    }
  }

  /// Without a profile, a file that lacks it would pass as a library.
  void checkStatedEntryPoint(CheckJob& job, const Analysis& analysis) const {
    const Options& options = analysis.program().options;
    const CompilerArguments& stated = invocation_.stated();
    if (options.language != Language::Hlsl || options.stage != Stage::Any || stated.entryPoint.empty() ||
        stated.hasProfile || analysis.unit().hasErrors()) {
      return;
    }
    if (std::ranges::count(findEntryPoints(analysis.program()), stated.entryPoint, &EntryPointCandidate::name) == 0) {
      const Report report = makeReport(diag::kSpirvNoSuchEntryPoint, {}, {stated.entryPoint});
      job.findings.push_back(invocation_.findingOf(report, analysis));
    }
  }

  void record(CheckJob& job, Analysis& analysis) const {
    const bool isRoot = analysis.root() == job.file;
    // What a header includes may need more context than the header has, and gets its verdict elsewhere.
    const bool hasNoShader = job.isHeader && !hasEntryPoint(analysis);
    std::vector<Report> reports = hasNoShader ? findReportsIn(analysis, *job.file) : analysis.diagnostics();
    if (!job.isCovered) {
      std::ranges::move(findHazards(analysis, *job.file), std::back_inserter(reports));
    }
    for (const Report& report : reports) {
      if ((isRoot || concerns(report, *job.file)) && (report.severity != Severity::Hint || explains_)) {
        job.findings.push_back(invocation_.findingOf(report, analysis));
      }
    }
    std::ranges::copy(analysis.filesRead(), std::back_inserter(job.filesRead));
    if (explains_) {
      const std::string folder = invocation_.absolutePath(".");
      Explanation explanation{std::string(shortenPath(job.file->path, folder)), analysis.inference().reasons};
      if (!isRoot) {
        explanation.reasons.insert(explanation.reasons.begin(), includerReason(analysis, folder));
      }
      job.explanations.push_back(std::move(explanation));
    }
  }

  Invocation& invocation_;
  bool explains_;
  /// Whether only the configuration in force is checked.
  bool checksOne_;
  ThreadPool workers_;
  CheckerPool checkers_;
  /// By `Invocation::searchedFolderOf`.
  std::map<std::string, Index> indexes_;
  std::vector<CheckJob> jobs_;
  std::atomic<std::size_t> doneCount_ = 0;
};

}  // namespace

ExitStatus runCheck(const Command& command, std::span<const std::string> words) {
  std::string format = "text";
  bool explains = false;
  bool links = false;
  bool checksOne = false;
  const auto setFormat = [&format](std::string_view value) {
    format = value;
    return isAmong(value, "text json sarif") ? "" : "'" + format + "' is not text, json or sarif";
  };
  Invocation invocation;
  if (const auto status = invocation.parse(
          command, words,
          {valueOption("--format=", "FORMAT", "text, json or sarif", setFormat),
           flagOption("--link", "Check that the files fit together as the stages of one pipeline", links),
           flagOption("--one-configuration", "Check only the branches that are active, and assume no macro", checksOne),
           flagOption("--explain", "Also show hints, what was inferred for each file, and why", explains)})) {
    return *status;
  }

  CheckRun check(invocation, explains, checksOne);
  std::vector<Finding> findings;
  const bool isReadable = links ? checkPipeline(invocation, findings) : check.run(findings);
  const std::size_t errors = std::ranges::count(findings, Severity::Error, &Finding::severity);
  const std::size_t warnings = std::ranges::count(findings, Severity::Warning, &Finding::severity);
  if (format == "text") {
    print(stdout, renderText(check.explanations()) + renderText(findings, wantsColor(stdout)));
  } else {
    print(stdout, format == "json" ? renderJson(findings, check.explanations()) : renderSarif(findings));
  }
  if (format == "text" && isReadable && !links && check.fileCount() != 1) {
    std::fflush(stdout);
    print(stderr, counted(check.fileCount(), "file") + ": " + counted(errors, "error") + ", " +
                      counted(warnings, "warning") + "\n");
  }
  if (!isReadable) {
    return ExitStatus::WrongUsage;
  }
  return errors > 0 ? ExitStatus::ShaderErrors : ExitStatus::Success;
}

}  // namespace shaderd::server
