#include "frontend/sema/checker.h"

#include <algorithm>
#include <array>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/sema/core/fold.h"
#include "frontend/sema/warnings/warnings.h"
#include "frontend/support/limits.h"
#include "frontend/support/scoped_value.h"
#include "frontend/support/small_vector.h"

namespace shaderd {
namespace {

constexpr std::string_view kGlobalScopeState = "global scope";

ConstantId foldOperands(Checker& checker, const Expr& expression, std::span<const ExprId> operands) {
  const auto isConstant = [&checker](ExprId operand) { return static_cast<bool>(checker.body()[operand].constant); };
  if (operands.empty() || !std::ranges::all_of(operands, isConstant)) {
    return {};
  }
  constexpr std::size_t kLargestFreeConstant = 16;
  const bool selectsPart = expression.kind == ExprKind::Index || expression.kind == ExprKind::Member;
  std::size_t size = checker.types[expression.type].componentCount;
  SmallVector<ConstantId, 4> values;
  for (const ExprId operand : operands) {
    values.push_back(checker.body()[operand].constant);
    size = selectsPart ? size : std::max<std::size_t>(size, checker.typeOf(operand).componentCount);
  }
  const bool isCharged = size > kLargestFreeConstant && size <= limits::kConstantComponents;
  if (isCharged && !checker.builder.spend(Budget::FoldedComponents, size, checker.site(expression.range))) {
    return {};
  }
  return fold(checker.program, expression, values);
}

Precision derivePrecision(const Checker& checker, const Expr& expression, std::span<const ExprId> operands) {
  const bool followsFirst = expression.kind == ExprKind::Index || expression.kind == ExprKind::Assign ||
                            expression.kind == ExprKind::CompoundAssign || isShift(expression.operation);
  if (followsFirst || expression.kind == ExprKind::Comma) {
    return checker.body()[followsFirst ? operands.front() : operands.back()].precision;
  }
  const bool isChoice = expression.kind == ExprKind::Conditional || expression.kind == ExprKind::Select;
  Precision highest = Precision::None;
  for (const ExprId operand : operands.subspan(isChoice ? 1 : 0)) {
    highest = std::max(highest, checker.body()[operand].precision);
  }
  const Type& type = checker.types[expression.type];
  return highest != Precision::None && type.isNumeric() && type.scalar == Scalar::Bool ? Precision::None : highest;
}

}  // namespace

Checker::Checker(ItemBuilder& itemBuilder)
    : builder(itemBuilder),
      program(itemBuilder.program()),
      names(program.names),
      types(program.types),
      constants(program.constants),
      builtins(program) {
  rules_ = options().language == Language::Glsl ? makeGlslRules(*this) : makeHlslRules(*this);
  rules_->core_ = this;
}

Checker::~Checker() = default;

bool Checker::isEnabled(std::string_view extension) {
  return builder.behaviorOf(extension) != ExtensionBehavior::Disable;
}

TypeId Checker::findBuiltinType(std::string_view name, std::span<const TypeArgument> arguments) {
  return rules_->findBuiltinType(name, arguments);
}

void Checker::beginItem() {
  context = {.body = newBody(), .scope = globalScope()};
}

void Checker::checkTopLevel(const std::shared_ptr<const syntax::Tree>& tree, syntax::DeclId declaration) {
  context.syntax = tree;
  const syntax::Decl& source = (*tree)[declaration];
  const ScopedValue quiet(builder.isQuiet, source.isMalformed);
  const auto& declared = builder.item().declarations;
  const std::size_t firstNew = declared.size();
  rules_->checkGlobalDeclaration(source);
  for (std::size_t index = firstNew; index < declared.size(); ++index) {
    if (declared[index]->kind == DeclKind::Variable) {
      warnAboutBinding(*this, *declared[index]);
    }
  }
  context = {.body = context.body, .scope = globalScope()};
}

void Checker::checkEndOfFile(SourceRange range) {
  rules_->checkEndOfFile(range);
}

void Checker::endItem() {
  context = {};
  if (!enclosingScopes.empty()) {
    enclosingScopes = {};
  }
}

void Checker::setGlobalScope(DeclId scope) {
  builder.setState(scope.index(), kGlobalScopeState);
  context.scope = scope;
}

DeclId Checker::globalScope() {
  const std::optional<std::uint64_t> scope = builder.state(kGlobalScopeState);
  return scope ? DeclId(*scope) : DeclId();
}

Decl& Checker::declare(Decl declaration, Fingerprint discriminator) {
  declaration.origin = declaration.origin ? declaration.origin : context.origin;
  Decl& stored = builder.declare(std::move(declaration), discriminator);
  if (stored.name && stored.nameRange.length() > 0) {
    addReference({stored.nameRange, Reference::Kind::Declaration, true, stored.id.index()});
  }
  return stored;
}

Body* Checker::newBody() {
  Body* body = builder.item().bodies.emplace_back(std::make_unique<Body>()).get();
  body->origin = context.origin;
  return body;
}

Body* Checker::beginBody(DeclId function) {
  Body* body = newBody();
  if (!spareBodies_.empty()) {
    *body = std::move(spareBodies_.back());
    spareBodies_.pop_back();
  }
  body->root = {};
  body->function = function;
  body->origin = context.origin;
  return body;
}

void Checker::finishBody(Body& body) {
  Body& spare = spareBodies_.emplace_back(body);
  std::swap(spare, body);
  spare.clear();
  body.mayUseObjects = false;
  for (const Expr& expression : body.expressions) {
    body.mayUseObjects = body.mayUseObjects || types[expression.type].holdsObject;
    if (expression.kind == ExprKind::Call) {
      body.callees.push_back(expression.declaration());
    }
  }
}

ExprId Checker::add(Expr expression, std::span<const ExprId> operands) {
  if (!operands.empty() && !expression.isError()) {
    if (!expression.constant) {
      expression.constant = foldOperands(*this, expression, operands);
    }
    if (expression.precision == Precision::None && expression.kind != ExprKind::Call) {
      expression.precision = derivePrecision(*this, expression, operands);
    }
  }
  expression.operands = body().operandLists.add(operands);
  return body().expressions.add(expression);
}

ExprId Checker::literal(ConstantId value, SourceRange range) {
  return add({.kind = ExprKind::Literal, .type = constants[value].type, .constant = value, .range = range});
}

void Checker::referTo(DeclId declaration, SourceRange range, ExprId expression) const {
  if (declaration) {
    addReference({range, Reference::Kind::Declaration, false, declaration.index(), expression});
  }
}

void Checker::referToBuiltinType(TypeId type, SourceRange range) const {
  addReference({range, Reference::Kind::BuiltinType, false, type.index()});
}

Liveness Checker::livenessWhere(ExprId condition, bool value) const {
  const ConstantId constant = condition ? body()[condition].constant : ConstantId();
  if (!constant || constants.isSpecialized(constant) || constants[constant].components.size() != 1) {
    return std::max(context.liveness, Liveness::Conditional);
  }
  return constants[constant].components.front().asBool() == value ? context.liveness : Liveness::Dead;
}

void Checker::addFact(Fact fact, SourceRange range) {
  fact.liveness =
      std::max({fact.liveness, context.liveness, context.mayHaveReturned ? Liveness::Conditional : Liveness::Live});
  fact.function = context.function != nullptr ? context.function->canonical() : DeclId();
  fact.site = site(range);
  builder.item().facts.push_back(fact);
}

Diagnostic& Checker::withInstantiations(Diagnostic& diagnostic) const {
  constexpr std::size_t kMaxNotes = 8;
  for (std::size_t index = 0; index < std::min(instantiations.size(), kMaxNotes); ++index) {
    diagnostic.note(diag::kInstantiatedHere, instantiations[index]);
  }
  return diagnostic;
}

ContextSwitch::ContextSwitch(Checker& checker, CheckerContext context) : checker_(checker) {
  context.firstLocalName = checker.scopes.bindingCount();
  saved_ = std::exchange(checker.context, std::move(context));
}

ContextSwitch::~ContextSwitch() {
  checker_.context = std::move(saved_);
}

}  // namespace shaderd
