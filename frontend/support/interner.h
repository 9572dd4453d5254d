// Gives equal values one id.
#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "frontend/support/hash.h"

namespace shaderd {

/// An open-addressing map from fingerprints to ids.
template <typename IdType>
class FingerprintMap {
 public:
  /// The id stored under `key`. If there is none, the caller must fill in the result.
  IdType& operator[](Fingerprint key) {
    Slot& slot = probe(key);
    return slot.id ? slot.id : insert(key);
  }

  /// No id if there is none.
  IdType find(Fingerprint key) { return probe(key).id; }
  /// Keeps the memory.
  void clear() {
    slots_.assign(slots_.size(), {});
    used_ = 0;
  }

 private:
  struct Slot {
    Fingerprint key = 0;
    IdType id;
  };

  Slot& probe(Fingerprint key) {
    std::size_t at = key & mask_;
    while (slots_[at].id && slots_[at].key != key) {
      at = (at + 1) & mask_;
    }
    return slots_[at];
  }

  [[gnu::noinline]] IdType& insert(Fingerprint key) {
    if (2 * ++used_ > slots_.size()) {
      grow();
    }
    Slot& slot = probe(key);
    slot.key = key;
    return slot.id;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    mask_ = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.id) {
        probe(slot.key) = slot;
      }
    }
  }

  static constexpr std::size_t kInitialSlots = 256;

  std::vector<Slot> slots_ = std::vector<Slot>(kInitialSlots);
  std::size_t mask_ = kInitialSlots - 1;
  std::size_t used_ = 0;
};

/// References to interned values stay valid for the interner's life.
template <typename IdType, typename T>
class Interner {
 public:
  IdType intern(T value) {
    return intern(fingerprintOf(value), [&value] { return std::move(value); });
  }

  /// Calls `make`, which must not intern anything here, only if `key` is new.
  template <typename Make>
  IdType intern(Fingerprint key, Make make) {
    IdType& id = ids_[key];
    if (!id) [[unlikely]] {
      id = index_.add(&values_.emplace_back(make()));
    }
    return id;
  }

  const T& operator[](IdType id) const { return *index_[id]; }
  std::size_t size() const { return index_.size(); }

 private:
  FingerprintMap<IdType> ids_;
  std::deque<T> values_;
  IdVector<IdType, const T*> index_;
};

}  // namespace shaderd
