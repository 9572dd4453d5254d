#include "frontend/sema/core/fold.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "frontend/model/arithmetic.h"
#include "frontend/model/layout.h"
#include "frontend/support/limits.h"
#include "frontend/support/small_vector.h"

namespace shaderd {
namespace {

using Components = SmallVector<Component, 4>;

class Folder {
 public:
  Folder(const Tables& tables, const Expr& expression, std::span<const ConstantId> operands)
      : tables_(tables), expression_(expression), result_(tables.types[expression.type]), operands_(operands) {}

  std::optional<Components> evaluate() const {
    switch (expression_.kind) {
      case ExprKind::Member:
        return field();
      case ExprKind::Index:
        return element();
      case ExprKind::Swizzle:
        return generate([this](std::size_t at) { return values(0)[expression_.swizzle()[at]]; });
      case ExprKind::Unary:
        return generate(
            [this](std::size_t at) { return applyUnary(expression_.operation, values(0)[at], typeOf(0).scalar); });
      case ExprKind::Binary:
      case ExprKind::ShortCircuit:
        return binary();
      case ExprKind::Conditional:
      case ExprKind::Select:
        return generate([this](std::size_t at) { return splatted(splatted(0, at).asBool() ? 1 : 2, at); });
      case ExprKind::Convert:
        return conversion();
      case ExprKind::Construct:
      case ExprKind::Flatten:
        return flattening();
      case ExprKind::Diagonal:
        return diagonal();
      default:
        return std::nullopt;
    }
  }

  /// Whether `OpSpecConstantOp` or `OpSpecConstantComposite` can do this in a shader.
  bool isSpecializable() const {
    const auto hasFloats = [](const Type& type) { return type.isNumeric() && isFloat(type.scalar); };
    switch (expression_.kind) {
      case ExprKind::Index:
        return !tables_.constants.isSpecialized(operands_[1]);
      case ExprKind::Unary:
        return !hasFloats(result_);
      case ExprKind::Binary:
        if (expression_.operation == Operator::AllEqual || expression_.operation == Operator::AnyNotEqual) {
          return typeOf(0).isScalar() && !hasFloats(typeOf(0));
        }
        return !hasFloats(typeOf(0)) && !result_.isMatrix();
      case ExprKind::Conditional:
        return !result_.specializedCount;
      case ExprKind::Select:
        return result_.isScalar() || result_.isVector();
      case ExprKind::Convert:
        return result_.isNumeric() && typeOf(0).isNumeric() && hasFloats(result_) == hasFloats(typeOf(0));
      case ExprKind::Flatten:
      case ExprKind::Diagonal:
        return false;
      default:
        return true;
    }
  }

 private:
  std::span<const Component> values(std::size_t operand) const {
    return tables_.constants[operands_[operand]].components;
  }
  const Type& typeOf(std::size_t operand) const { return tables_.types[tables_.constants[operands_[operand]].type]; }
  Component splatted(std::size_t operand, std::size_t at) const {
    return values(operand)[values(operand).size() == 1 ? 0 : at];
  }
  std::size_t vectorLength(const Type& matrix) const { return tables_.types[matrix.element].count; }

  template <typename Generate>
  Components generate(const Generate& component) const {
    Components components;
    for (std::size_t at = 0; at < result_.componentCount; ++at) {
      components.push_back(component(at));
    }
    return components;
  }

  Components slice(std::size_t first) const {
    return generate([&](std::size_t at) { return values(0)[first + at]; });
  }

  Components field() const {
    std::size_t first = 0;
    for (const Field& earlier : std::span(typeOf(0).fields).first(expression_.detail)) {
      first += tables_.types[earlier.type].componentCount;
    }
    return slice(first);
  }

  Components element() const {
    // An index that is out of range was reported.
    const std::uint64_t index = values(1).front().bits;
    return slice(index < typeOf(0).count ? index * result_.componentCount : 0);
  }

  std::vector<Scalar> leafScalars(TypeId type) const {
    std::vector<TypeId> leaves;
    tables_.types.flatten(type, leaves);
    std::vector<Scalar> scalars;
    scalars.reserve(leaves.size());
    for (const TypeId leaf : leaves) {
      scalars.push_back(tables_.types[leaf].scalar);
    }
    return scalars;
  }

  Components binary() const {
    const Operator operation = expression_.operation;
    if (operation == Operator::MatrixMultiply && !typeOf(0).isScalar() && !typeOf(1).isScalar()) {
      return product();
    }
    if (operation != Operator::AllEqual && operation != Operator::AnyNotEqual) {
      return generate(
          [&](std::size_t at) { return applyBinary(operation, splatted(0, at), splatted(1, at), typeOf(0).scalar); });
    }
    const std::vector<Scalar> scalars = leafScalars(tables_.constants[operands_[0]].type);
    bool isEqual = true;
    for (std::size_t at = 0; at < scalars.size(); ++at) {
      isEqual = isEqual && applyBinary(Operator::Equal, values(0)[at], splatted(1, at), scalars[at]).asBool();
    }
    return {Component::ofBool(isEqual == (operation == Operator::AllEqual))};
  }

  /// A vector on the left is one row, and on the right one column.
  Components product() const {
    const std::size_t inner = typeOf(0).count;
    const std::size_t rows = typeOf(0).isMatrix() ? vectorLength(typeOf(0)) : 1;
    return generate([&](std::size_t at) {
      double sum = 0;
      for (std::size_t step = 0; step < inner; ++step) {
        sum += values(0)[step * rows + at % rows].asFloat() * values(1)[at / rows * inner + step].asFloat();
      }
      return fit(Component::ofFloat(sum), result_.scalar);
    });
  }

  /// The word that holds the bit-fields at the start of the operand, if it starts with any.
  std::optional<Components> leadingWord() const {
    TypeId id = tables_.constants[operands_[0]].type;
    while (tables_.types[id].isArray() ||
           (!tables_.types[id].fields.empty() && tables_.types[id].fields.front().bitWidth == 0)) {
      id = tables_.types[id].isArray() ? tables_.types[id].element : tables_.types[id].fields.front().type;
    }
    const std::vector<Field>& fields = tables_.types[id].fields;
    if (fields.empty()) {
      return std::nullopt;
    }
    const std::vector<FieldSlot> slots = Layouts(tables_).structOf(id, {}).fields;
    Component word;
    for (std::size_t index = 0; index < fields.size() && slots[index].member == 0; ++index) {
      word.bits |= (values(0)[index].bits & UINT64_MAX >> (64 - fields[index].bitWidth)) << slots[index].firstBit;
    }
    const Scalar scalar = tables_.types[slots.front().type].scalar;
    return Components{convertComponent(fit(word, scalar), scalar, result_.scalar)};
  }

  std::optional<Components> conversion() const {
    const Type& source = typeOf(0);
    if (std::optional<Components> word = result_.isScalar() ? leadingWord() : std::nullopt) {
      return word;
    }
    if (source.isNumeric() && result_.isNumeric() && source.componentCount == 1) {
      const Component converted = convertComponent(values(0).front(), source.scalar, result_.scalar);
      return generate([converted](std::size_t /*at*/) { return converted; });
    }
    if (source.componentCount == 1) {
      const Scalar from = leafScalars(tables_.constants[operands_[0]].type).front();
      const std::vector<Scalar> targets = leafScalars(expression_.type);
      return generate([&](std::size_t at) { return convertComponent(values(0).front(), from, targets[at]); });
    }
    const bool isCorner = source.isMatrix() && result_.isMatrix() && result_.count <= source.count &&
                          vectorLength(result_) <= vectorLength(source);
    if (!isCorner) {
      return flattening();
    }
    return generate([&](std::size_t at) {
      const std::size_t from = at / vectorLength(result_) * vectorLength(source) + at % vectorLength(result_);
      return convertComponent(values(0)[from], source.scalar, result_.scalar);
    });
  }

  std::optional<Components> flattening() const {
    const std::vector<Scalar> targets = leafScalars(expression_.type);
    Components components;
    components.reserve(targets.size());
    for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
      const Type& type = typeOf(operand);
      const std::vector<Scalar> sources =
          type.isNumeric() ? std::vector<Scalar>() : leafScalars(tables_.constants[operands_[operand]].type);
      for (std::size_t at = 0; at < values(operand).size() && components.size() < targets.size(); ++at) {
        components.push_back(convertComponent(values(operand)[at], sources.empty() ? type.scalar : sources[at],
                                              targets[components.size()]));
      }
    }
    return components.size() == targets.size() ? std::optional(std::move(components)) : std::nullopt;
  }

  Components diagonal() const {
    const Type& source = typeOf(0);
    return generate([&](std::size_t at) {
      const std::size_t column = at / vectorLength(result_);
      const std::size_t row = at % vectorLength(result_);
      if (source.isMatrix() && column < source.count && row < vectorLength(source)) {
        return convertComponent(values(0)[column * vectorLength(source) + row], source.scalar, result_.scalar);
      }
      if (column == row && !source.isMatrix()) {
        return convertComponent(values(0).front(), source.scalar, result_.scalar);
      }
      return Component::ofFloat(column == row ? 1 : 0);
    });
  }

  const Tables& tables_;
  const Expr& expression_;
  const Type& result_;
  std::span<const ConstantId> operands_;
};

/// Leaves in each bit-field of a value only what it can hold.
void cutBitFields(const TypeTable& types, const Type& type, std::span<Component> components) {
  if (type.isArray() && types[types.innermost(type.element)].isStruct()) {
    const Type& element = types[type.element];
    for (std::size_t at = 0; at < components.size(); at += element.componentCount) {
      cutBitFields(types, element, components.subspan(at, element.componentCount));
    }
  }
  for (const Field& field : type.fields) {
    const Type& part = types[field.type];
    if (field.bitWidth != 0 && part.scalar != Scalar::Bool) {
      const std::uint64_t kept = components.front().bits & lowBits(field.bitWidth);
      components.front() =
          isSigned(part.scalar) ? Component::ofInteger(extendSign(kept, field.bitWidth)) : Component{kept};
    }
    cutBitFields(types, part, components.first(part.componentCount));
    components = components.subspan(part.componentCount);
  }
}

/// Whether a type's values are plain components, and few enough.
bool isFoldable(const Tables& tables, TypeId id) {
  const Type& type = tables.types[id];
  if (type.isNumeric() && !type.specializedCount) {
    return true;
  }
  const auto isUnfit = [](const Type& part) {
    const bool isData =
        part.isNumeric() || part.isStruct() || part.kind == TypeKind::Enum || (part.isArray() && part.count > 0);
    return !isData || part.specializedCount;
  };
  return type.componentCount > 0 && type.componentCount <= limits::kConstantComponents &&
         !tables.types.contains(id, isUnfit);
}

}  // namespace

ConstantId fold(const Tables& tables, const Expr& expression, std::span<const ConstantId> operands) {
  // Nearly every literal of HLSL is converted to another scalar.
  if (const Type& result = tables.types[expression.type]; expression.kind == ExprKind::Convert && result.isScalar()) {
    const Constant& operand = tables.constants[operands.front()];
    if (const Type& source = tables.types[operand.type]; source.isScalar() && !operand.specialization) {
      const Component converted = convertComponent(operand.components.front(), source.scalar, result.scalar);
      return tables.constants.intern(expression.type, {&converted, 1});
    }
  }
  const auto isPlainData = [&tables](ConstantId operand) {
    const Constant& constant = tables.constants[operand];
    const Type& type = tables.types[constant.type];
    return !type.holdsObject && type.kind != TypeKind::String && !constant.components.empty() &&
           constant.components.size() == type.componentCount;
  };
  if (!isFoldable(tables, expression.type) || !std::ranges::all_of(operands, isPlainData)) {
    return {};
  }
  const Folder folder(tables, expression, operands);
  std::optional<Components> components = folder.evaluate();
  if (!components) {
    return {};
  }
  if (const Type& type = tables.types[expression.type];
      !type.isNumeric() && components->size() == type.componentCount) {
    cutBitFields(tables.types, type, {components->data(), components->size()});
  }
  if (std::ranges::none_of(operands,
                           [&tables](ConstantId operand) { return tables.constants.isSpecialized(operand); })) {
    return tables.constants.intern(expression.type, *components);
  }
  if (!folder.isSpecializable()) {
    return {};
  }
  Specialization specialization{
      expression.kind, expression.operation, expression.detail, {operands.begin(), operands.end()}};
  return tables.constants.intern(expression.type, *components, std::move(specialization));
}

}  // namespace shaderd
