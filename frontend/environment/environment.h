// All that one item can learn from those before it: macros, names, declarations and modes.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include "frontend/model/item.h"

namespace shaderd {

/// Values may be pointers into the item that wrote them, since a write lasts no longer than its item.
template <typename T>
std::uint64_t toValue(const T* pointer) {
  return std::bit_cast<std::uintptr_t>(pointer);
}
template <typename T>
const T* fromValue(std::uint64_t value) {
  return std::bit_cast<const T*>(static_cast<std::uintptr_t>(value));
}

/// A map from keys to stacks of values, which stands at one boundary between items.
///
/// An item's writes can be taken back and put in again, so the environment moves to any boundary in time proportional
/// to the distance, and a look-up is only ever the top of a stack. Every look-up, failed or not, is recorded with a
/// fingerprint of the stack; an item is still right exactly when those fingerprints are unchanged.
class Environment {
 public:
  using Key = Id<struct EnvironmentKeyTag>;

  enum class Space : std::uint8_t { Macro, Symbol, Declaration, Extension, State };

  /// The key for any values that `Hasher` takes.
  template <typename... Parts>
  Key key(Space space, const Parts&... parts) {
    Key& key = keys_.findOrAdd(fingerprintOf(space, parts...));
    if (!key) {
      key = cells_.add({});
    }
    return key;
  }

  /// The key for one name or declaration, found without hashing. It differs from `key(space, id)`.
  template <typename Tag>
  Key keyOf(Space space, Id<Tag> id) {
    // The index of an absent id wraps around to slot 0.
    const std::uint32_t index = id.index() + 1;
    const std::vector<Key>& keys = keysById_[static_cast<std::size_t>(space)];
    return index < keys.size() && keys[index] ? keys[index] : addKey(space, index);
  }

  // For the item that is being built.

  /// The latest value.
  std::optional<std::uint64_t> read(Key key) {
    const std::uint32_t top = record(key).top;
    return top == kNoEntry ? std::nullopt : std::optional(entries_[top].value);
  }

  /// Visits every value, the latest first.
  template <typename Visit>
  void readAll(Key key, const Visit& visit) {
    for (std::uint32_t at = record(key).top; at != kNoEntry; at = entries_[at].below) {
      visit(entries_[at].value);
    }
  }

  /// `fingerprint` stands for all that a reader can learn through `value`.
  void write(Key key, std::uint64_t value, Fingerprint fingerprint);
  void write(Key key, std::uint64_t value) { write(key, value, value); }

  std::size_t writeCount() const { return pending_.writes.size(); }

  // For the unit.

  void beginItem();
  /// Hands over the item's reads and writes, and leaves the environment before the item.
  void endItem(Dependencies& dependencies);

  void apply(const Dependencies& dependencies);
  /// Takes back the last item that was applied.
  void revert(const Dependencies& dependencies) {
    assert(dependencies.writes.size() <= entries_.size());
    truncate(entries_.size() - dependencies.writes.size());
  }
  /// Whether an item would read here what it read when it was built.
  bool satisfies(const Dependencies& dependencies) const;

  std::size_t keyCount() const { return cells_.size(); }
  /// Covers every write so far, in order.
  Fingerprint fingerprint() const { return entries_.empty() ? 0 : entries_.back().wholeState; }

 private:
  static constexpr std::uint32_t kNoEntry = UINT32_MAX;

  struct Cell {
    std::uint32_t top = kNoEntry;
    /// The last item that recorded a read of it. Only an item's first read can see another item's writes alone.
    std::uint32_t reader = 0;
  };

  struct Entry {
    Key key;
    std::uint32_t below;
    std::uint64_t value;
    /// The fingerprints of its key's stack and of the whole environment, up to and including this entry.
    Fingerprint stackState;
    Fingerprint wholeState;
  };

  Fingerprint stateOf(const Cell& cell) const { return cell.top == kNoEntry ? 0 : entries_[cell.top].stackState; }

  const Cell& record(Key key) {
    Cell& cell = cells_[key];
    if (cell.reader != itemSerial_) {
      recordFirstRead(key);
    }
    return cell;
  }

  void recordFirstRead(Key key);
  Key addKey(Space space, std::uint32_t index);
  void push(const Dependencies::Write& write);
  void truncate(std::size_t size);

  FingerprintMap<Key> keys_;
  std::array<std::vector<Key>, static_cast<std::size_t>(Space::State) + 1> keysById_;
  IdVector<Key, Cell> cells_;
  std::vector<Entry> entries_;
  Dependencies pending_;
  std::uint32_t itemSerial_ = 0;
};

}  // namespace shaderd
