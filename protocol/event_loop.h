// A queue of tasks, which keeps Asio's headers out of everything else.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace shaderd::protocol {

/// Tasks run in order on the threads that call `run`. Any thread may call any member.
class EventLoop {
 public:
  using Task = std::function<void()>;

  EventLoop();
  ~EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  void post(Task task);
  void postAfter(std::chrono::milliseconds delay, Task task);

  /// Runs `task` once no task from `post` is waiting, so that it never delays a message that has already come.
  void postWhenIdle(Task task);

  /// Calls `read` whenever `descriptor` has input, and before each task, so that what it posts counts as waiting.
  /// `read` must not wait, and returns false at the end of the input. For a POSIX pipe or socket, once, before `run`.
  void watch(int descriptor, std::function<bool()> read);

  /// Returns after `stop`. What a task throws is logged, and the next task runs.
  void run();
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shaderd::protocol
