// The disk of a command, which readies the heap for the text that a single compilation reads.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "server/platform/file_io.h"
#include "server/platform/heap_forecast.h"

namespace shaderd::server {

class ForecastingDisk : public SystemDisk {
 public:
  /// From here on, whatever is read counts as a header of that root.
  void beginUnit(std::size_t rootBytes) {
    isInUnit_ = true;
    forecast_.noteRoot(rootBytes);
  }
  void beginGeneration() const { forecast_.noteGeneration(); }

  std::optional<std::string> readBytes(const std::string& path, std::string& problem,
                                       std::size_t limit) const override {
    std::optional<std::string> bytes = SystemDisk::readBytes(path, problem, limit);
    // A compilation database has a higher limit, and is no header.
    if (bytes && isInUnit_ && limit == limits::kFileBytes) {
      const std::lock_guard lock(mutex_);
      forecast_.noteHeader(bytes->size());
    }
    return bytes;
  }

 private:
  bool isInUnit_ = false;
  mutable std::mutex mutex_;
  mutable HeapForecast forecast_;
};

}  // namespace shaderd::server
