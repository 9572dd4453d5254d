// Gets the heap's pages ready on another core: their first touches take a quarter of a large compilation. Huge
// pages gain no more, and are far slower in a virtual machine that hands its free memory back to the host.
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <system_error>
#include <thread>

#include "server/platform/platform.h"

namespace shaderd::server::platform {

#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
namespace {

constexpr std::size_t kPage = 4 << 10;
/// A larger block would get a mapping of its own.
constexpr std::size_t kLargestBlock = 31 << 20;
/// A wrong forecast wastes no more than these.
constexpr std::size_t kMostBlocks = 3;

struct FreeBlock {
  void operator()(char* block) const { std::free(block); }
};

using Stretches = std::array<std::span<char>, kMostBlocks>;

/// Where this thread's next allocations will lie, found by taking that much and giving it back.
Stretches findNextStretches(std::size_t bytes) {
  Stretches stretches;
  std::array<std::unique_ptr<char, FreeBlock>, kMostBlocks> blocks;
  for (std::size_t index = 0; index < kMostBlocks && index * kLargestBlock < bytes; ++index) {
    const std::size_t size = std::min(bytes - index * kLargestBlock, kLargestBlock);
    blocks[index].reset(static_cast<char*>(std::malloc(size)));
    if (char* block = blocks[index].get()) {
      stretches[index] = {block - std::bit_cast<std::uintptr_t>(block) % kPage, size};
    }
  }
  return stretches;
}

/// Changes no contents, so it does not matter what the memory is used for by then.
void populate(const Stretches& stretches) {
  // Each call keeps other threads from changing the address space.
  constexpr std::size_t kStep = 256 << 10;
  for (const std::span<char> stretch : stretches) {
    for (std::size_t at = 0; at < stretch.size(); at += kStep) {
      madvise(&stretch[at], std::min(kStep, stretch.size() - at), MADV_POPULATE_WRITE);
    }
  }
}

}  // namespace

void expectAllocations(std::size_t bytes) {
  try {
    std::thread(populate, findNextStretches(bytes)).detach();
  } catch (const std::system_error&) {
    return;  // Each page is then made when it is first touched.
  }
}
#else
void expectAllocations(std::size_t /*bytes*/) {}
#endif

}  // namespace shaderd::server::platform
