#include "server/cli/module_builder.h"

#include <algorithm>

#include "server/ide/tools/source_link.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {

bool ModuleBuilder::addReports(std::vector<Report> reports, const Analysis& analysis) {
  applyWarningPolicy(analysis.settings().arguments, reports);
  for (const Report& report : reports) {
    if (report.severity != Severity::Hint) {
      findings_.push_back(invocation_.findingOf(report, analysis));
    }
  }
  return std::ranges::count(findings_, Severity::Error, &Finding::severity) == 0;
}

ExitStatus ModuleBuilder::build(std::span<const std::string> operands, GenerationRequest request,
                                const Target* buildTarget) {
  findings_.clear();
  generation_ = {};
  generator_.emplace();
  linked_.reset();
  parts_.clear();
  for (const std::string& operand : operands) {
    if (!parts_.emplace_back(invocation_.analyze(operand, buildTarget))) {
      return ExitStatus::WrongUsage;
    }
  }
  if (const ExitStatus status = parts_.size() > 1 ? link() : ExitStatus::Success; status != ExitStatus::Success) {
    return status;
  }
  Analysis& analysis = linked_ ? *linked_ : *parts_.front();
  const CompilerArguments& arguments = analysis.settings().arguments;
  request.entryPoint = arguments.hasProfile ? "" : arguments.entryPoint;
  generation_ = generator_->generate(analysis, request);
  if (const std::optional<ExitStatus> status = askForVariant()) {
    return *status;
  }
  if (!addReports(generation_.compilation.reports, *generation_.analysis)) {
    return ExitStatus::ShaderErrors;
  }
  return generation_.compilation.binary ? ExitStatus::Success : refuse(operands.front() + ": " + generation_.problem);
}

std::optional<ExitStatus> ModuleBuilder::askForVariant() const {
  const std::vector<Variant>& variants = firstAnalysis().settings().variants;
  if (variants.empty() || !firstAnalysis().variant().empty() ||
      (generation_.problem.empty() && !findEntryPoints(analysis().program()).empty())) {
    return std::nullopt;
  }
  std::vector<std::string> names(variants.size());
  std::ranges::transform(variants, names.begin(), &Variant::name);
  return refuse("the file holds several shaders; choose one with --variant: " + join(names, ", "));
}

bool ModuleBuilder::wasFor(const Target& target) const {
  return std::ranges::any_of(parts_, [&](const auto& part) { return part && part->inference().target == &target; });
}

bool ModuleBuilder::isInvalid() const {
  if (generation_.analysis == nullptr) {
    return std::ranges::any_of(parts_, [](const auto& part) { return part && part->unit().hasErrors(); });
  }
  return analysis().unit().hasErrors() || (generation_.options && !generation_.compilation.binary);
}

ExitStatus ModuleBuilder::link() {
  std::vector<SourcePart> parts;
  const Analysis* leader = parts_.front().get();
  bool isSound = true;
  for (const auto& part : parts_) {
    const Options& options = part->program().options;
    const Stage stage = leader->program().options.stage;
    if (options.language != Language::Glsl ||
        (options.stage != stage && options.stage != Stage::Any && stage != Stage::Any)) {
      return refuse("only GLSL files of one stage can be linked into one module");
    }
    if (options.stage != Stage::Any && (stage == Stage::Any || !part->program().linkage.entryPoints.empty())) {
      leader = part.get();
    }
    isSound &= !part->unit().hasErrors() || addReports(part->unit().diagnostics(), *part);
    parts.push_back({&part->program(), &part->fileSystem()});
  }
  LinkedSource source = isSound ? linkSources(parts) : LinkedSource();
  if (!addReports(std::move(source.reports), *leader)) {
    return ExitStatus::ShaderErrors;
  }
  AnalysisChoices choices = invocation_.choices();
  choices.adjust = [leader](CompilerArguments& arguments) {
    arguments = leader->settings().arguments;
    arguments.defines.clear();
    arguments.preamble.clear();
    arguments.language = Language::Glsl;
    arguments.stage = leader->program().options.stage;
    arguments.target = leader->inference().target;
  };
  choices.isPreprocessed = true;
  const std::string path = resolvePath(folderOf(leader->root()->path), "<linked>");
  linked_ = std::make_unique<Analysis>(invocation_.project(),
                                       std::make_shared<StoredFile>(path, std::move(source.text)), choices);
  linked_->update();
  return ExitStatus::Success;
}

std::vector<std::string> ModuleBuilder::dependencies() const {
  std::vector<std::string> paths;
  const auto add = [&paths](const std::string& path) {
    if (std::ranges::find(paths, path) == paths.end() && isFile(path)) {
      paths.push_back(path);
    }
  };
  for (const auto& part : parts_) {
    add(part->root()->path);
    std::ranges::for_each(part->settings().sources, add);
    for (const auto& item : (linked_ ? part->program() : analysis().program()).items) {
      for (const Inclusion& inclusion : item->inclusions) {
        if (inclusion.file != nullptr) {
          add(inclusion.file->path);
        }
      }
    }
  }
  return paths;
}

}  // namespace shaderd::server
