#include "frontend/sema/glsl/declarations/structs.h"

#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/core/type_limits.h"
#include "frontend/sema/glsl/declarations/blocks.h"
#include "frontend/sema/glsl/declarations/types.h"
#include "frontend/sema/glsl/declarations/variables.h"
#include "frontend/sema/glsl/portability/glslang.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/type_queries.h"
#include "frontend/sema/glsl/vocabulary.h"
#include "frontend/support/scoped_value.h"
#include "frontend/support/small_set.h"

namespace shaderd::glsl {
namespace {

using MemberNames = SmallSet<Name, 32>;

void readMemberDeclaration(Checker& checker, const syntax::Decl& source, const WrittenQualifiers* block,
                           std::vector<Entity>& members) {
  const syntax::Tree& tree = checker.syntax();
  const syntax::Type& typeSyntax = tree[source.type];
  if (typeSyntax.definition && (block != nullptr || checker.has(since(120, 100)))) {
    checker.report(diag::kGlslMisplacedDeclaration, tree[typeSyntax.definition].name.range, "a struct",
                   block != nullptr ? "inside a block" : "inside a struct");
  }
  const WrittenQualifiers qualifiers =
      block != nullptr ? readQualifiers(checker, typeSyntax, Position::BlockMember, Placement::Member, block)
                       : readQualifiers(checker, typeSyntax, Position::StructMember);
  if (!hasTypeSpecifier(checker, typeSyntax) || source.declarators.empty()) {
    checker.report(diag::kGlslQualifierArguments, source.range, "a member", "a type and a name");
  }
  const TypeId base = resolveType(checker, typeSyntax);
  for (const syntax::Declarator& declarator : tree[source.declarators]) {
    Entity member = makeEntity(checker, qualifiers, base, declarator);
    member.range = join(source.range, declarator.range);
    refuseVoid(checker, member, "a member");
    if (declarator.initializer) {
      checker.report(diag::kGlslUnexpectedInitializer, tree[declarator.initializer].range, "a member");
    }
    members.push_back(std::move(member));
  }
}

}  // namespace

std::vector<Entity> readMembers(Checker& checker, const syntax::Decl& source, const WrittenQualifiers* block) {
  const syntax::Tree& tree = checker.syntax();
  std::vector<Entity> members;
  members.reserve(tree[source.members].size());
  for (const syntax::DeclId id : tree[source.members]) {
    const syntax::Decl& member = tree[id];
    const ScopedValue quiet(checker.builder.isQuiet, checker.builder.isQuiet || member.isMalformed);
    if (member.kind == syntax::DeclKind::Variables) {
      readMemberDeclaration(checker, member, block, members);
    } else if (member.kind == syntax::DeclKind::Block && block != nullptr && block->interface == Interface::Heap) {
      members.push_back(readInlineBlock(checker, member));
    } else if (member.kind == syntax::DeclKind::Empty) {
      warnOfGlslang(checker, member.range, "a ';' on its own among members");
    } else {
      checker.report(diag::kGlslMisplacedDeclaration, member.range, "anything but a variable", "as a member");
    }
  }
  if (source.members.empty() && source.isDefinition) {
    checker.report(diag::kGlslEmptyAggregate, source.name.range, block != nullptr ? "a block" : "a struct");
  }
  MemberNames names;
  for (const Entity& member : members) {
    if (!names.insert(member.name.name)) {
      checker.report(diag::kGlslDuplicateMember, member.name.range, member.name.name);
    }
  }
  return members;
}

TypeId declareMembers(Checker& checker, const Decl& holder, std::span<const Entity> members, bool isBlock,
                      DeclId owner) {
  Type type{.kind = TypeKind::Struct, .name = holder.name, .declaration = holder.id};
  type.flags.set(TypeFlag::Block, isBlock);
  type.fields.reserve(members.size());
  MemberNames names;
  for (const Entity& member : members) {
    const Decl& field = checker.declare({.kind = owner ? DeclKind::BlockMember : DeclKind::Field,
                                         .name = member.name.name,
                                         .parent = owner ? DeclId() : holder.id,
                                         .type = member.type,
                                         .qualifiers = seal(checker, member.qualifiers),
                                         .owner = owner,
                                         .index = static_cast<std::uint32_t>(type.fields.size()),
                                         .nameRange = member.name.range,
                                         .range = member.range});
    if (owner && names.insert(field.name)) {
      bindGlobal(checker, field);
    }
    type.fields.push_back({field.name, field.type, field.qualifiers, field.id});
  }
  const TypeId result = checker.types.intern(std::move(type));
  return checkTypeLimits(checker, result, holder.nameRange) ? result : kErrorType;
}

TypeId declareStruct(Checker& checker, const syntax::Decl& source) {
  const std::vector<Entity> members = readMembers(checker, source, nullptr);
  for (const Entity& member : members) {
    checkDeclaredName(checker, member.name);
    checkMemoryQualifiers(checker, member);
    requireSizes(checker, member, true, "a member of a struct");
    if (checker.types.contains(member.type, isTraversalState)) {
      checker.report(diag::kGlslInvalidType, member.name.range, "a member of a struct", member.type);
    }
  }
  const Decl* function = checker.context.function;
  Decl& declaration = checker.declare({.kind = DeclKind::Type,
                                       .name = source.name.name,
                                       .parent = function != nullptr ? function->id : DeclId(),
                                       .nameRange = source.name.range,
                                       .range = source.range});
  declaration.type = declareMembers(checker, declaration, members, false);
  if (source.name.name) {
    checkDeclaredName(checker, source.name);
    if (function != nullptr) {
      bind(checker, declaration);
    } else {
      bindGlobal(checker, declaration);
    }
  }
  return declaration.type;
}

}  // namespace shaderd::glsl
