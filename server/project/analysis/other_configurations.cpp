#include "server/project/analysis/other_configurations.h"

#include <algorithm>
#include <utility>

#include "frontend/conditions/covering.h"
#include "frontend/conditions/search.h"
#include "frontend/diagnostics/codes/hosts.h"
#include "server/project/hosts/host_reports.h"

namespace shaderd::server {
namespace {

std::vector<Define> definesOfVariant(const Variant& variant) {
  Settings settings;
  variant.apply(settings);
  return std::move(settings.arguments.defines);
}

/// The shader with the macros of `wanted` in place of the present variant's.
conditions::Shader shaderInVariant(Analysis& analysis, const Variant& wanted) {
  conditions::Configuration change;
  for (const Variant& variant : analysis.settings().variants) {
    for (Define& define : variant.name == analysis.variant() ? definesOfVariant(variant) : std::vector<Define>()) {
      change.macros.push_back({std::move(define.name)});
    }
  }
  for (Define& define : definesOfVariant(wanted)) {
    change.macros.push_back({std::move(define.name), std::move(define.value)});
  }
  conditions::Shader shader = analysis.family();
  shader.options = conditions::configured(std::move(shader.options), change);
  shader.closedMacros = findMacrosOfOtherVariants(analysis.settings(), shader.options);
  return shader;
}

bool lacksHostFiles(const Settings& settings, std::vector<Report> reports) {
  foldMissingHostFiles(settings, reports);
  return std::ranges::any_of(reports, [](const Report& it) { return it.code == diag::kHostFilesMissing.code; });
}

bool overrulesSource(const conditions::Configuration& configuration) {
  return !configuration.forcedBranches.empty() ||
         std::ranges::any_of(configuration.macros, &conditions::MacroSetting::isPinned);
}

}  // namespace

std::optional<Way> findWayTo(Analysis& analysis, const SourceFile& file, std::uint32_t offset, bool mayChangeVariant) {
  std::optional<conditions::Configuration> own = conditions::reach(analysis.family(), file, offset);
  if (mayChangeVariant && (!own || overrulesSource(*own))) {
    for (const Variant& variant : analysis.settings().variants) {
      std::optional<conditions::Configuration> other =
          variant.name != analysis.variant() ? conditions::reach(shaderInVariant(analysis, variant), file, offset)
                                             : std::nullopt;
      if (other && !overrulesSource(*other)) {
        return Way{variant.name, std::move(*other)};
      }
    }
  }
  return own ? std::optional(Way{"", std::move(*own)}) : std::nullopt;
}

std::vector<std::string> findMacrosOfOtherVariants(const Settings& settings, const Options& options) {
  std::vector<std::string> names;
  for (const Variant& variant : settings.variants) {
    for (Define& define : definesOfVariant(variant)) {
      if (!conditions::valueIn(options, define.name)) {
        names.push_back(std::move(define.name));
      }
    }
  }
  return names;
}

std::vector<Report> searchOtherConfigurations(Analysis& analysis, const StoredFile& file, SearchScope scope,
                                              const Monitor& monitor) {
  // Options that the source defines, as a pack's are, come by the hundred in every shader. Each file answers for its
  // own text then, in one shader, or else a project would take a hundred times as long.
  const std::vector<conditions::DeclaredOption>& options = analysis.settings().declared.options;
  const bool goesByFile = std::ranges::all_of(options, &conditions::DeclaredOption::isPinned);
  const bool checksOptions = !options.empty() && (goesByFile || scope == SearchScope::OpenBranchesAndOptions);
  if ((!checksOptions || goesByFile) && !conditions::hasConditionals(file.text.all())) {
    return {};
  }
  const conditions::Shader shader = analysis.family();
  const std::vector<Report> known = analysis.unit().diagnostics();
  // Without the engine's headers, every configuration would seem to lack their names.
  if (lacksHostFiles(analysis.settings(), known)) {
    return {};
  }
  const std::vector<std::shared_ptr<const StoredFile>> texts = analysis.textsOf(file);
  conditions::Search search(shader, analysis.lendUnit(), known, monitor.isCancelled);
  if (checksOptions) {
    search.checkDeclaredOptions(goesByFile || analysis.root().get() != &file ? texts.front().get() : nullptr,
                                analysis.choices().assumesMacros);
  }
  for (const std::shared_ptr<const StoredFile>& text : texts) {
    search.checkOpenBranches(*text, analysis.census());
  }
  monitor.poll();
  return analysis.withStatedSeverities(search.takeFindings());
}

}  // namespace shaderd::server
