#include "server/cli/invocation.h"

#include <algorithm>
#include <iterator>

#include "frontend/diagnostics/codes/tools.h"
#include "frontend/lex/printable.h"
#include "server/project/files/folder_walk.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/text_encoding.h"
#include "server/project/support/wording.h"

namespace shaderd::server {

namespace {

std::string printableLines(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const std::string_view rest = text.substr(line.size());
    result.append(printable(line)).append(rest.empty() ? "" : "\n");
    text = rest.substr(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
  }
  return result;
}

}  // namespace

ExitStatus writeOutput(const std::string& path, std::string_view bytes) {
  std::string problem;
  if (path == "-" && platform::isTerminal(stdout)) {
    print(stdout, printableLines(bytes));
  } else if (path == "-") {
    print(stdout, bytes);
  } else if (!writeBytes(path, bytes, problem)) {
    return refuse("cannot write '" + path + "': " + problem);
  }
  return ExitStatus::Success;
}

std::vector<std::string> inputPathsOf(const Analysis& analysis) {
  std::vector<std::string> paths = analysis.settings().sources;
  std::ranges::transform(analysis.filesRead(), std::back_inserter(paths), &StoredFile::path);
  return paths;
}

Invocation::Invocation()
    : folder_(currentFolder()), project_(disk_, std::bind_front(&Invocation::listingAround, this)) {
  project_.setCensusSource(std::bind_front(&Invocation::countName, this));
}

std::optional<ExitStatus> Invocation::parse(const Command& command, std::span<const std::string> words,
                                            OptionTable ownOptions) {
  bool wantsHelp = false;
  OptionTable table = std::move(ownOptions);
  table.push_back(valueOption("--variant=", "NAME", "Use this one of the file's variants", variant_));
  table.push_back(valueOption("--stdin-name=", "PATH", "Treat the input - as if it were this file", inputName_));
  for (Option& option : compilerOptions(stated_, folder_)) {
    // The words are kept, to be applied again on top of each file's settings.
    option.apply = [this, name = option.name,
                    apply = std::move(option.apply)](std::span<const std::string_view> values) {
      compilerWords_.emplace_back(name.substr(0, name.find('=')));
      compilerWords_.insert(compilerWords_.end(), values.begin(), values.end());
      return apply(values);
    };
    table.push_back(std::move(option));
  }
  table.push_back(flagOption("--help", "Print this text", wantsHelp));
  table.push_back(flagOption("-h", "", wantsHelp));

  ParsedWords parsed = parseOptions(table, words);
  const std::string usage = "shaderd " + std::string(command.name) + " [OPTIONS] " + std::string(command.operands);
  if (wantsHelp) {
    print(stdout, std::string(command.summary) + ".\n\nUsage: " + usage + "\n\nOptions (inferred when absent):\n" +
                      describeOptions(table));
    return ExitStatus::Success;
  }
  if (!parsed.problems.empty()) {
    return refuse(parsed.problems.front().message);
  }
  if (parsed.operands.empty()) {
    return refuse("no input; usage: " + usage);
  }
  if (stated_.target && stated_.language && stated_.target->language.value_or(*stated_.language) != stated_.language) {
    return refuse("the target '" + std::string(stated_.target->name) + "' is not for " +
                  std::string(languageOption(*stated_.language)));
  }
  operands_ = std::move(parsed.operands);
  return std::nullopt;
}

AnalysisChoices Invocation::choices() const {
  return {
      .variant = variant_,
      .adjust =
          [this](CompilerArguments& arguments) { parseOptions(compilerOptions(arguments, folder_), compilerWords_); },
      .includeGuessing = IncludeGuessing::None,
      .recordsReferences = false,
      .assumesMacros = false};
}

std::string Invocation::absolutePath(std::string_view operand) const {
  return resolveOnDisk(folder_, operand);
}

void Invocation::addRootAround(const std::string& path, bool isFolder) {
  const std::string home = platform::homeFolder();
  const auto isTooWide = [&](std::string_view folder) { return folderOf(folder).empty() || isWithin(home, folder); };
  std::string root = isFolder ? path : "";
  if (isWithin(path, folder_) && !isTooWide(folder_)) {
    root = folder_;
  }
  for (std::string_view folder = isFolder ? path : folderOf(path); !isTooWide(folder); folder = folderOf(folder)) {
    if (isFile(childOf(folder, kSettingsFileName)) || kindOf(childOf(folder, ".git")) != FileKind::Absent) {
      root = folder;
      break;
    }
  }
  std::vector<std::string> roots = project_.roots();
  if (!root.empty() && std::ranges::find(roots, root) == roots.end()) {
    roots.push_back(root);
    project_.setRoots(std::move(roots));
  }
}

std::string Invocation::searchedFolderOf(const std::string& path) const {
  const std::string_view root = project_.rootOf(path);
  return std::string(root.empty() ? folderOf(path) : root);
}

std::vector<std::string> Invocation::listFilesAround(const std::string& path) const {
  const std::string folder = searchedFolderOf(path);
  return project_.rootOf(path).empty() ? listNeighbours(disk_, folder) : listBelow(disk_, folder).shaders;
}

const FilesByStem& Invocation::listingAround(const std::string& path) {
  const std::lock_guard lock(listingMutex_);
  const auto [listing, isNew] = listingsByFolder_.try_emplace(searchedFolderOf(path));
  for (const std::string& file : isNew ? listFilesAround(path) : std::vector<std::string>()) {
    listing->second.add(file, file);
  }
  return listing->second;
}

conditions::NameCount Invocation::countName(const std::string& path, std::string_view name) {
  const std::lock_guard lock(censusMutex_);
  std::shared_ptr<const NameCounts>& counts = censusByFolder_[searchedFolderOf(path)];
  if (!counts) {
    const IncludeScan scan(project_.files(), listFilesAround(path));
    const std::string root(project_.rootOf(path));
    counts = CensusTaker().update(project_.files(), scan, std::span(&root, root.empty() ? 0 : 1));
  }
  return (*counts)[name];
}

std::shared_ptr<const StoredFile> Invocation::read(std::string_view operand) {
  if (operand == "-") {
    std::string problem;
    if (std::optional<std::string> bytes = input_ ? std::nullopt : readStream(stdin, problem)) {
      input_ = project_.files().open(absolutePath(inputName_), decodeText(std::move(*bytes)));
    } else if (!input_) {
      refuse("cannot read standard input: " + problem);
    }
    return input_;
  }
  const std::string path = absolutePath(operand);
  FileStore::Lookup found = project_.files().find(path);
  if (!found.file) {
    const std::string_view problem = found.problem.empty() ? obstacleOf(found.kind) : std::string_view(found.problem);
    refuse("cannot read '" + std::string(operand) + "': " + std::string(problem));
  }
  return std::move(found.file);
}

std::unique_ptr<Analysis> Invocation::analyze(const std::string& operand, const Target* buildTarget) {
  std::shared_ptr<const StoredFile> file = read(operand);
  if (!file) {
    return nullptr;
  }
  AnalysisChoices chosen = choices();
  chosen.buildTarget = buildTarget;
  auto analysis = std::make_unique<Analysis>(project_, std::move(file), std::move(chosen));
  analysis->update();
  if (!variant_.empty() && !analysis->isIn(variant_)) {
    refuse("'" + operand + "' has no variant '" + variant_ + "'");
    return nullptr;
  }
  return analysis;
}

Finding Invocation::findingOf(const Report& report, const Analysis& analysis) const {
  const Location start{.file = analysis.root().get()};
  Finding finding{.code = std::string(report.code),
                  .severity = report.severity,
                  .message = report.message,
                  .place = placeOf(report.location.file != nullptr ? report.location : start, folder_)};
  for (const Report::Note& note : report.notes) {
    finding.notes.push_back(
        {note.location.file != nullptr ? placeOf(note.location, folder_) : ShownLocation(), note.message});
  }
  for (const Location& directive : report.includedFrom) {
    finding.notes.push_back({placeOf(directive, folder_), "included from here"});
  }
  std::ranges::transform(report.remedies, std::back_inserter(finding.fixes), describeRemedy);
  if (const std::optional<Define> define = conditions::guessDefineFor(report)) {
    finding.fixes.push_back("give it a value, as with -D" + define->name + "=" + define->value + " or in shaderd.json");
  }
  finding.defines = report.defines;
  if (analysis.settings().variants.size() > 1 && !analysis.variant().empty()) {
    finding.variants.push_back(analysis.variant());
  } else if (!analysis.shaderNames().empty()) {
    finding.variants.push_back(analysis.shader());
  }
  return finding;
}

std::vector<Finding> Invocation::settingsFindings() {
  std::vector<Finding> findings;
  for (const Project::SettingsFile& settings : project_.settingsFilesInUse()) {
    for (const SettingsProblem& problem : settings.layer->problems) {
      findings.push_back({.code = std::string(diag::kInvalidSetting.code),
                          .severity = Severity::Warning,
                          .message = problem.message,
                          .place = placeOf({settings.file.get(), problem.range.begin, problem.range.end}, folder_)});
    }
  }
  return findings;
}

void Invocation::printFindings(const std::vector<Finding>& findings) {
  if (std::vector<Finding> all = settingsFindings(); !all.empty() || !findings.empty()) {
    all.insert(all.end(), findings.begin(), findings.end());
    print(stderr, renderText(all, wantsColor(stderr)));
  }
}

}  // namespace shaderd::server
