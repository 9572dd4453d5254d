#include "server/ide/run/inputs.h"

#include <algorithm>
#include <stdexcept>

#include "frontend/support/limits.h"
#include "frontend/support/words.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

RunJson toRunJson(const JsonNode& node) {
  switch (node.kind) {
    case JsonNode::Kind::String:
      return node.text;
    case JsonNode::Kind::Null:
      return nullptr;
    case JsonNode::Kind::Boolean:
    case JsonNode::Kind::Number:
      return RunJson::parse(node.text, nullptr, false);
    default:
      break;
  }
  RunJson whole = node.kind == JsonNode::Kind::Array ? RunJson::array() : RunJson::object();
  for (const JsonNode& child : node.children) {
    (whole.is_array() ? whole[whole.size()] : whole[child.key]) = toRunJson(child);
  }
  return whole;
}

std::string setGroups(const RunJson& given, std::array<spirv::Word, 3>& groups) {
  const auto isCount = [](const RunJson& count) {
    return count.is_number_integer() && count >= 0 && count <= UINT32_MAX;
  };
  if (!given.is_array() || given.size() > groups.size() || !std::all_of(given.begin(), given.end(), isCount)) {
    return "\"groups\" must be a list of up to three counts";
  }
  groups.fill(1);
  std::transform(given.begin(), given.end(), groups.begin(),
                 [](const RunJson& count) { return count.get<spirv::Word>(); });
  return "";
}

}  // namespace

RunJson parseInputs(std::string_view text, std::string& problem) {
  const auto limitDepth = [](int depth, RunJson::parse_event_t /*event*/, const RunJson& /*value*/) {
    return static_cast<std::size_t>(depth) < limits::kNesting ? true : throw std::length_error("it nests too deeply");
  };
  try {
    return RunJson::parse(text, limitDepth, true, true);
  } catch (const std::exception& error) {
    const std::string_view message = error.what();
    problem = message.substr(message.starts_with('[') ? message.find("] ") + 2 : 0);
    return RunJson::value_t::discarded;
  }
}

void forEachNamedFile(RunJson& value, const std::function<void(std::string&)>& visit) {
  if (value.is_string() && !isAmong(value.get_ref<std::string&>(), "NaN Infinity -Infinity")) {
    visit(value.get_ref<std::string&>());
  } else if (value.is_structured()) {
    for (auto part = value.begin(); part != value.end(); ++part) {
      if (value.is_array() || !isAmong(part.key(), "filter wrap compare")) {
        forEachNamedFile(*part, visit);
      }
    }
  }
}

std::string addInputs(const RunJson& given, std::string_view folder, spirv::run::Inputs& inputs) {
  if (!given.is_object()) {
    return "the inputs must be an object";
  }
  for (const auto& item : given.items()) {
    if (item.key() == "groups") {
      if (std::string problem = setGroups(item.value(), inputs.groups); !problem.empty()) {
        return problem;
      }
    } else if (item.key() != "values" && item.key() != "bindings") {
      return "the inputs have the unknown key '" + item.key() + R"('; they take "groups", "values" and "bindings")";
    } else if (!item.value().is_object()) {
      return "\"" + item.key() + "\" must be an object";
    } else {
      RunJson& all = item.key() == "values" ? inputs.values : inputs.bindings;
      for (const auto& each : item.value().items()) {
        forEachNamedFile(all[each.key()] = each.value(), [&](std::string& path) { path = resolvePath(folder, path); });
      }
    }
  }
  return "";
}

std::string addInputs(const Settings& settings, spirv::run::Inputs& inputs) {
  for (const KeptInputs& kept : settings.inputs) {
    if (std::string problem = addInputs(toRunJson(*kept.object), kept.folder, inputs); !problem.empty()) {
      return "in the settings, " + problem;
    }
  }
  return "";
}

}  // namespace shaderd::server
