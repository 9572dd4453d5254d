// The generator's front door: a checked program becomes a module.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frontend/model/program.h"
#include "spirv/module/binary.h"
#include "spirv/passes/optimize.h"

namespace shaderd::spirv {

enum class DebugInfo : std::uint8_t {
  None,
  /// NonSemantic.Shader.DebugInfo.100: files with their text, lines, scopes, types, variables and inlined calls.
  SourceLevel,
  /// The same without the text of the files.
  SourceLevelWithoutText,
};

struct CompileOptions {
  /// Keeps only the entry point of this name. Empty for all that the program has.
  std::string entryPoint;
  /// Also generates the functions that no entry point reaches. The program then needs no entry point.
  bool keepsUncalled = false;
  /// If set, only those of them that stand in a file of this path.
  const SourceFile* uncalledFile = nullptr;
  Optimization optimization = Optimization::None;
  /// Listings and debug information need them. They take nearly as much memory as the code.
  bool keepsOrigins = true;
  DebugInfo debugInfo = DebugInfo::None;
  /// Debug information names the files below this folder relative to it.
  std::string sourceFolder;
  /// Whether the inputs that no code reads leave the interface, as other compilers' optimizers have it.
  bool dropsUnusedInputs = false;

  bool operator==(const CompileOptions&) const = default;
};

struct Compilation {
  /// Absent if `reports` has an error. Its origins hold until the unit's next edit.
  std::optional<Binary> binary;
  /// What keeps a valid program from becoming SPIR-V, and warnings.
  std::vector<Report> reports;
  /// The first entry point's, if there is one.
  std::string entryPoint;
  Stage stage = Stage::Any;
  /// The generator's memory. It is freed with the result, so that a command that then ends need not free it at all.
  std::shared_ptr<const void> scratch;
};

/// `program` is that of a unit that is up to date and has no errors. Runs on the unit's thread.
Compilation compile(const Program& program, const CompileOptions& options = {});

/// A legal shader with a module of its own, which refers to no program and so can go to another thread.
struct Intermediate {
  Module module;
  Shader shader;
};

/// Optimizes and writes it, with origins. Nothing if the result is too large.
std::optional<Binary> optimizeAndWrite(Intermediate intermediate, Optimization goal);

}  // namespace shaderd::spirv
