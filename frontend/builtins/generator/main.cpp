// The build tool that turns tables of built-in functions into the C++ definition of their `Outline`.
#include <deque>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "frontend/builtins/rows/outline.h"

namespace shaderd::builtins {
namespace {

std::string literalOf(std::string_view text) {
  return "R\"table(" + std::string(text) + ")table\"sv, ";
}

void writeOutline(std::ostream& output, const std::string& name, const Outline& outline) {
  output << "#include \"frontend/builtins/rows/outline.h\"\n\nnamespace shaderd::builtins {\n\n"
         << "using namespace std::string_view_literals;\n\nconstexpr RowSource " << name << "Rows[] = {\n";
  for (const RowSource& row : outline.rows) {
    output << "{" << literalOf(row.name) << (row.isMethod ? "true, " : "false, ") << literalOf(row.text)
           << literalOf(row.section) << literalOf(row.documentation) << literalOf(row.link) << "},\n";
  }
  output << "};\n\nconstexpr DefinitionSource " << name << "Definitions[] = {\n";
  for (const DefinitionSource& definition : outline.definitions) {
    output << "{" << literalOf(definition.name) << "DefinitionSource::Kind{" << static_cast<int>(definition.kind)
           << "}, " << literalOf(definition.text) << "},\n";
  }
  output << "};\n\nconst Outline " << name << " = {" << name << "Rows, " << name << "Definitions};\n\n"
         << "}  // namespace shaderd::builtins\n";
}

int fail(const std::string& message) {
  std::cerr << "error: " << message << "\n";
  return 1;
}

int generate(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) {
    return fail("usage: shaderd_generate_outline NAME OUTPUT TABLE...");
  }
  std::deque<std::string> texts;
  OutlineBuilder builder;
  for (const std::string& path : std::span(arguments).subspan(2)) {
    std::ifstream table(path);
    if (!table) {
      return fail("cannot read " + path);
    }
    builder.add(texts.emplace_back(std::istreambuf_iterator<char>(table), std::istreambuf_iterator<char>()));
  }
  std::ofstream output(arguments[1]);
  writeOutline(output, arguments[0], builder.finish());
  return output.flush() ? 0 : fail("cannot write " + arguments[1]);
}

}  // namespace
}  // namespace shaderd::builtins

int main(int count, char** arguments) {
  return shaderd::builtins::generate({arguments + 1, arguments + count});
}
