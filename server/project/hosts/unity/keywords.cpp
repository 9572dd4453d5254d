#include "server/project/hosts/unity/keywords.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/project/support/strings.h"

namespace shaderd::server::unity {
namespace {

/// Further keywords stay open macros.
constexpr std::size_t kMaxKeywords = 256;

/// A pragma that stands for sets of Unity's own keywords. Those of mixed lighting stay open macros: a build has them
/// only if a scene uses it, and shaders that use `SHADOW_COORDS` with `UNITY_LIGHT_ATTENUATION` rely on that.
struct Shortcut {
  std::string_view name;
  /// Each as after `multi_compile`, with commas between.
  std::string_view sets;
  /// The combinations that Unity never compiles.
  std::string_view exclusion = {};
};

constexpr std::string_view kLightmapExclusion =
    "(DIRLIGHTMAP_COMBINED && !LIGHTMAP_ON && !DYNAMICLIGHTMAP_ON) || (VERTEXLIGHT_ON && LIGHTMAP_ON)";
constexpr std::string_view kShadowedLights =
    "POINT DIRECTIONAL SPOT POINT_COOKIE DIRECTIONAL_COOKIE,_ SHADOWS_DEPTH SHADOWS_SCREEN SHADOWS_CUBE,_ SHADOWS_SOFT";
constexpr std::string_view kShadowExclusion =
    "(SHADOWS_DEPTH && !SPOT) || (SHADOWS_SCREEN && !DIRECTIONAL && !DIRECTIONAL_COOKIE) || "
    "(SHADOWS_CUBE && !POINT && !POINT_COOKIE) || (SHADOWS_SOFT && !SHADOWS_DEPTH && !SHADOWS_CUBE)";

// clang-format off
constexpr auto kShortcuts = std::to_array<Shortcut>({
    {"multi_compile_fog", "_ FOG_LINEAR FOG_EXP FOG_EXP2"},
    {"multi_compile_fwdadd", "POINT DIRECTIONAL SPOT POINT_COOKIE DIRECTIONAL_COOKIE"},
    {"multi_compile_fwdadd_fullshadows", kShadowedLights, kShadowExclusion},
    {"multi_compile_fwdbase",
     "DIRECTIONAL,_ LIGHTMAP_ON,_ DIRLIGHTMAP_COMBINED,_ DYNAMICLIGHTMAP_ON,_ SHADOWS_SCREEN,"
     "_ LIGHTPROBE_SH,_ VERTEXLIGHT_ON", kLightmapExclusion},
    {"multi_compile_fwdbasealpha",
     "DIRECTIONAL,_ LIGHTMAP_ON,_ DIRLIGHTMAP_COMBINED,_ DYNAMICLIGHTMAP_ON,_ LIGHTPROBE_SH,"
     "_ VERTEXLIGHT_ON", kLightmapExclusion},
    {"multi_compile_instancing", "_ INSTANCING_ON"},
    {"multi_compile_lightpass", kShadowedLights, kShadowExclusion},
    {"multi_compile_particles", "_ SOFTPARTICLES_ON"},
    {"multi_compile_prepassfinal",
     "_ LIGHTMAP_ON,_ DIRLIGHTMAP_COMBINED,_ DYNAMICLIGHTMAP_ON,_ UNITY_HDR_ON,_ LIGHTPROBE_SH",
     "DIRLIGHTMAP_COMBINED && !LIGHTMAP_ON && !DYNAMICLIGHTMAP_ON"},
    {"multi_compile_shadowcaster", "SHADOWS_DEPTH SHADOWS_CUBE"},
    {"multi_compile_shadowcollector", "_ SHADOWS_SPLIT_SPHERES,_ SHADOWS_SINGLE_CASCADE"},
});

constexpr auto kStageSuffixes = std::to_array<std::pair<std::string_view, Stage>>({
    {"", Stage::Any},
    {"_vertex", Stage::Vertex},
    {"_fragment", Stage::Fragment},
    {"_hull", Stage::TessellationControl},
    {"_domain", Stage::TessellationEvaluation},
    {"_geometry", Stage::Geometry},
    {"_raytracing", Stage::RayGeneration},
});
// clang-format on

/// At most one of its keywords is on. The first is the default, unless `isOffByDefault`.
struct KeywordSet {
  std::vector<std::string_view> keywords;
  bool mayBeOff = false;
  bool isOffByDefault = false;
  Stage stage = Stage::Any;
  /// Whether its keywords are uniform variables, and no macros.
  bool isDynamic = false;
};

bool standsForNoKeyword(std::string_view word) {
  return word.find_first_not_of('_') == std::string_view::npos;
}

class KeywordSets {
 public:
  explicit KeywordSets(std::span<const Pragma> pragmas) {
    for (const Pragma& pragma : pragmas) {
      if (pragma.name == "skip_variants" && !pragma.isConditional) {
        skipped_.insert(pragma.words.begin(), pragma.words.end());
      }
      const auto isProcedural = [](std::string_view word) { return word.starts_with("procedural:"); };
      isProcedural_ |= pragma.name == "instancing_options" && std::ranges::any_of(pragma.words, isProcedural);
    }
    for (const Pragma& pragma : pragmas) {
      if (!pragma.isConditional) {
        addPragma(pragma);
      }
    }
  }

  std::vector<KeywordSet> sets;
  std::vector<std::string> exclusions;

 private:
  void addPragma(const Pragma& pragma) {
    if (const auto shortcut = std::ranges::find(kShortcuts, pragma.name, &Shortcut::name);
        shortcut != kShortcuts.end()) {
      addShortcut(*shortcut);
      return;
    }
    std::string_view rest = pragma.name;
    const bool isFeature = removePrefix(rest, "shader_feature");
    const bool isDynamic = removePrefix(rest, "dynamic_branch");
    if (!isFeature && !isDynamic && !removePrefix(rest, "multi_compile")) {
      return;
    }
    removePrefix(rest, "_local");
    const auto suffix = std::ranges::find(kStageSuffixes, rest, &std::pair<std::string_view, Stage>::first);
    if (suffix != kStageSuffixes.end()) {
      const bool isSwitch = isFeature && pragma.words.size() == 1;
      addSet(pragma.words,
             {.mayBeOff = isSwitch, .isOffByDefault = isSwitch, .stage = suffix->second, .isDynamic = isDynamic});
    }
  }

  void addShortcut(const Shortcut& shortcut) {
    const std::size_t countBefore = sets.size();
    for (const std::string_view set : split(shortcut.sets, ',')) {
      std::vector<std::string_view> words = split(set, ' ');
      if (isProcedural_ && words.back() == "INSTANCING_ON") {
        words.emplace_back("PROCEDURAL_INSTANCING_ON");
      }
      addSet(words, {});
    }
    if (!shortcut.exclusion.empty() && sets.size() > countBefore) {
      exclusions.emplace_back(shortcut.exclusion);
    }
  }

  /// A keyword that an earlier set has is left to that one.
  void addSet(const std::vector<std::string_view>& words, KeywordSet set) {
    for (const std::string_view word : words) {
      if (skipped_.contains(word)) {
        continue;
      }
      if (!standsForNoKeyword(word) && isIdentifier(word) && seen_.size() < kMaxKeywords && seen_.insert(word).second) {
        set.keywords.push_back(word);
      } else {
        set.mayBeOff = true;
        set.isOffByDefault |= set.keywords.empty();
      }
    }
    if (!set.keywords.empty()) {
      sets.push_back(std::move(set));
    }
  }

  std::set<std::string_view> skipped_;
  std::set<std::string_view> seen_;
  bool isProcedural_ = false;
};

std::string anyOf(std::span<const std::string_view> keywords) {
  std::string test;
  for (const std::string_view keyword : keywords) {
    test.append(test.empty() ? "(" : " || ").append("defined(").append(keyword).append(")");
  }
  return test + ")";
}

/// Two keywords are on together if both halves have one, or if either has two.
void excludePairs(std::span<const std::string_view> keywords, std::vector<std::string>& exclusions) {
  if (keywords.size() > 1) {
    const auto front = keywords.first(keywords.size() / 2);
    const auto back = keywords.subspan(front.size());
    exclusions.push_back(anyOf(front) + " && " + anyOf(back));
    excludePairs(front, exclusions);
    excludePairs(back, exclusions);
  }
}

}  // namespace

conditions::DeclaredOptions keywordOptions(std::span<const Pragma> pragmas, Stage stage) {
  KeywordSets found(pragmas);
  conditions::DeclaredOptions declared{.exclusions = std::move(found.exclusions)};
  for (const KeywordSet& set : found.sets) {
    const bool applies = !set.isDynamic && (stage == Stage::Any || set.stage == Stage::Any || set.stage == stage);
    for (const std::string_view keyword : set.keywords) {
      conditions::DeclaredOption& option = declared.options.emplace_back();
      option.name = keyword;
      if (!applies) {
        option.values = {std::nullopt};
      } else if (set.isOffByDefault || keyword != set.keywords.front()) {
        option.values = {std::nullopt, "1"};
      } else if (set.mayBeOff || set.keywords.size() > 1) {
        option.values = {"1", std::nullopt};
      } else {
        option.values = {"1"};
      }
    }
    if (applies) {
      excludePairs(set.keywords, declared.exclusions);
    }
    if (applies && !set.mayBeOff && set.keywords.size() > 1) {
      declared.exclusions.push_back("!" + anyOf(set.keywords));
    }
  }
  return declared;
}

std::string keywordDeclarations(std::span<const Pragma> pragmas) {
  std::string source;
  for (const KeywordSet& set : KeywordSets(pragmas).sets) {
    for (const std::string_view keyword : set.keywords) {
      const std::string name(keyword);
      const std::string mark = name + "_KEYWORD_DECLARED";
      source.append("#ifndef ").append(mark).append("\n#define ").append(mark).append(" 1\n#ifndef ").append(name);
      source.append(set.isDynamic ? "\nuniform bool " : "\nstatic const bool ").append(name);
      source.append(set.isDynamic ? ";" : " = false;").append("\n#endif\n#endif\n");
    }
  }
  return source;
}

bool isIdentifier(std::string_view word) {
  return !word.empty() && isLetter(word.front()) && std::ranges::all_of(word, isWordCharacter);
}

}  // namespace shaderd::server::unity
