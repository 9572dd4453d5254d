// Any bytes are refused with a reason, or are a module that can be listed, stripped and, if valid, reflected and
// remapped.
#include "spirv/module/binary.h"

#include "spirv/listing/listing.h"
#include "spirv/tools/debug_info.h"
#include "spirv/tools/reflection.h"
#include "spirv/tools/remap.h"
#include "tests/frontend/unit/edited_unit.h"
#include "tests/fuzz/targets/shader_input.h"
#include "tests/fuzz/targets/target.h"
#include "tests/fuzz/targets/validator.h"

namespace shaderd::fuzz {
namespace {

std::string findErrorForAnyApi(const spirv::Binary& binary) {
  return findValidationError(binary, {.api = Api::OpenGl});
}

std::string findBinaryFault(std::string_view input) {
  std::string problem;
  const std::optional<spirv::Binary> binary = spirv::readBinary(input, problem);
  if (!binary) {
    return problem.empty() ? "a file is refused without a reason" : "";
  }
  spirv::makeListing(*binary);
  if (!spirv::readBinary(spirv::strip(*binary).bytes(), problem)) {
    return "the stripped module cannot be read: " + problem;
  }
  if (!canValidate() || !findErrorForAnyApi(*binary).empty()) {
    return {};
  }
  spirv::reflect(*binary);
  const std::optional<spirv::Binary> remapped = spirv::remap(*binary);
  const std::string reason = remapped ? findErrorForAnyApi(*remapped) : "";
  return reason.empty() ? "" : "the remapped module is not valid: " + reason;
}

std::vector<std::string> binarySeeds() {
  std::vector<std::string> seeds;
  for (const std::string& seed : shaderSeeds()) {
    const ShaderInput shader = readShaderInput(seed);
    test::EditedUnit checked(shader.options, {{"main", shader.text}});
    if (checked.unit().hasErrors()) {
      continue;
    }
    if (const auto binary = spirv::compile(checked.unit().program(), shader.compileOptions).binary) {
      seeds.emplace_back(binary->bytes());
    }
  }
  return seeds;
}

}  // namespace

const Target kBinaryTarget = {"binary", findBinaryFault, binarySeeds, &Mutator::mutateWords};

}  // namespace shaderd::fuzz
