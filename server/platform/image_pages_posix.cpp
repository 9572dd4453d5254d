#include "server/platform/image_pages.h"

#ifdef __linux__
#include <linux/mman.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif

#include <bit>
#include <cstdint>

namespace shaderd::server::platform {

#if defined(__linux__) && defined(MADV_COLLAPSE)
namespace {

long pageFaultCount() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

/// Returns whether the page was not yet mapped.
bool mapPage(std::uintptr_t page) {
  const long before = pageFaultCount();
  madvise(std::bit_cast<void*>(page), 1, MADV_POPULATE_READ);
  return pageFaultCount() != before;
}

}  // namespace

void cacheInHugePages(const void* address, std::size_t count) {
  constexpr std::uintptr_t kSmallSize = 4 << 10;
  constexpr std::uintptr_t kHugeSize = 2 << 20;
  std::uintptr_t start = std::bit_cast<std::uintptr_t>(address) & ~(kHugeSize - 1);
  for (; count > 0; --count, start += kHugeSize) {
    // The request interrupts the other processors even when it has nothing to do, so it is made only where mapping
    // the start has left the end unmapped.
    mapPage(start);
    const bool isInPieces = mapPage(start + kHugeSize - kSmallSize);
    if (isInPieces && madvise(std::bit_cast<void*>(start), kHugeSize, MADV_COLLAPSE) != 0) {
      return;
    }
  }
}
#else
void cacheInHugePages(const void* /*address*/, std::size_t /*count*/) {}
#endif

}  // namespace shaderd::server::platform
