// Sets up glibc's heap for a process that soon takes much memory. With small pages, making them at their first touch
// and freeing them at the end takes a third of a large compilation, so the heap asks for huge ones.
#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

#include "frontend/support/round_up.h"
#include "server/platform/platform.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace shaderd::server::platform {

#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
namespace {

constexpr std::size_t kHugePage = 2 << 20;
/// Even the smallest shader takes about this much. Where the kernel has no huge page, one call makes the small ones
/// sooner than a fault for each.
constexpr std::size_t kFirstBytes = 256 << 10;
/// Address space only. The request for huge pages does not reach to what the heap gains later.
constexpr int kFirstGrowth = 256 << 20;
/// By default, a heap grows and shrinks by one system call for every few pages.
constexpr int kLaterGrowth = 64 << 20;

std::span<std::byte> inHugePages;
/// Never touched, so it takes no memory. It puts the next allocation at the start of a huge page.
void* volatile padding;

std::uintptr_t endOfHeap() {
  return std::bit_cast<std::uintptr_t>(sbrk(0));
}

/// Makes the heap grow, and returns where its free room starts.
std::uintptr_t growHeap() {
  mallopt(M_TOP_PAD, kFirstGrowth);
  void* volatile block = std::malloc(kFirstBytes);
  const auto start = std::bit_cast<std::uintptr_t>(static_cast<void*>(block));
  std::free(block);
  mallopt(M_TOP_PAD, kLaterGrowth);
  return start;
}

}  // namespace

void prepareHeap() {
  mallopt(M_TRIM_THRESHOLD, 2 * kFirstGrowth);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  // Its "fast" bins take atomic instructions, and are merged again before each larger block is handed out.
  mallopt(M_MXFAST, 0);

  const std::uintptr_t start = growHeap();
  // The allocator has written just after the block, and where one small page exists, the kernel makes no huge one.
  const std::uintptr_t boundary = roundUp(start + 2 * kFirstBytes, std::uintptr_t{kHugePage});
  // The block lay elsewhere under a tight limit of address space, on another thread, or with a sanitizer's allocator.
  if (start == 0 || boundary >= endOfHeap() || endOfHeap() - boundary > 2 * std::size_t{kFirstGrowth}) {
    return;
  }
  inHugePages = {std::bit_cast<std::byte*>(boundary), endOfHeap() - boundary};
  madvise(inHugePages.data(), inHugePages.size(), MADV_HUGEPAGE);
  madvise(inHugePages.data(), kFirstBytes, MADV_POPULATE_WRITE);
  padding = std::malloc(boundary - start);
}

void returnFreeMemory() {
  // The kernel would otherwise fill the gaps again, to join what is left into huge pages.
  const std::span<std::byte> range = std::exchange(inHugePages, {});
  madvise(range.data(), range.size(), MADV_NOHUGEPAGE);
  malloc_trim(0);
}
#else
void prepareHeap() {}

void returnFreeMemory() {}
#endif

}  // namespace shaderd::server::platform
