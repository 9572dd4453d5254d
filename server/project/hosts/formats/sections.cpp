// Files in which marker lines begin the stages, after a part that all share.
#include <algorithm>
#include <iterator>
#include <utility>

#include "frontend/model/stage_names.h"
#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"
#include "server/project/options/compiler_arguments.h"

namespace shaderd::server {
namespace {

struct Section {
  /// `Stage::Any` for text that every stage has.
  Stage stage = Stage::Any;
  SourceRange marker;
  SourceRange text;
};

/// The stage of the marker that `line` is. A marker may look like a comment.
std::optional<Stage> stageOfMarker(std::string_view line, const JsonNode& markers) {
  for (const JsonNode& marker : markers.children) {
    if (LineReader reader(line); !marker.key.empty() && reader.take(marker.key) && reader.isAtEnd()) {
      return marker.text == "all" ? Stage::Any : parseStage(marker.text);
    }
  }
  return std::nullopt;
}

std::vector<Section> findSections(const ReaderInput& input) {
  const SourceRange whole = wholeRangeOf(input.text);
  std::vector<Section> sections = {{.text = whole}};
  const JsonNode* markers = input.table.find("sections");
  if (markers == nullptr) {
    return sections;
  }
  for (const std::string_view line : linesOf(input.text)) {
    if (const std::optional<Stage> stage = stageOfMarker(line, *markers)) {
      const SourceRange marker = rangeIn(input.text, line);
      sections.back().text.end = marker.begin;
      sections.push_back({*stage, marker, {marker.end, whole.end}});
    }
  }
  return sections;
}

/// A stage's extent starts at its first section, and leaves the shared text to whichever stage is in use.
void addStage(HostReading& reading, const std::vector<Section>& sections, Stage stage, std::vector<Rewrite> rewrites) {
  const std::string name(stageName(stage));
  Excerpt excerpt{.name = name};
  HostedShader shader{.name = name, .excerpt = name, .stage = stage};
  for (const Section& section : sections) {
    if (section.stage == stage || section.stage == Stage::Any) {
      excerpt.pieces.push_back(section.text);
    }
    if (section.stage == stage) {
      shader.extent = shader.extent.length() == 0 ? section.text : join(shader.extent, section.text);
    }
  }
  std::erase_if(rewrites, [&excerpt](const Rewrite& rewrite) {
    return std::ranges::none_of(excerpt.pieces, [&](SourceRange piece) { return piece.contains(rewrite.range); });
  });
  excerpt.rewrites = std::move(rewrites);
  reading.excerpts.push_back(std::move(excerpt));
  reading.shaders.push_back(std::move(shader));
}

constexpr std::string_view kOtherStageMacro = "LIBRETRO_OTHER_STAGE";

/// The last marker of an included file stays in force in its includer. So a file with no markers of its own is read in
/// parts that end at its includes, and stops once one of them has begun the other stage.
void cutAtIncludes(HostReading& reading, std::string_view text, const std::vector<Rewrite>& rewrites) {
  std::vector<std::uint32_t> ends;
  std::size_t endsBeforeCode = 0;
  int depth = 0;
  for (const std::string_view line : linesOf(text)) {
    LineReader reader(line);
    const std::string_view directive = reader.take("#") ? reader.takeName() : "";
    depth += static_cast<int>(directive.starts_with("if")) - static_cast<int>(directive == "endif");
    if (directive == "include" && depth == 0) {
      ends.push_back(rangeIn(text, line).end);
    } else if (directive.empty() && mentions(line, "main")) {
      endsBeforeCode = ends.size();
    }
  }
  ends.resize(endsBeforeCode);
  if (ends.empty()) {
    return;
  }
  ends.push_back(wholeRangeOf(text).end);
  reading.excerpts.clear();
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    const SourceRange part{std::exchange(begin, end), end};
    const std::string name = "part " + std::to_string(reading.excerpts.size() + 1);
    if (!reading.excerpts.empty()) {
      reading.excerpts.back().epilogue =
          "#ifndef " + std::string(kOtherStageMacro) + "\n" + excerptInclude(name) + "\n#endif\n";
    }
    Excerpt& excerpt = reading.excerpts.emplace_back(Excerpt{.name = name, .pieces = {part}});
    std::ranges::copy_if(rewrites, std::back_inserter(excerpt.rewrites),
                         [part](const Rewrite& it) { return part.contains(it.range); });
  }
  for (HostedShader& shader : reading.shaders) {
    shader.excerpt = reading.excerpts.front().name;
    shader.extent = shader.stage == Stage::Fragment ? SourceRange{ends.front(), ends.back()} : SourceRange();
  }
}

/// `stages` are there even if no marker names them.
HostReading readStages(const ReaderInput& input, std::vector<Stage> stages, const std::vector<Rewrite>& rewrites) {
  const std::vector<Section> sections = findSections(input);
  HostReading reading{.isFormattable = true};
  for (const Section& section : sections) {
    if (section.stage == Stage::Any) {
      continue;
    }
    reading.symbols.push_back({.kind = HostSymbol::Kind::Pass,
                               .name = std::string(stageName(section.stage)),
                               .range = join(section.marker, section.text),
                               .nameRange = section.marker});
    if (std::ranges::count(stages, section.stage) == 0) {
      stages.push_back(section.stage);
    }
  }
  for (const Stage stage : stages) {
    addStage(reading, sections, stage, rewrites);
  }
  if (sections.size() == 1 && rewrites.empty()) {
    reading.excerpts.clear();
    for (HostedShader& shader : reading.shaders) {
      shader.excerpt.clear();
    }
  }
  if (stages.empty()) {
    std::vector<Rewrite> markers;
    for (const Section& section : std::span(sections).subspan(1)) {
      markers.push_back({section.marker});
    }
    addWholeFile(reading, input.text, std::move(markers));
  }
  return reading;
}

}  // namespace

HostReading readSections(const ReaderInput& input) {
  return readStages(input, {}, {});
}

/// Both stages are always compiled, since their markers may lie in an included file.
HostReading readLibretro(const ReaderInput& input) {
  std::vector<Rewrite> rewrites;
  std::vector<HostSymbol> parameters;
  for (const std::string_view line : linesOf(input.text)) {
    LineReader reader(line);
    const SourceRange range = rangeIn(input.text, line);
    if (!reader.take("#pragma")) {
      continue;
    }
    if (reader.take("include_optional \"")) {
      const std::string directive = std::string("#include \"") + kOptionalMark;
      const std::uint32_t name = rangeIn(input.text, reader.rest()).begin;
      rewrites.push_back({{range.begin, name}, std::string(name - range.begin - directive.size(), ' ') + directive});
    } else if (const std::string_view name = reader.take("parameter") ? reader.takeName() : ""; !name.empty()) {
      parameters.push_back({.kind = HostSymbol::Kind::Property,
                            .name = std::string(name),
                            .detail = std::string(reader.rest()),
                            .range = range,
                            .nameRange = rangeIn(input.text, name)});
    }
  }
  HostReading reading = readStages(input, {Stage::Vertex, Stage::Fragment}, rewrites);
  if (reading.symbols.empty()) {
    cutAtIncludes(reading, input.text, rewrites);
  }
  for (Excerpt& excerpt : reading.excerpts) {
    if (!reading.symbols.empty() && excerpt.name != reading.symbols.back().name) {
      excerpt.epilogue = "#define " + std::string(kOtherStageMacro) + "\n";
    }
  }
  reading.symbols.insert(reading.symbols.begin(), parameters.begin(), parameters.end());
  return reading;
}

}  // namespace shaderd::server
