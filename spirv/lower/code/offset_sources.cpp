#include "spirv/lower/code/offset_sources.h"

#include <algorithm>
#include <bit>

#include "frontend/builtins/folding/fold_call.h"
#include "frontend/builtins/overload.h"
#include "frontend/builtins/rows/row.h"
#include "frontend/sema/core/fold.h"
#include "frontend/support/limits.h"
#include "spirv/lower/code/calls.h"
#include "spirv/lower/recipes.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// No id unless the call samples with an offset.
ExprId sampleOffsetOf(const Body& body, const Expr& call) {
  const BuiltinOverload& overload = *body.builtinCalls[call.detail].overload;
  const auto& parameters = overload.row->parameters;
  const auto found = std::ranges::find(parameters, "offset", &builtins::RowParameter::name);
  const auto index = static_cast<std::size_t>(found - parameters.begin());
  const std::span<const ExprId> operands = body.operandsOf(call);
  const bool hasOffset = overload.name.starts_with("Sample") && found != parameters.end() && index < operands.size();
  return hasOffset ? operands[index] : ExprId();
}

bool stepsLocal(const Body& body, const Stmt& loop, LocalId local) {
  const std::span<const ExprId> stepped = body.operandsOf(body[loop.step]);
  return !stepped.empty() && body[stepped.front()].kind == ExprKind::Local && body[stepped.front()].local() == local;
}

/// A method may write its object without the expression showing it.
bool mayBeObject(const Context& context, TypeId type) {
  return context[context.program.types.innermost(type)].isStruct();
}

bool isPlainConstant(const Module& module, SpvId id) {
  return id && module.isConstant(id) && !module.isSpecConstant(id);
}

/// Returns whether the value is a constant whose components could all be read.
bool readComponents(Context& context, const Value& value, std::vector<Component>& components) {
  const Type& type = context[value.type];
  if (!isPlainConstant(context.module, value.id) || type.holdsObject ||
      type.componentCount > limits::kConstantComponents) {
    return false;
  }
  if (context.module.opOf(value.id) == Op::ConstantNull) {
    components.resize(components.size() + type.componentCount);
    return true;
  }
  if (!type.isScalar() && type.kind != TypeKind::Enum) {
    for (std::uint32_t index = 0; index < partCount(type); ++index) {
      if (!readComponents(context, extract(context, value, index), components)) {
        return false;
      }
    }
    return true;
  }
  if (const std::optional<std::int64_t> known = knownInteger(context, value)) {
    components.push_back(Component::ofInteger(*known));
    return true;
  }
  const std::optional<std::uint64_t> bits = context.module.constantBits(value.id);
  if (!bits || !isFloat(type.scalar) || widthOf(type.scalar) != 32) {
    return false;
  }
  components.push_back(Component::ofFloat(std::bit_cast<float>(static_cast<Word>(*bits))));
  return true;
}

}  // namespace

OffsetSources::OffsetSources(Context& context) : context_(context) {
  if (context.recipes != nullptr) {
    context.recipes->noteAllBodiesRead();
  }
  for (const auto& item : context.program.items) {
    for (const auto& declaration : item->declarations) {
      if (declaration->kind == DeclKind::Function && declaration->body != nullptr) {
        survey(*declaration);
      }
    }
    for (const auto& body : item->bodies) {
      for (const Expr& expression : body->expressions) {
        if (expression.kind == ExprKind::Global && expression.flags.has(ExprFlag::Written)) {
          writtenGlobals_.insert(context.program[expression.declaration()].canonical());
        }
      }
    }
  }
  while (!pending_.empty()) {
    const auto [function, id] = pending_.back();
    pending_.pop_back();
    follow(*function, id);
  }
}

void OffsetSources::survey(const Decl& function) {
  const Body& body = *function.body;
  for (std::size_t index = 0; index < body.expressions.size(); ++index) {
    const Expr& expression = body[ExprId(index)];
    if (expression.kind == ExprKind::Call) {
      calls_[context_.program.definitionOf(expression.declaration()).body].emplace_back(&function, ExprId(index));
    } else if (expression.kind == ExprKind::BuiltinCall) {
      pending_.emplace_back(&function, sampleOffsetOf(body, expression));
    }
  }
}

void OffsetSources::follow(const Decl& function, ExprId id) {
  const Body& body = *function.body;
  if (!id || body[id].constant || !expressions_.insert(&body[id]).second) {
    return;
  }
  const Expr& expression = body[id];
  if (expression.kind == ExprKind::Local) {
    followLocal(function, expression.local());
  } else if (expression.kind == ExprKind::Call) {
    followResult(context_.program.definitionOf(expression.declaration()));
  } else {
    for (const ExprId operand : body.operandsOf(expression)) {
      pending_.emplace_back(&function, operand);
    }
  }
}

void OffsetSources::followLocal(const Decl& function, LocalId id) {
  const Body& body = *function.body;
  if (!locals_.insert(&body[id]).second) {
    return;
  }
  pending_.emplace_back(&function, body[id].initializer);
  for (const Stmt& loop : body.statements) {
    if (loop.kind == StmtKind::Loop && loop.step && stepsLocal(body, loop, id)) {
      pending_.emplace_back(&function, loop.expression);
      pending_.emplace_back(&function, loop.step);
    }
  }
  if (id.index() >= function.parameters.size()) {
    return;
  }
  for (const auto& [caller, call] : calls_[&body]) {
    const Body& calling = *caller->body;
    inlined_.insert(&body);
    pending_.emplace_back(caller, calling.operandsOf(calling[call]).last(function.parameters.size())[id.index()]);
  }
}

void OffsetSources::followResult(const Decl& callee) {
  if (callee.body == nullptr || !followedResults_.insert(callee.body).second) {
    return;
  }
  inlined_.insert(callee.body);
  for (const Stmt& statement : callee.body->statements) {
    if (statement.kind == StmtKind::Return) {
      pending_.emplace_back(&callee, statement.expression);
    }
  }
}

bool OffsetSources::canStandFor(LocalId local, const Value& value) const {
  return has(local) && isPlainConstant(context_.module, value.id) &&
         !context_.activation->writtenLocals[local.index()] &&
         !(mayBeObject(context_, value.type) && callsMethods(context_, context_.body()));
}

ConstantId OffsetSources::valueOf(ExprId id) const {
  const Program& program = context_.program;
  const Body& body = context_.body();
  const Expr& expression = body[id];
  if (expression.constant) {
    return program.constants.isSpecialized(expression.constant) ? ConstantId() : expression.constant;
  }
  // Only the generator masks the count of a shift that the checker did not know.
  const bool isUnmasked = isShift(expression.operation) && !body[body.operand(id, 1)].constant;
  if (!expressions_.contains(&expression) || isUnmasked) {
    return {};
  }
  if (expression.kind == ExprKind::Local) {
    return valueOfLocal(expression);
  }
  if (expression.kind == ExprKind::Global) {
    return valueOfGlobal(expression);
  }
  std::vector<ConstantId> operands;
  for (const ExprId operand : body.operandsOf(expression)) {
    if (!operands.emplace_back(valueOf(operand))) {
      return {};
    }
  }
  if (operands.empty()) {
    return {};
  }
  return expression.kind == ExprKind::BuiltinCall
             ? builtins::foldCall(program, *body.builtinCalls[expression.detail].overload, operands)
             : fold(program, expression, operands);
}

ConstantId OffsetSources::valueOfLocal(const Expr& use) const {
  const Place& place = context_.activation->locals[use.detail];
  std::vector<Component> components;
  const bool isKnown = place.kind == Place::Kind::Value && readComponents(context_, place.value, components);
  return isKnown ? context_.program.constants.intern(use.type, components) : ConstantId();
}

/// A static that nothing writes keeps its first value.
ConstantId OffsetSources::valueOfGlobal(const Expr& use) const {
  const Decl& variable = context_.program.definitionOf(use.declaration());
  const bool mayChange = writtenGlobals_.contains(variable.canonical()) || mayBeObject(context_, variable.type);
  if (variable.qualifiers.storage != Storage::Private || !variable.initializer || variable.type != use.type ||
      variable.constant || mayChange) {
    return {};
  }
  const ConstantId value = (*variable.body)[variable.initializer].constant;
  return value && !context_.program.constants.isSpecialized(value) ? value : ConstantId();
}

}  // namespace shaderd::spirv
