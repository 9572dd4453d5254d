#include "server/project/workspace/job_queue.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

namespace shaderd::server {
namespace {

bool isAbandoned(const JobQueue::Job& job) {
  return job.isAbandoned && job.isAbandoned();
}

}  // namespace

JobQueue::~JobQueue() {
  isInterrupted_ = true;
  std::unique_lock lock(workerMutex_);
  workerLeft_.wait(lock, [this] { return !isWorkerInside_; });
}

void JobQueue::submit(Job job) {
  if (running_ && running_->priority < job.priority) {
    isInterrupted_ = true;
  }
  waiting_.push_back(std::move(job));
  startNext();
}

void JobQueue::dropAbandoned() {
  if (running_ && isAbandoned(*running_)) {
    isInterrupted_ = true;
  }
  std::vector<std::function<void()>> discards;
  waiting_.remove_if([&discards](const Job& job) {
    const bool isDropped = isAbandoned(job);
    if (isDropped && job.discard) {
      discards.push_back(job.discard);
    }
    return isDropped;
  });
  for (const auto& discard : discards) {
    discard();
  }
}

void JobQueue::setQuiet(bool isQuiet) {
  isQuiet_ = isQuiet;
  if (isQuiet) {
    startNext();
  } else if (running_ && running_->priority == Priority::Background) {
    isInterrupted_ = true;
  }
}

void JobQueue::startNext() {
  dropAbandoned();
  const auto next = std::ranges::max_element(waiting_, {}, &Job::priority);
  if (running_ || next == waiting_.end() || (next->priority == Priority::Background && !isQuiet_)) {
    return;
  }
  running_ = std::move(*next);
  waiting_.erase(next);
  const bool showsProgress = host_.showProgress && !running_->title.empty();
  progress_ = showsProgress ? host_.showProgress(running_->title) : std::make_shared<Progress>();
  isInterrupted_ = false;
  const Work work = running_->begin();
  {
    const std::lock_guard lock(workerMutex_);
    isWorkerInside_ = true;
  }
  host_.workers.post([this, work, progress = progress_] {
    bool wasInterrupted = false;
    std::exception_ptr failure;
    try {
      work({&isInterrupted_, progress.get()});
    } catch (const Cancelled&) {
      wasInterrupted = true;
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(workerMutex_);
    host_.postToOwner([this, wasInterrupted, failure = std::move(failure)] { finish(wasInterrupted, failure); });
    isWorkerInside_ = false;
    workerLeft_.notify_all();
  });
}

void JobQueue::finish(bool wasInterrupted, const std::exception_ptr& failure) {
  assert(running_);
  progress_->isFinished = true;
  std::exception_ptr endFailure;
  if (wasInterrupted || isAbandoned(*running_)) {
    waiting_.push_front(std::move(*running_));
  } else {
    // The job still counts as running, so that none which `end` submits starts before it has read the results.
    try {
      running_->end(failure);
    } catch (...) {
      endFailure = std::current_exception();
    }
  }
  running_.reset();
  startNext();
  if (endFailure) {
    std::rethrow_exception(endFailure);
  }
}

}  // namespace shaderd::server
