// `shaderd ast`, `preprocess` and `reflect`: three views of what the compiler sees.
#include <algorithm>

#include "frontend/unit/preprocessed.h"
#include "protocol/json.h"
#include "server/cli/module_builder.h"
#include "server/tools/typed_tree.h"
#include "spirv/tools/reflection.h"

namespace shaderd::server {
namespace {

/// Keeps keys in the order in which they are set.
using OrderedJson = nlohmann::ordered_json;

/// Parses the words of a command that prints one view of one file, and writes what `view` returns.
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
  if (output != "-" && isSameFile(output, invocation.absolutePath(invocation.operands().front()))) {
    return refuse("the output would overwrite '" + output + "', which is the input");
  }
  ModuleBuilder builder(invocation);
  std::string text;
  const ExitStatus status = view(invocation, builder, text);
  invocation.printFindings(builder.findings());
  // What was made of a faulty shader is worth seeing, but is not worth overwriting a file for.
  return status == ExitStatus::Success || output == "-" ? std::max(status, writeOutput(output, text)) : status;
}

OrderedJson variablesAsJson(const std::vector<spirv::Reflected>& variables, bool areMembers = false) {
  OrderedJson list = OrderedJson::array();
  for (const spirv::Reflected& variable : variables) {
    OrderedJson object = {{"name", variable.name}, {"type", variable.type}};
    const auto setIf = [&object](const char* key, bool isPresent, const OrderedJson& value) {
      if (isPresent) {
        object[key] = value;
      }
    };
    setIf("array", !variable.dimensions.empty(), variable.dimensions);
    setIf("kind", !variable.kind.empty(), variable.kind);
    setIf("builtIn", !variable.builtIn.empty(), variable.builtIn);
    for (const auto& [key, number] : {std::pair("set", variable.set),
                                      {"binding", variable.binding},
                                      {"location", variable.location},
                                      {"component", variable.component},
                                      {"offset", variable.offset},
                                      {"size", variable.size},
                                      {"arrayStride", variable.arrayStride},
                                      {"matrixStride", variable.matrixStride}}) {
      setIf(key, number.has_value(), number.value_or(0));
    }
    setIf("rowMajor", variable.matrixStride.has_value(), variable.isRowMajor);
    setIf("used", !areMembers, variable.isUsed);
    setIf("members", !variable.members.empty(), variablesAsJson(variable.members, true));
    list.push_back(std::move(object));
  }
  return list;
}

std::string renderReflection(const spirv::Reflection& reflection) {
  OrderedJson document = {{"entryPoints", OrderedJson::array()},
                          {"inputs", variablesAsJson(reflection.inputs)},
                          {"outputs", variablesAsJson(reflection.outputs)},
                          {"bindings", variablesAsJson(reflection.bindings)},
                          {"pushConstants", variablesAsJson(reflection.pushConstants)},
                          {"specializationConstants", OrderedJson::array()}};
  for (const auto& [name, stage, workgroupSize] : reflection.entryPoints) {
    document["entryPoints"].push_back({{"name", name}, {"stage", stageOption(stage)}});
    if (!workgroupSize.empty()) {
      document["entryPoints"].back()["workgroupSize"] = workgroupSize;
    }
  }
  for (const auto& [name, id, type, value] : reflection.specializationConstants) {
    const OrderedJson parsed = OrderedJson::parse(value, nullptr, false);
    document["specializationConstants"].push_back(
        {{"name", name}, {"id", id}, {"type", type}, {"default", parsed.is_discarded() ? OrderedJson(value) : parsed}});
  }
  return document.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

}  // namespace

ExitStatus runAst(const Command& command, std::span<const std::string> words) {
  return printView(command, words, [](Invocation& invocation, ModuleBuilder& builder, std::string& text) {
    const std::unique_ptr<Analysis> analysis = invocation.analyze(invocation.operands().front());
    if (!analysis) {
      return ExitStatus::WrongUsage;
    }
    text = describeTypedTree(analysis->program());
    return builder.addReports(analysis->diagnostics(), *analysis) ? ExitStatus::Success : ExitStatus::ShaderErrors;
  });
}

ExitStatus runPreprocess(const Command& command, std::span<const std::string> words) {
  return printView(command, words, [](Invocation& invocation, ModuleBuilder& builder, std::string& text) {
    const std::unique_ptr<Analysis> analysis = invocation.analyze(invocation.operands().front());
    if (!analysis) {
      return ExitStatus::WrongUsage;
    }
    const Preprocessed preprocessed = preprocess(analysis->program(), analysis->fileSystem());
    text = spellPreprocessed(preprocessed.tokens);
    return builder.addReports(preprocessed.reports, *analysis) ? ExitStatus::Success : ExitStatus::ShaderErrors;
  });
}

ExitStatus runReflect(const Command& command, std::span<const std::string> words) {
  return printView(command, words, [](Invocation& invocation, ModuleBuilder& builder, std::string& text) {
    const ExitStatus status = builder.build(invocation.operands());
    if (status == ExitStatus::Success) {
      text = renderReflection(spirv::reflect(builder.binary()));
    }
    return status;
  });
}

}  // namespace shaderd::server
