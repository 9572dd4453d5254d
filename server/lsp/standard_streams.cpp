#include "server/lsp/standard_streams.h"

#include <thread>

#include "server/platform/platform.h"

namespace shaderd::server {

StandardStreams::StandardStreams(protocol::EventLoop& loop)
    : loop_(loop), endpoint_([this](protocol::TextParts body) { write(body); }) {}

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

void StandardStreams::write(protocol::TextParts body) {
  // Each write wakes the client, so short parts are gathered. It reads a long message while the rest is still to come.
  constexpr std::size_t kGatheredBytes = 4 * kPipeBytes;
  std::size_t bodyBytes = 0;
  for (const std::string_view part : body) {
    bodyBytes += part.size();
  }
  std::string gathered = protocol::headerOf(bodyBytes);
  for (const std::string_view part : body) {
    if (gathered.size() >= kGatheredBytes) {
      platform::writeStandardOutput(gathered, readWhileWaiting_);
      gathered.clear();
    }
    gathered += part;
  }
  platform::writeStandardOutput(gathered, readWhileWaiting_);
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
