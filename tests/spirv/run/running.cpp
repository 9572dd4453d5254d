#include "tests/spirv/run/running.h"

#include <memory>
#include <stdexcept>

#include "frontend/support/format.h"
#include "frontend/unit/unit.h"
#include "spirv/lowering.h"

namespace shaderd::test {

spirv::Intermediate lowerShader(const std::string& name, const std::string& source) {
  const bool isHlsl = name.ends_with(".hlsl");
  const Options options{
      .language = isHlsl ? Language::Hlsl : Language::Glsl,
      .stage = name.ends_with(".frag") || name.ends_with(".ps.hlsl") ? Stage::Fragment : Stage::Compute,
      .api = source.find("gl_FragColor") != std::string::npos ? Api::OpenGl : Api::Vulkan,
      .vulkanVersion = 12,
      .spirvVersion = 15,
      .entryPoint = isHlsl ? "main" : "",
      .autoMapsBindings = true,
      .autoMapsLocations = true};
  NoIncludes files;
  Unit unit(std::make_shared<SourceFile>(SourceFile{name, SourceText(source)}), options, files);
  unit.update();
  std::optional<spirv::Intermediate> lowered =
      unit.hasErrors() ? std::nullopt : spirv::lowerToIntermediate(unit.program(), {});
  if (!lowered) {
    std::string messages;
    for (const Report& report : unit.diagnostics()) {
      messages += report.message + "\n";
    }
    throw std::invalid_argument(messages + source);
  }
  return std::move(*lowered);
}

run::Inputs inputsOf(const std::string& json) {
  const run::Json given = run::Json::parse(json);
  return {.values = given.value("values", run::Json::object()),
          .bindings = given.value("bindings", run::Json::object()),
          .groups = given.value("groups", std::array<spirv::Word, 3>{1, 1, 1})};
}

std::vector<std::string> messagesOf(const std::vector<spirv::Finding>& findings) {
  std::vector<std::string> messages;
  for (const spirv::Finding& finding : findings) {
    const DiagnosticKind& kind = *finding.message.kind;
    messages.push_back(std::string(kind.code) + ": " + substitute(kind.message, finding.message.arguments));
  }
  return messages;
}

run::Json valuesAfter(const std::string& name, const std::string& source, const std::string& inputs) {
  const run::Outcome<run::Json> outcome = run::dispatch(lowerShader(name, source), inputsOf(inputs));
  EXPECT_THAT(messagesOf(outcome.findings), testing::IsEmpty());
  return outcome.result ? outcome.result->at("values") : run::Json();
}

Words runOnEngine(const spirv::Intermediate& shader, const Dispatch& dispatch) {
  run::Inputs inputs;
  for (std::size_t index = 0; index < dispatch.buffers.size(); ++index) {
    inputs.bindings["0." + std::to_string(index)] = {{"words", dispatch.buffers[index]}};
  }
  for (std::size_t index = 0; index < dispatch.textures.size(); ++index) {
    const DeviceTexture& texture = dispatch.textures[index];
    const run::ImageLevel& level = texture.image.levels.front();
    Words words;
    for (const run::Texel& texel : level.texels) {
      words.insert(words.end(), texel.begin(), texel.end());
    }
    inputs.values["texture" + std::to_string(index)] = {
        {"size", level.size}, {"words", words}, {"filter", texture.filter}, {"wrap", texture.wrap}};
  }
  const spirv::Module& module = shader.module;
  for (spirv::Word number = 1; number < module.symbolCount(); ++number) {
    const std::optional<spirv::Word> id = module.findDecoration(spirv::SpvId(number), spirv::Decoration::SpecId);
    if (id && dispatch.constants.contains(*id)) {
      inputs.values[module.nameIn(module.annotationsOf(spirv::SpvId(number)))] = dispatch.constants.at(*id);
    }
  }
  const run::Outcome<run::Json> outcome = run::dispatch(shader, inputs);
  if (!outcome.result) {
    throw std::invalid_argument(messagesOf(outcome.findings).back());
  }
  return outcome.result->at("bindings").at("0.0").at("words");
}

}  // namespace shaderd::test
