#include "frontend/sema/hlsl/declarations/namespaces.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/rules.h"

namespace shaderd::hlsl {
namespace {

/// These namespaces exist without a declaration. A set of them has a bit for each.
constexpr std::array<std::string_view, 3> kBuiltinNamespaces{"vk", "dx", "hlsl"};

std::uint32_t bitOfNamespace(std::string_view name) {
  const auto found = std::ranges::find(kBuiltinNamespaces, name);
  return found != kBuiltinNamespaces.end() ? 1U << (found - kBuiltinNamespaces.begin()) : 0;
}

std::uint32_t namespacesUsedGlobally(Checker& checker) {
  return static_cast<std::uint32_t>(
      checker.builder.environment().read(sharedStateOf(checker).usedBuiltinNamespaces).value_or(0));
}

/// The built-in namespaces whose names can be used here without them.
std::uint32_t visibleBuiltinNamespaces(Checker& checker) {
  const LocalSymbol* inBlock = checker.scopes.find(sharedStateOf(checker).builtinNamespacesInBlock, 0);
  std::uint32_t visible = namespacesUsedGlobally(checker) | (inBlock != nullptr ? inBlock->value : 0);
  for (DeclId scope = checker.context.scope; scope; scope = checker.declaration(scope).parent) {
    visible |= bitOfNamespace(checker.names[checker.declaration(scope).name]);
  }
  return visible;
}

void recordUsing(Checker& checker, DeclId used, SourceRange range) {
  if (!checker.context.origin) {
    const bool isInBlock = checker.context.function != nullptr;
    checker.builder.item().usings.push_back(
        {checker.context.scope, used, range.begin, isInBlock ? std::optional(checker.scopes.end()) : std::nullopt});
  }
}

/// Returns whether the name is that of a built-in namespace.
bool useBuiltinNamespace(Checker& checker, Name name, SourceRange range) {
  if (checker.names[name] == "vk") {
    recordUsing(checker, {}, range);
  }
  const SharedState& shared = sharedStateOf(checker);
  const std::uint32_t bit = bitOfNamespace(checker.names[name]);
  if (bit != 0 && checker.context.function != nullptr) {
    checker.scopes.bind(shared.builtinNamespacesInBlock, {.value = visibleBuiltinNamespaces(checker) | bit});
  } else if (bit != 0) {
    checker.builder.environment().write(shared.usedBuiltinNamespaces, namespacesUsedGlobally(checker) | bit);
  }
  return bit != 0;
}

void checkUsingDirective(Checker& checker, const syntax::Identifier& name, std::span<const DeclId> found) {
  const bool isBuiltin = useBuiltinNamespace(checker, name.name, name.range);
  const bool isDeclared = !found.empty() && checker.declaration(found.front()).kind == DeclKind::Namespace;
  if (isDeclared) {
    recordUsing(checker, found.front(), name.range);
  }
  if (isDeclared && checker.context.function != nullptr) {
    useNamespaceInBlock(checker, found.front(), name.range);
  } else if (isDeclared) {
    useNamespace(checker, checker.context.scope, found.front(), name.range);
  } else if (!isBuiltin) {
    checker.report(diag::kHlslNotANamespace, name.range, name.name);
  }
}

/// The declarations in `used` join what other `using` declarations have brought into the same block.
void bindInBlock(Checker& checker, Name name, const DeclIds& used) {
  const LocalSymbol* earlier = checker.scopes.findInInnermost(name);
  const DeclIds present = earlier != nullptr ? lookUp(checker, name).declarations : DeclIds();
  bool joins = !present.empty();
  for (auto id = used.rbegin(); id != used.rend(); ++id) {
    if (std::ranges::count(present, *id) == 0) {
      checker.scopes.bind(name, {.declaration = *id, .joinsEarlier = std::exchange(joins, true)});
    }
  }
}

bool isBuiltinName(Checker& checker, Name name) {
  return libraryOf(checker).classify(name) != syntax::NameKind::Value || checker.builtins.exists(name);
}

}  // namespace

DeclId declareNamespace(Checker& checker, const syntax::Decl& source) {
  const DeclId parent = checker.context.scope;

  const Name key = source.name.name ? source.name.name : checker.names.intern("<unnamed namespace>");
  for (const DeclId earlier : declaredIn(checker, parent, key)) {
    if (checker.declaration(earlier).kind == DeclKind::Namespace) {
      checker.referTo(earlier, source.name.range);
      return earlier;
    }
  }
  const Decl& opened = declareNamed(checker, {.kind = DeclKind::Namespace,
                                              .name = source.name.name,
                                              .parent = parent,
                                              .type = kVoidType,
                                              .nameRange = source.name.range,
                                              .range = source.range});
  if (!source.name.name) {
    bindIn(checker, parent, key, opened.id);
    useNamespace(checker, parent, opened.id, source.range);
    recordUsing(checker, opened.id, source.range);
  }
  return opened.id;
}

void closeNamespace(Checker& checker, const syntax::Decl& source) {
  if (const DeclId scope = checker.globalScope()) {
    checker.setGlobalScope(checker.declaration(scope).parent);
  } else {
    checker.report(diag::kHlslStrayBrace, source.range);
  }
}

void checkNamespacesAreClosed(Checker& checker, SourceRange endOfFile) {
  if (const DeclId scope = checker.globalScope()) {
    const Name name = checker.declaration(scope).name;
    checker.report(diag::kHlslUnclosedNamespace, endOfFile, name)
        .note(diag::kDeclaredHere, Site::nameOf(scope), checker.names[name]);
  }
}

void checkUsing(Checker& checker, const syntax::Decl& source) {
  if (source.isMalformed || source.path.segments.empty()) {
    return;
  }
  const syntax::Identifier& name = checker.syntax().last(source.path).identifier;
  const DeclIds found = lookUp(checker, source.path).declarations;
  if (!found.empty()) {
    checker.referTo(found.front(), name.range);
  }
  if (checker.names[source.keyword.name] == "namespace") {
    checkUsingDirective(checker, name, found);
    return;
  }
  const Name outermost = checker.syntax()[source.path.segments].front().identifier.name;
  if (found.empty() && !useBuiltinNamespace(checker, outermost, name.range)) {
    reportUndeclared(checker, diag::kUndeclaredName, joinedName(checker, source.path), source.path.range);
  }
  for (const DeclId used : found) {
    recordUsing(checker, used, name.range);
  }
  if (checker.context.function != nullptr) {
    bindInBlock(checker, name.name, found);
    return;
  }
  for (auto used = found.rbegin(); used != found.rend(); ++used) {
    bindIn(checker, checker.context.scope, name.name, *used);
  }
}

Name qualifyBuiltinName(Checker& checker, Name name) {
  const std::uint32_t visible = visibleBuiltinNamespaces(checker);
  if (visible == 0 || isBuiltinName(checker, name)) {
    return name;
  }
  for (const std::string_view space : kBuiltinNamespaces) {
    if ((visible & bitOfNamespace(space)) != 0) {
      const Name qualified = checker.names.intern(std::string(space) + "::" + checker.names[name]);
      if (isBuiltinName(checker, qualified)) {
        return qualified;
      }
    }
  }
  return name;
}

ExprId findBuiltinValue(Checker& checker, Name name, SourceRange range) {
  const ExprId value = libraryOf(checker).findValue(name, range);
  if (value || (visibleBuiltinNamespaces(checker) & bitOfNamespace("vk")) == 0) {
    return value;
  }
  return libraryOf(checker).findValue(checker.names.intern("vk::" + checker.names[name]), range);
}

}  // namespace shaderd::hlsl
