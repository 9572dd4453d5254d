// Carries an endpoint's messages over standard input and output.
#pragma once

#include <string_view>

namespace shaderd::protocol {

class Endpoint;
class EventLoop;

/// Writes one framed message. It may block, which cannot deadlock, because another thread goes on reading.
void writeToStandardOutput(std::string_view body);

/// Runs `loop` until the client sends `exit` or closes the input, and returns the status to exit with. The reader
/// thread may then still be blocked, so the caller must end the process while `endpoint` and `loop` exist.
int serveStandardInput(Endpoint& endpoint, EventLoop& loop);

}  // namespace shaderd::protocol
