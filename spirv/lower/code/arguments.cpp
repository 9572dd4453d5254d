#include "spirv/lower/code/arguments.h"

#include <bit>
#include <vector>

#include "spirv/lower/places/places.h"

namespace shaderd::spirv {
namespace {

/// The qualifiers that change how a callee reads and writes.
constexpr QualifierFlags kAccessQualifiers = {
    Qualifier::NonUniform,        Qualifier::Volatile,         Qualifier::NonTemporal,
    Qualifier::Coherent,          Qualifier::DeviceCoherent,   Qualifier::QueueFamilyCoherent,
    Qualifier::WorkgroupCoherent, Qualifier::SubgroupCoherent, Qualifier::ShaderCallCoherent,
    Qualifier::NonPrivate,        Qualifier::ReadOnly};

/// A global, or a stand-in for one that is never emitted. A callee names it as its caller does.
bool isModuleVariable(const Context& context, const Place& place) {
  return place.storage != StorageClass::Function && context.module.opOf(place.base) == Op::Variable;
}

bool isHandle(const Context& context, const Place& place) {
  const bool isStandIn = isModuleVariable(context, place) && !context.module.isGlobal(place.base);
  return place.isMemory() && place.storage == StorageClass::UniformConstant && context[place.type].isObject() &&
         !isStandIn;
}

/// Gives `value` with `change` applied to each resource's place.
template <typename Change>
Value mapResources(Context& context, Value value, const Change& change) {
  if (value.resource) {
    value.resource = context.keep(change(context[value.resource]));
  } else if (!value.parts.empty()) {
    std::vector<Value> parts;
    for (std::uint32_t index = 0; index < value.parts.count; ++index) {
      parts.push_back(change(Place::of(context.part(value, index))).value);
    }
    value = context.split(value.type, parts);
  }
  return value;
}

/// An index that selects a struct's member must stay a constant; any other is passed.
OperandList mapIndices(Context& context, const Place& place, Hasher& shape, const std::function<SpvId(SpvId)>& pass) {
  const Module& module = context.module;
  OperandList mapped;
  SpvId type = place.isMemory() ? module.partType(module.typeOf(place.base)) : SpvId();
  for (const Operand index : place.indices) {
    const bool isMember = type && module.opOf(type) == Op::TypeStruct;
    shape.add(isMember, isMember ? index.word : module.typeOf(index.id()).word());
    mapped.add(isMember ? index.id() : pass(index.id()));
    type = type ? module.partType(type, static_cast<Word>(module.constantBits(index.id()).value_or(0))) : type;
  }
  return mapped;
}

}  // namespace

Place prepareArgument(Context& context, const Place& place) {
  if (isHandle(context, place)) {
    return placeAt(context, pointerTo(context, place), place.type, place.flags);
  }
  Place prepared = place;
  prepared.value =
      mapResources(context, place.value, [&](const Place& part) { return prepareArgument(context, part); });
  return prepared;
}

Place mapPassedIds(Context& context, Place place, Hasher& shape, const std::function<SpvId(SpvId)>& pass) {
  const Module& module = context.module;
  shape.add(place.kind, place.type, place.flags & kAccessQualifiers, place.alignment, place.key, place.bitCount,
            std::bit_cast<std::uintptr_t>(place.handler), place.indices.size());
  place.indices = mapIndices(context, place, shape, pass);
  if (place.base) {
    const bool isPassed =
        !(module.isGlobal(place.base) || isModuleVariable(context, place)) || isHandle(context, place);
    shape.add(isPassed, isPassed ? module.typeOf(place.base).word() : place.base.word());
    place.base = isPassed ? pass(place.base) : place.base;
  }
  if (place.value.id) {
    shape.add(module.typeOf(place.value.id).word());
    place.value.id = pass(place.value.id);
  }
  const auto mapPart = [&](const Place& part) { return mapPassedIds(context, part, shape, pass); };
  place.value = mapResources(context, place.value, mapPart);
  if (place.whole) {
    place.whole = context.keep(mapPart(context[place.whole]));
  }
  return place;
}

}  // namespace shaderd::spirv
