// What can be named at a position, by the checker's results.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/builtins/availability.h"
#include "frontend/builtins/rows/row.h"
#include "server/ide/assist/cursor_context.h"

namespace shaderd::server {

/// The version and the extensions that hold in an item.
class ItemDialect : public Dialect {
 public:
  ItemDialect(const Program& program, const Item& item);

  const Options& options() const override { return program_.options; }
  GlslVersion version() override { return program_.version; }
  bool isEnabled(std::string_view extension) override;

 private:
  const Program& program_;
  std::vector<std::string_view> enabled_;
};

// In each list, what hides another name comes before it.

std::vector<const Local*> visibleLocals(const CursorContext& place);
/// Everything else that needs no qualification, but for macros and the language's own names.
std::vector<const Decl*> visibleDeclarations(const CursorContext& place);
/// Whether a `using` has made the built-in names in `vk` visible.
bool seesVulkanNames(const CursorContext& place);
std::vector<const Decl*> visibleMacros(const Program& program, const Item& item, std::uint32_t offset);
/// What is declared in a namespace or a type, in the type's bases, or brought in by the namespace's `using`s.
std::vector<const Decl*> declarationsIn(const Program& program, DeclId scope);

/// The namespace or type that is named just before the `::` at `tokens[index]`.
DeclId scopeBefore(const CursorContext& place, std::size_t index);
/// The type of the expression that ends just before `tokens[index]`. No id if it is unknown.
TypeId typeBefore(const CursorContext& place, std::size_t index);
/// The type whose fields a value has: the contents of a constant buffer or buffer reference, or else its own.
TypeId contentsOf(const Program& program, TypeId type);

/// The built-in signatures of a name that the dialect has: methods of `object`, or functions if there is none.
std::vector<const builtins::Row*> availableRows(const Program& program, Dialect& dialect, std::string_view name,
                                                TypeId object);

}  // namespace shaderd::server
