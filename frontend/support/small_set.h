// A set that allocates nothing while it is small, and stays quick when it is not.
#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_set>

#include "frontend/support/small_vector.h"

namespace shaderd {

template <typename T, std::size_t InlineCount>
class SmallSet {
 public:
  /// Returns whether `value` is new.
  bool insert(T value) {
    if (std::ranges::find(first_, value) != first_.end()) {
      return false;
    }
    if (first_.size() == InlineCount) {
      return rest_.insert(value).second;
    }
    first_.push_back(value);
    return true;
  }

 private:
  SmallVector<T, InlineCount> first_;
  std::unordered_set<T> rest_;
};

}  // namespace shaderd
