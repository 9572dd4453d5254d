#include "server/lsp/standard_streams.h"

#include <thread>

#include "server/platform/platform.h"

namespace shaderd::server {

StandardStreams::StandardStreams(protocol::EventLoop& loop)
    : loop_(loop), endpoint_([this](std::string_view body) { write(body); }) {}

int StandardStreams::serve() {
  platform::surviveClosedPipes();
  const std::optional<platform::UnblockedStreams> unblocked = platform::unblockStandardStreams();
  if (unblocked) {
    readWhileWaiting_ = [this] { return readIfReady(); };
    loop_.watch(unblocked->input, readWhileWaiting_);
  } else {
    std::thread([this] {
      while (readNextChunk()) {
      }
    }).detach();
  }
  loop_.run();
  if (unblocked) {
    unblocked->restore();
  }
  return endpoint_.exitStatus().value_or(1);
}

void StandardStreams::write(std::string_view body) {
  // One write wakes the client once, which for a short message is worth a copy.
  if (body.size() < kPipeBytes) {
    platform::writeStandardOutput(protocol::frame(body), readWhileWaiting_);
    return;
  }
  platform::writeStandardOutput(protocol::headerOf(body), readWhileWaiting_);
  platform::writeStandardOutput(body, readWhileWaiting_);
}

bool StandardStreams::readNextChunk() {
  const std::size_t count = platform::readStandardInput(chunk_);
  bool goesOn = false;
  protocol::attemptOrLog("reading messages", [&] {
    postMessagesIn({chunk_.data(), count});
    goesOn = count > 0;
  });
  if (!goesOn) {
    hasInputEnded_ = true;
    loop_.post([this] { loop_.stop(); });
  }
  return goesOn;
}

bool StandardStreams::readIfReady() {
  const std::lock_guard lock(inputMutex_);
  return !hasInputEnded_ && (!platform::isStandardInputReady() || readNextChunk());
}

void StandardStreams::postMessagesIn(std::string_view bytes) {
  frames_.append(bytes);
  while (const auto next = frames_.next()) {
    loop_.post([this, incoming = endpoint_.accept(*next)] {
      endpoint_.dispatch(incoming);
      if (endpoint_.exitStatus()) {
        loop_.stop();
      }
    });
  }
}

}  // namespace shaderd::server
