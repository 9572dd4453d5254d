// Generated shaders of any size, for the benchmarks.
#pragma once

#include <string>

namespace shaderd::benchmarks {

/// Declares the macro `GAIN` and the struct `Surface`, which every generated function uses.
std::string glslPrelude();
/// About this many lines of functions, each of which calls the one before. They hold `/*cursor N*/` to type at.
std::string glslFunctions(int lineCount);
/// A fragment shader in which every function is reached.
std::string glslShader(int lineCount);
/// A fragment shader that is one function.
std::string glslLongFunction(int lineCount);

/// One of the headers of an engine: 800 lines of HLSL. Each template has two instances.
std::string hlslEngineHeader(int number, int functionsPerTemplate);

}  // namespace shaderd::benchmarks
