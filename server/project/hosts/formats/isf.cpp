// The Interactive Shader Format: a fragment shader whose uniforms are listed in a JSON comment at its top.
//
// Each name stays where the JSON spells it, and becomes a declaration: the key before it is rewritten as a macro of the
// table's preamble, and the quote after it as a semicolon. A vertex shader includes those declarations.
#include <algorithm>
#include <array>
#include <set>

#include "frontend/diagnostics/codes/hosts.h"
#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

struct IsfType {
  std::string_view names;
  /// Two letters, so that it fits before the name of an imported image, which is a key.
  std::string_view macro;
};

constexpr std::string_view kImageMacro = "_S";
constexpr std::array kIsfTypes = {
    IsfType{"event bool", "_B"}, IsfType{"long", "_I"},  IsfType{"float", "_F"},
    IsfType{"point2D", "_P"},    IsfType{"color", "_C"}, IsfType{"image audio audioFFT", kImageMacro},
    IsfType{"cube", "_Q"},
};

class IsfReader {
 public:
  IsfReader(std::string_view text, SourceRange json) : text_(text), base_(json.begin) {
    std::vector<SettingsProblem> problems;
    const JsonNode root = parseJsonc(textAt(text, json), problems);
    for (const SettingsProblem& problem : problems) {
      report(problem.range, problem.message);
    }
    for (const JsonNode& member : root.children) {
      for (const JsonNode& entry : member.children) {
        readEntry(member, entry);
      }
    }
  }

  HostReading finish(SourceRange code) && {
    std::ranges::sort(declarations_.pieces);
    std::ranges::sort(declarations_.rewrites, {}, &Rewrite::range);
    Excerpt whole = declarations_;
    whole.name = "file";
    whole.pieces.push_back(code);
    reading_.excerpts = {std::move(declarations_), std::move(whole)};
    reading_.shaders = {{.name = "fragment", .excerpt = "file", .extent = wholeRangeOf(text_), .preamble = preamble_}};
    reading_.header = {.excerpt = "inputs"};
    reading_.isFormattable = true;
    return std::move(reading_);
  }

 private:
  void report(SourceRange range, std::string message) {
    reading_.diagnostics.push_back(
        {&diag::kHostSyntax, {base_ + range.begin, base_ + range.end}, {std::move(message)}});
  }

  void readEntry(const JsonNode& list, const JsonNode& entry) {
    const JsonNode* name = entry.find(list.key == "PASSES" ? "TARGET" : "NAME");
    const JsonNode* type = entry.find("TYPE");
    if (list.key == "INPUTS") {
      readInput(entry, name, type);
    } else if (isAmong(list.key, "PASSES IMPORTED PERSISTENT_BUFFERS")) {
      const std::string_view macro = type != nullptr && type->text == "cube" ? "_Q" : kImageMacro;
      if (list.kind == JsonNode::Kind::Object) {
        declare(entry.key, entry.keyRange, macro);
      } else if (const JsonNode* named = name != nullptr ? name : &entry; named->kind == JsonNode::Kind::String) {
        declare(named->text, named->range, macro);
      }
    }
  }

  void readInput(const JsonNode& input, const JsonNode* name, const JsonNode* type) {
    if (name == nullptr || type == nullptr) {
      report({input.range.begin, std::min(input.range.begin + 1, input.range.end)},
             R"(an input needs a "NAME" and a "TYPE")");
      return;
    }
    const auto row = std::ranges::find_if(kIsfTypes, [&](const IsfType& it) { return isAmong(type->text, it.names); });
    if (row == kIsfTypes.end()) {
      report(type->range, "there is no input type '" + type->text + "'");
      return;
    }
    declare(name->text, name->range, row->macro);
  }

  /// Several passes may have one target. `quoted` is the place of the name with its quotes.
  void declare(const std::string& name, SourceRange quoted, std::string_view macro) {
    if (name.empty() || !isLetter(name.front()) || !std::ranges::all_of(name, isWordCharacter) ||
        !declared_.insert(name).second) {
      return;
    }
    if (macro == kImageMacro) {
      preamble_ += "uniform vec4 _" + name + "_imgRect;\nuniform vec2 _" + name + "_imgSize;\nuniform bool _" + name +
                   "_flip;\n";
    }
    const SourceRange place = {base_ + quoted.begin + 1, base_ + quoted.end - 1};
    // The macro goes before the opening quote, and leaves the line ends there as they are.
    std::uint32_t macroBegin = place.begin - 3;
    while (macroBegin > base_ && text_.substr(macroBegin, 2).find_first_of("\r\n") != std::string_view::npos) {
      --macroBegin;
    }
    const auto overlaps = [&](const Rewrite& other) {
      return other.range.begin <= place.end && macroBegin < other.range.end;
    };
    if (quoted.length() != name.size() + 2 || std::ranges::any_of(declarations_.rewrites, overlaps)) {
      preamble_ += std::string(macro) + " " + name + ";\n";
      return;
    }
    declarations_.pieces.push_back(place);
    declarations_.rewrites.push_back({{macroBegin, place.begin}, std::string(macro)});
    declarations_.rewrites.push_back({{place.end, place.end + 1}, ";"});
  }

  std::string_view text_;
  std::uint32_t base_;
  HostReading reading_;
  Excerpt declarations_{.name = "inputs"};
  std::string preamble_;
  std::set<std::string> declared_;
};

}  // namespace

HostReading readIsf(const ReaderInput& input) {
  const std::string_view text = input.text;
  if (const std::string extension = extensionOf(input.path); isAmong(extension, "vs vert")) {
    std::string name(fileNameOf(input.path));
    name.replace(name.size() - extension.size(), extension.size(), extension == "vs" ? "fs" : "frag");
    return {.shaders = {{.name = "vertex",
                         .extent = wholeRangeOf(text),
                         .stage = Stage::Vertex,
                         .preamble = "#include \"" + (kOptionalMark + name) + "\"\n"}}};
  }
  const std::size_t open = text.find("/*");
  const std::size_t close = open == std::string_view::npos ? open : text.find("*/", open + 2);
  if (close == std::string_view::npos || !trim(text.substr(open + 2, close - open - 2)).starts_with('{')) {
    return {.shaders = {{.name = "fragment", .extent = wholeRangeOf(text)}}};
  }
  const auto end = static_cast<std::uint32_t>(close);
  return IsfReader(text, {static_cast<std::uint32_t>(open + 2), end}).finish({end + 2, wholeRangeOf(text).end});
}

}  // namespace shaderd::server
