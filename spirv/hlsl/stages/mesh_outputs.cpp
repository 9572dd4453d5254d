// The places of a mesh shader's vertices, primitives and indices.
#include <algorithm>
#include <array>

#include "spirv/hlsl/stages/mesh_stages.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {

Place MeshOutputs::declare(StageVariables& variables, const hlsl::SignaturePort& port, TypeId type) {
  const auto key = static_cast<std::uint32_t>(parts_.size());
  parts_.push_back({&variables, &port});
  return {.kind = Place::Kind::Custom, .type = type, .handler = this, .key = key};
}

Place MeshOutputs::declareIndices(TypeId type) {
  constexpr std::array kByCorners = {BuiltIn::PrimitivePointIndicesEXT, BuiltIn::PrimitiveLineIndicesEXT,
                                     BuiltIn::PrimitiveTriangleIndicesEXT};
  Module& module = context_.module;
  const bool isFlat = usesNvidiaMeshes(context_);
  const Type& element = context_[context_[type].element];
  if (!isFlat &&
      (element.isMatrix() || !element.isNumeric() || !isInteger(element.scalar) || widthOf(element.scalar) != 32)) {
    context_.unsupported("indices that are not 32-bit integers");
  }
  if (element.componentCount > kByCorners.size()) {
    context_.unsupported("a primitive with more than three indices");
  }
  const TypeId stored = isFlat ? context_.program.types.array(kUintType, context_[type].componentCount) : type;
  const SpvId variable = module.addVariable(StorageClass::Output, context_.types.lower(stored));
  const std::uint32_t corners = element.componentCount;
  module.name(variable, "out.indices");
  module.decorate(variable, Decoration::BuiltIn,
                  {isFlat ? BuiltIn::PrimitiveIndicesNV : kByCorners[std::clamp(corners, 1U, 3U) - 1]});
  if (!isFlat) {
    return placeAt(context_, variable, type);
  }
  const auto key = static_cast<std::uint32_t>(parts_.size());
  parts_.push_back({.flatIndices = placeAt(context_, variable, stored)});
  return {.kind = Place::Kind::Custom, .type = type, .handler = this, .key = key};
}

Place MeshOutputs::childOf(const Place& place, std::uint32_t index) {
  Part& parent = parts_[place.key];
  const auto [found, isNew] = parent.children.try_emplace(index, static_cast<std::uint32_t>(parts_.size()));
  if (isNew) {
    parts_.push_back({parent.variables, parent.port, parent.path});
    parts_.back().path.push_back(index);
  }
  Place child = place;
  child.key = found->second;
  child.type = partType(context_[place.type], index);
  return child;
}

std::optional<Place> MeshOutputs::field(const Place& place, std::uint32_t index) {
  return childOf(place, index);
}

Place MeshOutputs::flatIndexOf(const Place& place, const Value& corner) {
  const SpvId corners = context_.module.uintConstant(context_[place.type].componentCount);
  const SpvId first = context_.emit(Op::IMul, kUintType, {convert(context_, place.value, kUintType).id, corners}).id;
  const Value index = context_.emit(Op::IAdd, kUintType, {first, convert(context_, corner, kUintType).id});
  return elementOf(context_, parts_[place.key].flatIndices, index);
}

std::optional<Place> MeshOutputs::element(const Place& place, Value index) {
  const Part& part = parts_[place.key];
  const Type& type = context_[place.type];
  Place chosen = place;
  chosen.type = partType(type, 0);
  if (!place.value.id) {
    chosen.value = index;
    return chosen;
  }
  if (part.port == nullptr) {
    return flatIndexOf(place, index);
  }
  const hlsl::SignatureElement* element = findElement(*part.port, part.path);
  if (element == nullptr) {
    const std::optional<std::int64_t> known = knownInteger(context_, index);
    const bool isInside = known && *known >= 0 && *known < type.count;
    return isInside ? std::optional(childOf(place, static_cast<std::uint32_t>(*known))) : std::nullopt;
  }
  const StageSlot& slot = part.variables->slotOf(*element);
  if (context_[slot.variable.type].element == element->type && !slot.firstComponent &&
      !part.variables->isInverted(*part.port, *element)) {
    return elementOf(context_, elementOf(context_, slot.variable, place.value), index);
  }
  if (!context_[chosen.type].isScalar() || !place.indices.empty()) {
    return std::nullopt;
  }
  chosen.indices.add(convert(context_, index, kUintType).id);
  return chosen;
}

/// The variable's own place for one component of an element that cannot be written as it is.
Place MeshOutputs::componentOf(const Place& place) {
  const Part& part = parts_[place.key];
  const StageSlot& slot = part.variables->slotOf(*findElement(*part.port, part.path));
  Value index{place.indices[0].id(), kUintType};
  if (slot.firstComponent.value_or(0) != 0) {
    index = context_.emit(Op::IAdd, kUintType, {index.id, context_.module.uintConstant(*slot.firstComponent)});
  }
  return elementOf(context_, elementOf(context_, slot.variable, place.value), index);
}

/// Negates a component of a position if it is the one that is inverted.
Value MeshOutputs::orient(const Place& place, const Value& component) {
  const Part& part = parts_[place.key];
  if (!part.variables->isInverted(*part.port, *findElement(*part.port, part.path))) {
    return component;
  }
  const SpvId isHeight = context_.emit(Op::IEqual, kBoolType, {place.indices[0], context_.module.uintConstant(1)}).id;
  const SpvId negated = context_.emit(Op::FNegate, component.type, {component.id}).id;
  return context_.emit(Op::Select, component.type, {isHeight, negated, component.id});
}

Value MeshOutputs::load(const Place& place) {
  const Part& part = parts_[place.key];
  if (!place.indices.empty()) {
    return convert(context_, orient(place, spirv::load(context_, componentOf(place))), place.type);
  }
  if (place.value.id && part.port != nullptr) {
    return part.variables->read(*part.port, part.path, place.type, place.value);
  }
  const Type& type = context_[place.type];
  std::vector<Value> parts;
  for (std::uint32_t index = 0; index < partCount(type); ++index) {
    const Value loaded = spirv::load(context_, elementOf(context_, place, integerConstant(context_, kUintType, index)));
    parts.push_back(convert(context_, loaded, partType(type, index)));
  }
  return type.isScalar() ? parts.front() : construct(context_, place.type, parts);
}

void MeshOutputs::store(const Place& place, Value value) {
  const Part& part = parts_[place.key];
  if (!place.indices.empty()) {
    const Place component = componentOf(place);
    spirv::store(context_, component, orient(place, convert(context_, value, component.type)));
  } else if (place.value.id && part.port != nullptr) {
    part.variables->write(*part.port, part.path, value, place.value);
  } else {
    for (std::uint32_t index = 0; index < partCount(context_[place.type]); ++index) {
      const Place target = elementOf(context_, place, integerConstant(context_, kUintType, index));
      spirv::store(context_, target, convert(context_, extract(context_, value, index), target.type));
    }
  }
}

}  // namespace shaderd::spirv
