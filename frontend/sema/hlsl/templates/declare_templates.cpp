// Declaring templates, their partial specializations, and the members that are defined outside them.
#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/keywords.h"
#include "frontend/sema/hlsl/declarations/operator_functions.h"
#include "frontend/sema/hlsl/declarations/structs.h"
#include "frontend/sema/hlsl/declarations/variables.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/sema/hlsl/templates/first_phase.h"
#include "frontend/sema/hlsl/templates/pattern.h"
#include "frontend/sema/hlsl/templates/registry.h"
#include "frontend/sema/hlsl/templates/specializations.h"
#include "frontend/sema/hlsl/templates/templates.h"

namespace shaderd::hlsl {
namespace {

using Parameters = std::span<const syntax::DeclId>;

Decl makeHolder(Checker& checker, DeclKind kind, const syntax::Identifier& name, const syntax::Decl& source,
                Parameters parameters) {
  Decl holder{.kind = kind,
              .name = name.name,
              .parent = checker.context.scope,
              .type = kVoidType,
              .origin = checker.context.origin,
              .nameRange = name.range,
              .range = source.range};
  attachPattern(checker, holder, source, parameters);
  return holder;
}

const Decl* findTypeTemplate(Checker& checker, const DeclIds& declarations) {
  const Decl* found = declarations.empty() ? nullptr : &checker.declaration(declarations.front());
  return found != nullptr && found->kind == DeclKind::TypeTemplate ? found : nullptr;
}

/// The struct template `S` of a name `S<T>::member`, or null.
const Decl* owningTemplate(Checker& checker, syntax::Path path) {
  if (path.segments.count < 2) {
    return nullptr;
  }
  --path.segments.count;
  return findTypeTemplate(checker, lookUp(checker, path).declarations);
}

/// Files a part of a struct template in that template's scope.
void declarePart(Checker& checker, const Decl& typeTemplate, Name key, Decl part) {
  const Fingerprint content = part.content;
  Decl& declared = checker.declare(std::move(part), content);
  bindIn(checker, typeTemplate.canonical(), key, declared.id);
  const ScopedValue scope(checker.context.scope,
                          declared.kind == DeclKind::TypeTemplate ? declared.parent : typeTemplate.id);
  checkFirstPhase(checker, declared);
}

void fileDefinition(Checker& checker, const Decl& declared) {
  if (checker.builder.state(registry::kDefinition, declared.canonical())) {
    checker.report(diag::kRedefinition, declared.nameRange, declared.name);
  }
  checker.builder.setState(declared.id.index(), registry::kDefinition, declared.canonical());
}

bool hasDefault(const syntax::Tree& tree, syntax::DeclId parameter) {
  const syntax::Decl& source = tree[parameter];
  return source.kind == syntax::DeclKind::TypeParameter
             ? static_cast<bool>(source.type)
             : static_cast<bool>(tree[source.declarators].front().initializer);
}

void checkTrailingDefaults(Checker& checker, Parameters parameters) {
  const syntax::Tree& tree = checker.syntax();
  for (std::size_t index = 1; index < parameters.size(); ++index) {
    if (hasDefault(tree, parameters[index - 1]) && !hasDefault(tree, parameters[index])) {
      checker.report(diag::kHlslMissingDefault, tree[parameters[index]].range, index + 1);
    }
  }
}

bool haveSameKinds(const Template& first, const Template& second) {
  return std::ranges::equal(first.parameters, second.parameters, [&](syntax::DeclId one, syntax::DeclId other) {
    return (*first.tree)[one].kind == (*second.tree)[other].kind;
  });
}

void checkPartialParameters(Checker& checker, const syntax::Decl& source, Parameters parameters) {
  const syntax::Tree& tree = checker.syntax();
  for (const syntax::DeclId parameter : parameters) {
    const Name name = parameterName(tree, parameter);
    const bool isMentioned = std::ranges::any_of(tree.tokens(), [&](const Token& token) {
      return token.text == name && source.path.range.contains(token.range);
    });
    if (hasDefault(tree, parameter)) {
      checker.report(diag::kHlslInvalidPartial, tree[parameter].range, source.name.name,
                     "cannot have default arguments");
    } else if (!isMentioned) {
      checker.report(diag::kRefusedByDxc, tree[parameter].range,
                     "to use a partial specialization with a parameter that cannot be deduced");
    }
  }
}

void checkStructTemplate(Checker& checker, const syntax::Decl& source, Parameters parameters) {
  if (!source.path.segments.empty() && checker.syntax().last(source.path).hasArguments) {
    const Decl* primary = findTypeTemplate(checker, lookUp(checker, source.path).declarations);
    if (primary == nullptr) {
      checker.report(diag::kHlslNotATemplate, source.name.range, source.name.name);
    } else if (parameters.empty()) {
      specializeStruct(checker, *primary, source);
    } else if (source.isDefinition) {
      checkPartialParameters(checker, source, parameters);
      declarePart(checker, *primary, checker.names.intern(registry::kPartialSpecializations),
                  makeHolder(checker, DeclKind::TypeTemplate, source.name, source, parameters));
    }
    return;
  }
  Decl holder = makeHolder(checker, DeclKind::TypeTemplate, source.name, source, parameters);
  if (const Decl* earlier = findTypeTemplate(checker, declaredHere(checker, source.name.name))) {
    holder.first = earlier->canonical();
    if (earlier->pattern && !haveSameKinds(*earlier->pattern, *holder.pattern)) {
      checker.report(diag::kHlslDiffersFromEarlier, source.name.range, source.name.name, "its template parameters");
    }
  } else {
    checkTrailingDefaults(checker, parameters);
  }
  Decl& declared = declareNamed(checker, std::move(holder));
  if (source.isDefinition) {
    fileDefinition(checker, declared);
  }
  checkFirstPhase(checker, declared);
}

/// Two declarations of one function template differ at most in names, defaults and keywords.
Fingerprint signatureOf(const Template& pattern) {
  const syntax::Tree& tree = *pattern.tree;
  Hasher hasher;
  const auto addTokens = [&](SourceRange range) {
    for (const Token& token : tree.tokens()) {
      if (range.contains(token.range)) {
        const auto parameter = std::ranges::find_if(
            pattern.parameters, [&](syntax::DeclId id) { return token.text && parameterName(tree, id) == token.text; });
        hasher.add(token.kind, parameter - pattern.parameters.begin(),
                   parameter == pattern.parameters.end() ? token.text : Name());
      }
    }
  };
  const auto addDeclaration = [&](const syntax::Decl& declaration) {
    hasher.add(declaration.kind);
    if (declaration.type && declaration.kind != syntax::DeclKind::TypeParameter) {
      addTokens(tree[declaration.type].path.range);
    }
    for (const syntax::Declarator& declarator : tree[declaration.declarators]) {
      for (const syntax::Dimension& dimension : tree[declarator.dimensions]) {
        addTokens(dimension.range);
      }
    }
  };
  addDeclaration(*pattern.source);
  for (const Parameters list : {pattern.parameters, tree[pattern.source->members]}) {
    for (const syntax::DeclId parameter : list) {
      addDeclaration(tree[parameter]);
    }
  }
  return hasher.result();
}

void checkFunctionTemplate(Checker& checker, const syntax::Decl& source, Parameters parameters) {
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  const std::optional<DeclId> parent = parentFor(checker, declarator.path);
  if (!parent || !declarator.name.name) {
    return;
  }
  const ScopedValue scope(checker.context.scope, *parent);
  const bool isStatic = source.type && hasKeyword(checker, checker.syntax()[source.type], "static");
  checkOperatorName(checker, source, *parent && isStructScope(checker.declaration(*parent)) && !isStatic);
  Decl holder = makeHolder(checker, DeclKind::FunctionTemplate, declarator.name, source, parameters);
  const Fingerprint signature = signatureOf(*holder.pattern);
  for (const DeclId id : declaredIn(checker, *parent, holder.name)) {
    const Decl& earlier = checker.declaration(id);
    if (earlier.kind == DeclKind::FunctionTemplate && signatureOf(*earlier.pattern) == signature) {
      holder.first = earlier.canonical();
    }
  }
  Decl& declared = checker.declare(std::move(holder), signature);
  if (!declared.first) {
    bind(checker, declared);
  }
  if (source.body) {
    fileDefinition(checker, declared);
  }
  checkFirstPhase(checker, declared);
}

void checkVariableTemplate(Checker& checker, const syntax::Decl& source, Parameters parameters) {
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  Decl holder = makeHolder(checker, DeclKind::FunctionTemplate, declarator.name, source, parameters);
  if (declarator.path.segments.empty() || !checker.syntax().last(declarator.path).hasArguments) {
    Decl& declared = declareNamed(checker, std::move(holder));
    fileDefinition(checker, declared);
    checkFirstPhase(checker, declared);
    return;
  }
  const DeclIds found = lookUp(checker, declarator.path).declarations;
  if (found.empty() || checker.declaration(found.front()).kind != DeclKind::FunctionTemplate) {
    checker.report(diag::kHlslNotATemplate, declarator.name.range, declarator.name.name);
    return;
  }
  declarePart(checker, checker.declaration(found.front()), checker.names.intern(registry::kPartialSpecializations),
              std::move(holder));
}

const syntax::Decl* structOf(const syntax::Tree& tree, const syntax::Decl& source) {
  if (source.kind == syntax::DeclKind::Struct) {
    return &source;
  }
  if (source.kind != syntax::DeclKind::Variables || !source.declarators.empty() || !source.type ||
      !tree[source.type].definition) {
    return nullptr;
  }
  return structOf(tree, tree[tree[source.type].definition]);
}

}  // namespace

void checkTemplate(Checker& checker, const syntax::Decl& source) {
  const auto quiet = quietIfMalformed(checker, source);
  const syntax::Tree& tree = checker.syntax();
  const Parameters parameters = tree[source.templateParameters];
  requireYear(checker, 2021, source.range, "a template");
  for (const syntax::DeclId parameter : parameters) {
    if (tree[parameter].isTemplate) {
      checker.report(diag::kUnsupported, tree[parameter].range, "a template as a template's parameter");
    }
  }
  if (const syntax::Decl* definition = structOf(tree, source)) {
    checkStructTemplate(checker, *definition, parameters);
    return;
  }
  if (source.declarators.empty() || source.kind == syntax::DeclKind::Enum || source.kind == syntax::DeclKind::Block) {
    checker.report(diag::kHlslMisplacedDeclaration, source.range, "this", "as a template");
    return;
  }
  const syntax::Declarator& declarator = tree[source.declarators].front();
  const bool isFunction = source.kind == syntax::DeclKind::Function;
  if (source.kind == syntax::DeclKind::Typedef) {
    checkFirstPhase(checker, declareNamed(checker, makeHolder(checker, DeclKind::TypeTemplate, declarator.name, source,
                                                              parameters)));
  } else if (parameters.empty() && isFunction) {
    specializeFunction(checker, source);
  } else if (parameters.empty() && declarator.path.segments.count > 1) {
    checkGlobalVariables(checker, source);
  } else if (const Decl* owner = owningTemplate(checker, declarator.path)) {
    declarePart(checker, *owner,
                checker.names.intern(isFunction ? registry::kMethodDefinitions : registry::kStaticDefinitions),
                makeHolder(checker, DeclKind::FunctionTemplate, declarator.name, source, parameters));
  } else if (isFunction) {
    checkFunctionTemplate(checker, source, parameters);
  } else {
    checkVariableTemplate(checker, source, parameters);
  }
}

}  // namespace shaderd::hlsl
