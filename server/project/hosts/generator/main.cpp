// The build tool that turns each host's table into the initializer of a `Host`. Every run needs what detects the hosts,
// and so is spared the reading of their JSON.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

namespace shaderd::server {
namespace {

using Json = nlohmann::json;

struct TableFile {
  std::string name;
  std::string text;
  Json root;

  int priority() const { return root.value("priority", 0); }
};

/// A single value may stand for a list of one.
Json listUnder(const Json& object, const std::string& key) {
  const Json value = object.value(key, Json::array());
  return value.is_array() ? value : Json::array({value});
}

template <typename Write>
std::string braced(const Json& list, const Write& write) {
  std::string code = "{";
  for (const Json& element : list) {
    code += write(element) + ", ";
  }
  return code + "}";
}

/// JSON's strings are C++'s too.
std::string literalOf(const Json& text) {
  return text.dump() + "sv";
}

std::string languageOf(const Json& object) {
  const std::string language = object.value("language", "");
  if (language.empty()) {
    return "std::nullopt";
  }
  return language == "hlsl" ? "Language::Hlsl" : "Language::Glsl";
}

std::string conditionOf(const Json& condition) {
  std::string code = "HostCondition{";
  for (const std::string key : {"files", "words", "lines", "declared", "undeclared", "without", "includes"}) {
    code += "." + key + " = " + braced(listUnder(condition, key), literalOf) + ", ";
  }
  return code + ".markers = " + braced(listUnder(condition, "marker"), literalOf) +
         ", .language = " + languageOf(condition) + "}";
}

std::string caseOf(const Json& special) {
  return "Host::Case{" + conditionOf(special.value("when", Json::object())) + ", " +
         literalOf(special.value("guess", "")) + "}";
}

std::string extensionsOf(const Json& byRole) {
  std::string code = "{";
  for (const auto& [key, role] :
       {std::pair("shader", "Shader"), std::pair("header", "Header"), std::pair("ambiguous", "Ambiguous"),
        std::pair("includable", "Includable"), std::pair("program", "Program")}) {
    for (const Json& extension : listUnder(byRole, key)) {
      code += "std::pair(" + literalOf(extension) + ", FileRole::" + role + "), ";
    }
  }
  return code + "}";
}

void writeHost(std::ostream& output, const TableFile& table) {
  const Json& root = table.root;
  output << "Host{.name = " << literalOf(table.name) << ",\n.json = ";
  // Some compilers limit the length of each part of a literal.
  constexpr std::size_t kPartLength = 8192;
  for (std::size_t at = 0; at < table.text.size(); at += kPartLength) {
    output << "R\"json(" << table.text.substr(at, kPartLength) << ")json\" ";
  }
  output << "\"\"sv,\n.detect = " << braced(listUnder(root, "detect"), conditionOf)
         << ",\n.cases = " << braced(listUnder(root, "cases"), caseOf)
         << ",\n.combines = " << Json(root.value("combines", false))
         << ", .hasReader = " << Json(root.contains("reader")) << ", .language = " << languageOf(root);
  output << ",\n.entryPoints = " << braced(listUnder(root, "entryPoints"), literalOf)
         << ",\n.extensions = " << extensionsOf(root.value("extensions", Json::object())) << "},\n";
}

int fail(const std::string& message) {
  std::cerr << "error: " << message << "\n";
  return 1;
}

int generate(const std::vector<std::string>& arguments) {
  if (arguments.size() < 2) {
    return fail("usage: shaderd_generate_hosts OUTPUT TABLE...");
  }
  std::vector<TableFile> tables;
  for (const std::string& path : std::span(arguments).subspan(1)) {
    std::ifstream file(path);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    tables.push_back({std::filesystem::path(path).stem().string(), text, Json::parse(text, nullptr, true, true)});
  }
  std::ranges::stable_sort(tables, std::greater(), &TableFile::priority);
  std::ofstream output(arguments[0]);
  for (const TableFile& table : tables) {
    writeHost(output, table);
  }
  return output.flush() ? 0 : fail("cannot write " + arguments[0]);
}

}  // namespace
}  // namespace shaderd::server

int main(int count, char** arguments) try {
  return shaderd::server::generate({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  return shaderd::server::fail(error.what());
}
