#include "spirv/compile.h"

#include <algorithm>
#include <utility>

#include "spirv/lowering.h"
#include "spirv/write/writer.h"

namespace shaderd::spirv {
namespace {

void dropUnusedInputs(const Module& module, Shader& shader) {
  const CallGraph calls(shader);
  for (ShaderEntry& entry : shader.entries) {
    const std::vector<SpvId> used = calls.variablesReachedFrom(entry.function);
    std::erase_if(entry.variables, [&](SpvId variable) {
      return module.storageOf(module.typeOf(variable)) == StorageClass::Input &&
             std::ranges::count(used, variable) == 0;
    });
  }
}

struct Scratch {
  Scratch(const Program& program, const CompileOptions& options) : lowering(program, options) {}

  Lowering lowering;
  std::optional<Writer> writer;
};

}  // namespace

Compilation compile(const Program& program, const CompileOptions& options) {
  const auto scratch = std::make_shared<Scratch>(program, options);
  Lowering& lowering = scratch->lowering;
  std::optional<Shader> shader = lowering.link();
  std::optional<Binary> binary;
  if (shader) {
    optimize(lowering.module(), *shader, options.optimization);
    if (options.dropsUnusedInputs) {
      dropUnusedInputs(lowering.module(), *shader);
    }
    if (lowering.debugInfo() != nullptr) {
      lowering.debugInfo()->describeGlobals(*shader);
    }
    Writer& writer = scratch->writer.emplace(lowering.module(), options.keepsOrigins, lowering.debugInfo());
    const Writer::Result written = writer.write(*shader);
    if (written.failure) {
      lowering.addFinding(*written.failure);
    } else {
      binary = join(written.pieces);
    }
  }
  Compilation compilation = lowering.summary();
  compilation.binary = std::move(binary);
  compilation.scratch = scratch;
  return compilation;
}

std::optional<Binary> optimizeAndWrite(Intermediate intermediate, Optimization goal) {
  optimize(intermediate.module, intermediate.shader, goal);
  Writer writer(intermediate.module, true);
  const Writer::Result written = writer.write(intermediate.shader);
  return written.failure ? std::nullopt : std::optional(join(written.pieces));
}

}  // namespace shaderd::spirv
