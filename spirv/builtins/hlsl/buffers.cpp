// Structured buffers and their counters, device addresses, descriptor heaps, and the memory of atomic operations.
#include <array>
#include <utility>

#include "frontend/diagnostics/codes/hlsl_library.h"
#include "spirv/builtins/expander.h"
#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"
#include "spirv/hlsl/library_hooks.h"
#include "spirv/lower/values/references.h"

namespace shaderd::spirv {
namespace {

Place bufferElement(const RoutineCall& call) {
  const Place buffer = call[0].place();
  return elementOf(call.context, buffer, call[1].value());
}

Outcome loadElement(const RoutineCall& call) {
  return load(call.context, bufferElement(call));
}

Outcome storeElement(const RoutineCall& call) {
  const Place element = bufferElement(call);
  store(call.context, element, call[2].value());
  return {};
}

Outcome bufferLength(const RoutineCall& call) {
  return runtimeLength(call.context, call[0].place());
}

Outcome bufferStride(const RoutineCall& call) {
  Context& context = call.context;
  const Place buffer = call[0].place();
  const std::uint32_t stride = buffer.isMemory() ? context.types.strideOf(context.module.partType(buffer.pointee)) : 0;
  return integerConstant(context, kUintType, stride);
}

/// Gives what the counter held before.
Value addToCounter(const RoutineCall& call, std::int64_t amount) {
  Context& context = call.context;
  const Place counter = counterOf(context, call[0].value());
  const Value before = emitRelaxedAtomic(context, Op::AtomicIAdd, counter, integerConstant(context, kIntType, amount));
  return convert(context, before, kUintType);
}

Outcome increment(const RoutineCall& call) {
  return addToCounter(call, 1);
}

Outcome decrement(const RoutineCall& call) {
  return combine(call.context, Operator::Subtract, addToCounter(call, -1), 1);
}

template <bool IsSamplerHeap>
Outcome descriptor(const RoutineCall& call) {
  if (!holdsResource(call.context.program.types, call.type)) {
    return call.context.unsupported("a descriptor of what is not a resource", call.type);
  }
  const Value index = call[0].value();
  return heapResource(call.context, IsSamplerHeap, index, call.type);
}

/// Operand 0 is the address, and 1 its alignment.
Place placeAtAddress(const RoutineCall& call, TypeId type) {
  Context& context = call.context;
  const TypeTable& types = context.program.types;
  Type described{.kind = TypeKind::Object, .object = ObjectKind::Pointer, .element = type};
  described.flags.set(TypeFlag::StoresColumns,
                      types[types.innermost(type)].isMatrix() && call.expander.storesColumns());
  const TypeId pointer = types.intern(std::move(described));
  Place place = contentsOf(context, convert(context, call[0].value(), pointer), type);
  place.alignment = static_cast<std::uint32_t>(knownInteger(context, call[1].value()).value_or(1));
  return place;
}

Outcome loadAddress(const RoutineCall& call) {
  return load(call.context, placeAtAddress(call, call.type));
}

Outcome storeAddress(const RoutineCall& call) {
  const Value value = call[2].value();
  store(call.context, placeAtAddress(call, value.type), value);
  return {};
}

/// A destination that the checker let pass may still be a parameter's copy.
Outcome shared(const RoutineCall& call) {
  Place place = call[0].place();
  if (place.isMemory() ? isOwnMemory(place) : place.kind != Place::Kind::Custom) {
    call.context.report(diag::kAtomicOnCopy, call.overload.name);
  } else if (place.isMemory() && place.storage == StorageClass::NodePayloadAMDX) {
    call.context.unsupported("an atomic operation on a node's record");
  }
  return place;
}

constexpr std::array kBufferRoutines = {
    Routine{"loadElement", loadElement},
    Routine{"storeElement", storeElement},
    Routine{"bufferLength", bufferLength},
    Routine{"bufferStride", bufferStride},
    Routine{"increment", increment},
    Routine{"decrement", decrement},
    Routine{"resourceDescriptor", descriptor<false>},
    Routine{"samplerDescriptor", descriptor<true>},
    Routine{"loadAddress", loadAddress},
    Routine{"storeAddress", storeAddress},
    Routine{"shared", shared},
};

}  // namespace

std::span<const Routine> hlslBufferRoutines() {
  return kBufferRoutines;
}

}  // namespace shaderd::spirv
