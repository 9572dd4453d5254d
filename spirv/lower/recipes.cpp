#include "spirv/lower/recipes.h"

#include <algorithm>
#include <utility>

#include "frontend/builtins/overload.h"
#include "frontend/builtins/rows/row.h"
#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

/// The parameter that a place is, or is a part of, if it is one that the caller sees written.
std::optional<std::uint32_t> outputParameterAt(const Program& program, const Body& body, ExprId place) {
  const Expr& root = body[body.rootOf(place)];
  const bool isParameter =
      root.kind == ExprKind::Local && body.function && root.detail < program[body.function].parameters.size();
  return isParameter && body[root.local()].qualifiers.has(Qualifier::Out) ? std::optional(root.detail) : std::nullopt;
}

/// Whether the module's header depends on the values of the instruction's constant operands.
bool hasTellingConstants(Op op) {
  return op == Op::CooperativeMatrixLoadKHR || op == Op::CooperativeMatrixStoreKHR || op == Op::SetMeshOutputsEXT;
}

void outlineCall(const Program& program, const Body& body, const Expr& call, EffectLog& outline) {
  const BuiltinOverload* builtin =
      call.kind == ExprKind::BuiltinCall ? body.builtinCalls[call.detail].overload : nullptr;
  const Fingerprint callee = builtin != nullptr ? fingerprintOf(builtin->name) : fingerprintOf(call.declaration());
  const auto isInput = [](const builtins::RowParameter& parameter) {
    return parameter.passing == builtins::Passing::In || parameter.passing == builtins::Passing::Object;
  };
  if (builtin != nullptr && call.type != kVoidType && std::ranges::all_of(builtin->row->parameters, isInput)) {
    return;
  }
  outline.note(callee);
  const std::span<const ExprId> operands = body.operandsOf(call);
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (const std::optional<std::uint32_t> parameter = outputParameterAt(program, body, operands[index])) {
      outline.note(callee, index, *parameter);
    } else if (builtin != nullptr && body[operands[index]].kind == ExprKind::Global) {
      outline.note(callee, index, body[operands[index]].declaration());
    }
  }
}

}  // namespace

void writeFunction(Context& context, DeclId definition, std::function<void()> write) {
  if (context.recipes != nullptr) {
    context.recipes->add(definition, std::move(write));
  } else {
    write();
  }
}

void Recipes::add(DeclId definition, std::function<void()> write) {
  Recipe recipe{std::move(write), context_.stage};
  recipe.effects = run(definition, recipe);
  definitions_[context_.module.functions().back().id.word()] = definition;
  recipes_[definition].push_back(std::move(recipe));
}

std::optional<Fingerprint> Recipes::run(DeclId definition, const Recipe& recipe) {
  EffectLog effects;
  const auto logging = context_.module.keepEffectsIn(&effects);
  const ScopedValue current(current_, definition);
  const ScopedValue stage(context_.stage, recipe.stage);
  recipe.write();
  ++writtenCount_;
  return effects.isRepeatable() ? std::optional(effects.fingerprint()) : std::nullopt;
}

void Recipes::noteBodyRead(DeclId owner) {
  if (owner != current_) {
    borrowed_.insert(owner);
    context_.module.noteEffect("body", owner);
  }
}

DeclId Recipes::definitionBehind(SpvId function) const {
  const auto found = definitions_.find(function.word());
  return found != definitions_.end() ? found->second : DeclId();
}

bool Recipes::rewrite(DeclId definition) {
  if (areAllBodiesRead_ || borrowed_.contains(definition)) {
    return false;
  }
  const auto found = recipes_.find(definition);
  return found == recipes_.end() || std::ranges::all_of(found->second, [&](const Recipe& recipe) {
           if (!recipe.effects || run(definition, recipe) != recipe.effects || areAllBodiesRead_ ||
               context_.hasFailed()) {
             return false;
           }
           const Function& rewritten = context_.module.functions().back();
           const bool fits = !rewritten.hasOverflowed();
           const Fingerprint demands = demandsOf(rewritten);
           return fits && demands == demandsOf(context_.module.replaceWithLastFunction());
         });
}

/// What the module's capabilities, modes and entry points' interfaces are derived from.
Fingerprint Recipes::demandsOf(const Function& function) const {
  const Module& module = context_.module;
  EffectLog demands;
  for (const Instruction instruction : function.code.instructions()) {
    const Op op = instruction.op();
    std::size_t tellingOperands = 0;
    const SpvId selectorType = op == Op::Switch ? module.typeOf(instruction.id(1)) : SpvId();
    const std::size_t caseWords = selectorType ? caseWordsFor(module.definitionOf(selectorType)) : 1;
    forEachId(instruction, caseWords, [&](SpvId id, Kind kind) {
      if (id.word() >= module.bound()) {
        return;
      }
      const bool isShared = module.isGlobal(id) || module.opOf(id) == Op::Function;
      if (isShared && hasTellingConstants(op)) {
        demands.note(id.word(), ++tellingOperands, "constant");
      } else if (isShared && (!module.isPlain(id) || kind == Kind::IdScope)) {
        demands.note(id.word(), kind == Kind::IdScope);
      }
      if (module.hasNarrowTypes() && module.typeOf(id) && !module.isPlain(module.typeOf(id))) {
        demands.note(op, module.typeOf(id).word(), "type");
      }
    });
  }
  Requirements requirements(module.version());
  requirements.useAll(function.annotations.words());
  requirements.useAll(function.code.words());
  return fingerprintOf(demands.fingerprint(), requirements.fingerprint());
}

Fingerprint outlineOf(const Program& program, const Body& body) {
  EffectLog outline;
  for (const Expr& expression : body.expressions) {
    if (expression.kind == ExprKind::Call || expression.kind == ExprKind::BuiltinCall) {
      outlineCall(program, body, expression, outline);
    }
    if (body.mayUseObjects && program.types[expression.type].holdsObject) {
      const bool isGlobal = expression.kind == ExprKind::Global;
      const ExprKind operand =
          expression.operands.empty() ? ExprKind::Error : body[body.operandsOf(expression).front()].kind;
      outline.note(expression.kind, expression.type, expression.flags, operand, isGlobal ? expression.detail : 0);
    }
  }
  const bool returnsObject = body.function && program.types[program[body.function].type].holdsObject;
  outline.note(returnsObject ? std::ranges::count(body.statements, StmtKind::Return, &Stmt::kind) : 0);
  return outline.fingerprint();
}

}  // namespace shaderd::spirv
