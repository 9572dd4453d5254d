// The entry point of the executable.
#include <string>
#include <vector>

#include "server/cli/command.h"
#include "server/platform/platform.h"
#include "server/support/thread.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

/// By default, the heap of any thread but the first grows by one system call for every few pages.
void growHeapsInLargeSteps() {
#ifdef __GLIBC__
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

}  // namespace

int main(int count, char** arguments) {
  using namespace shaderd::server;
  growHeapsInLargeSteps();
  platform::prepareProcess();
  const std::vector<std::string> words = platform::commandLineWords(count, arguments);
  // The main thread's stack is too small for the most deeply nested shaders.
  const Thread worker([&words] { exitAtOnce(runCommandLine(words)); });
}
