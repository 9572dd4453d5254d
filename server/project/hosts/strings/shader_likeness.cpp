#include "server/project/hosts/strings/shader_likeness.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/hosts/reading.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kGlslTypeWords =
    "vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 mat4 sampler2D samplerCube sampler3D";
constexpr std::string_view kGlslQualifierWords = "uniform varying attribute precision layout";
constexpr std::string_view kOtherOpeningWords =
    "in out flat highp mediump lowp const struct void float int uint bool float2 float3 float4 float4x4 half4 static "
    "cbuffer groupshared typedef SamplerState ConstantBuffer";
constexpr std::string_view kDirectiveWords = "version extension define include if ifdef ifndef pragma line";

class LikenessJudge {
 public:
  explicit LikenessJudge(std::string_view text) {
    NameTable names;
    const std::string terminated(text);
    Lexer lexer(names, terminated, 0, true);
    lexer.setSkimming(true);
    for (Token token = lexer.next(); !token.is(TokenKind::EndOfFile); token = lexer.next()) {
      const std::string_view word = text.substr(token.range.begin, token.range.length());
      isInDirective_ = token.startsLine() ? word == "#" : isInDirective_;
      add(word);
      recent_ = {word, recent_[0]};
    }
  }

  /// Prose that quotes a shader neither starts nor ends as code does, and a C program has none of a shader's words.
  ShaderLikeness verdict() && {
    likeness_.isBalanced &= depth_ == 0;
    const bool endsLikeCode =
        isInDirective_ || isAmong(recent_[0], "} ;") || recent_[0] == kHoleName || !likeness_.isBalanced;
    const bool hasGlsl =
        likeness_.hasVersion ? likeness_.hasGlobals : hasGlslWord_ && (likeness_.hasEntryPoint || hasGlslFunction_);
    if (startsLikeCode_ && likeness_.hasVersion && hasGlsl) {
      likeness_.language = Language::Glsl;
    } else if (startsLikeCode_ && endsLikeCode && !isOtherLanguage_ && (hasHlslEntryPoint_ || hasGlsl)) {
      likeness_.language = hasHlslEntryPoint_ ? Language::Hlsl : Language::Glsl;
    }
    likeness_.hasEntryPoint |= hasHlslEntryPoint_;
    return likeness_;
  }

 private:
  void add(std::string_view word) {
    if (++count_ <= 2) {
      addOpening(word);
    }
    if (isInDirective_) {
      followConditional(recent_[0] == "#" ? word : "");
      hasGlslWord_ |= recent_[1] == "include" && recent_[0] == "<" && word.find('_') != std::string_view::npos &&
                      word != "metal_stdlib";
      return;
    }
    if (word == "{") {
      const bool isFunction = depth_ == 0 && (recent_[0] == ")" || recent_[1] == ":") && !functionName_.empty() &&
                              !isAmong(functionName_, "if for while switch");
      likeness_.hasGlobals |= isFunction;
      likeness_.hasEntryPoint |= isFunction && isAmong(functionName_, "main mainImage");
      hasGlslFunction_ |= isFunction && isAmong(returnType_, kGlslTypeWords);
      ++depth_;
    } else if (word == "}") {
      likeness_.isBalanced &= --depth_ >= 0;
    } else if (word == "(" && depth_ == 0 && parentheses_++ == 0) {
      functionName_ = recent_[0];
      returnType_ = recent_[1];
      hasHlslEntryPoint_ |= recent_[0] == "numthreads" && recent_[1] == "[";
    } else if (word == ")" && depth_ == 0) {
      parentheses_ = std::max(0, parentheses_ - 1);
    } else if (isLetter(word.front())) {
      addName(word, depth_ == 0 && parentheses_ == 0);
    }
  }

  /// Each branch may open the same brace.
  void followConditional(std::string_view directive) {
    if (isAmong(directive, "if ifdef ifndef")) {
      depthsAtIf_.push_back(depth_);
    } else if (isAmong(directive, "elif else") && !depthsAtIf_.empty()) {
      depth_ = depthsAtIf_.back();
    } else if (directive == "endif" && !depthsAtIf_.empty()) {
      depthsAtIf_.pop_back();
    }
  }

  void addOpening(std::string_view word) {
    if (count_ == 1) {
      startsLikeCode_ = isAmong(word, kGlslTypeWords) || isAmong(word, kGlslQualifierWords) ||
                        isAmong(word, kOtherOpeningWords) || word == kHoleName || word == "[" ||
                        word.starts_with("Texture") || word.starts_with("RW") || word.ends_with("Buffer");
    } else if (recent_[0] == "#") {
      startsLikeCode_ = isAmong(word, kDirectiveWords);
      likeness_.hasVersion = word == "version";
    }
  }

  void addName(std::string_view word, bool isAtTopLevel) {
    const bool isQualifier = isAtTopLevel && isAmong(word, kGlslQualifierWords);
    const bool isInterface = isAtTopLevel && isAmong(word, "in out flat layout");
    likeness_.hasGlobals |= isQualifier || isInterface;
    likeness_.needsVersion |= isInterface;
    hasGlslWord_ |= isQualifier || word.starts_with("gl_") || (word.size() >= 4 && isAmong(word, kGlslTypeWords));
    likeness_.writesPosition |= word == "gl_Position";
    likeness_.usesFragmentBuiltins |= word.starts_with("gl_Frag") || word == "discard";
    hasHlslEntryPoint_ |= recent_[0] == ":" && depth_ <= 1 && lowerCase(word).starts_with("sv_");
    isOtherLanguage_ |= isAmong(word, "metal __kernel std glm");
  }

  ShaderLikeness likeness_;
  /// The tokens before the present one, the nearest first.
  std::array<std::string_view, 2> recent_;
  std::string_view functionName_;
  std::string_view returnType_;
  std::size_t count_ = 0;
  int depth_ = 0;
  std::vector<int> depthsAtIf_;
  int parentheses_ = 0;
  bool isInDirective_ = false;
  bool startsLikeCode_ = false;
  bool hasGlslWord_ = false;
  bool hasGlslFunction_ = false;
  bool hasHlslEntryPoint_ = false;
  bool isOtherLanguage_ = false;
};

}  // namespace

ShaderLikeness judgeShaderText(std::string_view text) {
  return LikenessJudge(text).verdict();
}

bool mayHoldShaders(std::string_view program) {
  constexpr std::size_t kSample = 64 << 10;
  constexpr std::size_t kLongestMeanLine = 1000;
  const std::string_view middle = program.substr(program.size() / 2, kSample);
  if (middle.size() == kSample &&
      static_cast<std::size_t>(std::ranges::count(middle, '\n')) < kSample / kLongestMeanLine) {
    return false;
  }
  constexpr auto kMarkers = std::to_array<std::string_view>(
      {"vec2", "vec3", "vec4", "#version", "gl_", "glsl", "GLSL", "hlsl", "HLSL", "SV_", "numthreads", "x-shader"});
  return std::ranges::any_of(
      kMarkers, [program](std::string_view marker) { return program.find(marker) != std::string_view::npos; });
}

std::optional<Stage> stageFromStringName(std::string_view name, const ShaderLikeness& likeness) {
  // A `computeShader` may well be a fragment shader that computes, and a real one shows its stage in its text.
  constexpr auto kWords = std::to_array<std::pair<std::string_view, Stage>>({
      {"vertex vert vs vsh vshader", Stage::Vertex},
      {"fragment frag fs fsh fshader pixel ps", Stage::Fragment},
      {"geometry geom gs", Stage::Geometry},
      {"tcs tesc control", Stage::TessellationControl},
      {"tes tese evaluation eval", Stage::TessellationEvaluation},
  });
  std::optional<Stage> stage;
  const std::vector<std::string> words = wordsOfName(name);
  const bool namesTessellation =
      std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("tes") || word == "tcs"; });
  for (const std::string& word : words) {
    for (const auto& [spellings, named] : kWords) {
      const bool isTessellation = named == Stage::TessellationControl || named == Stage::TessellationEvaluation;
      stage = !word.empty() && isAmong(word, spellings) && (namesTessellation || !isTessellation) ? named : stage;
    }
  }
  const bool isContradicted = stage == Stage::Fragment ? likeness.writesPosition : likeness.usesFragmentBuiltins;
  return isContradicted ? std::nullopt : stage;
}

}  // namespace shaderd::server
