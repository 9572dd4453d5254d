#include "server/project/hosts/unity/unity.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "frontend/support/letter_case.h"
#include "server/project/hosts/lines.h"
#include "server/project/hosts/unity/code_scan.h"
#include "server/project/hosts/unity/keywords.h"
#include "server/project/hosts/unity/program_macros.h"
#include "server/project/hosts/unity/programs.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxKernels = 1024;

/// Other engines call their files `.shader` too.
bool isShaderLab(std::string_view path, std::string_view code) {
  const std::string_view start = code.substr(std::min(code.find_first_not_of(" \t\r\n"), code.size()));
  if (LineReader reader(start); equalsIgnoringCase(reader.takeName(), "Shader")) {
    return path.ends_with(".shader") || reader.take("\"");
  }
  return path.ends_with(".shader") && (mentions(code, "CGPROGRAM") || mentions(code, "HLSLPROGRAM"));
}

/// `#pragma kernel Name MACRO OTHER=2`
void addKernels(std::string_view code, const unity::CodeScan& scan, HostReading& reading) {
  std::map<std::string_view, int> namesakes;
  HostedShader common{.excerpt = "file",
                      .stage = Stage::Compute,
                      .defines = {{"SHADER_STAGE_COMPUTE", "1"}},
                      .options = reading.header->options,
                      .preamble = unity::keywordDeclarations(scan.pragmas),
                      .imports = reading.header->imports};
  for (const unity::Pragma& pragma : scan.pragmas) {
    const std::string_view name = pragma.words.empty() ? "" : LineReader(pragma.words.front()).takeName();
    if (pragma.name != "kernel" || name.empty() || reading.shaders.size() == kMaxKernels) {
      continue;
    }
    HostedShader kernel = common;
    const int count = ++namesakes[name];
    kernel.name = std::string(name) + (count > 1 ? " (" + std::to_string(count) + ")" : "");
    const auto function = std::ranges::find(scan.functions, name, &unity::FunctionPlace::name);
    kernel.extent = function != scan.functions.end() ? function->range : wholeRangeOf(code);
    if (!pragma.isConditional) {
      kernel.entryPoint = name;
      kernel.entryPointRange = rangeIn(code, name);
    }
    for (const std::string_view macro : std::span(pragma.words).subspan(1)) {
      const std::size_t equals = macro.find('=');
      if (unity::isIdentifier(macro.substr(0, equals))) {
        kernel.defines.push_back({std::string(macro.substr(0, equals)),
                                  equals == std::string_view::npos ? "1" : std::string(macro.substr(equals + 1))});
      }
    }
    reading.links.push_back({rangeIn(code, name)});
    reading.shaders.push_back(std::move(kernel));
  }
}

HostReading readUnityHlsl(std::string_view path, std::string_view code) {
  HostReading reading;
  HostedShader& header = reading.header.emplace();
  if (path.ends_with(".cginc") && unity::kAutomaticIncludes.find(fileNameOf(path)) == std::string_view::npos) {
    header.preamble = unity::kAutomaticIncludes;
  }
  if (code.find("pragma") == std::string_view::npos) {
    return reading;
  }
  const unity::CodeScan scan = unity::scanCode(code, wholeRangeOf(code));
  header.options = unity::keywordOptions(scan.pragmas, Stage::Any);
  header.imports.assign(scan.imports.begin(), scan.imports.end());
  addKernels(code, scan, reading);
  std::string epilogue = unity::targetDirectives(scan.pragmas, true) + unity::keywordDeclarations(scan.pragmas);
  if (!reading.shaders.empty()) {
    reading.excerpts.push_back({.name = "file", .pieces = {wholeRangeOf(code)}});
  } else if (!epilogue.empty()) {
    header.excerpt = "file";
    reading.excerpts.push_back(
        {.name = header.excerpt, .pieces = {wholeRangeOf(code)}, .epilogue = std::move(epilogue)});
  }
  return reading;
}

}  // namespace

HostReading readUnity(const ReaderInput& input) {
  const std::string code = unity::withoutComments(input.text);
  if (!isShaderLab(input.path, code)) {
    return readUnityHlsl(input.path, code);
  }
  HostReading reading;
  unity::addPrograms(code, unity::parseShaderLab(code, reading), reading);
  // Without programs there is no code to check.
  reading.excerpts.push_back({.name = "no code"});
  reading.header = {.excerpt = "no code"};
  return reading;
}

}  // namespace shaderd::server
