#include "tests/spirv/builtins/sample_shaders.h"

#include <cstddef>
#include <map>
#include <memory>
#include <sstream>
#include <utility>

#include "frontend/unit/unit.h"
#include "spirv/lowering.h"
#include "tests/spirv/builtins/sample_types.h"

namespace shaderd::test {
namespace {

/// The extensions that give the types of arguments, by a part of a parameter's type or of the function's name.
const std::map<std::string_view, std::string_view> kTypeExtensions = {
    {"", "GL_EXT_shader_explicit_arithmetic_types"},
    {"Image", "GL_EXT_shader_image_int64"},
    {"Texel", "GL_AMD_gpu_shader_half_float_fetch"},
    {"coop", "GL_KHR_memory_scope_semantics"},
    {"coopmat", "GL_KHR_cooperative_matrix"},
    {"rayQuery", "GL_EXT_ray_query"},
    {"hitObjectNV", "GL_NV_shader_invocation_reorder"},
    {"External", "GL_EXT_YUV_target"},
    {"accelerationStructure", "GL_EXT_ray_query"},
    {"Motion", "GL_NV_ray_tracing_motion_blur"},
    {"8xfe", "GL_EXT_long_vector"},
    {"16xfe", "GL_EXT_long_vector"},
    {"Float8", "GL_EXT_bfloat16"},
};

const std::map<Stage, std::string_view> kGlslLayouts = {
    {Stage::TessellationControl, "layout(vertices = 3) out;"},
    {Stage::Geometry, "layout(points) in; layout(points, max_vertices = 1) out;"},
    {Stage::Compute, "layout(local_size_x = 8) in;"},
    {Stage::Task, "layout(local_size_x = 32) in;"},
    {Stage::Mesh, "layout(local_size_x = 32) in; layout(triangles, max_vertices = 3, max_primitives = 1) out;"},
};

/// Without the closing parenthesis.
const std::map<Stage, std::string_view> kHlslEntryPoints = {
    {Stage::Fragment, "void main(float4 position : SV_Position"},
    {Stage::Compute, "[numthreads(8, 1, 1)] void main(uint index : SV_GroupIndex"},
    {Stage::Task, "[numthreads(32, 1, 1)] void main("},
    {Stage::Mesh,
     "[outputtopology(\"triangle\")] [numthreads(32, 1, 1)] void main(out indices uint3 corners[1], "
     "out vertices Vertex points[3]"},
    {Stage::RayGeneration, "[shader(\"raygeneration\")] void main("},
    {Stage::Intersection, "[shader(\"intersection\")] void main("},
    {Stage::AnyHit, "[shader(\"anyhit\")] void main(inout Record payload, Record attributes"},
};

void noteCondition(const builtins::Condition& condition, SampleSetting& setting) {
  for (const builtins::Clause& clause : condition) {
    std::istringstream names(clause.extensions);
    for (std::string name; names >> name;) {
      setting.extensions.insert(name);
    }
    for (int stage = 0; clause.hasOnlyStages() && !clause.stages.has(setting.stage); ++stage) {
      setting.stage = static_cast<Stage>(stage);
    }
  }
}

}  // namespace

SampleSetting settingFor(const builtins::Row& row, Language language) {
  SampleSetting setting;
  std::string words(row.name);
  for (const builtins::RowParameter& parameter : row.parameters) {
    noteCondition(parameter.condition, setting);
    words.append(" ").append(parameter.spelling);
    const bool needsWorkgroup =
        language == Language::Hlsl ? parameter.passing == builtins::Passing::Reference : parameter.name == "execution";
    setting.stage = needsWorkgroup ? Stage::Compute : setting.stage;
  }
  for (const builtins::Variable& variable : row.variables) {
    for (const builtins::SetMember& member : variable.members) {
      noteCondition(member.condition, setting);
    }
  }
  noteCondition(row.condition, setting);
  if (language == Language::Hlsl) {
    return setting;
  }
  for (const auto& [part, extension] : kTypeExtensions) {
    if (mentions(words, part)) {
      setting.extensions.emplace(extension);
    }
  }
  if (setting.stage >= Stage::RayGeneration && !setting.extensions.contains("GL_NV_ray_tracing")) {
    setting.extensions.emplace("GL_EXT_ray_tracing");
  }
  return setting;
}

SampleShader::SampleShader(Language language, std::string_view version, const SampleSetting& setting,
                           std::vector<const SampleCall*> calls)
    : language_(language), stage_(setting.stage), calls_(std::move(calls)) {
  if (language == Language::Hlsl) {
    lines_.emplace_back(
        "struct Record { float3 position; uint flags; }; struct Vertex { float4 p : SV_Position; }; "
        "static uint lane;");
  } else {
    lines_.emplace_back(version);
    for (const std::string& extension : setting.extensions) {
      lines_.push_back(std::string("#extension ").append(extension).append(" : enable"));
    }
    lines_.emplace_back("precision highp float;");
    lines_.emplace_back(kGlslLayouts.contains(stage_) ? kGlslLayouts.at(stage_) : "");
  }
  std::set<std::string> globals;
  for (const SampleCall* call : calls_) {
    for (const std::string& global : call->globals) {
      if (globals.insert(global).second) {
        lines_.push_back(global);
      }
    }
  }
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    const SampleCall& call = *calls_[index];
    std::string& line = lines_.emplace_back("void call");
    line.append(std::to_string(index))
        .append("(")
        .append(call.inputType)
        .append(call.inputType.empty() ? "" : " attribute");
    line.append(") { ").append(call.isInMain ? "" : call.statements).append(" }");
  }
}

std::string SampleShader::text() const {
  std::string text;
  for (const std::string& line : lines_) {
    text.append(line).append("\n");
  }
  return text + entryPoint();
}

std::string SampleShader::entryPoint() const {
  std::string head(language_ == Language::Hlsl ? kHlslEntryPoints.at(stage_) : "void main(");
  std::string body = language_ == Language::Hlsl && stage_ == Stage::Compute ? "lane = index; " : "";
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    const SampleCall* call = calls_[index];
    if (call == nullptr) {
      continue;
    }
    const std::string number = std::to_string(index);
    if (!call->inputType.empty()) {
      head.append(call->row->name == "GetAttributeAtVertex" ? ", nointerpolation " : ", ").append(call->inputType);
      head.append(" input").append(number).append(" : INPUT").append(number).append("A");
    }
    body.append("call")
        .append(number)
        .append("(")
        .append(call->inputType.empty() ? "" : "input" + number)
        .append("); ");
    body.append(call->isInMain ? call->statements : "");
  }
  return head + ") { " + body + "}\n";
}

std::vector<const SampleCall*> SampleShader::calls() const {
  std::vector<const SampleCall*> left = calls_;
  std::erase(left, nullptr);
  return left;
}

bool SampleShader::removeLine(std::size_t line) {
  if (line >= lines_.size() || lines_[line].empty()) {
    return false;
  }
  lines_[line].clear();
  if (const std::size_t firstCall = lines_.size() - calls_.size(); line >= firstCall) {
    calls_[line - firstCall] = nullptr;
  }
  return true;
}

CompiledSamples compileAccepted(const SampleTarget& target, const SampleSetting& setting, const SampleCalls& calls) {
  Options options = target.options;
  options.stage = setting.stage;
  options.entryPoint = options.language == Language::Hlsl ? "main" : "";
  SampleShader shader(options.language, target.glslVersion, setting, calls);
  while (!shader.calls().empty()) {
    NoIncludes files;
    const auto file = std::make_shared<const SourceFile>(SourceFile{"samples", SourceText(shader.text())});
    Unit unit(file, options, files);
    unit.update();
    const spirv::Compilation compiled = unit.hasErrors() ? spirv::Compilation{.reports = unit.diagnostics()}
                                                         : spirv::compile(unit.program(), {.keepsOrigins = false});
    if (compiled.binary) {
      CompiledSamples result{std::string(compiled.binary->bytes()), shader.calls()};
      for (const auto& item : unit.program().items) {
        for (const auto& body : item->bodies) {
          for (const BuiltinCall& call : body->builtinCalls) {
            result.rows.insert(call.overload->row);
          }
        }
      }
      if (target.keepsIntermediate) {
        result.intermediate = spirv::lowerToIntermediate(unit.program(), {});
      }
      return result;
    }
    bool isSmaller = false;
    for (const Report& report : compiled.reports) {
      if (report.severity == Severity::Error && report.location.file == file.get()) {
        isSmaller = shader.removeLine(file->text.lineOf(report.location.begin)) || isSmaller;
      }
    }
    if (!isSmaller) {
      break;
    }
  }
  return {};
}

}  // namespace shaderd::test
