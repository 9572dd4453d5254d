// The options that change the rules of GLSL or of HLSL.
#include <algorithm>
#include <cctype>
#include <sstream>

#include "frontend/support/words.h"
#include "server/project/options/option_groups.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr int kBackwardCompatibleYear = 2016;
constexpr int kDraftYear = 2029;

/// Reads names and numbers in turn, with any white space between them.
std::string addLimits(GlslOptions& glsl, std::string_view text) {
  std::istringstream words{std::string(text)};
  for (std::string name; words >> name;) {
    std::string number;
    words >> number;
    const std::optional<int> value = parseInteger(number);
    if (!value || std::isalpha(static_cast<unsigned char>(name.front())) == 0) {
      return unless(false, name.append(" ").append(number), "a limit's name and a number");
    }
    glsl.limits.push_back({std::move(name), *value});
  }
  return {};
}

}  // namespace

OptionTable dialectOptions(CompilerArguments& arguments) {
  GlslOptions& glsl = arguments.glsl;
  HlslOptions& hlsl = arguments.hlsl;
  const auto readVersion = [](std::optional<GlslVersion>& target) {
    return [&target](std::string_view value) {
      target = parseGlslVersion(value);
      return unless(target.has_value(), value, "a GLSL version such as 110, 300es or 460");
    };
  };
  const auto setYear = [&arguments](std::string_view value) {
    if (!isAmong(value, "2016 2017 2018 2021 202x")) {
      return unless(false, value, "2016, 2017, 2018, 2021 or 202x");
    }
    arguments.hlsl.year = parseInteger(value).value_or(kDraftYear);
    arguments.hasYear = true;
    return std::string();
  };
  const auto goBack = [&arguments] {
    arguments.hlsl.isBackwardCompatible = true;
    arguments.hlsl.year = arguments.hasYear ? arguments.hlsl.year : kBackwardCompatibleYear;
  };
  const auto layOut = [&hlsl](HlslBufferLayout layout) { return [&hlsl, layout] { hlsl.bufferLayout = layout; }; };
  return {
      valueOption("--default-version=", "VERSION", "The GLSL version of a file with no #version: 110, 300es, 460, ...",
                  readVersion(arguments.defaultVersion)),
      valueOption("--glsl-version=", "VERSION", "The GLSL version, whatever #version says",
                  readVersion(glsl.forcedVersion)),
      flagOption("--relaxed-vulkan", "Take loose uniforms, atomic counters and gl_VertexID for Vulkan",
                 glsl.relaxesVulkanRules),
      valueOption("--uniform-block=", "NAME", "Name the block of those uniforms", glsl.uniformBlockName),
      valueOption("--counter-block=", "NAME", "Name the blocks of those counters", glsl.counterBlockName),
      numberOption("--counter-set=", "Put the blocks of those counters in set N", glsl.counterBlockSet),
      flagOption("--hlsl-offsets", "Pack the vectors of GLSL blocks that state no layout as HLSL does",
                 glsl.usesHlslOffsets),
      valueOption("--limits=", "TEXT", "Set gl_Max constants: 'MaxDrawBuffers 8 MaxLights 2'",
                  [&glsl](std::string_view text) { return addLimits(glsl, text); }),

      valueOption("-HV", "YEAR", "The HLSL version: 2016, 2017, 2018, 2021 or 202x", setYear),
      flagOption("-enable-16bit-types", "Make half and the min16 types 16 bits wide", hlsl.enables16BitTypes),
      flagOption("-Gec", "HLSL 2016, in which a shader may assign to its constants", goBack),
      flagOption("-flegacy-macro-expansion", "Expand the operands of ## first, as FXC does",
                 hlsl.expandsPastedOperands),
      flagOption("-Zpr", "Pack HLSL matrices by rows", hlsl.packsRowMajor),
      flagOption("-Zpc", "Pack HLSL matrices by columns", [&hlsl] { hlsl.packsRowMajor = false; }),
      flagOption("-fspv-use-legacy-buffer-matrix-order", "Keep matrices in byte-address buffers by rows",
                 hlsl.hasRowMajorRawBuffers),
      flagOption("-fvk-use-dx-layout", "Lay out HLSL buffers as Direct3D does", layOut(HlslBufferLayout::Direct3d)),
      flagOption("-fvk-use-gl-layout", "Lay out HLSL buffers by std140 and std430", layOut(HlslBufferLayout::OpenGl)),
      flagOption("-fvk-use-scalar-layout", "Lay out HLSL buffers with scalar alignment",
                 layOut(HlslBufferLayout::Scalar)),
      listOption("-W", "[no-|error=]NAME", "Turn one of DXC's warnings on or off, or make it an error", hlsl.warnings),
  };
}

}  // namespace shaderd::server
