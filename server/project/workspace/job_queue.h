// Runs one job at a time away from the thread that owns the queue, the most urgent first.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "frontend/support/executor.h"
#include "server/project/support/monitor.h"

namespace shaderd::server {

/// A job interrupts one of lower priority, which starts again later.
enum class Priority : std::uint8_t {
  /// Runs only while the user pauses.
  Background,
  Request,
  /// An open document has no answers until it is done.
  Document,
};

/// How the queue reaches the world.
struct JobHost {
  Executor& workers;
  /// Has the owner's thread run a task, later. Any thread may call it.
  std::function<void(std::function<void()>)> postToOwner;
  /// Starts to show the progress of a job with this title. May be absent.
  std::function<std::shared_ptr<Progress>(const std::string& title)> showProgress;
};

class JobQueue {
 public:
  using Work = std::function<void(const Monitor&)>;

  /// Its functions run on the owner's thread, and no other job is under way during `begin` and `end`.
  struct Job {
    Priority priority = Priority::Request;
    /// Empty to show no progress.
    std::string title;
    /// Gives what is to run on a worker. It is called again after each interruption.
    std::function<Work()> begin;
    /// Gets what the work threw, if anything.
    std::function<void(const std::exception_ptr& failure)> end;
    /// Whether nobody wants the result any more. May be absent.
    std::function<bool()> isAbandoned;
    /// Called in place of `end`, perhaps while another job runs. May be absent.
    std::function<void()> discard;
  };

  explicit JobQueue(JobHost host) : host_(std::move(host)) {}
  /// Stops the job that is under way, and waits for that.
  ~JobQueue();
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;

  void submit(Job job);
  /// To be called when a job may have been abandoned.
  void dropAbandoned();
  /// Wakes no thread when it is given `false`.
  void setQuiet(bool isQuiet);

  bool isQuiet() const { return isQuiet_; }
  bool isIdle() const { return !running_ && waiting_.empty(); }

 private:
  void startNext();
  void finish(bool wasInterrupted, const std::exception_ptr& failure);

  JobHost host_;
  std::list<Job> waiting_;
  std::optional<Job> running_;
  std::shared_ptr<Progress> progress_;
  bool isQuiet_ = true;
  std::atomic<bool> isInterrupted_ = false;

  std::mutex workerMutex_;
  std::condition_variable workerLeft_;
  bool isWorkerInside_ = false;
};

}  // namespace shaderd::server
