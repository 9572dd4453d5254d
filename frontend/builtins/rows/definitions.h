// The named sets and conditions of a table.
#pragma once

#include <algorithm>
#include <forward_list>
#include <span>
#include <string_view>
#include <unordered_map>

#include "frontend/builtins/rows/outline.h"
#include "frontend/builtins/rows/row.h"

namespace shaderd::builtins {

class Definitions {
 public:
  Definitions(Language tableLanguage, std::span<const DefinitionSource> sources)
      : language(tableLanguage), sources_(sources) {}

  // Null for an unknown name.
  const DefinitionSource* findSet(std::string_view name) const { return find(name, false); }
  const DefinitionSource* findCondition(std::string_view name) const { return find(name, true); }

  const Language language;
  /// The sets that rows have used so far.
  std::unordered_map<const DefinitionSource*, TypeSet> parsedSets;
  std::unordered_map<const DefinitionSource*, Condition> parsedConditions;
  /// The sets that rows spell out.
  std::forward_list<TypeSet> unnamedSets;

 private:
  const DefinitionSource* find(std::string_view name, bool isCondition) const {
    // There are few, and nearly all differ from the name in their length.
    const auto found = std::ranges::find_if(sources_, [&](const DefinitionSource& source) {
      return source.name == name && (source.kind == DefinitionSource::Kind::Condition) == isCondition;
    });
    return found != sources_.end() ? &*found : nullptr;
  }

  std::span<const DefinitionSource> sources_;
};

}  // namespace shaderd::builtins
