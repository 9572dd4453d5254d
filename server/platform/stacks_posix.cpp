// Runs code on stacks of a chosen size.
#include <pthread.h>
#include <sys/mman.h>

#include <cerrno>
#include <utility>

#include "server/platform/platform.h"

// The sanitizers, which builds with assertions have, cannot follow a change of stacks.
#if defined(__GLIBC__) && defined(NDEBUG)
#include <ucontext.h>
#define SHADERD_SWITCHES_STACKS
#endif

namespace shaderd::server::platform {

std::function<void()> startThread(std::function<void()>& work, std::size_t stackSize) {
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start a thread");
  }
  return [thread] { pthread_join(thread, nullptr); };
}

#ifdef SHADERD_SWITCHES_STACKS
/// A thread would add a tenth to the time of a small compilation.
void runWithStack(std::function<void()> work, std::size_t stackSize) {
  constexpr std::size_t kGuardBytes = 64 << 10;
  void* stack = mmap(nullptr, stackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot make a stack");
  }
  mprotect(stack, kGuardBytes, PROT_NONE);

  // A context's function takes no pointers.
  static thread_local std::function<void()> pending;
  pending = std::move(work);
  void (*const runPending)() = [] { std::exchange(pending, nullptr)(); };

  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = stack, .ss_size = stackSize};
  callee.uc_link = &caller;
  makecontext(&callee, runPending, 0);
  swapcontext(&caller, &callee);
  munmap(stack, stackSize);
}
#elif defined(__EMSCRIPTEN__)
/// `main` runs on a thread of its own already, whose stack has the size that the linker was given.
void runWithStack(std::function<void()> work, std::size_t /*stackSize*/) {
  work();
}
#else
void runWithStack(std::function<void()> work, std::size_t stackSize) {
  const std::function<void()> join = startThread(work, stackSize);
  join();
}
#endif

}  // namespace shaderd::server::platform
