#include "tests/fuzz/targets/validator.h"

#include <dlfcn.h>
#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <array>

#include "tests/support/process.h"

namespace shaderd::fuzz {
namespace {

/// It is loaded privately, since the linked version has the same symbols.
void* validatorLibrary() {
  static void* const library = []() -> void* {
    const std::optional<std::string> program = test::findTool("spirv-val");
    const std::filesystem::path prefix = std::filesystem::path(program.value_or("")).parent_path().parent_path();
    return program ? dlopen((prefix / "lib" / "libSPIRV-Tools.so").c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
  }();
  return library;
}

#define SHADERD_LOADED(function) reinterpret_cast<decltype(&(function))>(dlsym(validatorLibrary(), #function))

spv_target_env environmentFor(const spirv::Binary& binary, const Options& options) {
  constexpr std::array kOldestVulkan = {SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1,           SPV_ENV_VULKAN_1_1,
                                        SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2,
                                        SPV_ENV_VULKAN_1_3};
  constexpr std::array<std::size_t, 5> kMinorOfVulkan = {0, 3, 5, 6, 6};
  const std::size_t minor = binary.versionWord() >> 8 & 0xFF;
  bool hasEntryPoint = false;
  for (const spirv::Instruction instruction : binary.instructions()) {
    hasEntryPoint |= instruction.op() == spirv::Op::EntryPoint;
  }
  if (!hasEntryPoint || options.api == Api::OpenGl || (options.api == Api::OpenGlSpirv && minor > 0)) {
    return SPV_ENV_UNIVERSAL_1_6;
  }
  if (options.api == Api::OpenGlSpirv) {
    return SPV_ENV_OPENGL_4_5;
  }
  return kOldestVulkan.at(std::max(minor, kMinorOfVulkan.at(options.vulkanVersion - 10)));
}

/// What a device must support is the host's to know, so the optional features count as present.
spv_validator_options allFeatures() {
  spv_validator_options features = SHADERD_LOADED(spvValidatorOptionsCreate)();
  for (const std::string name : {"ScalarBlockLayout", "WorkgroupScalarBlockLayout", "AllowLocalSizeId",
                                 "AllowOffsetTextureOperand", "AllowVulkan32BitBitwise"}) {
    void* setter = dlsym(validatorLibrary(), ("spvValidatorOptionsSet" + name).c_str());
    reinterpret_cast<void (*)(spv_validator_options, bool)>(setter)(features, true);
  }
  return features;
}

}  // namespace

bool canValidate() {
  return validatorLibrary() != nullptr;
}

std::string findValidationError(const spirv::Binary& binary, const Options& options) {
  if (!canValidate()) {
    return {};
  }
  static spv_validator_options features = allFeatures();
  spv_context context = SHADERD_LOADED(spvContextCreate)(environmentFor(binary, options));
  spv_const_binary_t words{binary.words.data(), binary.words.size()};
  spv_diagnostic diagnostic = nullptr;
  std::string error;
  if (SHADERD_LOADED(spvValidateWithOptions)(context, features, &words, &diagnostic) != SPV_SUCCESS) {
    error = diagnostic != nullptr ? diagnostic->error : "no reason is given";
  }
  SHADERD_LOADED(spvDiagnosticDestroy)(diagnostic);
  SHADERD_LOADED(spvContextDestroy)(context);
  return error;
}

}  // namespace shaderd::fuzz
