// Direct3D's limits on the attributes and the signature of each stage.
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/model/layout.h"
#include "frontend/sema/hlsl/interface/constant_registers.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/interface/entry_rules.h"
#include "frontend/sema/hlsl/library/thread_groups.h"
#include "frontend/sema/hlsl/validation/validation.h"

namespace shaderd::hlsl {
namespace {

constexpr std::int64_t kMaxGroupDepth = 64;
constexpr std::int64_t kMaxMeshThreads = 128;
constexpr std::int64_t kMaxMeshOutputBytes = 32768;
constexpr std::int64_t kMaxGeometryInstances = 32;
constexpr std::int64_t kMaxGeometryScalars = 1024;
constexpr std::int64_t kMaxPatchPoints = 32;
constexpr std::int64_t kMaxHullScalars = 3968;
constexpr std::int64_t kMaxSignatureRows = 32;
constexpr std::int64_t kMaxDistances = 8;
constexpr double kLargestTessellationFactor = 64;

struct PatchDomain {
  std::string_view name;
  std::uint32_t edgeFactors;
  std::uint32_t insideFactors;
  /// The components of `SV_DomainLocation`.
  std::uint32_t coordinates;
};

constexpr auto kPatchDomains = std::to_array<PatchDomain>({{"isoline", 2, 0, 2}, {"tri", 3, 1, 3}, {"quad", 4, 2, 2}});

class StageLimits {
 public:
  explicit StageLimits(const Validation& validation)
      : unit_(validation.unit),
        program_(validation.program()),
        signature_(validation.signature),
        function_(validation.function()),
        stage_(validation.entryPoint.stage),
        attributes_(program_, function_) {}

  void check() {
    checkSignatureSizes();
    checkThreads();
    if (stage_ == Stage::Geometry) {
      checkGeometry();
    } else if (stage_ == Stage::Mesh) {
      checkMesh();
    } else if (stage_ == Stage::TessellationControl) {
      checkHull();
    }
    if (stage_ == Stage::TessellationControl || stage_ == Stage::TessellationEvaluation) {
      checkPatches();
    }
  }

 private:
  /// Reports at an attribute, or with none at the function's name.
  void limit(std::string_view attribute, std::string_view subject, std::int64_t value, std::int64_t most) {
    if (value > most) {
      reportAtAttribute(unit_, diag::kDirect3dLimit, function_, attribute, subject, std::to_string(value),
                        std::to_string(most));
    }
  }

  void refuse(std::string_view problem) {
    unit_.report(diag::kHlslInvalidEntryPoint, function_.id, program_.names[function_.name], shaderKindOf(stage_),
                 problem);
  }

  std::int64_t scalarsOf(const SignaturePort& port) const { return program_.types[port.type].componentCount; }

  std::int64_t scalarsAt(SignaturePoint point, std::string_view builtIn) const {
    std::int64_t count = 0;
    for (const SignaturePort& port : signature_.ports) {
      for (const SignatureElement& element : port.elements) {
        count += port.point == point && element.builtIn == builtIn ? program_.types[element.type].componentCount : 0;
      }
    }
    return count;
  }

  /// Values share rows of four components, but for a vertex shader's inputs. The count is the least that they can take.
  void checkSignatureSizes() {
    struct Size {
      std::int64_t components = 0;
      std::int64_t distances = 0;
    };
    std::map<std::pair<SignaturePoint, std::uint32_t>, Size> sizes;
    for (const SignaturePort& port : signature_.ports) {
      if (signature_.isRepeated(port) || port.point == SignaturePoint::PixelOut) {
        continue;
      }
      Size& size = sizes[{port.point, port.stream}];
      for (const SignatureElement& element : port.elements) {
        const Type& type = program_.types[element.type];
        if (element.builtIn.ends_with("Distance")) {
          size.distances += type.componentCount;
        }
        if (element.builtIn.empty() || element.builtIn == "Position") {
          const bool takesRows = port.point == SignaturePoint::VertexIn &&
                                 !program_.types[program_.types.innermost(element.type)].isMatrix();
          size.components +=
              takesRows ? 4 * std::int64_t{countLocations(program_.types, element.type)} : type.componentCount;
        }
      }
    }
    for (const auto& [place, size] : sizes) {
      limit({}, "the number of rows for what is " + std::string(describe(place.first)), (size.components + 3) / 4,
            kMaxSignatureRows);
      limit({}, "the number of clip and cull distances", size.distances, kMaxDistances);
    }
  }

  void checkThreads() {
    const Attribute* threads = attributes_.find("numthreads");
    if (threads == nullptr) {
      return;
    }
    const auto size = [&](std::size_t axis) { return program_.constants.integerValue(threads->arguments[axis]); };
    if (stage_ == Stage::Compute) {
      limit("numthreads", "the depth of a group", size(2), kMaxGroupDepth);
    } else {
      limit("numthreads", "the number of threads in a group", size(0) * size(1) * size(2), kMaxMeshThreads);
    }
  }

  void checkGeometry() {
    const std::int64_t instances = attributes_.integer("instance").value_or(1);
    if (instances < 1) {
      reportAtAttribute(unit_, diag::kHlslAttributeArgument, function_, "instance", "instance", "a count from 1 to 32");
    }
    limit("instance", "the number of instances", instances, kMaxGeometryInstances);
    std::int64_t scalars = 1;
    for (const SignaturePort& port : signature_.ports) {
      scalars = std::max(scalars, port.point == SignaturePoint::GeometryOut ? scalarsOf(port) : 0);
    }
    limit("maxvertexcount", "the number of scalars in all output vertices",
          scalars * attributes_.integer("maxvertexcount").value_or(0), kMaxGeometryScalars);
  }

  void checkMesh() {
    std::int64_t bytes = 0;
    for (const SignaturePort& port : signature_.ports) {
      bytes += 4 * scalarsOf(port) * port.vertexCount;
    }
    limit({}, "the size in bytes of the vertices and primitives", bytes, kMaxMeshOutputBytes);
    for (const Parameter& parameter : function_.parameters) {
      if (parameter.qualifiers.has(Qualifier::Payload)) {
        limit({}, "the size in bytes of the payload", structuredSize(program_, parameter.type), kMaxPayloadBytes);
      }
    }
  }

  void checkHull() {
    for (const std::string_view required : {"domain", "partitioning"}) {
      if (!attributes_.has(required)) {
        unit_.report(diag::kHlslMissingStageAttribute, function_.id, program_.names[function_.name], "hull", required);
      }
    }
    const std::string topology = attributes_.choice("outputtopology");
    const std::string domain = attributes_.choice("domain");
    if (!domain.empty() && topology != "point" && (topology == "line") != (domain == "isoline")) {
      reportAtAttribute(
          unit_, diag::kHlslAttributeArgument, function_, "outputtopology", "outputtopology",
          domain == "isoline" ? "point or line, for isolines" : "point, triangle_cw or triangle_ccw, for this domain");
    }
    if (const Attribute* attribute = attributes_.find("maxtessfactor")) {
      const Constant& given = program_.constants[attribute->arguments[0]];
      const double factor =
          convertComponent(given.components.front(), program_.types[given.type].scalar, Scalar::Double).asFloat();
      if (factor < 1 || factor > kLargestTessellationFactor) {
        reportAtAttribute(unit_, diag::kHlslAttributeArgument, function_, "maxtessfactor", "maxtessfactor",
                          "a factor from 1 to 64");
      }
    }
  }

  void checkPatches() {
    for (const SignaturePort& port : signature_.ports) {
      limit({}, "the number of control points", port.vertexCount, kMaxPatchPoints);
      if (port.point == SignaturePoint::HullPointOut && port.vertexCount <= kMaxPatchPoints) {
        limit({}, "the number of scalars in all output control points", scalarsOf(port) * port.vertexCount,
              kMaxHullScalars);
      }
    }
    const auto domain = std::ranges::find(kPatchDomains, attributes_.choice("domain"), &PatchDomain::name);
    if (domain == kPatchDomains.end()) {
      return;
    }
    const bool isHull = stage_ == Stage::TessellationControl;
    const auto checkFactors = [&](std::string_view builtIn, std::string_view semantic, std::uint32_t expected) {
      const std::int64_t count =
          scalarsAt(isHull ? SignaturePoint::PatchConstantOut : SignaturePoint::DomainIn, builtIn);
      if (count != expected && (isHull || count != 0)) {
        refuse("needs " + counted(expected, "value") + " of " + inQuotes(semantic) + " for its domain, not " +
               std::to_string(count));
      }
    };
    checkFactors("TessLevelOuter", "SV_TessFactor", domain->edgeFactors);
    checkFactors("TessLevelInner", "SV_InsideTessFactor", domain->insideFactors);
    if (scalarsAt(SignaturePoint::DomainIn, "TessCoord") > domain->coordinates) {
      unit_.report(diag::kMayFailValidation, function_.id,
                   "this domain's 'SV_DomainLocation' has no third component to read");
    }
  }

  UnitContext& unit_;
  const Program& program_;
  const Signature& signature_;
  const Decl& function_;
  Stage stage_;
  EntryAttributes attributes_;
};

}  // namespace

void validateStageLimits(const Validation& validation) {
  if (!validation.signature.isTruncated) {
    StageLimits(validation).check();
  }
}

}  // namespace shaderd::hlsl
