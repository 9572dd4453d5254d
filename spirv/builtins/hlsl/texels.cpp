// Texels as places, and the other things about textures that only HLSL has.
#include <array>
#include <vector>

#include "frontend/diagnostics/codes/hlsl_library.h"
#include "spirv/builtins/hlsl/shorthand.h"
#include "spirv/builtins/hlsl/tables.h"
#include "spirv/builtins/images.h"
#include "spirv/hlsl/hlsl_interface.h"

namespace shaderd::spirv {
namespace {

/// Gives meaning to `texture[position]`. A place has the image as its `whole`, the coordinate as its `value`,
/// and the sample, if any, as its one index, whose type is its `key`.
class TexelPlaces final : public PlaceHandler {
 public:
  explicit TexelPlaces(Context& context) : context_(context) {}

  Value load(const Place& place) override {
    return accessImage(context_, accessTo(place, ImageAccess::Kind::Read), place.type).value;
  }

  void store(const Place& place, Value value) override {
    ImageAccess access = accessTo(place, ImageAccess::Kind::Write);
    access.value = value;
    accessImage(context_, access, kVoidType);
  }

  /// A texel of one component is its own element, and so keeps its pointer.
  std::optional<Place> element(const Place& place, Value /*index*/) override {
    if (context_[place.type].componentCount != 1) {
      return std::nullopt;
    }
    Place component = place;
    component.type = scalarType(scalarOf(context_, place.type));
    return component;
  }

  SpvId pointer(const Place& place) override {
    const ImageAccess texel = accessTo(place, ImageAccess::Kind::Read);
    return pointerTo(context_, texelPlace(context_, texel.image, texel.coordinate, texel.sample, place.type));
  }

 private:
  ImageAccess accessTo(const Place& place, ImageAccess::Kind kind) const {
    const Value sample = place.indices.empty() ? Value() : Value{place.indices[0].id(), TypeId(place.key)};
    return {.kind = kind,
            .image = spirv::load(context_, context_[place.whole]),
            .coordinate = place.value,
            .sample = sample};
  }

  Context& context_;
};

Outcome texel(const RoutineCall& call) {
  const Value image = call[0].value();
  const Value coordinate = call[1].value();
  const Value sample = call[2].value();
  Context& context = call.context;
  return Place{.kind = Place::Kind::Custom,
               .type = call.type,
               .storage = StorageClass::Image,
               .indices = sample.id ? OperandList{sample.id} : OperandList(),
               .value = coordinate,
               .handler = hlslOf(context).texels.get(),
               .key = sample.type.index(),
               .whole = context.keep(placeOf(context, image))};
}

constexpr std::uint32_t kMaxSamples = 16;
constexpr double kSubpixels = 16;

/// Direct3D's standard patterns, in sixteenths of a pixel. That for `n` samples starts at pair `n`.
// clang-format off
constexpr std::array<std::int8_t, std::size_t{4} * kMaxSamples> kSamplePatterns = {
    0, 0,
    0, 0,
    4, 4,  -4, -4,
    -2, -6,  6, -2,  -6, 2,  2, 6,
    1, -3,  -1, 3,  5, 1,  -3, -5,  -5, 5,  -7, -1,  3, 7,  7, -7,
    1, 1,  -1, -3,  -3, 2,  4, -1,  -5, -2,  2, 5,  5, 3,  3, -5,
    -2, 6,  0, -7,  -4, -6,  -6, 4,  -8, 0,  7, -4,  6, 7,  -7, -8,
};
// clang-format on

Value samplePatternTable(Context& context, TypeId position) {
  std::vector<Component> components;
  components.reserve(kSamplePatterns.size());
  for (const std::int8_t coordinate : kSamplePatterns) {
    components.push_back(Component::ofFloat(coordinate / kSubpixels));
  }
  const TypeId table = context.program.types.array(position, 2 * kMaxSamples);
  return lowerConstant(context, context.program.constants.intern(table, components));
}

/// The centre, for a count that has no pattern or an index beyond it.
Outcome samplePosition(const RoutineCall& call) {
  Context& context = call.context;
  const Value count = call[0].value();
  const Value index = convert(context, call[1].value(), kUintType);
  const Value otherBits = combine(context, Operator::BitAnd, count, combine(context, Operator::Subtract, count, 1));
  const std::array conditions = {compareWith(context, Operator::Equal, otherBits, 0),
                                 compareWith(context, Operator::LessEqual, count, kMaxSamples),
                                 applyBinary(context, Operator::Less, index, count, kBoolType)};
  const TypeId conditionsType = context.program.types.vector(Scalar::Bool, conditions.size());
  const Value hasPosition = reduceConditions(context, Op::All, construct(context, conditionsType, conditions));
  const Value entry =
      select(context, hasPosition, combine(context, Operator::Add, count, index), zeroConstant(context, kUintType));
  return extractDynamic(context, samplePatternTable(context, call.type), entry);
}

Outcome samplerWithoutTexture(const RoutineCall& call) {
  call.context.report(diag::kSamplerWithoutTexture, call.context.text(call.context[call.type].name));
  return Value{call.context.module.undefined(call.context.types.lower(call.type)), call.type};
}

constexpr std::array kTexelRoutines = {
    Routine{"texel", texel},
    Routine{"samplePosition", samplePosition},
    Routine{"samplerWithoutTexture", samplerWithoutTexture},
};

}  // namespace

std::unique_ptr<PlaceHandler> makeTexelPlaces(Context& context) {
  return std::make_unique<TexelPlaces>(context);
}

std::span<const Routine> hlslTexelRoutines() {
  return kTexelRoutines;
}

}  // namespace shaderd::spirv
