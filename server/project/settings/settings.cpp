#include "server/project/settings/settings.h"

#include <algorithm>
#include <array>

#include "frontend/lex/characters.h"
#include "frontend/model/stage_names.h"
#include "frontend/support/words.h"
#include "server/project/hosts/host_tables.h"
#include "server/project/hosts/readers.h"
#include "server/project/support/glob.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using NodeKind = JsonNode::Kind;

/// Has one member function for each key. Whatever is wrong is skipped, and the rest applies.
struct SettingsReader {
  std::shared_ptr<const SettingsLayer> layer;
  std::string folder;
  std::string path;
  Settings& settings;
  /// If set, the reader is validating: it visits all rules and variants, and reports here.
  std::vector<SettingsProblem>* problems = nullptr;

  void readObject(const JsonNode& object) const;

  void report(SourceRange range, std::string message) const {
    if (problems != nullptr) {
      problems->push_back({range, std::move(message)});
    }
  }

  bool expect(const JsonNode& node, NodeKind kind, std::string_view expected) const {
    if (node.kind != kind && node.kind != NodeKind::Null) {
      report(node.range, "expected " + std::string(expected));
    }
    return node.kind == kind;
  }

  /// One string stands for a list of one.
  std::vector<const JsonNode*> strings(const JsonNode& node) const {
    std::vector<const JsonNode*> found;
    if (node.kind == NodeKind::String) {
      found.push_back(&node);
    } else if (expect(node, NodeKind::Array, "a list of strings")) {
      for (const JsonNode& element : node.children) {
        if (expect(element, NodeKind::String, "a string")) {
          found.push_back(&element);
        }
      }
    }
    return found;
  }

  std::span<const JsonNode> members(const JsonNode& node) const {
    return expect(node, NodeKind::Object, "an object") ? std::span(node.children) : std::span<const JsonNode>();
  }

  bool matchesFile(const JsonNode& globs) const {
    return std::ranges::any_of(strings(globs), [this](const JsonNode* glob) {
      return matchesFileOrFolder(glob->text, shortenPath(path, folder));
    });
  }

  /// Applies `node` as the value of a command-line option.
  void applyOption(std::string_view option, const JsonNode& node) const {
    if (expect(node, NodeKind::String, "a string") && !node.text.empty()) {
      const std::array<std::string, 2> words = {std::string(option), node.text};
      for (const auto& problem : parseOptions(compilerOptions(settings.arguments, folder), words).problems) {
        report(node.range, problem.message.substr(problem.message.find(": ") + 2));
      }
    }
  }

  void args(const JsonNode& node) const {
    const std::vector<const JsonNode*> nodes = strings(node);
    std::vector<std::string> words(nodes.size());
    std::ranges::transform(nodes, words.begin(), &JsonNode::text);
    const ParsedWords parsed = parseOptions(compilerOptions(settings.arguments, folder), words);
    for (const auto& problem : parsed.problems) {
      report(nodes[problem.word]->range, problem.message);
    }
    for (const std::string& operand : parsed.operands) {
      report(nodes[std::ranges::find(words, operand) - words.begin()]->range, "'" + operand + "' is no option");
    }
  }

  void language(const JsonNode& node) const { applyOption("--lang", node); }
  void stage(const JsonNode& node) const { applyOption("--stage", node); }
  void target(const JsonNode& node) const { applyOption("--target-env", node); }
  void defaultVersion(const JsonNode& node) const { applyOption("--default-version", node); }
  void entryPoint(const JsonNode& node) const { applyOption("-E", node); }

  void includePaths(const JsonNode& node) const {
    for (const JsonNode* element : strings(node)) {
      settings.arguments.includePaths.push_back(resolvePath(folder, element->text));
    }
  }

  void previousStage(const JsonNode& node) const {
    if (expect(node, NodeKind::String, "a path")) {
      settings.previousStage = resolvePath(folder, node.text);
    }
  }

  void format(const JsonNode& node) const {
    for (const JsonNode& member : members(node)) {
      if (const std::string problem = setFormatOption(settings.format, member.key, member.text); !problem.empty()) {
        report(member.range, problem);
      }
    }
  }

  void includeSuffixes(const JsonNode& node) const {
    for (const JsonNode* element : strings(node)) {
      settings.includeSuffixes.push_back(element->text);
    }
  }

  void defines(const JsonNode& node) const {
    if (node.kind != NodeKind::Object) {
      for (const JsonNode* element : strings(node)) {
        applyOption("-D", *element);
      }
      return;
    }
    for (const JsonNode& member : node.children) {
      if (const std::string_view name = std::string_view(member.key).substr(0, member.key.find('('));
          name.empty() || isDigit(name.front()) || !std::ranges::all_of(name, isWordCharacter)) {
        report(member.keyRange, "'" + member.key + "' cannot be the name of a macro");
      } else if (member.kind == NodeKind::Boolean) {
        member.text == "true" ? settings.arguments.define(member.key, "1") : settings.arguments.undefine(member.key);
      } else if (member.kind == NodeKind::Number || expect(member, NodeKind::String, "a string, number or Boolean")) {
        settings.arguments.define(member.key, member.text);
      }
    }
  }

  void options(const JsonNode& node) const {
    for (const JsonNode& member : members(node)) {
      if (member.key.empty() || !isLetter(member.key.front()) || !std::ranges::all_of(member.key, isWordCharacter)) {
        report(member.keyRange, "'" + member.key + "' cannot be the name of a macro");
      } else if (expect(member, NodeKind::Array, "a list of values")) {
        declareOption(member);
      }
    }
  }

  /// An empty list takes an earlier declaration back.
  void declareOption(const JsonNode& list) const {
    conditions::DeclaredOption option{list.key};
    for (const JsonNode& value : list.children) {
      if (value.kind == NodeKind::Boolean) {
        option.values.push_back(value.text == "true" ? std::optional<std::string>("1") : std::nullopt);
      } else if (value.kind == NodeKind::Number || expect(value, NodeKind::String, "a string, number or Boolean")) {
        option.values.emplace_back(value.text);
      }
    }
    std::erase_if(settings.declared.options, [&](const auto& earlier) { return earlier.name == option.name; });
    if (!option.values.empty()) {
      settings.declared.options.push_back(std::move(option));
    }
  }

  void excludedCombinations(const JsonNode& node) const {
    for (const JsonNode* condition : strings(node)) {
      settings.declared.exclusions.push_back(condition->text);
    }
  }

  void pathMappings(const JsonNode& node) const {
    std::vector<PathMapping> added;
    for (const JsonNode& member : members(node)) {
      for (const JsonNode* target : strings(member)) {
        added.push_back({resolvePath("/", member.key).substr(1),
                         folder.empty() ? target->text : resolvePath(folder, target->text)});
      }
    }
    settings.pathMappings.insert(settings.pathMappings.begin(), added.begin(), added.end());
  }

  void addPreamble(Stage forStage, const JsonNode& lines) const {
    for (const JsonNode* line : strings(lines)) {
      settings.preambles[forStage].append(line->text).append("\n");
    }
  }

  void preamble(const JsonNode& node) const { forEachStage(node, &SettingsReader::addPreamble); }

  /// For a value that is either for all stages, or an object with one for each.
  void forEachStage(const JsonNode& node, void (SettingsReader::*add)(Stage, const JsonNode&) const) const {
    if (node.kind != NodeKind::Object) {
      (this->*add)(Stage::Any, node);
      return;
    }
    for (const JsonNode& member : node.children) {
      if (const std::optional<Stage> forStage = member.key == "all" ? Stage::Any : parseStage(member.key)) {
        (this->*add)(*forStage, member);
      } else {
        report(member.keyRange, "'" + member.key + "' is neither 'all' nor a stage such as 'vert' or 'frag'");
      }
    }
  }

  void addPreambleFiles(Stage forStage, const JsonNode& paths) const {
    for (const JsonNode* element : strings(paths)) {
      if (const std::string file = resolvePath(folder, element->text);
          file.find_first_of("\"\r\n") != std::string::npos) {
        report(element->range, "no #include can spell this path");
      } else if (file != path) {
        settings.preambles[forStage].append("#include \"").append(file).append("\"\n");
      }
    }
  }

  void preambleFiles(const JsonNode& node) const { forEachStage(node, &SettingsReader::addPreambleFiles); }

  void library(const JsonNode& node) const {
    for (const JsonNode* element : strings(node)) {
      settings.library.push_back(resolvePath(folder, element->text));
    }
  }

  /// The reader finds the markers in the object that has this key.
  void sections(const JsonNode& node) const {
    for (const JsonNode& member : members(node)) {
      if (member.text != "all" && !parseStage(member.text)) {
        report(member.range, "expected 'all' or a stage such as 'vert' or 'frag'");
      }
    }
  }

  /// Only a host's table may name a reader, and the files that come with its engine.
  void readHostKeys(const JsonNode& object) const {
    const JsonNode* named = folder.empty() ? object.find("reader") : nullptr;
    if (named != nullptr || object.find("sections") != nullptr) {
      settings.syntax = {findReader(named != nullptr ? named->text : "sections"),
                         std::shared_ptr<const JsonNode>(layer, &object)};
    }
    settings.isFragment |= folder.empty() && object.find("fragment") != nullptr;
    if (const JsonNode* names = folder.empty() ? object.find("derivedNames") : nullptr) {
      std::ranges::transform(names->children, std::back_inserter(settings.derivedNames), &JsonNode::text);
    }
    const JsonNode* hostFiles = folder.empty() ? object.find("hostFiles") : nullptr;
    for (const JsonNode& member : hostFiles != nullptr ? members(*hostFiles) : std::span<const JsonNode>()) {
      for (const JsonNode* element : strings(member)) {
        HostFiles& files = settings.hostFiles;
        if (member.key == "advice") {
          files.advice = element->text;
        } else if (member.key == "placeholders") {
          files.placeholders.push_back(element->text);
        } else {
          (member.key == "folders" ? files.folders : files.prefixes).push_back(element->text);
        }
      }
    }
  }

  void preset(const JsonNode& node) const {
    if (!expect(node, NodeKind::String, "a string") || node.text.empty()) {
      return;
    }
    const std::vector<std::string_view> names = presetNames();
    if (node.text == kNoPreset || std::ranges::find(names, node.text) != names.end()) {
      settings.preset = node.text;
    } else {
      report(node.range, "unknown preset '" + node.text + "'" + suggestion(node.text, names));
    }
  }

  void variants(const JsonNode& node) const {
    for (const JsonNode& member : members(node)) {
      if (problems != nullptr) {
        readObject(member);
      }
      std::erase_if(settings.variants, [&](const Variant& earlier) { return earlier.name == member.key; });
      settings.variants.push_back(
          {member.key, [layer = layer, folder = folder, path = path, &member](Settings& target) {
             SettingsReader{layer, folder, path, target}.readObject(member);
           }});
    }
  }

  void diagnostics(const JsonNode& node) const {
    static const std::map<std::string_view, std::optional<Severity>> kLevels = {
        {"error", Severity::Error}, {"warning", Severity::Warning}, {"hint", Severity::Hint}, {"off", std::nullopt}};
    std::vector<std::string_view> codes;
    for (const DiagnosticKind* kind : allDiagnosticKinds()) {
      codes.push_back(kind->code);
    }
    for (const JsonNode& member : members(node)) {
      const auto level = kLevels.find(member.text);
      if (level == kLevels.end()) {
        report(member.range, R"(expected "error", "warning", "hint" or "off")");
      } else if (std::ranges::find(codes, member.key) == codes.end()) {
        report(member.keyRange, "unknown diagnostic code '" + member.key + "'" + suggestion(member.key, codes));
      } else {
        settings.severities[member.key] = level->second;
      }
    }
  }

  void inputs(const JsonNode& node) const {
    const std::string_view name = shortenPath(path, folder);
    for (const JsonNode& member : members(node)) {
      if (expect(member, NodeKind::Object, "an object") &&
          (member.key == name || matchesFileOrFolder(member.key, name))) {
        settings.inputs.push_back({{layer, &member}, folder});
      }
    }
  }

  void exclude(const JsonNode& node) const { settings.isExcluded |= matchesFile(node); }

  void workspaceDiagnostics(const JsonNode& node) const {
    if (expect(node, NodeKind::Boolean, "true or false")) {
      settings.hasWorkspaceDiagnostics = node.text == "true";
    }
  }

  void rules(const JsonNode& node) const {
    if (!expect(node, NodeKind::Array, "a list of rules")) {
      return;
    }
    for (const JsonNode& rule : node.children) {
      const JsonNode* files = rule.find("files");
      if (files == nullptr) {
        report({rule.range.begin, rule.range.begin + 1}, R"(a rule is an object with "files")");
      } else if (matchesFile(*files) || problems != nullptr) {
        readObject(rule);
      }
    }
  }
};

struct SettingsKey {
  std::string_view name;
  void (SettingsReader::*read)(const JsonNode&) const;
};

/// Keys apply in this order, whatever their order in the file, so `args` and then `rules` have the last word.
constexpr std::array kSettingsKeys = {
    SettingsKey{"preset", &SettingsReader::preset},
    SettingsKey{"language", &SettingsReader::language},
    SettingsKey{"stage", &SettingsReader::stage},
    SettingsKey{"target", &SettingsReader::target},
    SettingsKey{"defaultVersion", &SettingsReader::defaultVersion},
    SettingsKey{"entryPoint", &SettingsReader::entryPoint},
    SettingsKey{"defines", &SettingsReader::defines},
    SettingsKey{"options", &SettingsReader::options},
    SettingsKey{"excludedCombinations", &SettingsReader::excludedCombinations},
    SettingsKey{"includePaths", &SettingsReader::includePaths},
    SettingsKey{"includeSuffixes", &SettingsReader::includeSuffixes},
    SettingsKey{"pathMappings", &SettingsReader::pathMappings},
    SettingsKey{"preamble", &SettingsReader::preamble},
    SettingsKey{"preambleFiles", &SettingsReader::preambleFiles},
    SettingsKey{"library", &SettingsReader::library},
    SettingsKey{"sections", &SettingsReader::sections},
    SettingsKey{"variants", &SettingsReader::variants},
    SettingsKey{"diagnostics", &SettingsReader::diagnostics},
    SettingsKey{"previousStage", &SettingsReader::previousStage},
    SettingsKey{"format", &SettingsReader::format},
    SettingsKey{"inputs", &SettingsReader::inputs},
    SettingsKey{"exclude", &SettingsReader::exclude},
    SettingsKey{"workspaceDiagnostics", &SettingsReader::workspaceDiagnostics},
    SettingsKey{"args", &SettingsReader::args},
    SettingsKey{"rules", &SettingsReader::rules},
};

/// Keys that others read: a JSON editor, the VS Code extension, and `SettingsReader::rules`.
constexpr std::string_view kForeignKeys = "$schema server trace files";

void SettingsReader::readObject(const JsonNode& object) const {
  const std::span<const JsonNode> given = members(object);
  readHostKeys(object);
  for (const SettingsKey& key : kSettingsKeys) {
    for (const JsonNode& member : given) {
      if (member.key == key.name) {
        (this->*key.read)(member);
      }
    }
  }
  for (const JsonNode& member : given) {
    const bool isKnown = std::ranges::find(kSettingsKeys, member.key, &SettingsKey::name) != kSettingsKeys.end();
    if (!isKnown && member.kind != NodeKind::Null && !isAmong(member.key, kForeignKeys)) {
      report(member.keyRange, "unknown setting '" + member.key + "'" + suggestion(member.key, settingsKeys()));
    }
  }
}

}  // namespace

std::shared_ptr<const SettingsLayer> parseSettings(std::string_view text) {
  auto layer = std::make_shared<SettingsLayer>();
  layer->root = parseJsonc(text, layer->problems);
  Settings scratch;
  SettingsReader{.layer = layer, .settings = scratch, .problems = &layer->problems}.readObject(layer->root);
  if (const JsonNode* files = layer->root.find("files")) {
    layer->problems.push_back({files->keyRange, "'files' belongs in one of the 'rules'; here it selects nothing"});
  }
  std::ranges::stable_sort(layer->problems, {}, [](const SettingsProblem& problem) { return problem.range.begin; });
  return layer;
}

void applySettings(const std::shared_ptr<const SettingsLayer>& layer, const std::string& folder,
                   const std::string& path, Settings& settings) {
  SettingsReader{layer, folder, path, settings}.readObject(layer->root);
}

std::vector<std::string_view> settingsKeys() {
  std::vector<std::string_view> names(kSettingsKeys.size());
  std::ranges::transform(kSettingsKeys, names.begin(), &SettingsKey::name);
  return names;
}

}  // namespace shaderd::server
