#include "server/project/hosts/unity/shaderlab_commands.h"

#include <algorithm>
#include <array>

#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"

namespace shaderd::server::unity {
namespace {

constexpr std::string_view kComparisonWords = "Less LEqual Equal GEqual Greater NotEqual Always Never Disabled";
constexpr std::string_view kStencilOperations = "Keep Zero Replace IncrSat DecrSat Invert IncrWrap DecrWrap";

// clang-format off
constexpr auto kLabCommands = std::to_array<LabCommand>({
    {"Shader", CommandForm::Scope},
    {"SubShader", CommandForm::Scope},
    {"Category", CommandForm::Scope},
    {"Pass", CommandForm::Scope},
    {"GrabPass", CommandForm::Scope},
    {"Properties", CommandForm::Properties},
    {"Name", CommandForm::Name},
    {"Tags", CommandForm::Tags},
    {"PackageRequirements", CommandForm::Unchecked},
    {"LOD"},
    {"UsePass"},
    {"Fallback", CommandForm::Label},
    {"CustomEditor", CommandForm::Label},
    {"CustomEditorForRenderPipeline"},
    {"Dependency"},

    {"AlphaToMask"},
    {"Blend", CommandForm::Values,
     "One Zero SrcColor SrcAlpha SrcAlphaSaturate DstColor DstAlpha OneMinusSrcColor OneMinusSrcAlpha OneMinusDstColor "
     "OneMinusDstAlpha AppSrcAdd AppDstAdd"},
    {"BlendOp", CommandForm::Values,
     "Add Sub RevSub Min Max LogicalClear LogicalSet LogicalCopy LogicalCopyInverted LogicalNoop LogicalInvert "
     "LogicalAnd LogicalNand LogicalOr LogicalNor LogicalXor LogicalEquiv LogicalAndReverse LogicalAndInverted "
     "LogicalOrReverse LogicalOrInverted Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight "
     "Difference Exclusion HSLHue HSLSaturation HSLColor HSLLuminosity"},
    {"ColorMask", CommandForm::ColourMask},
    {"Conservative"},
    {"Cull", CommandForm::Values, "Back Front"},
    {"Offset"},
    {"ZClip"},
    {"ZTest", CommandForm::Values, kComparisonWords},
    {"ZWrite"},

    {"Stencil", CommandForm::Block},
    {"Ref"},
    {"ReadMask"},
    {"WriteMask"},
    {"Comp", CommandForm::Values, kComparisonWords},
    {"CompBack", CommandForm::Values, kComparisonWords},
    {"CompFront", CommandForm::Values, kComparisonWords},
    {"PassBack", CommandForm::Values, kStencilOperations},
    {"PassFront", CommandForm::Values, kStencilOperations},
    {"Fail", CommandForm::Values, kStencilOperations},
    {"FailBack", CommandForm::Values, kStencilOperations},
    {"FailFront", CommandForm::Values, kStencilOperations},
    {"ZFail", CommandForm::Values, kStencilOperations},
    {"ZFailBack", CommandForm::Values, kStencilOperations},
    {"ZFailFront", CommandForm::Values, kStencilOperations},

    // The fixed-function pipeline, and compiled programs.
    {"AlphaTest", CommandForm::Values, kComparisonWords},
    {"BindChannels", CommandForm::Unchecked},
    {"Color"},
    {"ColorMaterial", CommandForm::Values, "AmbientAndDiffuse Emission"},
    {"Fog", CommandForm::Unchecked},
    {"GpuProgramID"},
    {"Lighting"},
    {"Material", CommandForm::Unchecked},
    {"Program", CommandForm::Unchecked},
    {"SeparateSpecular"},
    {"SetTexture", CommandForm::Unchecked},
});
// clang-format on

}  // namespace

bool LabCommand::takesWord(std::string_view word) const {
  if (form == CommandForm::ColourMask && word.find_first_not_of("RGBArgba") == std::string_view::npos) {
    return true;
  }
  return isAmongInAnyCase(word, words) || isAmongInAnyCase(word, "On Off True False");
}

std::span<const LabCommand> labCommands() {
  return kLabCommands;
}

const LabCommand* findLabCommand(std::string_view name) {
  const auto isNamed = [name](const LabCommand& command) { return equalsIgnoringCase(command.name, name); };
  const auto found = std::ranges::find_if(kLabCommands, isNamed);
  return found != kLabCommands.end() ? &*found : nullptr;
}

}  // namespace shaderd::server::unity
