// Gives equal values one id.
#pragma once

#include <cassert>
#include <deque>
#include <utility>

#include "frontend/support/fingerprint_map.h"

namespace shaderd {

/// References to interned values stay valid for the interner's life.
template <typename IdType, typename T>
class Interner {
 public:
  IdType intern(T value) {
    return intern(
        fingerprintOf(value), [&value](const T& known) { return known == value; },
        [&value] { return std::move(value); });
  }

  /// For a value that is made only if it is new: `key` is its fingerprint, and `isEqual` compares it with a known one.
  /// `make` must not intern anything here.
  template <typename IsEqual, typename Make>
  IdType intern(Fingerprint key, const IsEqual& isEqual, const Make& make) {
    IdType& id = ids_.findOrAdd(key, [&](IdType known) { return isEqual(*index_[known]); });
    if (!id) [[unlikely]] {
      [[maybe_unused]] const std::size_t sizeBefore = size();
      const T& made = values_.emplace_back(make());
      assert(size() == sizeBefore);
      id = index_.add(&made);
    }
    return id;
  }

  /// No id if there is no such value.
  template <typename IsEqual>
  IdType find(Fingerprint key, const IsEqual& isEqual) const {
    return ids_.find(key, [&](IdType known) { return isEqual(*index_[known]); });
  }

  const T& operator[](IdType id) const { return *index_[id]; }
  std::size_t size() const { return index_.size(); }

 private:
  FingerprintMap<IdType> ids_;
  std::deque<T> values_;
  IdVector<IdType, const T*> index_;
};

}  // namespace shaderd
