// Recognises a file that holds several stages under macros.
#include <algorithm>

#include "frontend/model/stage_names.h"
#include "server/project/inference/infer.h"
#include "server/project/inference/names.h"

namespace shaderd::server {

std::vector<Variant> detectVariants(std::string_view path, const Markers& markers, const CompilerArguments& arguments) {
  if (arguments.stage || hintsFromName(path).isStageNamed || !markers.hasEntryPoint()) {
    return {};
  }
  std::vector<Variant> variants;
  Stages stages;
  for (const ScannedDirective& directive : markers.directives) {
    const std::string& macro = directive.text;
    const bool isDefined = std::ranges::find(arguments.defines, macro, &Define::name) != arguments.defines.end();
    const bool isTest = directive.kind == ScannedDirective::Kind::StageTest;
    if (directive.kind == ScannedDirective::Kind::StageDefinition || (isTest && isDefined)) {
      return {};  // The choice has been made.
    }
    if (const std::optional<Stage> stage = isTest ? stageFromMacro(macro) : std::nullopt;
        stage && !stages.has(*stage)) {
      stages.set(*stage);
      variants.push_back({std::string(stageOption(*stage)),
                          [macro, stage](Settings& settings) {
                            settings.arguments.define(macro, "1");
                            settings.arguments.stage = stage;
                          },
                          true});
    }
  }
  return variants.size() > 1 ? variants : std::vector<Variant>();
}

}  // namespace shaderd::server
