// Worker threads for the libraries. It keeps Asio's headers out of everything else.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "frontend/support/executor.h"

namespace shaderd::server {

/// Starts a thread only when a task finds none free, and finishes all tasks before it is destroyed.
class ThreadPool : public Executor {
 public:
  explicit ThreadPool(std::size_t maxThreads);
  ~ThreadPool() override;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// At least one.
  static std::size_t coreCount();

  std::size_t concurrency() const override { return maxThreads_; }
  void post(const std::function<void()>& task) override;

 private:
  struct State;

  std::size_t maxThreads_;
  std::unique_ptr<State> state_;
};

}  // namespace shaderd::server
