#include "server/project/hosts/host_tables.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "server/project/hosts/readers.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

std::string_view textUnder(const JsonNode& object, std::string_view key) {
  const JsonNode* node = object.find(key);
  return node != nullptr ? std::string_view(node->text) : "";
}

std::span<const JsonNode> elementsUnder(const JsonNode& object, std::string_view key) {
  const JsonNode* node = object.find(key);
  return node != nullptr ? std::span(node->children) : std::span<const JsonNode>();
}

struct HostLayers {
  std::once_flag isRead;
  std::shared_ptr<const SettingsLayer> own;
  std::vector<std::shared_ptr<const SettingsLayer>> ofCases;
};

const HostLayers& layersOf(const Host& host) {
  static std::vector<HostLayers> allLayers(allHosts().size());
  HostLayers& layers = allLayers[&host - allHosts().data()];
  std::call_once(layers.isRead, [&] {
    std::vector<SettingsProblem> problems;
    layers.own = std::make_shared<const SettingsLayer>(SettingsLayer{parseJsonc(host.json, problems)});
    for (const JsonNode& node : elementsUnder(layers.own->root, "cases")) {
      layers.ofCases.push_back(std::make_shared<const SettingsLayer>(SettingsLayer{node}));
    }
  });
  return layers;
}

}  // namespace

const std::shared_ptr<const SettingsLayer>& Host::layer() const {
  return layersOf(*this).own;
}

std::shared_ptr<const SettingsLayer> Host::layerOf(const Case& special) const {
  return layersOf(*this).ofCases[&special - cases.data()];
}

HostSyntax Host::syntax() const {
  const JsonNode& root = layer()->root;
  return hasReader ? HostSyntax{findReader(textUnder(root, "reader")), {layer(), &root}} : HostSyntax();
}

bool Host::embeds() const {
  return std::ranges::any_of(extensions, [](const auto& extension) { return extension.second == FileRole::Program; });
}

std::span<const Host> allHosts() {
  using namespace std::string_view_literals;
  static const std::array kHosts = {
#include "server/hosts.inc"
  };
  return kHosts;
}

const Host* findHost(std::string_view name) {
  const std::span<const Host> hosts = allHosts();
  const auto found = std::ranges::find(hosts, name, &Host::name);
  return found != hosts.end() ? &*found : nullptr;
}

const Host* findHostOfProgram(std::string_view path) {
  const std::string extension = extensionOf(path);
  const std::span<const Host> hosts = allHosts();
  const auto found = std::ranges::find_if(hosts, [&extension](const Host& host) {
    return host.embeds() &&
           std::ranges::any_of(host.extensions, [&extension](const auto& it) { return it.first == extension; });
  });
  return found != hosts.end() ? &*found : nullptr;
}

std::vector<std::string_view> presetNames() {
  std::vector<std::string_view> names(allHosts().size());
  std::ranges::transform(allHosts(), names.begin(), &Host::name);
  std::ranges::sort(names);
  return names;
}

}  // namespace shaderd::server
