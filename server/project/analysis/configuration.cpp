#include "server/project/analysis/configuration.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "frontend/support/limits.h"
#include "server/project/analysis/hosted_settings.h"
#include "server/project/hosts/library.h"

namespace shaderd::server {
namespace {

std::optional<Variant> chooseVariant(const std::vector<Variant>& variants, const AnalysisChoices& choices) {
  if (const auto chosen = std::ranges::find(variants, choices.variant, &Variant::name); chosen != variants.end()) {
    return *chosen;
  }
  const bool takesFirst = !variants.empty() && (choices.buildTarget == nullptr || !variants.front().isGuess);
  return takesFirst ? std::optional(variants.front()) : std::nullopt;
}

/// `reasons` gets those for the hosts, the shader and the variant.
Resolution gatherSettings(Project& project, const StoredFile& root, const AnalysisChoices& choices,
                          std::vector<Reason>& reasons) {
  Settings stated = project.settingsFor(root.path);
  const bool isStated = !stated.variants.empty();
  std::optional<Variant> variant = chooseVariant(stated.variants, choices);
  // A host's table lies beneath all other settings, even if it is a variant that names it.
  if (variant) {
    Settings varied = stated;
    variant->apply(varied);
    stated.preset = varied.preset;
  }
  Resolution resolution = resolveHosts(project, root, std::move(stated), choices);
  explainHosts(resolution, reasons);
  Settings& settings = resolution.settings;
  if (!isStated && (needsEvidence(adjusted(settings.arguments, choices)) || !choices.variant.empty())) {
    const CompilerArguments arguments =
        choices.variant.empty() ? adjusted(settings.arguments, choices) : settings.arguments;
    settings.variants = detectVariants(root.path, resolution.source->markers(), arguments);
    variant = chooseVariant(settings.variants, choices);
  }
  if (variant) {
    resolution.variant = variant->name;
    reasons.push_back(
        {"variant", variant->name, isStated ? "one of those in the settings" : "the file holds several shaders"});
    variant->apply(settings);
  }
  settings.arguments = adjusted(std::move(settings.arguments), choices);
  const HostedShader* shader = resolution.findShader();
  // A stated stage chooses among a file's shaders, and does not turn one into another.
  if (shader != nullptr && shader->stage && shader->entryPoint == settings.arguments.entryPoint) {
    settings.arguments.stage = shader->stage;
  }
  if (choices.isPreprocessed) {
    settings.preambles.clear();
  } else {
    settings.arguments.preamble += includeLibrary(project.files(), settings.library, *resolution.source);
    settings.arguments.preamble += shader != nullptr ? shader->preamble : "";
  }
  return resolution;
}

/// Inactive includes are followed too, but none that leads to a file in `seen`, which gets all that are reached.
Markers gatherIncludedMarkers(const StoredFile& root, IncludeResolver& resolver, std::set<const StoredFile*>& seen) {
  Markers markers;
  struct Reached {
    const StoredFile* file;
    std::vector<const SourceFile*> stack;
  };
  std::deque<Reached> pending = {{&root, {&root}}};
  seen.insert(&root);
  for (; !pending.empty(); pending.pop_front()) {
    const Reached& includer = pending.front();
    for (const ScannedDirective& directive : includer.file->markers().directives) {
      const bool isAngled = directive.kind == ScannedDirective::Kind::AngledInclude;
      const auto included =
          directive.isInclude() ? resolver.resolve({includer.stack, directive.text, isAngled}).file : nullptr;
      if (included && includer.stack.size() <= limits::kIncludeDepth && seen.insert(included.get()).second) {
        std::vector<const SourceFile*> stack = includer.stack;
        stack.insert(stack.begin(), included.get());
        pending.push_back({included.get(), std::move(stack)});
        markers.found |= included->markers().found;
      } else if (directive.kind == ScannedDirective::Kind::Version && includer.file != &root) {
        markers.directives.push_back(directive);
      }
    }
  }
  return markers;
}

/// The first of a file's shaders whose includes lead to `header`, if those of the chosen one do not. Else empty.
std::string findShaderThatReads(const std::string& header, const Resolution& chosen, IncludeResolver& resolver) {
  std::set<const StoredFile*> seen;
  // An excerpt lives only while it is held, and another must not take its address.
  std::vector<std::shared_ptr<const StoredFile>> sources;
  const auto leadsToHeader = [&](const HostedShader& shader) {
    for (const Excerpt* excerpt : chosen.cut->excerptsOf(shader)) {
      gatherIncludedMarkers(*sources.emplace_back(chosen.cut->fileOf(excerpt->name)), resolver, seen);
    }
    return std::ranges::any_of(resolver.log().found, [&header](const auto& file) { return file->path == header; });
  };
  if (leadsToHeader(*chosen.findShader())) {
    return {};
  }
  const std::vector<HostedShader>& shaders = chosen.cut->reading().shaders;
  const auto found = std::ranges::find_if(shaders, leadsToHeader);
  return found != shaders.end() ? found->name : "";
}

}  // namespace

const HostedShader* Resolution::findShader() const {
  if (cut == nullptr) {
    return nullptr;
  }
  return cut->reading().shaders.empty() ? cut->findHeader("") : cut->findShader(shader);
}

CompilerArguments adjusted(CompilerArguments arguments, const AnalysisChoices& choices) {
  if (choices.adjust) {
    choices.adjust(arguments);
  }
  return arguments;
}

Resolution resolveSettings(Project& project, const StoredFile& root, const AnalysisChoices& choices,
                           const std::optional<std::vector<EntryPointCandidate>>& entryPoints,
                           IncludeResolver& resolver) {
  std::vector<Reason> reasons;
  Resolution resolution = gatherSettings(project, root, choices, reasons);
  Settings& settings = resolution.settings;
  const StoredFile& source = *resolution.source;
  // Inactive includes are often missing, which is no reason to wait for the workspace's files to be listed.
  resolver.beginRoot(root.path,
                     IncludeRules::of(settings, std::min(choices.includeGuessing, IncludeGuessing::EnclosingFolders),
                                      resolution.shader));
  const bool isForHeader = !choices.header.empty() && choices.header != root.path;
  if (isForHeader && choices.shader.empty() && choices.variant.empty() && resolution.findShader() != nullptr &&
      resolution.cut->reading().shaders.size() > 1) {
    AnalysisChoices narrowed = choices;
    narrowed.shader = findShaderThatReads(choices.header, resolution, resolver);
    if (!narrowed.shader.empty()) {
      return resolveSettings(project, root, narrowed, entryPoints, resolver);
    }
  }
  if (const HostedShader* shader = resolution.findShader()) {
    applyImports(*shader, source, resolver, settings);
  }
  Evidence evidence{.path = root.path, .languageHint = choices.languageHint, .entryPoints = entryPoints};
  if (needsEvidence(settings.arguments)) {
    evidence.own = source.markers();
    std::set<const StoredFile*> seen;
    evidence.included = gatherIncludedMarkers(source, resolver, seen);
  }
  Inference& inference = resolution.inference;
  inference = infer(settings, evidence, choices.buildTarget);
  inference.options =
      conditions::configured(inference.options, conditions::defaultsOf(settings.declared, inference.options));
  inference.options = conditions::configured(std::move(inference.options), choices.macros);
  inference.options.recordsReferences = choices.recordsReferences;
  inference.reasons.insert(inference.reasons.begin(), reasons.begin(), reasons.end());
  if (!choices.isPreprocessed) {
    const std::vector<Inference::Alternative> guesses = guessesOfHosts(project.disk(), resolution);
    inference.alternatives.insert(inference.alternatives.begin(), guesses.begin(), guesses.end());
  }
  return resolution;
}

}  // namespace shaderd::server
