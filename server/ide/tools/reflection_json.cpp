#include "server/ide/tools/reflection_json.h"

#include <nlohmann/json.hpp>

#include "frontend/model/options.h"
#include "frontend/model/stage_names.h"

namespace shaderd::server {
namespace {

/// Keeps keys in the order in which they are set.
using OrderedJson = nlohmann::ordered_json;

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

}  // namespace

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

}  // namespace shaderd::server
