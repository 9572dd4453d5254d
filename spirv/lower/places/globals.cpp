// Private variables, and the places of all globals.
#include "spirv/lower/places/globals.h"

#include <map>
#include <unordered_map>

#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

struct Globals {
  explicit Globals(Context& /*context*/) {}

  struct StaticLocal {
    Place place;
    /// Says that the initializer has run; nothing if that is a constant.
    SpvId isInitialized;
  };

  std::unordered_map<DeclId, Place> places;
  /// By function and local.
  std::map<std::pair<DeclId, LocalId>, StaticLocal> staticLocals;
};

/// Whether the variable's `OpVariable` can carry the initializer.
bool isModuleConstant(Context& context, const Body& body, ExprId initializer) {
  const ConstantId constant = body[initializer].constant;
  const bool holdsAddress = context.program.types.contains(
      body[initializer].type, [](const Type& part) { return part.kind == TypeKind::Reference || part.isObject(); });
  return constant && !context.program.constants.isSpecialized(constant) && !holdsAddress;
}

Place declarePrivate(Context& context, Name name, TypeId type, const Qualifiers& qualifiers, const Body* body,
                     ExprId initializer) {
  if (holdsResource(context.program.types, type)) {
    Place place = context.resourceVariables->declare(type, context.text(name), true);
    place.flags |= qualifiers.flags;
    return place;
  }
  SpvId value;
  if (initializer && isModuleConstant(context, *body, initializer)) {
    value = lowerConstant(context, (*body)[initializer].constant).id;
  } else if (!initializer && qualifiers.has(Qualifier::Static) && !context[type].holdsObject) {
    value = zeroConstant(context, type).id;
  }
  const SpvId variable = context.module.addVariable(StorageClass::Private, context.types.lower(type), value);
  context.module.name(variable, context.text(name));
  decorateAliasing(context, variable, type);
  markPrecision(context, variable, type, qualifiers.precision);
  applyAnnotations(context, context.program.annotationsOf(qualifiers).spirv, {variable});
  return placeAt(context, variable, type, qualifiers.flags);
}

Place declareGlobal(Context& context, const Decl& variable) {
  const OriginScope origin(context, context.originOf(variable));
  if (variable.qualifiers.storage != Storage::Private && variable.qualifiers.storage != Storage::None) {
    return context.interface->declareGlobal(variable);
  }
  TypeId type = variable.type;
  if (context[type].isUnsizedArray()) {
    type = context.program.types.array(context[type].element,
                                       std::max(context.program.implicitLength(variable.canonical()), 1U));
  }
  // A redeclaration that adds a qualifier has no initializer.
  const Decl& initialized = variable.initializer ? variable : context.program[variable.canonical()];
  return declarePrivate(context, variable.name, type, variable.qualifiers, initialized.body, initialized.initializer);
}

}  // namespace

Place globalPlace(Context& context, DeclId id) {
  const DeclId first = context.program[id].canonical();
  const Decl& variable = context.program.definitionOf(first);
  if (variable.constant) {
    return Place::of(lowerConstant(context, variable.constant));
  }
  context.module.noteEffect("global", first);
  std::unordered_map<DeclId, Place>& places = context.extension<Globals>().places;
  if (const auto found = places.find(first); found != places.end()) {
    return found->second;
  }
  const auto shared = context.module.keepEffectsIn(nullptr);
  Place place = declareGlobal(context, variable);
  places.emplace(first, place);
  return place;
}

Place staticLocalPlace(Context& context, LocalId id) {
  // The variable is known by the number of its local, which an edit may change.
  context.module.noteUnrepeatableEffect();
  const Body& body = context.body();
  const Local& local = body[id];
  const auto [found, isNew] = context.extension<Globals>().staticLocals.try_emplace({body.function, id});
  Globals::StaticLocal& variable = found->second;
  const bool needsCode = local.initializer && !isModuleConstant(context, body, local.initializer);
  if (isNew) {
    const OriginScope origin(context, local.nameRange);
    variable.place = declarePrivate(context, local.name, local.type, local.qualifiers, &body, local.initializer);
    if (needsCode && variable.place.isMemory()) {
      Module& module = context.module;
      variable.isInitialized = module.addVariable(StorageClass::Private, module.boolType(), module.boolConstant(false));
      module.name(variable.isInitialized, context.text(local.name) + ".isInitialized");
    }
  }
  const auto initialize = [&] { store(context, variable.place, lowerValue(context, local.initializer)); };
  context.activation->locals[id.index()] = variable.place;
  if (variable.isInitialized) {
    const SpvId isDone = context.emit(Op::Load, kBoolType, {variable.isInitialized}).id;
    emitIf(context, context.emit(Op::LogicalNot, kBoolType, {isDone}).id, [&] {
      initialize();
      context.emitVoid(Op::Store, {variable.isInitialized, context.module.boolConstant(true)});
    });
  } else if (needsCode) {
    initialize();
  }
  return variable.place;
}

void initializeGlobals(Context& context) {
  for (const auto& item : context.program.items) {
    for (const auto& variable : item->declarations) {
      const bool isPrivate = variable->kind == DeclKind::Variable && variable->qualifiers.storage == Storage::Private;
      if (!isPrivate || !variable->initializer || variable->constant ||
          isModuleConstant(context, *variable->body, variable->initializer)) {
        continue;
      }
      const OriginScope origin(context, context.originOf(*variable));
      const ActivationScope scope(context, *variable);
      const ScopedValue precise(context.isPrecise, variable->qualifiers.has(Qualifier::Precise));
      const Value value = lowerValue(context, variable->initializer);
      store(context, globalPlace(context, variable->id), value);
    }
  }
}

}  // namespace shaderd::spirv
