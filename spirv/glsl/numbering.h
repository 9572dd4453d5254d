// Locations, bindings and strides for the variables whose declarations leave them out.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "frontend/model/layout.h"
#include "frontend/model/program.h"

namespace shaderd::spirv {

/// The last declaration of each variable that the source declares, in the order of the first.
std::vector<const Decl*> declaredVariables(const Program& program);

/// Gives out the lowest numbers that no declaration names, in the order in which it is asked.
class Numbering {
 public:
  explicit Numbering(const Program& program);

  std::uint32_t locationOf(const Decl& variable);
  std::uint32_t bindingOf(const Decl& variable);
  std::uint32_t feedbackStride(int buffer) const;

 private:
  /// Ranges of numbers that are in use.
  class Pool {
   public:
    void reserve(std::uint32_t first, std::uint32_t count);
    std::uint32_t take(std::uint32_t count);

   private:
    /// From the first number of each range to its end.
    std::map<std::uint64_t, std::uint64_t> ranges_;
  };

  std::uint32_t locationsIn(const Decl& variable, TypeId type) const;
  /// In OpenGL, each element of an array has its own, but for atomic counters.
  std::uint32_t bindingsIn(const Decl& variable) const;
  /// That of one vertex, and with an implicit length filled in.
  TypeId numberedTypeOf(const Decl& variable) const;
  void reserveFeedback(const Annotations& variable, const Annotations& part, TypeId type);

  const Program& program_;
  std::map<Storage, Pool> locations_;
  /// By descriptor set.
  std::map<int, Pool> bindings_;
  /// By transform feedback buffer.
  std::map<int, Extent> captured_;
};

}  // namespace shaderd::spirv
