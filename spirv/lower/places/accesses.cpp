// Loads from places and stores to them.
#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <functional>
#include <vector>

#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/references.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// Longer arrays change their layout in a loop, not element by element.
constexpr std::uint32_t kLongestUnrolledCopy = 64;

bool isShared(StorageClass storage) {
  return storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer ||
         storage == StorageClass::PhysicalStorageBuffer || storage == StorageClass::Workgroup;
}

/// Vulkan wants every access aligned to the widest scalar in it.
std::uint32_t widestScalarBytes(const Context& context, TypeId type) {
  std::uint32_t widest = 1;
  context.program.types.contains(type, [&](const Type& part) {
    if (!part.isArray() && !part.isStruct()) {
      widest = std::max(widest, part.isNumeric() || part.kind == TypeKind::Enum ? widthOf(part.scalar) / CHAR_BIT : 8);
    }
    return false;
  });
  return widest;
}

bool copiesInLoop(Context& context, const Place& place) {
  const Type& type = context[place.type];
  return type.isArray() && (type.specializedCount || type.count > kLongestUnrolledCopy) && !type.holdsObject &&
         place.pointee != context.types.lower(place.type);
}

void copyInLoop(Context& context, const Place& from, const Place& to) {
  const Type& type = context[from.type];
  const Value count = type.specializedCount ? lowerConstant(context, type.specializedCount)
                                            : integerConstant(context, kUintType, type.count);
  emitCountedLoop(context, convert(context, count, kUintType).id, [&](Value index) {
    const Value element = load(context, elementOf(context, from, index));
    store(context, elementOf(context, to, index), element);
  });
}

bool isUnreadableOutput(Context& context, const Place& place) {
  return place.storage == StorageClass::Output && context.stage() == Stage::Mesh &&
         !context.shader.needs.has(Capability::MeshShadingNV);
}

/// HLSL lets a method write to any object, and a function to any of its parameters.
bool isUnwritable(const Context& context, const Place& place) {
  switch (place.storage) {
    case StorageClass::Input:
    case StorageClass::Uniform:
    case StorageClass::UniformConstant:
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR:
      return true;
    case StorageClass::StorageBuffer:
      return place.flags.has(Qualifier::ReadOnly);
    case StorageClass::TaskPayloadWorkgroupEXT:
      return context.stage() == Stage::Mesh;
    case StorageClass::HitAttributeKHR:
      return context.stage() == Stage::AnyHit || context.stage() == Stage::ClosestHit;
    default:
      return false;
  }
}

/// Adds the access, if it says anything.
void addAccess(const Context& context, const Place& place, bool isStore, OperandList& operands) {
  if (const Access access = accessTo(context, place, isStore); !access.isOrdinary()) {
    operands.add(access.operand());
  }
}

/// Whether it is a number or a vector in a function's memory that needs no conversion and no mark, as most are.
bool isPlainLocal(Context& context, const Place& place) {
  return place.storage == StorageClass::Function && !place.referentType && context[place.type].isNumeric() &&
         !place.flags.hasAny({Qualifier::NonUniform, Qualifier::Precise}) &&
         place.pointee == context.types.lower(place.type);
}

Value loadMemory(Context& context, const Place& place) {
  if (isPlainLocal(context, place)) [[likely]] {
    return {context.emit(Op::Load, place.pointee, {pointerTo(context, place)}), place.type};
  }
  if (holdsResource(context.program.types, place.type) && isOwnMemory(place)) {
    return fromStored(context, context.emit(Op::Load, place.pointee, {pointerTo(context, place)}), place.type,
                      place.flags);
  }
  if (context[place.type].holdsObject &&
      (holdsResource(context.program.types, place.type) || isPinned(context.program, place.type))) {
    return {.type = place.type, .resource = context.keep(place)};
  }
  if (isUnreadableOutput(context, place)) {
    return context.unsupported("reading an output of a mesh shader", place.type);
  }
  if (isShared(place.storage) && context.program.types.contains(place.type, std::mem_fn(&Type::isUnsizedArray))) {
    return context.unsupported("reading the whole of an array that has no length", place.type);
  }
  if (isEmpty(context.program.types, place.type)) {
    return zeroConstant(context, place.type);
  }
  if (copiesInLoop(context, place)) {
    const Place copy = addLocal(context, place.type);
    copyInLoop(context, place, copy);
    return load(context, copy);
  }
  OperandList operands = {pointerTo(context, place)};
  addAccess(context, place, false, operands);
  const SpvId loaded = context.emit(Op::Load, place.pointee, operands);
  if (place.flags.has(Qualifier::NonUniform)) {
    context.decorate(loaded, Decoration::NonUniform);
  }
  return {reshape(context, loaded, place.type, context.types.lower(place.type)), place.type};
}

void storeMemory(Context& context, const Place& place, Value value) {
  if (!value.id || context[value.type].holdsObject) {
    value = toStored(context, value);
  }
  if (isUnwritable(context, place)) {
    context.unsupported("writing to a uniform or an input");
    return;
  }
  if (isEmpty(context.program.types, place.type)) {
    return;
  }
  if (copiesInLoop(context, place)) {
    copyInLoop(context, spill(context, value), place);
    return;
  }
  const SpvId stored = reshape(context, value.id, place.type, place.pointee);
  OperandList operands = {pointerTo(context, place), stored};
  addAccess(context, place, true, operands);
  const bool isPrecise = place.flags.has(Qualifier::Precise) || hasPreciseField(context.program.types, place.type);
  context.builder().emitVoid(Op::Store, operands, isPrecise ? InstFlags{InstFlag::Precise} : InstFlags());
}

void storeSwizzle(Context& context, const Place& place, const Value& value) {
  const Place& whole = context[place.whole];
  const Swizzle components{place.key};
  const Type& type = context[whole.type];
  // Memory that others see is written component by component, so that the rest is left to them.
  const bool isTexel = whole.kind == Place::Kind::Custom &&
                       !whole.handler->element(whole, integerConstant(context, kUintType, 0)).has_value();
  if (!type.isVector() || !(isOwnMemory(whole) || isTexel)) {
    for (std::uint32_t position = 0; position < components.size(); ++position) {
      Swizzle one;
      one.push(components[position]);
      const Value component = extract(context, value, position);
      store(context, componentsOf(context, whole, one, component.type), component);
    }
    return;
  }
  std::vector<Word> sources(type.count);
  for (Word component = 0; component < type.count; ++component) {
    sources[component] = component;
  }
  for (std::uint32_t position = 0; position < components.size(); ++position) {
    sources[components[position]] = type.count + position;
  }
  OperandList operands = {components.size() == type.count ? context.module.undefined(context.types.lower(whole.type))
                                                          : load(context, whole).id,
                          value.id};
  for (const Word source : sources) {
    operands.add(source);
  }
  store(context, whole, context.emit(Op::VectorShuffle, whole.type, operands));
}

void storeElement(Context& context, const Place& place, const Value& value) {
  const Place& whole = context[place.whole];
  const Value old = load(context, whole);
  const std::optional<std::int64_t> known = knownInteger(context, place.value);
  if (known && *known >= 0 && *known < partCount(context[whole.type])) {
    store(context, whole, insert(context, old, static_cast<std::uint32_t>(*known), value));
    return;
  }

  const Place copy = spill(context, old);
  store(context, elementOf(context, copy, place.value), value);
  store(context, whole, load(context, copy));
}

void storeLeading(Context& context, const Place& whole, const Value& value) {
  const Type& type = context[value.type];
  if (type.isMatrix() && context[whole.type].isMatrix()) {
    for (std::uint32_t index = 0; index < type.count; ++index) {
      const Place vector = elementOf(context, whole, integerConstant(context, kUintType, index));
      storeLeading(context, vector, extract(context, value, index));
    }
    return;
  }
  std::vector<Value> leaves;
  flatten(context, value, leaves);
  if (leaves.size() < context[whole.type].componentCount) {
    std::vector<Value> old;
    flatten(context, load(context, whole), old);
    if (context.hasFailed()) {
      return;
    }
    leaves.insert(leaves.end(), old.begin() + static_cast<std::ptrdiff_t>(leaves.size()), old.end());
  }
  store(context, whole, constructFromLeaves(context, whole.type, leaves));
}

}  // namespace

Value load(Context& context, const Place& place) {
  switch (place.kind) {
    case Place::Kind::Memory:
      return loadMemory(context, place);
    case Place::Kind::Value: {
      Value value = place.value;
      value.type = place.type;
      return place.flags.has(Qualifier::NonUniform) ? markNonUniform(context, value) : value;
    }
    case Place::Kind::Custom:
      return place.handler->load(place);
    case Place::Kind::Swizzle:
      return swizzle(context, load(context, context[place.whole]), {place.key}, place.type);
    case Place::Kind::Bits:
      return extractBitField(context, load(context, context[place.whole]), place.type, place.key, place.bitCount);
    case Place::Kind::Element:
      return convert(context, extractDynamic(context, load(context, context[place.whole]), place.value), place.type);
    case Place::Kind::Field:
      return extract(context, load(context, context[place.whole]), place.key);
    case Place::Kind::Leading:
      return convert(context, load(context, context[place.whole]), place.type);
  }
  return {};
}

void store(Context& context, const Place& place, const Value& value) {
  switch (place.kind) {
    case Place::Kind::Memory:
      storeMemory(context, place, value);
      break;
    case Place::Kind::Value:
      context.unsupported("assigning to this");
      break;
    case Place::Kind::Custom:
      place.handler->store(place, value);
      break;
    case Place::Kind::Swizzle:
      storeSwizzle(context, place, value);
      break;
    case Place::Kind::Bits: {
      const Place& whole = context[place.whole];
      store(context, whole, insertBits(context, load(context, whole), value, place.key, place.bitCount));
      break;
    }
    case Place::Kind::Element:
      storeElement(context, place, value);
      break;
    case Place::Kind::Leading:
      storeLeading(context, context[place.whole], value);
      break;
    case Place::Kind::Field: {
      const Place& whole = context[place.whole];
      store(context, whole, insert(context, load(context, whole), place.key, value));
      break;
    }
  }
}

SpvId pointerTo(Context& context, const Place& place) {
  if (const SpvId pointer = place.kind == Place::Kind::Custom ? place.handler->pointer(place) : SpvId()) {
    return pointer;
  }
  if (!place.isMemory()) {
    const Value value = load(context, place);
    if (value.resource && context[value.resource].isMemory()) {
      return pointerTo(context, context[value.resource]);
    }
    const SpvId copy = context.builder().addVariable(context.types.lower(place.type));
    if (value.id) {
      context.emitVoid(Op::Store, {copy, value.id});
    } else {
      context.report(diag::kSpirvUnsetResource);
    }
    return copy;
  }
  if (place.indices.empty()) {
    return basePointerOf(context, place);
  }
  OperandList operands = {basePointerOf(context, place)};
  operands.append(place.indices);
  const SpvId pointer =
      context.emit(Op::AccessChain, context.module.pointerType(place.storage, place.pointee), operands);
  if (place.flags.has(Qualifier::NonUniform) && !isOwnMemory(place)) {
    context.decorate(pointer, Decoration::NonUniform);
  }
  return pointer;
}

Value runtimeLength(Context& context, const Place& place) {
  Module& module = context.module;
  if (!place.isMemory() || (place.indices.empty() && module.opOf(place.pointee) != Op::TypeStruct)) {
    return context.unsupported("the length of this array", kUintType);
  }
  if (module.opOf(place.pointee) == Op::TypeStruct) {
    return context.emit(Op::ArrayLength, kUintType, {pointerTo(context, place), 0});
  }
  Place block = place;
  const auto member = static_cast<Word>(module.constantBits(block.indices.back().id()).value_or(0));
  block.indices.pop_back();
  block.pointee = module.partType(baseTypeOf(context, block));
  for (const Operand index : block.indices) {
    block.pointee = module.partType(block.pointee, static_cast<Word>(module.constantBits(index.id()).value_or(0)));
  }
  return context.emit(Op::ArrayLength, kUintType, {pointerTo(context, block), member});
}

Access accessWith(QualifierFlags flags, bool isStore) {
  constexpr std::array kScopes = {std::pair(Qualifier::DeviceCoherent, Scope::Device),
                                  std::pair(Qualifier::QueueFamilyCoherent, Scope::QueueFamily),
                                  std::pair(Qualifier::WorkgroupCoherent, Scope::Workgroup),
                                  std::pair(Qualifier::SubgroupCoherent, Scope::Subgroup),
                                  std::pair(Qualifier::ShaderCallCoherent, Scope::ShaderCallKHR)};
  const auto scoped = std::ranges::find_if(kScopes, [&](const auto& row) { return flags.has(row.first); });
  const bool isDeviceWide = flags.hasAny({Qualifier::Coherent, Qualifier::Volatile});
  Access access;
  access.flags.set(Access::Flag::Writes, isStore);
  access.flags.set(Access::Flag::Volatile, flags.has(Qualifier::Volatile));
  access.flags.set(Access::Flag::NonTemporal, flags.has(Qualifier::NonTemporal));
  access.flags.set(Access::Flag::NonPrivate, flags.has(Qualifier::NonPrivate));
  access.flags.set(Access::Flag::DeviceWide, isDeviceWide);
  access.flags.set(Access::Flag::Coherent, isDeviceWide || scoped != kScopes.end());
  access.scope = !isDeviceWide && scoped != kScopes.end() ? static_cast<std::uint8_t>(scoped->second) : 0;
  return access;
}

Access accessTo(const Context& context, const Place& place, bool isStore) {
  if (isOwnMemory(place)) {
    return {};
  }
  const bool isOfWorkgroup = place.storage == StorageClass::Workgroup;
  Access access = accessWith(place.flags, isStore);
  if (isOfWorkgroup || !isShared(place.storage)) {
    access.flags = access.flags.without({Access::Flag::DeviceWide, Access::Flag::NonPrivate});
    access.flags.set(Access::Flag::Coherent, isOfWorkgroup);
    access.scope = isOfWorkgroup ? static_cast<std::uint8_t>(Scope::Workgroup) : 0;
  }
  if (place.storage == StorageClass::PhysicalStorageBuffer) {
    access.isAligned = true;
    access.alignmentBits =
        std::countr_zero(std::max(place.alignment, place.type ? widestScalarBytes(context, place.type) : 1));
  }
  return access;
}

}  // namespace shaderd::spirv
