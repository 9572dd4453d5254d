#include "frontend/support/executor.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <system_error>
#include <vector>

namespace shaderd {
namespace {

/// Each lane owns a range of indices. One that has finished takes the far half of the longest that is left.
class ParallelLoop {
 public:
  using Work = std::function<void(std::size_t, std::size_t)>;

  ParallelLoop(std::size_t count, std::size_t laneCount, const Work& work) : work_(work), ranges_(laneCount) {
    ranges_.front().end = count;
  }

  /// A lane that starts after the loop has ended finds no index, and so never touches `work_`.
  void runLane(std::size_t lane) {
    std::unique_lock lock(mutex_);
    while (const std::optional<std::size_t> index = failure_ ? std::nullopt : takeIndex(lane)) {
      ++busyLanes_;
      lock.unlock();
      std::exception_ptr failure;
      try {
        work_(lane, *index);
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      failure_ = failure_ ? failure_ : failure;
      --busyLanes_;
    }
    laneEnded_.notify_all();
  }

  void join() {
    std::unique_lock lock(mutex_);
    laneEnded_.wait(lock, [this] { return busyLanes_ == 0; });
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  struct IndexRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
  };

  std::optional<std::size_t> takeIndex(std::size_t lane) {
    IndexRange& own = ranges_[lane];
    if (own.size() == 0) {
      IndexRange& longest = *std::ranges::max_element(ranges_, {}, &IndexRange::size);
      const IndexRange half{longest.begin + longest.size() / 2, longest.end};
      longest.end = half.begin;
      own = half;
    }
    return own.size() > 0 ? std::optional(own.begin++) : std::nullopt;
  }

  const Work& work_;
  std::mutex mutex_;
  std::condition_variable laneEnded_;
  std::vector<IndexRange> ranges_;
  std::size_t busyLanes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

Executor& callingThread() {
  static Executor withoutThreads;
  return withoutThreads;
}

void forEachInParallel(Executor& executor, std::size_t count,
                       const std::function<void(std::size_t lane, std::size_t index)>& work) {
  const std::size_t laneCount = std::clamp<std::size_t>(count, 1, executor.concurrency());
  const auto loop = std::make_shared<ParallelLoop>(count, laneCount, work);
  for (std::size_t lane = 1; lane < laneCount; ++lane) {
    try {
      executor.post([loop, lane] { loop->runLane(lane); });
    } catch (const std::system_error&) {
      break;  // There is no room for another thread. The lanes that run take its share.
    }
  }
  loop->runLane(0);
  loop->join();
}

}  // namespace shaderd
