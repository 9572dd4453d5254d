// What the offsets of HLSL's `Sample` methods are computed from. Vulkan wants them constant, and they often are once
// functions are inlined and loops unrolled.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// Looks into every body, so it is made only for a module that has been found to need it.
class OffsetSources {
 public:
  explicit OffsetSources(Context& context);

  /// Whether an offset depends on the function's arguments, or on its result.
  bool needsInlining(const Decl& definition) const { return inlined_.contains(definition.body); }
  /// Whether an offset depends on this local of the current body.
  bool has(LocalId local) const { return locals_.contains(&context_.body()[local]); }
  /// Whether `value` can stand for such a local throughout: it is a constant, and nothing writes the local.
  bool canStandFor(LocalId local, const Value& value) const;
  /// The value of an expression of the current body, if an offset depends on it and it is known here.
  ConstantId valueOf(ExprId id) const;

 private:
  /// An expression, with the function that it is in.
  using Use = std::pair<const Decl*, ExprId>;

  void survey(const Decl& function);
  void follow(const Decl& function, ExprId id);
  void followLocal(const Decl& function, LocalId id);
  void followResult(const Decl& callee);
  ConstantId valueOfLocal(const Expr& use) const;
  ConstantId valueOfGlobal(const Expr& use) const;

  Context& context_;
  std::vector<Use> pending_;
  /// By the body of the callee.
  std::unordered_map<const Body*, std::vector<Use>> calls_;
  std::unordered_set<DeclId> writtenGlobals_;
  std::unordered_set<const Expr*> expressions_;
  std::unordered_set<const Local*> locals_;
  std::unordered_set<const Body*> inlined_;
  std::unordered_set<const Body*> followedResults_;
};

}  // namespace shaderd::spirv
