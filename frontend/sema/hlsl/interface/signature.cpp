#include "frontend/sema/hlsl/interface/signature.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "frontend/model/language_features.h"
#include "frontend/model/layout.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/interface/spelling.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

/// Keeps the count of semantic indices from overflowing.
constexpr std::uint32_t kMaxIndicesOfElement = 1 << 16;

struct StagePoints {
  SignaturePoint input;
  SignaturePoint output;
};

/// By `Stage`: the points of ordinary parameters.
constexpr auto kStagePoints = std::to_array<StagePoints>({
    {SignaturePoint::VertexIn, SignaturePoint::VertexOut},
    {SignaturePoint::HullIn, SignaturePoint::HullPointOut},
    {SignaturePoint::DomainIn, SignaturePoint::DomainOut},
    {SignaturePoint::GeometryIn, SignaturePoint::Nowhere},
    {SignaturePoint::PixelIn, SignaturePoint::PixelOut},
    {SignaturePoint::ComputeIn, SignaturePoint::Nowhere},
    {SignaturePoint::AmplificationIn, SignaturePoint::Nowhere},
    {SignaturePoint::MeshIn, SignaturePoint::Nowhere},
});

/// Direct3D 9's names for a pixel shader's outputs.
const SemanticInfo* legacyMeaning(std::string_view semantic, SignaturePoint point) {
  if (point == SignaturePoint::PixelOut && equalsIgnoringCase(semantic, "COLOR")) {
    return findSemantic("SV_Target");
  }
  return point == SignaturePoint::PixelOut && equalsIgnoringCase(semantic, "DEPTH") ? findSemantic("SV_Depth")
                                                                                    : nullptr;
}

/// Whether an element is what Direct3D 9 took for a position in clip space or on the screen.
bool isLegacyPosition(const Program& program, const SignatureElement& element, SignaturePoint point) {
  if (!program.options.features.has(LanguageFeature::LegacySemantics) || element.semanticIndex != 0 ||
      program.types[element.type].componentCount != 4) {
    return false;
  }
  return findSemantic("SV_Position")->builtInPoints.has(point) &&
         (equalsIgnoringCase(element.semantic, "POSITION") ||
          (point == SignaturePoint::PixelIn && equalsIgnoringCase(element.semantic, "VPOS")));
}

class SignatureBuilder {
 public:
  SignatureBuilder(const Program& program, Stage stage, Signature& signature)
      : program_(program), stage_(stage), signature_(signature) {}

  void addFunction(const Decl& function, StagePoints points, std::uint32_t outputVertexCount) {
    SignaturePort output{.function = function.id, .point = points.output, .vertexCount = outputVertexCount};
    if (function.type != kVoidType) {
      addPort(output, function.type, function.name, function.qualifiers);
    }
    for (std::uint32_t index = 0; index < function.parameters.size(); ++index) {
      const Parameter& parameter = function.parameters[index];
      const SignaturePort input{.function = function.id, .parameter = index, .point = points.input};
      output.parameter = index;
      if (addSpecialParameter(input, parameter)) {
        continue;
      }
      if (parameter.qualifiers.has(Qualifier::In)) {
        addPort(input, parameter.type, parameter.name, parameter.qualifiers);
      }
      if (parameter.qualifiers.has(Qualifier::Out)) {
        addPort(output, parameter.type, parameter.name, parameter.qualifiers);
      }
    }
  }

 private:
  /// A semantic that numbers all the elements below the declaration that has it.
  struct Numbering {
    std::string_view semantic;
    int nextIndex = 0;
    DeclId field;
    bool hasNumbered = false;
  };

  std::optional<SignaturePoint> pointOfArray(const Parameter& parameter) const {
    const Type& type = program_.types[parameter.type];
    const QualifierFlags flags = parameter.qualifiers.flags;
    if (type.object == ObjectKind::Patch && stage_ == Stage::TessellationControl) {
      return program_.names[type.name] == "InputPatch" ? SignaturePoint::HullPointIn : SignaturePoint::HullPointOut;
    }
    if (type.object == ObjectKind::Patch && stage_ == Stage::TessellationEvaluation) {
      return SignaturePoint::DomainPointIn;
    }
    if ((type.isArray() || type.object == ObjectKind::Patch) && stage_ == Stage::Geometry) {
      return SignaturePoint::GeometryVertexIn;
    }
    if (type.isArray() && stage_ == Stage::Mesh && flags.hasAny({Qualifier::Vertices, Qualifier::Primitives})) {
      return flags.has(Qualifier::Vertices) ? SignaturePoint::MeshVertexOut : SignaturePoint::MeshPrimitiveOut;
    }
    return std::nullopt;
  }

  bool addSpecialParameter(SignaturePort port, const Parameter& parameter) {
    const Type& type = program_.types[parameter.type];
    if (type.object == ObjectKind::Stream && stage_ == Stage::Geometry) {
      port.point = SignaturePoint::GeometryOut;
      port.stream = streamCount_++;
      addPort(port, type.element, parameter.name, parameter.qualifiers);
      return true;
    }
    if (const std::optional<SignaturePoint> point = pointOfArray(parameter)) {
      port.point = *point;
      port.vertexCount = type.count;
      addPort(port, type.element, parameter.name, parameter.qualifiers);
      return true;
    }
    const QualifierFlags flags = parameter.qualifiers.flags;
    const auto namesSemantic = [&](const Qualifiers& qualifiers) {
      return static_cast<bool>(program_.annotationsOf(qualifiers).semantic);
    };
    const bool hasSemantic =
        namesSemantic(parameter.qualifiers) || std::ranges::any_of(type.fields, namesSemantic, &Field::qualifiers);
    return program_.types[program_.types.innermost(parameter.type)].isObject() ||
           (flags.has(Qualifier::Uniform) && !hasSemantic) ||
           flags.hasAny({Qualifier::Vertices, Qualifier::Primitives, Qualifier::Indices, Qualifier::Payload});
  }

  void addPort(SignaturePort port, TypeId type, Name name, const Qualifiers& qualifiers) {
    port.type = type;
    addElements(port, {.name = program_.names[name], .type = type}, qualifiers, nullptr);
    signature_.ports.push_back(std::move(port));
  }

  void addElements(SignaturePort& port, SignatureElement element, const Qualifiers& qualifiers, Numbering* numbering) {
    element.flags |= qualifiers.flags;
    element.annotations = qualifiers.annotations;
    const Annotations& annotations = program_.annotationsOf(qualifiers);
    Numbering own;
    if (numbering == nullptr && annotations.semantic) {
      const NumberedWord word = splitTrailingNumber(program_.names[annotations.semantic]);
      own = {word.stem, word.number.value_or(0), element.field};
      numbering = &own;
    }
    const Type& type = program_.types[element.type];
    const Type& innermost = program_.types[program_.types.innermost(element.type)];
    std::optional<ScopedValue<std::optional<int>>> locations;
    if (innermost.isStruct() && annotations.location) {
      locations.emplace(nextLocation_, annotations.location);
    }
    if (++visitCount_ > kMaxSignatureElements) {
      signature_.isTruncated = true;
    } else if (!innermost.isStruct()) {
      addLeaf(port, std::move(element), numbering);
    } else if (type.isArray()) {
      for (std::uint32_t index = 0; index < type.count && !signature_.isTruncated; ++index) {
        SignatureElement part = partOf(element, index, type.element, std::to_string(index));
        part.isIndexImplied = part.isIndexImplied || index > 0;
        addElements(port, std::move(part), {}, numbering);
      }
    } else {
      for (std::uint32_t index = 0; index < type.fields.size(); ++index) {
        const Field& field = type.fields[index];
        SignatureElement part = partOf(element, index, field.type, program_.names[field.name]);
        part.field = field.declaration;
        addElements(port, std::move(part), field.qualifiers, numbering);
      }
    }
  }

  static SignatureElement partOf(SignatureElement whole, std::uint32_t index, TypeId type, const std::string& name) {
    whole.path.push_back(index);
    whole.type = type;
    if (!name.empty()) {
      whole.name += "." + name;
    }
    return whole;
  }

  void addLeaf(SignaturePort& port, SignatureElement element, Numbering* numbering) {
    if (numbering != nullptr) {
      element.semantic = numbering->semantic;
      element.semanticIndex = numbering->nextIndex;
      element.semanticField = numbering->field;
      element.isIndexImplied = std::exchange(numbering->hasNumbered, true) || element.isIndexImplied;
      numbering->nextIndex +=
          static_cast<int>(std::min(countLocations(program_.types, element.type), kMaxIndicesOfElement));
    }
    const Annotations& annotations = program_.annotationsOf(element.annotations);
    element.system =
        annotations.builtIn ? findVulkanBuiltIn(program_.names[annotations.builtIn]) : findSemantic(element.semantic);
    if (element.system == nullptr) {
      element.system = isLegacyPosition(program_, element, port.point) ? findSemantic("SV_Position")
                                                                       : legacyMeaning(element.semantic, port.point);
    }
    if (element.system != nullptr && element.system->builtInPoints.has(port.point)) {
      const bool isRenamed = port.point == SignaturePoint::PixelIn && !element.system->pixelBuiltIn.empty();
      element.builtIn = isRenamed ? element.system->pixelBuiltIn : element.system->builtIn;
    } else if (annotations.location) {
      element.location = annotations.location;
    } else if (nextLocation_) {
      element.location = nextLocation_;
      const std::int64_t end = std::int64_t{*nextLocation_} + countLocations(program_.types, element.type);
      nextLocation_ = static_cast<int>(std::min<std::int64_t>(end, INT32_MAX));
    } else if (port.point == SignaturePoint::PixelOut) {
      element.location = element.semanticIndex;
    }
    element.isLocationStated = annotations.location || nextLocation_;
    port.elements.push_back(std::move(element));
  }

  const Program& program_;
  Stage stage_;
  Signature& signature_;
  std::uint32_t streamCount_ = 0;
  std::size_t visitCount_ = 0;
  /// Inside a struct whose parameter or field has a location.
  std::optional<int> nextLocation_;
};

/// Finds room for scalars and vectors in the locations that earlier ones have left partly free.
class LocationPacker {
 public:
  explicit LocationPacker(const TypeTable& types) : types_(types) {}

  /// Returns whether the element got a place. If not, it must take `next`, which it may then share.
  bool place(const SignaturePort& port, SignatureElement& element, int next) {
    constexpr std::uint32_t kComponents = 4;
    constexpr QualifierFlags kInterpolation{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::Centroid,
                                            Qualifier::Sample};
    const Type& type = types_[element.type];
    if (port.point == SignaturePoint::VertexIn || (!type.isScalar() && !type.isVector()) ||
        widthOf(type.scalar) != 32) {
      return false;
    }
    const Sort sort{port.point, port.stream, type.scalar, element.flags & kInterpolation};
    for (Row& row : rows_) {
      if (row.sort == sort && row.taken + type.componentCount <= kComponents) {
        element.location = row.location;
        element.component = std::exchange(row.taken, row.taken + type.componentCount);
        return true;
      }
    }
    rows_.push_back({sort, next, type.componentCount});
    return false;
  }

 private:
  /// What Vulkan has the values in one location agree on.
  struct Sort {
    SignaturePoint point;
    std::uint32_t stream;
    Scalar scalar;
    QualifierFlags interpolation;

    bool operator==(const Sort&) const = default;
  };

  struct Row {
    Sort sort;
    int location;
    std::uint32_t taken;
  };

  const TypeTable& types_;
  std::vector<Row> rows_;
};

/// Numbers the elements of one direction that have no location yet, after those that have one.
void assignLocations(const Program& program, Signature& signature, bool isForInputs, bool isAlphabetical) {
  const TypeTable& types = program.types;
  using Key = std::pair<std::string, bool>;
  struct Pending {
    Key key;
    const SignaturePort* port;
    SignatureElement* element;
    bool isRepeat;
  };
  std::vector<Pending> pending;
  std::int64_t next = 0;
  for (SignaturePort& port : signature.ports) {
    for (SignatureElement& element : port.elements) {
      if (isInput(port.point) != isForInputs || !element.builtIn.empty()) {
        continue;
      }
      if (element.location) {
        next = std::max(next, std::int64_t{*element.location} + countLocations(types, element.type));
      } else {
        const bool isPerVertex = port.vertexCount != 0;
        pending.push_back({{element.spelledSemantic(), !isPerVertex}, &port, &element, signature.isRepeated(port)});
      }
    }
  }
  if (isAlphabetical || program.options.hlsl.sortsSignatures) {
    std::ranges::stable_sort(pending, {}, &Pending::key);
  }
  // A repeat may spell its semantic in another case, and so be sorted before what it repeats.
  std::map<Key, const Pending*> numbered;
  LocationPacker packer(types);
  for (const Pending& entry : pending) {
    const Pending*& earlier = numbered[{lowerCase(entry.key.first), entry.key.second}];
    if (earlier != nullptr && (entry.isRepeat || earlier->isRepeat)) {
      entry.element->location = earlier->element->location;
      entry.element->component = earlier->element->component;
      continue;
    }
    earlier = &entry;
    if (!program.options.hlsl.packsSignatures || !packer.place(*entry.port, *entry.element, static_cast<int>(next))) {
      entry.element->location = static_cast<int>(next);
      next += countLocations(types, entry.element->type);
    }
  }
}

}  // namespace

std::string SignatureElement::spelledSemantic() const {
  return std::string(semantic) + (semanticIndex != 0 ? std::to_string(semanticIndex) : "");
}

Signature signatureOf(const Program& program, const EntryPoint& entryPoint) {
  Signature signature;
  const auto stageIndex = static_cast<std::size_t>(entryPoint.stage);
  if (stageIndex >= kStagePoints.size()) {
    return signature;
  }
  const Decl& function = program[entryPoint.function];
  const EntryAttributes attributes(program, function);
  const bool isHull = entryPoint.stage == Stage::TessellationControl;
  const std::int64_t controlPoints = isHull ? attributes.integer("outputcontrolpoints").value_or(0) : 0;

  SignatureBuilder builder(program, entryPoint.stage, signature);
  builder.addFunction(function, kStagePoints[stageIndex], static_cast<std::uint32_t>(controlPoints));
  if (const Decl* patchFunction =
          isHull && attributes.has("patchconstantfunc") ? attributes.patchConstantFunction() : nullptr) {
    signature.patchConstantFunction = patchFunction->id;
    builder.addFunction(*patchFunction, {SignaturePoint::PatchConstantIn, SignaturePoint::PatchConstantOut}, 0);
  }
  // Hull and domain shaders list the same values in different orders, so they can only agree on the alphabet's.
  assignLocations(program, signature, true, entryPoint.stage == Stage::TessellationEvaluation);
  assignLocations(program, signature, false, isHull);
  return signature;
}

}  // namespace shaderd::hlsl
