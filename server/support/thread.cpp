#include "server/support/thread.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <system_error>
#include <thread>

namespace shaderd::server {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  constexpr std::size_t kStackSize = std::size_t{256} << 20;
  const auto run = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  const int error = pthread_create(&handle_, &attributes, run, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start a thread");
  }
}

Thread::~Thread() {
  pthread_join(handle_, nullptr);
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto takeTurns = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
    }
  };
  const std::size_t threadCount = count > 1 ? std::min<std::size_t>(count, std::thread::hardware_concurrency()) : 1;
  std::list<Thread> helpers;
  while (helpers.size() + 1 < threadCount) {
    helpers.emplace_back(takeTurns);
  }
  takeTurns();
}

}  // namespace shaderd::server
