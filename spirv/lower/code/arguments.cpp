#include "spirv/lower/code/arguments.h"

#include <bit>
#include <vector>

#include "spirv/lower/places/places.h"
#include "spirv/lower/values/references.h"

namespace shaderd::spirv {
namespace {

/// The qualifiers that change how a callee reads and writes.
constexpr QualifierFlags kAccessQualifiers = {
    Qualifier::NonUniform,        Qualifier::Volatile,         Qualifier::NonTemporal,
    Qualifier::Coherent,          Qualifier::DeviceCoherent,   Qualifier::QueueFamilyCoherent,
    Qualifier::WorkgroupCoherent, Qualifier::SubgroupCoherent, Qualifier::ShaderCallCoherent,
    Qualifier::NonPrivate,        Qualifier::ReadOnly,         Qualifier::Precise};

bool isHandle(const Context& context, const Place& place) {
  return place.isMemory() && !place.referentType && place.storage == StorageClass::UniformConstant &&
         context[place.type].isObject();
}

/// Gives `value` with `change` applied to the place that it stands for, if any.
template <typename Change>
Value mapResource(Context& context, Value value, const Change& change) {
  if (value.resource) {
    value.resource = context.keep(change(context[value.resource]));
  }
  return value;
}

/// An index that selects a struct's member must stay a constant; any other is passed.
OperandList mapIndices(Context& context, const Place& place, ExactKey& shape, const std::function<SpvId(SpvId)>& pass) {
  const Module& module = context.module;
  OperandList mapped;
  SpvId type = place.isMemory() ? module.partType(baseTypeOf(context, place)) : SpvId();
  for (const Operand index : place.indices) {
    const bool isMember = type && module.opOf(type) == Op::TypeStruct;
    shape.add(isMember, isMember ? index.word : context.typeOf(index.id()).word());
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
  prepared.value = mapResource(context, place.value, [&](const Place& part) { return prepareArgument(context, part); });
  return prepared;
}

Place mapPassedIds(Context& context, Place place, ExactKey& shape, const std::function<SpvId(SpvId)>& pass) {
  const Module& module = context.module;
  shape.add(place.kind, place.type, place.flags & kAccessQualifiers, place.alignment, place.key, place.bitCount,
            std::bit_cast<std::uintptr_t>(place.handler), static_cast<Word>(place.indices.size()), place.referentType,
            static_cast<bool>(place.base), static_cast<bool>(place.value.id), static_cast<bool>(place.value.resource),
            static_cast<bool>(place.whole));
  place.indices = mapIndices(context, place, shape, pass);
  if (place.base) {
    // A callee names a global as its caller does.
    const bool isPassed = module.opOf(place.base) != Op::Variable || isHandle(context, place);
    shape.add(isPassed, isPassed ? context.typeOf(place.base).word() : place.base.word());
    place.base = isPassed ? pass(place.base) : place.base;
  }
  if (place.value.id) {
    shape.add(context.typeOf(place.value.id).word());
    place.value.id = pass(place.value.id);
  }
  const auto mapPart = [&](const Place& part) { return mapPassedIds(context, part, shape, pass); };
  place.value = mapResource(context, place.value, mapPart);
  if (place.whole) {
    place.whole = context.keep(mapPart(context[place.whole]));
  }
  return place;
}

}  // namespace shaderd::spirv
