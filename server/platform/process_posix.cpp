// The process and its standard streams on Linux and its relatives.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "server/platform/platform.h"

namespace shaderd::server::platform {
namespace {

bool isPipeOrSocket(int descriptor) {
  struct stat status = {};
  return fstat(descriptor, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

constexpr int kForever = -1;

bool waitForInput(int milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, milliseconds) > 0;
}

/// The fewer turns that the two ends of a pipe take, the sooner a long message is through.
void widenPipe([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
  fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

void waitForRoomInOutput(const std::function<bool()>& readInput) {
  std::array<pollfd, 2> streams = {{{.fd = STDOUT_FILENO, .events = POLLOUT}, {.fd = STDIN_FILENO, .events = POLLIN}}};
  const pollfd& output = streams.front();
  bool reads = readInput != nullptr;
  while (poll(streams.data(), reads ? 2 : 1, kForever) > 0 && output.revents == 0) {
    reads = readInput();
  }
}

}  // namespace

void prepareProcess() {
  std::signal(SIGXFSZ, SIG_IGN);
}

bool isProcessRunning(int id) {
  return id > 0 && (kill(id, 0) == 0 || errno == EPERM);
}

bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

std::size_t readStandardInput(std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count >= 0) {
      return static_cast<std::size_t>(count);
    }
    if (errno == EAGAIN) {
      waitForInput(kForever);
    } else if (errno != EINTR) {
      return 0;
    }
  }
}

std::optional<UnblockedStreams> unblockStandardStreams() {
  if (!isPipeOrSocket(STDIN_FILENO) || !isPipeOrSocket(STDOUT_FILENO)) {
    return std::nullopt;
  }
  widenPipe(STDIN_FILENO);
  widenPipe(STDOUT_FILENO);
  const int inputFlags = fcntl(STDIN_FILENO, F_GETFL);
  const int outputFlags = fcntl(STDOUT_FILENO, F_GETFL);
  fcntl(STDOUT_FILENO, F_SETFL, outputFlags | O_NONBLOCK);
  const auto restore = [inputFlags, outputFlags] {
    fcntl(STDIN_FILENO, F_SETFL, inputFlags);
    fcntl(STDOUT_FILENO, F_SETFL, outputFlags);
  };
  return UnblockedStreams{STDIN_FILENO, restore};
}

bool isStandardInputReady() {
  return waitForInput(0);
}

void writeStandardOutput(std::string_view bytes, const std::function<bool()>& readInput) {
  while (!bytes.empty()) {
    const ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      waitForRoomInOutput(readInput);
    } else if (errno != EINTR) {
      return;
    }
  }
}

void surviveClosedPipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace shaderd::server::platform
