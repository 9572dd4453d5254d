#include "server/project/inference/infer.h"

#include <algorithm>
#include <array>

#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/model/stage_names.h"
#include "server/project/inference/names.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kStated = "set by an option, a setting or the preset";

constexpr GlslVersion kWebGl1 = {100, Profile::Es};
constexpr GlslVersion kOldestDesktop = {110, Profile::Compatibility};
constexpr GlslVersion kMaxLenient = {460, Profile::Compatibility};

template <typename T>
struct Guess {
  T value;
  std::string reason;
};

struct StageSign {
  Marker marker;
  Stage stage;
};

/// The first that a file has decides, as the later ones occur in the earlier stages too.
constexpr std::array kStageSigns = {
    StageSign{Marker::Mesh, Stage::Mesh},
    StageSign{Marker::Task, Stage::Task},
    StageSign{Marker::Compute, Stage::Compute},
    StageSign{Marker::Geometry, Stage::Geometry},
    StageSign{Marker::TessellationControl, Stage::TessellationControl},
    StageSign{Marker::TessellationEvaluation, Stage::TessellationEvaluation},
    StageSign{Marker::Ray, Stage::Any},
    StageSign{Marker::Vertex, Stage::Vertex},
    StageSign{Marker::Position, Stage::Vertex},
};

/// Nothing if there are no markers of a stage; `Stage::Any` if they conflict.
std::optional<Stage> stageFromMarkers(const Markers& markers) {
  const auto row = std::ranges::find_if(kStageSigns, [&](const StageSign& it) { return markers.has(it.marker); });
  if (markers.has(Marker::Fragment)) {
    return row == kStageSigns.end() ? Stage::Fragment : Stage::Any;
  }
  return row == kStageSigns.end() ? std::nullopt : std::optional(row->stage);
}

std::optional<Language> languageFromMarkers(const Markers& markers) {
  if (markers.first(ScannedDirective::Kind::Version) != nullptr) {
    return Language::Glsl;
  }
  const int glsl = 2 * markers.has(Marker::GlslSyntax) + markers.has(Marker::GlslWord);
  const int hlsl = 2 * markers.has(Marker::HlslSyntax) + markers.has(Marker::HlslWord);
  return glsl == hlsl ? std::nullopt : std::optional(glsl > hlsl ? Language::Glsl : Language::Hlsl);
}

bool isRayStage(Stage stage) {
  return stage >= Stage::RayGeneration && stage <= Stage::Callable;
}

void setTarget(Inference& inference, const Target& target, const CompilerArguments& arguments) {
  inference.target = &target;
  inference.options.api = target.api;
  inference.options.vulkanVersion = target.vulkanVersion;
  inference.options.spirvVersion = arguments.spirvVersion.value_or(target.spirvVersion);
}

class Guesser {
 public:
  Guesser(const Settings& settings, const Evidence& evidence, const Target* buildTarget)
      : settings_(settings),
        arguments_(settings.arguments),
        evidence_(evidence),
        buildTarget_(buildTarget),
        name_(hintsFromName(evidence.path)),
        all_(evidence.own.found | evidence.included.found) {}

  Inference run() && {
    const auto [language, reason] = guessLanguage();
    options_.language = language;
    explain("language", languageOption(language), reason);
    language == Language::Glsl ? inferGlsl() : inferHlsl();

    copyStated(arguments_, options_);
    for (const auto& [stage, text] : settings_.preambles) {
      if (stage == Stage::Any || stage == options_.stage) {
        options_.preamble.insert(0, text);
      }
    }
    return std::move(result_);
  }

 private:
  void explain(std::string_view subject, std::string_view value, std::string_view reason) {
    result_.reasons.push_back({std::string(subject), std::string(value), std::string(reason)});
  }

  void setStage(const Guess<Stage>& guess) {
    options_.stage = guess.value;
    explain("stage", guess.value == Stage::Any ? "library" : stageOption(guess.value), guess.reason);
  }

  /// A target of the other language is passed over, since one setting may cover files of both.
  bool useStatedTarget() {
    const Target* target = arguments_.target;
    const bool isStated = target != nullptr && target->language.value_or(options_.language) == options_.language;
    if (!isStated && buildTarget_ == nullptr) {
      return false;
    }
    setTarget(result_, isStated ? *target : *buildTarget_, arguments_);
    explain("target", result_.target->name, isStated ? kStated : "the default of a build");
    return true;
  }

  void useTarget(std::string_view name, std::string_view reason) {
    setTarget(result_, *findTarget(name), arguments_);
    explain("target", name, reason);
  }

  std::string nameSaysStage() const { return "the file's name has '" + std::string(name_.stageWord) + "'"; }

  Guess<Language> guessLanguage() const {
    if (arguments_.language) {
      return {*arguments_.language, std::string(kStated)};
    }
    // A stray word of the other language is a mistake to report, not a reason to doubt the extension.
    const Markers& own = evidence_.own;
    const MarkerSet glsl = {Marker::GlslWord, Marker::GlslSyntax};
    const MarkerSet hlsl = {Marker::HlslWord, Marker::HlslSyntax};
    const bool isNamedGlsl = name_.language == Language::Glsl;
    const bool contradictsName =
        own.has(isNamedGlsl ? Marker::HlslSyntax : Marker::GlslSyntax) && !own.found.hasAny(isNamedGlsl ? glsl : hlsl);
    const std::optional<Language> written = languageFromMarkers(own);
    if (written && written != name_.language && (!name_.isLanguageNamed || contradictsName)) {
      return {*written, "the text uses its keywords and types"};
    }
    const std::optional<Language> included = languageFromMarkers(evidence_.included);
    if (!written && included && !name_.isLanguageNamed) {
      return {*included, "the included files use its keywords and types"};
    }
    if (name_.language) {
      return {*name_.language, "the file's extension"};
    }
    return {evidence_.languageHint.value_or(Language::Glsl),
            evidence_.languageHint ? "the editor says so" : "the default"};
  }

  std::optional<Guess<Stage>> firmStage() const {
    if (arguments_.stage) {
      return Guess<Stage>{*arguments_.stage, std::string(kStated)};
    }
    const ScannedDirective* pragma = evidence_.own.first(ScannedDirective::Kind::StagePragma);
    if (const std::optional<Stage> stage = pragma ? stageFromPragma(pragma->text) : std::nullopt) {
      return Guess<Stage>{*stage, "#pragma shader_stage"};
    }
    return name_.isStageNamed ? std::optional(Guess<Stage>{*name_.stage, nameSaysStage()}) : std::nullopt;
  }

  Guess<Stage> guessGlslStage() const {
    if (const auto firm = firmStage()) {
      return *firm;
    }
    if (!all_.has(Marker::Main)) {
      return {Stage::Any, "the file has no entry point"};
    }
    const std::optional<Stage> written = stageFromMarkers(evidence_.own);
    if (name_.stage && written.value_or(Stage::Any) == Stage::Any) {
      return {*name_.stage, nameSaysStage()};
    }
    const Stage stage = written.value_or(stageFromMarkers(evidence_.included).value_or(Stage::Any));
    return {stage, stage == Stage::Any ? "nothing shows one stage" : "the text uses what only that stage has"};
  }

  void guessGlslTarget(std::optional<GlslVersion> version) {
    const Stage stage = options_.stage;
    const bool needsRecent = all_.has(Marker::VendorExtension) || isRayStage(stage);
    const std::string_view vulkan = needsRecent ? "vulkan1.3" : "vulkan1.0";
    const bool isOpenGl = all_.hasAny({Marker::OpenGl, Marker::Unnumbered});
    if (isRayStage(stage) || evidence_.own.has(Marker::Vulkan) ||
        (all_.has(Marker::Vulkan) && !evidence_.own.has(Marker::OpenGl))) {
      useTarget(vulkan, "the text uses what only Vulkan has");
      return;
    }
    const bool fitsVulkan = !isOpenGl && version && version->atLeast(450, 0) && version->profile == Profile::Core;
    useTarget(fitsVulkan ? vulkan : "opengl",
              fitsVulkan ? "a recent #version, and everything has a location or binding" : "nothing needs Vulkan");
    const Target* other = findTarget(fitsVulkan ? "opengl" : vulkan);
    result_.alternatives.push_back(
        {{"target", std::string(other->name), "the file has more errors for " + std::string(result_.target->name)},
         [other, arguments = arguments_](Inference& inference) { setTarget(inference, *other, arguments); }});
  }

  Guess<GlslVersion> guessDefaultVersion() const {
    if (arguments_.defaultVersion) {
      return {*arguments_.defaultVersion, std::string(kStated)};
    }
    if (options_.targetsSpirv()) {
      return {{460, Profile::Core}, "no #version, so the newest"};
    }
    const bool isLegacyShader = evidence_.own.has(Marker::LegacyGlsl) && all_.has(Marker::Main);
    if (isLegacyShader && evidence_.own.has(Marker::Precision)) {
      return {kWebGl1, "no #version, and the text is in the style of WebGL 1"};
    }
    if (isLegacyShader && !all_.has(Marker::ModernGlsl)) {
      return {kOldestDesktop, "no #version, and nothing in the text is newer"};
    }
    if (all_.has(Marker::SampleAsName)) {
      return {{330, Profile::Compatibility}, "no #version, and later ones do not take 'sample' as a name"};
    }
    return {kMaxLenient, "no #version, which the host or an includer is taken to add"};
  }

  void addOtherDefaultVersion() {
    const GlslVersion first = options_.defaultVersion;
    const auto add = [&](GlslVersion version, bool isLenient) {
      result_.alternatives.push_back({.reason = {"version", describeGlslVersion(version),
                                                 "the file has more errors as " + describeGlslVersion(first)},
                                      .apply = [version](Inference& it) { it.options.defaultVersion = version; },
                                      .isLenient = isLenient});
    };
    if (first == kOldestDesktop) {
      // A WebGL vertex shader need not name a precision, and so may look like desktop GLSL.
      add(kWebGl1, false);
    } else if (first == kWebGl1 && all_.has(Marker::ModernGlsl) && buildTarget_ == nullptr) {
      add(kMaxLenient, true);
    }
  }

  void inferGlsl() {
    setStage(guessGlslStage());
    const ScannedDirective* directive = evidence_.own.first(ScannedDirective::Kind::Version);
    directive = directive != nullptr ? directive : evidence_.included.first(ScannedDirective::Kind::Version);
    if (!useStatedTarget()) {
      guessGlslTarget(directive != nullptr ? parseGlslVersion(directive->text) : std::nullopt);
    }
    if (directive != nullptr && !arguments_.defaultVersion) {
      options_.defaultVersion = parseGlslVersion(directive->text).value_or(GlslVersion());
      explain("version", directive->text, "#version");
      return;
    }
    const auto [version, reason] = guessDefaultVersion();
    options_.defaultVersion = version;
    explain(directive != nullptr ? "default version" : "version", describeGlslVersion(version), reason);
    if (!arguments_.defaultVersion) {
      addOtherDefaultVersion();
    }
  }

  /// The one that is asked for, or `main`, or the only one of the stage. Null for a library.
  const EntryPointCandidate* chooseEntryPoint(std::span<const EntryPointCandidate> candidates,
                                              std::optional<Stage> stage) const {
    const std::string_view wanted = arguments_.entryPoint.empty() ? "main" : std::string_view(arguments_.entryPoint);
    const auto named = std::ranges::find(candidates, wanted, &EntryPointCandidate::name);
    if (named != candidates.end() || !arguments_.entryPoint.empty()) {
      return named != candidates.end() ? &*named : nullptr;
    }
    const auto fits = [&](const EntryPointCandidate& it) { return it.stage == stage.value_or(it.stage); };
    return std::ranges::count_if(candidates, fits) == 1 ? &*std::ranges::find_if(candidates, fits) : nullptr;
  }

  void useEntryPoint(const std::string& name, const Guess<Stage>& stage, std::string_view reason) {
    if (stage.value == Stage::Any || isRayStage(stage.value)) {
      setStage({Stage::Any, stage.reason});
      return;
    }
    setStage(stage);
    options_.entryPoint = name;
    explain("entry point", name, reason);
  }

  void inferHlslEntryPoint() {
    const std::optional<Guess<Stage>> firm = firmStage();
    const bool isStated = !arguments_.entryPoint.empty();
    if (arguments_.hasProfile || (isStated && arguments_.stage)) {
      useEntryPoint(isStated ? arguments_.entryPoint : "main", *firm, isStated ? kStated : "the default");
      return;
    }
    result_.dependsOnEntryPoints = true;
    // Until the file has been checked, a `main` of the stage in its name is the likeliest, and saves a second check.
    const std::vector<EntryPointCandidate> assumed(all_.has(Marker::Main) ? 1 : 0, {.name = "main"});
    const EntryPointCandidate* chosen = chooseEntryPoint(evidence_.entryPoints ? *evidence_.entryPoints : assumed,
                                                         firm ? std::optional(firm->value) : std::nullopt);
    const std::string_view reason = isStated ? kStated : "the only one, or the one named main";
    if (chosen == nullptr && isStated) {
      setStage({Stage::Any, "the file has no entry point '" + arguments_.entryPoint + "'"});
    } else if (chosen == nullptr || (chosen->isExported && !isStated && !firm)) {
      const bool hasSome = evidence_.entryPoints && !evidence_.entryPoints->empty();
      setStage(
          {Stage::Any, hasSome ? "the file has several entry points, or exports them" : "the file has no entry point"});
    } else if (firm) {
      useEntryPoint(chosen->name, *firm, reason);
    } else if (chosen->stage == Stage::Any && name_.stage) {
      useEntryPoint(chosen->name, {*name_.stage, nameSaysStage()}, reason);
    } else {
      useEntryPoint(chosen->name, {chosen->stage, "the attributes and semantics of '" + chosen->name + "'"}, reason);
    }
  }

  void inferHlsl() {
    options_.hlsl = arguments_.hlsl;
    inferHlslEntryPoint();
    const bool hasTarget = useStatedTarget();
    if (!hasTarget) {
      const bool isVulkan = evidence_.own.has(Marker::Vulkan);
      useTarget(isVulkan ? "vulkan1.3" : "d3d", isVulkan ? "the text uses vk::" : "nothing needs Vulkan");
    }
    explain("version", std::to_string(options_.hlsl.year), arguments_.hasYear ? kStated : "the default");
    if (arguments_.hasProfile || buildTarget_ != nullptr) {
      return;  // DXC's defaults hold for its command line and for a build.
    }
    // Code that names no compiler may be for FXC.
    options_.hlsl.followsFxc |= !hasTarget;
    if (!options_.hlsl.enables16BitTypes && all_.has(Marker::SixteenBit)) {
      result_.alternatives.push_back({.reason = {"16-bit types", "enabled", "the text uses them"},
                                      .apply = [](Inference& it) { it.options.hlsl.enables16BitTypes = true; },
                                      .symptom = diag::kNeeds16BitTypes.code});
    }
    if (!arguments_.hasYear && !evidence_.own.has(Marker::Hlsl2021)) {
      result_.alternatives.push_back({.reason = {"version", "2018", "the file has more errors as HLSL 2021"},
                                      .apply = [](Inference& it) { it.options.hlsl.year = 2018; },
                                      .isLenient = true});
    }
  }

  const Settings& settings_;
  const CompilerArguments& arguments_;
  const Evidence& evidence_;
  const Target* buildTarget_;
  const NameHints name_;
  const MarkerSet all_;
  Inference result_;
  Options& options_ = result_.options;
};

}  // namespace

void Inference::adopt(const Alternative& alternative) {
  alternative.apply(*this);
  const auto replaced = std::ranges::find(reasons, alternative.reason.subject, &Reason::subject);
  (replaced == reasons.end() ? reasons.emplace_back() : *replaced) = alternative.reason;
}

bool needsEvidence(const CompilerArguments& arguments) {
  if (!arguments.language || !arguments.stage || arguments.target == nullptr) {
    return true;
  }
  if (arguments.language == Language::Hlsl) {
    return !arguments.hasProfile;
  }
  return arguments.target->api == Api::OpenGl && !arguments.defaultVersion;
}

Inference infer(const Settings& settings, const Evidence& evidence, const Target* buildTarget) {
  return Guesser(settings, evidence, buildTarget).run();
}

std::string describeVersion(const Options& options) {
  return options.language == Language::Hlsl ? "HLSL " + std::to_string(options.hlsl.year)
                                            : "GLSL " + describeGlslVersion(options.defaultVersion);
}

}  // namespace shaderd::server
