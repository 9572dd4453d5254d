#include "protocol/standard_streams.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <thread>

#include "protocol/endpoint.h"
#include "protocol/event_loop.h"
#include "protocol/framing.h"

namespace shaderd::protocol {
namespace {

void readMessages(Endpoint& endpoint, EventLoop& loop) {
  FrameReader reader;
  std::array<char, 1 << 16> chunk;
  while (true) {
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count < 0 && errno == EINTR) {
      continue;
    }
    if (count <= 0) {
      loop.post([&loop] { loop.stop(); });
      return;
    }
    reader.append({chunk.data(), static_cast<std::size_t>(count)});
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
  const std::string framed = frame(body);
  std::string_view rest = framed;
  while (!rest.empty()) {
    const ssize_t count = write(STDOUT_FILENO, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR && errno != EAGAIN) {
      return;  // The client is gone, which the reader will notice too.
    }
  }
}

int serveStandardInput(Endpoint& endpoint, EventLoop& loop) {
  std::signal(SIGPIPE, SIG_IGN);
  std::thread([&endpoint, &loop] { readMessages(endpoint, loop); }).detach();
  loop.run();
  return endpoint.exitStatus().value_or(1);
}

}  // namespace shaderd::protocol
