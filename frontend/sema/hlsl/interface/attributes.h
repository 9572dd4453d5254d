// Checking attributes against their table, and what those on declarations do.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/sema/hlsl/interface/interface.h"

namespace shaderd::hlsl {

/// An attribute that is in its place and has valid arguments.
struct CheckedAttribute {
  const AttributeInfo* info = nullptr;
  std::vector<ConstantId> arguments;
  SourceRange range;
};

/// Leaves out those that it reports.
std::vector<CheckedAttribute> checkAttributes(Checker& checker, List<syntax::Attribute> attributes, Subject subject);
/// `name` is spelled as in the table.
const CheckedAttribute* findChecked(std::span<const CheckedAttribute> attributes, std::string_view name);
/// Converts a checked attribute to the model's `Attribute`.
Attribute toModel(Checker& checker, const CheckedAttribute& attribute);

/// What is being made of a declaration.
struct InterfaceDraft {
  const Declared& declared;
  Qualifiers& qualifiers;
  Annotations annotations;
};

/// Gives a `vk::` attribute its effect, if it fits the declaration.
void applyVulkanAttribute(Checker& checker, const CheckedAttribute& attribute, InterfaceDraft& draft);
/// Semantics, `register` and `packoffset`.
void applyBindings(Checker& checker, InterfaceDraft& draft);

}  // namespace shaderd::hlsl
