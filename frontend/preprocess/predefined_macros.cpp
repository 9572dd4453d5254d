#include "frontend/preprocess/predefined_macros.h"

#include <algorithm>
#include <array>
#include <string>

#include "frontend/builtins/extensions.h"

namespace shaderd {
namespace {

constexpr std::string_view kLineShiftState = "line shift";
constexpr std::string_view kFileNameState = "file name";
constexpr std::string_view kCounterState = "counter";

constexpr std::string_view kTargetStageMacro = "__SHADER_TARGET_STAGE";

using MacroValue = std::optional<std::int64_t>;

MacroValue definedIf(bool condition, std::int64_t value = 1) {
  return condition ? MacroValue(value) : std::nullopt;
}

struct StageMacro {
  Stage stage;
  std::string_view glslName;
  std::string_view hlslName;
  int hlslValue;
};

constexpr auto kStageMacros = std::to_array<StageMacro>({
    {Stage::Fragment, "GL_FRAGMENT_SHADER", "__SHADER_STAGE_PIXEL", 0},
    {Stage::Vertex, "GL_VERTEX_SHADER", "__SHADER_STAGE_VERTEX", 1},
    {Stage::Geometry, "GL_GEOMETRY_SHADER", "__SHADER_STAGE_GEOMETRY", 2},
    {Stage::TessellationControl, "GL_TESSELLATION_CONTROL_SHADER", "__SHADER_STAGE_HULL", 3},
    {Stage::TessellationEvaluation, "GL_TESSELLATION_EVALUATION_SHADER", "__SHADER_STAGE_DOMAIN", 4},
    {Stage::Compute, "GL_COMPUTE_SHADER", "__SHADER_STAGE_COMPUTE", 5},
    {Stage::Any, "", "__SHADER_STAGE_LIBRARY", 6},
    {Stage::Mesh, "GL_MESH_SHADER_NV", "__SHADER_STAGE_MESH", 13},
    {Stage::Task, "GL_TASK_SHADER_NV", "__SHADER_STAGE_AMPLIFICATION", 14},
    {Stage::RayGeneration, "GL_RAY_GENERATION_SHADER_EXT", "", 6},
    {Stage::Intersection, "GL_INTERSECTION_SHADER_EXT", "", 6},
    {Stage::AnyHit, "GL_ANY_HIT_SHADER_EXT", "", 6},
    {Stage::ClosestHit, "GL_CLOSEST_HIT_SHADER_EXT", "", 6},
    {Stage::Miss, "GL_MISS_SHADER_EXT", "", 6},
    {Stage::Callable, "GL_CALLABLE_SHADER_EXT", "", 6},
});

struct NamedValue {
  std::string_view name;
  MacroValue value;
};

auto glslMacros(const Options& options, Stage target, GlslVersion version) {
  const StageMacro& stage = *std::ranges::find(kStageMacros, target, &StageMacro::stage);
  return std::to_array<NamedValue>({
      {"__VERSION__", version.number},
      {"GL_ES", definedIf(version.isEs())},
      {"GL_FRAGMENT_PRECISION_HIGH", definedIf(version.atLeast(130, 100))},
      {"GL_core_profile", definedIf(version.atLeast(150, 0))},
      {"GL_compatibility_profile", definedIf(version.atLeast(150, 0) && version.profile == Profile::Compatibility)},
      {"GL_es_profile", definedIf(version.atLeast(0, 300))},
      {"VULKAN", definedIf(options.api == Api::Vulkan, 100)},
      {"GL_SPIRV", definedIf(options.api == Api::OpenGlSpirv, 100)},
      {stage.glslName, definedIf(!version.isEs())},
  });
}

MacroValue glslMacroValue(std::string_view name, const Options& options, Stage stage, GlslVersion version) {
  const auto macros = glslMacros(options, stage, version);
  if (const auto found = std::ranges::find(macros, name, &NamedValue::name); found != macros.end()) {
    return found->value;
  }
  const Extension* extension = findExtension(name);
  return definedIf(extension != nullptr && version.atLeast(extension->desktop, extension->es) &&
                   (extension->isInGlslang || !options.targetsSpirv()));
}

auto hlslMacros(const Options& options, Stage stage) {
  return std::to_array<NamedValue>({
      {"__hlsl_dx_compiler", 1},
      {"__HLSL_VERSION", options.hlsl.year},
      {"__HLSL_ENABLE_16_BIT", definedIf(options.hlsl.enables16BitTypes)},
      {"__DXC_VERSION_MAJOR", 1},
      {"__DXC_VERSION_MINOR", 9},
      {"__DXC_VERSION_RELEASE", 0},
      {"__DXC_VERSION_COMMITS", 0},
      {"__SHADER_TARGET_MAJOR", options.hlsl.shaderModel / 10},
      {"__SHADER_TARGET_MINOR", options.hlsl.shaderModel % 10},
      {kTargetStageMacro, std::ranges::find(kStageMacros, stage, &StageMacro::stage)->hlslValue},
      {"__spirv__", definedIf(options.targetsSpirv())},
      {"__SPIRV_MAJOR_VERSION__", definedIf(options.targetsSpirv(), options.spirvVersion / 10)},
      {"__SPIRV_MINOR_VERSION__", definedIf(options.targetsSpirv(), options.spirvVersion % 10)},
  });
}

MacroValue hlslMacroValue(std::string_view name, const Options& options, Stage target) {
  if (options.hlsl.followsGlslang) {
    return std::nullopt;
  }
  const auto macros = hlslMacros(options, target);
  if (const auto found = std::ranges::find(macros, name, &NamedValue::name); found != macros.end()) {
    return found->value;
  }
  const auto stage = std::ranges::find(kStageMacros, name, &StageMacro::hlslName);
  return stage != kStageMacros.end() ? MacroValue(stage->hlslValue) : std::nullopt;
}

bool isHlslCounter(const Options& options, std::string_view name) {
  return options.language == Language::Hlsl && name == "__COUNTER__";
}

MacroValue fixedMacroValue(ItemBuilder& builder, std::string_view name) {
  const Options& options = builder.program().options;
  const bool showsStage =
      name == kTargetStageMacro || std::ranges::count(kStageMacros, name, &StageMacro::glslName) > 0;
  const Stage stage = showsStage ? builder.stage() : Stage::Any;
  return options.language == Language::Glsl ? glslMacroValue(name, options, stage, builder.version())
                                            : hlslMacroValue(name, options, stage);
}

std::string fileMacroSpelling(ItemBuilder& builder, const SourceFile& file) {
  if (const auto given = builder.state(kFileNameState, toValue(&file))) {
    return builder.program().names[Name(*given)];
  }
  if (builder.program().options.language == Language::Glsl) {
    return "0";
  }
  std::string path = file.path;
  std::replace(path.begin(), path.end(), '\\', '/');
  return '"' + path + '"';
}

}  // namespace

std::vector<PredefinedMacro> listPredefinedMacros(const Options& options, GlslVersion version) {
  std::vector<PredefinedMacro> macros{{"__LINE__", true, {}}, {"__FILE__", true, {}}};
  const auto add = [&macros](const NamedValue& macro) {
    if (!macro.name.empty()) {
      macros.push_back({macro.name, macro.value.has_value(), macro.value});
    }
  };
  if (options.language == Language::Glsl) {
    std::ranges::for_each(glslMacros(options, options.stage, version), add);
    for (const StageMacro& stage : kStageMacros) {
      add({stage.stage != options.stage ? stage.glslName : "", std::nullopt});
    }
    return macros;
  }
  macros.push_back({"__COUNTER__", true, {}});
  std::ranges::for_each(hlslMacros(options, options.stage), add);
  for (const StageMacro& stage : kStageMacros) {
    add({stage.hlslName, stage.hlslValue});
  }
  return macros;
}

std::optional<PredefinedMacro> findPredefinedMacro(const std::string& name, const Options& options) {
  if (!mayBePredefinedMacro(name)) {
    return std::nullopt;
  }
  const std::vector<PredefinedMacro> macros = listPredefinedMacros(options, options.defaultVersion);
  if (const auto found = std::ranges::find(macros, name, &PredefinedMacro::name); found != macros.end()) {
    return *found;
  }
  if (options.language != Language::Glsl || !name.starts_with("GL_")) {
    return std::nullopt;
  }
  const MacroValue value = glslMacroValue(name, options, options.stage, options.defaultVersion);
  return PredefinedMacro{name, value.has_value(), value};
}

bool isPredefinedMacro(ItemBuilder& builder, Name name) {
  const std::string& text = builder.program().names[name];
  return mayBePredefinedMacro(text) &&
         (text == "__LINE__" || text == "__FILE__" || isHlslCounter(builder.program().options, text) ||
          fixedMacroValue(builder, text));
}

void replacePredefinedMacro(ItemBuilder& builder, SourceReader& reader, Token& name) {
  NameTable& names = builder.program().names;
  const std::string& text = names[name.text];
  if (!mayBePredefinedMacro(text)) {
    return;
  }
  std::string spelling;
  if (text == "__LINE__") {
    const std::uint64_t shift = builder.state(kLineShiftState, toValue(&reader.file())).value_or(0);
    spelling = std::to_string(static_cast<std::uint32_t>(reader.physicalLine(name.range.end) + shift));
  } else if (text == "__FILE__") {
    spelling = fileMacroSpelling(builder, reader.file());
  } else if (isHlslCounter(builder.program().options, text)) {
    const std::uint64_t count = builder.state(kCounterState).value_or(0);
    builder.setState(count + 1, kCounterState);
    spelling = std::to_string(count);
  } else if (const MacroValue value = fixedMacroValue(builder, text)) {
    spelling = std::to_string(*value);
  } else {
    return;
  }
  name.kind = spelling.starts_with('"') ? TokenKind::String : TokenKind::Number;
  name.text = names.intern(spelling);
  name.flags.set(TokenFlag::Expanded);
}

void setLineNumber(ItemBuilder& builder, SourceReader& reader, std::uint32_t offset, std::int64_t line) {
  const std::uint64_t shift = static_cast<std::uint64_t>(line) - (reader.physicalLine(offset) + 1);
  builder.setState(shift, kLineShiftState, toValue(&reader.file()));
}

void setFileName(ItemBuilder& builder, const SourceReader& reader, Name spelling) {
  builder.setState(spelling.index(), kFileNameState, toValue(&reader.file()));
}

}  // namespace shaderd
