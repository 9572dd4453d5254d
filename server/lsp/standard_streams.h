// Carries an endpoint's messages over standard input and output.
#pragma once

#include <string_view>

#include "protocol/endpoint.h"
#include "protocol/event_loop.h"

namespace shaderd::server {

/// Writes one framed message. It may block, which cannot deadlock, because another thread goes on reading.
void writeToStandardOutput(std::string_view body);

/// Runs `loop` until the client sends `exit` or closes the input, and returns the status to exit with. The reader
/// thread may then still be blocked, so the caller must end the process while `endpoint` and `loop` exist.
int serveStandardInput(protocol::Endpoint& endpoint, protocol::EventLoop& loop);

}  // namespace shaderd::server
