// Gets the heap's pages ready early, most on another core: their first touches take a quarter of a large compilation.
// Huge pages gain little more, and at times are far slower in a virtual machine that hands free memory back to its
// host.
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <tuple>
#include <vector>

#include "server/platform/platform.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace shaderd::server::platform {

#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
namespace {

constexpr std::size_t kPage = 4 << 10;
/// While a block is populated, no other thread can change the address space.
constexpr std::size_t kBlock = 512 << 10;
/// Even the smallest shader takes about this much, and one call makes its pages sooner than a fault for each.
constexpr std::size_t kFirstBytes = 256 << 10;
/// A wrong forecast wastes no more than this.
constexpr std::size_t kMaxBytes = 96 << 20;

/// Where each block starts.
using Blocks = std::vector<char*>;

struct FreeBlock {
  void operator()(char* block) const { std::free(block); }
};

char* pageOf(char* address) {
  return address - std::bit_cast<std::uintptr_t>(address) % kPage;
}

/// Where this thread's next allocations will lie, found by taking that much and giving it back.
Blocks findNextBlocks(std::size_t bytes) {
  const std::size_t count = std::min(bytes, kMaxBytes) / kBlock;
  Blocks starts;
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

/// Takes over a `Blocks`. Changes no contents, so it does not matter what the memory is used for by then.
void* populate(void* blocks) {
  const std::unique_ptr<Blocks> starts(static_cast<Blocks*>(blocks));
  for (char* start : *starts) {
    madvise(start, kBlock, MADV_POPULATE_WRITE);
  }
  return nullptr;
}

/// The scheduler often starts a thread beside its parent, and takes longer to part the two than this work lasts.
void avoidThisCore(pthread_attr_t& attributes) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0 && CPU_COUNT(&cores) > 1) {
    CPU_CLR(sched_getcpu(), &cores);
    pthread_attr_setaffinity_np(&attributes, sizeof(cores), &cores);
  }
}

}  // namespace

void prepareHeap() {
  // By default, a heap grows and shrinks by one system call for every few pages.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * kMaxBytes);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  const std::unique_ptr<char, FreeBlock> first(static_cast<char*>(std::malloc(kFirstBytes)));
  madvise(pageOf(first.get()), kFirstBytes, MADV_POPULATE_WRITE);
}

void expectAllocations(std::size_t bytes) {
  auto blocks = std::make_unique<Blocks>(findNextBlocks(bytes));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  avoidThisCore(attributes);
  // If this fails, each page is made when it is first touched.
  if (pthread_t thread{}; pthread_create(&thread, &attributes, populate, blocks.get()) == 0) {
    std::ignore = blocks.release();
  }
  pthread_attr_destroy(&attributes);
}

void returnFreeMemory() {
  malloc_trim(0);
}
#else
void prepareHeap() {}

void returnFreeMemory() {}

void expectAllocations(std::size_t /*bytes*/) {}
#endif

}  // namespace shaderd::server::platform
