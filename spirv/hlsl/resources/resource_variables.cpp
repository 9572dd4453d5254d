#include "spirv/hlsl/resources/resource_variables.h"

#include <algorithm>
#include <string>

#include "spirv/hlsl/resources/aggregates.h"
#include "spirv/hlsl/resources/resource_tracker.h"
#include "spirv/hlsl/resources/unrolling.h"
#include "spirv/hlsl/usage.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// Whether which resource a function uses or returns may depend on its control flow, or on an index.
bool choosesAmongResources(const TypeTable& types, const Decl& function) {
  const Body& body = *function.body;
  if (holdsResource(types, function.type) && std::ranges::count(body.statements, StmtKind::Return, &Stmt::kind) > 1) {
    return true;
  }
  return body.mayUseObjects && std::ranges::any_of(body.expressions, [&](const Expr& expression) {
           if (!holdsResource(types, expression.type)) {
             return false;
           }
           if (expression.kind == ExprKind::Index) {
             return body[body.operandsOf(expression).front()].kind != ExprKind::Global ||
                    !types[expression.type].isObject();
           }
           return expression.kind == ExprKind::Assign || expression.kind == ExprKind::Conditional ||
                  expression.kind == ExprKind::Select;
         });
}

}  // namespace

HlslResourceVariables::HlslResourceVariables(Context& context) : context_(context) {
  const Program& program = context.program;
  for (const auto& item : program.items) {
    for (const auto& declaration : item->declarations) {
      const bool hasCode = declaration->kind == DeclKind::Function && declaration->body != nullptr;
      someFunctionChooses_ = someFunctionChooses_ || (hasCode && choosesAmongResources(program.types, *declaration));
    }
    for (const auto& body : item->bodies) {
      if (!body->mayUseObjects) {
        continue;
      }
      for (const Expr& expression : body->expressions) {
        if (expression.kind != ExprKind::Global || !holdsResource(program.types, expression.type)) {
          continue;
        }
        // A method may write its object without the expression showing it.
        const Decl& variable = program[expression.declaration()];
        const bool mayBeWritten = expression.flags.has(ExprFlag::Written) || !program.types[expression.type].isObject();
        if (variable.qualifiers.storage == Storage::Private && !variable.qualifiers.has(Qualifier::Const) &&
            mayBeWritten) {
          changingStatics_.insert(variable.canonical());
        }
      }
    }
  }
}

Place HlslResourceVariables::declare(TypeId type, std::string_view name, bool isStatic) {
  if (!checkSplitSize(context_, type)) {
    return Place::of({.type = type});
  }
  return declareParts(type, name.empty() ? "result" : std::string(name), isStatic);
}

Place HlslResourceVariables::declareParts(TypeId type, const std::string& name, bool isStatic) {
  const TypeTable& types = context_.program.types;
  if (!holdsResource(types, type)) {
    if (!isStatic) {
      return addLocal(context_, type, name);
    }
    const SpvId zero = types[type].holdsObject ? SpvId() : zeroConstant(context_, type).id;
    const SpvId variable = context_.module.addVariable(StorageClass::Private, context_.types.lower(type), zero);
    context_.module.name(variable, name);
    return placeAt(context_, variable, type);
  }
  if (types[types[type].isArray() ? types[type].element : type].isObject()) {
    return context_.extension<ResourceTracker>().declare(type, name, isStatic);
  }
  const Type& whole = types[type];
  std::vector<Place> parts;
  for (std::uint32_t index = 0; index < partCount(whole); ++index) {
    const std::string partName = whole.isArray() ? std::to_string(index) : context_.text(whole.fields[index].name);
    parts.push_back(declareParts(partType(whole, index), std::string(name).append(".").append(partName), isStatic));
  }
  return context_.extension<Aggregates>().assemble(type, name, std::move(parts));
}

bool HlslResourceVariables::needsInlining(const Decl& definition) {
  const auto [found, isNew] = verdicts_.try_emplace(definition.id);
  if (isNew && definition.body != nullptr) {
    found->second = touchesChangingStatic(definition) || mayChooseByArgument(definition);
  }
  return found->second;
}

/// Only in its caller can it be seen that an argument is a constant, which settles the choice.
bool HlslResourceVariables::mayChooseByArgument(const Decl& definition) const {
  const Program& program = context_.program;
  const auto isSelector = [&](const Parameter& parameter) {
    const Type& type = program.types[parameter.type];
    return (type.isScalar() || type.kind == TypeKind::Enum) && !isFloat(type.scalar);
  };
  const auto chooses = [&](const Decl* function) { return choosesAmongResources(program.types, *function); };
  return someFunctionChooses_ && std::ranges::any_of(definition.parameters, isSelector) &&
         std::ranges::count(program.linkage.entryPoints, definition.id, &EntryPoint::function) == 0 &&
         std::ranges::any_of(reachableFunctions(program, definition.id), chooses);
}

/// Assignments are traced within one function, so all code that touches a changing static must end up in one.
bool HlslResourceVariables::touchesChangingStatic(const Decl& definition) const {
  const auto isChangingStatic = [&](const Expr& expression) {
    return expression.kind == ExprKind::Global &&
           changingStatics_.contains(context_.program[expression.declaration()].canonical());
  };
  const auto touchesOne = [&](const Decl* function) {
    return std::ranges::any_of(function->body->expressions, isChangingStatic);
  };
  return !changingStatics_.empty() &&
         std::ranges::any_of(reachableFunctions(context_.program, definition.id), touchesOne);
}

bool HlslResourceVariables::lowerLoop(const Stmt& loop) {
  return unrollForResources(context_, loop);
}

}  // namespace shaderd::spirv
