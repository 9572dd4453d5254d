// A whole program in the IR: its entry points and the functions that they reach.
#pragma once

#include <cassert>
#include <string>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/model/options.h"
#include "spirv/ir/summary.h"

namespace shaderd::spirv {

struct ShaderEntry {
  Stage stage = Stage::Any;
  SpvId function;
  std::string name;
  /// The inputs and outputs that it has whether it uses them or not.
  std::vector<SpvId> variables;
  std::vector<Mode> modes;
  Origin origin;
};

/// Its symbols are those of a `Module`. Copies are cheap, since they share the functions.
struct Shader {
  /// The version that it was lowered for: its code is valid in that, and in any later one.
  Version version = Version::V1_0;
  /// Whether the module may have a later version, if it needs one.
  bool mayRaiseVersion = false;
  std::vector<ShaderEntry> entries;
  /// Functions that stay although no entry point reaches them.
  std::vector<SpvId> keptFunctions;
  /// Variables and constants that the host sees, used or not.
  std::vector<SpvId> keptSymbols;
  /// Variables that stay even when the shader is optimized.
  std::vector<SpvId> preservedSymbols;
  std::vector<FunctionRef> functions;
  Needs needs;

  /// The traits that any of its functions has.
  Traits traits() const;
  /// In instructions.
  std::size_t size() const;
};

/// What a pass has to tell the user, before it is put into words at places in files.
struct Finding {
  struct Remark {
    const DiagnosticKind* kind = nullptr;
    Origin origin;
    std::vector<std::string> arguments;
  };

  Remark message;
  std::vector<Remark> notes;
};

/// Knows a shader's functions by their indices in `Shader::functions`. It stays right while they are replaced by others
/// with the same ids.
class CallGraph {
 public:
  explicit CallGraph(const Shader& shader);

  std::uint32_t indexOf(SpvId function) const {
    assert(indices_.at(function.word()) != kAbsent);
    return indices_.at(function.word());
  }
  const SealedFunction& operator[](SpvId function) const { return *shader_.functions[indexOf(function)]; }
  /// `roots` and all that they call, each after its callees.
  std::vector<std::uint32_t> calleesFirst(std::span<const SpvId> roots) const;
  /// The same for the entry points and the kept functions.
  std::vector<std::uint32_t> calleesFirst() const;
  /// The traits of the function and of all that it calls.
  Traits traitsReachedFrom(SpvId function) const;
  /// The global variables that the function and its callees name, each once.
  std::vector<SpvId> variablesReachedFrom(SpvId function) const;

 private:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  const Shader& shader_;
  /// By id.
  std::vector<std::uint32_t> indices_;
};

/// Drops the functions that are neither kept nor reached.
void removeUncalledFunctions(Shader& shader);

}  // namespace shaderd::spirv
