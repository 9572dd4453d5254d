// Traces values back through a whole shader, to the instructions that made them.
//
// A *copy* is anything that hands a value on unchanged: a phi, a select, a part of a composite, a load of what was
// stored to a local or private variable, a parameter, the result of a call. A *source* is whatever else a trace arrives
// at. The trace tells members and constant indices apart, but not the order of stores nor one call from another, so it
// finds at least the sources that can really occur. Inlining and promotion make it exact.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/support/exact_key.h"
#include "spirv/ir/shader.h"

namespace shaderd::spirv {

/// A value, in the function with that index.
struct FlowSite {
  std::uint32_t function = 0;
  SpvId value;

  auto operator<=>(const FlowSite&) const = default;
};

/// The indices that lead to a part of a value.
using PartPath = SmallVector<Word, 4>;
inline constexpr Word kAnyIndex = UINT32_MAX;

/// The indices of the access chains from a pointer's root to the pointer.
PartPath pathOf(const Module& module, const Function& function, SpvId pointer);

/// Who writes each variable, and who calls each function.
class DataFlow {
 public:
  DataFlow(const Module& module, const Shader& shader);

  const Module& module() const { return module_; }
  const Function& functionOf(FlowSite site) const { return *shader_.functions[site.function]; }
  const Inst& operator[](FlowSite site) const { return functionOf(site)[site.value]; }

 private:
  friend class Trace;

  struct Uses {
    /// By local root: the instructions that may write through it.
    std::unordered_map<SpvId, std::vector<SpvId>> writers;
    std::vector<SpvId> returns;
    std::vector<FlowSite> calls;
  };

  bool isTraced(const Function& function, SpvId pointer) const;
  void noteInstruction(FlowSite site);

  const Module& module_;
  const Shader& shader_;
  CallGraph calls_;
  std::vector<Uses> uses_;
  std::unordered_map<SpvId, std::vector<FlowSite>> globalWriters_;
};

/// One search, which gives each source once.
class Trace {
 public:
  enum class Reach : std::uint8_t { Shader, Function };

  struct Source {
    FlowSite site;
    /// The part of it that is meant.
    PartPath path;
  };

  explicit Trace(const DataFlow& flow, Reach reach = Reach::Shader) : flow_(flow), reach_(reach) {}

  void add(FlowSite site) { add(site, kWhole); }
  void add(FlowSite site, const PartPath& path) { push({Step::Kind::Value, site, path}); }
  /// Goes on with all that a source was computed from.
  void addOperandsOf(FlowSite source);
  std::optional<Source> next();

  /// The functions that the search has passed through.
  const std::set<std::uint32_t>& functions() const { return functions_; }
  bool hasPassedVaryingIndex() const { return hasPassedVaryingIndex_; }
  std::size_t stepCount() const { return seen_.size(); }

 private:
  static inline const PartPath kWhole;

  struct Step {
    enum class Kind : std::uint8_t {
      Value,
      /// What is stored behind the root `site`.
      Contents,
      /// The same for a parameter, but only what its own function stores.
      OwnContents,
      Source,
    };

    Kind kind;
    FlowSite site;
    PartPath path;
  };

  void push(const Step& step);
  void addContents(FlowSite pointer, const PartPath& path);
  /// Returns whether the value is a copy.
  bool followValue(FlowSite site, const PartPath& path);
  bool followComposite(FlowSite site, const PartPath& path);
  bool followCalls(FlowSite site, const PartPath& path);
  void followContents(const Step& step);
  void followWriter(FlowSite writer, SpvId root, const PartPath& path);

  const DataFlow& flow_;
  Reach reach_;
  std::vector<Step> pending_;
  std::unordered_set<ExactKey, ExactKey::Hash> seen_;
  std::set<std::uint32_t> functions_;
  bool hasPassedVaryingIndex_ = false;
};

}  // namespace shaderd::spirv
