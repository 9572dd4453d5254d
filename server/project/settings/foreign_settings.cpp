#include "server/project/settings/foreign_settings.h"

#include <algorithm>
#include <array>

namespace shaderd::server {
namespace {

struct Respelling {
  std::string_view theirs;
  std::string_view ours;
};

constexpr std::array kShaderToolsKeys = {
    Respelling{"hlsl.preprocessorDefinitions", "defines"},
    Respelling{"hlsl.additionalIncludeDirectories", "includePaths"},
    Respelling{"hlsl.virtualDirectoryMappings", "pathMappings"},
};

}  // namespace

std::shared_ptr<const SettingsLayer> parseShaderToolsConfig(std::string_view text) {
  auto layer = std::make_shared<SettingsLayer>();
  layer->root = parseJsonc(text, layer->problems);
  for (JsonNode& member : layer->root.children) {
    const auto known = std::ranges::find(kShaderToolsKeys, member.key, &Respelling::theirs);
    if (known != kShaderToolsKeys.end()) {
      member.key = known->ours;
    }
  }
  return layer;
}

}  // namespace shaderd::server
