#include "frontend/sema/core/lookup.h"

#include <algorithm>
#include <string>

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

void collectThroughUsings(Checker& checker, DeclId scope, Name name, DeclIds& found) {
  DeclIds used;
  collectFrom(checker, scope, kUsedNamespaces, used);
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

Lookup lookUpOutsideBlocks(Checker& checker, Name name) {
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

}  // namespace

DeclIds declaredIn(Checker& checker, DeclId scope, Name name) {
  DeclIds found;
  if (name) {
    collectFrom(checker, scope, name, found);
  }
  return found;
}

Lookup lookUpIn(Checker& checker, DeclId scope, Name name) {
  Lookup lookup{{}, declaredIn(checker, scope, name)};
  if (!name || checker.options().language == Language::Glsl) {
    return lookup;
  }
  if (checker.builder.environment().read(symbolKey(checker, scope, kUsedNamespaces))) {
    collectThroughUsings(checker, scope, name, lookup.declarations);
  }
  while (lookup.empty() && scope && (scope = baseScopeOf(checker, scope))) {
    collectFrom(checker, scope, name, lookup.declarations);
  }
  return lookup;
}

Lookup lookUp(Checker& checker, Name name) {
  if (const LocalSymbol* symbol = checker.scopes.find(name, checker.context.firstLocalName)) {
    return symbol->local ? Lookup{symbol->local} : Lookup{{}, {symbol->declaration}};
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
    const Lookup outer = lookUpOutsideBlocks(checker, name);
    const DeclId scope =
        outer.empty() ? DeclId() : scopeNamedBy(checker, checker.declaration(outer.declarations.front()));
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
    const DeclId scope =
        lookup.empty() ? DeclId() : scopeNamedBy(checker, checker.declaration(lookup.declarations.front()));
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
  if (!earlier.empty() && !(isFunctionLike(declaration) && isFunctionLike(checker.declaration(earlier.front())))) {
    reportClash(checker, declaration.name, declaration.nameRange, {.declaration = earlier.front()});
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
  if (std::ranges::count(earlier, used) > 0) {
    return;
  }
  if (earlier.size() >= limits::kUsedNamespaces) {
    checker.report(diag::kLimitExceeded, range, "the number of namespaces in use", limits::kUsedNamespaces);
    return;
  }
  checker.builder.environment().write(symbolKey(checker, scope, kUsedNamespaces), used.index());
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
