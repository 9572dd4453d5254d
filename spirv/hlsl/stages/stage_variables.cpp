// Declaring an entry point's variables. Reading and writing them is in stage_accesses.cpp.
#include "spirv/hlsl/stages/stage_variables.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "frontend/model/layout.h"
#include "frontend/support/letter_case.h"
#include "spirv/hlsl/reflection_decorations.h"
#include "spirv/hlsl/usage.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"

namespace shaderd::spirv {
namespace {

using hlsl::SignaturePoint;

/// The type that Vulkan prescribes for a built-in. Those that are not listed are one `uint`.
struct BuiltInShape {
  BuiltIn builtIn;
  Scalar scalar;
  std::uint32_t count;
  bool isArray = false;
};

constexpr auto kBuiltInShapes = std::to_array<BuiltInShape>({
    {BuiltIn::Position, Scalar::Float, 4},
    {BuiltIn::FragCoord, Scalar::Float, 4},
    {BuiltIn::PointSize, Scalar::Float, 1},
    {BuiltIn::FragDepth, Scalar::Float, 1},
    {BuiltIn::TessCoord, Scalar::Float, 3},
    {BuiltIn::BaryCoordKHR, Scalar::Float, 3},
    {BuiltIn::BaryCoordNoPerspKHR, Scalar::Float, 3},
    {BuiltIn::TessLevelOuter, Scalar::Float, 4, true},
    {BuiltIn::TessLevelInner, Scalar::Float, 2, true},
    {BuiltIn::SampleMask, Scalar::Uint, 1, true},
    {BuiltIn::ViewportMaskNV, Scalar::Int, 1, true},
    {BuiltIn::FrontFacing, Scalar::Bool, 1},
    {BuiltIn::HelperInvocation, Scalar::Bool, 1},
    {BuiltIn::FullyCoveredEXT, Scalar::Bool, 1},
    {BuiltIn::CullPrimitiveEXT, Scalar::Bool, 1},
    {BuiltIn::GlobalInvocationId, Scalar::Uint, 3},
    {BuiltIn::WorkgroupId, Scalar::Uint, 3},
    {BuiltIn::LocalInvocationId, Scalar::Uint, 3},
});

constexpr QualifierFlags kInterpolation{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::Centroid,
                                        Qualifier::Sample};

BuiltInShape shapeOf(BuiltIn builtIn) {
  const auto found = std::ranges::find(kBuiltInShapes, builtIn, &BuiltInShape::builtIn);
  return found != kBuiltInShapes.end() ? *found : BuiltInShape{builtIn, Scalar::Uint, 1};
}

/// Whether inline SPIR-V gives the variable a location, or makes it a built-in.
bool hasInlinePlace(const Annotations& annotations) {
  return std::ranges::any_of(annotations.spirv, [](const SpirvAnnotation& annotation) {
    const auto decoration = static_cast<Decoration>(annotation.number);
    return annotation.kind == SpirvAnnotation::Kind::Decoration &&
           (decoration == Decoration::Location || decoration == Decoration::BuiltIn);
  });
}

bool hasSameSemantic(const hlsl::SignatureElement& first, const hlsl::SignatureElement& second) {
  return equalsIgnoringCase(first.semantic, second.semantic) && first.semanticIndex == second.semanticIndex;
}

/// For Vulkan the checker has reported these; Direct3D ignores the attributes that cause them.
void checkLocationRanges(Context& context, const hlsl::Signature& signature) {
  std::map<std::tuple<bool, int, int>, const hlsl::SignatureElement*> byLocation;
  for (const hlsl::SignaturePort& port : signature.ports) {
    for (const hlsl::SignatureElement& element : port.elements) {
      const Annotations& annotations = context.program.annotationsOf(element.annotations);
      if (element.location && element.component == 0 && annotations.spirv.empty()) {
        byLocation[{hlsl::isInput(port.point), annotations.index.value_or(0), *element.location}] = &element;
      }
    }
  }
  for (const auto& [key, element] : byLocation) {
    const auto [isInput, index, location] = key;
    const auto next = byLocation.upper_bound(key);
    const std::int64_t end = std::int64_t{location} + countLocations(context.program.types, element->type);
    if (next != byLocation.end() && next->first < std::tuple(isInput, index, end)) {
      context.unsupported(std::string("'").append(next->second->name).append("', whose location is already taken"));
    }
  }
}

}  // namespace

TypeId withoutBools(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.isArray()) {
    return types.array(withoutBools(types, type.element), type.count);
  }
  return type.isNumeric() && type.scalar == Scalar::Bool ? types.withScalar(id, Scalar::Uint) : id;
}

StageVariables::StageVariables(Context& context, const EntryPoint& entryPoint)
    : context_(context), signature_(hlsl::signatureOf(context.program, entryPoint)) {
  if (entryPoint.stage == Stage::Fragment) {
    readsVertices_ = context.askOfWholeProgram([&program = context.program, entry = entryPoint.function] {
      return reachesCallOf(program, entry, "GetAttributeAtVertex");
    });
  }
  if (!context.program.options.targetsSpirv()) {
    checkLocationRanges(context, signature_);
  }
  for (const bool isInput : {true, false}) {
    declareDistances(isInput, "ClipDistance");
    declareDistances(isInput, "CullDistance");
  }
  for (const Port& port : signature_.ports) {
    for (const Element& element : port.elements) {
      if (!slots_.contains(&element)) {
        slots_[&element] = declareSlot(port, element);
      }
    }
  }
}

const StageVariables::Port* StageVariables::findPort(const Decl& function, std::uint32_t parameter,
                                                     bool isInput) const {
  const auto found = std::ranges::find_if(signature_.ports, [&](const Port& port) {
    // A patch constant function reads the hull shader's output.
    const bool isRead = hlsl::isInput(port.point) || signature_.isRepeated(port);
    return port.function == function.id && port.parameter == parameter && isRead == isInput;
  });
  return found != signature_.ports.end() ? &*found : nullptr;
}

bool StageVariables::hasBuiltIn(BuiltIn builtIn) const {
  return std::ranges::any_of(slots_, [builtIn](const auto& entry) { return entry.second.builtIn == builtIn; });
}

/// The element of the hull shader that one of its patch constant function's patches repeats, if any.
const StageVariables::Element* StageVariables::findOriginal(const Port& port, const Element& element) const {
  if (!signature_.isRepeated(port)) {
    return nullptr;
  }
  for (const Port& other : signature_.ports) {
    const auto found = std::ranges::find_if(
        other.elements, [&](const Element& original) { return hasSameSemantic(original, element); });
    if (other.point == port.point && !signature_.isRepeated(other) && found != other.elements.end()) {
      return &*found;
    }
  }
  return nullptr;
}

StageSlot StageVariables::declareSlot(const Port& port, const Element& element) {
  if (const Element* original = findOriginal(port, element)) {
    return slotOf(*original);
  }
  const OriginScope origin(context_, originOf(port, element));
  if (holdsResource(context_.program.types, element.type) || isPinned(context_.program, element.type)) {
    context_.unsupported("a resource among an entry point's inputs and outputs");
    return {};
  }
  const std::optional<BuiltIn> builtIn = findByName<BuiltIn>(element.builtIn);
  StageSlot slot = builtIn ? declareBuiltIn(port, element, *builtIn) : declareLocation(port, element);
  if (slot.variable.type) {
    applyAnnotations(context_, context_.program.annotationsOf(element.annotations).spirv, {slot.variable.base});
    reflectSemantic(context_, slot.variable.base, writtenSemanticOf(element));
  }
  return slot;
}

std::string StageVariables::writtenSemanticOf(const Element& element) const {
  const Name own = context_.program.annotationsOf(element.annotations).semantic;
  const bool isOwn = own && !element.isIndexImplied && element.semanticField == element.field;
  return isOwn ? context_.text(own) : element.spelledSemantic();
}

Origin StageVariables::originOf(const Port& port, const Element& element) const {
  if (element.field) {
    return context_.originOf(context_.program[element.field]);
  }
  const Decl& function = context_.program[port.function];
  Origin origin = context_.originOf(function);
  if (port.parameter != Port::kResult) {
    const SourceRange range = (*function.body)[LocalId(port.parameter)].nameRange;
    origin = {origin.item, range.begin, range.end};
  }
  return origin;
}

Place StageVariables::addVariable(const Port& port, TypeId type, std::uint32_t vertexCount, const std::string& name) {
  Module& module = context_.module;
  const bool isInput = hlsl::isInput(port.point);
  const TypeId whole = vertexCount != 0 ? context_.program.types.array(type, vertexCount) : type;
  const SpvId variable =
      module.addVariable(isInput ? StorageClass::Input : StorageClass::Output, context_.types.lower(whole));
  const std::string infix = context_.program.options.module.usesDxcNames ? "var." : "";
  module.name(variable, (isInput ? "in." : "out.") + infix + name);
  if (port.point == SignaturePoint::PatchConstantOut || port.point == SignaturePoint::DomainIn) {
    module.decorate(variable, Decoration::Patch);
  } else if (port.point == SignaturePoint::MeshPrimitiveOut) {
    module.decorate(variable, Decoration::PerPrimitiveEXT);
  } else if (port.stream != 0) {
    module.decorate(variable, Decoration::Stream, {port.stream});
  }
  ids_.push_back(variable);
  return placeAt(context_, variable, whole);
}

StageSlot StageVariables::declareLocation(const Port& port, const Element& element) {
  constexpr std::uint32_t kTriangleVertices = 3;
  const TypeTable& types = context_.program.types;
  const Annotations& annotations = context_.program.annotationsOf(element.annotations);
  const bool isPixelInput = port.point == SignaturePoint::PixelIn;
  StageSlot slot{.isPerVertex = isPixelInput && readsVertices_ && element.flags.has(Qualifier::Flat)};
  slot.variable = addVariable(port, withoutBools(types, element.type),
                              slot.isPerVertex ? kTriangleVertices : port.vertexCount, element.spelledSemantic());
  const SpvId variable = slot.variable.base;
  if (!hasInlinePlace(annotations)) {
    context_.module.decorate(variable, Decoration::Location, {element.location.value_or(0)});
  }
  if (element.component != 0) {
    context_.module.decorate(variable, Decoration::Component, {element.component});
  }
  if (annotations.index && port.point == SignaturePoint::PixelOut) {
    context_.module.decorate(variable, Decoration::Index, {*annotations.index});
  }
  markPrecision(context_, variable, element.type, Precision::None);

  QualifierFlags flags = element.flags & kInterpolation;
  const Scalar scalar = types[types.innermost(element.type)].scalar;
  if (isPixelInput && (!isFloat(scalar) || widthOf(scalar) == 64)) {
    flags = {Qualifier::Flat};
  }
  if (slot.isPerVertex) {
    flags = element.field ? context_.program[element.field].qualifiers.flags & kInterpolation : flags;
    flags.set(Qualifier::PerVertex);
  }
  if (port.point != SignaturePoint::VertexIn && port.point != SignaturePoint::PixelOut) {
    decorateQualifiers(context_, {variable}, flags);
  }
  return slot;
}

StageSlot StageVariables::declareBuiltIn(const Port& port, const Element& element, BuiltIn builtIn) {
  if (builtIn == BuiltIn::BaryCoordKHR && element.flags.has(Qualifier::NoPerspective)) {
    builtIn = BuiltIn::BaryCoordNoPerspKHR;
  }
  StageSlot slot{.builtIn = builtIn};
  // Until SPIR-V 1.6 the variable would not follow a 'discard', so an instruction asks instead.
  if (builtIn == BuiltIn::HelperInvocation && !context_.isAtLeast(Version::V1_6)) {
    return slot;
  }
  // A pixel shader may share the vertex shader's struct, but Vulkan does not give it the size of a point.
  if (builtIn == BuiltIn::PointSize && port.point == SignaturePoint::PixelIn) {
    return slot;
  }
  const TypeTable& types = context_.program.types;
  const BuiltInShape shape = shapeOf(builtIn);
  const TypeId type = shape.isArray ? types.array(scalarType(shape.scalar), shape.count)
                                    : types.scalarOrVector(shape.scalar, shape.count);
  if (shape.isArray) {
    slot.firstComponent = 0;
  }
  const bool isLevel = builtIn == BuiltIn::TessLevelOuter || builtIn == BuiltIn::TessLevelInner;
  // Each entry point says for itself where these are sampled, and no intrinsic reads them.
  const bool isInterpolated =
      port.point == SignaturePoint::PixelIn &&
      (builtIn == BuiltIn::FragCoord || builtIn == BuiltIn::BaryCoordKHR || builtIn == BuiltIn::BaryCoordNoPerspKHR);
  const bool isShared = !isInterpolated || context_.program.linkage.entryPoints.size() == 1;
  const QualifierFlags sampling = element.flags & QualifierFlags{Qualifier::Centroid, Qualifier::Sample};
  if (hlsl::isInput(port.point) && port.vertexCount == 0 && !isLevel && isShared) {
    const bool isNew = !findBuiltIn(context_, builtIn);
    slot.variable = builtInInput(context_, builtIn, type, element.builtIn);
    if (isNew && isInterpolated) {
      decorateQualifiers(context_, {slot.variable.base}, sampling);
    }
    return slot;
  }
  slot.variable = addVariable(port, type, port.vertexCount, std::string(element.builtIn));
  context_.module.decorate(slot.variable.base, Decoration::BuiltIn, {builtIn});
  requireBuiltIn(context_, builtIn, context_.needsOf(slot.variable.base));
  if (isInterpolated) {
    decorateQualifiers(context_, {slot.variable.base}, sampling);
  }
  if (builtIn == BuiltIn::Position && element.flags.has(Qualifier::Precise) && !hlsl::isInput(port.point)) {
    context_.module.decorate(slot.variable.base, Decoration::Invariant);
  }
  return slot;
}

/// All clip distances of one direction share an array, in the order of their semantics; so do all cull distances.
void StageVariables::declareDistances(bool isInput, std::string_view builtIn) {
  const Port* holder = nullptr;
  std::vector<const Element*> elements;
  for (const Port& port : signature_.ports) {
    for (const Element& element : port.elements) {
      if (hlsl::isInput(port.point) == isInput && element.builtIn == builtIn &&
          findOriginal(port, element) == nullptr) {
        holder = &port;
        elements.push_back(&element);
      }
    }
  }
  if (holder == nullptr) {
    return;
  }
  std::ranges::stable_sort(elements, {}, &Element::semanticIndex);
  std::uint32_t count = 0;
  for (const Element* element : elements) {
    slots_[element].firstComponent = count;
    count += context_[element->type].componentCount;
  }
  const OriginScope origin(context_, originOf(*holder, *elements.front()));
  const BuiltIn which = builtIn == "ClipDistance" ? BuiltIn::ClipDistance : BuiltIn::CullDistance;
  const Place variable =
      addVariable(*holder, context_.program.types.array(kFloatType, count), holder->vertexCount, std::string(builtIn));
  context_.module.decorate(variable.base, Decoration::BuiltIn, {which});
  requireBuiltIn(context_, which, context_.needsOf(variable.base));
  reflectSemantic(context_, variable.base, writtenSemanticOf(*elements.front()));
  for (const Element* element : elements) {
    slots_[element].variable = variable;
    slots_[element].builtIn = which;
  }
}

}  // namespace shaderd::spirv
