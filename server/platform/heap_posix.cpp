// Gets the heap's pages ready early, most on another core: their first touches take a quarter of a large compilation.
// Huge pages gain no more, and are far slower in a virtual machine that hands its free memory back to the host.
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <thread>
#include <vector>

#include "server/platform/platform.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace shaderd::server::platform {

#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
namespace {

constexpr std::size_t kPage = 4 << 10;
/// While one is populated, no other thread can change the address space.
constexpr std::size_t kBlock = 512 << 10;
/// Even the smallest shader takes about this much, and one call makes its pages sooner than a fault for each.
constexpr std::size_t kFirstBytes = 256 << 10;
/// A wrong forecast wastes no more than this.
constexpr std::size_t kMostBytes = 96 << 20;

struct FreeBlock {
  void operator()(char* block) const { std::free(block); }
};

char* pageOf(char* address) {
  return address - std::bit_cast<std::uintptr_t>(address) % kPage;
}

/// Where this thread's next allocations will lie, found by taking that much and giving it back.
std::vector<char*> findNextBlocks(std::size_t bytes) {
  const std::size_t count = std::min(bytes, kMostBytes) / kBlock;
  std::vector<char*> starts;
  std::vector<std::unique_ptr<char, FreeBlock>> blocks(count);
  starts.reserve(count);
  for (auto& block : blocks) {
    block.reset(static_cast<char*>(std::malloc(kBlock)));
    if (block) {
      starts.push_back(pageOf(block.get()));
    }
  }
  return starts;
}

/// Changes no contents, so it does not matter what the memory is used for by then.
void populate(const std::vector<char*>& starts) {
  for (char* start : starts) {
    madvise(start, kBlock, MADV_POPULATE_WRITE);
  }
}

}  // namespace

void prepareHeap() {
  // By default, a heap grows and shrinks by one system call for every few pages.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * kMostBytes);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  const std::unique_ptr<char, FreeBlock> first(static_cast<char*>(std::malloc(kFirstBytes)));
  madvise(pageOf(first.get()), kFirstBytes, MADV_POPULATE_WRITE);
}

void expectAllocations(std::size_t bytes) {
  try {
    std::thread(populate, findNextBlocks(bytes)).detach();
  } catch (const std::system_error&) {
    return;  // Each page is then made when it is first touched.
  }
}
#else
void prepareHeap() {}

void expectAllocations(std::size_t /*bytes*/) {}
#endif

}  // namespace shaderd::server::platform
