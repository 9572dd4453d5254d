#include "spirv/run/device/defaults.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"

namespace shaderd::spirv::run {
namespace {

constexpr double kFramesPerSecond = 60;

/// The words of an identifier in lower case, with a space before and behind each: " u light pos " for "u_lightPos0".
std::string wordsOfName(std::string_view name) {
  const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string words = " ";
  for (std::size_t index = 0; index < name.size(); ++index) {
    const bool isLetter = isLower(lowerLetter(name[index]));
    const bool followsLower = index > 0 && isLower(name[index - 1]);
    const bool precedesLower = index + 1 < name.size() && isLower(name[index + 1]);
    if ((!isLetter || (!isLower(name[index]) && (followsLower || precedesLower))) && words.back() != ' ') {
      words += ' ';
    }
    if (isLetter) {
      words += lowerLetter(name[index]);
    }
  }
  return words + ' ';
}

/// `signs` is a list of words, in which `_` joins those that must stand together.
bool hasAnyMarker(const std::string& words, std::string_view signs) {
  while (!signs.empty()) {
    std::string sign = std::string(" ").append(takeWord(signs)).append(" ");
    std::ranges::replace(sign, '_', ' ');
    if (words.find(sign) != std::string::npos) {
      return true;
    }
  }
  return false;
}

template <typename Value>
struct Convention {
  std::string_view signs;
  Value value;
};

/// The first row that fits counts.
template <typename Value, std::size_t Count>
Value findConvention(const std::array<Convention<Value>, Count>& rows, std::string_view name, Value otherwise) {
  const std::string words = wordsOfName(name);
  const auto row = std::ranges::find_if(rows, [&](const auto& each) { return hasAnyMarker(words, each.signs); });
  return row != rows.end() ? row->value : otherwise;
}

constexpr auto kUniformConventions = std::to_array<Convention<Meaning>>({
    {"scale speed strength intensity factor multiplier", Meaning::Other},
    {"st", Meaning::Tiling},
    {"offset offsets bias shift jitter flags mode index debug cutoff threshold date", Meaning::Nothing},
    {"delta dt timedelta deltatime frametime", Meaning::TimeStep},
    {"frame_rate fps", Meaning::FrameRate},
    {"time timer seconds elapsed", Meaning::Time},
    {"frame framecount frameindex", Meaning::Frame},
    {"mouse cursor pointer", Meaning::Mouse},
    {"channel_resolution texture_size tex_size", Meaning::TextureSize},
    {"texel texelsize pixel_size inv_resolution inverse_resolution inv_screen rcp_frame", Meaning::PixelSize},
    {"aspect", Meaning::Aspect},
    {"resolution res rendersize viewport screen_size screen_params output_size window_size dimensions", Meaning::Size},
    {"count num length len n size elements", Meaning::Count},
    {"color colour col tint albedo diffuse specular", Meaning::Colour},
    {"dir direction normal", Meaning::Direction},
    {"pos position eye camera cam", Meaning::Position},
    {"roughness metallic metalness smoothness glossiness ambient radius amount mix blend", Meaning::Half},
    {"gamma", Meaning::Gamma},
    {"shininess", Meaning::Shininess},
    {"near znear", Meaning::Near},
    {"far zfar", Meaning::Far},
});

constexpr Ramp kCoordinates = {{0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}};
constexpr Ramp kPositions = {{-1, -1, 0, 1}, {2, 0, 0, 0}, {0, 2, 0, 0}};

constexpr auto kVaryingConventions = std::to_array<Convention<Ramp>>({
    {"uv uvw st tc texcoord texcoords tex coord coords", kCoordinates},
    // A gentle bulge, on which light shows.
    {"normal norm nrm n", {{-0.6, -0.6, 0.8, 0}, {1.2, 0, 0, 0}, {0, 1.2, 0, 0}}},
    {"bitangent binormal", {{0, 1, 0, 1}, {}, {}}},
    {"tangent", {{1, 0, 0, 1}, {}, {}}},
    {"color colour col tint", {{0.5, 0.5, 1, 1}, {0.5, 0, -0.5, 0}, {0, 0.5, 0, 0}}},
    {"pos position", kPositions},
    {"light", {{1.5, 1.5, 2, 0}, {-2, 0, 0, 0}, {0, -2, 0, 0}}},
    {"view eye dir direction ray", {{1, 1, 2, 0}, {-2, 0, 0, 0}, {0, -2, 0, 0}}},
    {"alpha opacity", {{1, 1, 1, 1}, {}, {}}},
});

}  // namespace

Meaning meaningOfUniform(std::string_view name) {
  return findConvention(kUniformConventions, name, Meaning::Other);
}

std::string_view sourceOf(Meaning meaning) {
  if (meaning == Meaning::Other || meaning > Meaning::Mouse) {
    return "";
  }
  const std::string_view ofOthers = meaning == Meaning::Mouse ? "mouse" : "size";
  return meaning <= Meaning::FrameRate ? "time" : ofOthers;
}

Vector4 defaultUniform(Meaning meaning, const Inputs& inputs, std::uint64_t count) {
  const auto all = [](double value) { return Vector4{value, value, value, value}; };
  const auto width = static_cast<double>(inputs.size[0]);
  const auto height = static_cast<double>(inputs.size[1]);
  switch (meaning) {
    case Meaning::Time:
      return all(inputs.time);
    case Meaning::TimeStep:
      return all(1 / kFramesPerSecond);
    case Meaning::Frame:
      return all(inputs.frame ? static_cast<double>(*inputs.frame) : std::round(inputs.time * kFramesPerSecond));
    case Meaning::FrameRate:
      return all(kFramesPerSecond);
    case Meaning::Size:
      return {width, height, 1, 1};
    case Meaning::PixelSize:
      return {1 / width, 1 / height, width, height};
    case Meaning::Aspect:
      return all(width / height);
    case Meaning::Mouse:
      return inputs.mouse;
    case Meaning::TextureSize:
      return {kPatternSide, kPatternSide, 1, 1};
    case Meaning::Count:
      return all(static_cast<double>(count));
    case Meaning::Direction:
      return {0.36, 0.48, 0.8, 0};
    case Meaning::Position:
      return {0.5, 0.5, 2, 1};
    case Meaning::Tiling:
      return {1, 1, 0, 0};
    case Meaning::Nothing:
      return all(0);
    case Meaning::Half:
      return all(0.5);
    case Meaning::Gamma:
      return all(2.2);
    case Meaning::Shininess:
      return all(32);
    case Meaning::Near:
      return all(0.1);
    case Meaning::Far:
      return all(100);
    default:
      return all(1);
  }
}

Ramp defaultVarying(std::string_view name, Word componentCount) {
  return findConvention(kVaryingConventions, name, componentCount == 3 ? kPositions : kCoordinates);
}

Sampler defaultSampler(std::string_view name) {
  const std::string words = wordsOfName(name);
  Sampler sampler{.isLinear = !hasAnyMarker(words, "point nearest")};
  if (hasAnyMarker(words, "clamp mirror")) {
    sampler.wrap = hasAnyMarker(words, "clamp") ? Sampler::Wrap::Clamp : Sampler::Wrap::Mirror;
  }
  return sampler;
}

}  // namespace shaderd::spirv::run
