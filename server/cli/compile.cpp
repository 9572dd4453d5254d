// `shaderd compile` and `shaderd spirv`: a module as a binary, and as a listing.
#include "spirv/compile.h"

#include "server/cli/invocation.h"
#include "server/project/generator.h"
#include "server/support/file_io.h"
#include "server/support/paths.h"

namespace shaderd::server {
namespace {

/// Generates the module of the one operand and hands it to `use`, whose status ends the process.
template <typename Use>
ExitStatus withModule(Invocation& invocation, bool isPreview, const Use& use) {
  const std::unique_ptr<Analysis> analysis = invocation.analyzeOnlyOperand();
  if (!analysis) {
    return ExitStatus::WrongUsage;
  }
  const CompilerArguments& arguments = analysis->settings().arguments;
  Generator generator;
  const Generation generation = generator.generate(
      *analysis, {.entryPoint = arguments.hasProfile ? "" : arguments.entryPoint, .isPreview = isPreview});
  invocation.printReports(generation.compilation.reports, *generation.analysis);
  if (!generation.problem.empty() && !analysis->unit().hasErrors()) {
    return refuse(invocation.operands().front() + ": " + generation.problem);
  }
  exitAtOnce(generation.compilation.binary ? use(*generation.compilation.binary, generation.analysis->program())
                                           : ExitStatus::ShaderErrors);
}

ExitStatus writeOutput(const std::string& path, std::string_view bytes) {
  std::string problem;
  if (path == "-") {
    print(stdout, bytes);
  } else if (!writeBytes(path, bytes, problem)) {
    return refuse("cannot write '" + path + "': " + problem);
  }
  return ExitStatus::Success;
}

ExitStatus listBinaryFile(const std::string& path) {
  std::string problem;
  const std::optional<std::string> bytes = readBytes(path, problem);
  const std::optional<spirv::Binary> binary = bytes ? spirv::readBinary(*bytes, problem) : std::nullopt;
  if (!binary) {
    return refuse("cannot read '" + path + "': " + problem);
  }
  print(stdout, spirv::makeListing(*binary).text);
  return ExitStatus::Success;
}

}  // namespace

ExitStatus runCompile(const Command& command, std::span<const std::string> words) {
  std::string output;
  Invocation invocation;
  if (const auto status = invocation.parse(
          command, words, {valueOption("-o", "OUT", "The file to write; - for standard output", output)})) {
    return *status;
  }
  if (output.empty()) {
    return refuse("name the file to write with -o");
  }
  if (invocation.absolutePath(output) == invocation.absolutePath(invocation.operands().front())) {
    return refuse("the output would overwrite '" + invocation.operands().front() + "'");
  }
  return withModule(invocation, false, [&](const spirv::Binary& binary, const Program& /*program*/) {
    return writeOutput(output, binary.bytes());
  });
}

ExitStatus runSpirv(const Command& command, std::span<const std::string> words) {
  Invocation invocation;
  if (const auto status = invocation.parse(command, words, {})) {
    return *status;
  }
  if (invocation.operands().size() == 1 && extensionOf(invocation.operands().front()) == "spv") {
    return listBinaryFile(invocation.operands().front());
  }
  return withModule(invocation, true, [](const spirv::Binary& binary, const Program& program) {
    return writeOutput("-", spirv::listWithSource(program, binary).listing.text);
  });
}

}  // namespace shaderd::server
