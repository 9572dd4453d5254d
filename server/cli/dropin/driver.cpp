#include "server/cli/dropin/driver.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "frontend/lex/printable.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/glsl/tables/variables.h"
#include "server/cli/command.h"
#include "server/ide/tools/dependency_rule.h"
#include "server/platform/file_io.h"
#include "server/project/options/foreign/foreign_manual.h"
#include "server/project/support/paths.h"
#include "server/project/support/text_encoding.h"

namespace shaderd::server {
namespace {

std::optional<std::string> readNamedFile(const std::string& path) {
  std::string problem;
  std::optional<std::string> bytes = readBytes(path, problem);
  return bytes ? std::optional(decodeText(std::move(*bytes))) : std::nullopt;
}

int runDriver(const ForeignCompiler& compiler, std::span<const std::string> words) {
  Driver driver(compiler, words);
  if (driver.options.wantsHelp || driver.options.wantsLimits) {
    print(stdout, driver.options.wantsHelp ? describeAsText(compiler) : driver.describeLimits());
    return 0;
  }
  const auto run = &compiler == &kGlslc ? runGlslc : (&compiler == &kGlslang ? runGlslang : runDxc);
  exitAtOnce(static_cast<ExitStatus>(run(driver)));
}

}  // namespace

Driver::Driver(const ForeignCompiler& compiler, std::span<const std::string> words)
    : command_(translateCommand(compiler, words, {isFile, readNamedFile})) {
  if (!command_.problems.empty()) {
    throw UsageError{command_.problems.front().message};
  }
  CompilerArguments unused;
  if (const auto faults = command_.apply({}, currentFolder(), unused, options.options()); !faults.empty()) {
    throw UsageError{faults.front()};
  }
}

CompilerArguments Driver::argumentsFor(const ForeignCommand::Input& input) const {
  CompilerArguments arguments;
  if (const auto faults = command_.apply(input, currentFolder(), arguments); !faults.empty()) {
    throw UsageError{faults.front()};
  }
  return arguments;
}

CompileJob& Driver::addJob(CompilerArguments arguments) {
  return jobs_.emplace_back(compiler(), std::move(arguments), &compiler() != &kGlslc);
}

void Driver::write(const std::string& path, std::string_view bytes) const {
  if (path == "-") {
    print(stdout, bytes);
    return;
  }
  for (const CompileJob& job : jobs_) {
    if (std::string fault = faultOfOverwriting(path, job.dependencies()); !fault.empty()) {
      throw UsageError{std::move(fault)};
    }
  }
  if (std::string problem; !writeBytes(path, bytes, problem)) {
    throw UsageError{"cannot open output file: '" + path + "': " + problem};
  }
}

std::string Driver::makeRule(const std::string& target, std::span<const std::string> dependencies) {
  std::string problem;
  std::optional<std::string> rule = dependencyRule(target, dependencies, currentFolder(), problem, " ");
  if (!rule) {
    throw UsageError{problem};
  }
  return std::move(*rule);
}

std::string Driver::describeLimits() const {
  std::string text;
  for (const auto& [name, value] : glsl::listLimits(argumentsFor({}).glsl)) {
    text.append(name).append(" ").append(std::to_string(value)).append("\n");
  }
  return text;
}

ShownLocation spelledPlaceOf(const Location& location, const SourceFile& root) {
  const bool isWhole = location.file == nullptr || location == Location{&root};
  ShownLocation place = isWhole ? ShownLocation() : placeOf(location, "/");
  place.path = printable((isWhole ? root : *location.file).path);
  return place;
}

std::string glslangMessageOf(const Report& report) {
  if (report.code != "unknown-extension" || report.location.file == nullptr) {
    return printable(report.message);
  }
  const std::string_view name = report.location.file->text.slice(report.location.begin, report.location.end);
  return "'#extension' : extension not supported: " + printable(name);
}

std::optional<Stage> stageOfExtension(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return dot == std::string_view::npos ? std::nullopt : parseStage(path.substr(dot + 1));
}

std::string withoutExtension(std::string_view path) {
  const std::size_t last = path.find_last_of("./\\");
  return std::string(last != std::string_view::npos && path[last] == '.' ? path.substr(0, last) : path);
}

std::string spellWords(const spirv::Binary& binary, std::size_t perLine, std::string_view lineBreak) {
  std::string text;
  for (std::size_t index = 0; index < binary.words.size(); ++index) {
    std::array<char, 16> number{};
    std::snprintf(number.data(), number.size(), "0x%08x", binary.words[index]);
    text.append(index > 0 ? "," : "").append(index > 0 && index % perLine == 0 ? lineBreak : "").append(number.data());
  }
  return text;
}

ExitStatus runInPlaceOf(const Command& command, std::span<const std::string> words) {
  const ForeignCompiler& compiler = *findForeignCompiler(command.name);
  try {
    return static_cast<ExitStatus>(runDriver(compiler, words));
  } catch (const UsageError& error) {
    const std::string_view start =
        &compiler == &kGlslc ? "glslc: error: " : (&compiler == &kGlslang ? "glslang: Error: " : "dxc failed : ");
    print(stderr, std::string(start) + printable(error.message) + "\n");
    return static_cast<ExitStatus>(1);
  }
}

}  // namespace shaderd::server
