// sokol-shdc's annotated GLSL: named snippets between `@` tags, which may also follow `#pragma sokol`.
//
// To a file that names it in `@include`, a file of snippets is a switch: it reads the one whose macro is defined.
#include <algorithm>
#include <iterator>

#include "frontend/diagnostics/codes/hosts.h"
#include "frontend/support/words.h"
#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kOtherSokolTags =
    "module ctype header glsl_options hlsl_options msl_options image_sample_type sampler_type";

class SokolReader {
 public:
  explicit SokolReader(std::string_view text) : text_(text) {}

  HostReading run() && {
    bool isInComment = false;
    for (const std::string_view line : linesOf(text_)) {
      LineReader reader(line);
      if (!isInComment && (reader.take("@") || reader.take("#pragma sokol @"))) {
        readTag(reader, rangeIn(text_, line));
      }
      isInComment = endsInComment(line, isInComment);
    }
    closeUnended(wholeRangeOf(text_).end);
    addSwitch();
    for (HostedShader& shader : reading_.shaders) {
      shader.imports = files_;
    }
    return std::move(reading_);
  }

 private:
  static bool endsInComment(std::string_view line, bool isInComment) {
    for (std::size_t at = 0; at + 1 < line.size() && (isInComment || line.substr(at, 2) != "//"); ++at) {
      if (line.substr(at, 2) == (isInComment ? "*/" : "/*")) {
        isInComment = !isInComment;
        ++at;
      }
    }
    return isInComment;
  }

  void report(SourceRange range, std::string message) {
    reading_.diagnostics.push_back({&diag::kHostSyntax, range, {std::move(message)}});
  }

  void readTag(LineReader reader, SourceRange line) {
    const std::string_view tag = reader.takeName();
    if (isAmong(tag, "vs fs cs block")) {
      open(tag, reader.takeName(), line);
    } else if (tag == "end") {
      isOpen_ ? close(line) : report(line, "there is nothing here for '@end' to end");
    } else if (tag == "include_block" && isOpen_) {
      includeBlock(reader.takeName(), line);
    } else if (tag == "include") {
      includeFile(reader.takeWord(""), line);
    } else if (tag == "program") {
      readProgram(reader, line);
    } else {
      if (!isAmong(tag, kOtherSokolTags)) {
        report(line, "'@" + std::string(tag) + "' is no tag that can stand here");
      }
      if (isOpen_) {
        reading_.excerpts.back().rewrites.push_back({line});
      }
    }
  }

  void open(std::string_view tag, std::string_view name, SourceRange line) {
    closeUnended(line.begin);
    std::string unique(name);
    if (name.empty() || reading_.findExcerpt(name) != nullptr) {
      report(line, "'@" + std::string(tag) + "' needs a name of its own");
      unique += " (" + std::to_string(reading_.excerpts.size() + 1) + ")";
    }
    const SourceRange rest = {line.end, wholeRangeOf(text_).end};
    reading_.excerpts.push_back({.name = unique, .pieces = {rest}});
    reading_.symbols.push_back({.kind = tag == "block" ? HostSymbol::Kind::Group : HostSymbol::Kind::Pass,
                                .name = unique,
                                .detail = "@" + std::string(tag),
                                .range = join(line, rest),
                                .nameRange = rangeIn(text_, name)});
    if (tag != "block") {
      const Stage stage = tag == "vs" ? Stage::Vertex : tag == "fs" ? Stage::Fragment : Stage::Compute;
      reading_.shaders.push_back({.name = unique, .excerpt = unique, .extent = join(line, rest), .stage = stage});
    }
    isOpen_ = true;
  }

  void close(SourceRange line) {
    reading_.excerpts.back().pieces.back().end = line.begin;
    reading_.symbols.back().range.end = line.end;
    if (!reading_.shaders.empty() && reading_.shaders.back().name == reading_.excerpts.back().name) {
      reading_.shaders.back().extent.end = line.end;
    }
    isOpen_ = false;
  }

  void closeUnended(std::uint32_t offset) {
    if (isOpen_) {
      report(reading_.symbols.back().nameRange, "'" + reading_.symbols.back().name + "' has no '@end'");
      close({offset, offset});
    }
  }

  /// Returns whether an earlier snippet has the name. One that has not may come from a file that `@include` names.
  bool checkName(std::string_view name) {
    const Excerpt* snippet = reading_.findExcerpt(name);
    const bool isKnown = snippet != nullptr && (!isOpen_ || snippet != &reading_.excerpts.back());
    if (!isKnown && files_.empty()) {
      report(rangeIn(text_, name), "no snippet above is named '" + std::string(name) + "'");
    }
    return isKnown;
  }

  void includeBlock(std::string_view name, SourceRange line) {
    const bool isKnown = checkName(name);
    if (isKnown || files_.empty()) {
      reading_.excerpts.back().rewrites.push_back({line, isKnown ? excerptInclude(name) : ""});
      if (!isKnown) {
        reading_.excerpts.back().holes.push_back({line});
      }
      return;
    }
    std::string text = withName("#define SOKOL_WANTS_@\n", name);
    for (const std::string& file : snippetFiles_) {
      text += "#include \"" + file + "\"\n";
    }
    replaceLine(line, text + withName("#ifdef SOKOL_WANTS_@\n#error no snippet is named '@'\n#endif\n", name));
  }

  void includeFile(std::string_view path, SourceRange line) {
    files_.emplace_back(path);
    if (isOpen_) {
      replaceLine(line, "#include \"" + files_.back() + "\"\n");
    } else {
      snippetFiles_.emplace_back(path);
    }
  }

  /// The text is longer than the line, so it becomes an excerpt of its own.
  void replaceLine(SourceRange line, std::string text) {
    const std::string name = std::to_string(generated_.size());
    const std::string include = "#include<" + (kExcerptMark + name) + ">";
    generated_.push_back({.name = name, .epilogue = std::move(text)});
    reading_.excerpts.back().rewrites.push_back({line, include.size() <= line.length() ? include : ""});
  }

  void addSwitch() {
    std::string cases;
    for (const Excerpt& snippet : reading_.excerpts) {
      cases +=
          withName("#ifdef SOKOL_WANTS_@\n#undef SOKOL_WANTS_@\n", snippet.name.substr(0, snippet.name.find(' '))) +
          excerptInclude(snippet.name) + "\n#endif\n";
    }
    for (const std::string& file : snippetFiles_) {
      cases += "#include \"" + file + "\"\n";
    }
    if (!cases.empty()) {
      reading_.header = {.excerpt = "all snippets", .imports = files_};
      generated_.push_back({.name = reading_.header->excerpt, .epilogue = std::move(cases)});
    }
    std::ranges::move(generated_, std::back_inserter(reading_.excerpts));
  }

  void readProgram(LineReader reader, SourceRange line) {
    const std::string_view name = reader.takeName();
    closeUnended(line.begin);
    if (!name.empty()) {
      reading_.symbols.push_back(
          {.name = std::string(name), .detail = "@program", .range = line, .nameRange = rangeIn(text_, name)});
    }
    for (std::string_view stage = reader.takeName(); !stage.empty(); stage = reader.takeName()) {
      checkName(stage);
    }
  }

  std::string_view text_;
  HostReading reading_{.isFormattable = true};
  bool isOpen_ = false;
  /// What `@include` names, and those of them that it names outside any snippet.
  std::vector<std::string> files_;
  std::vector<std::string> snippetFiles_;
  std::vector<Excerpt> generated_;
};

}  // namespace

HostReading readSokol(const ReaderInput& input) {
  return SokolReader(input.text).run();
}

}  // namespace shaderd::server
