// mpv's and libplacebo's user shaders: blocks that begin with `//!` lines, each a pass, a texture, a buffer or a
// parameter.
#include <algorithm>
#include <set>

#include "frontend/diagnostics/codes/hosts.h"
#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

struct HookCommand {
  std::string_view name;
  std::string_view operands;

  std::string firstOperand() const { return std::string(LineReader(operands).takeWord()); }
};

struct HookBlock {
  std::vector<HookCommand> commands;
  SourceRange range;
  SourceRange body;

  const HookCommand* find(std::string_view name) const {
    const auto found = std::ranges::find(commands, name, &HookCommand::name);
    return found != commands.end() ? &*found : nullptr;
  }
  std::string_view operandsOf(std::string_view name) const { return find(name) != nullptr ? find(name)->operands : ""; }
  std::string_view kind() const {
    return isAmong(commands.front().name, "TEXTURE BUFFER PARAM") ? commands.front().name : "HOOK";
  }
};

std::string_view commandsOfBlock(std::string_view kind) {
  if (kind == "TEXTURE") {
    return "TEXTURE SIZE FORMAT FILTER BORDER STORAGE";
  }
  if (kind == "BUFFER") {
    return "BUFFER VAR STORAGE";
  }
  return kind == "PARAM" ? "PARAM DESC TYPE MINIMUM MAXIMUM"
                         : "HOOK BIND SAVE DESC OFFSET WIDTH HEIGHT WHEN COMPONENTS COMPUTE";
}

std::vector<HookBlock> findHookBlocks(std::string_view text) {
  std::vector<HookBlock> blocks;
  bool isInHeader = false;
  for (const std::string_view line : linesOf(text)) {
    std::string_view rest = LineReader(line).rest();
    const bool isCommand = removePrefix(rest, "//!");
    const SourceRange range = rangeIn(text, line);
    if (isCommand && !isInHeader) {
      blocks.push_back({.range = range});
    }
    if (isCommand) {
      LineReader reader(rest);
      const std::string_view name = reader.takeName();
      blocks.back().commands.push_back({name, reader.rest()});
      blocks.back().body.begin = range.end;
    }
    if (!blocks.empty()) {
      blocks.back().range.end = blocks.back().body.end = range.end;
    }
    isInHeader = isCommand;
  }
  return blocks;
}

/// These names are macros in mpv too, and shaders test for them.
constexpr std::string_view kBoundTexture =
    "uniform sampler2D mpv_@;\nuniform vec2 @_size, @_off;\nuniform float @_mul;\nuniform mat2 @_rot;\n"
    "#define @_size @_size\n#define @_off @_off\n#define @_mul @_mul\n#define @_rot @_rot\n"
    "#define @_raw mpv_@\n#define @_pt (1.0 / @_size)\n#define @_pos mpv_position\n"
    "#define @_map(id) ((vec2(id) + 0.5) * @_pt)\n"
    "#define @_tex(pos) (@_mul * texture(@_raw, pos))\n"
    "#define @_texOff(off) @_tex(@_pos + @_pt * vec2(off))\n"
    "#define @_gather(pos, component) (@_mul * textureGather(@_raw, pos, component))\n";

std::string declareTexture(const HookBlock& block) {
  const std::string_view format = block.operandsOf("FORMAT");
  const std::string prefix = format.ends_with('u') || format.ends_with("ui") ? "u" : format.ends_with('i') ? "i" : "";
  const std::size_t rank = std::clamp<std::size_t>(split(block.operandsOf("SIZE"), ' ').size(), 1, 3);
  const std::string end = std::to_string(rank) + "D " + block.commands.front().firstOperand() + ";\n";
  if (block.find("STORAGE") == nullptr) {
    return "uniform " + prefix + "sampler" + end;
  }
  // Only the kind of the texels matters to the checks, and mpv's names of formats are not GLSL's.
  return "layout(rgba32" +
         std::string(prefix.empty()  ? "f"
                     : prefix == "u" ? "ui"
                                     : "i") +
         ") coherent uniform " + prefix + "image" + end;
}

std::string declareBuffer(const HookBlock& block) {
  std::string text = block.find("STORAGE") != nullptr ? "layout(std430) coherent buffer " : "layout(std140) uniform ";
  text += block.commands.front().firstOperand() + " {\n";
  for (const HookCommand& command : block.commands) {
    if (command.name == "VAR") {
      text += std::string(command.operands.substr(0, command.operands.find(';'))) + ";\n";
    }
  }
  return text + "};\n";
}

/// The names of an enumeration's values are the lines of its block, and the first is the default.
std::string declareParameter(const HookBlock& block, std::string_view text) {
  const std::string name = block.commands.front().firstOperand();
  const std::string_view qualified = block.operandsOf("TYPE");
  const std::string_view body = trim(textAt(text, block.body));
  std::string value(LineReader(body).takeWord("\r\n"));
  std::string declarations;
  if (mentions(qualified, "ENUM")) {
    int number = 0;
    for (const std::string_view line : linesOf(body)) {
      if (const std::string_view enumerator = LineReader(line).takeName(); !enumerator.empty()) {
        declarations += "#define " + std::string(enumerator) + " " + std::to_string(number++) + "\n";
      }
    }
    value = "0";
  }
  value = value.empty() ? "0" : value;
  if (mentions(qualified, "DEFINE")) {
    return declarations + "#define " + name + " " + value + "\n";
  }
  const std::string type = mentions(qualified, "uint") ? "uint" : mentions(qualified, "int") ? "int" : "float";
  if (mentions(qualified, "CONSTANT")) {
    return declarations + "const " + type + " " + name + " = " + type + "(" + value + ");\n";
  }
  return declarations + "uniform " + type + " " + name + ";\n";
}

/// `HOOKED` is also bound under the name of the texture that is hooked, and that texture as `HOOKED`.
std::set<std::string> boundNamesOf(const HookBlock& pass) {
  std::set<std::string> bound;
  std::set<std::string> hooked = {"HOOKED"};
  for (const HookCommand& command : pass.commands) {
    const std::string name = command.firstOperand();
    if (isAmong(command.name, "BIND HOOK") && !name.empty() && std::ranges::all_of(name, isWordCharacter)) {
      (command.name == "BIND" ? bound : hooked).insert(name);
    }
  }
  if (std::ranges::any_of(hooked, [&bound](const std::string& name) { return bound.contains(name); })) {
    bound.merge(hooked);
  }
  if (bound.contains("MAIN") || bound.contains("MAINPRESUB")) {
    bound.insert({"MAIN", "MAINPRESUB"});
  }
  return bound;
}

std::string preambleOfPass(const HookBlock& pass, const std::vector<HookBlock>& blocks) {
  std::string preamble;
  if (const std::vector<std::string_view> sizes = split(pass.operandsOf("COMPUTE"), ' '); sizes.size() >= 2) {
    const std::size_t first = sizes.size() >= 4 ? 2 : 0;
    const auto sizeAt = [&sizes](std::size_t index) { return std::to_string(parseInteger(sizes[index]).value_or(1)); };
    preamble = "layout(local_size_x = " + sizeAt(first) + ", local_size_y = " + sizeAt(first + 1) + ") in;\n";
  }
  for (const std::string& name : boundNamesOf(pass)) {
    const auto resource = std::ranges::find_if(blocks, [&name](const HookBlock& block) {
      return isAmong(block.commands.front().name, "TEXTURE BUFFER") && block.commands.front().firstOperand() == name;
    });
    if (resource == blocks.end()) {
      preamble += withName(kBoundTexture, name);
    } else {
      preamble += resource->kind() == "TEXTURE" ? declareTexture(*resource) : declareBuffer(*resource);
    }
  }
  return preamble;
}

}  // namespace

HostReading readMpv(const ReaderInput& input) {
  const std::vector<HookBlock> blocks = findHookBlocks(input.text);
  HostReading reading{.isFormattable = true};
  std::string parameters;
  for (const HookBlock& block : blocks) {
    parameters += block.kind() == "PARAM" ? declareParameter(block, input.text) : "";
    for (const HookCommand& command : block.commands) {
      if (!isAmong(command.name, commandsOfBlock(block.kind()))) {
        reading.diagnostics.push_back(
            {&diag::kHostSyntax,
             rangeIn(input.text, command.name),
             {"a " + std::string(block.kind()) + " block has no command '" + std::string(command.name) + "'"}});
      }
    }
  }
  for (const HookBlock& block : blocks) {
    const HookCommand& first = block.commands.front();
    HostSymbol symbol{.kind = block.kind() == "PARAM" ? HostSymbol::Kind::Property : HostSymbol::Kind::Resource,
                      .name = first.operands.empty() ? std::string(block.kind()) : first.firstOperand(),
                      .detail = std::string(block.operandsOf("DESC")),
                      .range = block.range,
                      .nameRange = rangeIn(input.text, LineReader(first.operands).takeWord())};
    if (block.kind() == "HOOK") {
      symbol.kind = HostSymbol::Kind::Pass;
      symbol.name = "pass " + std::to_string(reading.shaders.size() + 1);
      reading.excerpts.push_back({.name = symbol.name, .pieces = {block.body}});
      reading.shaders.push_back({.name = symbol.name,
                                 .excerpt = symbol.name,
                                 .extent = block.range,
                                 .stage = block.find("COMPUTE") != nullptr ? Stage::Compute : Stage::Fragment,
                                 .preamble = parameters + preambleOfPass(block, blocks)});
    } else if (block.kind() != "BUFFER") {
      reading.links.push_back({.range = symbol.nameRange, .isDeclaration = true});
    }
    reading.symbols.push_back(std::move(symbol));
  }
  return reading;
}

}  // namespace shaderd::server
