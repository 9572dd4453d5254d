#include "frontend/builtins/folding/fold_call.h"

#include <algorithm>

#include "frontend/builtins/folding/instructions.h"
#include "frontend/builtins/matching/resolve.h"

namespace shaderd::builtins {
namespace {

class Folder {
 public:
  Folder(const Program& program, const BuiltinOverload& overload, std::vector<Known> arguments)
      : program_(program),
        overload_(overload),
        arguments_(std::move(arguments)),
        element_(overload.element(program)),
        bindings_(overload.bindings),
        result_(overload.result) {}

  std::optional<Known> run() {
    const Row& row = *overload_.row;
    return row.runsPerComponent && row.result.hasRowShape() ? runPerComponent() : runSteps();
  }

 private:
  std::optional<Known> runPerComponent() {
    const TypeTable& types = program_.types;
    const std::vector<Known> whole = arguments_;
    Known result{&types[result_], {}};
    bindings_.shape = kFloatType;
    result_ = scalarType(result.type->scalar);
    for (std::size_t component = 0; component < result.type->componentCount; ++component) {
      for (std::size_t index = 0; index < whole.size(); ++index) {
        if (overload_.row->parameters[index].type.hasRowShape()) {
          arguments_[index] = {&types[scalarType(whole[index].type->scalar)], {whole[index].at(component)}};
        }
      }
      const std::optional<Known> part = runSteps();
      if (!part) {
        return std::nullopt;
      }
      result.components.push_back(part->components[0]);
    }
    return result;
  }

  std::optional<Known> runSteps() {
    std::optional<Known> value;
    locals_.clear();
    for (const Term& step : overload_.row->steps) {
      value = evaluate(step, result_);
      if (!value) {
        return std::nullopt;
      }
    }
    return value ? convert(*value, result_) : std::nullopt;
  }

  TypeId typeOf(const Term& term, TypeId otherwise) const {
    return term.type ? resolve(program_, *term.type, bindings_, overload_) : otherwise;
  }

  /// `context` is the type of a number that has none of its own.
  std::optional<Known> evaluate(const Term& term, TypeId context) {
    switch (term.kind) {
      case Term::Kind::Parameter:
        return term.index < arguments_.size() ? std::optional(arguments_[term.index]) : std::nullopt;
      case Term::Kind::Local:
        return locals_[term.index];
      case Term::Kind::Number:
        return number(term.number, typeOf(term, context));
      case Term::Kind::Part:
      case Term::Kind::LastPart:
        return part(term);
      case Term::Kind::Instruction:
        return instruction(term);
      case Term::Kind::Routine:
        return routine(term);
      case Term::Kind::Conversion:
        return conversion(term);
      case Term::Kind::Let:
        return let(term);
      default:
        return std::nullopt;
    }
  }

  std::optional<Known> number(double value, TypeId type) const {
    const bool isWhole = type && !isFloat(program_.types[type].scalar);
    const Scalar scalar = isWhole ? Scalar::Int64 : Scalar::Double;
    const Component component =
        isWhole ? Component::ofInteger(static_cast<std::int64_t>(value)) : Component::ofFloat(value);
    return convert({&program_.types[scalarType(scalar)], {component}}, type);
  }

  std::optional<Known> let(const Term& term) {
    std::optional<Known> value = evaluate(term.operands[0], result_);
    if (value) {
      locals_.push_back(*value);
    }
    return value;
  }

  std::optional<Known> part(const Term& term) {
    std::optional<Known> whole = evaluate(term.operands[0], result_);
    if (!whole || whole->type->isScalar()) {
      return whole;
    }
    const Type& type = program_.types[whole->type->element];
    const std::size_t index = term.kind == Term::Kind::LastPart ? whole->type->count - 1 : term.index;
    if (index >= whole->type->count) {
      return std::nullopt;
    }
    const auto parts = std::span(whole->components).subspan(index * type.componentCount, type.componentCount);
    return Known{&type, {parts.begin(), parts.end()}};
  }

  std::optional<Known> convert(const Known& value, TypeId id) const {
    if (!id || !program_.types[id].isNumeric()) {
      return std::nullopt;
    }
    Known result{&program_.types[id], {}};
    if (value.components.size() != 1 && value.components.size() < result.type->componentCount) {
      return std::nullopt;
    }
    for (std::size_t index = 0; index < result.type->componentCount; ++index) {
      result.components.push_back(convertComponent(value.at(index), value.type->scalar, result.type->scalar));
    }
    return result;
  }

  std::optional<Known> conversion(const Term& term) {
    const TypeId type = typeOf(term, result_);
    if (!type) {
      return std::nullopt;
    }
    const Scalar scalar = program_.types[type].scalar;
    Known joined{&program_.types[scalarType(scalar)], {}};
    for (const Term& operand : term.operands) {
      const std::optional<Known> value = evaluate(operand, scalarType(scalar));
      if (!value) {
        return std::nullopt;
      }
      for (const Component component : value->components) {
        joined.components.push_back(convertComponent(component, value->type->scalar, scalar));
      }
    }
    return convert(joined, type);
  }

  std::optional<Known> instruction(const Term& term) {
    const TypeId type = typeOf(term, result_);
    std::vector<Known> operands;
    for (const Term& operand : term.operands) {
      std::optional<Known> value = evaluate(operand, type);
      if (!value) {
        return std::nullopt;
      }
      operands.push_back(std::move(*value));
    }
    return apply(term.choose(element_), operands, type);
  }

  std::optional<Known> apply(std::string_view name, std::span<const Known> operands, TypeId id) const {
    if (!id || !program_.types[id].isNumeric() || operands.empty()) {
      return std::nullopt;
    }
    const Type& type = program_.types[id];
    for (const auto fold : {foldPerComponent, foldGeometry, foldPacking}) {
      std::optional<Components> components = fold(name, operands, type);
      if (components && components->size() == type.componentCount) {
        for (Component& component : *components) {
          component = fit(component, type.scalar);
        }
        return Known{&type, std::move(*components)};
      }
    }
    return std::nullopt;
  }

  std::optional<Known> routine(const Term& term) {
    if (term.name != "splat" && term.name != "reduce") {
      return std::nullopt;
    }
    const std::optional<Known> value = evaluate(term.operands.back(), result_);
    if (!value) {
      return std::nullopt;
    }
    if (term.name == "splat") {
      return convert(*value, program_.types.withScalar(bindings_.shape, value->type->scalar));
    }
    const Scalar scalar = value->type->scalar;
    const Type* type = &program_.types[scalarType(scalar)];
    std::optional<Known> total = Known{type, {value->components[0]}};
    for (std::size_t index = 1; total && index < value->components.size(); ++index) {
      const std::array operands{*total, Known{type, {value->components[index]}}};
      total = apply(term.operands[0].choose(scalar), operands, scalarType(scalar));
    }
    return total;
  }

  const Program& program_;
  const BuiltinOverload& overload_;
  std::vector<Known> arguments_;
  Scalar element_;
  Bindings bindings_;
  TypeId result_;
  std::vector<Known> locals_;
};

}  // namespace

ConstantId foldCall(const Program& program, const BuiltinOverload& overload, std::span<const ConstantId> arguments) {
  if (!program.types[overload.result].isNumeric() || arguments.empty()) {
    return {};
  }
  std::vector<Known> values;
  for (const ConstantId argument : arguments) {
    if (!argument || program.constants.isSpecialized(argument)) {
      return {};
    }
    const Constant& constant = program.constants[argument];
    const Type& type = program.types[constant.type];
    if (!type.isNumeric() || type.specializedCount) {
      return {};
    }
    values.push_back({&type, constant.components});
  }
  const std::optional<Known> result = Folder(program, overload, std::move(values)).run();
  return result ? program.constants.intern(overload.result, result->components) : ConstantId();
}

}  // namespace shaderd::builtins
