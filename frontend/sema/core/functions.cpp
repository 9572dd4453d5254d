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

bool hasSameParameterTypes(const Decl& first, const Decl& second) {
  const auto isFaulty = [](const Parameter& parameter) { return parameter.type == kErrorType; };
  return std::ranges::equal(first.parameters, second.parameters, {}, &Parameter::type, &Parameter::type) &&
         std::ranges::none_of(first.parameters, isFaulty);
}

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

/// The definition with the same parameter types if there is one, else the latest such declaration.
const Decl* findEarlierFunction(Checker& checker, const Decl& function) {
  const Decl* found = nullptr;
  for (const DeclId id : declaredIn(checker, function.parent, function.name)) {
    const Decl& other = checker.declaration(id);
    const bool isTwin =
        other.kind == DeclKind::Function && other.parent == function.parent && hasSameParameterTypes(function, other);
    if (isTwin && (found == nullptr || other.flags.has(DeclFlag::Definition))) {
      found = &other;
    }
  }
  return found;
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

/// How control can leave a statement, other than by leaving the function.
struct Exits {
  bool fallsThrough = true;
  bool breaks = false;
  bool continues = false;
};

Exits exitsOf(const Program& program, const Body& body, StmtId id);

Exits exitsOfSequence(const Program& program, const Body& body, const Stmt& sequence) {
  Exits exits;
  for (const StmtId child : body.childrenOf(sequence)) {
    const Exits next = exitsOf(program, body, child);
    exits = {next.fallsThrough, exits.breaks || next.breaks, exits.continues || next.continues};
    if (!exits.fallsThrough) {
      break;
    }
  }
  return exits;
}

Exits exitsOfSwitch(const Program& program, const Body& body, const Stmt& statement) {
  Exits last;
  Exits whole;
  bool hasDefault = false;
  for (const StmtId label : body.childrenOf(statement)) {
    last = exitsOfSequence(program, body, body[label]);
    whole = {true, whole.breaks || last.breaks, whole.continues || last.continues};
    hasDefault = hasDefault || !body[label].expression;
  }
  return {last.fallsThrough || whole.breaks || !hasDefault, false, whole.continues};
}

std::optional<bool> knownCondition(const Program& program, const Body& body, const Stmt& statement) {
  if (!statement.expression) {
    return true;
  }
  const ConstantId value = body[statement.expression].constant;
  return value && !program.constants.isSpecialized(value) ? std::optional(program.constants.integerValue(value) != 0)
                                                          : std::nullopt;
}

Exits exitsOf(const Program& program, const Body& body, StmtId id) {
  const Stmt& statement = body[id];
  switch (statement.kind) {
    case StmtKind::Block:
    case StmtKind::Case:
      return exitsOfSequence(program, body, statement);
    case StmtKind::If: {
      const Exits first = exitsOf(program, body, statement.body);
      const Exits second = statement.otherwise ? exitsOf(program, body, statement.otherwise) : Exits();
      if (const std::optional<bool> known = knownCondition(program, body, statement)) {
        return *known ? first : second;
      }
      return {first.fallsThrough || second.fallsThrough, first.breaks || second.breaks,
              first.continues || second.continues};
    }
    case StmtKind::Loop:
    case StmtKind::DoWhile: {
      const Exits inner = exitsOf(program, body, statement.body);
      const bool reachesTest = statement.kind == StmtKind::Loop || inner.fallsThrough || inner.continues;
      return {inner.breaks || (reachesTest && knownCondition(program, body, statement) != true)};
    }
    case StmtKind::Switch:
      return exitsOfSwitch(program, body, statement);
    case StmtKind::Break:
    case StmtKind::Continue:
      return {false, statement.kind == StmtKind::Break, statement.kind == StmtKind::Continue};
    case StmtKind::Expression:
    case StmtKind::Declare:
    case StmtKind::Demote:
      return {};
    default:
      return {.fallsThrough = false};
  }
}

}  // namespace

Decl& declareFunction(Checker& checker, Decl function) {
  function.kind = DeclKind::Function;
  Hasher signature;
  for (const Parameter& parameter : function.parameters) {
    signature.add(parameter.type);
  }
  if (const Decl* earlier = findEarlierFunction(checker, function)) {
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

  const Context& outer = checker.context;
  // A local type's method must not see the variables of the function around it, which lie in another body.
  const std::size_t firstLocalName = outer.function != nullptr ? checker.scopes.bindingCount() : outer.firstLocalName;
  const ScopedValue context(checker.context,
                            Context{outer.syntax, body, &function, function.parent, outer.origin, firstLocalName});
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

bool canFallThrough(const Program& program, const Body& body, StmtId statement) {
  return exitsOf(program, body, statement).fallsThrough;
}

}  // namespace shaderd
