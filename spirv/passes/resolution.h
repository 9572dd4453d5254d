// Works out which global each reference to a resource, and each input that is read anew, stands for.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "spirv/passes/data_flow.h"

namespace shaderd::spirv {

struct Resolution {
  /// What an unresolved instruction is to work on.
  struct Target {
    /// A global variable; or, if the reference is made on the spot, whatever it is made from.
    SpvId root;
    /// Whether the reference is an index into `root`, and that index if it is always the same.
    bool isIndexed = false;
    std::optional<Word> index;
    /// For an input: the part of `root`.
    PartPath path;
  };

  /// An instruction that SPIR-V cannot have as it is.
  struct Obstacle {
    std::uint32_t function;
    Finding finding;
  };

  std::map<FlowSite, Target> targets;
  std::vector<Obstacle> obstacles;
  /// The functions that the values of the obstacles pass through.
  std::set<std::uint32_t> involved;
  /// The resources that are used through a coherent variable.
  std::set<SpvId> coherentResources;
};

/// An offset that varies is an obstacle too, but its finding is only a warning.
Resolution findResolution(const Module& module, const Shader& shader);

/// Replaces the unresolved instructions, all of which must have targets.
void applyResolution(Module& module, Shader& shader, const Resolution& resolution);

}  // namespace shaderd::spirv
