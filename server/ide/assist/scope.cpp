#include "server/ide/assist/scope.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "frontend/builtins/matching/match.h"
#include "frontend/builtins/rows/table.h"
#include "server/ide/cursor.h"

namespace shaderd::server {
namespace {

/// A namespace that is opened again is another declaration, which stands for the first.
DeclId canonicalScope(const Program& program, DeclId scope) {
  return scope ? program[scope].canonical() : scope;
}

/// The position, but inside the function: the scopes of one that lacks its closing braces end at its last token.
std::uint32_t reachOf(const CursorContext& place) {
  return std::min(place.offset, (*place.body)[place.body->root].range.end - 1);
}

/// `scope`, and the bases of the type that it is.
void addScopeWithBases(const Program& program, DeclId scope, std::vector<DeclId>& scopes) {
  while (scope) {
    scopes.push_back(canonicalScope(program, scope));
    const TypeId base = program[scope].kind == DeclKind::Type ? program.types[program[scope].type].base() : TypeId();
    scope = base ? program.types[base].declaration : DeclId();
  }
}

/// Adds what the `using`s of `scopes` make visible, and theirs in turn: namespaces, and single declarations. No id
/// stands for the global scope.
void addUsed(const Program& program, std::span<const Using* const> usings, std::vector<DeclId>& scopes,
             std::unordered_set<DeclId>& named) {
  for (std::size_t next = 0; next < scopes.size(); ++next) {
    for (const Using* entry : usings) {
      if (!entry->used || (entry->blockEnd ? next > 0 : canonicalScope(program, entry->scope) != scopes[next])) {
        continue;
      }
      const Decl& used = program[entry->used];
      if (used.kind != DeclKind::Namespace) {
        named.insert(used.canonical());
      } else if (std::ranges::count(scopes, used.canonical()) == 0) {
        scopes.push_back(used.canonical());
      }
    }
  }
}

/// The `using` entries in effect at the position.
std::vector<const Using*> usingsBefore(const CursorContext& place) {
  const bool isInCode = place.body != nullptr;
  const std::uint32_t reach = isInCode ? reachOf(place) : place.offset;
  std::vector<const Using*> found;
  for (const auto& item : std::span(place.program.items).first(place.item.index + 1)) {
    const bool isOwn = item.get() == &place.item;
    for (const Using& entry : item->usings) {
      if ((!isOwn || entry.offset < place.offset) && (!entry.blockEnd || (isOwn && reach < *entry.blockEnd))) {
        found.push_back(&entry);
      }
    }
  }
  return found;
}

/// Each scope around the position with its bases, and the global one.
std::vector<DeclId> scopesAround(const CursorContext& place) {
  std::vector<DeclId> scopes;
  for (DeclId scope = place.scope; scope; scope = place.program[scope].parent) {
    addScopeWithBases(place.program, scope, scopes);
  }
  scopes.emplace_back();
  return scopes;
}

/// The scope in which a declaration's name needs no qualification.
DeclId homeOf(const Program& program, const Decl& declaration) {
  const Type& type = program.types[declaration.type];
  const bool leavesEnum = declaration.kind == DeclKind::Enumerator && type.kind == TypeKind::Enum &&
                          !type.flags.has(TypeFlag::Scoped) && type.declaration;
  return canonicalScope(program, leavesEnum ? program[type.declaration].parent : declaration.parent);
}

/// A block's name is not among them: no code can use it.
bool canBeNamed(const Program& program, const Decl& declaration) {
  const bool isBlock = declaration.kind == DeclKind::Type && program.types[declaration.type].isBlock();
  return declaration.name && !declaration.origin && !isBlock && declaration.kind != DeclKind::Macro;
}

/// HLSL checks stages only over the calls from an entry point, but the file's stage is the best guess at those.
bool fitsStage(const builtins::Condition& condition, Stage stage) {
  return std::ranges::all_of(condition, [stage](const builtins::Clause& clause) {
    return stage == Stage::Any || !clause.hasOnlyStages() || clause.stages.has(stage);
  });
}

/// The item's own, and then the instances of its templates, which know the types that depend on parameters.
std::vector<const Body*> bodiesAt(const CursorContext& place) {
  std::vector<const Body*> bodies;
  for (const auto& body : place.item.bodies) {
    if (!body->origin) {
      bodies.push_back(body.get());
    }
  }
  std::ranges::copy(findInstances(place.program, place.item), std::back_inserter(bodies));
  return bodies;
}

/// An operand is checked before what holds it, so a body's last match is the outermost.
const Expr* expressionEndingAt(const CursorContext& place, std::uint32_t end) {
  const Expr* found = nullptr;
  for (const Body* body : bodiesAt(place)) {
    if (body->origin && found != nullptr && !found->isError()) {
      break;
    }
    for (const Expr& expression : body->expressions) {
      if (expression.range.end == end && !expression.flags.has(ExprFlag::Implicit)) {
        found = &expression;
      }
    }
  }
  return found;
}

TypeId typeOfLocal(const CursorContext& place, const Local& local) {
  for (const Body* body : bodiesAt(place)) {
    for (const Local& same : body->locals) {
      if (same.nameRange == local.nameRange && same.name == local.name && same.type != kErrorType) {
        return same.type;
      }
    }
  }
  return local.type;
}

TypeId typeOfVariable(const CursorContext& place, std::string_view name) {
  for (const Local* local : visibleLocals(place)) {
    if (place.program.names[local->name] == name) {
      return typeOfLocal(place, *local);
    }
  }
  for (const Decl* declaration : visibleDeclarations(place)) {
    if (place.program.names[declaration->name] == name && !declaration->isType()) {
      return declaration->type;
    }
  }
  return {};
}

}  // namespace

ItemDialect::ItemDialect(const Program& program, const Item& item) : program_(program) {
  for (const auto& earlier : std::span(program.items).first(item.index + 1)) {
    for (const ExtensionSwitch& change : earlier->extensionSwitches) {
      const std::string_view name = program.names[change.extension];
      std::erase(enabled_, name);
      if (change.isEnabled) {
        enabled_.push_back(name);
      }
    }
  }
}

bool ItemDialect::isEnabled(std::string_view extension) {
  return std::ranges::find(enabled_, extension) != enabled_.end();
}

std::vector<const Local*> visibleLocals(const CursorContext& place) {
  std::vector<const Local*> found;
  if (place.body == nullptr) {
    return found;
  }
  const std::uint32_t reach = reachOf(place);
  for (const Local& local : place.body->locals) {
    if (local.name && local.nameRange.end < place.offset && reach < local.scopeEnd) {
      found.push_back(&local);
    }
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<const Decl*> visibleDeclarations(const CursorContext& place) {
  const Program& program = place.program;
  std::vector<DeclId> scopes = scopesAround(place);
  std::unordered_set<DeclId> named;
  addUsed(program, usingsBefore(place), scopes, named);
  std::vector<const Decl*> inner;
  std::vector<const Decl*> global;
  for (const auto& item : std::span(program.items).first(place.item.index + 1)) {
    for (const auto& declaration : item->declarations) {
      const DeclId home = homeOf(program, *declaration);
      const bool isMember =
          home && (program[home].kind == DeclKind::Type || program[home].kind == DeclKind::TypeTemplate);
      const bool comesLater = item.get() == &place.item && declaration->nameRange.end >= place.offset;
      if (!canBeNamed(program, *declaration) || (comesLater && !isMember)) {
        continue;
      }
      if (!home) {
        global.push_back(declaration.get());
      } else if (std::ranges::find(scopes, home) != scopes.end() || named.contains(declaration->canonical())) {
        inner.push_back(declaration.get());
      }
    }
  }
  inner.insert(inner.end(), global.rbegin(), global.rend());
  return inner;
}

bool seesVulkanNames(const CursorContext& place) {
  const std::vector<const Using*> usings = usingsBefore(place);
  return std::ranges::any_of(usings, [](const Using* entry) { return !entry->used; });
}

std::vector<const Decl*> visibleMacros(const Program& program, const Item& item, std::uint32_t offset) {
  std::vector<const Decl*> found;
  std::unordered_set<Name> settled;
  for (std::size_t index = item.index + 1; index-- > 0;) {
    const Item& earlier = *program.items[index];
    for (auto at = earlier.declarations.rbegin(); at != earlier.declarations.rend(); ++at) {
      const Decl& declaration = **at;
      const bool comesBefore = &earlier != &item || declaration.nameRange.end < offset;
      if (declaration.macro && comesBefore && settled.insert(declaration.name).second) {
        found.push_back(&declaration);
      }
    }
    settled.insert(earlier.undefinedMacros.begin(), earlier.undefinedMacros.end());
  }
  return found;
}

std::vector<const Decl*> declarationsIn(const Program& program, DeclId scope) {
  std::vector<DeclId> scopes;
  addScopeWithBases(program, scope, scopes);
  std::vector<const Using*> usings;
  for (const auto& item : program.items) {
    for (const Using& entry : item->usings) {
      if (!entry.blockEnd) {
        usings.push_back(&entry);
      }
    }
  }
  std::unordered_set<DeclId> named;
  addUsed(program, usings, scopes, named);
  std::vector<const Decl*> found;
  for (const DeclId parent : scopes) {
    for (const auto& item : program.items) {
      for (const auto& declaration : item->declarations) {
        const bool isOwn = declaration->parent && canonicalScope(program, declaration->parent) == parent;
        if (declaration->name && (named.contains(declaration->canonical()) ? parent == scopes.front() : isOwn)) {
          found.push_back(declaration.get());
        }
      }
    }
  }
  return found;
}

DeclId scopeBefore(const CursorContext& place, std::size_t index) {
  const Program& program = place.program;
  std::size_t first = index - 1;
  while (place.at(first - 1).is(TokenKind::ColonColon) && place.at(first - 2).is(TokenKind::Identifier)) {
    first -= 2;
  }
  DeclId scope;
  for (std::size_t at = first; at < index; at += 2) {
    const std::vector<const Decl*> candidates = scope ? declarationsIn(program, scope) : visibleDeclarations(place);
    const auto named = std::ranges::find_if(candidates, [&](const Decl* candidate) {
      const bool hasMembers = candidate->isType() || candidate->kind == DeclKind::Namespace;
      return hasMembers && program.names[candidate->name] == place.at(at).text;
    });
    if (named == candidates.end()) {
      return {};
    }
    scope = (*named)->isType() ? program.types[(*named)->type].declaration : (*named)->id;
  }
  return scope;
}

TypeId typeBefore(const CursorContext& place, std::size_t index) {
  // Parentheses have no expression of their own.
  std::size_t last = index - 1;
  const Expr* expression = expressionEndingAt(place, place.at(last).range.end);
  while (expression == nullptr && place.at(last).is(TokenKind::RightParen)) {
    expression = expressionEndingAt(place, place.at(--last).range.end);
  }
  if (expression != nullptr && !expression->isError()) {
    return expression->type;
  }
  // Where the parser skipped the statement, a plain name can still be looked up.
  const bool isPlainName = last == index - 1 && !place.at(last - 1).is(TokenKind::Dot);
  return isPlainName ? typeOfVariable(place, place.at(last).text) : TypeId();
}

TypeId contentsOf(const Program& program, TypeId type) {
  const Type& outer = program.types[type];
  if (outer.kind == TypeKind::Reference && program.pointee(type)) {
    return program.pointee(type);
  }
  const bool isBuffer = outer.object == ObjectKind::ConstantBuffer || outer.object == ObjectKind::TextureBuffer;
  return isBuffer ? outer.element : type;
}

std::vector<const builtins::Row*> availableRows(const Program& program, Dialect& dialect, std::string_view name,
                                                TypeId object) {
  std::vector<const builtins::Row*> rows;
  for (const builtins::Row& row : builtins::Table::of(program.options).rowsNamed(name)) {
    if (builtins::belongsTo(program, row, object) && builtins::holds(row.condition, dialect) &&
        fitsStage(row.condition, program.options.stage)) {
      rows.push_back(&row);
    }
  }
  return rows;
}

}  // namespace shaderd::server
