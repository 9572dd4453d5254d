#include "frontend/sema/hlsl/library/type_builder.h"

#include <algorithm>
#include <bit>
#include <string>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/sema/hlsl/interface/nodes.h"
#include "frontend/sema/hlsl/library/confined_types.h"
#include "frontend/sema/hlsl/library/constant_table.h"
#include "frontend/sema/hlsl/library/numeric_types.h"
#include "frontend/support/format.h"
#include "frontend/support/words.h"

namespace shaderd::hlsl {
namespace {

constexpr std::int64_t kLargestSize = 4;
constexpr std::int64_t kLargestLongVector = 1024;
constexpr int kLongVectorModel = 69;
constexpr std::int64_t kLargestOpcode = 0xFFFF;
constexpr std::uint32_t kLargestTexelBits = 128;

bool holdsGridSize(const TypeTable& types, TypeId field, std::span<const std::uint32_t> path) {
  for (const std::uint32_t index : path) {
    field = types[field].fields[index].type;
  }
  const Type& part = types[types[field].isArray() ? types[field].element : field];
  const bool isFlat = part.isScalar() || (part.isVector() && !types[field].isArray());
  return isFlat && isUnsigned(part.scalar) && widthOf(part.scalar) <= 32 && types[field].componentCount <= 3;
}

class TypeBuilder {
 public:
  TypeBuilder(Checker& checker, const TypeRow& row, std::span<const TypeArgument> arguments,
              std::optional<SourceRange> range)
      : checker_(checker), types_(checker.types), row_(row), arguments_(arguments), range_(range) {
    type_.kind = TypeKind::Object;
    type_.object = row.object;
    type_.dimension = row.dimension;
    type_.flags = row.flags;
    type_.name = checker.names.intern(row.name);
  }

  TypeId build();

 private:
  TypeId finish() { return hasFailed_ ? kErrorType : types_.intern(std::move(type_)); }
  TypeId float4() const { return types_.vector(Scalar::Float, 4); }

  /// Only the first fault is reported.
  template <typename... Arguments>
  void refuse(const DiagnosticKind& kind, const Arguments&... arguments) {
    if (range_ && !hasFailed_) {
      checker_.report(kind, *range_, arguments...);
    }
    hasFailed_ = true;
  }
  void refuseElement(TypeId element, std::string_view wanted) {
    refuse(diag::kLibraryElement, row_.name, element, wanted);
  }

  void expectCount(std::size_t fewest, std::size_t most, std::string_view description);
  TypeId typeAt(std::size_t index, TypeId fallback = kErrorType);
  std::uint32_t integerAt(std::size_t index, std::int64_t lowest, std::int64_t highest, std::uint32_t fallback = 0);
  Scalar componentArgument();
  void setElement(TypeId element);
  /// For an element that passes to the host or to another shader.
  void refuseConfinedElement();
  void addValue(std::uint32_t value);

  TypeId record();
  TypeId vector();
  TypeId matrix();
  TypeId image();
  TypeId feedbackTexture();
  TypeId container();
  TypeId constantBuffer();
  TypeId patch();
  TypeId rayQuery();
  void refuseGrid(std::span<const std::uint32_t> path);
  TypeId nodeObject();
  TypeId pointer();
  TypeId spirvType(std::size_t firstOperand);
  TypeArgument spirvOperand(std::size_t index);
  TypeId integralConstant();
  TypeId literal();

  Checker& checker_;
  const TypeTable& types_;
  const TypeRow& row_;
  std::span<const TypeArgument> arguments_;
  std::optional<SourceRange> range_;
  Type type_;
  bool hasFailed_ = false;
};

TypeId TypeBuilder::build() {
  if (!takesArguments(row_.form)) {
    expectCount(0, 0, "no template arguments");
  }
  switch (row_.form) {
    case TypeForm::Void:
      return kVoidType;
    case TypeForm::String:
      return kStringType;
    case TypeForm::Enumeration:
      return kUintType;
    case TypeForm::Plain:
    case TypeForm::Effect:
      return finish();
    case TypeForm::LegacySampler:
      type_.element = float4();
      return finish();
    case TypeForm::Record:
    case TypeForm::Subobject:
      return record();
    case TypeForm::Vector:
      return vector();
    case TypeForm::Matrix:
      return matrix();
    case TypeForm::OptionalTexel:
    case TypeForm::Texel:
    case TypeForm::MultisampledTexel:
      return image();
    case TypeForm::Feedback:
      return feedbackTexture();
    case TypeForm::Element:
      return container();
    case TypeForm::Contents:
      return constantBuffer();
    case TypeForm::Patch:
      return patch();
    case TypeForm::RayQuery:
      return rayQuery();
    case TypeForm::NodeRecord:
      return nodeObject();
    case TypeForm::Pointer:
      return pointer();
    case TypeForm::SizedSpirv:
      return spirvType(3);
    case TypeForm::OpaqueSpirv:
      return spirvType(1);
    case TypeForm::IntegralConstant:
      return integralConstant();
    case TypeForm::Literal:
      return literal();
    case TypeForm::ResultId:
      expectCount(1, 1, "one type");
      return typeAt(0);
    case TypeForm::Unsupported:
      refuse(diag::kUnsupported, row_.documentation);
      break;
  }
  return kErrorType;
}

void TypeBuilder::expectCount(std::size_t fewest, std::size_t most, std::string_view description) {
  if (arguments_.size() < fewest || arguments_.size() > most) {
    refuse(diag::kLibraryArgumentCount, row_.name, description);
  }
}

TypeId TypeBuilder::typeAt(std::size_t index, TypeId fallback) {
  if (index >= arguments_.size()) {
    return fallback;
  }
  const TypeArgument& argument = arguments_[index];
  if (argument.value || !argument.type) {
    refuse(diag::kLibraryArgumentKind, row_.name, index + 1, "a type");
    return kErrorType;
  }
  hasFailed_ = hasFailed_ || argument.type == kErrorType;
  return argument.type;
}

std::uint32_t TypeBuilder::integerAt(std::size_t index, std::int64_t lowest, std::int64_t highest,
                                     std::uint32_t fallback) {
  if (index >= arguments_.size()) {
    return fallback;
  }
  const ConstantId constant = arguments_[index].value;
  const Type& type = types_[constant ? checker_.constants[constant].type : kErrorType];
  const bool isIntegral = (type.isScalar() || type.kind == TypeKind::Enum) && !isFloat(type.scalar);
  if (!isIntegral || checker_.constants.isSpecialized(constant)) {
    refuse(diag::kLibraryArgumentKind, row_.name, index + 1, "a constant integer");
    return fallback;
  }
  const std::int64_t value = checker_.constants.integerValue(constant);
  if (value < lowest || value > highest) {
    refuse(diag::kLibraryArgumentRange, row_.name, index + 1, lowest, highest, value);
    return fallback;
  }
  return static_cast<std::uint32_t>(value);
}

Scalar TypeBuilder::componentArgument() {
  const TypeId component = typeAt(0, kFloatType);
  if (!types_[component].isScalar()) {
    refuseElement(component, "a scalar");
  }
  return types_[component].scalar;
}

void TypeBuilder::setElement(TypeId element) {
  type_.element = element;
  type_.arguments.push_back({.type = element});
}

void TypeBuilder::refuseConfinedElement() {
  if (const std::string_view part = findConfinedPart(types_, type_.element); !part.empty()) {
    refuse(diag::kConfinedType, inQuotes(row_.name), part);
  }
}

void TypeBuilder::addValue(std::uint32_t value) {
  type_.arguments.push_back({.value = checker_.constants.integer(value, Scalar::Uint)});
}

TypeId TypeBuilder::record() {
  type_.kind = TypeKind::Struct;
  for (std::string_view fields = row_.fields; !fields.empty();) {
    const std::optional<NumericName> numeric = parseNumericName(takeWord(fields));
    const TypeId type = numeric ? numeric->type(types_, checker_.options().hlsl) : kStringType;
    type_.fields.push_back({.name = checker_.names.intern(takeWord(fields)), .type = type});
  }
  return finish();
}

TypeId TypeBuilder::vector() {
  expectCount(0, 2, "a scalar type and a size");
  const Scalar scalar = componentArgument();
  const std::uint32_t size = integerAt(1, 1, kLargestLongVector, kLargestSize);
  if (size > kLargestSize && checker_.options().hlsl.shaderModel < kLongVectorModel) {
    refuse(diag::kNeedsVersion, "a vector of more than four components", "Shader Model 6.9");
  }
  return hasFailed_ ? kErrorType : types_.vector(scalar, size);
}

TypeId TypeBuilder::matrix() {
  expectCount(0, 3, "a scalar type and two sizes");
  const Scalar scalar = componentArgument();
  const std::uint32_t rows = integerAt(1, 1, kLargestSize, kLargestSize);
  const std::uint32_t columns = integerAt(2, 1, kLargestSize, kLargestSize);
  return hasFailed_ ? kErrorType : types_.matrix(scalar, rows, columns);
}

TypeId TypeBuilder::image() {
  const std::size_t fewest = row_.form == TypeForm::OptionalTexel ? 0 : 1;
  if (row_.flags.has(TypeFlag::Multisampled)) {
    expectCount(fewest, 2, "the type of its texels, and optionally a sample count");
  } else {
    expectCount(fewest, 1, "one template argument, the type of its elements");
  }
  setElement(typeAt(0, float4()));
  refuseConfinedElement();
  const Type& texel = types_[type_.element];
  if (!texel.isScalar() && !texel.isVector()) {
    refuseElement(type_.element, "a scalar or a vector");
  } else if (texel.componentCount * widthOf(texel.scalar) > kLargestTexelBits) {
    refuse(diag::kTexelTooLarge, row_.name, type_.element);
  } else if (texel.scalar == Scalar::Float16 && checker_.options().targetsSpirv() &&
             !checker_.options().module.exportsFunctions) {
    refuseElement(type_.element, "made of 32-bit floats when compiling for Vulkan");
  }
  if (const std::uint32_t sampleCount = integerAt(1, 0, INT32_MAX); sampleCount != 0) {
    addValue(sampleCount);
  }
  return finish();
}

TypeId TypeBuilder::feedbackTexture() {
  expectCount(1, 1, "one template argument, the kind of feedback");
  const TypeId kind = typeAt(0);
  if (!checker_.names[types_[kind].name].starts_with("SAMPLER_FEEDBACK_")) {
    refuseElement(kind, "SAMPLER_FEEDBACK_MIN_MIP or SAMPLER_FEEDBACK_MIP_REGION_USED");
  }
  type_.element = kUintType;
  type_.arguments.push_back({.type = kind});
  return finish();
}

TypeId TypeBuilder::container() {
  expectCount(1, 1, "one template argument, the type of its elements");
  setElement(typeAt(0));
  if (row_.object == ObjectKind::Stream) {
    refuseConfinedElement();
  }
  const Type& innermost = types_[types_.innermost(type_.element)];
  const bool isResource = innermost.holdsObject && types_.contains(type_.element, [](const Type& part) {
    return part.isObject() && part.object != ObjectKind::Pointer && part.object != ObjectKind::Opaque;
  });
  if (isResource || type_.element == kVoidType || type_.element == kStringType) {
    refuseElement(type_.element, "plain data");
  } else if (innermost.flags.has(TypeFlag::Incomplete)) {
    refuseElement(type_.element, "a complete type");
  }
  return finish();
}

TypeId TypeBuilder::constantBuffer() {
  expectCount(1, 1, "one template argument, a struct");
  setElement(typeAt(0));
  refuseConfinedElement();
  const Type& contents = types_[type_.element];
  if (!contents.isStruct()) {
    refuseElement(type_.element, "a struct");
  } else if (contents.flags.has(TypeFlag::Incomplete)) {
    refuseElement(type_.element, "a complete type");
  }
  return finish();
}

TypeId TypeBuilder::patch() {
  expectCount(2, 2, "the type of its control points and their number");
  setElement(typeAt(0));
  refuseConfinedElement();
  if (types_[type_.element].holdsObject || type_.element == kVoidType) {
    refuseElement(type_.element, "plain data");
  }
  type_.count = integerAt(1, 1, INT32_MAX);
  addValue(type_.count);
  return finish();
}

TypeId TypeBuilder::rayQuery() {
  constexpr int kQueryFlagsModel = 69;
  expectCount(1, 2, "ray flags, and optionally query flags");
  const std::uint32_t rayFlags = integerAt(0, 0, UINT32_MAX);
  const std::uint32_t queryFlags = integerAt(1, 0, UINT32_MAX);
  addValue(rayFlags);
  if ((rayFlags & kRayForcesTwoStates) != 0 && queryFlags == 0) {
    refuse(diag::kLibraryArgumentKind, row_.name, 2,
           "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS, for RAY_FLAG_FORCE_OMM_2_STATE");
  }
  if (queryFlags != 0) {
    if (!checker_.options().targetsSpirv() && checker_.options().hlsl.shaderModel < kQueryFlagsModel) {
      refuse(diag::kNeedsVersion, "a second argument of 'RayQuery' other than 0", "Shader Model 6.9");
    }
    addValue(queryFlags);
  }
  return finish();
}

void TypeBuilder::refuseGrid(std::span<const std::uint32_t> path) {
  const bool isReported = range_ && !hasFailed_ && !checker_.builder.isQuiet;
  refuseElement(type_.element, "a struct with at most one 'SV_DispatchGrid', of 1 to 3 unsigned integers");
  const Field* field = nullptr;
  for (const std::uint32_t index : path) {
    field = &types_[field != nullptr ? field->type : type_.element].fields[index];
  }
  if (std::vector<Diagnostic>& reported = checker_.builder.item().diagnostics; isReported && !reported.empty()) {
    reported.back().note(diag::kDeclaredHere, Site::nameOf(field->declaration), checker_.names[field->name]);
  }
}

TypeId TypeBuilder::nodeObject() {
  expectCount(1, 1, "one template argument, the struct of its records");
  setElement(typeAt(0));
  refuseConfinedElement();
  const Type& record = types_[type_.element];
  if (!record.isStruct() || record.holdsObject || record.componentCount == 0) {
    refuseElement(type_.element, "a struct that holds numbers alone");
  }
  const std::vector<std::vector<std::uint32_t>> grids = findDispatchGrids(checker_.program, type_.element);
  if (grids.size() > 1 || (grids.size() == 1 && !holdsGridSize(types_, type_.element, grids.front()))) {
    refuseGrid(grids.back());
  }
  if (record.declaration && !hasFailed_ && tracksSharing(checker_.program, checker_.declaration(record.declaration)) &&
      nodeRoleOf(checker_.program, type_) == NodeRole::Input && row_.name != "RWDispatchNodeInputRecord") {
    refuseElement(type_.element,
                  "a struct without [NodeTrackRWInputSharing], which only 'RWDispatchNodeInputRecord' takes");
  }
  return finish();
}

/// `count` is the alignment, or zero for that of the pointee.
TypeId TypeBuilder::pointer() {
  expectCount(1, 2, "a type, and optionally an alignment");
  setElement(typeAt(0));
  type_.count = integerAt(1, 0, INT32_MAX);
  if (type_.count != 0) {
    if (!std::has_single_bit(type_.count)) {
      refuse(diag::kLibraryArgumentKind, row_.name, 2, "a power of two");
    }
    addValue(type_.count);
  }
  return finish();
}

TypeId TypeBuilder::spirvType(std::size_t firstOperand) {
  const bool isSized = row_.form == TypeForm::SizedSpirv;
  expectCount(firstOperand, SIZE_MAX,
              isSized ? "an opcode, a size, an alignment and operands" : "an opcode and operands");
  Annotations annotations;
  annotations.spirv.push_back({.kind = SpirvAnnotation::Kind::Instruction, .number = integerAt(0, 0, kLargestOpcode)});
  if (isSized) {
    type_.count = integerAt(1, 0, INT32_MAX);
    annotations.align = static_cast<int>(integerAt(2, 0, INT32_MAX));
  }
  type_.annotations = checker_.intern(std::move(annotations));
  for (std::size_t index = firstOperand; index < arguments_.size(); ++index) {
    type_.arguments.push_back(spirvOperand(index));
  }
  return finish();
}

/// A type alone, a value alone for a literal word, or both for the id of a constant.
TypeArgument TypeBuilder::spirvOperand(std::size_t index) {
  const TypeId operand = typeAt(index);
  const Type& wrapper = types_[operand];
  const std::string& name = checker_.names[wrapper.name];
  if (name == "vk::Literal") {
    return {.value = types_[wrapper.element].arguments.back().value};
  }
  if (name == "vk::integral_constant") {
    return {.type = wrapper.element, .value = wrapper.arguments.back().value};
  }
  return {.type = operand};
}

TypeId TypeBuilder::integralConstant() {
  expectCount(2, 2, "a type and a value");
  setElement(typeAt(0));
  const Type& type = types_[type_.element];
  if ((!type.isScalar() && type.kind != TypeKind::Enum) || isFloat(type.scalar)) {
    refuseElement(type_.element, "an integer type");
  }
  integerAt(1, INT64_MIN, INT64_MAX);
  if (!hasFailed_) {
    const std::int64_t value = checker_.constants.integerValue(arguments_[1].value);
    type_.arguments.push_back({.value = checker_.constants.integer(value, type.scalar)});
  }
  return finish();
}

TypeId TypeBuilder::literal() {
  expectCount(1, 1, "one vk::integral_constant");
  setElement(typeAt(0));
  if (checker_.names[types_[type_.element].name] != "vk::integral_constant") {
    refuseElement(type_.element, "a vk::integral_constant");
  }
  return finish();
}

}  // namespace

TypeId buildLibraryType(Checker& checker, const TypeRow& row, std::span<const TypeArgument> arguments,
                        std::optional<SourceRange> range) {
  return TypeBuilder(checker, row, arguments, range).build();
}

}  // namespace shaderd::hlsl
