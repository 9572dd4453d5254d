#include "server/project/hosts/unity/programs.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <utility>

#include "frontend/support/format.h"
#include "frontend/support/words.h"
#include "server/project/hosts/lines.h"
#include "server/project/hosts/unity/code_scan.h"
#include "server/project/hosts/unity/keywords.h"
#include "server/project/hosts/unity/program_macros.h"
#include "server/project/support/strings.h"

namespace shaderd::server::unity {
namespace {

struct StageRow {
  std::string_view pragma;
  Stage stage;
  std::string_view macro;
  /// What a `GLSLPROGRAM` tests instead.
  std::string_view glslMacro;
};

/// The first that a program has goes by the name of its pass alone.
constexpr auto kProgramStages = std::to_array<StageRow>({
    {"fragment", Stage::Fragment, "SHADER_STAGE_FRAGMENT", "FRAGMENT"},
    {"vertex", Stage::Vertex, "SHADER_STAGE_VERTEX", "VERTEX"},
    {"geometry", Stage::Geometry, "SHADER_STAGE_GEOMETRY", "GEOMETRY"},
    {"hull", Stage::TessellationControl, "SHADER_STAGE_HULL", "HULL"},
    {"domain", Stage::TessellationEvaluation, "SHADER_STAGE_DOMAIN", "DOMAIN"},
});

/// What the code that Unity generates around a surface shader gives it.
constexpr std::string_view kSurfacePreamble = R"(#include "?UnityShaderUtilities.cginc"
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "?UnityPBSLighting.cginc"
#include "?AutoLight.cginc"
#define INTERNAL_DATA half3 internalSurfaceTtoW0; half3 internalSurfaceTtoW1; half3 internalSurfaceTtoW2;
#define WorldNormalVector(data, normal) \
  mul(half3x3((data).internalSurfaceTtoW0, (data).internalSurfaceTtoW1, (data).internalSurfaceTtoW2), (half3)(normal))
#define WorldReflectionVector(data, normal) reflect((data).worldRefl, WorldNormalVector(data, normal))
)";

/// Stands for the passes that Unity generates, and gives the albedo. It takes the function and its parameters' types.
constexpr std::string_view kSurfaceEntryPoint = R"(
float4 unitySurface({1} input_ : TEXCOORD) : SV_Target {
  {2} output_ = ({2})0;
  {0}(input_, output_);
  return float4(output_.Albedo, 1);
}
)";

/// The options of `#pragma surface` that name a function or a property after a colon.
constexpr std::string_view kSurfaceNamers =
    "vertex finalcolor finalgbuffer finalprepass tessellate tessphong alphatest";

const StageRow* stageOfPragma(const Pragma& pragma) {
  const auto row = std::ranges::find(kProgramStages, pragma.name, &StageRow::pragma);
  return row != kProgramStages.end() && !pragma.words.empty() ? &*row : nullptr;
}

/// The name at the start of a word, which a stray `;` may follow.
std::string_view nameIn(std::string_view word) {
  return LineReader(word).takeName();
}

class ProgramCutter {
 public:
  ProgramCutter(std::string_view code, const ShaderLab& lab, HostReading& reading)
      : code_(code), lab_(lab), reading_(reading) {
    for (const CodeBlock& block : lab.blocks) {
      scans_.push_back(scanCode(code, block.range));
    }
  }

  void run() {
    int passCount = 0;
    for (std::size_t index = 0; index < lab_.blocks.size(); ++index) {
      const std::string name = lab_.blocks[index].isShared ? "" : "pass " + std::to_string(++passCount);
      for (const Pragma& pragma : scans_[index].pragmas) {
        linkNames(pragma, name);
      }
      if (!name.empty()) {
        addProgram(name, index);
      }
    }
  }

 private:
  void linkNames(const Pragma& pragma, const std::string& excerpt) {
    const auto link = [&](std::string_view word) {
      if (const std::string_view name = nameIn(word); !name.empty()) {
        reading_.links.push_back({rangeIn(code_, name), excerpt});
      }
    };
    if (stageOfPragma(pragma) != nullptr || (pragma.name == "surface" && !pragma.words.empty())) {
      link(pragma.words.front());
    }
    for (const std::string_view word : pragma.words) {
      const std::size_t colon = word.find(':');
      const std::string_view namers = pragma.name == "surface"              ? kSurfaceNamers
                                      : pragma.name == "instancing_options" ? "procedural"
                                                                            : "";
      if (colon != std::string_view::npos && isAmong(word.substr(0, colon), namers)) {
        link(word.substr(colon + 1));
      }
    }
  }

  bool encloses(std::size_t outer, std::size_t scope) const {
    while (scope != outer && scope != 0) {
      scope = lab_.scopes[scope].parent;
    }
    return scope == outer;
  }

  /// A shared block serves the whole file, but gives way to one of its kind that another `SubShader` or `Pass` has.
  /// One in CG serves HLSL too, and the reverse, if the file has no program in its own language.
  std::vector<std::size_t> blocksOf(std::size_t program) const {
    const CodeBlock& own = lab_.blocks[program];
    std::vector<std::string_view> ownKinds;
    bool mixesLanguages = false;
    for (const CodeBlock& block : lab_.blocks) {
      if (block.isShared && encloses(block.scope, own.scope)) {
        ownKinds.push_back(lab_.scopes[block.scope].keyword);
      }
      mixesLanguages |= !block.isShared && block.language != own.language && block.language != "GLSL";
    }
    std::vector<std::size_t> blocks;
    for (std::size_t index = 0; index < lab_.blocks.size(); ++index) {
      const CodeBlock& block = lab_.blocks[index];
      const bool fits =
          block.language == own.language || (!mixesLanguages && block.language != "GLSL" && own.language != "GLSL");
      if (block.isShared && fits &&
          (encloses(block.scope, own.scope) || std::ranges::count(ownKinds, lab_.scopes[block.scope].keyword) == 0)) {
        blocks.push_back(index);
      }
    }
    blocks.push_back(program);
    return blocks;
  }

  std::string_view lightModeOf(std::size_t scope) const {
    while (scope != 0 && lab_.scopes[scope].lightMode.empty()) {
      scope = lab_.scopes[scope].parent;
    }
    return lab_.scopes[scope].lightMode;
  }

  /// Returns the directives that read the shared blocks, which are needed if one comes after the program.
  std::string addExcerpts(const std::string& name, const std::vector<std::size_t>& blocks) {
    Excerpt excerpt{.name = name};
    std::string includes;
    const bool isInOrder = std::ranges::is_sorted(blocks);
    for (const std::size_t index : blocks) {
      const CodeBlock& block = lab_.blocks[index];
      if (isInOrder || !block.isShared) {
        excerpt.pieces.push_back(block.range);
        continue;
      }
      const std::string shared = "block " + std::to_string(index + 1);
      if (reading_.findExcerpt(shared) == nullptr) {
        reading_.excerpts.push_back({.name = shared, .pieces = {block.range}});
      }
      includes += excerptInclude(shared) + "\n";
    }
    reading_.excerpts.push_back(std::move(excerpt));
    return includes;
  }

  void addProgram(const std::string& name, std::size_t index) {
    const CodeBlock& own = lab_.blocks[index];
    const std::vector<std::size_t> blocks = blocksOf(index);
    HostedShader shader{.name = name, .excerpt = name, .extent = own.range};
    std::vector<Pragma> pragmas;
    for (const std::size_t block : blocks) {
      std::ranges::copy(scans_[block].pragmas, std::back_inserter(pragmas));
      shader.imports.insert(shader.imports.end(), scans_[block].imports.begin(), scans_[block].imports.end());
    }
    const std::string sharedIncludes = addExcerpts(name, blocks);
    if (own.language == "GLSL") {
      shader.preamble = sharedIncludes;
      addGlslStages(shader, pragmas, blocks);
      return;
    }
    const bool isSurface = addSurfaceKeywords(pragmas);
    shader.defines = programDefines(pragmas, isSurface ? "ForwardBase" : lightModeOf(own.scope));
    shader.preamble = rendererDirectives(pragmas) + targetDirectives(pragmas, false) + keywordDeclarations(pragmas);
    shader.preamble += own.language == "CG" || isSurface ? kAutomaticIncludes : "";
    shader.preamble += isSurface ? kSurfacePreamble : "";
    shader.preamble += sharedIncludes;
    if (!isSurface && addStages(shader, pragmas, blocks)) {
      return;
    }
    const bool tracesRays = std::ranges::count(pragmas, "raytracing", &Pragma::name) > 0;
    if (tracesRays) {
      shader.defines.push_back({"SHADER_STAGE_RAY_TRACING", "1"});
    }
    const auto surface = std::ranges::find(pragmas, "surface", &Pragma::name);
    if (isSurface && !surface->words.empty() && !surface->isConditional) {
      shader.entryPointRange = rangeIn(code_, nameIn(surface->words.front()));
    }
    shader.stage = isSurface || tracesRays ? std::optional(Stage::Any) : std::nullopt;
    if (shader.entryPointRange.length() > 0) {
      addSurfaceEntryPoint(shader, blocks);
    }
    shader.options = keywordOptions(pragmas, Stage::Any);
    reading_.shaders.push_back(std::move(shader));
  }

  /// Gives a surface function whose parameters can be read here a pixel shader that calls it.
  void addSurfaceEntryPoint(HostedShader& shader, const std::vector<std::size_t>& blocks) {
    const std::string_view name = textAt(code_, shader.entryPointRange);
    const std::string_view function = textAt(code_, findFunction(name, blocks).value_or(SourceRange()));
    LineReader reader(function.substr(std::min(function.find('('), function.size())));
    const std::string_view input = reader.take("(") ? reader.takeName() : "";
    reader.takeName();
    const std::string_view output = reader.take(", inout") ? reader.takeName() : "";
    if (input.empty() || output.empty()) {
      return;
    }
    reading_.excerpts.back().epilogue =
        substitute(kSurfaceEntryPoint, std::array{std::string(name), std::string(input), std::string(output)});
    shader.stage = Stage::Fragment;
    shader.entryPoint = "unitySurface";
  }

  /// A surface shader is checked as the first pass that Unity generates from it. Returns whether it is one.
  static bool addSurfaceKeywords(std::vector<Pragma>& pragmas) {
    const auto surface = std::ranges::find(pragmas, "surface", &Pragma::name);
    if (surface == pragmas.end()) {
      return false;
    }
    const std::vector<std::string_view> options = surface->words;
    pragmas.push_back({"multi_compile_fwdbase"});
    if (std::ranges::count(options, "nofog") == 0) {
      pragmas.push_back({"multi_compile_fog"});
    }
    if (std::ranges::count(options, "noinstancing") == 0) {
      pragmas.push_back({"multi_compile_instancing"});
    }
    return true;
  }

  /// Returns whether the pragmas name any. Each stage answers for its own function.
  bool addStages(const HostedShader& program, const std::vector<Pragma>& pragmas,
                 const std::vector<std::size_t>& blocks) {
    bool hasStage = false;
    for (const StageRow& row : kProgramStages) {
      const auto namesStage = [&row](const Pragma& pragma) { return stageOfPragma(pragma) == &row; };
      const auto pragma = std::find_if(pragmas.rbegin(), pragmas.rend(), namesStage);
      if (pragma == pragmas.rend()) {
        continue;
      }
      HostedShader shader = program;
      const std::string_view function = nameIn(pragma->words.front());
      if (std::exchange(hasStage, true)) {
        shader.name += " " + std::string(row.pragma);
      }
      shader.extent = findFunction(function, blocks).value_or(program.extent);
      if (!pragma->isConditional) {
        shader.stage = row.stage;
        shader.entryPoint = function;
        shader.entryPointRange = rangeIn(code_, function);
      }
      shader.defines.push_back({std::string(row.macro), "1"});
      shader.options = keywordOptions(pragmas, row.stage);
      reading_.shaders.push_back(std::move(shader));
    }
    return hasStage;
  }

  std::optional<SourceRange> findFunction(std::string_view name, const std::vector<std::size_t>& blocks) const {
    for (const std::size_t block : blocks) {
      const std::vector<FunctionPlace>& functions = scans_[block].functions;
      if (const auto found = std::ranges::find(functions, name, &FunctionPlace::name); found != functions.end()) {
        return found->range;
      }
    }
    return std::nullopt;
  }

  /// Unity rewrites GLSL for each platform, so the text is only part of what a driver gets.
  void addGlslStages(const HostedShader& program, const std::vector<Pragma>& pragmas,
                     const std::vector<std::size_t>& blocks) {
    for (const StageRow& row : kProgramStages) {
      const auto testsStage = [&](std::size_t block) {
        return mentions(textAt(code_, lab_.blocks[block].range), row.glslMacro);
      };
      if (row.stage != Stage::Fragment && std::ranges::none_of(blocks, testsStage)) {
        continue;
      }
      HostedShader shader = program;
      shader.name += row.stage == Stage::Fragment ? "" : " " + std::string(row.pragma);
      shader.language = Language::Glsl;
      shader.stage = row.stage;
      shader.defines = {{std::string(row.glslMacro), "1"}};
      shader.options = keywordOptions(pragmas, row.stage);
      shader.isFragment = true;
      reading_.shaders.push_back(std::move(shader));
    }
  }

  std::string_view code_;
  const ShaderLab& lab_;
  HostReading& reading_;
  /// One for each block.
  std::vector<CodeScan> scans_;
};

}  // namespace

void addPrograms(std::string_view code, const ShaderLab& lab, HostReading& reading) {
  ProgramCutter(code, lab, reading).run();
}

}  // namespace shaderd::server::unity
