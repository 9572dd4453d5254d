// Locals, parameters and statics that hold resources, and what must be inlined or unrolled to tell which they hold.
#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

class HlslResourceVariables final : public ResourceVariables {
 public:
  explicit HlslResourceVariables(Context& context);

  Place declare(TypeId type, std::string_view name, bool isStatic) override;
  bool needsInlining(const Decl& definition) override;
  bool lowerLoop(const Stmt& loop) override;

 private:
  Place declareParts(TypeId type, const std::string& name, bool isStatic);
  bool mayChooseByArgument(const Decl& definition) const;
  bool touchesChangingStatic(const Decl& definition) const;

  Context& context_;
  /// The statics that hold resources and that some function writes.
  std::unordered_set<DeclId> changingStatics_;
  bool someFunctionChooses_ = false;
  /// What `needsInlining` has answered.
  std::unordered_map<DeclId, bool> verdicts_;
};

}  // namespace shaderd::spirv
