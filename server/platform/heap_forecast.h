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

  /// `generates` says whether a module is to be made of it too.
  void noteRoot(std::size_t bytes, bool generates = false) {
    textBytes_ = bytes;
    if (textBytes_ > forecastBytes_) {
      expect_((kBytesPerCharacter + (generates ? kModuleBytesPerCharacter : 0)) * textBytes_);
      forecastBytes_ = textBytes_;
    }
  }

  /// A unit with many headers is likely to have more, so the hint reaches well past the next one.
  void noteHeader(std::size_t bytes) {
    textBytes_ += bytes;
    if (textBytes_ > forecastBytes_) {
      const std::size_t step = std::max(kLeastText, textBytes_ / 8);
      expect_(kBytesPerCharacter * (bytes + 2 * step));
      forecastBytes_ = textBytes_ + step;
    }
  }

 private:
  /// A smaller unit is done before a hint takes effect.
  static constexpr std::size_t kLeastText = 16 << 10;
  static constexpr std::size_t kBytesPerCharacter = 32;
  static constexpr std::size_t kModuleBytesPerCharacter = 12;

  Hint expect_;
  std::size_t textBytes_ = 0;
  /// How much text the hints so far allow for. A later unit reuses the memory of the last.
  std::size_t forecastBytes_ = kLeastText;
};

}  // namespace shaderd::server
