// The descriptor set and binding of a resource.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/project/workspace/document.h"

namespace shaderd::server {

struct DescriptorBinding {
  /// Only Vulkan has sets.
  std::optional<std::uint32_t> set;
  std::uint32_t number = 0;
};

/// What a `binding` qualifier or a `vk::binding` attribute asks for.
std::optional<DescriptorBinding> statedBinding(const Program& program, const Decl& variable);
/// What the compiler gives any other resource, by its `register` if it has one. Nothing unless the target is SPIR-V
/// and the shader compiles.
std::optional<DescriptorBinding> automaticBinding(Document& document, const Decl& variable);

/// "set 0, binding 2"
std::string describeBinding(const DescriptorBinding& binding);

}  // namespace shaderd::server
