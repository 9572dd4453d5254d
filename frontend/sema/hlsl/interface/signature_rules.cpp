// The rules of semantics, interpolation and locations in an entry point's signature.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include <utility>
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/model/language_features.h"
#include "frontend/model/layout.h"
#include "frontend/sema/hlsl/interface/entry_rules.h"
#include "frontend/sema/hlsl/interface/spelling.h"
#include "frontend/support/format.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

constexpr QualifierFlags kInterpolated{Qualifier::Smooth, Qualifier::NoPerspective, Qualifier::Centroid,
                                       Qualifier::Sample};

class SignatureChecker {
 public:
  SignatureChecker(UnitContext& unit, const Signature& signature)
      : unit_(unit), program_(unit.program), signature_(signature) {}

  void check(const SignaturePort& port, const SignatureElement& element) {
    port_ = &port;
    element_ = &element;
    const Type& type = program_.types[program_.types.innermost(element.type)];
    if (type.isError() || type.isObject() || type.kind == TypeKind::Void || !checkSemantic()) {
      return;
    }
    checkInterpolation(type);
    checkDistanceType(type);
    if (!program_.options.targetsSpirv()) {
      checkDirect3dType(type);
      checkDirect3dInterpolation();
      checkSystemValueIndex();
      checkLastRenderTarget();
      if (checkRepetition()) {
        checkOverlap();
        checkExclusion();
      }
      return;
    }
    checkLocationsAreAllStated();
    checkBuiltInType(type);
    checkBlendIndex();
    if (checkRepetition()) {
      checkLocation();
    }
  }

 private:
  struct Occupant {
    std::int64_t end;
    const SignatureElement* element;
  };

  template <typename... Arguments>
  bool reportAt(DeclId field, const DiagnosticKind& kind, const Arguments&... arguments) {
    if (field && program_.itemOf(field) != nullptr) {
      const Decl& function = program_[port_->function];
      const UnitContext::PlacedFact* mark = findMark(unit_, function, kParameterMark, port_->parameter);
      const Site use{function.id, mark != nullptr ? mark->fact->site.range : std::nullopt};
      unit_.report(kind, field, arguments...).note(diag::kUsedHere, use, element_->name);
      return false;
    }
    Diagnostic& diagnostic = reportAtParameter(unit_, kind, program_[port_->function], port_->parameter, arguments...);
    if (element_->field && program_.itemOf(element_->field) != nullptr) {
      diagnostic.note(diag::kDeclaredHere, Site::nameOf(element_->field), element_->name);
    }
    return false;
  }
  /// Returns false.
  template <typename... Arguments>
  bool report(const DiagnosticKind& kind, const Arguments&... arguments) {
    return reportAt(element_->field, kind, arguments...);
  }

  const Annotations& annotations() const { return program_.annotationsOf(element_->annotations); }

  bool checkSemantic() {
    const SignaturePoint point = port_->point;
    const SemanticInfo* system = element_->system;
    const std::string spelled = element_->spelledSemantic();
    if (annotations().builtIn) {
      return !program_.options.targetsSpirv() || system->isAllowedAt(point) ||
             report(diag::kHlslMisplacedSemantic, system->name, describe(point));
    }
    if (element_->semantic.empty()) {
      return !annotations().spirv.empty() || report(diag::kHlslMissingSemantic, element_->name, describe(point));
    }
    if (system == nullptr) {
      if (equalsIgnoringCase(element_->semantic.substr(0, 3), "SV_")) {
        return report(diag::kHlslUnknownSemantic, spelled);
      }
      return takesUserSemantics(point) || !annotations().spirv.empty() ||
             report(diag::kHlslMisplacedSemantic, spelled, describe(point));
    }
    if (!system->isAllowedAt(point)) {
      // The function is at fault rather than the struct, which other stages may share.
      return reportAt({}, diag::kHlslMisplacedSemantic, spelled, describe(point));
    }
    if (!equalsIgnoringCase(system->name, element_->semantic) &&
        !program_.options.features.has(LanguageFeature::LegacySemantics)) {
      report(diag::kHlslLegacySemantic, element_->semantic, system->name);
    }
    if (program_.options.hlsl.shaderModel < system->shaderModel && !program_.options.targetsSpirv()) {
      const std::string model = "Shader Model 6." + std::to_string(system->shaderModel % 10);
      return report(diag::kNeedsVersion, "'" + spelled + "'", model);
    }
    return true;
  }

  bool checkRepetition() {
    if (element_->isIndexImplied || element_->semantic.empty() || annotations().builtIn ||
        signature_.isRepeated(*port_)) {
      return true;
    }
    const bool isNew =
        semantics_.emplace(port_->point, port_->stream, lowerCase(element_->semantic), element_->semanticIndex).second;
    return isNew || report(diag::kHlslRepeatedSemantic, element_->spelledSemantic(), describe(port_->point));
  }

  void checkInterpolation(const Type& type) {
    if (port_->point == SignaturePoint::PixelIn && !isFloat(type.scalar) && element_->flags.hasAny(kInterpolated) &&
        element_->builtIn.empty()) {
      report(diag::kHlslInterpolatedInteger, element_->name);
    }
  }

  /// An array or a matrix takes an index for each of its rows.
  void checkOverlap() {
    if (signature_.isRepeated(*port_) || element_->semantic.empty()) {
      return;
    }
    const std::int64_t begin = element_->semanticIndex;
    const std::int64_t end = begin + rowCount();
    std::map<std::int64_t, Occupant>& taken = indices_[{port_->point, port_->stream, lowerCase(element_->semantic)}];
    const auto after = taken.lower_bound(end);
    if (after != taken.begin() && std::prev(after)->second.end > begin) {
      const std::string shared =
          std::string(element_->semantic) + std::to_string(std::max(begin, std::prev(after)->first));
      report(diag::kHlslRepeatedSemantic, shared, describe(port_->point));
    } else {
      taken.emplace(begin, Occupant{end, element_});
    }
  }

  /// A matrix takes as few as either order would give it.
  std::int64_t rowCount() const {
    const Type& leaf = program_.types[program_.types.innermost(element_->type)];
    const std::int64_t elements = program_.types[element_->type].componentCount / std::max(leaf.componentCount, 1U);
    return elements * (leaf.isMatrix() ? std::min(leaf.count, program_.types[leaf.element].count) : 1);
  }

  /// A pixel shader has one depth output, and one input of coverage.
  void checkExclusion() {
    const bool isCoverage = port_->point == SignaturePoint::PixelIn &&
                            (element_->builtIn == "SampleMask" || element_->builtIn == "FullyCoveredEXT");
    if (!isCoverage && element_->builtIn != "FragDepth") {
      return;
    }
    if (const SignatureElement* earlier = std::exchange(isCoverage ? coverage_ : depth_, element_)) {
      report(diag::kHlslExclusiveSemantics, element_->semantic, earlier->semantic);
    }
  }

  void checkDirect3dInterpolation() {
    if (element_->builtIn == "BaryCoordKHR" && element_->flags.has(Qualifier::Flat)) {
      report(diag::kHlslWrongInterpolation, element_->semantic, "cannot be 'nointerpolation'");
    } else if (port_->point == SignaturePoint::MeshPrimitiveOut && element_->flags.hasAny(kInterpolated)) {
      report(diag::kHlslWrongInterpolation, element_->name, "belongs to a primitive, so it cannot be interpolated");
    }
  }

  void checkSystemValueIndex() {
    const std::string_view builtIn = element_->builtIn;
    const int last = builtIn == "BaryCoordKHR" ? 1 : 0;
    if (!builtIn.empty() && !builtIn.ends_with("Distance") && !builtIn.starts_with("TessLevel") &&
        element_->semanticIndex > last) {
      report(diag::kHlslSemanticIndex, element_->semantic, std::to_string(last));
    }
  }

  void checkDistanceType(const Type& type) {
    if (element_->builtIn.ends_with("Distance") && (!isFloat(type.scalar) || type.isMatrix())) {
      report(diag::kHlslSemanticType, element_->semantic, "floating-point scalars or vectors");
    }
  }

  /// Direct3D converts no system value between integers and floats, nor gives one more components than it has.
  void checkDirect3dType(const Type& type) {
    if (widthOf(type.scalar) == 64) {
      report(diag::kHlslSemanticType, element_->semantic, "components of at most 32 bits");
      return;
    }
    if (element_->builtIn.empty() || annotations().builtIn || element_->builtIn.ends_with("Distance")) {
      return;
    }
    const std::string_view expected = element_->system->type;
    const auto size = static_cast<std::uint32_t>(splitTrailingNumber(expected).number.value_or(1));
    const bool mustBeWhole =
        element_->builtIn == "BaryCoordKHR" || (element_->builtIn == "Position" && !isInput(port_->point));
    const bool hasWrongSize = mustBeWhole ? type.componentCount != size : type.componentCount > size;
    const bool isWrongBool = type.scalar == Scalar::Bool && expected != "bool";
    const bool hasRows = !expected.ends_with("[]") && rowCount() > 1;
    if (isFloat(type.scalar) != expected.starts_with("float") || hasWrongSize || hasRows || isWrongBool) {
      report(diag::kHlslSemanticType, element_->semantic, "a type like '" + std::string(expected) + "'");
    }
  }

  void checkLocationsAreAllStated() {
    if (!element_->location || signature_.isRepeated(*port_)) {
      return;
    }
    const SignatureElement*& first = isInput(port_->point) ? firstInput_ : firstOutput_;
    if (first == nullptr) {
      first = element_;
    } else if (first->isLocationStated != element_->isLocationStated) {
      report(diag::kRefusedByDxc,
             "'vk::location' on only one of " + inQuotes(first->name) + " and " + inQuotes(element_->name));
    }
  }

  /// An array or a struct takes one index after another, of which Vulkan allows any number.
  void checkLastRenderTarget() {
    const std::int64_t first = element_->semanticIndex;
    const std::int64_t last = first + countLocations(program_.types, element_->type) - 1;
    // An earlier element has the error then, or the semantic where it is written.
    const bool isReported = element_->isIndexImplied
                                ? first > kLastRenderTarget + 1
                                : first > kLastRenderTarget && equalsIgnoringCase(element_->semantic, "SV_Target");
    if (element_->system == findSemantic("SV_Target") && last > kLastRenderTarget && !isReported) {
      report(diag::kHlslSemanticIndex, element_->semantic, std::to_string(kLastRenderTarget));
    }
  }

  void checkBuiltInType(const Type& type) {
    const Type& whole = program_.types[element_->type];
    if (element_->builtIn == "Position" && port_->point == SignaturePoint::VertexOut) {
      if (!whole.isVector() || whole.count != 4 || !isFloat(type.scalar) || widthOf(type.scalar) != 32) {
        reportAt(element_->semanticField, diag::kHlslSemanticType, element_->semantic, "the type 'float4'");
      }
    } else if (element_->builtIn == "FullyCoveredEXT" && element_->type != kUintType) {
      report(diag::kRefusedByDxc, inQuotes(element_->semantic) + " with another type than 'uint'");
    } else if (annotations().builtIn) {
      const std::string_view expected = element_->system->type;
      const bool isRight = expected.starts_with("int") ? isInteger(type.scalar) && widthOf(type.scalar) == 32
                                                       : infoOf(type.scalar).hlslName == expected;
      if (!isRight || !type.isScalar()) {
        report(diag::kHlslSemanticType, element_->builtIn, "the type '" + std::string(expected) + "'");
      }
    }
  }

  void checkBlendIndex() {
    const std::optional<int> index = annotations().index;
    if (!index) {
      return;
    }
    if (port_->point != SignaturePoint::PixelOut) {
      report(diag::kHlslMisplacedAttribute, "vk::index", "a pixel shader's outputs");
    } else if (*index > 1 || element_->location != 0) {
      report(diag::kHlslAttributeArgument, "vk::index", "0 or 1, on an output at location 0");
    }
  }

  void checkLocation() {
    // Packing has given it a part of a location that another element has taken.
    if (!element_->location || element_->component != 0 || signature_.isRepeated(*port_)) {
      return;
    }
    const int begin = *element_->location;
    const std::int64_t end = std::int64_t{begin} + countLocations(program_.types, element_->type);
    std::map<std::int64_t, Occupant>& taken = locations_[{isInput(port_->point), annotations().index.value_or(0)}];
    const auto after = taken.lower_bound(end);
    const Occupant* before = after == taken.begin() ? nullptr : &std::prev(after)->second;
    // Inline decorations may pack several values into one location.
    if (before != nullptr && before->end > begin && annotations().spirv.empty()) {
      report(diag::kHlslOverlappingLocation, std::to_string(begin), before->element->name);
    } else {
      taken.emplace(begin, Occupant{end, element_});
    }
  }

  UnitContext& unit_;
  const Program& program_;
  const Signature& signature_;
  const SignaturePort* port_ = nullptr;
  const SignatureElement* element_ = nullptr;
  std::set<std::tuple<SignaturePoint, std::uint32_t, std::string, int>> semantics_;
  /// By point, stream and semantic, then by first index.
  std::map<std::tuple<SignaturePoint, std::uint32_t, std::string>, std::map<std::int64_t, Occupant>> indices_;
  const SignatureElement* depth_ = nullptr;
  const SignatureElement* coverage_ = nullptr;
  // The first that have locations.
  const SignatureElement* firstInput_ = nullptr;
  const SignatureElement* firstOutput_ = nullptr;
  /// By direction and blend index, then by first location.
  std::map<std::pair<bool, int>, std::map<std::int64_t, Occupant>> locations_;
};

}  // namespace

void checkSignature(UnitContext& unit, const EntryPoint& entryPoint, const Signature& signature) {
  if (signature.isTruncated) {
    unit.report(diag::kLimitExceeded, entryPoint.function, "the number of inputs and outputs",
                std::to_string(kMaxSignatureElements));
    return;
  }
  SignatureChecker checker(unit, signature);
  for (const SignaturePort& port : signature.ports) {
    if (unit.program.types.contains(port.type, [](const Type& part) { return part.isUnsizedArray(); })) {
      reportAtParameter(unit, diag::kHlslUnsizedSignature, unit.program[port.function], port.parameter,
                        describe(port.point));
      continue;
    }
    for (const SignatureElement& element : port.elements) {
      checker.check(port, element);
    }
  }
  const auto hasPosition = [](const SignaturePort& port) {
    return port.point == SignaturePoint::VertexOut &&
           std::ranges::any_of(port.elements, [](const SignatureElement& it) { return it.builtIn == "Position"; });
  };
  const Decl& function = unit.program[entryPoint.function];
  const auto takesPointId = [&function](const SignaturePort& port) {
    return port.function == function.id &&
           std::ranges::count(port.elements, "InvocationId", &SignatureElement::builtIn) > 0;
  };
  if (entryPoint.stage == Stage::TessellationControl && unit.program.options.targetsSpirv() &&
      function.type != kVoidType && std::ranges::none_of(signature.ports, takesPointId)) {
    unit.report(diag::kRefusedByDxc, function.id,
                "a hull shader without an 'SV_OutputControlPointID' when it compiles for Vulkan");
  }
  if (entryPoint.stage == Stage::Vertex && !unit.program.options.targetsSpirv() &&
      findMark(unit, function, "clipplanes") != nullptr && std::ranges::none_of(signature.ports, hasPosition)) {
    reportAtAttribute(unit, diag::kHlslAttributeArgument, function, "clipplanes", "clipplanes",
                      "an 'SV_Position' among the outputs");
  }
}

}  // namespace shaderd::hlsl
