// `shaderd compile` and `shaderd spirv`: a module as a binary, and as a listing.
#include <algorithm>

#include "server/cli/default_target.h"
#include "server/cli/module_builder.h"
#include "server/cli/module_steps.h"
#include "server/ide/tools/c_array.h"
#include "server/ide/tools/dependency_rule.h"
#include "server/platform/file_io.h"
#include "server/platform/thread_pool.h"
#include "server/project/support/paths.h"
#include "spirv/source_listing.h"

namespace shaderd::server {
namespace {

/// Builds the module of the operands, and prints what there is to say about it.
ExitStatus buildModule(Invocation& invocation, ModuleBuilder& builder, const ModuleSteps& steps, bool isPreview) {
  const GenerationRequest request{.isPreview = isPreview,
                                  .optimization = steps.optimization,
                                  .keepsOrigins = isPreview || steps.addsDebugInfo,
                                  .debugInfo = steps.strips ? spirv::DebugInfo::None : steps.debugInfo,
                                  .sourceFolder = currentFolder()};
  ExitStatus status = isPreview ? builder.build(invocation.operands(), request)
                                : buildWithoutGuessing(builder, invocation.operands(), request);
  if (status == ExitStatus::Success &&
      !builder.addReports(steps.apply(builder.binary(), builder.analysis().program()), builder.analysis())) {
    status = ExitStatus::ShaderErrors;
  }
  invocation.printFindings(builder.findings());
  return status;
}

struct OutputOptions {
  std::string path;
  std::string arrayName;
  bool writesDependencies = false;
  std::string dependencyPath;
  std::string dependencyTarget;

  OptionTable options() {
    const auto nameArray = [this](std::string_view name) {
      arrayName = name;
      return faultOfArrayName(name);
    };
    return {valueOption("-o", "OUT", "The file to write; - for standard output", path),
            valueOption("-Fo", "OUT", "", path),
            flagOption("-c", "", [] {}),
            valueOption("--c-array=", "NAME", "Write C source that defines an array of this name", nameArray),
            valueOption("--vn=", "NAME", "", nameArray),
            flagOption("-MD", "Also write OUT.d, which lists the files that were read", writesDependencies),
            valueOption("-MF", "FILE", "Write that list to this file", dependencyPath),
            valueOption("-MT", "TARGET", "Name this target in that list, in place of OUT", dependencyTarget)};
  }

  /// Empty if none is wanted.
  std::string dependencyFile() const {
    return writesDependencies && dependencyPath.empty() ? path + ".d" : dependencyPath;
  }

  ExitStatus write(const spirv::Binary& binary, const std::vector<std::string>& inputs) const {
    for (const std::string& output : {path, dependencyFile()}) {
      if (const std::string fault = faultOfOverwriting(output, inputs); !fault.empty()) {
        return refuse(fault);
      }
    }
    if (dependencyFile().empty()) {
      return writeModule(binary);
    }
    if (path != "-" && resolvePath(currentFolder(), path) == resolvePath(currentFolder(), dependencyFile())) {
      return refuse("'" + path + "' cannot hold both the module and its dependencies");
    }
    std::string problem;
    const auto rule =
        dependencyRule(dependencyTarget.empty() ? path : dependencyTarget, inputs, currentFolder(), problem);
    return rule ? writeWithRule(binary, *rule) : refuse(problem);
  }

  ExitStatus writeModule(const spirv::Binary& binary) const {
    return arrayName.empty() ? writeOutput(path, binary.bytes()) : writeOutput(path, asCArray(binary, arrayName));
  }

  /// Neither file is replaced unless both can be written.
  ExitStatus writeWithRule(const spirv::Binary& binary, const std::string& rule) const {
    const std::string rulePath = dependencyFile();
    std::string problem;
    const auto fail = [&] { return refuse("cannot write '" + rulePath + "': " + problem); };
    StagedFile staged;
    if (rulePath != "-" && !staged.stage(rulePath, rule, problem)) {
      return fail();
    }
    if (const ExitStatus status = writeModule(binary); status != ExitStatus::Success) {
      return status;
    }
    if (rulePath == "-") {
      return writeOutput(rulePath, rule);
    }
    return staged.commit(problem) ? ExitStatus::Success : fail();
  }
};

ExitStatus listBinaryFile(const std::string& path) {
  std::string problem;
  const std::optional<std::string> bytes = readBytes(path, problem, kGeneratedFileBytes);
  const std::optional<spirv::Binary> binary = bytes ? spirv::readBinary(*bytes, problem) : std::nullopt;
  if (!binary) {
    return refuse("cannot read '" + path + "': " + problem);
  }
  return writeOutput("-", spirv::makeListing(*binary).text());
}

}  // namespace

ExitStatus runCompile(const Command& command, std::span<const std::string> words) {
  OutputOptions output;
  ModuleSteps steps;
  OptionTable options = output.options();
  std::ranges::copy(steps.options(), std::back_inserter(options));
  Invocation invocation;
  if (const auto status = invocation.parse(command, words, std::move(options))) {
    return *status;
  }
  if (output.path.empty()) {
    return refuse("name the file to write with -o");
  }
  ModuleBuilder builder(invocation);
  if (const ExitStatus status = buildModule(invocation, builder, steps, false); status != ExitStatus::Success) {
    return status;
  }
  exitAtOnce(output.write(builder.binary(), builder.dependencies()));
}

ExitStatus runSpirv(const Command& command, std::span<const std::string> words) {
  ModuleSteps steps;
  Invocation invocation;
  if (const auto status = invocation.parse(command, words, steps.options())) {
    return *status;
  }
  if (invocation.operands().size() == 1 && extensionOf(invocation.operands().front()) == "spv") {
    return listBinaryFile(invocation.operands().front());
  }
  ModuleBuilder builder(invocation);
  if (const ExitStatus status = buildModule(invocation, builder, steps, true); status != ExitStatus::Success) {
    return status;
  }
  ThreadPool cores(ThreadPool::coreCount());
  exitAtOnce(writeOutput("-", spirv::listWithSource(builder.analysis().program(), builder.binary(), cores).text()));
}

}  // namespace shaderd::server
