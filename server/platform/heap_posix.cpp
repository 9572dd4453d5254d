// Sets up glibc's heap for a process that soon takes much memory. With small pages, making them at their first touch
// and freeing them at the end takes a third of a large compilation, so most of the heap asks for huge ones.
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
/// Even the smallest shader takes about this much, and one call makes its pages sooner than a fault for each.
constexpr std::size_t kFirstBytes = 256 << 10;
/// A small shader stays within this much, and so never waits for the kernel to find a huge page.
constexpr std::size_t kBytesInSmallPages = 384 << 10;
/// Address space only. The request for huge pages does not reach to what the heap gains later.
constexpr int kFirstGrowth = 256 << 20;
/// By default, a heap grows and shrinks by one system call for every few pages.
constexpr int kLaterGrowth = 64 << 20;

std::span<std::byte> inHugePages;
/// Never touched, so it takes no memory. It puts the next allocation `kBytesInSmallPages` before a huge page.
void* volatile padding;

std::uintptr_t endOfHeap() {
  return std::bit_cast<std::uintptr_t>(sbrk(0));
}

/// Makes the heap grow, and returns where its free room starts. The allocator writes just after the block, which
/// therefore stays short of the huge pages: where one small page exists, the kernel makes no huge one.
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
  const std::uintptr_t boundary = roundUp(start + kBytesInSmallPages, std::uintptr_t{kHugePage});
  // The block lay elsewhere under a tight limit of address space, on another thread, or with a sanitizer's allocator.
  if (start == 0 || boundary >= endOfHeap() || endOfHeap() - boundary > 2 * std::size_t{kFirstGrowth}) {
    return;
  }
  padding = std::malloc(boundary - kBytesInSmallPages - start);
  inHugePages = {std::bit_cast<std::byte*>(boundary), endOfHeap() - boundary};
  madvise(inHugePages.data(), inHugePages.size(), MADV_HUGEPAGE);
  madvise(std::bit_cast<void*>(boundary - kBytesInSmallPages), kFirstBytes, MADV_POPULATE_WRITE);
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
