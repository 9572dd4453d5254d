#include "server/ide/assist/swatches.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "frontend/lex/number.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/ide/assist/written_tokens.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kColourWords =
    "color colors colour colours col clr tint tints albedo rgb rgba srgb palette diffuse specular ambient emission "
    "emissive background foreground bg fg red green blue cyan magenta yellow orange purple pink brown gold white black "
    "grey gray";
/// Words which show that a name is no colour, as in `colorWeights`.
constexpr std::string_view kOtherQuantityWords =
    "weight weights coeff coeffs coefficients luma luminance mask matrix mat offset scale to dir direction pos "
    "position "
    "normal coord uv params hsv hsl yuv";
constexpr std::string_view kThreeComponentTypes = "vec3 f16vec3 float3 half3 fixed3 min16float3 real3";
constexpr std::string_view kFourComponentTypes = "vec4 f16vec4 float4 half4 fixed4 min16float4 real4";

using Tokens = std::span<const WrittenToken>;

bool isColourName(std::string_view name) {
  const std::vector<std::string> words = wordsOfName(name);
  const auto hasAnyOf = [&words](std::string_view list) {
    return std::ranges::any_of(words, [list](const std::string& word) { return !word.empty() && isAmong(word, list); });
  };
  return hasAnyOf(kColourWords) && !hasAnyOf(kOtherQuantityWords);
}

/// 0 unless it names a vector that can be a colour.
std::size_t componentCountOf(std::string_view type) {
  if (isAmong(type, kThreeComponentTypes)) {
    return 3;
  }
  return isAmong(type, kFourComponentTypes) ? 4 : 0;
}

std::optional<double> componentOf(const WrittenToken& token) {
  const std::optional<NumberParts> parts = token.is(TokenKind::Number) ? splitNumber(token.text) : std::nullopt;
  if (!parts) {
    return std::nullopt;
  }
  const double value = parts->isFloat ? parts->floating : static_cast<double>(parts->integer);
  return value <= 1 ? std::optional(value) : std::nullopt;
}

/// `tokens` follow an opening parenthesis.
std::optional<Rgba> readComponents(Tokens tokens, std::size_t count) {
  if (count == 0 || tokens.size() < 2 * count) {
    return std::nullopt;
  }
  Rgba colour = {0, 0, 0, 1};
  for (std::size_t index = 0; index < count; ++index) {
    const std::optional<double> value = componentOf(tokens[2 * index]);
    if (!value || !tokens[2 * index + 1].is(index + 1 < count ? TokenKind::Comma : TokenKind::RightParen)) {
      return std::nullopt;
    }
    colour[index] = *value;
  }
  return colour;
}

/// Takes the brackets that `tokens` end with off them, and returns what is inside.
Tokens dropBracketed(Tokens& tokens, TokenKind open, TokenKind close) {
  constexpr std::size_t kLongestInside = 200;
  const bool isClosed = !tokens.empty() && tokens.back().is(close);
  for (std::size_t length = 2; isClosed && length <= std::min(tokens.size(), kLongestInside); ++length) {
    if (const Tokens bracketed = tokens.last(length); bracketed.front().is(open)) {
      tokens = tokens.first(tokens.size() - length);
      return bracketed.subspan(1, length - 2);
    }
  }
  return {};
}

/// Whether what `tokens` end with is a colour, by its name, its semantic, a hint or an annotation.
bool endsWithColour(Tokens tokens) {
  const Tokens annotations = dropBracketed(tokens, TokenKind::Less, TokenKind::Greater);
  if (std::ranges::any_of(annotations, [](const WrittenToken& token) {
        return token.text == "\"color\"" || (token.is(TokenKind::Identifier) && isColourName(token.text));
      })) {
    return true;
  }
  while (true) {
    dropBracketed(tokens, TokenKind::LeftBracket, TokenKind::RightBracket);
    if (tokens.empty() || !tokens.back().is(TokenKind::Identifier)) {
      return false;
    }
    const std::string_view name = tokens.back().text;
    if (isColourName(name) || lowerCase(name).starts_with("sv_target") || name == "gl_FragData") {
      return true;
    }
    const std::string_view before = tokens.size() > 1 ? tokens[tokens.size() - 2].text : "";
    if (before != ":" && (before != "." || name.find_first_not_of("xyzw") != std::string_view::npos)) {
      return false;
    }
    tokens = tokens.first(tokens.size() - 2);
  }
}

/// `tokens` end with the head of a function.
bool returnsColour(Tokens tokens) {
  dropBracketed(tokens, TokenKind::LeftParen, TokenKind::RightParen);
  return endsWithColour(tokens);
}

/// Goes through the tokens once, and keeps for each open parenthesis whether a vector there would be a colour.
class SwatchFinder {
 public:
  explicit SwatchFinder(Tokens tokens) : tokens_(tokens) {}

  std::vector<Swatch> find() && {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_[index].startsLine && (isInDirective_ || tokens_[index].is(TokenKind::Hash))) {
        isInDirective_ = tokens_[index].is(TokenKind::Hash);
        wantsColour_ = {false};
      }
      step(index);
    }
    return std::move(swatches_);
  }

 private:
  std::string_view textAt(std::size_t index) const { return index < tokens_.size() ? tokens_[index].text : ""; }

  void step(std::size_t index) {
    const std::string_view text = textAt(index);
    if (text == "(") {
      openParenthesis(index);
    } else if (text == ")" && wantsColour_.size() > 1) {
      wantsColour_.pop_back();
    } else if (text == "=" || text == "*=" || text == "+=") {
      wantsColour_.back() = endsWithColour(tokens_.first(index));
    } else if (text == "return") {
      wantsColour_.back() = returnsColour_;
    } else if (text == "define" && isInDirective_) {
      wantsColour_.back() = isColourName(textAt(index + 1));
    } else if (text == "{" && textAt(index - 1) != "=") {
      returnsColour_ = depth_ == 0 ? returnsColour(tokens_.first(index)) : returnsColour_;
      wantsColour_ = {false};
    } else if (text == ";" || text == "}") {
      wantsColour_ = {false};
    }
    depth_ = std::max(0, depth_ + (text == "{" ? 1 : 0) - (text == "}" ? 1 : 0));
  }

  void openParenthesis(std::size_t index) {
    const bool isCall = index > 0 && tokens_[index - 1].is(TokenKind::Identifier) && textAt(index - 1) != "return";
    const std::string_view callee = isCall ? textAt(index - 1) : "";
    const std::size_t count = componentCountOf(callee);
    // ShaderLab has `_Tint ("Tint", Color) = (1, 1, 1, 1)`.
    if (textAt(index - 1) == "=" && textAt(index - 2) == ")" && equalsIgnoringCase(textAt(index - 3), "color")) {
      add(index, index, 4);
      add(index, index, 3);
    } else if (wantsColour_.back()) {
      add(index - 1, index, count);
    }
    const bool passesOn = !isCall || count != 0 || isAmong(callee, "mix lerp select");
    wantsColour_.push_back(passesOn ? wantsColour_.back() : isColourName(callee));
  }

  void add(std::size_t first, std::size_t open, std::size_t count) {
    if (const std::optional<Rgba> colour = readComponents(tokens_.subspan(open + 1), count)) {
      swatches_.push_back({{tokens_[first].range.begin, tokens_[open + 2 * count].range.end}, *colour});
    }
  }

  Tokens tokens_;
  std::vector<Swatch> swatches_;
  std::vector<bool> wantsColour_ = {false};
  bool returnsColour_ = false;
  bool isInDirective_ = false;
  int depth_ = 0;
};

/// Three decimals tell all 256 levels of a picker apart.
std::string spellComponent(double value) {
  const long thousandths = std::lround(std::clamp(value, 0.0, 1.0) * 1000);
  std::string text = std::to_string(thousandths / 1000) + "." + std::to_string(1000 + thousandths % 1000).substr(1);
  return text.erase(std::max<std::size_t>(text.find_last_not_of('0') + 1, 3));
}

}  // namespace

std::vector<Swatch> findSwatches(std::string_view text, SourceRange within) {
  return SwatchFinder(readWrittenTokens(text, within)).find();
}

std::optional<std::string> recolour(std::string_view written, const Rgba& colour) {
  constexpr double kHalfLevel = 0.5 / 255 + 1e-6;
  const std::vector<WrittenToken> tokens = readWrittenTokens(written, {0, static_cast<std::uint32_t>(written.size())});
  const std::size_t first = !tokens.empty() && tokens.front().is(TokenKind::Identifier) ? 2 : 1;
  const std::size_t count = tokens.size() > first ? (tokens.size() - first) / 2 : 0;
  const auto before = count == 3 || count == 4 ? readComponents(Tokens(tokens).subspan(first), count) : std::nullopt;
  if (!before) {
    return std::nullopt;
  }
  std::string text(written);
  for (std::size_t index = count; index-- > 0;) {
    const WrittenToken& number = tokens[first + 2 * index];
    if (std::abs(colour[index] - (*before)[index]) > kHalfLevel) {
      const NumberParts parts = *splitNumber(number.text);
      text.replace(number.range.begin, number.range.length(),
                   spellComponent(colour[index]).append(parts.isFloat ? parts.suffix : ""));
    }
  }
  return text;
}

}  // namespace shaderd::server
