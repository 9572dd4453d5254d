// Takes shaders from text to the engine, for its tests.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "spirv/run/run.h"
#include "tests/spirv/execution/device.h"

namespace shaderd::test {

namespace run = spirv::run;

/// The name's extension tells the language and the stage: ".comp", ".frag", ".hlsl" (compute) or ".ps.hlsl". A shader
/// with "gl_FragColor" is OpenGL's. Throws if the shader has errors.
spirv::Intermediate lowerShader(const std::string& name, const std::string& source);

/// Reads `{"groups", "values", "bindings"}`.
run::Inputs inputsOf(const std::string& json);

/// As "CODE: MESSAGE".
std::vector<std::string> messagesOf(const std::vector<spirv::Finding>& findings);

/// The "values" of a dispatch that must have no findings.
run::Json valuesAfter(const std::string& name, const std::string& source, const std::string& inputs = "{}");

/// Buffer 0 after the engine has done what `runOnDevice` does. The shader calls its textures `texture0` and so on.
Words runOnEngine(const spirv::Intermediate& shader, const Dispatch& dispatch);

inline run::Json json(const char* text) {
  return run::Json::parse(text);
}

}  // namespace shaderd::test
