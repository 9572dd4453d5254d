#include "frontend/sema/hlsl/templates/deduction.h"

#include <algorithm>

#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/expressions/ranking.h"

namespace shaderd::hlsl {
namespace {

/// The template arguments with which a type is written, if `name` is its template.
std::optional<std::vector<TypeArgument>> argumentsAs(const Checker& checker, const Type& type, Name name) {
  const auto count = [&](std::uint32_t value) { return TypeArgument{.value = checker.constants.integer(value)}; };
  const std::string& spelling = checker.names[name];
  if (type.isVector() && spelling == "vector") {
    return {{{scalarType(type.scalar)}, count(type.count)}};
  }
  if (type.isMatrix() && spelling == "matrix") {
    return {{{scalarType(type.scalar)}, count(type.count), count(checker.types[type.element].count)}};
  }
  const std::string& own = checker.names[type.name];
  if (own != spelling && !own.ends_with("::" + spelling)) {
    return type.base() ? argumentsAs(checker, checker.types[type.base()], name) : std::nullopt;
  }
  if (type.isObject() && type.element && type.object != ObjectKind::Opaque) {
    return {{{type.element}, count(type.count)}};
  }
  std::vector<TypeArgument> arguments = type.arguments;
  if (own == "vk::SpirvType" || own == "vk::SpirvOpaqueType") {
    // Only the operands that are types can be deduced. The opcode, and any size and alignment, are written before them.
    std::ranges::replace_if(
        arguments, [](const TypeArgument& it) { return static_cast<bool>(it.value); }, TypeArgument());
    arguments.insert(arguments.begin(), own == "vk::SpirvType" ? 3 : 1, TypeArgument());
  }
  return arguments;
}

bool isParameterName(const Template& pattern, Name name) {
  return name && std::ranges::any_of(pattern.parameters, [&](syntax::DeclId parameter) {
           return parameterName(*pattern.tree, parameter) == name;
         });
}

int specificityOfType(const Template& pattern, const syntax::Type& type);
int specificityOfPath(const Template& pattern, const syntax::Path& path);

int specificityOfArguments(const Template& pattern, List<syntax::ExprId> arguments) {
  const syntax::Tree& tree = *pattern.tree;
  int sum = 0;
  for (const syntax::ExprId id : tree[arguments]) {
    if (tree[id].kind == syntax::ExprKind::Type) {
      sum += specificityOfType(pattern, tree[tree[id].type]);
    } else {
      sum += tree[id].kind == syntax::ExprKind::Name ? specificityOfPath(pattern, tree[id].path) : 1;
    }
  }
  return sum;
}

int specificityOfPath(const Template& pattern, const syntax::Path& path) {
  if (path.segments.empty() || isParameterName(pattern, pattern.tree->simpleName(path))) {
    return 0;
  }
  const List<syntax::ExprId> arguments = pattern.tree->last(path).arguments;
  return 1 + static_cast<int>(arguments.count) + specificityOfArguments(pattern, arguments);
}

int specificityOfType(const Template& pattern, const syntax::Type& type) {
  return specificityOfPath(pattern, type.path) + 2 * static_cast<int>(type.dimensions.count);
}

}  // namespace

Deduction::Deduction(Checker& checker, const Decl& holder, std::span<const TypeArgument> given)
    : checker_(checker),
      pattern_(*holder.pattern),
      scope_(holder.parent),
      tree_(*pattern_.tree),
      givenCount_(given.size()),
      arguments_(given.begin(), given.end()) {
  arguments_.resize(std::max(given.size(), pattern_.parameters.size()));
}

bool Deduction::matchFunctionParameter(const syntax::Decl& parameter, TypeId argument) {
  if (!parameter.type || !mentionsOpenParameter(parameter.range)) {
    return true;
  }
  if (!parameter.declarators.empty() && !matchDimensions(tree_[parameter.declarators].front().dimensions, argument)) {
    return false;
  }
  return matchType(tree_[parameter.type], argument);
}

bool Deduction::matchArguments(List<syntax::ExprId> patterns, std::span<const TypeArgument> arguments) {
  for (std::size_t index = 0; index < std::min<std::size_t>(patterns.count, arguments.size()); ++index) {
    if (arguments[index] != TypeArgument() && !matchExpression(tree_[patterns][index], arguments[index])) {
      return false;
    }
  }
  return true;
}

std::vector<TypeArgument> Deduction::result() const {
  std::vector<TypeArgument> arguments = arguments_;
  for (TypeArgument& argument : arguments) {
    if (argument.type) {
      argument.type = withoutLiteral(checker_.types, argument.type);
    }
  }
  return arguments;
}

bool Deduction::matchType(const syntax::Type& pattern, TypeId type) {
  return matchDimensions(pattern.dimensions, type) && matchPath(pattern.path, {type});
}

bool Deduction::matchPath(const syntax::Path& pattern, const TypeArgument& argument) {
  if (pattern.segments.empty()) {
    return true;
  }
  const Name name = tree_.simpleName(pattern);
  for (std::size_t index = givenCount_; name && index < pattern_.parameters.size(); ++index) {
    if (parameterName(tree_, pattern_.parameters[index]) == name) {
      return record(index, argument);
    }
  }
  const syntax::Segment& last = tree_.last(pattern);
  if (!last.hasArguments || argument.value ||
      !mentionsOpenParameter({last.identifier.range.begin, pattern.range.end})) {
    return true;
  }
  return matchTemplateId(last, argument.type);
}

bool Deduction::matchTemplateId(const syntax::Segment& pattern, TypeId type) {
  std::optional<std::vector<TypeArgument>> arguments =
      argumentsAs(checker_, checker_.types[type], pattern.identifier.name);
  if (!arguments) {
    arguments = argumentsOfAlias(pattern.identifier.name, type);
  }
  // Other parameters may still settle the arguments, and the type may then convert.
  return !arguments || matchArguments(pattern.arguments, *arguments);
}

std::optional<std::vector<TypeArgument>> Deduction::argumentsOfAlias(Name name, TypeId type) {
  constexpr std::size_t kMaxAliases = 8;
  const ContextSwitch context(checker_, {.scope = scope_});
  const DeclIds found = lookUp(checker_, name).declarations;
  const Decl* alias = found.empty() ? nullptr : &checker_.declaration(found.front());
  if (alias == nullptr || !alias->pattern || alias->pattern->source->kind != syntax::DeclKind::Typedef ||
      depth_ >= kMaxAliases) {
    return std::nullopt;
  }
  Deduction inner(checker_, *alias, {});
  inner.depth_ = depth_ + 1;
  return inner.matchType(inner.tree_[alias->pattern->source->type], type) ? std::optional(inner.arguments_)
                                                                          : std::nullopt;
}

bool Deduction::matchExpression(syntax::ExprId pattern, const TypeArgument& argument) {
  const syntax::Expr& expression = tree_[pattern];
  if (expression.kind == syntax::ExprKind::Type) {
    return !argument.value && matchType(tree_[expression.type], argument.type);
  }
  return expression.kind != syntax::ExprKind::Name || matchPath(expression.path, argument);
}

bool Deduction::matchDimensions(List<syntax::Dimension> dimensions, TypeId& type) {
  for (const syntax::Dimension& dimension : tree_[dimensions]) {
    const Type& array = checker_.types[type];
    if (!array.isArray() ||
        (dimension.size && !matchExpression(dimension.size, {.value = checker_.constants.integer(array.count)}))) {
      return false;
    }
    type = array.element;
  }
  return true;
}

bool Deduction::record(std::size_t index, const TypeArgument& argument) {
  TypeArgument& known = arguments_[index];
  if (known == TypeArgument() || known == argument) {
    known = argument;
    return true;
  }
  if (known.value || argument.value) {
    return known.value && argument.value &&
           checker_.constants.integerValue(known.value) == checker_.constants.integerValue(argument.value);
  }
  // A literal gives way to any number of its shape.
  const Type& first = checker_.types[known.type];
  const Type& second = checker_.types[argument.type];
  if (!first.isNumeric() || first.kind != second.kind || first.componentCount != second.componentCount) {
    return false;
  }
  hasLiteralGivenWay_ = true;
  if (isLiteral(first.scalar) && second.scalar != Scalar::LiteralInt) {
    known = argument;
  }
  return isLiteral(first.scalar) || isLiteral(second.scalar);
}

bool Deduction::mentionsOpenParameter(SourceRange range) const {
  const auto open = pattern_.parameters.subspan(std::min(givenCount_, pattern_.parameters.size()));
  return std::ranges::any_of(tree_.tokens(), [&](const Token& token) {
    return range.contains(token.range) && token.text && std::ranges::any_of(open, [&](syntax::DeclId parameter) {
             return parameterName(tree_, parameter) == token.text;
           });
  });
}

int specificityOf(const Template& pattern) {
  const syntax::Tree& tree = *pattern.tree;
  int sum = -static_cast<int>(pattern.parameters.size());
  if (pattern.source->kind != syntax::DeclKind::Function) {
    return sum + specificityOfArguments(pattern, specializedArguments(pattern));
  }
  for (const syntax::DeclId id : tree[pattern.source->members]) {
    if (tree[id].type && !tree[id].declarators.empty()) {
      sum += specificityOfType(pattern, tree[tree[id].type]);
      sum += 2 * static_cast<int>(tree[tree[id].declarators].front().dimensions.count);
    }
  }
  return sum;
}

List<syntax::ExprId> specializedArguments(const Template& pattern) {
  const syntax::Decl& source = *pattern.source;
  const bool isStruct = source.kind == syntax::DeclKind::Struct;
  return pattern.tree->last(isStruct ? source.path : (*pattern.tree)[source.declarators].front().path).arguments;
}

}  // namespace shaderd::hlsl
