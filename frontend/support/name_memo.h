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
    const bool isKnown = name.index() < values_.size() && values_[name.index()];
    return isKnown ? *values_[name.index()] : learn(name, compute);
  }

  /// For a value that is not worked out for every name.
  std::optional<T> find(Name name) const {
    return name.index() < values_.size() ? values_[name.index()] : std::nullopt;
  }
  T set(Name name, T value) {
    if (name.index() >= values_.size()) {
      values_.resize(2 * std::size_t{name.index()} + 64);
    }
    values_[name.index()] = value;
    return value;
  }

 private:
  template <typename Compute>
  [[gnu::noinline]] T learn(Name name, const Compute& compute) {
    return set(name, compute());
  }

  std::vector<std::optional<T>> values_;
};

}  // namespace shaderd
