#include "server/ide/run/scene.h"

#include <algorithm>
#include <set>

#include "frontend/support/words.h"
#include "server/ide/preview/preview.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

bool canRun(Stage stage) {
  return stage == Stage::Fragment || stage == Stage::Compute;
}

std::string findRunnableEntryPoint(const Program& program) {
  const std::vector<EntryPointCandidate> candidates = findEntryPoints(program);
  const auto found = std::ranges::find_if(candidates, canRun, &EntryPointCandidate::stage);
  return canRun(program.options.stage) || found == candidates.end() ? "" : found->name;
}

void addNamedShaders(RunJson values, std::set<std::string>& paths) {
  forEachNamedFile(values, [&](const std::string& path) {
    if (isAmong(extensionOf(path), "glsl frag fs fsh hlsl")) {
      paths.insert(path);
    }
  });
}

}  // namespace

void chooseRunnableVariant(Analysis& analysis) {
  const auto hasEntryPoint = [&] {
    return canRun(analysis.program().options.stage) || !findRunnableEntryPoint(analysis.program()).empty();
  };
  analysis.update();
  std::vector<std::string> names = analysis.shaderNames();
  std::ranges::transform(analysis.settings().variants, std::back_inserter(names), &Variant::name);
  auto name = std::ranges::find_if(names, [&](const std::string& each) { return analysis.isIn(each); });
  for (; name != names.end() && !hasEntryPoint(); ++name) {
    AnalysisChoices choices = analysis.choices();
    choices.variant = *name;
    analysis.retarget(analysis.root(), std::move(choices));
    analysis.update();
  }
}

bool SceneBuilder::isUpToDate(const Scene& scene, const Analysis& analysis) const {
  return scene.main.shader == main_.shader && main_.revision == analysis.revision() && main_.generator.isUpToDate();
}

std::optional<Scene::Pass> SceneBuilder::makePass(Source& source, Analysis& analysis, const std::string& entryPoint) {
  analysis.update();
  if (source.revision != analysis.revision() || source.entryPoint != entryPoint || !source.generator.isUpToDate()) {
    source.revision = 0;
    source.shader = nullptr;
    const std::string chosen = entryPoint.empty() ? findRunnableEntryPoint(analysis.program()) : entryPoint;
    source.generation = source.generator.prepare(analysis, {.entryPoint = chosen, .isPreview = true});
    if (const std::optional<spirv::CompileOptions>& options = source.generation.options) {
      const spirv::LiveListing::Result result = source.live.update(source.generation.analysis->program(), *options);
      std::ranges::copy(result.compilation.reports, std::back_inserter(source.generation.compilation.reports));
      source.shader = result.listing ? std::make_shared<spirv::Intermediate>(source.live.intermediate()) : nullptr;
    }
    source.revision = analysis.revision();
    source.entryPoint = entryPoint;
  }
  Scene::Pass pass{analysis.root()->path, source.shader};
  problem_ = source.shader ? addInputs(analysis.settings(), pass.inputs) : describeFailure(source.generation);
  return problem_.empty() ? std::optional(std::move(pass)) : std::nullopt;
}

bool SceneBuilder::addBuffers(Scene& scene, Analysis& analysis) {
  std::set<std::string> waiting;
  addNamedShaders(scene.main.inputs.values, waiting);
  std::map<std::string, Scene::Pass> found;
  while (!waiting.empty()) {
    const std::string path = std::move(waiting.extract(waiting.begin()).value());
    if (found.contains(path)) {
      continue;
    }
    const std::shared_ptr<const StoredFile> file = analysis.project().files().find(path).file;
    if (!file || found.size() == kMaxBuffers) {
      problem_ =
          file ? "there are more than " + std::to_string(kMaxBuffers) + " buffers" : "cannot read '" + path + "'";
      return false;
    }
    std::optional<Scene::Pass> pass = scene.main;
    if (file != analysis.root()) {
      Source& source = buffers_[path];
      if (!source.analysis || source.analysis->root() != file) {
        source.analysis =
            std::make_unique<Analysis>(analysis.project(), file, AnalysisChoices{.recordsReferences = false});
      }
      pass = makePass(source, *source.analysis, "");
    }
    if (!pass) {
      return false;
    }
    pass->path = path;
    addNamedShaders(pass->inputs.values, waiting);
    found.emplace(path, std::move(*pass));
  }
  std::erase_if(buffers_, [&](const auto& entry) { return !found.contains(entry.first); });
  for (auto& entry : found) {
    scene.buffers.push_back(std::move(entry.second));
  }
  return true;
}

std::optional<Scene> SceneBuilder::update(Analysis& analysis, const Request& request) {
  std::optional<Scene::Pass> main = makePass(main_, analysis, request.entryPoint);
  for (auto given = request.inputs.begin(); given != request.inputs.end() && problem_.empty(); ++given) {
    problem_ = addInputs(given->first, given->second, main->inputs);
  }
  if (!problem_.empty()) {
    return std::nullopt;
  }
  Scene scene{std::move(*main)};
  return addBuffers(scene, analysis) ? std::optional(std::move(scene)) : std::nullopt;
}

}  // namespace shaderd::server
