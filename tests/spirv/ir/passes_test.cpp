// Each file below passes/ has a shader in the IR's text form, a line `== PASS`, and what that pass makes of it. With
// SHADERD_UPDATE=1 the results are written anew.
#include "spirv/passes/passes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>

#include "spirv/ir/text.h"
#include "spirv/ir/verifier.h"
#include "spirv/passes/legalize.h"
#include "spirv/passes/optimize.h"
#include "spirv/passes/qualifiers.h"
#include "tests/spirv/ir/parsed_shader.h"
#include "tests/support/files.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kAmpleSize = 10'000;

using ShaderPass = std::function<void(ParsedShader&)>;

/// Runs a pass on `@main` alone.
template <typename Pass>
ShaderPass onMain(Pass pass) {
  return [pass](ParsedShader& parsed) {
    const std::optional<Function> result = pass(parsed, parsed.main());
    parsed.shader.functions = {seal(parsed.module, result.value_or(parsed.main()))};
  };
}

ShaderPass onMain(Function (*pass)(Module&, const Function&)) {
  return onMain([pass](ParsedShader& parsed, const Function& main) { return pass(parsed.module, main); });
}

std::map<std::string, ShaderPass> allPasses() {
  return {
      {"inline", onMain([](ParsedShader& parsed, const Function& main) {
         const CallGraph calls(parsed.shader);
         std::size_t room = kAmpleSize;
         return inlineCalls(
             parsed.module, main, calls, [&](SpvId callee) { return &calls[callee]; }, room);
       })},
      {"localize", onMain([](ParsedShader& parsed, const Function& main) {
         return localizePrivates(parsed.module, main, findPrivateUses(parsed.module, parsed.shader));
       })},
      {"split", onMain(splitAggregates)},
      {"promote", onMain(promoteVariables)},
      {"copies",
       onMain([](ParsedShader& parsed, const Function& main) { return propagateCopies(parsed.module, main); })},
      {"unread", [](ParsedShader& parsed) { removeUnreadGlobals(parsed.module, parsed.shader); }},
      {"simplify", onMain([](ParsedShader& parsed, const Function& main) { return simplify(parsed.module, main); })},
      {"dead-code", onMain(removeDeadCode)},
      {"dissolve", onMain(dissolveBlocks)},
      {"convert-ifs", onMain([](ParsedShader& parsed, const Function& main) {
         return convertIfs(parsed.module, main, Version::V1_0);
       })},
      {"unroll", onMain([](ParsedShader& parsed, const Function& main) {
         return unrollLoops(
             parsed.module, main, [](SpvId) { return kMaxTripCount; }, kAmpleSize);
       })},
      {"flatten", onMain([](ParsedShader& parsed, const Function& main) { return flattenExits(parsed.module, main); })},
      {"precise", [](ParsedShader& parsed) { propagatePrecise(parsed.module, parsed.shader, Trace::Reach::Shader); }},
      {"non-uniform", [](ParsedShader& parsed) { propagateNonUniform(parsed.module, parsed.shader); }},
      {"legalize", [](ParsedShader& parsed) { EXPECT_TRUE(legalize(parsed.module, parsed.shader).empty()); }},
      {"optimize", [](ParsedShader& parsed) { optimize(parsed.module, parsed.shader, Optimization::Speed); }},
  };
}

std::vector<std::filesystem::path> findPassFiles() {
  const std::filesystem::directory_iterator folder(std::filesystem::path(SHADERD_TESTS_DIR) / "spirv" / "ir" /
                                                   "passes");
  std::vector<std::filesystem::path> files(begin(folder), end(folder));
  std::ranges::sort(files);
  return files;
}

class PassFiles : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(PassFiles, GiveWhatTheySay) {
  const std::string text = test::readFile(GetParam());
  const std::size_t divider = text.find("\n== ");
  const std::size_t resultStart = text.find('\n', divider + 1) + 1;
  ParsedShader parsed(std::regex_replace(text.substr(0, divider), std::regex("//.*"), ""));
  allPasses().at(text.substr(divider + 4, resultStart - divider - 5))(parsed);

  std::string result;
  for (const FunctionRef& function : parsed.shader.functions) {
    EXPECT_EQ(verify(parsed.module, *function), "");
    result += toText(parsed.module, *function);
  }
  if (std::getenv("SHADERD_UPDATE") != nullptr) {
    std::ofstream(GetParam()) << text.substr(0, resultStart) << result;
  } else {
    EXPECT_EQ(result, text.substr(resultStart));
  }
}

INSTANTIATE_TEST_SUITE_P(Ir, PassFiles, testing::ValuesIn(findPassFiles()),
                         [](const auto& test) { return test.param.stem().string(); });

/// The fault of `@main` once one of its operands names another instruction.
std::string faultWith(std::string_view text, std::size_t instruction, std::size_t operand, std::size_t replacement) {
  const ParsedShader parsed(text);
  Function function = parsed.main();
  EXPECT_EQ(verify(parsed.module, function), "");
  function.operands[function.insts[instruction].firstOperand + operand] = SpvId::local(replacement);
  return verify(parsed.module, function);
}

constexpr std::string_view kBranchingFunction = R"(
  function @main f32
    %0 = FunctionParameter bool
    %1 = FunctionParameter f32
    %2 = If %0 #0
      %3 = FNegate f32 %1
      %4 = Exit %2
    Else
      %6 = Exit %2
    End
    %8 = Phi f32 %4 %3 %6 %1
    ReturnValue %8)";

TEST(Verifier, FindsAValueOutsideItsArm) {
  EXPECT_EQ(faultWith(kBranchingFunction, 9, 0, 3), "instruction 9 (ReturnValue) uses a value outside its scope");
}

TEST(Verifier, FindsAPhiThatTakesAValueFromAnotherArm) {
  EXPECT_EQ(faultWith(kBranchingFunction, 8, 3, 3),
            "instruction 8 (Phi) has a value that is out of scope, or of another type");
}

TEST(Verifier, FindsAnOperandOfTheWrongType) {
  EXPECT_EQ(faultWith(kBranchingFunction, 2, 0, 1), "instruction 2 (If) needs a bool");
}

}  // namespace
}  // namespace shaderd::spirv
