// Reads SPIRV-Headers' JSON grammar files and our list of newer entries.
#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "spirv/grammar/generator/model.h"

namespace shaderd::spirv::generator {
namespace {

using Json = nlohmann::json;
using Strings = std::vector<std::string>;

struct InstructionSet {
  const char* kind;
  const char* importName;
  const char* file;
};

constexpr std::array kInstructionSets = {
    InstructionSet{"GlslStd450", "GLSL.std.450", "glsl.std.450"},
    InstructionSet{"AmdGcnShader", "SPV_AMD_gcn_shader", "spv-amd-gcn-shader"},
    InstructionSet{"AmdShaderBallot", "SPV_AMD_shader_ballot", "spv-amd-shader-ballot"},
    InstructionSet{"AmdExplicitVertexParameter", "SPV_AMD_shader_explicit_vertex_parameter",
                   "spv-amd-shader-explicit-vertex-parameter"},
    InstructionSet{"AmdTrinaryMinMax", "SPV_AMD_shader_trinary_minmax", "spv-amd-shader-trinary-minmax"},
    InstructionSet{"DebugPrintf", "NonSemantic.DebugPrintf", "nonsemantic.debugprintf"},
    InstructionSet{"ShaderDebugInfo", "NonSemantic.Shader.DebugInfo.100", "nonsemantic.shader.debuginfo.100"},
};

Json readJson(const std::string& path) {
  std::ifstream file(path);
  Json json = Json::parse(file, nullptr, false);
  if (json.is_discarded()) {
    fail("cannot read " + path);
  }
  return json;
}

/// Core names come first, then those that several vendors agreed on.
int vendorRank(const std::string& name) {
  if (name.ends_with("KHR")) {
    return 1;
  }
  if (name.ends_with("EXT")) {
    return 2;
  }
  const auto isCapital = [](char letter) { return std::isupper(static_cast<unsigned char>(letter)) != 0; };
  return name.size() > 2 && std::all_of(name.end() - 2, name.end(), isCapital) ? 3 : 0;
}

void appendNew(Strings& list, const Strings& additions) {
  for (const std::string& addition : additions) {
    if (std::ranges::find(list, addition) == list.end()) {
      list.push_back(addition);
    }
  }
}

/// Older headers list an alias as an entry of its own, newer ones under "aliases"; both end up the same here.
void addEntry(Kind& kind, std::uint32_t value, const std::string& name, const Json& json) {
  const bool isAlias = kind.entries.contains(value);
  Entry& entry = kind.entries[value];
  Strings names = json.value("aliases", Strings{});
  names.insert(names.begin(), name);
  if (json.contains("opname")) {
    for (std::string& spelling : names) {
      spelling.erase(0, spelling.starts_with("Op") ? 2 : 0);
    }
  }
  appendNew(entry.names, names);
  std::ranges::stable_sort(entry.names, {}, vendorRank);
  appendNew(entry.extensions, json.value("extensions", Strings{}));
  if (isAlias) {
    return;
  }
  entry.capabilities = json.value("capabilities", Strings{});
  entry.version = json.value("version", entry.extensions.empty() ? "1.0" : "None");
  if (entry.version == "None") {
    entry.version.clear();
  }
  for (const Json& operand : json.value("operands", json.value("parameters", Json::array()))) {
    entry.operands.push_back(operand.value("kind", "") + operand.value("quantifier", ""));
  }
}

void addInstructions(Kind& kind, const Json& json) {
  for (const Json& instruction : json["instructions"]) {
    addEntry(kind, instruction["opcode"], instruction["opname"], instruction);
  }
}

std::uint32_t parseNumber(const std::string& text) {
  return static_cast<std::uint32_t>(std::stoul(text, nullptr, 0));
}

void addOperandKind(Grammar& grammar, const Json& json) {
  Kind& kind = grammar[json["kind"]];
  kind.category = json["category"];
  for (const Json& enumerant : json.value("enumerants", Json::array())) {
    const Json& value = enumerant["value"];
    addEntry(kind, value.is_string() ? parseNumber(value) : value.get<std::uint32_t>(), enumerant["enumerant"],
             enumerant);
  }
}

Strings splitAtCommas(const std::string& text) {
  Strings parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, ',');) {
    parts.push_back(part);
  }
  return parts;
}

Entry parseRow(std::istringstream& words) {
  Entry entry;
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    const std::string key = word.substr(0, equals);
    const std::string value = word.substr(equals + 1);
    if (equals == std::string::npos) {
      entry.names.push_back(word);
    } else if (key == "operands") {
      entry.operands = splitAtCommas(value);
    } else if (key == "needs") {
      entry.capabilities = splitAtCommas(value);
    } else if (key == "from") {
      entry.extensions = splitAtCommas(value);
    } else if (key == "since") {
      entry.version = value;
    } else {
      fail("unknown field '" + key + "'");
    }
  }
  return entry;
}

}  // namespace

Grammar readHeaders(const std::string& folder) {
  Grammar grammar;
  const Json core = readJson(folder + "/spirv.core.grammar.json");
  grammar["Op"].category = "ValueEnum";
  addInstructions(grammar["Op"], core);
  for (const Json& kind : core["operand_kinds"]) {
    addOperandKind(grammar, kind);
  }
  grammar["LiteralFloat"].category = "Literal";
  for (const InstructionSet& set : kInstructionSets) {
    Kind& kind = grammar[set.kind];
    kind.category = "ValueEnum";
    kind.importName = set.importName;
    addInstructions(kind, readJson(folder + "/extinst." + set.file + ".grammar.json"));
    // Every operand of these sets is an id.
    for (auto& [number, entry] : kind.entries) {
      entry.operands = {"IdRef*"};
    }
  }
  return grammar;
}

void readNewerGrammar(const std::string& path, Grammar& grammar) {
  std::ifstream file(path);
  if (!file) {
    fail("cannot read " + path);
  }
  Kind* kind = nullptr;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string first;
    if (!(words >> first) || first.starts_with('#')) {
      continue;
    }
    if (first.starts_with('[')) {
      kind = &grammar[first.substr(1, first.size() - 2)];
      if (std::string category; words >> category) {
        kind->category = category == "bits" ? "BitEnum" : "ValueEnum";
      }
    } else if (kind != nullptr) {
      Entry entry = parseRow(words);
      Entry& replaced = kind->entries[parseNumber(first)];
      appendNew(entry.names, replaced.names);
      replaced = entry;
    } else {
      fail("a row comes before the first [Kind]: " + line);
    }
  }
}

}  // namespace shaderd::spirv::generator
