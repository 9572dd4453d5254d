#include "server/project/options/compiler_arguments.h"

#include <algorithm>
#include <array>

#include "frontend/model/language_features.h"
#include "frontend/model/stage_names.h"
#include "frontend/support/words.h"
#include "server/project/options/option_groups.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::array kTargets = {
    Target{"vulkan1.0", Api::Vulkan, 10, 10},
    Target{"vulkan1.1", Api::Vulkan, 11, 13},
    Target{"vulkan1.2", Api::Vulkan, 12, 15},
    Target{"vulkan1.3", Api::Vulkan, 13, 16},
    Target{"vulkan1.4", Api::Vulkan, 14, 16},
    Target{"opengl-spirv", Api::OpenGlSpirv, 10, 10, Language::Glsl},
    Target{"opengl", Api::OpenGl, 10, 10, Language::Glsl},
    Target{"d3d", Api::Direct3d, 12, 15, Language::Hlsl},
};

constexpr int kOldestShaderModel = 60;
constexpr int kNewestShaderModel = 69;

const std::string& stageChoices() {
  static const std::string kChoices = [] {
    std::string choices;
    for (const StageNames& names : allStageNames().first(static_cast<std::size_t>(Stage::Any))) {
      choices.append(choices.empty() ? "" : " ").append(names.option);
    }
    return choices;
  }();
  return kChoices;
}

/// Applies the options that take values. Each returns what is wrong, or nothing.
struct ArgumentReader {
  CompilerArguments& arguments;

  std::string language(std::string_view value) const {
    if (!isAmong(value, "glsl hlsl")) {
      return unless(false, value, "glsl or hlsl");
    }
    arguments.language = value == "glsl" ? Language::Glsl : Language::Hlsl;
    return {};
  }

  std::string stage(std::string_view value) const {
    const std::optional<Stage> parsed = parseStage(value);
    arguments.stage = parsed ? parsed : arguments.stage;
    return unless(parsed.has_value(), value, "one of " + stageChoices());
  }

  std::string dialect(std::string_view value) const {
    for (const std::string_view name : split(value, ',')) {
      const std::optional<LanguageFeature> feature = findLanguageFeature(name);
      if (!feature) {
        return unless(false, name, "a feature of a dialect");
      }
      arguments.features.set(*feature);
    }
    return {};
  }

  std::string target(std::string_view value) const {
    if (value == "vulkan1.1spirv1.4") {
      return target("vulkan1.1") + spirvVersion("spv1.4");
    }
    const Target* parsed = findTarget(value == "vulkan" ? "vulkan1.0" : value);
    arguments.target = parsed != nullptr ? parsed : arguments.target;
    return unless(parsed != nullptr, value, "vulkan1.0 to vulkan1.4, opengl-spirv, opengl or d3d");
  }

  std::string stageAsInGlslc(std::string_view value) const {
    const std::optional<Stage> parsed = stageFromPragma(value);
    return stage(parsed ? stageOption(*parsed) : value);
  }

  std::string spirvVersion(std::string_view value) const {
    if (!isAmong(value, "spv1.0 spv1.1 spv1.2 spv1.3 spv1.4 spv1.5 spv1.6")) {
      return unless(false, value, "spv1.0 to spv1.6");
    }
    arguments.spirvVersion = 10 + (value.back() - '0');
    return {};
  }

  std::string define(std::string_view value) const {
    const std::size_t equals = value.find('=');
    if (value.empty() || equals == 0) {
      return "the macro has no name";
    }
    arguments.define(value.substr(0, equals), equals == std::string_view::npos ? "1" : value.substr(equals + 1));
    return {};
  }

  std::string undefine(std::string_view value) const {
    arguments.undefine(value);
    return {};
  }

  std::string profile(std::string_view value) const {
    std::vector<std::string_view> parts = split(value, '_');
    parts.resize(3);
    const std::optional<Stage> stage = findStage(&StageNames::profile, parts[0]);
    const std::optional<int> major = parseInteger(parts[1]);
    const std::optional<int> minor = parts[2] == "x" ? kNewestShaderModel % 10 : parseInteger(parts[2]);
    if (!stage || !major || !minor || *major < 1 || *major > 6 || *minor < 0) {
      return unless(false, value, "a profile such as ps_6_6 or lib_6_3");
    }
    arguments.language = Language::Hlsl;
    arguments.stage = stage;
    arguments.hasProfile = true;
    arguments.hlsl.shaderModel = std::max(10 * *major + std::min(*minor, 9), kOldestShaderModel);
    return {};
  }
};

}  // namespace

std::span<const Target> allTargets() {
  return kTargets;
}

const Target* findTarget(std::string_view name) {
  const auto found = std::ranges::find(kTargets, name, &Target::name);
  return found == kTargets.end() ? nullptr : &*found;
}

std::string_view languageOption(Language language) {
  return language == Language::Glsl ? "glsl" : "hlsl";
}

std::optional<GlslVersion> parseGlslVersion(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const std::string_view profile = trim(text.substr(digits.size()));
  const int number = parseInteger(digits).value_or(0);
  if (std::ranges::count(kEsVersions, number) != 0 && (profile.empty() || profile == "es")) {
    return GlslVersion{number, Profile::Es};
  }
  if (std::ranges::count(kDesktopVersions, number) != 0 &&
      (profile.empty() || isAmong(profile, "core compatibility"))) {
    return GlslVersion{number, number < 140 || profile == "compatibility" ? Profile::Compatibility : Profile::Core};
  }
  return std::nullopt;
}

std::string describeGlslVersion(GlslVersion version) {
  const bool isCompatibility = version.profile == Profile::Compatibility && version.number >= 150;
  return std::to_string(version.number) + (version.isEs() ? "es" : "") + (isCompatibility ? "compatibility" : "");
}

void CompilerArguments::define(std::string_view name, std::string_view value) {
  undefine(name);
  defines.push_back({std::string(name), std::string(value)});
}

void CompilerArguments::undefine(std::string_view name) {
  std::erase_if(defines, [name](const Define& earlier) { return earlier.name == name; });
}

OptionTable compilerOptions(CompilerArguments& arguments, const std::string& folder) {
  const ArgumentReader reader{arguments};
  const auto targetVulkan = [&arguments] {
    const bool isVulkan = arguments.target != nullptr && arguments.target->api == Api::Vulkan;
    arguments.target = isVulkan ? arguments.target : findTarget("vulkan1.0");
  };
  const auto makeWarningsErrors = [&arguments] { arguments.warningSeverity = Severity::Error; };
  const auto read = [reader](auto member) { return std::bind_front(member, reader); };
  const auto include = [&arguments, folder](std::string_view path) {
    arguments.includePaths.push_back(resolvePath(folder, path));
    return std::string();
  };
  const auto addPreamble = [&arguments](std::string_view text) {
    arguments.preamble.append(text).append("\n");
    return std::string();
  };
  OptionTable table = {
      valueOption("--lang=", "LANGUAGE", "glsl or hlsl", read(&ArgumentReader::language)),
      valueOption("--stage=", "STAGE", stageChoices(), read(&ArgumentReader::stage)),
      valueOption("--target-env=", "TARGET", "vulkan1.0 to vulkan1.4, opengl-spirv, opengl or d3d",
                  read(&ArgumentReader::target)),
      valueOption("--target-spv=", "VERSION", "spv1.0 to spv1.6; by default the newest that the target guarantees",
                  read(&ArgumentReader::spirvVersion)),
      flagOption("--fxc", "Accept what FXC does and DXC does not", arguments.hlsl.followsFxc),
      valueOption("--dialect=", "FEATURE,...", "How a host's language differs: effects, materials, include-once, ...",
                  read(&ArgumentReader::dialect)),
      valueOption("-D", "NAME[=VALUE]", "Define a macro", read(&ArgumentReader::define)),
      valueOption("-U", "NAME", "Take back an earlier -D", read(&ArgumentReader::undefine)),
      flagOption("--replace-macros", "Let a second definition of a macro replace the first", arguments.replacesMacros),
      valueOption("-I", "FOLDER", "Look for included files in this folder too", include),
      valueOption("--preamble=", "TEXT", "Read this line before the source, but after its #version", addPreamble),
      valueOption("-T", "PROFILE", "The HLSL stage and shader model: ps_6_6, lib_6_3, ...",
                  read(&ArgumentReader::profile)),
      valueOption("-E", "NAME", "The HLSL entry point", arguments.entryPoint),
      flagOption("-Werror", "Make warnings errors", makeWarningsErrors),
      flagOption("-w", "Drop all warnings", [&arguments] { arguments.warningSeverity.reset(); }),

      // The spellings of glslc and DXC.
      valueOption("-x", "LANGUAGE", "", read(&ArgumentReader::language)),
      valueOption("-fshader-stage=", "STAGE", "", read(&ArgumentReader::stageAsInGlslc)),
      valueOption("-fspv-target-env=", "TARGET", "", read(&ArgumentReader::target)),
      valueOption("-fentry-point=", "NAME", "", arguments.entryPoint),
      flagOption("-fauto-bind-uniforms", "", arguments.autoMapsBindings),
      flagOption("-fauto-map-locations", "", arguments.autoMapsLocations),
      flagOption("-spirv", "", targetVulkan),
      flagOption("-WX", "", makeWarningsErrors),
      flagOption("-nologo", "", [] {}),
  };
  for (const auto group : {dialectOptions, bindingOptions, moduleOptions}) {
    std::ranges::move(group(arguments), std::back_inserter(table));
  }
  return table;
}

void copyStated(const CompilerArguments& arguments, Options& options) {
  options.autoMapsBindings = arguments.autoMapsBindings;
  options.autoMapsLocations = arguments.autoMapsLocations;
  options.glsl = arguments.glsl;
  options.bindings = arguments.bindings;
  options.module = arguments.module;
  options.features = arguments.features;
  options.defines = arguments.defines;
  options.replacesMacros = arguments.replacesMacros;
  options.preamble = arguments.preamble;
  for (const auto& [stage, set] : arguments.defaultSets) {
    if (stage == Stage::Any || stage == options.stage) {
      options.bindings.defaultSet = set;
    }
  }
}

}  // namespace shaderd::server
