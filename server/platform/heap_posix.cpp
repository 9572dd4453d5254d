// Gets the heap's pages ready early, most on another core: their first touches take a quarter of a large compilation.
// Huge pages gain little more, and at times are far slower in a virtual machine that hands free memory back to its
// host.
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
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
constexpr std::size_t kBlock = 256 << 10;
/// Even the smallest shader takes about this much, and one call makes its pages sooner than a fault for each.
constexpr std::size_t kFirstBytes = 256 << 10;
/// A wrong forecast wastes no more than this.
constexpr std::size_t kMaxBytes = 128 << 20;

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

/// The scheduler often starts a thread beside its parent, and takes longer to part the two than this work lasts.
void avoidThisCore(pthread_attr_t& attributes) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0 && CPU_COUNT(&cores) > 1) {
    CPU_CLR(sched_getcpu(), &cores);
    pthread_attr_setaffinity_np(&attributes, sizeof(cores), &cores);
  }
}

/// One thread for the life of the process: starting another would wait for the address space while this one works.
class PageMaker {
 public:
  static PageMaker& instance() {
    static PageMaker& maker = *new PageMaker;  // The thread may use it while the process ends.
    return maker;
  }

  /// Takes the place of the blocks that still wait: a later hint starts where the heap has got to.
  void request(Blocks blocks) {
    std::ranges::reverse(blocks);
    {
      const std::lock_guard lock(mutex_);
      waiting_.swap(blocks);
    }
    hasWork_.notify_one();
  }

 private:
  /// If the thread does not start, each page is made when it is first touched.
  PageMaker() {
    constexpr std::size_t kStackBytes = 256 << 10;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    avoidThisCore(attributes);
    pthread_t thread{};
    pthread_create(&thread, &attributes, &PageMaker::run, this);
    pthread_attr_destroy(&attributes);
  }

  /// Changes no contents, so it does not matter what the memory is used for by then.
  static void* run(void* maker) {
    while (true) {
      madvise(static_cast<PageMaker*>(maker)->takeBlock(), kBlock, MADV_POPULATE_WRITE);
    }
  }

  char* takeBlock() {
    std::unique_lock lock(mutex_);
    hasWork_.wait(lock, [this] { return !waiting_.empty(); });
    char* block = waiting_.back();
    waiting_.pop_back();
    return block;
  }

  std::mutex mutex_;
  std::condition_variable hasWork_;
  /// The next is the last.
  Blocks waiting_;
};

}  // namespace

void prepareHeap() {
  // By default, a heap grows and shrinks by one system call for every few pages.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * kMaxBytes);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  // Its "fast" bins take atomic instructions, and are merged again before each larger block is handed out.
  mallopt(M_MXFAST, 0);
  const std::unique_ptr<char, FreeBlock> first(static_cast<char*>(std::malloc(kFirstBytes)));
  madvise(pageOf(first.get()), kFirstBytes, MADV_POPULATE_WRITE);
}

void expectAllocations(std::size_t bytes) {
  // The thread starts while the blocks are sought.
  PageMaker& maker = PageMaker::instance();
  maker.request(findNextBlocks(bytes));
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
