// The process and its standard streams in WebAssembly under Node.js. JavaScript's own thread runs none of shaderd, so
// that it is always free for the system calls of the others.
#include <emscripten/threading.h>

#include <atomic>
#include <cmath>
#include <cstdint>

#include "server/platform/platform.h"

// These are in node_library.js.
extern "C" {
bool nodeIsProcessRunning(int id);
bool nodeIsTerminal(int descriptor);
void nodeStartReading(char* buffer, std::size_t size, std::atomic<std::int32_t>* count);
void nodeWrite(const char* bytes, std::size_t size);
}

namespace shaderd::server::platform {

void prepareProcess() {}

bool isProcessRunning(int id) {
  return id > 0 && nodeIsProcessRunning(id);
}

bool isTerminal(std::FILE* stream) {
  return nodeIsTerminal(fileno(stream));
}

std::size_t readStandardInput(std::span<char> buffer) {
  constexpr std::int32_t kPending = -1;
  std::atomic<std::int32_t> count = kPending;
  nodeStartReading(buffer.data(), buffer.size(), &count);
  while (count == kPending) {
    emscripten_futex_wait(&count, kPending, INFINITY);
  }
  return count;
}

std::optional<UnblockedStreams> unblockStandardStreams() {
  return std::nullopt;
}

bool isStandardInputReady() {
  return false;
}

void writeStandardOutput(std::string_view bytes, const std::function<bool()>& /*readInput*/) {
  nodeWrite(bytes.data(), bytes.size());
}

void surviveClosedPipes() {}

}  // namespace shaderd::server::platform
