#include "server/lsp/standard_streams.h"

#include <array>
#include <thread>

#include "protocol/framing.h"
#include "server/platform/platform.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kPipeBytes = 1 << 16;

void readMessages(protocol::Endpoint& endpoint, protocol::EventLoop& loop) {
  protocol::FrameReader reader;
  std::array<char, kPipeBytes> chunk;
  while (const std::size_t count = platform::readStandardInput(chunk)) {
    reader.append({chunk.data(), count});
    while (const auto next = reader.next()) {
      loop.post([&endpoint, &loop, incoming = endpoint.accept(*next)] {
        endpoint.dispatch(incoming);
        if (endpoint.exitStatus()) {
          loop.stop();
        }
      });
    }
  }
}

}  // namespace

void writeToStandardOutput(std::string_view body) {
  // One write wakes the client once, which for a short message is worth a copy.
  if (body.size() < kPipeBytes) {
    platform::writeStandardOutput(protocol::frame(body));
    return;
  }
  platform::writeStandardOutput(protocol::headerOf(body));
  platform::writeStandardOutput(body);
}

int serveStandardInput(protocol::Endpoint& endpoint, protocol::EventLoop& loop) {
  platform::surviveClosedPipes();
  std::thread([&endpoint, &loop] {
    protocol::attemptOrLog("reading messages", [&] { readMessages(endpoint, loop); });
    loop.post([&loop] { loop.stop(); });
  }).detach();
  loop.run();
  return endpoint.exitStatus().value_or(1);
}

}  // namespace shaderd::server
