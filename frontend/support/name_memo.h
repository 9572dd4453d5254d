// A per-name cache for look-ups in constant tables.
#pragma once

#include <optional>
#include <vector>

#include "frontend/support/name.h"

namespace shaderd {

/// Each distinct name pays for one search; after that a look-up is an array access.
template <typename T>
class NameMemo {
 public:
  /// `compute` must depend on nothing but the name.
  template <typename Compute>
  T get(Name name, const Compute& compute) {
    if (name.index() >= values_.size()) {
      values_.resize(2 * std::size_t{name.index()} + 64);
    }
    if (const std::optional<T>& known = values_[name.index()]) {
      return *known;
    }
    const T value = compute();
    values_[name.index()] = value;
    return value;
  }

 private:
  std::vector<std::optional<T>> values_;
};

}  // namespace shaderd
