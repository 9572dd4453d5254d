#include "frontend/support/spelling.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace shaderd {
namespace {

constexpr std::size_t kLongestWord = 63;

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view first, std::string_view second) {
  std::array<std::array<std::uint8_t, kLongestWord + 1>, 3> rows{};
  for (std::size_t i = 0; i <= first.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& twoAbove = rows[(i + 1) % 3];
    for (std::size_t j = 0; j <= second.size(); ++j) {
      int best = static_cast<int>(i + j);
      if (i > 0 && j > 0) {
        best = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1)});
      }
      if (i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1]) {
        best = std::min(best, twoAbove[j - 2] + 1);
      }
      row[j] = static_cast<std::uint8_t>(best);
    }
  }
  return rows[first.size() % 3][second.size()];
}

}  // namespace

void NearestWord::consider(std::string_view word) {
  const auto [shorter, longer] = std::minmax({word.size(), typed_.size()});
  if (longer > kLongestWord || longer - shorter >= bestDistance_ || word == typed_) {
    return;
  }
  if (const std::size_t distance = editDistance(typed_, word); distance < bestDistance_) {
    bestDistance_ = distance;
    best_ = word;
  }
}

std::string NearestWord::suggestion() const {
  return best_.empty() ? std::string() : std::string("; did you mean '").append(best_).append("'?");
}

}  // namespace shaderd
