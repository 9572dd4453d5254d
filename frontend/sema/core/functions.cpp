#include "frontend/sema/core/functions.h"

#include <algorithm>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/core/statements.h"
#include "frontend/sema/warnings/warnings.h"
#include "frontend/support/scoped_value.h"

namespace shaderd {
namespace {

void checkAgainstEarlier(Checker& checker, Decl& function, const Decl& earlier) {
  const auto noteEarlier = [&](Diagnostic& diagnostic) {
    diagnostic.note(diag::kPreviousDeclaration, Site::nameOf(earlier.id), checker.names[earlier.name]);
  };
  if (function.flags.has(DeclFlag::Definition) && earlier.flags.has(DeclFlag::Definition)) {
    noteEarlier(checker.report(diag::kRedefinition, function.nameRange, function.name));
    return;
  }
  if (function.type != earlier.type && function.type != kErrorType && earlier.type != kErrorType) {
    noteEarlier(
        checker.report(diag::kConflictingResult, function.nameRange, function.name, earlier.type, function.type));
  }
  constexpr QualifierFlags kDirections{Qualifier::In, Qualifier::Out};
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    Parameter& parameter = function.parameters[index];
    const Parameter& declared = earlier.parameters[index];
    if ((parameter.qualifiers.flags & kDirections) != (declared.qualifiers.flags & kDirections)) {
      noteEarlier(checker.report(diag::kConflictingParameter, function.nameRange, function.name, index + 1));
    }
    if (!parameter.hasDefault) {
      parameter.hasDefault = declared.hasDefault;
      parameter.defaultValue = declared.defaultValue;
    }
  }
}

void declareParameters(Checker& checker, const Decl& function, const syntax::Decl& source) {
  const std::span<const syntax::DeclId> sources = checker.syntax()[source.members];
  SmallVector<Local, 8> locals;
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    Local local{parameter.name, parameter.type, parameter.qualifiers};
    if (index < sources.size()) {
      const syntax::Declarator& declarator = checker.syntax()[checker.syntax()[sources[index]].declarators].front();
      local.nameRange = declarator.name.range;
      if (declarator.initializer && parameter.hasDefault && !parameter.defaultValue) {
        local.initializer =
            coerce(checker, checkExpression(checker, declarator.initializer), parameter.type, "the default");
      }
    }
    locals.push_back(local);
  }
  // Only now, since a default cannot see the parameters.
  for (const Local& local : locals) {
    declareLocal(checker, local);
  }
}

}  // namespace

Decl& declareFunction(Checker& checker, Decl function) {
  function.kind = DeclKind::Function;
  Hasher signature;
  for (const Parameter& parameter : function.parameters) {
    signature.add(parameter.type);
  }
  const bool isSound = std::ranges::count(function.parameters, kErrorType, &Parameter::type) == 0;
  if (const Decl* earlier = isSound ? findEarlierFunction(checker, function) : nullptr) {
    function.first = earlier->canonical();
    checkAgainstEarlier(checker, function, *earlier);
  }
  Decl& declared = checker.declare(std::move(function), signature.result());
  bind(checker, declared);
  return declared;
}

void checkFunctionBody(Checker& checker, Decl& function, const syntax::Decl& source) {
  const syntax::Stmt& block = checker.syntax()[source.body];
  Body* body = checker.beginBody(function.id);
  function.body = body;

  const CheckerContext& outer = checker.context;
  // A local type's method must not see the variables of the function around it, which lie in another body.
  const std::size_t firstLocalName = outer.function != nullptr ? checker.scopes.bindingCount() : outer.firstLocalName;
  const ScopedValue context(
      checker.context, CheckerContext{outer.syntax, body, &function, function.parent, outer.origin, firstLocalName});
  const BlockScope scope(checker, block.range.end);
  declareParameters(checker, function, source);
  const std::size_t errorsBefore = checker.builder.errorCount();
  body->root = checkBlock(checker, block, !checker.rules().scopeRules().functionSharesScope);
  const SourceRange closingBrace{block.range.end - std::min(block.range.end, 1U), block.range.end};
  checker.rules().inspectFunction(function, closingBrace);
  // Half-typed code is suspect in every way, and a template's instance shows only one of its uses.
  const bool hasSyntaxErrors = std::ranges::any_of(checker.builder.item().diagnostics, isSyntaxError);
  if (checker.builder.errorCount() == errorsBefore && !hasSyntaxErrors && !body->origin) {
    warnAboutFunction(checker, function, closingBrace);
  }
  if (body->origin) {
    checker.builder.spend(Budget::InstantiatedCode, body->expressions.size() + body->statements.size(),
                          checker.site(function.nameRange));
  }
  checker.finishBody(*body);
}

const Decl* findEarlierFunction(Checker& checker, const Decl& function) {
  const auto rankOf = [&function](const Decl& twin) {
    return std::pair(haveSameOutputs(function, twin), twin.flags.has(DeclFlag::Definition));
  };
  const Decl* found = nullptr;
  for (const DeclId id : declaredIn(checker, function.parent, function.name)) {
    const Decl& other = checker.declaration(id);
    const bool isTwin =
        other.kind == DeclKind::Function && other.parent == function.parent && haveSameParameterTypes(function, other);
    if (isTwin && (found == nullptr || rankOf(other) > rankOf(*found))) {
      found = &other;
    }
  }
  return found;
}

bool haveSameParameterTypes(const Decl& first, const Decl& second) {
  return std::ranges::equal(first.parameters, second.parameters, {}, &Parameter::type, &Parameter::type);
}

bool isSharedReference(const Parameter& parameter) {
  return parameter.qualifiers.has(Qualifier::ByReference) && parameter.qualifiers.has(Qualifier::In) &&
         parameter.qualifiers.has(Qualifier::Out);
}

bool haveSameOutputs(const Decl& first, const Decl& second) {
  const auto passing = [](const Parameter& parameter) {
    return std::pair(parameter.qualifiers.has(Qualifier::Out), isSharedReference(parameter));
  };
  return std::ranges::equal(first.parameters, second.parameters, {}, passing, passing);
}

}  // namespace shaderd
