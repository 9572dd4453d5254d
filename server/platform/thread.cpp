#include "server/platform/thread.h"

#include <cstddef>
#include <utility>

#include "server/platform/platform.h"

namespace shaderd::server {

namespace {

/// A 32-bit address space has no room for many of the larger size, and its frames are smaller.
constexpr std::size_t kStackSize = std::size_t{sizeof(void*) == 8 ? 256 : 32} << 20;

}  // namespace

Thread::Thread(std::function<void()> work) : work_(std::move(work)), join_(platform::startThread(work_, kStackSize)) {}

Thread::~Thread() {
  join_();
}

void runWithLargeStack(std::function<void()> work) {
  platform::runWithStack(std::move(work), kStackSize);
}

}  // namespace shaderd::server
