#include "frontend/sema/hlsl/declarations/incomplete_types.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "frontend/sema/core/lookup.h"

namespace shaderd::hlsl {
namespace {

/// With a struct's declaration as the second key part: the id of its definition.
constexpr std::string_view kStructDefinition = "struct definition";
/// The name under which a struct's scope holds the functions that wait for its definition.
constexpr std::string_view kAwaitingFunctions = "<awaiting functions>";

/// The declaration of the incomplete struct that a type is, or is an array of; else no id.
DeclId incompleteStructOf(const TypeTable& types, TypeId id) {
  const Type& type = types[types[id].isArray() ? types.innermost(id) : id];
  return type.flags.has(TypeFlag::Incomplete) ? type.declaration : DeclId();
}

void awaitDefinition(Checker& checker, Decl& function, TypeId type) {
  const DeclId incomplete = incompleteStructOf(checker.types, type);
  if (!incomplete) {
    return;
  }
  bindIn(checker, incomplete, checker.names.intern(kAwaitingFunctions), function.id);
  // A later item may copy a prototype with its ranges, and must then follow when they move.
  if (!function.flags.has(DeclFlag::Definition)) {
    function.content =
        fingerprintOf(function.content, function.nameRange.begin, function.range.begin, function.range.end);
  }
}

void completeSignature(Checker& checker, Decl& function) {
  function.type = completeType(checker, function.type);
  if (function.relatedType) {
    function.relatedType = completeType(checker, function.relatedType);
  }
  for (Parameter& parameter : function.parameters) {
    parameter.type = completeType(checker, parameter.type);
  }
}

/// Another item's declaration must stay as it is, so a new one takes its place in look-up.
void redeclareCompleted(Checker& checker, const Decl& prototype, DeclId definition) {
  const DeclIds visible = declaredIn(checker, prototype.parent, prototype.name);
  const auto latest = std::ranges::find_if(
      visible, [&](DeclId id) { return checker.declaration(id).canonical() == prototype.canonical(); });
  if (latest == visible.end() || *latest != prototype.id) {
    return;
  }
  Decl completed = prototype;
  completed.first = prototype.canonical();
  completed.origin = prototype.origin ? prototype.origin : prototype.id;
  completeSignature(checker, completed);
  Decl& declared = checker.builder.declare(std::move(completed), fingerprintOf(prototype.id, definition));
  bindIn(checker, declared.parent, declared.name, declared.id);
  awaitDefinitions(checker, declared);
}

void completeFunctions(Checker& checker, const Decl& definition) {
  const Name key = checker.names.intern(kAwaitingFunctions);
  DeclIds awaiting = declaredIn(checker, definition.id, key);
  for (const DeclId id : definition.first ? declaredIn(checker, definition.first, key) : DeclIds()) {
    awaiting.push_back(id);
  }
  if (awaiting.empty()) {
    return;
  }
  std::unordered_set<DeclId> left(awaiting.begin(), awaiting.end());
  for (const std::unique_ptr<Decl>& own : checker.builder.item().declarations) {
    if (left.erase(own->id) > 0) {
      completeSignature(checker, *own);
    }
  }
  for (auto id = awaiting.rbegin(); id != awaiting.rend(); ++id) {
    if (left.erase(*id) > 0) {
      redeclareCompleted(checker, checker.declaration(*id), definition.id);
    }
  }
}

void completeStaticMembers(Checker& checker, const Decl& definition) {
  const std::vector<std::unique_ptr<Decl>>& declarations = checker.builder.item().declarations;
  for (auto later = declarations.rbegin(); later != declarations.rend() && (*later)->id != definition.id; ++later) {
    Decl& member = **later;
    if (member.kind == DeclKind::Variable && incompleteStructOf(checker.types, member.type) == definition.id) {
      member.type = completeType(checker, member.type);
    }
  }
}

}  // namespace

TypeId incompleteStruct(const Checker& checker, const Decl& declaration, std::vector<TypeArgument> arguments) {
  return checker.types.intern({.kind = TypeKind::Struct,
                               .flags = {TypeFlag::Incomplete},
                               .name = declaration.name,
                               .declaration = declaration.id,
                               .arguments = std::move(arguments)});
}

TypeId completeType(Checker& checker, TypeId type) {
  const DeclId incomplete = incompleteStructOf(checker.types, type);
  if (!incomplete) {
    return type;
  }
  if (const Type& array = checker.types[type]; array.isArray()) {
    return checker.types.array(completeType(checker, array.element), array.count, array.specializedCount);
  }
  const std::optional<std::uint64_t> definition = checker.builder.state(kStructDefinition, incomplete);
  return definition ? checker.declaration(DeclId(*definition)).type : type;
}

void beginDefinition(Checker& checker, const Decl& definition) {
  checker.builder.setState(definition.id.index(), kStructDefinition, definition.id);
  if (definition.first) {
    checker.builder.setState(definition.id.index(), kStructDefinition, definition.first);
  }
}

bool hasDefinition(Checker& checker, DeclId declaration) {
  return checker.builder.state(kStructDefinition, declaration).has_value();
}

bool isBeingDefined(Checker& checker, TypeId type) {
  const DeclId incomplete = incompleteStructOf(checker.types, type);
  return incomplete && hasDefinition(checker, incomplete);
}

void awaitDefinitions(Checker& checker, Decl& function) {
  awaitDefinition(checker, function, function.type);
  if (function.relatedType) {
    awaitDefinition(checker, function, function.relatedType);
  }
  for (const Parameter& parameter : function.parameters) {
    awaitDefinition(checker, function, parameter.type);
  }
}

void finishDefinition(Checker& checker, const Decl& definition) {
  completeStaticMembers(checker, definition);
  completeFunctions(checker, definition);
}

}  // namespace shaderd::hlsl
