#include "spirv/glsl/numbering.h"

#include <algorithm>

#include "frontend/model/per_vertex.h"
#include "frontend/support/round_up.h"

namespace shaderd::spirv {

std::vector<const Decl*> declaredVariables(const Program& program) {
  std::vector<const Decl*> variables;
  for (const auto& item : program.items) {
    for (const auto& declaration : item->declarations) {
      const bool isFirstInSource = !declaration->first || program.itemOf(declaration->first) == nullptr;
      if (declaration->kind == DeclKind::Variable && isFirstInSource) {
        variables.push_back(&program.definitionOf(declaration->canonical()));
      }
    }
  }
  return variables;
}

void Numbering::Pool::reserve(std::uint32_t first, std::uint32_t count) {
  std::uint64_t& end = ranges_[first];
  end = std::max(end, std::uint64_t{first} + count);
}

std::uint32_t Numbering::Pool::take(std::uint32_t count) {
  std::uint64_t free = 0;
  auto range = ranges_.begin();
  for (; range != ranges_.end() && range->first < free + count; ++range) {
    free = std::max(free, range->second);
  }
  // A range that ends where this one starts grows, which keeps the search short.
  if (range != ranges_.begin() && std::prev(range)->second == free) {
    std::prev(range)->second += count;
  } else {
    ranges_[free] = free + count;
  }
  return static_cast<std::uint32_t>(free);
}

Numbering::Numbering(const Program& program) : program_(program) {
  for (const Decl* variable : declaredVariables(program)) {
    const Annotations& annotations = program.annotationsOf(variable->qualifiers);
    Pool& locations = locations_[variable->qualifiers.storage];
    if (annotations.location) {
      locations.reserve(*annotations.location, locationsIn(*variable, numberedTypeOf(*variable)));
    }
    if (annotations.binding) {
      bindings_[annotations.set.value_or(0)].reserve(*annotations.binding, bindingsIn(*variable));
    }
    reserveFeedback(annotations, annotations, variable->type);
    for (const Field& field : program.types[program.types.innermost(variable->type)].fields) {
      const Annotations& member = program.annotationsOf(field.qualifiers);
      if (member.location) {
        locations.reserve(*member.location, locationsIn(*variable, field.type));
      }
      reserveFeedback(annotations, member, field.type);
    }
  }
}

void Numbering::reserveFeedback(const Annotations& variable, const Annotations& part, TypeId type) {
  if (!part.xfbOffset || program_.types[program_.types.innermost(type)].isBlock()) {
    return;
  }
  const Extent extent = Layouts(program_).extentOf(type, {Packing::Direct3dStructured});
  Extent& captured = captured_[part.xfbBuffer.value_or(variable.xfbBuffer.value_or(0))];
  captured.size = std::max<std::uint32_t>(captured.size, *part.xfbOffset + extent.size);
  captured.alignment = std::max(captured.alignment, extent.alignment);
}

std::uint32_t Numbering::feedbackStride(int buffer) const {
  const std::map<int, std::uint32_t>& strides = program_.linkage.feedbackStrides;
  if (const auto stated = strides.find(buffer); stated != strides.end() && stated->second != 0) {
    return stated->second;
  }
  const auto captured = captured_.find(buffer);
  return captured != captured_.end() ? roundUp(captured->second.size, captured->second.alignment) : 0;
}

TypeId Numbering::numberedTypeOf(const Decl& variable) const {
  const TypeId id = typeOfOneVertex(program_, variable);
  const Type& type = program_.types[id];
  return id == variable.type && type.isUnsizedArray()
             ? program_.types.array(type.element, program_.implicitLength(variable.canonical()))
             : id;
}

std::uint32_t Numbering::locationsIn(const Decl& variable, TypeId type) const {
  switch (variable.qualifiers.storage) {
    case Storage::Input:
    case Storage::Output:
      return countLocations(program_.types, type);
    case Storage::Uniform:
      return countUniformLocations(program_.types, type);
    default:
      return 1;
  }
}

std::uint32_t Numbering::bindingsIn(const Decl& variable) const {
  const TypeTable& types = program_.types;
  std::uint64_t count = 1;
  if (program_.options.api != Api::Vulkan &&
      types[types.innermost(variable.type)].object != ObjectKind::AtomicCounter) {
    for (TypeId type = numberedTypeOf(variable); types[type].isArray(); type = types[type].element) {
      count = std::min<std::uint64_t>(count * std::max(types[type].count, 1U), INT32_MAX);
    }
  }
  return static_cast<std::uint32_t>(count);
}

std::uint32_t Numbering::locationOf(const Decl& variable) {
  if (const std::optional<int> location = program_.annotationsOf(variable.qualifiers).location) {
    return static_cast<std::uint32_t>(*location);
  }
  return locations_[variable.qualifiers.storage].take(std::max(locationsIn(variable, numberedTypeOf(variable)), 1U));
}

std::uint32_t Numbering::bindingOf(const Decl& variable) {
  const Annotations& annotations = program_.annotationsOf(variable.qualifiers);
  return annotations.binding ? static_cast<std::uint32_t>(*annotations.binding)
                             : bindings_[annotations.set.value_or(0)].take(bindingsIn(variable));
}

}  // namespace shaderd::spirv
