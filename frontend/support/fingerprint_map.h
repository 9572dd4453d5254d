// The hash table of the paths where time counts.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "frontend/support/hash.h"

namespace shaderd {

/// An open-addressing map from fingerprints to the ids of values that its user keeps. Given an `isMatch`, it asks that
/// of each id with the right fingerprint, and so tells apart values whose fingerprints collide.
template <typename IdType>
class FingerprintMap {
  struct AnyMatch {
    bool operator()(IdType /*id*/) const { return true; }
  };

 public:
  FingerprintMap() : FingerprintMap(kUsualSize) {}
  explicit FingerprintMap(std::size_t expectedSize) : slots_(std::bit_ceil(2 * expectedSize + 2)) {}

  /// The id that is stored under `key`. If there is none, the caller must fill in the result.
  template <typename IsMatch = AnyMatch>
  IdType& findOrAdd(Fingerprint key, const IsMatch& isMatch = {}) {
    Slot& slot = slots_[probe(key, isMatch)];
    return slot.id ? slot.id : add(key);
  }

  /// No id if there is none.
  template <typename IsMatch = AnyMatch>
  IdType find(Fingerprint key, const IsMatch& isMatch = {}) const {
    return slots_[probe(key, isMatch)].id;
  }

  /// Keeps the memory.
  void clear() {
    std::ranges::fill(slots_, Slot());
    used_ = 0;
  }

 private:
  static constexpr std::size_t kUsualSize = 127;
  /// In slots. Below it, moving the entries costs more than the spare room.
  static constexpr std::size_t kLargeSize = 4096;

  struct Slot {
    Fingerprint key = 0;
    IdType id;
  };

  /// The slot that holds the match, or else the free one where it belongs.
  template <typename IsMatch>
  std::size_t probe(Fingerprint key, const IsMatch& isMatch) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = key & mask;
    while (slots_[at].id && (slots_[at].key != key || !isMatch(slots_[at].id))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  Slot& freeSlot(Fingerprint key) {
    return slots_[probe(key, [](IdType /*id*/) { return false; })];
  }

  IdType& add(Fingerprint key) {
    if (2 * ++used_ > slots_.size()) [[unlikely]] {
      grow();
    }
    Slot& slot = freeSlot(key);
    slot.key = key;
    return slot.id;
  }

  void grow() {
    const std::size_t factor = slots_.size() < kLargeSize ? 4 : 2;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(factor * slots_.size()))) {
      if (slot.id) {
        freeSlot(slot.key) = slot;
      }
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace shaderd
