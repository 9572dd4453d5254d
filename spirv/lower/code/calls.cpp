#include "spirv/lower/code/calls.h"

#include <algorithm>
#include <vector>

#include "spirv/lower/code/arguments.h"
#include "spirv/lower/code/atomic_parameters.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/code/hints.h"
#include "spirv/lower/code/inline_instruction.h"
#include "spirv/lower/code/statements.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/references.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// Bounds the code that a small source can ask for, as each level of calls may double it.
constexpr std::size_t kMaxExtraInstances = 100'000;

/// A function for one shape of arguments.
struct Instance {
  DeclId definition;
  /// The ids in them are the function's parameters.
  std::vector<Place> arguments;
  SmallVector<SpvId, 6> parameterTypes;
};

std::size_t objectCount(const Decl& function) {
  return function.flags.has(DeclFlag::Method) && !function.qualifiers.has(Qualifier::Static) ? 1 : 0;
}

bool callsMethods(const Context& context, const Body& body) {
  return std::ranges::any_of(body.callees, [&](DeclId callee) { return objectCount(context.program[callee]) != 0; });
}

/// Whether the callee works on the argument itself, whatever that is.
bool isAlwaysPassedItself(const Context& context, const Parameter& parameter) {
  return parameter.qualifiers.has(Qualifier::ByReference) || isPinned(context.program, parameter.type);
}

/// Whether an `out` or `inout` argument is of those that a copy cannot stand for.
bool cannotBeCopiedBack(Context& context, const Decl& definition, std::size_t index, const Place& argument) {
  const Parameter& parameter = definition.parameters[index];
  if (!parameter.qualifiers.has(Qualifier::Out) || isOwnMemory(argument)) {
    return false;
  }
  // A global resource cannot be assigned, though what it leads to can.
  if (holdsResource(context.program.types, parameter.type)) {
    return true;
  }
  if (argument.type != parameter.type) {
    return false;
  }
  const bool isShared =
      argument.storage == StorageClass::Workgroup || argument.storage == StorageClass::TaskPayloadWorkgroupEXT;
  // An any-hit callee may end the shader before a payload is written back, and an atomic operation on a copy is none.
  return (isShared && context.conventions.passesSharedMemoryItself) ||
         (argument.storage == StorageClass::IncomingRayPayloadKHR && context.stage() == Stage::AnyHit) ||
         context.askOfWholeProgram(
             [&program = context.program, id = definition.id, index] { return reachesAtomic(program, id, index); });
}

/// Whether there is a body to lower, and room for another copy of it.
bool admit(Context& context, const Decl& definition) {
  if (definition.qualifiers.has(Qualifier::Subroutine) && !definition.flags.has(DeclFlag::Definition)) {
    context.unsupported("a call through a subroutine uniform");
    return false;
  }
  if (definition.body == nullptr || !definition.body->root) {
    context.report(diag::kSpirvUndefinedFunction, context.text(definition.name));
    return false;
  }
  if (context[definition.type].isUnsizedArray() && !holdsResource(context.program.types, definition.type)) {
    context.unsupported("a function that returns an array with no length");
    return false;
  }
  if (context.functions.size() > kMaxExtraInstances + context.program.declarations.size()) {
    if (!context.hasFailed()) {
      context.report(diag::kSpirvTooLarge);
    }
    return false;
  }
  return true;
}

/// A value stands for its parameter, unless the callee needs a variable: to write it, index it or call its methods.
void bindParameters(Context& context, const Decl& definition, std::span<const Place> places) {
  Activation& activation = context.activation();
  if (objectCount(definition) != 0) {
    activation.object = places.front();
  }
  for (std::size_t index = 0; index < definition.parameters.size(); ++index) {
    const Local& local = (*definition.body)[LocalId(index)];
    const OriginScope origin(context, local.nameRange);
    Place place = places[objectCount(definition) + index];
    const Type& type = context[local.type];
    const bool isAggregate =
        (type.isStruct() || type.isArray()) && (place.value.id || callsMethods(context, *definition.body));
    if (place.kind == Place::Kind::Value &&
        (activation.uses[index].isWritten || isAggregate || local.qualifiers.has(Qualifier::Precise))) {
      const Value value = load(context, place);
      place = addLocal(context, local.type, context.text(local.name));
      place.flags = local.qualifiers.flags;
      store(context, place, value);
    } else if (place.kind == Place::Kind::Value && place.value.resource) {
      place = placeOf(context, place.value);
    }
    place.flags |= local.qualifiers.flags;
    const SpvId id = place.isMemory() ? place.base : place.value.id;
    if (context.builder().function().opOf(id) == Op::FunctionParameter) {
      context.builder().name(id, context.text(local.name));
      markPrecision(context, id, local.type, local.qualifiers.precision);
      if (type.object == ObjectKind::StorageImage && !place.referentType) {
        // Callers that differ in `restrict` or `writeonly` share the function, so only the parameter can say those.
        const QualifierFlags ofArgument = place.flags.without({Qualifier::Restrict, Qualifier::WriteOnly});
        decorateQualifiers(context, {id}, ofArgument | local.qualifiers.flags);
      }
    }
    activation.locals[index] = std::move(place);
  }
}

void decorateAddressParameter(Context& context, SpvId parameter) {
  const Module& module = context.module;
  const auto isAddress = [&](SpvId type) {
    while (module.opOf(type) == Op::TypeArray) {
      type = module.partType(type);
    }
    return module.opOf(type) == Op::TypePointer && module.storageOf(type) == StorageClass::PhysicalStorageBuffer;
  };
  const SpvId type = context.typeOf(parameter);
  if (isAddress(type)) {
    context.decorate(parameter, Decoration::Aliased);
  } else if (module.opOf(type) == Op::TypePointer && isAddress(module.partType(type))) {
    context.decorate(parameter, Decoration::AliasedPointer);
  }
}

std::string qualifiedName(const Context& context, const Decl& declaration) {
  const std::string& name = context.text(declaration.name);
  return declaration.parent ? qualifiedName(context, context.program[declaration.parent]) + "." + name : name;
}

void lowerInstance(Context& context, const Instance& instance) {
  const Decl& definition = context.program[instance.definition];
  Builder& builder = context.builder();
  builder.name(builder.function().id, qualifiedName(context, definition));
  markPrecision(context, builder.function().id, definition.type, definition.qualifiers.precision);
  for (const SpvId type : instance.parameterTypes) {
    decorateAddressParameter(context, builder.addParameter(type));
  }
  const ActivationScope activation(context, definition);
  bindParameters(context, definition, instance.arguments);
  lowerBody(context, definition);
}

/// Finds or declares the function's instance for these arguments, and collects the ids to pass to it.
SpvId instantiate(Context& context, const Decl& definition, std::vector<Place> arguments, OperandList& ids) {
  ExactKey shape;
  shape.add(definition.id, context.stage());
  const std::function<SpvId(SpvId)> pass = [&](SpvId id) {
    ids.add(id);
    return SpvId::local(ids.size() - 1);
  };
  for (Place& argument : arguments) {
    argument = mapPassedIds(context, prepareArgument(context, argument), shape, pass);
  }
  SpvId& id = context.symbols.instances[std::move(shape)];
  if (!id && admit(context, definition)) {
    Instance instance{definition.id, std::move(arguments)};
    for (const Operand argument : ids) {
      instance.parameterTypes.push_back(context.typeOf(argument.id()));
    }
    id = context.functions.add(definition.id, context.types.lower(context.types.stored(definition.type)),
                               functionControlOf(context, definition.qualifiers.annotations),
                               [&context, instance = std::move(instance)] { lowerInstance(context, instance); });
  }
  return id;
}

/// What a caller would pass, with ids that stand for nothing but their types.
Place typicalArgument(Context& context, TypeId type, bool isPointer) {
  const bool isResource = holdsResource(context.program.types, type) && !context[type].isStruct();
  SpvId lowered = context.types.lower(isResource ? type : context.types.stored(type));
  if (isResource || isPointer) {
    const bool isCounter = context[context.program.types.innermost(type)].object == ObjectKind::AtomicCounter;
    const StorageClass resourceStorage = isCounter ? StorageClass::AtomicCounter : StorageClass::UniformConstant;
    lowered = context.module.pointerType(isResource ? resourceStorage : StorageClass::Function, lowered);
  }
  const SpvId id = context.module.undefined(lowered);
  const Place place = isResource || isPointer ? placeAt(context, id, type) : Place::of({id, type});
  return isResource ? Place::of(load(context, place)) : place;
}

bool isBufferOrStream(const Type& type) {
  return (type.object >= ObjectKind::ConstantBuffer && type.object <= ObjectKind::Stream) ||
         (type.isStruct() && type.holdsObject);
}

}  // namespace

Value lowerCall(Context& context, const Expr& call) {
  const Decl& definition = context.program.definitionOf(call.declaration());
  const std::span<const ExprId> operands = context.body().operandsOf(call);
  const std::size_t first = objectCount(definition);
  std::vector<Place> arguments;
  arguments.reserve(operands.size());
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const Parameter* parameter = index >= first ? &definition.parameters[index - first] : nullptr;
    if (parameter == nullptr || parameter->qualifiers.has(Qualifier::Out) ||
        isAlwaysPassedItself(context, *parameter)) {
      arguments.push_back(lowerPlace(context, operands[index]));
      if (arguments.back().storage == StorageClass::StorageBuffer &&
          context.body()[operands[index]].flags.has(ExprFlag::ReadOnly)) {
        arguments.back().flags.set(Qualifier::ReadOnly);
      }
    } else {
      arguments.push_back(Place::of(lowerValue(context, operands[index])));
    }
  }
  return callFunction(context, call.declaration(), arguments);
}

Value callFunction(Context& context, DeclId function, std::span<const Place> arguments) {
  const Decl& definition = context.program.definitionOf(function);
  if (isInlineInstruction(context, definition)) {
    return emitInlineInstruction(context, definition, arguments);
  }
  const std::size_t first = objectCount(definition);
  std::vector<Place> passed(arguments.begin(), arguments.end());
  std::vector<std::size_t> copiedBack;

  if (first != 0 && passed.front().kind == Place::Kind::Value) {
    passed.front() = spill(context, passed.front().value);
  } else if (first != 0 && passed.front().flags.has(Qualifier::Const) &&
             passed.front().storage == StorageClass::Private && !context[passed.front().type].holdsObject) {
    // Any method may write its object, and a table of constants is shared.
    passed.front() = spill(context, load(context, passed.front()));
  }
  for (std::size_t index = first; index < passed.size(); ++index) {
    const Parameter& parameter = definition.parameters[index - first];
    if (isAlwaysPassedItself(context, parameter) ||
        cannotBeCopiedBack(context, definition, index - first, passed[index])) {
      continue;
    }
    const Value input = parameter.qualifiers.has(Qualifier::In)
                            ? convert(context, load(context, passed[index]), parameter.type)
                            : Value();
    if (!parameter.qualifiers.has(Qualifier::Out)) {
      passed[index] = Place::of(input);
      continue;
    }
    passed[index] = addLocal(context, parameter.type);
    copiedBack.push_back(index);
    if (input.type != kVoidType) {
      store(context, passed[index], input);
    }
  }
  OperandList ids;
  const SpvId callee = instantiate(context, definition, passed, ids);
  const SpvId id = context.builder().emitCall(callee, context.types.lower(context.types.stored(definition.type)), ids);
  const Value result =
      definition.type == kVoidType ? Value() : fromStored(context, id, definition.type, definition.qualifiers.flags);
  for (const std::size_t index : copiedBack) {
    store(context, arguments[index], convert(context, load(context, passed[index]), arguments[index].type));
  }
  return result;
}

SpvId functionId(Context& context, DeclId function) {
  const Decl& definition = context.program.definitionOf(function);
  std::vector<Place> arguments;
  if (objectCount(definition) != 0) {
    arguments.push_back(typicalArgument(context, definition.relatedType, true));
  }
  for (const Parameter& parameter : definition.parameters) {
    const bool isPointer = parameter.qualifiers.has(Qualifier::Out) || isAlwaysPassedItself(context, parameter);
    arguments.push_back(typicalArgument(context, parameter.type, isPointer));
  }
  OperandList unused;
  return instantiate(context, definition, std::move(arguments), unused);
}

void lowerBody(Context& context, const Decl& definition) {
  lowerStatement(context, definition.body->root);
  // What ends the function belongs to its closing brace.
  const std::uint32_t end = (*definition.body)[definition.body->root].range.end;
  context.module.setOrigin({context.activation().item, end > 0 ? end - 1 : 0, end});
}

std::vector<SpvId> instantiateUncalled(Context& context, const SourceFile* onlyFile) {
  const auto needsCaller = [&](const Parameter& parameter) {
    return context.program.types.contains(parameter.type, isBufferOrStream);
  };
  std::vector<SpvId> instances;
  for (const auto& item : context.program.items) {
    for (const auto& declaration : item->declarations) {
      if (declaration->kind == DeclKind::Function && declaration->flags.has(DeclFlag::Definition) &&
          !context.functions.hasCollected(declaration->id) &&
          (onlyFile == nullptr || context.program.locateName(declaration->id).file->path == onlyFile->path) &&
          std::ranges::none_of(declaration->parameters, needsCaller)) {
        const auto [found, isNew] = context.symbols.typicalInstances.try_emplace(declaration->id);
        instances.push_back(found->second = isNew ? functionId(context, declaration->id) : found->second);
      }
    }
  }
  return instances;
}

}  // namespace shaderd::spirv
