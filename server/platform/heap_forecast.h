// Tells the system how much memory a unit is about to take, from the text that it reads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

#include "server/platform/platform.h"

namespace shaderd::server {

class HeapForecast {
 public:
  using Hint = std::function<void(std::size_t bytes)>;

  explicit HeapForecast(Hint expect = platform::expectAllocations) : expect_(std::move(expect)) {}

  void noteRoot(std::size_t bytes) {
    rootBytes_ = textBytes_ = bytes;
    if (textBytes_ > std::max(forecastBytes_, kLeastText)) {
      expect_(kBytesPerRootCharacter * textBytes_);
      forecastBytes_ = textBytes_;
    }
  }

  /// A module is about to be made of the unit. Little of what its headers hold goes into that.
  void noteGeneration() const {
    if (textBytes_ > kLeastText) {
      expect_(kModuleBytesPerRootCharacter * rootBytes_ + kModuleBytesPerHeaderCharacter * (textBytes_ - rootBytes_));
    }
  }

  /// A unit with many headers is likely to have more, so the hint reaches well past the next one.
  void noteHeader(std::size_t bytes) {
    textBytes_ += bytes;
    if (textBytes_ > std::max(forecastBytes_, kLeastText / 2)) {
      const std::size_t step = std::max(kLeastText, textBytes_ / 8);
      expect_(kBytesPerHeaderCharacter * (bytes + 2 * step));
      forecastBytes_ = textBytes_ + step;
    }
  }

 private:
  /// A smaller unit is done before a hint takes effect.
  static constexpr std::size_t kLeastText = 16 << 10;
  static constexpr std::size_t kBytesPerRootCharacter = 28;
  static constexpr std::size_t kBytesPerHeaderCharacter = 24;
  static constexpr std::size_t kModuleBytesPerRootCharacter = 24;
  static constexpr std::size_t kModuleBytesPerHeaderCharacter = 6;

  Hint expect_;
  std::size_t rootBytes_ = 0;
  std::size_t textBytes_ = 0;
  /// How much text the hints so far allow for. A later unit reuses the memory of the last.
  std::size_t forecastBytes_ = 0;
};

}  // namespace shaderd::server
