#include "server/cli/dropin/compile_job.h"

#include <algorithm>

#include "frontend/model/stage_names.h"
#include "frontend/support/words.h"
#include "server/ide/tools/source_link.h"
#include "server/platform/file_io.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/text_encoding.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kStagePragma = "shader_stage";

/// Below the folder of the build, they are spelled from there, as a command line mostly has them.
std::vector<std::string> shortIncludePaths(const CompilerArguments& arguments) {
  const std::string folder = currentFolder();
  std::vector<std::string> paths;
  for (const std::string& path : arguments.includePaths) {
    paths.emplace_back(path == folder ? "" : shortenPath(path, folder));
  }
  return paths;
}

}  // namespace

CompileJob::CompileJob(const ForeignCompiler& compiler, CompilerArguments arguments, bool searchesStack)
    : compiler_(compiler), arguments_(std::move(arguments)), files_(shortIncludePaths(arguments_), searchesStack) {}

std::string CompileJob::read(const std::string& path) {
  std::string problem;
  root_ = files_.read(path, problem);
  return problem;
}

std::string CompileJob::readStandardInput(const std::string& name) {
  std::string problem;
  if (std::optional<std::string> bytes = readStream(stdin, problem)) {
    root_ = std::make_shared<SourceFile>(SourceFile{name, SourceText(decodeText(std::move(*bytes)))});
  }
  return problem;
}

Options CompileJob::options() const {
  const Target& target = *arguments_.target;
  Options options{.language = *arguments_.language,
                  .stage = arguments_.stage.value_or(Stage::Any),
                  .api = target.api,
                  .vulkanVersion = target.vulkanVersion,
                  .spirvVersion = arguments_.spirvVersion.value_or(target.spirvVersion),
                  .defaultVersion = arguments_.defaultVersion.value_or(GlslVersion()),
                  .hlsl = arguments_.hlsl,
                  .recordsReferences = false};
  if (options.language == Language::Hlsl && options.stage != Stage::Any) {
    options.entryPoint = arguments_.entryPoint;
  }
  copyStated(arguments_, options);
  return options;
}

void CompileJob::update() {
  if (!unit_ || unit_->program().options != options()) {
    unit_ = std::make_unique<Unit>(root_, options(), files_);
    unit_->update();
  }
}

bool CompileJob::check() {
  update();
  return addReports(unit_->diagnostics());
}

bool CompileJob::preprocess(std::string& text) {
  update();
  Preprocessed preprocessed = shaderd::preprocess(program(), files_);
  text = spellPreprocessed(preprocessed.tokens);
  return addReports(std::move(preprocessed.reports));
}

std::optional<Stage> CompileJob::findStagePragma() {
  if (arguments_.stage && root_->text.all().find(kStagePragma) == std::string_view::npos) {
    return std::nullopt;
  }
  update();
  for (const PreprocessedToken& token : shaderd::preprocess(program(), files_).tokens) {
    const std::string_view text = token.text;
    if (token.isDirective && text.find(kStagePragma) != std::string_view::npos) {
      const std::size_t begin = text.find('(') + 1;
      return stageFromPragma(trim(text.substr(begin, text.find(')') - begin)));
    }
  }
  return std::nullopt;
}

bool CompileJob::link(std::span<CompileJob* const> parts) {
  std::vector<SourcePart> sources;
  for (CompileJob* part : parts) {
    sources.push_back({&part->program(), &part->files_});
  }
  LinkedSource linked = linkSources(sources);
  root_ = std::make_shared<SourceFile>(SourceFile{"<linked>", SourceText(std::move(linked.text))});
  arguments_.defines.clear();
  arguments_.preamble.clear();
  return addReports(std::move(linked.reports)) && check();
}

bool CompileJob::generate(const ModuleSteps& steps) {
  const bool isOptimized = steps.optimization != spirv::Optimization::None;
  const spirv::CompileOptions options{.keepsUncalled = arguments_.keepsUncalled,
                                      .optimization = steps.optimization,
                                      .keepsOrigins = steps.addsDebugInfo,
                                      .debugInfo = steps.strips ? spirv::DebugInfo::None : steps.debugInfo,
                                      .sourceFolder = currentFolder(),
                                      .dropsUnusedInputs = isOptimized && !arguments_.module.preservesInterface};
  spirv::Compilation compilation = spirv::compile(program(), options);
  binary_ = std::move(compilation.binary);
  return addReports(std::move(compilation.reports)) && addReports(steps.apply(*binary_, program()));
}

bool CompileJob::addReports(std::vector<Report> more) {
  for (Report& report : more) {
    if (report.severity == Severity::Warning && arguments_.warningSeverity &&
        isAmong(report.code, compiler_.warnings)) {
      report.severity = *arguments_.warningSeverity;
    } else if (report.severity != Severity::Error) {
      continue;
    }
    hasFailed_ = hasFailed_ || report.severity == Severity::Error;
    reports_.push_back(std::move(report));
  }
  return !hasFailed_;
}

}  // namespace shaderd::server
