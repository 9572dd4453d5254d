#include "frontend/sema/core/lookup.h"

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/support/limits.h"
#include "frontend/support/spelling.h"

namespace shaderd {
namespace {

[[gnu::noinline]] Environment::Key memberKey(Checker& checker, DeclId scope, Name name) {
  return checker.builder.environment().key(Environment::Space::Symbol, scope, name);
}

Environment::Key symbolKey(Checker& checker, DeclId scope, Name name) {
  return scope ? memberKey(checker, scope, name)
               : checker.builder.environment().keyOf(Environment::Space::Symbol, name);
}

/// The namespaces that a scope uses are bound in it under no name.
constexpr Name kUsedNamespaces;

/// An item pays once for each name that it looks up. For declarations beyond this many, it pays each time.
constexpr std::size_t kFreeDeclarations = 32;

void collectFrom(Checker& checker, DeclId scope, Name name, DeclIds& found) {
  const std::size_t freeCount = found.size() + kFreeDeclarations;
  checker.builder.environment().readAll(symbolKey(checker, scope, name),
                                        [&](std::uint64_t id) { found.push_back(DeclId(id)); });
  if (found.size() > freeCount) {
    checker.builder.spend(Budget::Dependencies, found.size() - freeCount, {{}, SourceRange()});
  }
}

void collectFromNamespaces(Checker& checker, DeclId scope, DeclIds used, Name name, DeclIds& found) {
  // Only those that come by way of others can repeat.
  const std::size_t directCount = used.size();
  for (std::size_t next = 0; next < used.size(); ++next) {
    DeclId* current = used.begin() + next;
    if (*current != scope && (next < directCount || std::find(used.begin(), current, *current) == current)) {
      collectFrom(checker, used[next], name, found);
      collectFrom(checker, used[next], kUsedNamespaces, used);
    }
  }
}

void collectThroughUsings(Checker& checker, DeclId scope, Name name, DeclIds& found) {
  DeclIds used;
  collectFrom(checker, scope, kUsedNamespaces, used);
  collectFromNamespaces(checker, scope, std::move(used), name, found);
}

void collectMembers(Checker& checker, DeclId scope, Name name, DeclIds& found) {
  if (checker.waitingFunctions != nullptr) {
    checker.waitingFunctions->declareNamed(scope, name);
  }
  collectFrom(checker, scope, name, found);
}

/// The declaration of the base class, if `scope` is a type that has one.
DeclId baseScopeOf(Checker& checker, DeclId scope) {
  const Type& type = checker.types[checker.declaration(scope).type];
  const bool hasBase = type.declaration == scope && type.base();
  return hasBase ? checker.types[type.base()].declaration : DeclId();
}

/// The scope that a declaration opens when it stands before `::`.
DeclId scopeNamedBy(Checker& checker, const Decl& declaration) {
  if (declaration.kind == DeclKind::Namespace) {
    return declaration.canonical();
  }
  if (declaration.kind == DeclKind::Type && declaration.type == kErrorType) {
    return declaration.id;
  }
  return declaration.isType() ? checker.types[declaration.type].declaration : DeclId();
}

EnclosingScopes openBlocks(const Checker& checker) {
  return {checker.context.body, checker.context.firstLocalName, checker.scopes.bindingCount()};
}

Lookup lookUpInBlocks(const Checker& checker, const EnclosingScopes& blocks, Name name) {
  Lookup lookup;
  checker.scopes.forEachBinding(name, blocks.firstName, blocks.endName, [&](const LocalSymbol& symbol) {
    if (symbol.local) {
      lookup.local = symbol.local;
      lookup.enclosingBody = blocks.body != checker.context.body ? blocks.body : nullptr;
    } else {
      lookup.declarations.push_back(symbol.declaration);
    }
    return symbol.joinsEarlier;
  });
  return lookup;
}

bool encloses(Checker& checker, DeclId outer, DeclId inner) {
  while (inner && inner != outer) {
    inner = checker.declaration(inner).parent;
  }
  return inner == outer;
}

/// The namespaces that the open blocks use, and those around the local structs that the checker is in.
DeclIds namespacesUsedInBlocks(Checker& checker) {
  DeclIds used = lookUpInBlocks(checker, openBlocks(checker), checker.usedNamespacesName).declarations;
  for (DeclId scope = checker.context.scope; scope; scope = checker.declaration(scope).parent) {
    for (const DeclId id : lookUpAround(checker, scope, checker.usedNamespacesName).declarations) {
      used.push_back(id);
    }
  }
  return used;
}

/// As in C++, the names of a namespace that a block uses join those of the nearest scope around both.
Lookup lookUpWithUsed(Checker& checker, DeclId scope, const DeclIds& usedInBlocks, Name name) {
  DeclIds joining = usedInBlocks;
  joining.removeIf([&](DeclId used) { return !encloses(checker, scope, used); });
  Lookup lookup;
  collectFromNamespaces(checker, scope, std::move(joining), name, lookup.declarations);
  for (const DeclId id : lookUpIn(checker, scope, name).declarations) {
    lookup.declarations.push_back(id);
  }
  return lookup;
}

/// For where there is a local struct, or a block uses a namespace.
[[gnu::noinline]] Lookup lookUpInEnclosingScopes(Checker& checker, Name name, bool skipsLocals) {
  const DeclIds used = name ? namespacesUsedInBlocks(checker) : DeclIds();
  for (DeclId scope = checker.context.scope; scope; scope = checker.declaration(scope).parent) {
    if (Lookup lookup = lookUpWithUsed(checker, scope, used, name); !lookup.empty()) {
      return lookup;
    }
    if (Lookup lookup = lookUpAround(checker, scope, name); lookup.local ? !skipsLocals : !lookup.empty()) {
      return lookup;
    }
  }
  return lookUpWithUsed(checker, {}, used, name);
}

Lookup lookUpOutsideBlocks(Checker& checker, Name name) {
  if (!checker.enclosingScopes.empty() || checker.scopes.find(checker.usedNamespacesName, 0) != nullptr) {
    return lookUpInEnclosingScopes(checker, name, false);
  }
  for (DeclId scope = checker.context.scope; scope; scope = checker.declaration(scope).parent) {
    if (Lookup lookup = lookUpIn(checker, scope, name); !lookup.empty()) {
      return lookup;
    }
  }
  return lookUpIn(checker, {}, name);
}

bool isFunctionLike(const Decl& declaration) {
  return declaration.kind == DeclKind::Function || declaration.kind == DeclKind::FunctionTemplate;
}

/// The earlier declaration of a name, if any, that keeps a new one from having it too.
DeclId findRival(Checker& checker, const Decl& declaration, const DeclIds& earlier) {
  if (!checker.rules().scopeRules().separatesFunctionNames) {
    const bool overloads = isFunctionLike(declaration) && isFunctionLike(checker.declaration(earlier.front()));
    return overloads ? DeclId() : earlier.front();
  }
  for (const DeclId id : earlier) {
    const Decl& other = checker.declaration(id);
    if (declaration.isType() || other.isType() || (!isFunctionLike(declaration) && !isFunctionLike(other))) {
      return id;
    }
  }
  return {};
}

bool isBlockScoped(const Checker& checker, const Decl& declaration) {
  const Decl* function = checker.context.function;
  if (function == nullptr || declaration.kind == DeclKind::Function) {
    return false;
  }
  return !declaration.parent || declaration.parent == function->id || declaration.parent == function->canonical() ||
         declaration.parent == function->parent;
}

void reportClash(Checker& checker, Name name, SourceRange range, const LocalSymbol& earlier) {
  const Site site =
      earlier.local ? checker.site(checker.body()[earlier.local].nameRange) : Site::nameOf(earlier.declaration);
  checker.report(diag::kRedeclaration, range, name).note(diag::kPreviousDeclaration, site, checker.names[name]);
}

/// Whether a namespace is not yet among those in use, and there is room for it.
bool isNewlyUsed(Checker& checker, const DeclIds& earlier, DeclId used, SourceRange range) {
  if (std::ranges::count(earlier, used) > 0) {
    return false;
  }
  if (earlier.size() >= limits::kUsedNamespaces) {
    checker.report(diag::kLimitExceeded, range, "the number of namespaces in use", limits::kUsedNamespaces);
    return false;
  }
  return true;
}

}  // namespace

DeclIds declaredIn(Checker& checker, DeclId scope, Name name) {
  DeclIds found;
  if (name) {
    collectFrom(checker, scope, name, found);
  }
  return found;
}

Lookup lookUpIn(Checker& checker, DeclId scope, Name name) {
  Lookup lookup;
  if (!name) {
    return lookup;
  }
  collectMembers(checker, scope, name, lookup.declarations);
  if (checker.options().language == Language::Glsl) {
    return lookup;
  }
  if (checker.builder.environment().read(symbolKey(checker, scope, kUsedNamespaces))) {
    collectThroughUsings(checker, scope, name, lookup.declarations);
  }
  while (lookup.empty() && scope && (scope = baseScopeOf(checker, scope))) {
    collectMembers(checker, scope, name, lookup.declarations);
  }
  return lookup;
}

Lookup lookUpAround(Checker& checker, DeclId scope, Name name) {
  const auto found = checker.enclosingScopes.find(scope);
  return found != checker.enclosingScopes.end() ? lookUpInBlocks(checker, found->second, name) : Lookup();
}

Lookup lookUp(Checker& checker, Name name) {
  if (const LocalSymbol* symbol = checker.scopes.find(name, checker.context.firstLocalName)) {
    return symbol->local ? Lookup{symbol->local} : lookUpInBlocks(checker, openBlocks(checker), name);
  }
  return lookUpOutsideBlocks(checker, name);
}

std::optional<DeclId> qualifierOf(Checker& checker, const syntax::Path& path) {
  if (path.segments.count <= 1) {
    return path.isRooted ? std::optional(DeclId()) : std::nullopt;
  }
  syntax::Path prefix = path;
  --prefix.segments.count;
  if (!checker.syntax().last(prefix).hasArguments) {
    for (const DeclId id : lookUp(checker, prefix).declarations) {
      if (const DeclId scope = scopeNamedBy(checker, checker.declaration(id))) {
        checker.referTo(id, checker.syntax().last(prefix).identifier.range);
        return scope;
      }
    }
  }
  // Only namespaces and types count before `::`, so a variable of the same name hides nothing.
  if (const Name name = checker.syntax().simpleName(prefix); name && lookUp(checker, name).local) {
    const DeclIds outer = lookUpInEnclosingScopes(checker, name, true).declarations;
    const DeclId scope = outer.empty() ? DeclId() : scopeNamedBy(checker, checker.declaration(outer.front()));
    return scope ? std::optional(scope) : std::nullopt;
  }
  const TypeId type = checker.rules().findType(prefix);
  const DeclId scope = type ? checker.types[type].declaration : DeclId();
  return scope ? std::optional(scope) : std::nullopt;
}

Lookup lookUp(Checker& checker, const syntax::Path& path) {
  if (path.segments.empty()) {
    return {};
  }
  const Name name = checker.syntax().last(path).identifier.name;
  if (path.segments.count == 1 && !path.isRooted) {
    return lookUp(checker, name);
  }
  const std::optional<DeclId> scope = qualifierOf(checker, path);
  return scope ? lookUpIn(checker, *scope, name) : Lookup();
}

Name joinedName(Checker& checker, const syntax::Path& path) {
  const std::span<const syntax::Segment> segments = checker.syntax()[path.segments];
  if (segments.size() == 1) {
    return segments.front().identifier.name;
  }
  std::string text;
  for (const syntax::Segment& segment : segments) {
    text.append(text.empty() ? "" : "::").append(checker.names[segment.identifier.name]);
  }
  return checker.names.intern(text);
}

syntax::NameKind classifyName(Checker& checker, std::span<const Name> path) {
  Lookup lookup = lookUp(checker, path.front());
  Name whole = path.front();
  for (const Name name : path.subspan(1)) {
    const DeclId scope = lookup.declarations.empty()
                             ? DeclId()
                             : scopeNamedBy(checker, checker.declaration(lookup.declarations.front()));
    lookup = scope ? lookUpIn(checker, scope, name) : Lookup();
    whole = checker.names.intern(checker.names[whole] + "::" + checker.names[name]);
  }
  if (lookup.empty()) {
    return checker.rules().classifyBuiltinName(whole);
  }
  for (const DeclId id : lookup.declarations) {
    const Decl& declaration = checker.declaration(id);
    if (declaration.kind == DeclKind::FunctionTemplate) {
      return syntax::NameKind::FunctionTemplate;
    }
    if (declaration.kind == DeclKind::TypeTemplate) {
      return syntax::NameKind::TypeTemplate;
    }
    if (declaration.kind != DeclKind::Function) {
      return declaration.isType() ? syntax::NameKind::Type : syntax::NameKind::Value;
    }
  }
  return syntax::NameKind::Value;
}

void bindIn(Checker& checker, DeclId scope, Name name, DeclId declaration) {
  if (name) {
    checker.builder.environment().write(symbolKey(checker, scope, name), declaration.index());
  }
}

bool bind(Checker& checker, const Decl& declaration) {
  if (!declaration.name) {
    return true;
  }
  if (isBlockScoped(checker, declaration)) {
    const LocalSymbol* earlier = checker.scopes.findInInnermost(declaration.name);
    if (earlier != nullptr) {
      reportClash(checker, declaration.name, declaration.nameRange, *earlier);
      return false;
    }
    checker.scopes.bind(declaration.name, {.declaration = declaration.id});
    return true;
  }
  const DeclIds earlier = declaredIn(checker, declaration.parent, declaration.name);
  if (const DeclId rival = earlier.empty() ? DeclId() : findRival(checker, declaration, earlier)) {
    reportClash(checker, declaration.name, declaration.nameRange, {.declaration = rival});
    return false;
  }
  if (earlier.size() >= limits::kOverloads) {
    checker.report(diag::kLimitExceeded, declaration.nameRange, "the number of overloads", limits::kOverloads);
    return false;
  }
  bindIn(checker, declaration.parent, declaration.name, declaration.id);
  return true;
}

void useNamespace(Checker& checker, DeclId scope, DeclId used, SourceRange range) {
  DeclIds earlier;
  collectFrom(checker, scope, kUsedNamespaces, earlier);
  if (isNewlyUsed(checker, earlier, used, range)) {
    checker.builder.environment().write(symbolKey(checker, scope, kUsedNamespaces), used.index());
  }
}

void useNamespaceInBlock(Checker& checker, DeclId used, SourceRange range) {
  const DeclIds earlier = lookUpInBlocks(checker, openBlocks(checker), checker.usedNamespacesName).declarations;
  if (isNewlyUsed(checker, earlier, used, range)) {
    checker.scopes.bind(checker.usedNamespacesName, {.declaration = used, .joinsEarlier = true});
  }
}

LocalId declareLocal(Checker& checker, Local local, bool mayRedeclare) {
  local.scopeEnd = checker.scopes.end();
  const LocalId id = checker.body().locals.add(local);
  if (!local.name) {
    return id;
  }
  if (const LocalSymbol* earlier = checker.scopes.findInInnermost(local.name); earlier != nullptr && !mayRedeclare) {
    reportClash(checker, local.name, local.nameRange, *earlier);
  }
  checker.scopes.bind(local.name, {.local = id});
  checker.addReference({local.nameRange, Reference::Kind::Local, true, id.index()});
  return id;
}

void reportUndeclared(Checker& checker, const DiagnosticKind& kind, Name name, SourceRange range) {
  if (checker.builder.state(state::kLacksInclude)) {
    return;
  }
  // Suggesting a global would make this item depend on every other; the quick fix looks further.
  NearestWord nearest(checker.names[name]);
  if (&kind == &diag::kUndeclaredName && checker.builder.wantsSuggestions()) {
    checker.scopes.forEachVariable(checker.context.firstLocalName,
                                   [&](Name local) { nearest.consider(checker.names[local]); });
  }
  Diagnostic& diagnostic = checker.report(kind, range, name, nearest.suggestion());
  if (!nearest.best().empty()) {
    diagnostic.fix(Fix::Kind::Replace, nearest.best(), range);
  }
}

}  // namespace shaderd
