// The entry point of the executable.
#include <string>
#include <vector>

#include "server/cli/command.h"
#include "server/support/thread.h"

int main(int count, char** arguments) {
  using namespace shaderd::server;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  // The main thread's stack is too small for the most deeply nested shaders.
  const Thread worker([&words] { exitAtOnce(runCommandLine(words)); });
}
