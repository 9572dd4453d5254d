#include "server/project/hosts/strings/programs.h"

#include <algorithm>
#include <set>
#include <utility>

#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"
#include "server/project/hosts/strings/script_elements.h"
#include "server/project/hosts/strings/shader_likeness.h"
#include "server/project/hosts/strings/string_text.h"
#include "server/project/hosts/strings/three_js.h"
#include "server/project/inference/names.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The shortest text that is worth judging, such as `void main(){}`.
constexpr std::uint32_t kShortestShader = 13;

class ProgramReader {
 public:
  ProgramReader(const ReaderInput& input, const ProgramTokens& program, ProgramLanguage language)
      : text_(input.text),
        program_(program),
        values_(input.text, program, language),
        isModuleOfGlsl_(isModuleOfGlsl(input.path)),
        isThreeJs_(language == ProgramLanguage::JavaScript && isThreeJsProgram(input.text)) {
    for (std::size_t index = 0; index < program.tokens.size(); ++index) {
      if (program[index].text == "+") {
        std::size_t name = index + (program[index + 1].text == "=" ? 2 : 1);
        while (program[name + 1].text == ".") {
          name += 2;
        }
        if (program[name].kind == ProgramToken::Kind::Word) {
          appendedNames_.insert(program[name].text);
        }
      }
    }
  }

  void addElement(const ScriptElement& element) {
    const ShaderLikeness likeness = judgeShaderText(textAt(text_, element.content));
    if (!element.isShader && !likeness.language) {
      return;
    }
    const std::optional<Stage> typed = stageFromStringName(element.type, likeness);
    HostedShader& shader = addShader(element.id.empty() ? "script" : element.id, element.range, likeness);
    shader.stage = typed ? typed : shader.stage;
    reading_.excerpts.push_back({.name = shader.name, .pieces = {element.content}, .quoting = Quoting::Raw});
  }

  HostReading finish() && {
    std::vector<Candidate> candidates;
    for (const StringValue& value : values_.all()) {
      if (value.range.length() >= kShortestShader) {
        judge(value, candidates);
      }
    }
    // A part of a whole shader is checked there.
    std::set<const StringValue*> used;
    for (const Candidate& candidate : candidates) {
      for (const StringValue* source : candidate.text.sources()) {
        if (source != candidate.value) {
          used.insert(source);
        }
      }
    }
    for (const Candidate& candidate : candidates) {
      if (!used.contains(candidate.value)) {
        addString(candidate);
      }
    }
    for (std::size_t index = 0; index < reading_.excerpts.size(); ++index) {
      followIncludes(index);
      unrollLoops(text_, reading_.excerpts[index]);
    }
    std::ranges::sort(reading_.symbols, {}, &HostSymbol::range);
    if (isModuleOfGlsl_ && !reading_.shaders.empty()) {
      addHeader(reading_.shaders.front());
    }
    return std::move(reading_);
  }

 private:
  static constexpr std::string_view kEndOfStatements = "}\n";

  /// An includer has a function of its own around a list of statements.
  void addHeader(const HostedShader& shader) {
    reading_.header = {.excerpt = shader.excerpt};
    if (!shader.preamble.empty()) {
      Excerpt bare = *reading_.findExcerpt(shader.excerpt);
      bare.name = reading_.header->excerpt = "the module";
      bare.epilogue.resize(bare.epilogue.size() - kEndOfStatements.size());
      reading_.excerpts.push_back(std::move(bare));
    }
  }

  struct Candidate {
    const StringValue* value;
    StringText text;
    ShaderLikeness likeness;
  };

  void judge(const StringValue& value, std::vector<Candidate>& candidates) const {
    std::optional<Language> tag;
    bool hasStatement = false;
    for (const StringValue::Operand& operand : value.operands) {
      if (const StringLiteral* literal = operand.literal) {
        tag = tag ? tag : literal->language;
        tag = !tag && isModuleOfGlsl_ && literal->quoting == Quoting::Template ? Language::Glsl : tag;
        hasStatement |= textAt(text_, literal->content).find_first_of(";{") != std::string_view::npos;
      }
    }
    if (!tag && !hasStatement) {
      return;
    }
    StringText text(text_, values_, value);
    ShaderLikeness likeness = judgeShaderText(text.decoded());
    likeness.language = tag ? tag : likeness.language;
    // An unbalanced text is a shader that is being typed only if nothing suggests that the program has the rest.
    const bool isOpenEnded = text.hasHoles() || (!isModuleOfGlsl_ && (value.name.empty() || !likeness.hasEntryPoint));
    if (likeness.language &&
        (likeness.isBalanced || !isOpenEnded || (likeness.hasVersion && likeness.hasEntryPoint && !text.hasHoles()))) {
      candidates.push_back({&value, std::move(text), likeness});
    }
  }

  /// glslify brings in what a string requires, and three.js's GPGPU helper declares a shader's size and inputs.
  bool isCompletedByTool(std::string_view shader) const {
    return shader.find("#pragma glslify") != std::string_view::npos ||
           (isThreeJs_ && mentions(shader, "resolution") && mentions(text_, "GPUComputationRenderer"));
  }

  HostedShader& addShader(std::string_view name, SourceRange range, const ShaderLikeness& likeness) {
    HostedShader shader{.name = unusedShaderName(reading_.shaders, name), .extent = range};
    shader.excerpt = shader.name;
    shader.language = likeness.language.value_or(Language::Glsl);
    if (shader.language == Language::Glsl) {
      shader.stage = stageFromStringName(name, likeness);
      shader.host = isThreeJs_ ? "three.js" : "";
      if (isThreeJs_ && !shader.stage && likeness.hasEntryPoint &&
          (likeness.writesPosition || likeness.usesFragmentBuiltins)) {
        shader.stage = likeness.writesPosition ? Stage::Vertex : Stage::Fragment;
      }
    }
    shader.isFragment = !likeness.hasEntryPoint || (likeness.needsVersion && !likeness.hasVersion && !isThreeJs_);
    reading_.symbols.push_back(
        {.kind = HostSymbol::Kind::Pass, .name = shader.name, .range = range, .nameRange = {range.begin, range.begin}});
    return reading_.shaders.emplace_back(std::move(shader));
  }

  void addString(const Candidate& candidate) {
    const StringValue& value = *candidate.value;
    std::string name(value.name.empty() ? "string" : value.name);
    std::erase_if(name, [](char character) { return character <= ' ' || character == '>'; });
    HostedShader& shader = addShader(name, value.range, candidate.likeness);
    shader.isFragment |= candidate.text.startsWithHole() || appendedNames_.contains(lastNameOf(value.name)) ||
                         isCompletedByTool(candidate.text.decoded());
    shader.defines = findDefinesBeside(value, program_);
    const std::size_t first = reading_.excerpts.size();
    candidate.text.addExcerpts(shader.name, reading_.excerpts);
    if (!candidate.likeness.hasGlobals) {
      shader.preamble = "void statements() {\n";
      reading_.excerpts[first].epilogue += kEndOfStatements;
    }
  }

  /// Has an `#include` read the string that the program stores under that name, as in `includes['fog'] = ...`.
  void followIncludes(std::size_t index) {
    for (const SourceRange piece : std::vector(reading_.excerpts[index].pieces)) {
      const std::string_view text = textAt(text_, piece);
      for (const std::string_view line :
           text.find("include") != std::string_view::npos ? linesOf(text) : std::vector<std::string_view>()) {
        LineReader reader(line);
        const std::string_view name =
            reader.take("#include \"") || reader.take("#include <") ? reader.takeWord("\">") : "";
        const auto isStored = [name](const StringValue& it) { return lastNameOf(it.name) == name && it.name != name; };
        const auto stored = name.empty() ? values_.all().end() : std::ranges::find_if(values_.all(), isStored);
        if (stored == values_.all().end() || excerptInclude(name).size() > line.size()) {
          continue;
        }
        reading_.excerpts[index].rewrites.push_back({rangeIn(text_, line), excerptInclude(name)});
        if (reading_.findExcerpt(name) == nullptr) {
          StringText(text_, values_, *stored).addExcerpts(std::string(name), reading_.excerpts);
        }
      }
    }
  }

  std::string_view text_;
  const ProgramTokens& program_;
  StringValues values_;
  bool isModuleOfGlsl_;
  bool isThreeJs_;
  /// Of the variables that the program adds to the end of something else.
  std::set<std::string_view> appendedNames_;
  HostReading reading_;
};

HostReading readProgram(const ReaderInput& input, ProgramLanguage language) {
  if (!isModuleOfGlsl(input.path) && !mayHoldShaders(input.text)) {
    return {};
  }
  ProgramTokens program;
  tokenizeProgram(input.text, wholeRangeOf(input.text), language, program);
  return ProgramReader(input, program, language).finish();
}

}  // namespace

HostReading readJavaScript(const ReaderInput& input) {
  return readProgram(input, ProgramLanguage::JavaScript);
}

HostReading readPython(const ReaderInput& input) {
  return readProgram(input, ProgramLanguage::Python);
}

HostReading readC(const ReaderInput& input) {
  return readProgram(input, ProgramLanguage::C);
}

HostReading readHtml(const ReaderInput& input) {
  if (!mayHoldShaders(input.text)) {
    return {};
  }
  const std::vector<ScriptElement> elements = findScriptElements(input.text);
  ProgramTokens program;
  for (const ScriptElement& element : elements) {
    if (element.isProgram) {
      tokenizeProgram(input.text, element.content, ProgramLanguage::JavaScript, program);
    }
  }
  ProgramReader reader(input, program, ProgramLanguage::JavaScript);
  for (const ScriptElement& element : elements) {
    if (!element.isProgram) {
      reader.addElement(element);
    }
  }
  return std::move(reader).finish();
}

}  // namespace shaderd::server
