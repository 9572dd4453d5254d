// Child processes on Linux and its relatives.
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

#include "tests/support/child_process.h"

namespace shaderd::test {
namespace {

/// `arrange` adds the actions that set up the program's streams.
template <typename Arrange>
pid_t spawn(std::vector<std::string> command, const Arrange& arrange) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) {
    arguments[index] = command[index].data();
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  arrange(&actions);
  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::runtime_error("cannot start " + command[0]);
  }
  return process;
}

int statusAtExit(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> toChild{};
  std::array<int, 2> fromChild{};
  if (pipe2(toChild.data(), O_CLOEXEC) != 0 || pipe2(fromChild.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("cannot make a pipe");
  }
  process_ = id_ = spawn(std::move(command), [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, toChild[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(actions, fromChild[1], STDOUT_FILENO);
  });
  close(toChild[0]);
  close(fromChild[1]);
  input_ = toChild[1];
  output_ = fromChild[0];
}

ChildProcess::~ChildProcess() {
  if (process_ != kNone) {
    kill(id_, SIGKILL);
    awaitExit();
  }
  closeInput();
  close(output_);
}

bool ChildProcess::write(std::string_view bytes) const {
  return ::write(input_, bytes.data(), bytes.size()) == std::ssize(bytes);
}

std::string ChildProcess::read(std::chrono::milliseconds patience) const {
  std::array<char, 1 << 16> chunk;
  pollfd readable{.fd = static_cast<int>(output_), .events = POLLIN};
  const ssize_t count = poll(&readable, 1, patience.count()) > 0 ? ::read(output_, chunk.data(), chunk.size()) : 0;
  return {chunk.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

void ChildProcess::closeInput() {
  if (input_ != kNone) {
    close(std::exchange(input_, kNone));
  }
}

int ChildProcess::awaitExit() {
  return statusAtExit(std::exchange(process_, kNone));
}

int runWithFiles(std::vector<std::string> command, const std::filesystem::path& folder, const StreamFiles& files) {
  return statusAtExit(spawn(std::move(command), [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, files.input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, files.output.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(actions, STDERR_FILENO, files.errors.c_str(), O_WRONLY | O_CREAT, 0600);
    if (!folder.empty()) {
      posix_spawn_file_actions_addchdir_np(actions, folder.c_str());
    }
  }));
}

}  // namespace shaderd::test
