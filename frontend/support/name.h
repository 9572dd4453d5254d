// Interned spellings: identifiers, literals and strings.
#pragma once

#include <string>
#include <string_view>

#include "frontend/support/interner.h"

namespace shaderd {

using Name = Id<struct NameTag>;

class NameTable {
 public:
  Name intern(std::string_view text) {
    return texts_.intern(
        fingerprintOfText(text), [text](const std::string& known) { return areSameWithOneFingerprint(known, text); },
        [text] { return std::string(text); });
  }

  bool contains(std::string_view text) const {
    return static_cast<bool>(
        texts_.find(fingerprintOfText(text), [text](const std::string& known) { return known == text; }));
  }

  /// Empty for no name.
  const std::string& operator[](Name name) const { return name ? texts_[name] : empty_; }
  std::size_t size() const { return texts_.size(); }

 private:
  Interner<Name, std::string> texts_;
  std::string empty_;
};

}  // namespace shaderd
