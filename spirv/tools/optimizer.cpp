#include "spirv/tools/optimizer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>
#include <vector>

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

/// The index of the word with the mask of image operands, if the instruction samples or fetches; else 0.
std::size_t imageMaskIndexOf(Op op) {
  if (op == Op::ImageFetch || op == Op::ImageSparseFetch) {
    return 5;
  }
  const bool isSparse = op >= Op::ImageSparseSampleImplicitLod && op <= Op::ImageSparseSampleProjDrefExplicitLod;
  if (!isSparse && (op < Op::ImageSampleImplicitLod || op > Op::ImageSampleProjDrefExplicitLod)) {
    return 0;
  }
  const Op first = isSparse ? Op::ImageSparseSampleImplicitLod : Op::ImageSampleImplicitLod;
  const bool hasReference = ((static_cast<Word>(op) - static_cast<Word>(first)) & 2) != 0;
  return hasReference ? 6 : 5;
}

/// The module without the `Offset` operands that need maintenance8, a feature that older validators do not know.
std::vector<Word> withoutVaryingOffsets(const Binary& binary) {
  constexpr auto kOffset = static_cast<Word>(ImageOperands::Offset);
  std::vector<Word> words(binary.words.begin(), binary.words.begin() + Binary::kHeaderWords);
  for (const Instruction instruction : binary.instructions()) {
    const std::size_t start = words.size();
    words.insert(words.end(), instruction.from(0).begin(), instruction.from(0).end());
    const std::size_t maskIndex = imageMaskIndexOf(instruction.op());
    const Word mask = maskIndex != 0 ? instruction.word(maskIndex) : 0;
    // Each lower bit has one operand, but for the two gradients.
    const bool hasGradients = (mask & static_cast<Word>(ImageOperands::Grad)) != 0;
    const std::size_t offsetIndex = maskIndex + 1 + std::popcount(mask & (kOffset - 1)) + (hasGradients ? 1 : 0);
    if ((mask & kOffset) != 0 && offsetIndex < instruction.size()) {
      words[start] -= Word{1} << Instruction::kCountShift;
      words[start + maskIndex] &= ~kOffset;
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(start + offsetIndex));
    }
  }
  return words;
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
  const std::vector<Word> words = withoutVaryingOffsets(binary);
  if (tools.Validate(words.data(), words.size(), features)) {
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
