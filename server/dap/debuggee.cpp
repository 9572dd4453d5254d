#include "server/dap/debuggee.h"

#include <algorithm>

#include "server/ide/edits.h"
#include "server/ide/preview/preview.h"
#include "server/ide/run/run_request.h"
#include "server/platform/thread_pool.h"
#include "server/project/support/paths.h"
#include "spirv/lowering.h"

namespace shaderd::server {
namespace {

/// As with `shaderd/select`, they overrule the settings and the source.
conditions::Configuration chosenMacros(const RunJson& arguments) {
  conditions::Configuration chosen;
  for (const RunJson& macro : arguments.value("macros", RunJson::array())) {
    const auto value = macro.contains("value") ? std::optional(macro["value"].get<std::string>()) : std::nullopt;
    chosen.macros.push_back({.name = macro.at("name"), .value = value, .isPinned = true});
  }
  return chosen;
}

}  // namespace

Debuggee::Debuggee(const RunJson& arguments) {
  if (!arguments.contains("program") || !arguments["program"].is_string()) {
    throw Refusal("\"program\" must name a shader");
  }
  const std::string path = invocation_.absolutePath(arguments["program"].get<std::string>());
  Project& project = invocation_.project();
  if (arguments.contains("root")) {
    project.setRoots({invocation_.absolutePath(arguments["root"].get<std::string>())});
  } else {
    invocation_.addRootAround(path, false);
  }
  if (arguments.contains("settings")) {
    project.setEditorSettings(parseSettings(arguments["settings"].dump()));
  }
  if (arguments.contains("text")) {
    project.files().open(path, arguments["text"]);
  }
  const std::string rootPath = invocation_.absolutePath(arguments.value("includer", path));
  const FileStore::Lookup found = project.files().find(rootPath);
  if (!found.file) {
    throw Refusal("cannot read '" + rootPath +
                  "': " + (found.problem.empty() ? std::string(obstacleOf(found.kind)) : found.problem));
  }
  const auto addArguments = [words = arguments.value("args", std::vector<std::string>()),
                             path](CompilerArguments& compiler) {
    const ParsedWords parsed = parseOptions(compilerOptions(compiler, std::string(folderOf(path))), words);
    if (!parsed.problems.empty()) {
      throw Refusal(parsed.problems.front().message);
    }
  };
  analysis_ = std::make_unique<Analysis>(
      project, found.file,
      AnalysisChoices{
          .variant = arguments.value("variant", ""), .adjust = addArguments, .macros = chosenMacros(arguments)});
  chooseRunnableVariant(*analysis_);

  const RunRequest request = readRunRequest(arguments, folderOf(path));
  const std::optional<Scene> scene = builder_.update(*analysis_, request.scene);
  if (!scene) {
    throw Refusal(builder_.problem());
  }
  const std::vector<spirv::ShaderEntry>& entries = scene->main.shader->shader.entries;
  const bool isCompute = !entries.empty() && entries.front().stage == Stage::Compute;
  const std::array<spirv::Word, 3> centre = {request.moment.size[0] / 2, request.moment.size[1] / 2, 0};
  ThreadPool cores(ThreadPool::coreCount());
  spirv::run::Outcome<spirv::run::Trace> outcome =
      Player(project.disk(), cores)
          .trace(*scene, request.moment, request.invocation.value_or(isCompute ? decltype(centre)() : centre));

  const Program& program = builder_.analysis().program();
  reports_ = spirv::toReports(program, outcome.findings);
  if (!outcome.result) {
    throw Refusal(describeErrors(reports_));
  }
  trace_ = std::make_shared<spirv::run::Trace>(std::move(*outcome.result));
  debugger_.emplace(program, trace_);
}

const SourceFile* Debuggee::findFile(const std::string& path) {
  const StoredFile* file = invocation_.project().files().find(invocation_.absolutePath(path)).file.get();
  const SourceFile& root = *builder_.analysis().program().root;
  if (file == &wholeOf(root)) {
    return &root;
  }
  return file != nullptr && builder_.analysis().unit().reads(*file) ? file : nullptr;
}

std::string Debuggee::describeEnd() const {
  const bool hasFailed = std::ranges::count(reports_, Severity::Error, &Report::severity) != 0;
  if (trace_->isCut || hasFailed) {
    return "The record of " + trace_->invocation + " ends here, before the shader does.";
  }
  return "End of " + trace_->invocation +
         (trace_->colour.is_null() ? "." : ", with the colour " + trace_->colour.dump() + ".");
}

}  // namespace shaderd::server
