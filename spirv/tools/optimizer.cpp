#include "spirv/tools/optimizer.h"

#include <algorithm>
#include <array>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "spirv/tools/debug_info.h"
#include "spirv/tools/module_view.h"

namespace shaderd::spirv {
namespace {

spv_target_env environmentOf(const Binary& binary, const Options& options) {
  // By the module's minor version: the oldest Vulkan that takes it.
  constexpr std::array kVulkan = {SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1,           SPV_ENV_VULKAN_1_1,
                                  SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2,
                                  SPV_ENV_VULKAN_1_3};
  const std::size_t minor = std::min<std::size_t>(binary.versionWord() >> 8 & 0xFF, kVulkan.size() - 1);
  const bool hasEntryPoint = std::ranges::any_of(
      ModuleView(binary).rows(), [](const auto& row) { return row.instruction.op() == Op::EntryPoint; });
  if (!hasEntryPoint || options.api == Api::OpenGl || (options.api == Api::OpenGlSpirv && minor > 0)) {
    return SPV_ENV_UNIVERSAL_1_6;
  }
  if (options.api == Api::OpenGlSpirv) {
    return SPV_ENV_OPENGL_4_5;
  }
  constexpr std::array<std::size_t, 4> kMinorOfVulkan = {0, 3, 5, 6};
  return kVulkan[std::max(minor, kMinorOfVulkan[std::clamp(options.vulkanVersion - 10, 0, 3)])];
}

/// Keeps the first line of the first error.
spvtools::MessageConsumer keepFirstError(std::string& kept) {
  return
      [&kept](spv_message_level_t level, const char* /*source*/, const spv_position_t& /*at*/, std::string_view text) {
        if (level <= SPV_MSG_ERROR && kept.empty()) {
          kept = text.substr(0, text.find('\n'));
        }
      };
}

/// Gives each instruction the origin that its `OpLine` stands for, and drops those lines and their file.
Binary recoverOrigins(const Binary& marked, std::span<const Origin> origins, std::string_view fileName) {
  Binary result = emptyCopyOf(marked);
  Origin current;
  for (const Instruction instruction : marked.instructions()) {
    const Op op = instruction.op();
    if (op == Op::Line || op == Op::NoLine || op == Op::Label || op == Op::FunctionEnd) {
      current = op == Op::Line && instruction.word(2) < origins.size() ? origins[instruction.word(2)] : Origin();
    }
    if (op != Op::Line && op != Op::NoLine && (op != Op::String || decodeString(instruction.from(2)) != fileName)) {
      append(result, instruction, current);
    }
  }
  return result;
}

}  // namespace

Validation validate(const Binary& binary, const Options& options) {
  std::string reason;
  spvtools::SpirvTools tools(environmentOf(binary, options));
  tools.SetMessageConsumer(keepFirstError(reason));
  // What a device must support is the host's to know, so the optional features count as present.
  spvtools::ValidatorOptions features;
  features.SetScalarBlockLayout(true);
  features.SetWorkgroupScalarBlockLayout(true);
  features.SetAllowLocalSizeId(true);
  if (tools.Validate(binary.words.data(), binary.words.size(), features)) {
    return {};
  }
  if (std::string text; !tools.Disassemble(binary.words, &text)) {
    return {Validation::Verdict::TooNew, "it uses something newer than SPIRV-Tools " +
                                             std::string(spvSoftwareVersionString()) + " (" + reason + ")"};
  }
  return {Validation::Verdict::Invalid, reason};
}

Optimized optimize(const Binary& binary, const Options& options, Optimization goal) {
  if (goal == Optimization::None) {
    return {binary};
  }
  // The optimizer may crash on what the validator of the same version refuses.
  if (const Validation validation = validate(binary, options); validation.verdict != Validation::Verdict::Valid) {
    return {binary, validation.reason};
  }

  // Origins pass through the optimizer as the line numbers of a made-up file.
  constexpr std::string_view kFileName = "<origins>";
  const SpvId file(binary.bound());
  Code source;
  OperandList name;
  name.addString(kFileName);
  source.add(Op::String, {}, file, name, {});
  std::vector<Origin> origins = {Origin()};
  const Binary marked = insertLines(binary, source, file.word() + 1, [&](Origin origin) {
    if (origins.back() != origin) {
      origins.push_back(origin);
    }
    return LineMark{file, static_cast<Word>(origins.size() - 1)};
  });

  std::string obstacle;
  spvtools::Optimizer optimizer(environmentOf(binary, options));
  optimizer.SetMessageConsumer(keepFirstError(obstacle));
  goal == Optimization::Speed ? optimizer.RegisterPerformancePasses() : optimizer.RegisterSizePasses();
  spvtools::OptimizerOptions settings;
  settings.set_run_validator(false);
  Binary output;
  if (!optimizer.Run(marked.words.data(), marked.words.size(), &output.words, settings)) {
    return {binary, obstacle.empty() ? "the optimizer failed" : obstacle};
  }
  Binary result = recoverOrigins(output, origins, kFileName);
  if (const Validation validation = validate(result, options); validation.verdict != Validation::Verdict::Valid) {
    return {binary, "the optimizer's result is not valid (" + validation.reason + ")"};
  }
  return {std::move(result)};
}

}  // namespace shaderd::spirv
