#include "frontend/sema/hlsl/declarations/structs.h"

#include <optional>
#include <utility>

#include <algorithm>
#include <unordered_set>
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/core/type_limits.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/fields.h"
#include "frontend/sema/hlsl/declarations/functions.h"
#include "frontend/sema/hlsl/declarations/incomplete_types.h"
#include "frontend/sema/hlsl/declarations/keywords.h"
#include "frontend/sema/hlsl/declarations/postponed_functions.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/templates/templates.h"

namespace shaderd::hlsl {
namespace {

/// With a definition as the second key part: set for an `interface`, which has no place in the types that implement it.
constexpr std::string_view kIsInterface = "is interface";

void addBases(Checker& checker, const syntax::Decl& source, Type& type) {
  const auto quiet = quietIfMalformed(checker, source);
  std::unordered_set<TypeId> seen;
  for (const syntax::TypeId id : checker.syntax()[source.bases]) {
    const SourceRange range = checker.syntax()[id].range;
    for (const syntax::Qualifier& qualifier : checker.syntax()[checker.syntax()[id].qualifiers]) {
      checker.report(diag::kHlslMisplacedKeyword, qualifier.keyword.range, qualifier.keyword.name, "a base");
    }
    const TypeId baseId = resolveType(checker, checker.syntax()[id]);
    const Type& base = checker.types[baseId];
    if (base.isError() || !requireComplete(checker, baseId, {{}, range})) {
      continue;
    }
    if (!base.isStruct() || !base.declaration) {
      checker.report(diag::kHlslInvalidBase, range, baseId);
    } else if (checker.names[source.keyword.name] == "interface") {
      checker.report(diag::kHlslInterfaceBase, range);
    } else if (!seen.insert(baseId).second) {
      checker.report(diag::kHlslRepeatedBase, range, baseId);
    } else if (checker.builder.state(kIsInterface, base.declaration)) {
      continue;
    } else if (!type.fields.empty()) {
      checker.report(diag::kHlslSecondBase, range);
    } else {
      type.fields.push_back({.type = baseId, .isBase = true});
    }
  }
}

Decl* declareMethod(Checker& checker, const syntax::Decl& source) {
  if (source.isTemplate) {
    checkTemplate(checker, source);
    return nullptr;
  }
  const auto quiet = quietIfMalformed(checker, source);
  Decl signature = checkSignature(checker, source);
  if (checker.syntax()[source.declarators].front().path.segments.count > 1) {
    checker.report(diag::kHlslMisplacedDeclaration, signature.nameRange, "a qualified name", "inside a struct");
  }
  // Two methods of a template may come to have the same parameters. Two bodies are reported where they are declared.
  const Decl* earlier = checker.context.origin ? nullptr : findEarlierFunction(checker, signature);
  if (earlier != nullptr && !(source.body && earlier->flags.has(DeclFlag::Definition)) &&
      haveSameOutputs(*earlier, signature) &&
      std::ranges::count(signature.parameters, kErrorType, &Parameter::type) == 0 && !source.isConst) {
    checker.report(diag::kRedeclaration, signature.nameRange, signature.name)
        .note(diag::kPreviousDeclaration, Site::nameOf(earlier->id), checker.names[signature.name]);
  }
  // In a template's instance, but for a struct that is local to a function there.
  if (checker.context.origin && !checker.enclosingScopes.contains(checker.context.scope)) {
    deferDefinition(checker, signature, source);
  }
  Decl& method = declareFunction(checker, std::move(signature));
  awaitDefinitions(checker, method);
  return method.flags.has(DeclFlag::Definition) ? &method : nullptr;
}

/// Only a field may share its struct's name.
void checkMemberName(Checker& checker, const syntax::Decl& member, Name owner) {
  const syntax::Tree& tree = checker.syntax();
  if (!owner || member.isMalformed || !member.type) {
    return;
  }
  const auto check = [&](const syntax::Identifier& name) {
    if (name.name == owner) {
      checker.report(diag::kHlslMemberNamedAsType, name.range, owner);
    }
  };
  if (const syntax::DeclId nested = tree[member.type].definition; nested && tree[nested].isDefinition) {
    check(tree[nested].name);
  }
  if (member.kind != syntax::DeclKind::Variables || hasKeyword(checker, tree[member.type], "static")) {
    for (const syntax::Declarator& declarator : tree[member.declarators]) {
      check(declarator.name);
    }
  }
}

/// Methods may take and return the struct, and so wait for its type.
void checkMembers(Checker& checker, const syntax::Decl& source, Type& type, PostponedFunctions& methods) {
  for (const syntax::DeclId id : checker.syntax()[source.members]) {
    const syntax::Decl& member = checker.syntax()[id];
    checkMemberName(checker, member, source.name.name);
    if (member.kind == syntax::DeclKind::Using && checker.names[member.keyword.name] == "namespace") {
      checker.report(diag::kHlslMisplacedDeclaration, member.range, "'using namespace'", "inside a struct");
    } else if (member.kind == syntax::DeclKind::Function) {
      if (!member.declarators.empty()) {
        methods.add(member, declareMethod);
      }
    } else if (member.isTemplate) {
      checkTemplate(checker, member);
    } else if (member.kind == syntax::DeclKind::Variables) {
      if (!member.declarators.empty() && checker.names[source.keyword.name] == "interface") {
        checker.report(diag::kHlslMisplacedDeclaration, member.range, "a field", "in an interface");
      }
      checkFields(checker, member, type);
    } else {
      checkOtherDeclaration(checker, member);
    }
  }
}

/// The name that `typedef struct {...} Name;` gives to a struct without one.
Name typedefNameOf(const syntax::Tree& tree, const syntax::Decl& source) {
  for (const syntax::Decl& alias : tree.all<syntax::Decl>()) {
    const bool isAlias = alias.kind == syntax::DeclKind::Typedef && alias.type && !alias.declarators.empty();
    if (isAlias && tree[alias.type].definition && &tree[tree[alias.type].definition] == &source) {
      return tree[alias.declarators].front().name.name;
    }
  }
  return {};
}

Decl& declareStruct(Checker& checker, const syntax::Decl& source, DeclId parent, DeclId first) {
  checkNotReserved(checker, source.name);
  Decl& declaration = declareNamed(checker, {.kind = DeclKind::Type,
                                             .name = source.name.name,
                                             .parent = parent,
                                             .first = first,
                                             .nameRange = source.name.range,
                                             .range = source.range});
  declaration.type = incompleteStruct(checker, declaration, {});
  return declaration;
}

TypeId findOrDeclareStruct(Checker& checker, const syntax::Decl& source) {
  if (!source.path.segments.empty()) {
    return resolveType(checker, {.path = source.path, .range = source.path.range});
  }
  if (!source.name.name) {
    return kErrorType;
  }
  for (const DeclId id : lookUp(checker, source.name.name).declarations) {
    if (const Decl& declaration = checker.declaration(id); declaration.isType()) {
      checker.referTo(id, source.name.range);
      if (checker.types[declaration.type].kind != TypeKind::Struct && declaration.type != kErrorType) {
        checker.report(diag::kHlslWrongTag, source.name.range, source.name.name, "a struct");
      }
      return completeType(checker, declaration.type);
    }
  }
  const TypeId builtin = checker.findBuiltinType(checker.names[source.name.name], {});
  return builtin ? builtin : declareStruct(checker, source, currentParent(checker), {}).type;
}

}  // namespace

TypeId checkStruct(Checker& checker, const syntax::Decl& source) {
  if (!source.isDefinition) {
    return findOrDeclareStruct(checker, source);
  }
  const std::optional<DeclId> parent = parentFor(checker, source.path);
  if (!parent) {
    return kErrorType;
  }
  const bool isQualified = source.path.segments.count > 1;
  DeclId first;
  for (const DeclId id :
       isQualified ? declaredIn(checker, *parent, source.name.name) : declaredHere(checker, source.name.name)) {
    const Decl& earlier = checker.declaration(id);
    if (earlier.kind == DeclKind::Type && checker.types[earlier.type].flags.has(TypeFlag::Incomplete) &&
        !hasDefinition(checker, id)) {
      first = id;
    }
  }
  Decl& declaration = declareStruct(checker, source, *parent, first);
  defineStruct(checker, declaration, source, {});
  return declaration.type;
}

void defineStruct(Checker& checker, Decl& declaration, const syntax::Decl& source,
                  std::vector<TypeArgument> arguments) {
  // The names around a local struct come after its own.
  std::size_t firstLocalName = checker.context.firstLocalName;
  if (checker.context.function != nullptr) {
    checker.enclosingScopes[declaration.id] = {checker.context.body, firstLocalName, checker.scopes.bindingCount()};
    firstLocalName = checker.scopes.bindingCount();
  }
  const ScopedValue hidden(checker.context.firstLocalName, firstLocalName);
  const ScopedValue scope(checker.context.scope, declaration.id);
  const ScopedValue function(checker.context.function, nullptr);
  beginDefinition(checker, declaration);
  if (checker.names[source.keyword.name] == "interface") {
    checker.builder.setState(1, kIsInterface, declaration.id);
  }
  applyInterface(checker, {Subject::Type, source.name, {}, source.attributes}, declaration.qualifiers);

  Type type{.kind = TypeKind::Struct,
            .flags = {TypeFlag::Incomplete},
            .name = declaration.name ? declaration.name : typedefNameOf(checker.syntax(), source),
            .declaration = declaration.id,
            .arguments = std::move(arguments)};
  declaration.type = checker.types.intern(type);
  addBases(checker, source, type);
  declaration.type = checker.types.intern(type);

  PostponedFunctions* outer = PostponedFunctions::around(checker);
  std::optional<PostponedFunctions> own;
  PostponedFunctions& methods = outer != nullptr ? *outer : own.emplace(checker);
  const std::size_t firstMethod = methods.count();
  checkMembers(checker, source, type, methods);
  type.flags.clear(TypeFlag::Incomplete);
  declaration.type = checker.types.intern(std::move(type));
  if (!checkTypeLimits(checker, declaration.type, source.name.range)) {
    declaration.type = kErrorType;
    methods.dropFrom(firstMethod);
  }
  finishDefinition(checker, declaration);
  // A template's body gets its first-phase check as it is declared, so in a nested struct it waits for the members of
  // the outer.
  const bool isNested = !own && declaration.parent && isStructScope(checker.declaration(declaration.parent));
  methods.declareFrom(firstMethod, !isNested);
  if (own) {
    own->finish();
  }
}

}  // namespace shaderd::hlsl
