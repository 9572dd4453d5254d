// Finding what a name means, and bringing names into scope.
#pragma once

#include "frontend/sema/checker.h"
#include "frontend/support/small_vector.h"

namespace shaderd {

using DeclIds = SmallVector<DeclId, 4>;

struct Lookup {
  LocalId local;
  /// The latest first. Of a function, all its declarations and overloads.
  DeclIds declarations;
  /// Where `local` lies, if that is not the current body but one around a local struct.
  Body* enclosingBody = nullptr;

  bool empty() const { return !local && declarations.empty(); }
};

/// Through the block scopes, then `CheckerContext::scope` with its bases and used namespaces, and outwards from there.
Lookup lookUp(Checker& checker, Name name);
/// In one namespace or type, with its bases and used namespaces. No `scope` is the global one.
Lookup lookUpIn(Checker& checker, DeclId scope, Name name);
/// In the block scopes around `scope`, if that is a local struct.
Lookup lookUpAround(Checker& checker, DeclId scope, Name name);
/// Only what was bound in `scope` itself.
DeclIds declaredIn(Checker& checker, DeclId scope, Name name);
/// The last segment of a path, without applying its template arguments. Reports nothing. The segments before it are
/// namespaces, or types by `LanguageRules::findType`.
Lookup lookUp(Checker& checker, const syntax::Path& path);
/// The namespace or type that all but the last segment of a qualified path name; nothing if they do not.
std::optional<DeclId> qualifierOf(Checker& checker, const syntax::Path& path);
/// "vk::RawBufferLoad": the segments' names as one, by which built-ins are found.
Name joinedName(Checker& checker, const syntax::Path& path);

/// Answers the parser's question about `a::b::c`.
syntax::NameKind classifyName(Checker& checker, std::span<const Name> path);

/// Makes a declaration known as `name` in a namespace or type, with no check for a clash.
void bindIn(Checker& checker, DeclId scope, Name name, DeclId declaration);
/// Binds a declaration's name in the innermost block scope inside a function, and else in its parent. If the name is
/// taken there, other than by functions where this is a function too, reports so and returns false.
bool bind(Checker& checker, const Decl& declaration);
/// `using namespace`
void useNamespace(Checker& checker, DeclId scope, DeclId used, SourceRange range);
/// The same until the innermost block scope ends.
void useNamespaceInBlock(Checker& checker, DeclId used, SourceRange range);

/// Adds a local to the current body and binds its name, if it has one. Reports a clash unless `mayRedeclare`.
LocalId declareLocal(Checker& checker, Local local, bool mayRedeclare = false);

/// Reports a name that means nothing, unless a failed `#include` explains it. Suggests a near miss.
void reportUndeclared(Checker& checker, const DiagnosticKind& kind, Name name, SourceRange range);

}  // namespace shaderd
