#include "server/project/inference/line_markers.h"

#include <algorithm>
#include <array>
#include <functional>

#include "frontend/lex/characters.h"
#include "frontend/model/language_features.h"
#include "frontend/support/fingerprint_map.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/hosts/host_tables.h"
#include "server/project/hosts/lines.h"
#include "server/project/inference/names.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

struct MarkerRow {
  MarkerSet markers;
  /// If not empty, one of these characters must come next for a word to count. `n` stands for a name.
  std::string_view followers;
  std::string_view words;
};

constexpr std::array kMarkerRows = {
    MarkerRow{{Marker::GlslWord}, "n(", "vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 mat4"},
    MarkerRow{{Marker::GlslSyntax, Marker::ModernGlsl}, "(", "layout"},
    MarkerRow{{Marker::GlslSyntax, Marker::Precision}, "n", "precision"},
    MarkerRow{{Marker::Precision}, "n", "lowp mediump highp"},
    MarkerRow{{Marker::LegacyGlsl},
              "(",
              "texture1D texture2D texture3D textureCube texture2DProj shadow2D shadow2DProj ftransform"},
    MarkerRow{{Marker::LegacyGlsl},
              "",
              "gl_Vertex gl_Normal gl_Color gl_TexCoord gl_MultiTexCoord0 gl_ModelViewProjectionMatrix"},
    MarkerRow{{Marker::ModernGlsl}, "(", "texture textureLod textureGrad textureSize texelFetch"},
    MarkerRow{{Marker::ModernGlsl}, "n(", "uint uvec2 uvec3 uvec4"},
    MarkerRow{{Marker::ModernGlsl}, "", "gl_VertexID gl_InstanceID"},
    MarkerRow{{Marker::SampleAsName}, "=;,()", "sample"},
    MarkerRow{{Marker::HlslWord},
              "n(",
              "float2 float3 float4 int2 int3 int4 uint2 uint3 uint4 half3 half4 float3x3 float4x4"},
    MarkerRow{{Marker::HlslSyntax}, "n", "cbuffer groupshared SamplerState ByteAddressBuffer RWByteAddressBuffer"},
    MarkerRow{{Marker::HlslSyntax},
              "n<",
              "Texture2D TextureCube RWTexture2D StructuredBuffer RWStructuredBuffer ConstantBuffer"},
    MarkerRow{{Marker::HlslSyntax}, "(", "register"},
    MarkerRow{{Marker::HlslSyntax, Marker::Vulkan}, ":", "vk"},
    MarkerRow{{Marker::Hlsl2021}, "<", "template"},
    MarkerRow{{Marker::SixteenBit},
              "n(>",
              "float16_t float16_t2 float16_t3 float16_t4 int16_t uint16_t uint16_t2 uint16_t3 uint16_t4"},

    MarkerRow{{Marker::Main}, "(", "main"},

    MarkerRow{{Marker::Position}, "", "gl_Position"},
    MarkerRow{{Marker::Vertex, Marker::Vulkan}, "", "gl_VertexIndex gl_InstanceIndex"},
    MarkerRow{{Marker::Vertex, Marker::OpenGl}, "", "gl_VertexID"},
    MarkerRow{{Marker::Vertex, Marker::OpenGl, Marker::LegacyGlsl}, "n", "attribute"},
    MarkerRow{{Marker::TessellationControl}, "", "gl_out"},
    MarkerRow{{Marker::TessellationEvaluation},
              "",
              "gl_TessCoord equal_spacing fractional_odd_spacing fractional_even_spacing"},
    MarkerRow{{Marker::Geometry}, "(", "EmitVertex EmitStreamVertex EndPrimitive"},
    MarkerRow{
        {Marker::Fragment}, "", "gl_FragCoord gl_FragDepth gl_FrontFacing gl_PointCoord discard early_fragment_tests"},
    MarkerRow{{Marker::Fragment, Marker::OpenGl, Marker::LegacyGlsl}, "", "gl_FragColor gl_FragData"},
    MarkerRow{{Marker::Compute}, "=", "local_size_x local_size_x_id"},
    MarkerRow{{Marker::Task}, "", "EmitMeshTasksEXT gl_TaskCountNV"},
    MarkerRow{{Marker::Mesh}, "", "max_primitives SetMeshOutputsEXT"},
    MarkerRow{{Marker::Ray, Marker::Vulkan},
              "",
              "gl_LaunchIDEXT rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataInEXT"},

    MarkerRow{{Marker::Vulkan}, "", "push_constant constant_id input_attachment_index buffer_reference nonuniformEXT"},
    MarkerRow{{Marker::Vulkan},
              "",
              "accelerationStructureEXT local_size_x_id gl_ViewIndex SetMeshOutputsEXT EmitMeshTasksEXT"},
    MarkerRow{{Marker::OpenGl, Marker::LegacyGlsl}, "n", "varying"},
    MarkerRow{{Marker::OpenGl}, "", "atomic_uint subroutine"},
};

constexpr std::string_view kEntryPointAttributes = "numthreads shader maxvertexcount patchconstantfunc domain";
constexpr std::string_view kVaryingKeywords = "in out flat smooth noperspective centroid patch";

constexpr MarkerRow kHostEntryPointRow = {{Marker::HostEntryPoint}, "("};

/// The words of `kMarkerRows`, and the clues of the hosts' tables.
class MarkerWords {
 public:
  struct Word {
    std::string_view text;
    std::vector<const MarkerRow*> rows;
    bool isClue = false;
  };

  MarkerWords() {
    for (const MarkerRow& row : kMarkerRows) {
      for (const std::string_view word : split(row.words, ' ')) {
        add(word).rows.push_back(&row);
      }
    }
    for (const Host& host : allHosts()) {
      for (const std::string_view name : host.entryPoints) {
        add(name).rows.push_back(&kHostEntryPointRow);
      }
      std::ranges::for_each(host.detect, std::bind_front(&MarkerWords::addClues, this));
      std::ranges::for_each(host.cases, std::bind_front(&MarkerWords::addClues, this), &Host::Case::when);
    }
  }

  static const MarkerWords& all() {
    static const MarkerWords kWords;
    return kWords;
  }

  /// Null for a word that says nothing.
  const Word* find(std::string_view text) const {
    const Id<Word> id =
        index_.find(fingerprintOfText(text), [&](Id<Word> known) { return words_[known].text == text; });
    return id ? &words_[id] : nullptr;
  }
  const std::vector<std::string_view>& lineStartsLike(char first) const {
    return lineStarts_[static_cast<unsigned char>(first)];
  }

 private:
  /// Enough that nearly every other word finds an empty slot.
  static constexpr std::size_t kRoomForWords = 500;

  Word& add(std::string_view text) {
    Id<Word>& id =
        index_.findOrAdd(fingerprintOfText(text), [&](Id<Word> known) { return words_[known].text == text; });
    id = id ? id : words_.add({text});
    return words_[id];
  }

  void addClues(const HostCondition& condition) {
    for (const auto* clues :
         {&condition.words, &condition.declared, &condition.undeclared, &condition.without, &condition.lines}) {
      for (const std::string_view clue : *clues) {
        addClue(clue, clues != &condition.lines && std::ranges::all_of(clue, isWordCharacter));
      }
    }
  }

  void addClue(std::string_view clue, bool isWord) {
    std::vector<std::string_view>& starts = lineStarts_[static_cast<unsigned char>(clue.front())];
    if (isWord) {
      add(clue).isClue = true;
    } else if (std::ranges::count(starts, clue) == 0) {
      starts.push_back(clue);
    }
  }

  IdVector<Id<Word>, Word> words_;
  FingerprintMap<Id<Word>> index_{kRoomForWords};
  std::array<std::vector<std::string_view>, 256> lineStarts_;
};

/// A line's end may be followed by anything, but only a function's name is often parted from its parenthesis.
char followerOf(std::string_view next) {
  if (next.empty()) {
    return '(';
  }
  return isWordCharacter(next[0]) ? 'n' : next[0];
}

/// The text from the start of `first` to the end of `last`, which are parts of one line.
std::string spanning(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

}  // namespace

MarkerSet LineScanner::scan(std::string_view line) {
  directives_.clear();
  scanLineStart(line);
  tokenize(line);
  if (token(0) == "#") {
    return scanDirective();
  }
  MarkerSet markers;
  for (std::size_t index = 0; index < tokens_.size(); ++index) {
    if (tokens_[index].size() > 1 && isLetter(tokens_[index][0])) {
      markers |= scanListedWord(index) | scanWordInContext(index);
    }
  }
  return markers | scanDeclaration(line);
}

/// Hosts go by lines, and so see them inside comments too.
void LineScanner::scanLineStart(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t", lengthOfByteOrderMark(line));
  if (first == std::string_view::npos) {
    return;
  }
  for (const std::string_view clue : MarkerWords::all().lineStartsLike(line[first])) {
    if (LineReader(line.substr(first)).take(clue)) {
      directives_.push_back({ScannedDirective::Kind::Clue, std::string(clue)});
    }
  }
}

void LineScanner::tokenize(std::string_view line) {
  tokens_.clear();
  const auto skipComment = [&](std::size_t from) {
    const std::size_t end = line.find("*/", from);
    isInComment_ = end == std::string_view::npos;
    return isInComment_ ? line.size() : end + 2;
  };
  for (std::size_t at = isInComment_ ? skipComment(0) : 0; at < line.size();) {
    const std::size_t start = at;
    const char first = line[at++];
    if (first == ' ' || first == '\t') {
      continue;
    }
    if (isWordCharacter(first)) {
      while (at < line.size() && isWordCharacter(line[at])) {
        ++at;
      }
    } else if (first == '"') {
      at = std::min(line.find('"', at), line.size() - 1) + 1;
    } else if (first == '/' && at < line.size() && line[at] == '/') {
      return;
    } else if (first == '/' && at < line.size() && line[at] == '*') {
      at = skipComment(at + 1);
      continue;
    }
    tokens_.push_back({line.data() + start, at - start});
  }
}

MarkerSet LineScanner::scanDirective() {
  using Kind = ScannedDirective::Kind;
  const std::string_view name = token(1);
  const std::string_view operand = token(2);
  if (name == "version" && !operand.empty()) {
    directives_.push_back({Kind::Version, spanning(operand, tokens_.back())});
    return {Marker::GlslSyntax};
  }
  if (name == "extension") {
    const bool isOrdinary = operand.starts_with("GL_ARB_") || operand.starts_with("GL_GOOGLE_");
    return isOrdinary ? MarkerSet{Marker::GlslSyntax} : MarkerSet{Marker::GlslSyntax, Marker::VendorExtension};
  }
  // Unlike `#define CS 0.5`, which chooses no stage.
  const bool isSwitchedOn = tokens_.size() == 3 || (tokens_.size() == 4 && token(3) == "1");
  if (isIncludeDirective(name) && operand.size() > 2 && operand.starts_with('"') && operand.ends_with('"')) {
    directives_.push_back({Kind::Include, std::string(operand.substr(1, operand.size() - 2))});
  } else if (isIncludeDirective(name) && operand == "<" && tokens_.size() > 4 && tokens_.back() == ">") {
    directives_.push_back({Kind::AngledInclude, spanning(token(3), token(tokens_.size() - 2))});
  } else if (name == "include" && followerOf(operand) == 'n') {
    return {Marker::ComputedInclude};
  } else if (name == "pragma" && operand == "shader_stage") {
    directives_.push_back({Kind::StagePragma, std::string(token(4))});
  } else if (name == "define" && isSwitchedOn && stageFromMacro(operand)) {
    directives_.push_back({Kind::StageDefinition, std::string(operand)});
  } else if (name == "if" || name == "ifdef" || name == "elif") {
    scanCondition();
  } else if (name == "define" && !operand.empty()) {
    scanListedWord(2);
  }
  return {};
}

void LineScanner::scanCondition() {
  if (!contains("=")) {
    for (const std::string_view word : std::span(tokens_).subspan(2)) {
      if (word.size() > 1 && stageFromMacro(word)) {
        directives_.push_back({ScannedDirective::Kind::StageTest, std::string(word)});
      }
    }
  }
}

MarkerSet LineScanner::scanListedWord(std::size_t index) {
  const MarkerWords::Word* word = MarkerWords::all().find(tokens_[index]);
  if (word == nullptr) {
    return {};
  }
  if (word->isClue && token(index - 1) != ".") {
    directives_.push_back({isDeclared(index) ? ScannedDirective::Kind::DeclaredClue : ScannedDirective::Kind::Clue,
                           std::string(word->text)});
  }
  MarkerSet markers;
  for (const MarkerRow* row : word->rows) {
    if (row->followers.empty() || row->followers.find(followerOf(token(index + 1))) != std::string_view::npos) {
      markers |= row->markers;
    }
  }
  return markers;
}

bool LineScanner::isDeclared(std::size_t index) const {
  const std::string_view previous = token(index - 1);
  return previous == "," ? isAmong(token(0), "uniform attribute varying in")
                         : !previous.empty() && isLetter(previous[0]) && !isAmong(previous, "return else");
}

MarkerSet LineScanner::scanWordInContext(std::size_t index) const {
  const std::string_view word = tokens_[index];
  const auto follows = [&](std::string_view previous) { return token(index - 1) == previous; };
  const auto precedes = [&](std::string_view next) { return token(index + 1) == next; };
  MarkerSet markers;
  if (word.starts_with("gl_")) {
    markers.set(Marker::GlslSyntax);
  } else if ((word.starts_with("SV_") || word.starts_with("sv_")) && follows(":")) {
    markers.set(Marker::HlslSyntax);
    markers.set(Marker::HlslEntryPoint, token(index - 2) == ")");
  } else if (index == 1 && follows("[") && precedes("(") && isAmong(lowerCase(word), kEntryPointAttributes)) {
    markers = {Marker::HlslSyntax, Marker::HlslEntryPoint};
  } else if (word == "set" && precedes("=") && (follows("(") || follows(",")) && contains("layout")) {
    markers.set(Marker::Vulkan);
  } else if ((word == "sampler" || word == "samplerShadow" || word.starts_with("texture")) && follows("uniform")) {
    markers.set(Marker::Vulkan, token(index + 2) == ";" || token(index + 2) == "[");
  }
  return markers;
}

MarkerSet LineScanner::scanDeclaration(std::string_view line) const {
  const bool isUnindented = !tokens_.empty() && tokens_[0].data() == line.data();
  const bool isLooseVarying = isUnindented && isAmong(token(0), kVaryingKeywords) && !contains("gl_PerVertex") &&
                              !contains(")") && !contains(",");
  const bool isLooseUniform =
      (contains("uniform") || token(0) == "buffer") && !contains("binding") && !contains("push_constant");
  MarkerSet markers;
  markers.set(Marker::Unnumbered, isLooseVarying || isLooseUniform);
  markers.set(Marker::ModernGlsl, isLooseVarying);
  return markers;
}

}  // namespace shaderd::server
