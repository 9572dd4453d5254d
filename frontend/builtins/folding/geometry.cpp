// Folds the instructions on whole vectors and matrices.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "frontend/builtins/folding/instructions.h"

namespace shaderd::builtins {
namespace {

/// A matrix as `count` vectors, one after another. A vector or scalar is a matrix of one vector.
struct Reals {
  std::vector<double> values;
  std::size_t count = 1;

  std::size_t length() const { return values.size() / count; }
  double at(std::size_t vector, std::size_t component) const { return values[vector * length() + component]; }
};

double dot(const Reals& left, const Reals& right) {
  return std::inner_product(left.values.begin(), left.values.end(), right.values.begin(), 0.0);
}

/// `leftFactor * left + rightFactor * right`
Reals combine(double leftFactor, Reals left, double rightFactor, const Reals& right) {
  for (std::size_t index = 0; index < left.values.size(); ++index) {
    left.values[index] = leftFactor * left.values[index] + rightFactor * right.values[index];
  }
  return left;
}

Reals scale(double factor, Reals reals) {
  for (double& value : reals.values) {
    value *= factor;
  }
  return reals;
}

double lengthOf(const Reals& vector) {
  return std::sqrt(dot(vector, vector));
}

Reals cross(std::span<const Reals> in) {
  Reals product;
  for (std::size_t index = 0; index < 3; ++index) {
    const std::size_t next = (index + 1) % 3;
    const std::size_t last = (index + 2) % 3;
    product.values.push_back(in[0].at(0, next) * in[1].at(0, last) - in[0].at(0, last) * in[1].at(0, next));
  }
  return product;
}

Reals refract(std::span<const Reals> in) {
  const double ratio = in[2].values[0];
  const double cosine = dot(in[1], in[0]);
  const double discriminant = 1 - ratio * ratio * (1 - cosine * cosine);
  if (discriminant < 0) {
    return {std::vector<double>(in[0].values.size())};
  }
  return combine(ratio, in[0], -(ratio * cosine + std::sqrt(discriminant)), in[1]);
}

Reals transpose(const Reals& matrix) {
  Reals result{{}, matrix.length()};
  for (std::size_t component = 0; component < matrix.length(); ++component) {
    for (std::size_t vector = 0; vector < matrix.count; ++vector) {
      result.values.push_back(matrix.at(vector, component));
    }
  }
  return result;
}

/// The vectors are columns.
Reals multiply(const Reals& left, const Reals& right) {
  Reals product{{}, right.count};
  for (std::size_t column = 0; column < right.count; ++column) {
    for (std::size_t row = 0; row < left.length(); ++row) {
      double sum = 0;
      for (std::size_t inner = 0; inner < left.count; ++inner) {
        sum += left.at(inner, row) * right.at(column, inner);
      }
      product.values.push_back(sum);
    }
  }
  return product;
}

double determinant(const Reals& matrix);

double cofactor(const Reals& matrix, std::size_t column, std::size_t row) {
  Reals minor{{}, matrix.count - 1};
  for (std::size_t index = 0; index < matrix.values.size(); ++index) {
    if (index / matrix.count != column && index % matrix.count != row) {
      minor.values.push_back(matrix.values[index]);
    }
  }
  return ((column + row) % 2 == 0 ? 1 : -1) * determinant(minor);
}

double determinant(const Reals& matrix) {
  double sum = matrix.count == 0 ? 1 : 0;
  for (std::size_t column = 0; column < matrix.count; ++column) {
    sum += matrix.at(column, 0) * cofactor(matrix, column, 0);
  }
  return sum;
}

Reals invert(std::span<const Reals> in) {
  Reals cofactors{{}, in[0].count};
  for (std::size_t index = 0; index < in[0].values.size(); ++index) {
    cofactors.values.push_back(cofactor(in[0], index / in[0].count, index % in[0].count));
  }
  return scale(1 / determinant(in[0]), transpose(cofactors));
}

struct GeometryFold {
  std::string_view instruction;
  std::size_t operandCount;
  Reals (*apply)(std::span<const Reals>);
};

using RealOperands = std::span<const Reals>;

constexpr auto kGeometryFolds = std::to_array<GeometryFold>({
    {"OpDot", 2, [](RealOperands in) { return Reals{{dot(in[0], in[1])}}; }},
    {"Length", 1, [](RealOperands in) { return Reals{{lengthOf(in[0])}}; }},
    {"Distance", 2, [](RealOperands in) { return Reals{{lengthOf(combine(1, in[0], -1, in[1]))}}; }},
    {"Normalize", 1, [](RealOperands in) { return scale(1 / lengthOf(in[0]), in[0]); }},
    {"Cross", 2, cross},
    {"FaceForward", 3, [](RealOperands in) { return scale(dot(in[2], in[1]) < 0 ? 1 : -1, in[0]); }},
    {"Reflect", 2, [](RealOperands in) { return combine(1, in[0], -2 * dot(in[1], in[0]), in[1]); }},
    {"Refract", 3, refract},
    {"OpTranspose", 1, [](RealOperands in) { return transpose(in[0]); }},
    {"OpOuterProduct", 2, [](RealOperands in) { return multiply(in[0], transpose(in[1])); }},
    {"OpMatrixTimesMatrix", 2, [](RealOperands in) { return multiply(in[0], in[1]); }},
    {"OpMatrixTimesVector", 2, [](RealOperands in) { return multiply(in[0], in[1]); }},
    {"OpVectorTimesMatrix", 2, [](RealOperands in) { return multiply(transpose(in[0]), in[1]); }},
    {"Determinant", 1, [](RealOperands in) { return Reals{{determinant(in[0])}}; }},
    {"MatrixInverse", 1, invert},
});

Reals toReals(const Known& operand) {
  Reals reals{{}, operand.type->isMatrix() ? operand.type->count : 1};
  for (const Component component : operand.components) {
    reals.values.push_back(component.asFloat());
  }
  return reals;
}

}  // namespace

std::optional<Components> foldGeometry(std::string_view instruction, std::span<const Known> operands,
                                       const Type& result) {
  if (instruction == "OpAny") {
    return Components{Component::ofBool(std::ranges::any_of(operands[0].components, &Component::asBool))};
  }
  if (instruction == "OpAll") {
    return Components{Component::ofBool(std::ranges::all_of(operands[0].components, &Component::asBool))};
  }
  const auto found = std::ranges::find(kGeometryFolds, instruction, &GeometryFold::instruction);
  if (found == kGeometryFolds.end() || found->operandCount != operands.size() || !isFloat(result.scalar)) {
    return std::nullopt;
  }
  std::vector<Reals> reals;
  for (const Known& operand : operands) {
    reals.push_back(toReals(operand));
  }
  Components components;
  for (const double value : found->apply(reals).values) {
    components.push_back(Component::ofFloat(value));
  }
  return components;
}

}  // namespace shaderd::builtins
