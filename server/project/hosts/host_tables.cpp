#include "server/project/hosts/host_tables.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "server/project/hosts/readers.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

struct HostTableText {
  std::string_view name;
  std::string_view json;
};

constexpr std::array kHostTables = {
#include "server/host_tables.inc"
};

constexpr auto kExtensionKeys = std::to_array<std::pair<std::string_view, FileRole>>({
    {"shader", FileRole::Shader},
    {"header", FileRole::Header},
    {"ambiguous", FileRole::Ambiguous},
    {"includable", FileRole::Includable},
    {"program", FileRole::Program},
});

std::vector<std::string> stringsUnder(const JsonNode& object, std::string_view key) {
  const JsonNode* node = object.find(key);
  if (node == nullptr || node->kind == JsonNode::Kind::String) {
    return node != nullptr ? std::vector{node->text} : std::vector<std::string>();
  }
  std::vector<std::string> strings(node->children.size());
  std::ranges::transform(node->children, strings.begin(), &JsonNode::text);
  return strings;
}

std::string_view textUnder(const JsonNode& object, std::string_view key) {
  const JsonNode* node = object.find(key);
  return node != nullptr ? std::string_view(node->text) : "";
}

std::span<const JsonNode> elementsUnder(const JsonNode& object, std::string_view key) {
  const JsonNode* node = object.find(key);
  return node != nullptr ? std::span(node->children) : std::span<const JsonNode>();
}

HostCondition readHostCondition(const JsonNode& node) {
  return {.files = stringsUnder(node, "files"),
          .words = stringsUnder(node, "words"),
          .lines = stringsUnder(node, "lines"),
          .declared = stringsUnder(node, "declared"),
          .undeclared = stringsUnder(node, "undeclared"),
          .without = stringsUnder(node, "without"),
          .includes = stringsUnder(node, "includes"),
          .markers = stringsUnder(node, "marker"),
          .isGlsl = textUnder(node, "language") == "glsl"};
}

// clang-format off
constexpr auto kDetectionKeys = std::to_array<std::string_view>({
    "detect", "cases", "when", "guess", "combines", "priority", "entryPoints", "reader", "language",
    "extensions", "shader", "header", "ambiguous", "includable", "program",
    "files", "words", "lines", "declared", "undeclared", "without", "includes", "marker",
});
// clang-format on

/// A test validates the tables, so that no run has to.
Host readHostTable(const HostTableText& text) {
  const JsonNode root = skimJsonc(text.json, kDetectionKeys);
  Host host{.name = text.name,
            .json = text.json,
            .combines = textUnder(root, "combines") == "true",
            .priority = parseInteger(textUnder(root, "priority")).value_or(0),
            .hasReader = root.find("reader") != nullptr,
            .entryPoints = stringsUnder(root, "entryPoints")};
  if (const std::string_view language = textUnder(root, "language"); !language.empty()) {
    host.language = language == "hlsl" ? Language::Hlsl : Language::Glsl;
  }
  for (const auto& [key, role] : kExtensionKeys) {
    const JsonNode* extensions = root.find("extensions");
    for (std::string& extension : extensions != nullptr ? stringsUnder(*extensions, key) : std::vector<std::string>()) {
      host.extensions.emplace_back(std::move(extension), role);
    }
  }
  std::ranges::transform(elementsUnder(root, "detect"), std::back_inserter(host.detect), readHostCondition);
  for (const JsonNode& node : elementsUnder(root, "cases")) {
    const JsonNode* when = node.find("when");
    host.cases.push_back(
        {when != nullptr ? readHostCondition(*when) : HostCondition(), std::string(textUnder(node, "guess"))});
  }
  return host;
}

struct HostLayers {
  std::once_flag isRead;
  std::shared_ptr<const SettingsLayer> own;
  std::vector<std::shared_ptr<const SettingsLayer>> ofCases;
};

const HostLayers& layersOf(const Host& host) {
  static std::array<HostLayers, kHostTables.size()> allLayers;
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
  static const std::vector<Host> kHosts = [] {
    std::vector<Host> hosts(kHostTables.size());
    std::ranges::transform(kHostTables, hosts.begin(), readHostTable);
    std::ranges::stable_sort(hosts, std::greater(), &Host::priority);
    return hosts;
  }();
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
  std::vector<std::string_view> names(kHostTables.size());
  std::ranges::transform(kHostTables, names.begin(), &HostTableText::name);
  return names;
}

}  // namespace shaderd::server
