#include "frontend/sema/hlsl/declarations/buffers.h"

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/functions.h"
#include "frontend/sema/hlsl/declarations/matrix_order.h"
#include "frontend/sema/hlsl/declarations/namespaces.h"
#include "frontend/sema/hlsl/declarations/postponed_functions.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/declarations/variables.h"

namespace shaderd::hlsl {
namespace {

bool takesBufferSpace(const Checker& checker, TypeId type, const Qualifiers& qualifiers) {
  const Type& element = checker.types[checker.types.innermost(type)];
  const bool isData = element.isObject() ? element.object == ObjectKind::Pointer : element.kind != TypeKind::String;
  return isData && !qualifiers.has(Qualifier::Static) && qualifiers.storage == Storage::None;
}

void checkBufferVariables(Checker& checker, const syntax::Decl& source, const Decl& buffer, Type& block) {
  const auto quiet = quietIfMalformed(checker, source);
  const Specifiers specifiers = resolveSpecifiers(checker, source.type, Subject::BufferMember);
  for (const syntax::Declarator& declarator : checker.syntax()[source.declarators]) {
    const syntax::Identifier& name = declarator.name;
    TypeId type = applyDeclarator(checker, specifiers.type, declarator);
    Qualifiers qualifiers = specifiers.qualifiers;
    if (!takesBufferSpace(checker, type, qualifiers)) {
      checkGlobalVariable(checker, source, declarator, type, qualifiers);
      continue;
    }
    type = checkIgnoredInitializer(checker, declarator, checkStorable(checker, type, name));
    if (checker.types[type].isUnsizedArray()) {
      checker.report(diag::kHlslUnsizedArray, name.range, name.name);
    }
    warnOfUnportableResources(checker, type, name.range, true);
    qualifiers.flags.clear(Qualifier::Uniform);
    resolveMatrixOrder(checker, type, qualifiers);
    checkHostCanSet(checker, type, qualifiers, name);
    applyInterface(checker, {Subject::BufferMember, name, type, source.attributes, declarator.bindings}, qualifiers);
    const Decl& member = declareNamed(checker, {.kind = DeclKind::BlockMember,
                                                .name = name.name,
                                                .parent = checker.context.scope,
                                                .type = type,
                                                .qualifiers = qualifiers,
                                                .owner = buffer.id,
                                                .index = static_cast<std::uint32_t>(block.fields.size()),
                                                .nameRange = name.range,
                                                .range = source.range});
    block.fields.push_back({name.name, type, qualifiers, member.id});
  }
}

/// A declaration inside the buffer may use the members before it, when the buffer's type is not yet whole.
void retypeEarlyUses(Checker& checker, const Decl& buffer) {
  for (const std::unique_ptr<Body>& body : checker.builder.item().bodies) {
    for (Expr& expression : body->expressions) {
      if (expression.kind == ExprKind::Global && expression.declaration() == buffer.id) {
        expression.type = buffer.type;
      }
    }
  }
}

/// A function, template or buffer inside the buffer, which waits until the buffer's type is whole.
Decl* declareLaterMember(Checker& checker, const syntax::Decl& source) {
  if (source.isTemplate || source.kind != syntax::DeclKind::Function) {
    checkGlobal(checker, source);
    return nullptr;
  }
  Decl* function = source.declarators.empty() ? nullptr : declareFromSource(checker, source);
  return source.body ? function : nullptr;
}

void checkBufferData(Checker& checker, List<syntax::DeclId> members, const Decl& buffer, Type& block,
                     PostponedFunctions& later) {
  for (const syntax::DeclId id : checker.syntax()[members]) {
    const syntax::Decl& member = checker.syntax()[id];
    if (member.isTemplate || member.kind == syntax::DeclKind::Function || member.kind == syntax::DeclKind::Block) {
      later.add(member, declareLaterMember);
    } else if (member.kind == syntax::DeclKind::NamespaceOpen) {
      const ScopedValue scope(checker.context.scope, declareNamespace(checker, member));
      checkBufferData(checker, member.members, buffer, block, later);
    } else if (member.kind != syntax::DeclKind::Variables) {
      checkOtherDeclaration(checker, member);
    } else {
      checkBufferVariables(checker, member, buffer, block);
    }
  }
}

Qualifiers checkBufferQualifiers(Checker& checker, const syntax::Decl& source) {
  Qualifiers qualifiers{.storage = Storage::Uniform};
  if (checker.names[source.keyword.name] == "tbuffer") {
    qualifiers = {.flags = {Qualifier::ReadOnly}, .storage = Storage::Buffer};
  }
  const auto quiet = quietIfMalformed(checker, source);
  const std::span<const syntax::Declarator> declarators = checker.syntax()[source.declarators];
  const List<syntax::Binding> bindings = declarators.empty() ? List<syntax::Binding>() : declarators.front().bindings;
  applyInterface(checker, {Subject::Buffer, source.name, {}, source.attributes, bindings}, qualifiers);
  return qualifiers;
}

}  // namespace

void checkBuffer(Checker& checker, const syntax::Decl& source) {
  const DeclId parent = checker.context.scope;
  Decl& blockName = checker.declare({.kind = DeclKind::Type,
                                     .name = source.name.name,
                                     .parent = parent,
                                     .nameRange = source.name.range,
                                     .range = source.range},
                                    fingerprintOf("buffer"));
  Decl& buffer = checker.builder.declare({.parent = parent,
                                          .qualifiers = checkBufferQualifiers(checker, source),
                                          .nameRange = source.name.range,
                                          .range = source.range},
                                         fingerprintOf(source.name.name));
  Type block{
      .kind = TypeKind::Struct, .flags = {TypeFlag::Block}, .name = source.name.name, .declaration = blockName.id};

  PostponedFunctions later(checker);
  {
    const ScopedValue open(checker.openBlock, OpenBlock{&buffer, &block});
    checkBufferData(checker, source.members, buffer, block, later);
  }
  buffer.type = checker.types.intern(std::move(block));
  blockName.type = buffer.type;
  retypeEarlyUses(checker, buffer);
  checkBufferMembers(checker, buffer.type);
  later.finish();
}

}  // namespace shaderd::hlsl
