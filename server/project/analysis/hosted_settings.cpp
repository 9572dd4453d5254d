#include "server/project/analysis/hosted_settings.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <set>
#include <utility>

#include "frontend/support/limits.h"

namespace shaderd::server {
namespace {

void addMacrosOf(const HostedShader& shader, Settings& settings) {
  for (const Define& define : shader.defines) {
    settings.arguments.define(define.name, define.value);
  }
  for (const conditions::DeclaredOption& option : shader.options.options) {
    if (std::ranges::count(settings.declared.options, option.name, &conditions::DeclaredOption::name) == 0) {
      settings.declared.options.push_back(option);
    }
  }
  std::ranges::copy(shader.options.exclusions, std::back_inserter(settings.declared.exclusions));
}

void applyShader(const HostedShader& shader, Settings& settings) {
  CompilerArguments& arguments = settings.arguments;
  arguments.language = shader.language ? shader.language : arguments.language;
  arguments.stage = shader.stage ? shader.stage : arguments.stage;
  arguments.entryPoint = shader.entryPoint.empty() ? arguments.entryPoint : shader.entryPoint;
  addMacrosOf(shader, settings);
}

/// A program's own text says nothing about the shaders in it.
const StoredFile& judgedTextOf(const Resolution& resolution) {
  const bool isEmbedded = !resolution.hosts.empty() && resolution.hosts.front().host->embeds();
  return isEmbedded ? *resolution.source : resolution.source->whole();
}

/// The one that is named, or else the first that has the stated entry point or stage, or else the first.
const HostedShader* chooseShader(const Cut& cut, const AnalysisChoices& choices, const CompilerArguments& stated) {
  const std::vector<HostedShader>& shaders = cut.reading().shaders;
  for (const std::string& name : {choices.shader, choices.variant}) {
    if (const HostedShader* named = name.empty() ? nullptr : cut.findShader(name)) {
      return named;
    }
  }
  auto found = stated.entryPoint.empty() ? shaders.end()
                                         : std::ranges::find(shaders, stated.entryPoint, &HostedShader::entryPoint);
  if (found == shaders.end() && stated.stage) {
    found = std::ranges::find(shaders, stated.stage, &HostedShader::stage);
  }
  if (found != shaders.end()) {
    return &*found;
  }
  return shaders.empty() ? cut.findHeader("") : &shaders.front();
}

class HostResolver {
 public:
  HostResolver(Project& project, const StoredFile& root, Settings stated, const AnalysisChoices& choices)
      : project_(project),
        root_(root),
        choices_(choices),
        arguments_(adjusted(stated.arguments, choices)),
        isSwitchedOff_(stated.preset == kNoPreset),
        preset_(stated.preset.empty() ? nullptr : findHost(stated.preset)),
        resolution_{.settings = std::move(stated), .source = root.shared_from_this()} {}

  Resolution run() && {
    const bool isStatedProgram = preset_ != nullptr && preset_->embeds();
    if (const Host* embedding = isStatedProgram ? std::exchange(preset_, nullptr) : findEmbeddingHost(root_)) {
      resolution_.hosts.push_back({embedding, isStatedProgram ? "set by a setting" : "the file's name"});
      cutBy(embedding->syntax());
      addHosts();
    } else {
      addHosts();
      cutBy(resolution_.settings.syntax);
    }
    if (shader_ != nullptr) {
      applyShader(*shader_, resolution_.settings);
    }
    return std::move(resolution_);
  }

 private:
  void cutBy(const HostSyntax& syntax) {
    if (!syntax || choices_.isPreprocessed) {
      return;
    }
    const Cut& cut = root_.cut(syntax);
    shader_ = chooseShader(cut, choices_, arguments_);
    resolution_.cut = &cut;
    resolution_.shader = shader_ != nullptr ? shader_->name : "";
    resolution_.source = shader_ != nullptr ? cut.fileOf(shader_->excerpt) : cut.emptyFile();
  }

  void addHosts() {
    const StoredFile& text = judgedTextOf(resolution_);
    std::vector<DetectedHost> found;
    if (!isSwitchedOff_) {
      found = detectHosts(project_.disk(), text, needsEvidence(arguments_));
    }
    const Host* suggested = shader_ != nullptr && !isSwitchedOff_ ? findHost(shader_->host) : nullptr;
    if (preset_ != nullptr || (suggested != nullptr && found.empty())) {
      std::erase_if(found, [this](const DetectedHost& it) { return !it.host->combines || it.host == preset_; });
      found.insert(found.begin(), preset_ != nullptr ? DetectedHost{preset_, "set by a setting"}
                                                     : DetectedHost{suggested, "the program uses it"});
    }
    std::ranges::move(found, std::back_inserter(resolution_.hosts));
    std::vector<std::shared_ptr<const SettingsLayer>> tables;
    for (const auto& [host, reason] : resolution_.hosts) {
      tables.push_back(host->layer());
      for (const Host::Case& special : host->cases) {
        if (special.guess.empty() && meetsCondition(project_.disk(), text, special.when)) {
          tables.push_back(host->layerOf(special));
        }
      }
    }
    if (!tables.empty()) {
      resolution_.settings = project_.settingsFor(root_.path, tables);
    }
  }

  Project& project_;
  const StoredFile& root_;
  const AnalysisChoices& choices_;
  const CompilerArguments arguments_;
  const bool isSwitchedOff_;
  const Host* preset_;
  const HostedShader* shader_ = nullptr;
  Resolution resolution_;
};

}  // namespace

Resolution resolveHosts(Project& project, const StoredFile& root, Settings stated, const AnalysisChoices& choices) {
  return HostResolver(project, root, std::move(stated), choices).run();
}

void explainHosts(const Resolution& resolution, std::vector<Reason>& reasons) {
  for (const auto& [host, reason] : resolution.hosts) {
    reasons.push_back({"preset", std::string(host->name), reason});
  }
  if (resolution.cut != nullptr && resolution.cut->reading().shaders.size() > 1) {
    reasons.push_back({"shader", resolution.shader, "the file holds several"});
  }
}

std::vector<Inference::Alternative> guessesOfHosts(const Disk& disk, const Resolution& resolution) {
  const StoredFile& text = judgedTextOf(resolution);
  std::vector<Inference::Alternative> guesses;
  for (const auto& [host, reason] : resolution.hosts) {
    for (const Host::Case& special : host->cases) {
      if (special.guess.empty() || !meetsCondition(disk, text, special.when)) {
        continue;
      }
      Settings settings;
      applySettings(host->layerOf(special), "", text.path, settings);
      const CompilerArguments& guessed = settings.arguments;
      const std::string why(special.guess);
      const Reason explanation = guessed.defaultVersion
                                     ? Reason{"version", describeGlslVersion(*guessed.defaultVersion), why}
                                     : Reason{guessed.defines.at(0).name, "defined", why};
      guesses.push_back({explanation, [guessed](Inference& inference) {
                           Options& options = inference.options;
                           options.defines.insert(options.defines.end(), guessed.defines.begin(),
                                                  guessed.defines.end());
                           options.defaultVersion = guessed.defaultVersion.value_or(options.defaultVersion);
                         }});
    }
  }
  return guesses;
}

void applyImports(const HostedShader& shader, const StoredFile& source, IncludeResolver& resolver, Settings& settings) {
  struct Importer {
    const HostedShader* shader;
    std::vector<const SourceFile*> stack;
  };
  std::set<const HostedShader*> seen = {&shader};
  for (std::deque<Importer> pending = {{&shader, {&source}}}; !pending.empty(); pending.pop_front()) {
    const Importer& importer = pending.front();
    for (const std::string& name : importer.shader->imports) {
      const ResolvedInclude imported = resolver.resolve({importer.stack, name});
      if (imported.header == nullptr) {
        continue;
      }
      for (const Define& alias : importer.shader->aliases) {
        if (alias.value == name && !imported.header->exportedName.empty()) {
          settings.arguments.define(alias.name, imported.header->exportedName);
        }
      }
      if (importer.stack.size() <= limits::kIncludeDepth && seen.insert(imported.header).second) {
        addMacrosOf(*imported.header, settings);
        std::vector<const SourceFile*> stack = importer.stack;
        stack.insert(stack.begin(), imported.file.get());
        pending.push_back({imported.header, std::move(stack)});
      }
    }
  }
}

}  // namespace shaderd::server
