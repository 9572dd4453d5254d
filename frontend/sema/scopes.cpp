#include "frontend/sema/scopes.h"

namespace shaderd {

void Scopes::close() {
  while (entries_.size() > scopes_.back().firstEntry) {
    latest_[entries_.back().name.index()] = entries_.back().hidden;
    entries_.pop_back();
  }
  scopes_.pop_back();
}

void Scopes::bind(Name name, LocalSymbol symbol) {
  if (name.index() >= latest_.size()) {
    latest_.resize(2 * std::size_t{name.index()} + 64);
  }
  entries_.push_back({name, symbol, latest_[name.index()]});
  latest_[name.index()] = static_cast<std::uint32_t>(entries_.size());
}

const LocalSymbol* Scopes::find(Name name, std::size_t first) const {
  if (name.index() >= latest_.size() || latest_[name.index()] <= first) {
    return nullptr;
  }
  return &entries_[latest_[name.index()] - 1].symbol;
}

}  // namespace shaderd
