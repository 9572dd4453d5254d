// The matchers and shaders that the end-to-end tests share.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

namespace shaderd::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// For one of `Buffer::errors`.
inline auto errorOn(int line, const std::string& fragment) {
  return AllOf(StartsWith(std::to_string(line) + ": "), HasSubstr(fragment));
}

inline constexpr std::string_view kTintShader = R"(#version 450
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
float unused(float x) { return x; }
void main() {
    float gain = 2.0;
    color = tint * gain;
}
)";

inline constexpr std::string_view kTwoStageShader =
    R"(struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; };
Varyings vertexMain(float4 position : POSITION) {
    Varyings result;
    result.position = position;
    result.uv = position.xy;
    return result;
}
float4 pixelMain(Varyings input) : SV_Target { return input.uv.xyxy; }
)";

}  // namespace shaderd::test
