// `shaderd ast`, `preprocess` and `reflect`: three views of what the compiler sees.
#include <algorithm>
#include <functional>

#include "frontend/unit/preprocessed.h"
#include "server/cli/default_target.h"
#include "server/cli/module_builder.h"
#include "server/ide/tools/reflection_json.h"
#include "server/ide/tools/typed_tree.h"

namespace shaderd::server {
namespace {

struct Printout {
  std::string text;
  /// The paths of the files that it was made from.
  std::vector<std::string> inputs;
};

/// Parses the words of a command that prints one view of one file, and writes what `view` makes of it.
template <typename View>
ExitStatus printView(const Command& command, std::span<const std::string> words, const View& view) {
  std::string output = "-";
  Invocation invocation;
  if (const auto status = invocation.parse(command, words, {valueOption("-o", "OUT", "Write to this file", output)})) {
    return *status;
  }
  if (invocation.operands().size() != 1) {
    return refuse("expected one file, not " + std::to_string(invocation.operands().size()));
  }
  ModuleBuilder builder(invocation);
  Printout printout;
  const ExitStatus status = view(invocation, builder, printout);
  invocation.printFindings(builder.findings());
  if (const std::string fault = faultOfOverwriting(output, printout.inputs); !fault.empty()) {
    return refuse(fault);
  }
  // What was made of a faulty shader is worth seeing, but is not worth overwriting a file for.
  return status == ExitStatus::Success || output == "-" ? std::max(status, writeOutput(output, printout.text)) : status;
}

}  // namespace

ExitStatus runAst(const Command& command, std::span<const std::string> words) {
  return printView(command, words, [](Invocation& invocation, ModuleBuilder& builder, Printout& printout) {
    const std::unique_ptr<Analysis> analysis = invocation.analyze(invocation.operands().front());
    if (!analysis) {
      return ExitStatus::WrongUsage;
    }
    printout = {describeTypedTree(analysis->program()), inputPathsOf(*analysis)};
    return builder.addReports(analysis->diagnostics(), *analysis) ? ExitStatus::Success : ExitStatus::ShaderErrors;
  });
}

ExitStatus runPreprocess(const Command& command, std::span<const std::string> words) {
  return printView(command, words, [](Invocation& invocation, ModuleBuilder& builder, Printout& printout) {
    const std::unique_ptr<Analysis> analysis = invocation.analyze(invocation.operands().front());
    if (!analysis) {
      return ExitStatus::WrongUsage;
    }
    const Preprocessed preprocessed = preprocess(analysis->program(), analysis->fileSystem());
    printout = {spellPreprocessed(preprocessed.tokens), inputPathsOf(*analysis)};
    return builder.addReports(preprocessed.reports, *analysis) ? ExitStatus::Success : ExitStatus::ShaderErrors;
  });
}

ExitStatus runReflect(const Command& command, std::span<const std::string> words) {
  return printView(command, words, [](Invocation& invocation, ModuleBuilder& builder, Printout& printout) {
    const ExitStatus status = buildWithoutGuessing(builder, invocation.operands());
    if (status == ExitStatus::Success) {
      printout = {renderReflection(spirv::reflect(builder.binary())), builder.dependencies()};
    }
    return status;
  });
}

}  // namespace shaderd::server
