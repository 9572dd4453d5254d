// Where each name of a shader is declared, and under which conditions.
#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/conditions/configuration_space.h"

namespace shaderd::conditions {

class Declarations {
 public:
  struct Entry {
    /// Its place in `ConfigurationSpace::visits`.
    std::size_t visit = 0;
    const DeclaredName* name = nullptr;
    Condition when;
  };

  explicit Declarations(ConfigurationSpace& space);

  /// The name's declarations outside of functions, and those in the mention's own function of `file`.
  std::vector<Entry> find(const SourceFile* file, Mention mention) const;
  /// Where any of them is read.
  Condition whereDeclared(const SourceFile* file, Mention mention) const;
  /// The conditions that decide what a name means: those of its declarations, and of the names that their types or
  /// bodies spell, and so on. Each is listed once, and `kAlways` is left out.
  std::vector<Condition> conditionsBehind(const SourceFile* file, Mention mention) const;

 private:
  ConfigurationSpace& space_;
  std::unordered_map<Fingerprint, std::vector<Entry>> entries_;
};

/// The names of the statement around a range, as far as punctuation shows its ends.
std::vector<std::string_view> namesAround(const Location& location);

}  // namespace shaderd::conditions
