// Shows the client how far some long work has come.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>

namespace shaderd::server {

class Server;

/// The worker sets these, on any thread.
struct Progress {
  std::atomic<std::size_t> percentage = 0;
  std::atomic<bool> isFinished = false;
};

/// Reports the result to the client until it is finished. Work that is over soon shows nothing at all.
std::shared_ptr<Progress> showProgress(Server& server, const std::string& token, const std::string& title);

}  // namespace shaderd::server
