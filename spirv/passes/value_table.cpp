#include "spirv/passes/value_table.h"

#include <algorithm>
#include <utility>

namespace shaderd::spirv {
namespace {

Fingerprint fingerprintOfKey(Operands key) {
  Fingerprint hash = 0;
  for (const Operand operand : key) {
    hash = mixFingerprint(hash, operand.word);
  }
  return hash;
}

}  // namespace

ValueTable::ValueTable(std::size_t expectedSize) : index_(expectedSize / 4) {}

bool ValueTable::hasKey(Id<Row> row, Operands key) const {
  return std::ranges::equal(std::span(keys_).subspan(rows_[row].firstWord, rows_[row].wordCount), key);
}

SpvId ValueTable::find(Operands key) const {
  const Id<Row> row = index_.find(fingerprintOfKey(key), [&](Id<Row> known) { return hasKey(known, key); });
  return row ? rows_[row].value : SpvId();
}

void ValueTable::add(Operands key, SpvId value) {
  Id<Row>& row = index_.findOrAdd(fingerprintOfKey(key), [&](Id<Row> known) { return hasKey(known, key); });
  if (!row) {
    row = rows_.add({static_cast<std::uint32_t>(keys_.size()), static_cast<std::uint32_t>(key.size())});
    keys_.insert(keys_.end(), key.begin(), key.end());
  }
  changes_.push_back({row, std::exchange(rows_[row].value, value)});
}

void ValueTable::closeScope() {
  for (; changes_.size() > scopes_.back(); changes_.pop_back()) {
    rows_[changes_.back().row].value = changes_.back().earlierValue;
  }
  scopes_.pop_back();
}

}  // namespace shaderd::spirv
