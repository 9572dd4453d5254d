// A row stands for many signatures, since its types have *variables*: each ranges over a set of types, or over sizes.
// Matching makes only the signatures that a call might mean, in two steps.
//
// First each argument is *observed* against its parameter's pattern. One that must fit exactly, such as a texture,
// *binds* its variables. One that may be converted only notes a *use* of a variable over scalars. Then each choice of
// scalars that those uses leave open gives an overload, and the language's own ranking picks among them.
#include "frontend/builtins/matching/match.h"

#include <algorithm>
#include <array>

#include "frontend/builtins/matching/elements.h"
#include "frontend/builtins/matching/resolve.h"

namespace shaderd::builtins {
namespace {

using Kind = TypePattern::Kind;

/// How an argument bears on the variables of its parameter.
enum class Fit : std::uint8_t {
  /// It must have the parameter's very type.
  Exact,
  Input,
  Output,
};

Fit fitOf(Passing passing) {
  if (passing == Passing::Reference || passing == Passing::Object) {
    return Fit::Exact;
  }
  return passing == Passing::Out ? Fit::Output : Fit::Input;
}

QualifierFlags flagsOf(Passing passing) {
  switch (passing) {
    case Passing::Out:
      return {Qualifier::Out};
    case Passing::InOut:
      return {Qualifier::In, Qualifier::Out};
    case Passing::Reference:
      return {Qualifier::In, Qualifier::ByReference};
    default:
      return {Qualifier::In};
  }
}

const SetMember* findMember(const Program& program, std::span<const SetMember> members, TypeId id) {
  const Type& type = program.types[id];
  const std::string_view name = baseNameOf(program, type);
  const auto found = std::ranges::find_if(members, [&](const SetMember& member) {
    return member.numeric ? resolve(program, *member.numeric) == id : member.name == name;
  });
  return found != members.end() ? &*found : nullptr;
}

void addRequirements(const Condition& condition, std::vector<const Clause*>& requirements) {
  for (const Clause& clause : condition) {
    requirements.push_back(&clause);
  }
}

/// Looks at each argument in turn, and then enumerates the scalars that they left open.
class Matcher {
 public:
  Matcher(const Program& program, const Row& row)
      : program_(program), types_(program.types), row_(row), isHlsl_(program.options.language == Language::Hlsl) {}

  bool takeObject(TypeId object) { return observe(row_.parameters[0].type, object, Fit::Exact); }

  bool takeCall(const BuiltinQuery& query) {
    literalInteger_ = query.literalInteger;
    if (query.object) {
      operands_.push_back(query.object);
    }
    operands_.insert(operands_.end(), query.arguments.begin(), query.arguments.end());
    if (row_.isMethod() != static_cast<bool>(query.object) || !takesCount(operands_.size()) ||
        !takeTemplateArguments(query.templateArguments)) {
      return false;
    }
    for (std::size_t index = 0; index < operands_.size(); ++index) {
      const RowParameter& parameter = parameterAt(index);
      if (!observe(parameter.type, operands_[index], fitOf(parameter.passing))) {
        return false;
      }
    }
    for (const TemplateParameter& parameter : row_.templateParameters) {
      if (parameter.defaultType && !bindings_.variables[parameter.variable]) {
        bindings_.variables[parameter.variable] = resolve(program_, *parameter.defaultType);
      }
    }
    return true;
  }

  /// Tries each choice for the variables from `first` on.
  void enumerateScalars(std::size_t first, BuiltinHost& host, std::vector<BuiltinOverload>& overloads) {
    while (first < row_.variables.size() && (bindings_.variables[first] || !row_.variables[first].isOverScalars())) {
      ++first;
    }
    if (first == row_.variables.size()) {
      addOverload(host, overloads);
      return;
    }
    for (const SetMember* member : chooseElements(program_, row_.variables[first], uses_[first], literalInteger_)) {
      members_[first] = member;
      bindings_.variables[first] = resolve(program_, member->numeric.value_or(NumericType()));
      enumerateScalars(first + 1, host, overloads);
    }
    bindings_.variables[first] = {};
  }

 private:
  const RowParameter& parameterAt(std::size_t index) const {
    return row_.parameters[std::min(index, row_.parameters.size() - 1)];
  }

  bool takesCount(std::size_t count) const {
    const std::vector<RowParameter>& parameters = row_.parameters;
    if (count > parameters.size()) {
      return !parameters.empty() && parameters.back().isVariadic;
    }
    return count == parameters.size() || parameters[count].isOptional;
  }

  bool takeTemplateArguments(std::span<const TypeArgument> arguments) {
    if (arguments.size() > row_.templateParameters.size()) {
      return false;
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (!arguments[index].type || !bind(row_.templateParameters[index].variable, arguments[index].type)) {
        return false;
      }
    }
    return true;
  }

  /// Binds a variable to exactly this type, if its set has it and nothing else is bound.
  bool bind(std::uint32_t variable, TypeId type) {
    TypeId& bound = bindings_.variables[variable];
    if (bound) {
      return bound == type;
    }
    const std::span<const SetMember> members = row_.variables[variable].members;
    members_[variable] = findMember(program_, members, type);
    if (!members.empty() && members_[variable] == nullptr) {
      return false;
    }
    bound = type;
    return true;
  }

  bool observe(const TypePattern& pattern, TypeId id, Fit fit) {
    const Type& type = types_[id];
    if (pattern.hasRowShape()) {
      return observeShape(pattern.kind, id, fit) && observeElement(pattern.arguments[0], type, fit);
    }
    switch (pattern.kind) {
      case Kind::Function:
        return id == kVoidType;
      case Kind::Void:
        return id != kVoidType;
      case Kind::Numeric:
        return fit != Fit::Exact || resolve(program_, pattern.numeric) == id;
      case Kind::Variable:
        return observeVariable(pattern, id, fit);
      case Kind::OnlyScalar:
        return !type.isVector() && !type.isMatrix() && observe(pattern.arguments[0], id, fit);
      case Kind::Vector:
        return observeVector(pattern.size, type) && observeElement(pattern.arguments[0], type, fit);
      case Kind::Matrix:
        return type.isMatrix() && observeSize(pattern.size, type.count) &&
               observeSize(pattern.innerSize, types_[type.element].count) &&
               observeElement(pattern.arguments[0], type, fit);
      case Kind::Array:
        return type.isArray() && observeSize(pattern.size, type.count) &&
               observe(pattern.arguments[0], type.element, Fit::Exact);
      default:
        return true;
    }
  }

  bool observeElement(const TypePattern& element, const Type& type, Fit fit) {
    // A long vector converts to no other type.
    const bool isLongVector = !isHlsl_ && type.isVector() && (type.count > 4 || type.specializedCount);
    const bool decides = isLongVector && element.kind == Kind::Variable;
    return observe(element, scalarType(type.scalar), decides ? Fit::Exact : fit);
  }

  bool observeVariable(const TypePattern& pattern, TypeId id, Fit fit) {
    const Variable& variable = row_.variables[pattern.index];
    const Type& type = types_[id];
    if (variable.isOverScalars() && fit != Fit::Exact) {
      uses_[pattern.index].push_back({type.scalar, fit == Fit::Output});
      return hasComponents(type);
    }
    if (fit != Fit::Exact && bindings_.variables[pattern.index]) {
      return true;
    }
    if (!bind(pattern.index, variable.members.empty() && fit == Fit::Input ? withoutLiterals(id) : id)) {
      // An argument may yet convert to a single named type, as a descriptor does to a sampler.
      return isHlsl_ && fit != Fit::Exact && variable.members.size() == 1;
    }
    if (isImage(type) && !bindings_.image) {
      bindings_.image = id;
    }
    return pattern.arguments.empty() || (type.element && observe(pattern.arguments[0], type.element, Fit::Exact));
  }

  TypeId withoutLiterals(TypeId id) const {
    const Type& type = types_[id];
    if (!type.isNumeric() || !isLiteral(type.scalar)) {
      return id;
    }
    return types_.withScalar(id, isFloat(type.scalar) ? Scalar::Float : literalInteger_);
  }

  static bool hasComponents(const Type& type) { return type.isNumeric() || type.kind == TypeKind::Enum; }

  bool observeVector(SizePattern size, const Type& type) {
    if (size.kind != SizePattern::Kind::Variable) {
      return hasComponents(type);
    }
    return type.isVector() && observeSize(size, type.count);
  }

  bool observeSize(SizePattern pattern, std::uint32_t size) {
    if (pattern.kind != SizePattern::Kind::Variable) {
      return true;
    }
    std::uint32_t& bound = bindings_.sizes[pattern.value];
    const bool agrees = bound == 0 || bound == size;
    bound = bound == 0 ? size : std::min(bound, size);
    return agrees || isHlsl_;
  }

  bool observeShape(Kind kind, TypeId id, Fit fit) {
    if (!hasComponents(types_[id])) {
      return false;
    }
    TypeId shape = types_[id].isNumeric() ? types_.withScalar(id, Scalar::Float) : kFloatType;
    if (isHlsl_ && fit != Fit::Exact) {
      shape = fitShape(kind, shape);
      if (shape && !isShapeExact_ && (fit == Fit::Input || !bindings_.shape)) {
        bindings_.shape = bindings_.shape ? commonShape(bindings_.shape, shape) : shape;
      }
      return static_cast<bool>(shape);
    }
    const bool agrees = !bindings_.shape || bindings_.shape == shape || (isHlsl_ && !isShapeExact_);
    bindings_.shape = shape;
    isShapeExact_ = true;
    return agrees && allows(kind, types_[shape]);
  }

  static bool allows(Kind kind, const Type& shape) {
    switch (kind) {
      case Kind::ScalarOrVector:
        return !shape.isMatrix();
      case Kind::AnyVector:
        return shape.isVector();
      case Kind::AnyMatrix:
        return shape.isMatrix();
      default:
        return true;
    }
  }

  /// The shape that an HLSL argument offers a parameter: a scalar or a matrix of one row or column can be a vector.
  TypeId fitShape(Kind kind, TypeId id) const {
    const Type& shape = types_[id];
    if (allows(kind, shape)) {
      return id;
    }
    const bool isLine = !shape.isMatrix() || shape.count == 1 || shape.count == shape.componentCount;
    return isLine && kind != Kind::AnyMatrix ? types_.vector(Scalar::Float, shape.componentCount) : TypeId();
  }

  /// One component widens to any shape, and a larger shape is cut down to a smaller.
  TypeId commonShape(TypeId firstId, TypeId secondId) const {
    const Type& first = types_[firstId];
    const Type& second = types_[secondId];
    if (second.componentCount == 1 && !first.isScalar()) {
      return firstId;
    }
    if (first.componentCount == 1) {
      return secondId;
    }
    if (first.isMatrix() && second.isMatrix()) {
      const std::uint32_t length = std::min(types_[first.element].count, types_[second.element].count);
      return types_.matrix(Scalar::Float, std::min(first.count, second.count), length);
    }
    return second.componentCount < first.componentCount ? secondId : firstId;
  }

  /// Binds the named types that no argument gave, such as that of the result.
  void bindNamedTypes(const TypePattern& pattern, BuiltinHost& host, BuiltinOverload& overload) const {
    std::vector<TypeArgument> arguments;
    const bool isOpen = pattern.kind == Kind::Variable && !overload.bindings.variables[pattern.index];
    for (const TypePattern& argument : pattern.arguments) {
      bindNamedTypes(argument, host, overload);
      if (isOpen) {
        arguments.push_back({.type = resolve(program_, argument, overload.bindings, overload)});
      }
    }
    if (isOpen && row_.variables[pattern.index].members.size() == 1) {
      const std::string_view name = row_.variables[pattern.index].members[0].name;
      overload.bindings.variables[pattern.index] = host.findBuiltinType(name, arguments);
    }
  }

  void bindNamedTypes(const Term& term, BuiltinHost& host, BuiltinOverload& overload) const {
    if (term.type) {
      bindNamedTypes(*term.type, host, overload);
    }
    for (const Term& operand : term.operands) {
      bindNamedTypes(operand, host, overload);
    }
  }

  TypeId parameterType(std::size_t index, BuiltinHost& host, BuiltinOverload& overload) const {
    const TypePattern& pattern = parameterAt(index).type;
    const bool isOpenArray = pattern.kind == Kind::Array && pattern.size.kind != SizePattern::Kind::Fixed;
    if (isOpenArray || pattern.kind == Kind::Void) {
      return withoutLiterals(operands_[index]);
    }
    bindNamedTypes(pattern, host, overload);
    return resolve(program_, pattern, overload.bindings, overload);
  }

  bool addParameters(BuiltinHost& host, BuiltinOverload& overload) const {
    for (std::size_t index = 0; index < operands_.size(); ++index) {
      const RowParameter& parameter = parameterAt(index);
      const TypeId type = parameterType(index, host, overload);
      if (!type || (fitOf(parameter.passing) == Fit::Exact && type != operands_[index])) {
        return false;
      }
      addRequirements(parameter.condition, overload.requirements);
      if (parameter.passing == Passing::Object) {
        overload.object = type;
      } else {
        overload.parameters.push_back({program_.names.intern(parameter.name), type, {flagsOf(parameter.passing)}});
      }
    }
    return true;
  }

  void addOverload(BuiltinHost& host, std::vector<BuiltinOverload>& overloads) const {
    BuiltinOverload overload{.row = &row_, .name = row_.name, .bindings = bindings_};
    addRequirements(row_.condition, overload.requirements);
    if (!addParameters(host, overload)) {
      return;
    }
    bindNamedTypes(row_.result, host, overload);
    overload.result = resolve(program_, row_.result, overload.bindings, overload);
    if (!overload.result) {
      return;
    }
    for (const Term& step : row_.steps) {
      bindNamedTypes(step, host, overload);
    }
    for (const SetMember* member : members_) {
      if (member != nullptr) {
        addRequirements(member->condition, overload.requirements);
      }
    }
    overload.resultFlags.set(ExprFlag::Place, row_.isAssignable);
    overloads.push_back(std::move(overload));
  }

  const Program& program_;
  const TypeTable& types_;
  const Row& row_;
  bool isHlsl_;
  Scalar literalInteger_ = Scalar::Int;
  std::vector<TypeId> operands_;
  Bindings bindings_;
  bool isShapeExact_ = false;
  /// By variable.
  std::array<const SetMember*, Bindings::kMaxVariables> members_{};
  std::array<std::vector<ElementUse>, Bindings::kMaxVariables> uses_;
};

}  // namespace

std::vector<BuiltinOverload> match(const Program& program, const Row& row, const BuiltinQuery& query,
                                   BuiltinHost& host) {
  std::vector<BuiltinOverload> overloads;
  Matcher matcher(program, row);
  if (matcher.takeCall(query)) {
    matcher.enumerateScalars(0, host, overloads);
  }
  return overloads;
}

bool belongsTo(const Program& program, const Row& row, TypeId object) {
  if (!object || !row.isMethod()) {
    return !object && !row.isMethod();
  }
  return Matcher(program, row).takeObject(object);
}

}  // namespace shaderd::builtins
