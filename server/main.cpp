// The entry point of the executable.
#include <string>
#include <vector>

#include "server/cli/command.h"
#include "server/platform/image_pages.h"
#include "server/platform/platform.h"
#include "server/platform/thread.h"

int main(int count, char** arguments) {
  using namespace shaderd::server;
#ifdef SHADERD_IS_LAID_OUT
  // The tuned build has the code that most commands run in one stretch of its file, and its constants in another.
  platform::cacheInHugePages(reinterpret_cast<const void*>(&runCommandLine), 3);
  platform::cacheInHugePages("", 1);
#endif
  platform::prepareProcess();
  const std::vector<std::string> words = platform::commandLineWords(count, arguments);
  // The main thread's stack is too small for the most deeply nested shaders.
  runWithLargeStack([&] {
    // After the stack, since the heap can do with less address space than it asks for.
    platform::prepareHeap();
    exitAtOnce(runCommandLine(count > 0 ? arguments[0] : "", words));
  });
}
