// Carries an endpoint's messages over standard input and output.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <string_view>

#include "protocol/endpoint.h"
#include "protocol/event_loop.h"
#include "protocol/framing.h"

namespace shaderd::server {

/// Where the loop can wait for the input, it reads for itself, since waking one more thread is a third of a
/// keystroke's time. Elsewhere a thread does. Either way reading goes on while a write waits for the client.
class StandardStreams {
 public:
  explicit StandardStreams(protocol::EventLoop& loop);

  protocol::Endpoint& endpoint() { return endpoint_; }

  /// Runs the loop until the client sends `exit` or closes the input, and returns the status to exit with. A reader
  /// thread may then still be blocked, so the caller must end the process while this and the loop exist.
  int serve();

 private:
  static constexpr std::size_t kPipeBytes = 1 << 16;

  void write(protocol::TextParts body);
  /// These two return whether more may come. Only the first waits.
  bool readNextChunk();
  bool readIfReady();
  void postMessagesIn(std::string_view bytes);

  protocol::EventLoop& loop_;
  protocol::Endpoint endpoint_;
  /// Empty if a thread reads.
  std::function<bool()> readWhileWaiting_;

  /// Any thread that writes may have to read.
  std::mutex inputMutex_;
  bool hasInputEnded_ = false;
  std::array<char, kPipeBytes> chunk_;
  protocol::FrameReader frames_;
};

}  // namespace shaderd::server
