// The passes. Each is in the file of its name, and gives a new function, or shader, that does the same.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "spirv/ir/shader.h"

namespace shaderd::spirv {

/// Gives the body that a call of a function is to be replaced by, or null for a call that stays.
using InliningPolicy = std::function<const Function*(SpvId callee)>;

/// Also inlines the calls in what it inlines. Each takes its callee's size from `room`, or stays a call if
/// that is too little. The growth would be no measure of the work, since a callee that only passes a value on adds
/// nothing.
Function inlineCalls(Module& module, const Function& function, const CallGraph& calls, const InliningPolicy& policy,
                     std::size_t& room);

/// What the rest of a shader does with a private variable.
enum class PrivateUse : std::uint8_t {
  /// Nothing writes it, so it is its initializer.
  Constant,
  /// Only entry points name it, and each starts with a fresh one.
  Local,
};

using PrivateUses = std::unordered_map<SpvId, PrivateUse>;

PrivateUses findPrivateUses(const Module& module, const Shader& shader);

/// Replaces private variables with their constants, and with local variables.
Function localizePrivates(Module& module, const Function& function, const PrivateUses& uses);

/// Gives each member of a local struct, and each element of a local array, a variable of its own where no index varies.
Function splitAggregates(Module& module, const Function& function);

/// Replaces the local variables that are only loaded and stored with SSA values.
Function promoteVariables(Module& module, const Function& function);

/// Reads uniforms and inputs where they are, in place of local copies that are never changed. Gives nothing if there is
/// no such copy.
std::optional<Function> propagateCopies(Module& module, const Function& function);

struct SimplifyOptions {
  /// Unset where execution modes ask for exact rounding, denormals or signed zeros.
  bool changesFloats = true;
};

/// Folds constants, identities and branches, computes each value once, and forwards stores to loads.
Function simplify(Module& module, const Function& function, const SimplifyOptions& options = {});

/// Removes the instructions, components, stores and constructs that nothing observes.
Function removeDeadCode(Module& module, const Function& function);

/// Removes the stores to private and shared variables that nothing reads.
void removeUnreadGlobals(Module& module, Shader& shader);

/// Turns a block that is only left from ifs into nested ifs.
Function dissolveBlocks(Module& module, const Function& function);

/// Computes both arms of an if that does next to nothing, and selects.
Function convertIfs(Module& module, const Function& function, Version version);

/// One more than the iterations of the longest loop that is unrolled, for its last test.
inline constexpr std::uint32_t kMaxTripCount = 1025;

/// Gives the highest trip count for which a loop is to be unrolled.
using UnrollingPolicy = std::function<std::uint32_t(SpvId loop)>;

/// Copies the body of a loop once for each iteration, if its trip count is known and the function stays within
/// `maxSize` instructions. Gives nothing if no loop is such.
std::optional<Function> unrollLoops(Module& module, const Function& function, const UnrollingPolicy& policy,
                                    std::size_t maxSize);

/// SPIR-V lets a branch leave only the innermost loop, or a switch within that. Further out, a flag passes the exit on.
/// Gives nothing if no exit needs that.
std::optional<Function> flattenExits(Module& module, const Function& function);

}  // namespace shaderd::spirv
