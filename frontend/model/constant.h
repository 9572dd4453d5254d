// Values known at compile time, specialization constants among them.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/model/operation.h"
#include "frontend/model/type.h"
#include "frontend/support/model_ids.h"

namespace shaderd {

/// One component of a constant. Floats of every width are held as doubles, rounded to their type; integers are
/// extended to 64 bits by their sign; a `bool` is 0 or 1; a string is its `Name`.
struct Component {
  std::uint64_t bits = 0;

  static Component ofFloat(double value) { return {std::bit_cast<std::uint64_t>(value)}; }
  static Component ofInteger(std::int64_t value) { return {static_cast<std::uint64_t>(value)}; }
  static Component ofBool(bool value) { return {value ? 1U : 0U}; }

  double asFloat() const { return std::bit_cast<double>(bits); }
  std::int64_t asSigned() const { return static_cast<std::int64_t>(bits); }
  bool asBool() const { return bits != 0; }
  Name asString() const { return Name(bits); }

  void addTo(Hasher& hasher) const { hasher.add(bits); }
  bool operator==(const Component&) const = default;
};

/// Wraps an integer or rounds a float to what `scalar` can hold.
Component fit(Component value, Scalar scalar);
/// Converts by value.
Component convertComponent(Component value, Scalar from, Scalar to);
/// The bits that a component has in memory, and the reverse.
std::uint64_t encodeComponent(Component value, Scalar scalar);
Component decodeComponent(std::uint64_t bits, Scalar scalar);

/// How a specialization constant is computed: as an expression of this kind would be, from constant operands.
/// A `Literal` is set by the host: `detail` is its specialization id, and `declaration` its variable, if it has one.
struct Specialization {
  ExprKind kind = ExprKind::Literal;
  Operator operation = Operator::None;
  std::uint32_t detail = 0;
  std::vector<ConstantId> operands;
  DeclId declaration;

  void addTo(Hasher& hasher) const { hasher.add(kind, operation, detail, operands, declaration); }
  bool operator==(const Specialization&) const = default;
};

struct Constant {
  TypeId type;
  /// Flattened. For a specialization constant, its value under the defaults.
  std::vector<Component> components;
  std::optional<Specialization> specialization;
};

/// Interns constants. As with types, interning is logically const.
class ConstantTable {
 public:
  const Constant& operator[](ConstantId id) const { return constants_[id]; }
  std::size_t size() const { return constants_.size(); }

  /// The components must already fit their types.
  ConstantId intern(TypeId type, std::span<const Component> components) const;
  ConstantId intern(TypeId type, std::span<const Component> defaults, Specialization specialization) const;

  ConstantId integer(std::int64_t value, Scalar scalar = Scalar::Int) const;
  ConstantId floating(double value, Scalar scalar = Scalar::Float) const;
  ConstantId boolean(bool value) const { return integer(value ? 1 : 0, Scalar::Bool); }
  ConstantId string(Name text) const;

  /// False for no constant at all.
  bool isSpecialized(ConstantId id) const { return hasSpecialized_ && id && constants_[id].specialization.has_value(); }
  /// The first component of an integer or `bool` constant.
  std::int64_t integerValue(ConstantId id) const { return constants_[id].components.front().asSigned(); }

 private:
  mutable Interner<ConstantId, Constant> constants_;
  mutable bool hasSpecialized_ = false;
};

}  // namespace shaderd
