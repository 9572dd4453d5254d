#include "frontend/sema/glsl/declarations/generic_types.h"

#include <algorithm>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/limits.h"

namespace shaderd::glsl {
namespace {

constexpr std::int64_t kMaxTensorDimensions = 5;

std::string_view usageOf(Generic generic) {
  switch (generic) {
    case Generic::Vector:
      return "a scalar type and a positive number of components";
    case Generic::CooperativeVector:
      return "a numeric scalar type and a positive number of components";
    case Generic::CooperativeMatrix:
      return "a numeric scalar type, a scope, the numbers of rows and columns, and a use";
    case Generic::CooperativeMatrixNv:
      return "a component's width in bits, a scope, and the numbers of rows and columns";
    case Generic::Tensor:
      return "a scalar type and a positive rank";
    case Generic::TensorLayout:
      return "a number of dimensions from 1 to 5, and optionally a clamp mode";
    default:
      return "a number of dimensions from 1 to 5, and optionally a 'bool' and a permutation";
  }
}

/// Builds one instance. Each function returns no id if the arguments do not fit.
class Instantiation {
 public:
  Instantiation(Checker& checker, const BuiltinType& generic, std::span<const TypeArgument> arguments)
      : checker_(checker), generic_(generic.generic), type_(checker.types[generic.type]) {
    type_.arguments.assign(arguments.begin(), arguments.end());
  }

  TypeId build() {
    if (generic_ == Generic::TensorLayout || generic_ == Generic::TensorView) {
      return tensorAddressing();
    }
    if (generic_ == Generic::CooperativeMatrixNv && !replaceWidthWithType()) {
      return {};
    }
    if (!takeComponentType() || !takeIntegers(1)) {
      return {};
    }
    return generic_ == Generic::CooperativeMatrix || generic_ == Generic::CooperativeMatrixNv ? matrix() : sequence();
  }

 private:
  std::int64_t valueAt(std::size_t index) const {
    return checker_.constants.integerValue(type_.arguments[index].value);
  }
  bool isSpecializedAt(std::size_t index) const {
    return checker_.constants.isSpecialized(type_.arguments[index].value);
  }
  ConstantId unsignedConstant(std::int64_t value) const { return checker_.constants.integer(value, Scalar::Uint); }

  bool isIntegerAt(std::size_t index) const {
    const ConstantId value = type_.arguments[index].value;
    const Type& type = checker_.types[value ? checker_.constants[value].type : kErrorType];
    return type.isScalar() && isInteger(type.scalar);
  }

  /// The specialization constant itself, where `value` only converts it between `int` and `uint`.
  ConstantId withoutSignConversion(ConstantId value) const {
    const Specialization& expression = *checker_.constants[value].specialization;
    if (expression.kind != ExprKind::Convert) {
      return value;
    }
    const auto isWord = [this](ConstantId constant) {
      return checker_.constants[constant].type == kIntType || checker_.constants[constant].type == kUintType;
    };
    const ConstantId operand = expression.operands.front();
    return isWord(value) && isWord(operand) ? withoutSignConversion(operand) : value;
  }

  /// `8` and `8u` give one type, and so do `N` and `uint(N)`.
  bool takeIntegers(std::size_t first) {
    for (std::size_t index = first; index < type_.arguments.size(); ++index) {
      if (!isIntegerAt(index) || (!isSpecializedAt(index) && valueAt(index) < 0)) {
        return false;
      }
      type_.arguments[index] = {.value = isSpecializedAt(index) ? withoutSignConversion(type_.arguments[index].value)
                                                                : unsignedConstant(valueAt(index))};
    }
    return true;
  }

  bool replaceWidthWithType() {
    if (type_.arguments.empty() || type_.arguments.front().type || !isIntegerAt(0)) {
      return !type_.arguments.empty();
    }
    for (const Scalar scalar : {Scalar::Float16, Scalar::Float, Scalar::Double, Scalar::Int8, Scalar::Int16,
                                Scalar::Int, Scalar::Uint8, Scalar::Uint16, Scalar::Uint}) {
      if (infoOf(scalar).category == infoOf(type_.scalar).category && widthOf(scalar) == valueAt(0)) {
        type_.arguments.front() = {.type = scalarType(scalar)};
        return true;
      }
    }
    return false;
  }

  bool takeComponentType() {
    if (type_.arguments.empty() || !type_.arguments.front().type) {
      return false;
    }
    type_.element = type_.arguments.front().type;
    type_.scalar = checker_.types[type_.element].scalar;
    const bool takesBool = type_.object != ObjectKind::Cooperative;
    return checker_.types[type_.element].isScalar() && (takesBool || type_.scalar != Scalar::Bool);
  }

  TypeId matrix() {
    constexpr std::int64_t kLastUse = 2;
    const bool hasUse = generic_ == Generic::CooperativeMatrix;
    if (type_.arguments.size() != (hasUse ? 5 : 4) || (hasUse && !isSpecializedAt(4) && valueAt(4) > kLastUse)) {
      return {};
    }
    return checker_.types.intern(type_);
  }

  /// A vector or a tensor: a type and one number.
  TypeId sequence() {
    if (type_.arguments.size() != 2 || (valueAt(1) < 1 && !isSpecializedAt(1)) ||
        valueAt(1) > static_cast<std::int64_t>(limits::kConstantComponents)) {
      return {};
    }
    if (generic_ != Generic::Tensor) {
      type_.count = static_cast<std::uint32_t>(std::max<std::int64_t>(valueAt(1), 1));
      type_.specializedCount = isSpecializedAt(1) ? type_.arguments[1].value : ConstantId();
    }
    if (generic_ == Generic::Vector) {
      return checker_.types.intern({.kind = TypeKind::Vector,
                                    .scalar = type_.scalar,
                                    .element = type_.element,
                                    .count = type_.count,
                                    .specializedCount = type_.specializedCount});
    }
    return checker_.types.intern(type_);
  }

  /// Fills in what is left out: no clamping, no dimensions of its own, and the identity as the permutation.
  TypeId tensorAddressing() {
    std::vector<TypeArgument>& arguments = type_.arguments;
    if (arguments.empty() || !isIntegerAt(0) || valueAt(0) < 1 || valueAt(0) > kMaxTensorDimensions) {
      return {};
    }
    const bool isView = generic_ == Generic::TensorView;
    const std::size_t needed = isView ? 2 + valueAt(0) : 2;
    if (arguments.size() > (isView ? 2 + kMaxTensorDimensions : needed)) {
      return {};
    }
    const bool hasDimensions = arguments.size() > 1 && arguments[1].value && valueAt(1) != 0;
    while (arguments.size() < needed) {
      arguments.push_back({.value = unsignedConstant(std::max<std::int64_t>(std::ssize(arguments) - 2, 0))});
    }
    arguments.resize(needed);
    if (isView) {
      arguments[1] = {.value = unsignedConstant(0)};
    }
    if (!takeIntegers(0)) {
      return {};
    }
    if (isView) {
      arguments[1] = {.value = checker_.constants.boolean(hasDimensions)};
    }
    constexpr std::int64_t kLastClampMode = 4;
    const bool fits = isView ? isPermutationFrom(2) : isSpecializedAt(1) || valueAt(1) <= kLastClampMode;
    return fits ? checker_.types.intern(type_) : TypeId();
  }

  bool isPermutationFrom(std::size_t first) const {
    std::vector<bool> isTaken(type_.arguments.size() - first);
    for (std::size_t index = first; index < type_.arguments.size(); ++index) {
      if (isSpecializedAt(index)) {
        continue;
      }
      if (valueAt(index) >= std::ssize(isTaken) || isTaken[valueAt(index)]) {
        return false;
      }
      isTaken[valueAt(index)] = true;
    }
    return true;
  }

  Checker& checker_;
  Generic generic_;
  Type type_;
};

struct TensorElement {
  Scalar scalar;
  Availability availability;
};

constexpr TensorElement kTensorElements[] = {
    {Scalar::BFloat16, extension("GL_ARM_tensors_bfloat16")},
    {Scalar::FloatE5M2, extension("GL_ARM_tensors_float_e5m2")},
    {Scalar::FloatE4M3, extension("GL_ARM_tensors_float_e4m3")},
};

}  // namespace

TypeId instantiateQuietly(Checker& checker, const BuiltinType& generic, std::span<const TypeArgument> arguments) {
  return Instantiation(checker, generic, arguments).build();
}

TypeId instantiate(Checker& checker, const BuiltinType& generic, std::span<const TypeArgument> arguments,
                   const syntax::Identifier& name) {
  if (const TypeId type = instantiateQuietly(checker, generic, arguments)) {
    const TensorElement* element =
        std::ranges::find(kTensorElements, checker.types[type].scalar, &TensorElement::scalar);
    if (generic.generic == Generic::Tensor && element != std::end(kTensorElements)) {
      checker.require(element->availability, name.range, "a tensor of this type");
    }
    return type;
  }
  if (std::ranges::find(arguments, kErrorType, &TypeArgument::type) == arguments.end()) {
    checker.report(diag::kGlslTypeArguments, name.range, name.name, usageOf(generic.generic));
  }
  return kErrorType;
}

}  // namespace shaderd::glsl
