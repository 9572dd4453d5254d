// glslify's modules. A `require` becomes an `#include` and a macro for the name that the module exports.
//
// A module's names are its own, so a shader that requires it reads it between macros that give them a suffix.
#include <set>

#include "frontend/conditions/skeleton.h"
#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"

namespace shaderd::server {
namespace {

/// Before a name that the root shader requires, this gives the macro by which a module puts that name back.
constexpr std::string_view kRequiredPrefix = "GLSLIFY_AS_";

std::set<std::string> globalNamesOf(std::string_view text) {
  std::set<std::string> names;
  const conditions::Skeleton skeleton = conditions::readSkeleton(SourceText(std::string(text)));
  for (const conditions::Skeleton::Step& step : skeleton.steps) {
    for (const conditions::DeclaredName& declared : step.declarations) {
      // What the program binds keeps its name, and so do the members that other modules spell.
      const std::string_view before = text.substr(0, declared.range.begin);
      const std::string_view statement = before.substr(before.find_last_of(";{}\n") + 1);
      const std::size_t brace = before.find_last_of("{}");
      const bool isMember = brace != std::string_view::npos && before[brace] == '{';
      const bool isBound =
          mentions(statement, "uniform") || mentions(statement, "varying") || mentions(statement, "attribute");
      if (step.kind == conditions::Skeleton::Step::Kind::Code && declared.function == 0 && !isMember && !isBound) {
        names.emplace(textAt(text, declared.range));
      }
    }
  }
  return names;
}

/// Reads `name = require(path, theirs = ours, ...)`.
void readRequire(LineReader reader, std::string_view text, SourceRange line, HostedShader& shader,
                 std::vector<Rewrite>& rewrites) {
  const std::string_view name = reader.takeName();
  if (!(name == "require" && reader.take("(")) && !reader.take("= require(")) {
    return;
  }
  if (!reader.take("'")) {
    reader.take("\"");
  }
  const std::string_view path = reader.takeWord("'\",)");
  const SourceRange place = rangeIn(text, path);
  if (path.empty() || place.end == line.end) {
    return;
  }
  const std::string_view directive = "#include \"";
  rewrites.push_back(
      {{line.begin, place.begin}, std::string(place.begin - line.begin - directive.size(), ' ').append(directive)});
  rewrites.push_back({{place.end, line.end}, "\""});
  shader.imports.emplace_back(path);
  if (name != "require") {
    shader.aliases.push_back({std::string(name), std::string(path)});
  }
  for (reader.takeWord(","); reader.take(",");) {
    const std::string_view theirs = reader.takeName();
    if (const std::string_view ours = reader.take("=") ? reader.takeWord(",)") : theirs;
        ours != theirs && !theirs.empty()) {
      shader.defines.push_back({std::string(theirs), std::string(ours)});
    }
  }
}

void addModule(HostReading& reading, const ReaderInput& input, std::string_view exported) {
  // It guards the module too, so a shorter number would soon make two modules into one.
  const std::string suffix = "_" + std::to_string(fingerprintOfText(input.path));
  HostedShader& header = *reading.header;
  std::set<std::string> names = globalNamesOf(input.text);
  for (Define& alias : header.aliases) {
    names.insert(alias.name);
    alias.name += suffix;
  }
  // The modules that this one requires go first, so that no two scopes are open at once.
  std::string scope = "#ifndef GLSLIFY" + suffix + "\n#define GLSLIFY" + suffix + "\n";
  for (const std::string& path : header.imports) {
    scope += "#include \"" + (kOptionalMark + path) + "\"\n";
  }
  std::string end;
  for (const std::string& name : names) {
    scope += withName("#undef @\n#define @ @", name) + suffix + "\n";
    end += withName("#undef @\n#ifdef GLSLIFY_AS_@\n#define @ GLSLIFY_AS_@\n#endif\n", name);
  }
  reading.excerpts.push_back({.name = "module", .epilogue = scope + excerptInclude("file") + "\n" + end + "#endif\n"});
  header.excerpt = "module";
  header.exportedName = std::string(exported) + (names.contains(std::string(exported)) ? suffix : "");
}

}  // namespace

HostReading readGlslify(const ReaderInput& input) {
  HostedShader shader;
  std::vector<Rewrite> rewrites;
  std::string_view exported;
  HostReading reading{.isFormattable = true};
  for (const std::string_view line : linesOf(input.text)) {
    LineReader reader(line);
    if (!reader.take("#pragma glslify:")) {
      continue;
    }
    if (reader.take("export(")) {
      exported = reader.takeName();
      rewrites.push_back({rangeIn(input.text, line)});
      reading.links.push_back({.range = rangeIn(input.text, exported)});
    } else {
      readRequire(reader, input.text, rangeIn(input.text, line), shader, rewrites);
    }
  }
  addWholeFile(reading, input.text, std::move(rewrites), std::move(shader));
  HostedShader& root = reading.shaders.front();
  for (Define& alias : root.aliases) {
    root.defines.push_back({alias.name, std::string(kRequiredPrefix) + alias.name});
    alias.name = root.defines.back().value;
  }
  if (!exported.empty()) {
    addModule(reading, input, exported);
  }
  return reading;
}

}  // namespace shaderd::server
