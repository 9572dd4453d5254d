// The functions of a shader, each lowered when it is first reached and kept until an edit touches it.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "frontend/model/program.h"
#include "spirv/ir/shader.h"

namespace shaderd::spirv {

class Context;

/// Lowering a function reads declarations, and the bodies that an `ActivationScope` opens. It adds symbols, which are
/// harmless if unused, and changes nothing else. So it depends on just those bodies, as long as the declarations stay.
class FunctionCache {
 public:
  /// Writes a function's parameters and code. It may run again after an edit, so it must hold no pointer into an item.
  using WriteBody = std::function<void()>;

  explicit FunctionCache(Context& context) : context_(context) {}

  /// Declares a function for the current stage. `definition` is the one in the source that it stands for.
  SpvId add(DeclId definition, SpvId returnType, FunctionControl control, WriteBody writeBody);
  DeclId definitionOf(SpvId function) const { return records_.at(function).definition; }
  std::size_t size() const { return records_.size(); }

  /// Adds to the shader `roots` and all that they call, breadth first, unless it has them.
  void collect(std::span<const SpvId> roots, Shader& shader, std::vector<Finding>& findings);
  /// Starts on a new shader.
  void beginCollection() { ++collection_; }
  /// Whether the present collection has a function that stands for the definition.
  bool hasCollected(DeclId definition) const;

  /// Drops the code that was made from any of these items, which are sorted.
  void forget(std::span<const std::uint32_t> items);
  /// How often a function was lowered.
  std::size_t loweredCount() const { return loweredCount_; }

 private:
  struct Record {
    DeclId definition;
    SpvId returnType;
    FunctionControl control = FunctionControl::None;
    Stage stage = Stage::Any;
    WriteBody writeBody;

    /// Null until it is lowered, and if that fails.
    FunctionRef code;
    std::vector<std::uint32_t> itemsRead;
    std::vector<Finding> findings;
    std::uint32_t lastCollection = 0;
  };

  /// Gives the function's callees, which a failure leaves no other record of.
  std::vector<SpvId> lower(SpvId id, Record& record);
  void prefetchBodyOf(SpvId function) const;

  Context& context_;
  std::unordered_map<SpvId, Record> records_;
  /// By `DeclId`: the last collection that had it.
  std::vector<std::uint32_t> definitionCollections_;
  std::uint32_t collection_ = 0;
  std::size_t loweredCount_ = 0;
};

}  // namespace shaderd::spirv
