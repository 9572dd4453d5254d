#include "frontend/environment/environment.h"

#include <algorithm>

namespace shaderd {

void Environment::write(Key key, std::uint64_t value, Fingerprint fingerprint) {
  // A later read by this item sees the stack below the new value too, and would not be recorded.
  record(key);
  push(pending_.writes.emplace_back(Dependencies::Write{key.index(), value, fingerprint}));
}

void Environment::beginItem() {
  ++itemSerial_;
  pending_.reads.clear();
  pending_.misses.clear();
  pending_.writes.clear();
}

void Environment::endItem(Dependencies& dependencies) {
  dependencies.reads = pending_.reads;
  dependencies.misses = pending_.misses;
  dependencies.writes = pending_.writes;
  revert(dependencies);
}

void Environment::apply(const Dependencies& dependencies) {
  for (const Dependencies::Write& write : dependencies.writes) {
    push(write);
  }
}

bool Environment::satisfies(const Dependencies& dependencies) const {
  const auto holds = [this](const Dependencies::Read& read) { return stateOf(cells_[Key(read.key)]) == read.state; };
  const auto isEmpty = [this](std::uint32_t key) { return cells_[Key(key)].top == kNoEntry; };
  return std::ranges::all_of(dependencies.reads, holds) && std::ranges::all_of(dependencies.misses, isEmpty);
}

void Environment::recordFirstRead(Key key) {
  Cell& cell = cells_[key];
  cell.reader = itemSerial_;
  if (cell.top == kNoEntry) {
    pending_.misses.push_back(key.index());
  } else {
    pending_.reads.push_back({key.index(), stateOf(cell)});
  }
}

Environment::Key Environment::addKey(Space space, std::uint32_t index) {
  std::vector<Key>& keys = keysById_[static_cast<std::size_t>(space)];
  if (index >= keys.size()) {
    keys.resize(2 * std::size_t{index} + 64);
  }
  return keys[index] = cells_.add({});
}

void Environment::push(const Dependencies::Write& write) {
  Cell& cell = cells_[Key(write.key)];
  const Fingerprint stackState = mixFingerprint(stateOf(cell), write.fingerprint);
  const Fingerprint wholeState = mixFingerprint(mixFingerprint(fingerprint(), write.key), write.fingerprint);
  entries_.push_back({Key(write.key), cell.top, write.value, stackState, wholeState});
  cell.top = static_cast<std::uint32_t>(entries_.size() - 1);
}

void Environment::truncate(std::size_t size) {
  while (entries_.size() > size) {
    cells_[entries_.back().key].top = entries_.back().below;
    entries_.pop_back();
  }
}

}  // namespace shaderd
