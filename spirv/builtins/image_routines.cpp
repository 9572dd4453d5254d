// The routines by which rows reach images: each gathers its operands by their roles.
#include <algorithm>
#include <array>

#include "spirv/builtins/images.h"
#include "spirv/builtins/routines.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

struct ImageRole {
  std::string_view name;
  Value ImageAccess::*operand;
};

constexpr auto kImageRoles = std::to_array<ImageRole>({
    {"sampler", &ImageAccess::sampler},
    {"bias", &ImageAccess::bias},
    {"lod", &ImageAccess::lod},
    {"minLod", &ImageAccess::minLod},
    {"gradX", &ImageAccess::gradX},
    {"gradY", &ImageAccess::gradY},
    {"offset", &ImageAccess::offset},
    {"offsets", &ImageAccess::offsets},
    {"reference", &ImageAccess::reference},
    {"divisor", &ImageAccess::divisor},
    {"component", &ImageAccess::component},
    {"sample", &ImageAccess::sample},
    {"value", &ImageAccess::value},
    {"granularity", &ImageAccess::granularity},
    {"coarse", &ImageAccess::coarse},
});

ImageAccess gatherRoles(const RoutineCall& call, ImageAccess::Kind kind) {
  ImageAccess access{.kind = kind, .image = call[0].value(), .coordinate = call[1].value()};
  for (std::size_t index = 2; index < call.size(); ++index) {
    const auto role = std::ranges::find(kImageRoles, call[index].term().role, &ImageRole::name);
    if (role != kImageRoles.end()) {
      access.*(role->operand) = call[index].value();
    }
  }
  return access;
}

template <ImageAccess::Kind Kind>
Outcome runAccess(const RoutineCall& call) {
  ImageAccess access = gatherRoles(call, Kind);
  const Argument status = call.role("status");
  const Argument texel = call.role("texel");
  access.wantsResidency = status || texel;
  if (texel) {
    const Texel result = accessImage(call.context, access, call.overload.operandType(texel.term().index));
    texel.assign(result.value);
    return result.residency;
  }
  const Texel result = accessImage(call.context, access, call.type);
  status.assign(result.residency);
  return result.value;
}

/// The instruction gives one struct: the function's result, and then the fields of the footprint.
Outcome runFootprint(const RoutineCall& call) {
  Context& context = call.context;
  const Argument footprint = call.role("footprint");
  Type whole{.kind = TypeKind::Struct, .fields = {{.type = kBoolType}}};
  for (const Field& field : context[footprint.type()].fields) {
    whole.fields.push_back({.type = field.type});
  }
  const TypeId wholeType = context.program.types.intern(whole);
  const Value result = accessImage(context, gatherRoles(call, ImageAccess::Kind::Footprint), wholeType).value;
  std::vector<Value> fields;
  for (std::uint32_t index = 1; index < whole.fields.size(); ++index) {
    fields.push_back(extract(context, result, index));
  }
  footprint.assign(construct(context, footprint.type(), fields));
  return extract(context, result, 0);
}

Outcome runQueryLod(const RoutineCall& call) {
  return queryLod(call.context, call[0].value(), call.role("sampler").value(), call[1].value());
}

Outcome runSize(const RoutineCall& call) {
  return querySize(call.context, call[0].value(), call.role("lod").value(), call.type);
}

Outcome runImage(const RoutineCall& call) {
  const Value image = call[0].value();
  return Value{imageOf(call.context, image), image.type};
}

Outcome runTexelPointer(const RoutineCall& call) {
  const Value image = call[0].value();
  const TypeId type = call.term.type ? call.type : call.context[image.type].element;
  return texelPlace(call.context, image, call[1].value(), call.role("sample").value(), type);
}

/// Decorates the pointer that a handle was loaded through.
void decorateOrigin(Context& context, SpvId handle, const Argument& enumerant) {
  Builder& builder = context.builder();
  if (!enumerant || builder.function().opOf(handle) != Op::Load) {
    return;
  }
  const SpvId pointer = builder.function().operand(handle);
  const auto decoration = static_cast<Decoration>(enumerant.word());
  if (pointer.isSymbol()) {
    builder.needs().decorations.push_back({pointer, decoration, {}, context.module.origin()});
  } else {
    builder.decorate(pointer, decoration);
  }
}

/// A combined sampler, with one decoration for its texture and optionally one for its sampler.
Outcome runDecoratedSampler(const RoutineCall& call) {
  Context& context = call.context;
  const Value combined = call[0].value();
  const SpvId handle = idOf(context, combined);
  const Function& function = context.builder().function();
  const bool hasParts = function.opOf(handle) == Op::SampledImage;
  decorateOrigin(context, hasParts ? function.operand(handle, 0) : handle, call[1]);
  decorateOrigin(context, hasParts ? function.operand(handle, 1) : handle, call[2]);
  return Value{handle, combined.type};
}

constexpr auto kImageRoutines = std::to_array<Routine>({
    {"sample", runAccess<ImageAccess::Kind::Sample>},
    {"gather", runAccess<ImageAccess::Kind::Gather>},
    {"fetch", runAccess<ImageAccess::Kind::Fetch>},
    {"read", runAccess<ImageAccess::Kind::Read>},
    {"write", runAccess<ImageAccess::Kind::Write>},
    {"footprint", runFootprint},
    {"queryLod", runQueryLod},
    {"size", runSize},
    {"image", runImage},
    {"texelPointer", runTexelPointer},
    {"decoratedSampler", runDecoratedSampler},
});

}  // namespace

std::span<const Routine> imageRoutines() {
  return kImageRoutines;
}

}  // namespace shaderd::spirv
