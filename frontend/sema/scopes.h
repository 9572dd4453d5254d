// The names of the block scopes that are open.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/support/model_ids.h"
#include "frontend/support/name.h"

namespace shaderd {

/// One of the first three is set.
struct LocalSymbol {
  LocalId local;
  /// A local type or function, or a template's parameter.
  DeclId declaration;
  /// For a language's own block-scoped state, under a name that no identifier can have.
  std::uint32_t value = 0;
  /// Whether the binding that this one would hide stays in sight, as among the overloads that `using` brings in.
  bool joinsEarlier = false;
};

class Scopes {
 public:
  void open(std::uint32_t end) { scopes_.push_back({entries_.size(), end}); }
  void close();
  void bind(Name name, LocalSymbol symbol);

  /// The innermost binding among those from number `first` on. Valid until the next change.
  const LocalSymbol* find(Name name, std::size_t first) const;
  const LocalSymbol* findInInnermost(Name name) const { return find(name, scopes_.back().firstEntry); }

  /// Visits the bindings of a name with numbers from `first` up to `end`, the innermost first, while `visit` gives
  /// true.
  template <typename Visit>
  void forEachBinding(Name name, std::size_t first, std::size_t end, const Visit& visit) const {
    std::size_t next = name.index() < latest_.size() ? latest_[name.index()] : 0;
    while (next > first && (next > end || visit(entries_[next - 1].symbol))) {
      next = entries_[next - 1].hidden;
    }
  }

  /// Visits the name of every variable from binding number `first` on.
  template <typename Visit>
  void forEachVariable(std::size_t first, const Visit& visit) const {
    for (std::size_t index = first; index < entries_.size(); ++index) {
      if (entries_[index].symbol.local) {
        visit(entries_[index].name);
      }
    }
  }

  bool isOpen() const { return !scopes_.empty(); }
  std::size_t bindingCount() const { return entries_.size(); }
  /// Where the innermost scope ends in the source.
  std::uint32_t end() const { return scopes_.back().end; }

 private:
  struct Entry {
    Name name;
    LocalSymbol symbol;
    /// One more than the index of the entry that this hides; zero for none.
    std::uint32_t hidden;
  };
  struct Scope {
    std::size_t firstEntry;
    std::uint32_t end;
  };

  std::vector<Entry> entries_;
  std::vector<Scope> scopes_;
  /// By name: one more than the index of its latest entry.
  std::vector<std::uint32_t> latest_;
};

}  // namespace shaderd
