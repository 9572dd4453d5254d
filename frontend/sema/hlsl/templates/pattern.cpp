#include "frontend/sema/hlsl/templates/pattern.h"

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/support/limits.h"

namespace shaderd::hlsl {
namespace {

const syntax::Declarator* declaratorOf(const syntax::Tree& tree, const syntax::Decl& parameter) {
  return parameter.declarators.empty() ? nullptr : &tree[parameter.declarators].front();
}

TypeArgument defaultArgument(Checker& checker, const syntax::Decl& parameter) {
  if (parameter.kind == syntax::DeclKind::TypeParameter) {
    return {.type = parameter.type ? resolveType(checker, checker.syntax()[parameter.type]) : TypeId()};
  }
  const syntax::Declarator* declarator = declaratorOf(checker.syntax(), parameter);
  if (declarator == nullptr || !declarator->initializer) {
    return {};
  }
  return {.value = checker[checkExpression(checker, declarator->initializer)].constant};
}

/// No id if the value cannot stand for one of that type.
ConstantId convertArgument(Checker& checker, ConstantId value, TypeId to) {
  const Type& source = checker.types[checker.constants[value].type];
  const Type& target = checker.types[to];
  if (checker.constants[value].type == to) {
    return value;
  }
  if (!isArithmetic(source) || source.componentCount != 1 || !target.isScalar() || isFloat(source.scalar) ||
      isFloat(target.scalar)) {
    return {};
  }
  return checker[convertQuietly(checker, checker.literal(value, {}), to)].constant;
}

}  // namespace

void attachPattern(const Checker& checker, Decl& holder, const syntax::Decl& source,
                   std::span<const syntax::DeclId> parameters) {
  holder.pattern = std::make_shared<Template>(Template{checker.context.syntax, &source, parameters});
  holder.content = checker.syntax().fingerprint();
}

Name parameterName(const syntax::Tree& tree, syntax::DeclId parameter) {
  const syntax::Declarator* declarator = declaratorOf(tree, tree[parameter]);
  return declarator != nullptr ? declarator->name.name : tree[parameter].name.name;
}

bool hasDefaultArgument(const syntax::Tree& tree, syntax::DeclId parameter) {
  if (tree[parameter].kind == syntax::DeclKind::TypeParameter) {
    return static_cast<bool>(tree[parameter].type);
  }
  const syntax::Declarator* declarator = declaratorOf(tree, tree[parameter]);
  return declarator != nullptr && declarator->initializer;
}

bool mayInstantiate(Checker& checker, SourceRange use) {
  if (checker.instantiations.size() < limits::kInstantiationDepth) {
    return checker.builder.spend(Budget::InstantiatedCode, 1, checker.site(use));
  }
  const std::vector<Diagnostic>& reported = checker.builder.item().diagnostics;
  if (reported.empty() || reported.back().message.kind != &diag::kLimitExceeded) {
    checker.report(diag::kLimitExceeded, use, "the nesting of template instances", limits::kInstantiationDepth);
  }
  return false;
}

InstanceScope::InstanceScope(Checker& checker, const Decl& holder, DeclId scope, SourceRange use)
    : checker_(checker),
      pattern_(*holder.pattern),
      use_(checker.site(use)),
      context_(checker, {.syntax = pattern_.tree, .body = &scratch_, .scope = scope, .origin = anchorOf(holder)}),
      names_(checker, pattern_.source->range.end) {
  checker.instantiations.push_back(use_);
}

InstanceScope::~InstanceScope() {
  checker_.instantiations.pop_back();
}

void InstanceScope::keepBody() {
  checker_.context.body = checker_.newBody();
  checker_.context.body->origin = checker_.context.origin;
}

std::optional<InstanceScope::Misfit> InstanceScope::bindArguments(std::vector<TypeArgument>& arguments) {
  if (arguments.size() > pattern_.parameters.size()) {
    return Misfit{pattern_.parameters.size()};
  }
  arguments.resize(pattern_.parameters.size());
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    TypeArgument& argument = arguments[index];
    if (const std::optional<Misfit> misfit =
            completeArgument(checker_.syntax()[pattern_.parameters[index]], index, argument)) {
      return misfit;
    }
    if (const Name name = parameterName(checker_.syntax(), pattern_.parameters[index])) {
      const TypeId type = argument.value ? checker_.constants[argument.value].type : argument.type;
      const DeclKind kind = argument.value ? DeclKind::Enumerator : DeclKind::Alias;
      bound_.push_back(
          checker_.builder.declareBuiltIn({.kind = kind, .name = name, .type = type, .constant = argument.value}));
      checker_.scopes.bind(name, {.declaration = bound_.back()});
    }
  }
  return std::nullopt;
}

void InstanceScope::shareArguments(DeclId scope) {
  for (const DeclId parameter : bound_) {
    bindIn(checker_, scope, checker_.declaration(parameter).name, parameter);
  }
}

std::optional<InstanceScope::Misfit> InstanceScope::completeArgument(const syntax::Decl& parameter, std::size_t index,
                                                                     TypeArgument& argument) {
  if (argument == TypeArgument()) {
    argument = defaultArgument(checker_, parameter);
  }
  if (argument == TypeArgument()) {
    return Misfit{index};
  }
  if (parameter.kind == syntax::DeclKind::TypeParameter) {
    const bool isType = !argument.value && argument.type != kErrorType;
    return isType ? std::nullopt : std::optional(Misfit{index, "a type"});
  }
  const TypeId type = resolveSpecifiers(checker_, parameter.type, Subject::Type).type;
  argument = {.value = argument.value ? convertArgument(checker_, argument.value, type) : ConstantId()};
  return argument.value ? std::nullopt
                        : std::optional(Misfit{index, "an integer, 'bool' or enum constant that fits its parameter"});
}

}  // namespace shaderd::hlsl
