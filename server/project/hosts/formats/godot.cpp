// Godot's GLSL files: sections for the stages, and perhaps one that lists versions as `name = "directives";`.
#include <algorithm>
#include <utility>

#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxGodotVersions = 64;

struct GodotVersion {
  std::string_view name;
  std::string directives;
};

/// The text of a version's string, in which `\n` parts the directives.
std::string directivesOfVersion(std::string_view quoted) {
  std::string text(quoted.substr(0, quoted.rfind('"')));
  for (std::size_t at = text.find("\\n"); at != std::string::npos; at = text.find("\\n", at)) {
    text.replace(at, 2, " \n");
  }
  return text + "\n";
}

}  // namespace

HostReading readGodotGlsl(const ReaderInput& input) {
  std::vector<Rewrite> blanked;
  std::vector<GodotVersion> versions;
  bool isInVersions = false;
  for (const std::string_view line : linesOf(input.text)) {
    LineReader reader(line);
    if (reader.take("#[")) {
      isInVersions = reader.take("versions]");
    } else if (const std::string_view name = isInVersions ? reader.takeName() : "";
               !name.empty() && versions.size() < kMaxGodotVersions && reader.take("= \"")) {
      versions.push_back({name, directivesOfVersion(reader.rest())});
    }
    if (isInVersions || reader.take("#VERSION_DEFINES") || reader.take("VERSION_DEFINES")) {
      blanked.push_back({rangeIn(input.text, line)});
    }
  }

  HostReading reading = readSections(input);
  for (Excerpt& excerpt : reading.excerpts) {
    excerpt.rewrites.insert(excerpt.rewrites.end(), blanked.begin(), blanked.end());
    std::ranges::sort(excerpt.rewrites, {}, &Rewrite::range);
  }
  if (!versions.empty()) {
    const std::vector<HostedShader> stages = std::exchange(reading.shaders, {});
    for (const GodotVersion& version : versions) {
      for (HostedShader shader : stages) {
        shader.name = unusedShaderName(reading.shaders, std::string(version.name) + " " + shader.name);
        shader.preamble = version.directives;
        reading.shaders.push_back(std::move(shader));
      }
    }
  }
  return reading;
}

}  // namespace shaderd::server
