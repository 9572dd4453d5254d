// Locations, bindings and strides for the variables whose declarations leave them out.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "frontend/model/layout.h"
#include "frontend/model/program.h"
#include "spirv/ir/shader.h"

namespace shaderd::spirv {

/// The last declaration of each variable that the source declares, in the order of the first.
std::vector<const Decl*> declaredVariables(const Program& program);

/// Gives out the lowest numbers that no declaration names, in the order in which it is asked.
class Numbering {
 public:
  explicit Numbering(const Program& program);

  std::uint32_t locationOf(const Decl& variable);
  /// Gives the variable its set and its binding, or leaves the binding to `bindUsed`.
  void bind(Module& module, SpvId id, const Decl& variable);
  /// As in glslang, the bindings that the option has numbered go to the resources in use, and the rest get 0.
  void bindUsed(Shader& shader) const;
  std::uint32_t feedbackStride(int buffer) const;

 private:
  /// Ranges of numbers that are in use.
  class Pool {
   public:
    void reserve(std::uint32_t first, std::uint32_t count);
    std::uint32_t take(std::uint32_t count, std::uint32_t lowest);

   private:
    /// From the first number of each range to its end.
    std::map<std::uint64_t, std::uint64_t> ranges_;
  };

  /// A descriptor set, with a kind of resource if those are numbered apart.
  using BindingSpace = std::pair<int, std::optional<ResourceKind>>;

  struct Request {
    BindingSpace space;
    std::uint32_t base = 0;
    std::uint32_t count = 1;
    SpvId variable;
    Origin origin;
  };

  /// By the source, or else by an option.
  std::optional<int> statedLocationOf(const Decl& variable) const;
  Request requestOf(const Decl& variable) const;
  std::uint32_t locationsIn(const Decl& variable, TypeId type) const;
  /// In OpenGL, each element of an array has its own, but for atomic counters.
  std::uint32_t bindingsIn(const Decl& variable) const;
  /// The variable's type for one vertex, with an implicit length filled in.
  TypeId numberedTypeOf(const Decl& variable) const;
  void reserveFeedback(const Annotations& variable, const Annotations& part, TypeId type);

  const Program& program_;
  std::map<Storage, Pool> locations_;
  std::map<BindingSpace, Pool> bindings_;
  /// For `bindUsed`.
  std::vector<Request> waiting_;
  /// By transform feedback buffer.
  std::map<int, Extent> captured_;
};

}  // namespace shaderd::spirv
