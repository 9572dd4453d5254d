// Tells the system how much memory a unit is about to take, from the text that it reads.
#pragma once

#include <cstddef>

#include "frontend/text/file_system.h"
#include "server/platform/platform.h"

namespace shaderd::server {

/// Passes the unit's includes on to `files`.
class HeapForecast : public FileSystem {
 public:
  explicit HeapForecast(FileSystem& files) : files_(files) {}

  void beginUnit(const SourceFile& root) {
    textBytes_ = 0;
    nextForecastAt_ = kLeastText;
    note(root);
  }

  IncludeResult findInclude(const SourceFile& includer, std::string_view spelling, bool isAngled) override {
    IncludeResult result = files_.findInclude(includer, spelling, isAngled);
    if (result.file) {
      note(*result.file);
    }
    return result;
  }

 private:
  /// A smaller unit is better off with small pages.
  static constexpr std::size_t kLeastText = 24 << 10;
  static constexpr std::size_t kBytesPerCharacter = 60;

  void note(const SourceFile& file) {
    textBytes_ += file.text.size();
    if (textBytes_ >= nextForecastAt_) {
      platform::expectAllocations(kBytesPerCharacter * textBytes_);
      nextForecastAt_ = 2 * textBytes_;
    }
  }

  FileSystem& files_;
  std::size_t textBytes_ = 0;
  std::size_t nextForecastAt_ = kLeastText;
};

}  // namespace shaderd::server
