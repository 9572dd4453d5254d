// Compiles each file below shaders/, and holds the result against what its comments expect. See shaders/README.md.
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "spirv/listing/listing.h"
#include "tests/spirv/compiler.h"

namespace shaderd::test {
namespace {

const std::filesystem::path kShaderFolder = std::filesystem::path(SHADERD_TESTS_DIR) / "spirv" / "shaders";

struct Expectation {
  std::string pattern;
  /// Nothing for one or more.
  std::optional<long> count;
};

struct ShaderFile {
  std::vector<Arguments> runs;
  std::vector<Expectation> instructions;
  /// Patterns for lines of the diagnostics.
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
  Arguments validatorOptions;
};

ShaderFile readShaderFile(const std::filesystem::path& path) {
  ShaderFile file;
  int lineNumber = 0;
  for (const std::string& line : splitLines(readFile(path))) {
    ++lineNumber;
    const std::size_t comment = line.find("// ");
    const std::size_t colon = line.find(": ", comment);
    if (colon == std::string::npos) {
      continue;
    }
    const std::string key = line.substr(comment + 3, colon - comment - 3);
    const std::string value = line.substr(colon + 2);
    if (key == "args") {
      std::istringstream words(value);
      file.runs.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
    } else if (key == "has") {
      file.instructions.push_back({value, std::nullopt});
    } else if (key == "lacks") {
      file.instructions.push_back({value, 0});
    } else if (key.starts_with("count ")) {
      file.instructions.push_back({value, std::stol(key.substr(key.find(' ')))});
    } else if (key == "error") {
      file.errors.push_back(":" + std::to_string(lineNumber) + ":*: error: *[" + value + "]");
    } else if (key == "warning") {
      file.warnings.push_back(":" + std::to_string(lineNumber) + ":*: warning: *[" + value + "]");
    } else if (key == "validator") {
      file.validatorOptions.push_back(value);
    }
  }
  if (file.runs.empty()) {
    file.runs.emplace_back();
  }
  return file;
}

long countMatches(const std::vector<std::string>& lines, const std::string& pattern) {
  return std::ranges::count_if(lines, [&](const std::string& line) {
    std::istringstream pieces(pattern);
    std::size_t position = 0;
    for (std::string piece; position != std::string::npos && std::getline(pieces, piece, '*');) {
      position = line.find(piece, position);
      position += position != std::string::npos ? piece.size() : 0;
    }
    return position != std::string::npos;
  });
}

std::vector<std::string> findShaderFiles() {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kShaderFolder)) {
    const std::filesystem::path extension = entry.path().extension();
    if (entry.is_regular_file() && extension != ".md" && extension != ".h" && extension != ".hlsli") {
      files.push_back(entry.path().lexically_relative(kShaderFolder).generic_string());
    }
  }
  std::ranges::sort(files);
  return files;
}

class ShaderFiles : public testing::TestWithParam<std::string> {
 protected:
  void expectInstructions(const std::string& listing) const {
    const std::vector<std::string> instructions = instructionsOf(listing);
    for (const Expectation& expected : file_.instructions) {
      const long found = countMatches(instructions, expected.pattern);
      EXPECT_TRUE(expected.count ? found == *expected.count : found > 0) << found << " match: " << expected.pattern;
    }
  }

  static void expectDiagnostics(const ProcessResult& result, const std::vector<std::string>& patterns) {
    const std::vector<std::string> lines = splitLines(result.output + result.errors);
    for (const std::string& pattern : patterns) {
      EXPECT_GT(countMatches(lines, pattern), 0) << pattern << " is not in\n" << result.output << result.errors;
    }
  }

  /// Names follow from contents, so two modules that differ only in the numbers of their ids have one listing.
  void expectToAssemble(const std::string& assembler, const std::string& listing) const {
    const std::filesystem::path assembled = folder_.path() / "assembled.spv";
    const ProcessResult result = runProcess({assembler, folder_.write("listing.spvasm", listing), "-o", assembled});
    ASSERT_EQ(result.status, 0) << result.output << result.errors;
    std::string problem;
    const std::optional<spirv::Binary> binary = spirv::readBinary(readFile(assembled), problem);
    ASSERT_TRUE(binary.has_value()) << problem;
    EXPECT_EQ(instructionsOf(spirv::makeListing(*binary).text()), instructionsOf(listing));
  }

  const std::filesystem::path path_ = kShaderFolder / GetParam();
  const ShaderFile file_ = readShaderFile(path_);
  const TemporaryFolder folder_;
};

TEST_P(ShaderFiles, CompileAsTheirCommentsSay) {
  const std::optional<std::string> validator = findTool("spirv-val");
  const std::optional<std::string> assembler = findTool("spirv-as");
  const std::filesystem::path module = folder_.path() / "module.spv";
  for (const Arguments& arguments : file_.runs) {
    SCOPED_TRACE(testing::PrintToString(arguments));
    Arguments withOutput = arguments;
    withOutput.insert(withOutput.end(), {"-o", module.string()});
    const ProcessResult compiled = runShaderd("compile", withOutput, path_);
    expectDiagnostics(compiled, file_.warnings);
    if (!file_.errors.empty()) {
      EXPECT_EQ(compiled.status, 1);
      expectDiagnostics(compiled, file_.errors);
      continue;
    }
    ASSERT_EQ(compiled.status, 0) << compiled.output << compiled.errors;
    const std::string listing = runShaderd("spirv", arguments, path_).output;
    expectInstructions(listing);
    if (validator && assembler) {
      EXPECT_EQ(findValidationErrors(*validator, module, arguments, file_.validatorOptions), "");
      expectToAssemble(*assembler, listing);
    }
  }
  if (!validator || !assembler) {
    GTEST_SKIP() << "the module was not validated: spirv-val and spirv-as are not installed";
  }
}

INSTANTIATE_TEST_SUITE_P(Generator, ShaderFiles, testing::ValuesIn(findShaderFiles()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace shaderd::test
