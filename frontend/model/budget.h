// The work that a unit may take as a whole, where a few lines could ask for any amount of it.
#pragma once

#include <array>
#include <cstdint>

namespace shaderd {

/// Each has its bound in `limits.h`.
enum class Budget : std::uint8_t {
  IncludedBytes,
  Tokens,
  ExpandedTokens,
  Declarations,
  Dependencies,
  Instances,
  InstantiatedCode,
  FoldedComponents,
  Errors,
  Count,
};

/// An amount for each budget. What an item spends depends only on its text and on what it reads, never on a cache.
class Spending {
 public:
  std::int64_t& operator[](Budget budget) { return amounts_[static_cast<std::size_t>(budget)]; }

  void add(const Spending& other, std::int64_t times = 1) {
    for (std::size_t index = 0; index < amounts_.size(); ++index) {
      amounts_[index] += times * other.amounts_[index];
    }
  }

 private:
  std::array<std::int64_t, static_cast<std::size_t>(Budget::Count)> amounts_{};
};

}  // namespace shaderd
